"""The arithmetic of a score sheet: detecting counters, totals and columns computed from others."""

from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate, combinations, pairwise, permutations
from statistics import fmean
from typing import NamedTuple

Numbers = Sequence[int | None]  # a column, or a row with one number for each player
MIN_TOTAL = 150  # nearly every game's total is at least this, and nearly every turn's score is less
LARGE_TURN = 100  # few turns score more
MOST_IN_A_RACK = 120
_SHARE = 0.7  # the share of rows that must agree; the others are mistakes, totals and averages
_EARLY_ROUNDS = 8  # every game lasts this many rounds, so no second game starts within them
_FEW_COLUMNS = 8  # with up to this many columns, every pair of them is tried


class Relation(NamedTuple):
    """A formula that gives a column from other columns, and how well it fits."""

    name: str  # the formula in words, such as "a sum"
    share: float  # the fraction of the rows that agree
    agreeing: int  # the number of rows that agree on something other than 0


def is_near(total: int | None, scored: int) -> bool:
    """Return whether `total` could be `scored` less a last rack, allowing for a wrong sum."""
    if total is None:
        return False
    return -0.25 * scored - 10 <= scored - total <= MOST_IN_A_RACK + 0.1 * scored


def racks_explain_totals(sums: Sequence[int], racks: Numbers, totals: Numbers) -> bool:
    """Return whether each player's sum, less their last rack, equals their total."""
    rows = zip(sums, racks, totals, strict=True)
    return all(total == scored - abs(rack or 0) for scored, rack, total in rows)


def is_counter(column: Numbers, is_labelled: bool) -> bool:
    """Return whether a column counts, as in 1, 2, 3 or 1, 1, 2, 2, perhaps starting again.

    It may skip a few numbers if it starts from 1, or is labelled with a heading such as `Game`.
    """
    numbers = [number for number in column if number is not None]
    steps = [b - a for a, b in pairwise(numbers) if not (b < a and b <= 1)]
    regular = sum(step in (0, 1) for step in steps)
    if not any(numbers) or numbers.count(0) > len(numbers) / 3:
        return False
    if numbers[0] == 1 or numbers[:2] == [0, 1] or (is_labelled and steps):
        is_even = len(steps) >= 4 and len(set(steps)) == 1 and 0 < steps[0] <= 4
        return regular >= 0.8 * len(steps) or is_even
    return regular == len(steps) and (steps.count(1) >= 2 or len(steps) >= 5)


def count_leading_falls(column: Numbers) -> int:
    """Count how often a column falls before it first rises, as a count of the tiles left does."""
    falls = 0
    for earlier, later in pairwise(number for number in column if number is not None):
        if later > earlier:
            break
        falls += later < earlier
    return falls


def count_running_total_rows(totals: Numbers, scores: Numbers) -> int:
    """Count the rows where `totals` is the running total of `scores`, or return 0 unless most are.

    Each row is checked against the one above, so one mistake does not spoil the rest, and a new
    game may begin.
    """
    agreeing = rows = previous = pending = 0
    for total, score in zip(totals, scores, strict=True):
        pending += score or 0
        if total is None:
            continue
        if pending or total != previous:
            agreeing += total == previous + pending and previous != 0
            is_restart = total == pending and (not previous or total < previous / 3)
            rows += not (is_restart or (score is None and not pending))
        previous, pending = total, 0
    return agreeing if _is_most(agreeing, rows) else 0


def relation_of(column: Numbers, others: Sequence[Numbers]) -> Relation | None:
    """Return the formula over other columns that best gives `column`, or None if none fits."""
    found = []
    for name, expected in _computed_columns(others):
        rows = [(n, wanted) for n, wanted in zip(column, expected, strict=False) if n is not None]
        rows = [(n, wanted) for n, wanted in rows if n or wanted]
        hits = sum(abs(n - wanted) <= 0.5 for n, wanted in rows)
        if hits and _is_most(hits, len(rows)):
            found.append(Relation(name, hits / len(rows), hits))
    return max(found, key=lambda relation: relation.share, default=None)


def statistic_of(row: Numbers, columns: Sequence[Sequence[int]]) -> str:
    """Return the name of the statistic that `row` is of `columns`, such as "averages", or ""."""
    if not all(columns):
        return ""
    sums = list(map(sum, columns))
    scoring = [[score for score in column if score] or [0] for column in columns]
    ways: list[tuple[str, Sequence[float]]] = [
        ("totals", sums),
        ("highest scores", list(map(max, columns))),
        ("lowest scores", list(map(min, scoring))),
        ("averages", list(map(fmean, columns))),
        ("averages", list(map(fmean, scoring))),
        ("counts", list(map(len, columns))),
        ("leads", [_margin(sums) * (total == max(sums)) for total in sums]),
    ]
    for name, values in ways:
        if all(abs((n or 0) - value) < 1 for n, value in zip(row, values, strict=True)):
            return name
    return ""


def _is_most(hits: int, rows: int) -> bool:
    return hits >= _SHARE * (rows - min(2, hits // 3))


def _computed_columns(columns: Sequence[Numbers]) -> Iterator[tuple[str, Sequence[float]]]:
    """Yield the name and the values of each sum, difference and so on of these columns."""
    groups = [columns] if len(columns) >= 2 else []
    if len(columns) <= _FEW_COLUMNS:
        groups += [columns[a:b] for a, b in combinations(range(len(columns) + 1), 2) if b - a > 2]
        groups += map(list, combinations(columns, 2))
        for one, other in permutations(columns, 2):
            gaps = [(a or 0) - (b or 0) for a, b in zip(one, other, strict=True)]
            yield "a difference", gaps
            yield "a lead", list(accumulate(gaps[:_EARLY_ROUNDS]))
    for group in groups:
        rows = [[n for n in row if n is not None] or [0] for row in zip(*group, strict=True)]
        for name, formula in _ROW_FORMULAS.items():
            yield name, list(map(formula, rows))
        totals = list(
            zip(*(accumulate(n or 0 for n in c[:_EARLY_ROUNDS]) for c in group), strict=True)
        )
        yield "a running sum", list(map(sum, totals))
        yield "a lead", list(map(_margin, totals))


def _margin(row: Sequence[int]) -> int:
    first, second, *_ = (*sorted(row, reverse=True), 0)
    return first - second


_ROW_FORMULAS: dict[str, Callable[[Sequence[int]], float]] = {
    "a sum": sum,
    "a margin": _margin,
    "a range": lambda row: max(row) - min(row),
    "the highest score": max,
    "the lowest score": min,
    "an average": lambda row: sum(row) / len(row),
}
