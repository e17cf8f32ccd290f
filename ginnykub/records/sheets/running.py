"""Telling running totals from scores."""

from collections.abc import Sequence
from itertools import pairwise

from ginnykub.records.sheets.endings import MOST_IN_A_RACK, is_near, numbers_of, subtracts
from ginnykub.records.sheets.sheet import ScoreRow, Sheet, listed
from ginnykub.records.sheets.values import is_no_score

_SURE = 8  # rises with no fall, which scores hardly ever show by chance


def running_rounds(
    rows: Sequence[ScoreRow], below: Sequence[ScoreRow], players: Sequence[str], sheet: Sheet
) -> list[list[int | None]] | None:
    """If the first of these rows are running totals, the scores that they give.

    `rows` have no labels, and `below` are the labelled ones that follow them.
    """
    if any(row.running for row in rows):
        return None
    totals = _carried(rows)
    length = _length(rows, totals)
    steps = [(b - a) for pair in pairwise(totals[:length]) for a, b in zip(*pair, strict=True)]
    rises, falls = sum(step > 0 for step in steps), sum(step < 0 for step in steps)
    if not rises or falls > rises / 5 or (falls and rises < 10):
        return _some_running(rows, players, sheet)
    last, sums = (
        totals[length - 1],
        [sum(filter(None, c)) for c in zip(*map(numbers_of, rows), strict=True)],
    )
    written = [numbers_of(row) for row in below]
    before_last = [total - (n or 0) for total, n in zip(sums, numbers_of(rows[-1]), strict=True)]
    if sums in written or (len(rows) > 2 and before_last == numbers_of(rows[-1])):
        return None
    is_confirmed = last in written or any(
        subtracts(a, b, last) == len(last) for a, b in pairwise(written)
    )
    if falls or (rises < _SURE and not is_confirmed):
        if length < len(rows) - 2 and not falls:
            return None
        if length <= 2 and not is_confirmed:
            if length == len(rows):
                sheet.notice("The two rows are taken as scores, not as running totals.")
            return None
        choices = {
            "running": f"they are running totals, which end at {listed(players, last)}",
            "scores": f"they are scores, which add up to {listed(players, sums)}",
        }
        if sheet.choose(rows[0].source, "These numbers hardly ever fall.", choices) == "scores":
            return None
    sheet.notice("The numbers are running totals, so each score is the rise from the row above.")
    return [
        [
            None if not cell else now - was
            for cell, was, now in zip(row.cells, before, after, strict=True)
        ]
        for row, (before, after) in zip(
            rows[:length], pairwise([[0] * len(players), *totals]), strict=False
        )
    ]


def _carried(rows: Sequence[ScoreRow]) -> list[list[int]]:
    """A gap or a dash repeats the total above it."""
    totals, last = [], [0] * len(rows[0].cells)
    for row in rows:
        last = [
            was if number is None or is_no_score(cell) else number
            for cell, number, was in zip(row.cells, numbers_of(row), last, strict=True)
        ]
        totals.append(last)
    return totals


def _length(rows: Sequence[ScoreRow], totals: list[list[int]]) -> int:
    """Up to the racks or the result, or to where another game begins."""
    for at in range(1, len(rows)):
        before, now = totals[at - 1], totals[at]
        if all(b >= a for a, b in zip(before, now, strict=True)):
            continue
        numbers = numbers_of(rows[at])
        following = totals[at + 1] if at + 1 < len(rows) else None
        is_reset = _is_reset(before, [n or 0 for n in numbers])
        is_result = all(
            n is None or is_near(n, was) for n, was in zip(numbers, before, strict=True)
        )
        is_last = (
            following is None
            or _is_reset(now, following)
            or (at + 2 == len(rows) and not all(numbers))
        )
        if is_reset or (is_result and is_last):
            return at
    return len(rows)


def _is_reset(before: Sequence[int], now: Sequence[int]) -> bool:
    return (
        max(before) > MOST_IN_A_RACK
        and sum(now) < sum(before) / 2
        and max(now) <= 2 * MOST_IN_A_RACK
    )


def _some_running(
    rows: Sequence[ScoreRow], players: Sequence[str], sheet: Sheet
) -> list[list[int | None]] | None:
    """Each player may have kept their own column in their own way, which is too odd to assume."""
    for seat, name in enumerate(players):
        column = [n for row in rows[:-1] if (n := numbers_of(row)[seat]) is not None]
        rises = sum(b > a for a, b in pairwise(column))
        if rises >= _SURE - 1 and column == sorted(column) and column[-1] > 2 * MOST_IN_A_RACK:
            sheet.refuse(
                rows[0].source,
                f"{name}'s numbers look like running totals, and the others like scores. "
                "Write all the columns in one way.",
            )
    return None
