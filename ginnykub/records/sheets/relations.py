"""Columns that are worked out from others: counters, running totals, sums, differences, leads."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import accumulate, combinations, pairwise, permutations
from typing import NamedTuple

Column = Sequence[int | None]
_SHARE = 0.7  # of the rows that must agree: others are slips, totals and averages
_ROUNDS = 8  # that every game lasts
_CUMULATIVE = ("a lead", "a running sum")
_FEW = 8  # columns, up to which every pair and range of them is tried


class Relation(NamedTuple):
    name: str
    sources: tuple[int, ...]
    agreeing: int  # rows
    share: float


def is_counter(column: Column, hinted: bool) -> bool:
    """Whether it goes 1, 2, 3 or 1, 1, 2, 2, perhaps starting again."""
    numbers = [number for number in column if number is not None]
    steps = [b - a for a, b in pairwise(numbers) if not (b < a and b <= 1)]
    if not numbers or not any(numbers):
        return False
    regular = sum(step in (0, 1) for step in steps) >= 0.8 * len(steps)
    if hinted or numbers[0] == 1 or numbers[:2] == [0, 1]:
        return hinted or regular or (len(steps) >= 4 and len(set(steps)) == 1 and steps[0] <= 4)
    return numbers[0] > 0 and set(steps) <= {0, 1} and (steps.count(1) >= 2 or len(steps) >= 5)


def running_total_of(column: Column, scores: Column) -> Relation | None:
    """Row by row, so that one slip does not spoil the rest. It may start again with a new game."""
    agreeing = rows = previous = pending = 0
    for total, score in zip(column, scores, strict=True):
        pending += score or 0
        if total is None:
            continue
        if pending or total != previous:
            is_carried = total == previous + pending
            agreeing += is_carried and previous != 0
            is_restart = total == pending and (not previous or total < previous / 3)
            rows += not (is_restart or (score is None and not pending))
        previous, pending = total, 0
    if agreeing and agreeing >= _SHARE * (rows - min(2, agreeing // 3)):
        return Relation("a running total", (), agreeing, agreeing / max(rows, agreeing))
    return None


def relations_of(column: Column, others: Mapping[int, Column]) -> Iterator[Relation]:
    """Each way in which the column follows from two or more of the others."""
    for name, sources, expected in _candidates(others):
        rows = [
            (value, wanted)
            for at, (value, wanted) in enumerate(zip(column, expected, strict=True))
            if value is not None and (value or wanted or any(others[s][at] for s in sources))
        ]
        if name in _CUMULATIVE:  # further down, another game may have begun
            rows = rows[:_ROUNDS]
        tolerance = 0.5 if name == "an average" else 0
        hits = [value for value, wanted in rows if abs(value - wanted) <= tolerance]
        agreeing = sum(map(bool, hits))
        if agreeing and len(hits) >= _SHARE * (len(rows) - min(2, agreeing // 3)):
            yield Relation(name, sources, agreeing, len(hits) / len(rows))


def _candidates(
    others: Mapping[int, Column],
) -> Iterator[tuple[str, tuple[int, ...], Sequence[float]]]:
    keys = tuple(others)
    groups = {keys} if len(keys) >= 2 else set()
    if len(keys) <= _FEW:
        groups |= {
            *combinations(keys, 2),
            *(keys[a:b] for a, b in combinations(range(len(keys) + 1), 2) if b - a > 2),
        }
        for a, b in permutations(keys, 2):
            gaps = [(x or 0) - (y or 0) for x, y in zip(others[a], others[b], strict=True)]
            yield "a difference", (a, b), gaps
            yield "a lead", (a, b), list(accumulate(gaps))
    for group in sorted(groups, key=lambda each: (-len(each), each)):
        rows = [
            [n for n in row if n is not None] or [0]
            for row in zip(*(others[k] for k in group), strict=True)
        ]
        totals = list(zip(*(accumulate(n or 0 for n in others[k]) for k in group), strict=True))
        for name, work_out in _OF_A_ROW.items():
            yield name, group, [work_out(row) for row in rows]
        yield "a running sum", group, [sum(row) for row in totals]
        yield "a lead", group, [_margin(row) for row in totals]


def _margin(row: Sequence[int]) -> int:
    first, second, *_ = (*sorted(row, reverse=True), 0)
    return first - second


_OF_A_ROW: dict[str, Callable[[Sequence[int]], float]] = {
    "a sum": sum,
    "a margin": _margin,
    "a range": lambda row: max(row) - min(row),
    "the highest score": max,
    "the lowest score": min,
    "an average": lambda row: sum(row) / len(row),
}
