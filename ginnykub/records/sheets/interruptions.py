"""Rows that stand among the turns and are none: subtotals, adjustments, a total on top."""

from collections.abc import Sequence
from itertools import dropwhile, takewhile

from ginnykub.records.sheets.endings import (
    is_near,
    numbers_of,
)
from ginnykub.records.sheets.hints import is_only, suggests
from ginnykub.records.sheets.row_kinds import (
    SHORTEST_GAME,
    columns_of,
    is_plain,
    is_total,
    require_scores,
)
from ginnykub.records.sheets.sheet import BIG, ScoreRow, Sheet, SheetGame, listed


def with_total_last(rows: list[ScoreRow]) -> list[ScoreRow]:
    """A total may stand above the turns, or beside the name."""
    turns = list(takewhile(is_plain, rows[1:]))
    is_marked = is_only(rows[0].label, "total", "score") and turns
    if is_marked or (
        is_plain(rows[0]) and is_total(numbers_of(rows[0]), turns) and len(turns) >= SHORTEST_GAME
    ):
        return [*turns, rows[0], *rows[1 + len(turns) :]]
    return rows


def without_interruptions(rows: list[ScoreRow], game: SheetGame, sheet: Sheet) -> list[ScoreRow]:
    """Among the turns, a subtotal is left out, an adjustment moves down, and a slip is refused."""
    kept, moved, sums = list[ScoreRow](), list[ScoreRow](), [0] * len(game.players)
    for at, row in enumerate(rows):
        is_sum = numbers_of(row) == sums and any(sums) and row.number is None
        if is_sum or not is_plain(row):
            later = rows[at + 1 :]
            if _has_ended(kept):
                return [*kept, *moved, *rows[at:]]
            if is_sum and _is_subtotal(sums, kept, later):
                sheet.leave_out(row.source, "it is a subtotal")
                continue
            has_more = any(map(is_plain, later))
            if has_more and suggests(row.label, "penalty", "bonus"):
                moved.append(row)
                continue
            if not row.label and (row.number is not None or any(numbers_of(row)) or has_more):
                require_scores(row, sheet)
            if row.label and has_more and _is_among_turns(row, kept, later):
                if not _is_labelled_round(row, kept, later, game, sheet):
                    sheet.leave_out(row.source, "it is no turn")
                    continue
                require_scores(row, sheet)
                row = row._replace(label="", extras=(*row.extras, ("", row.label)))
        kept.append(row)
        sums = [total + (number or 0) for total, number in zip(sums, numbers_of(row), strict=True)]
    at = next((at for at, row in enumerate(kept) if not is_plain(row)), len(kept))
    return [*kept[:at], *moved, *kept[at:]]


def _has_ended(rows: list[ScoreRow]) -> bool:
    return any(
        not is_plain(row) or is_total(numbers_of(row), rows[:at]) for at, row in enumerate(rows)
    )


def _rounds_about(above: Sequence[ScoreRow], later: Sequence[ScoreRow]) -> tuple[int, int]:
    """The numbers of the last round above and of the next below; 0 where there is none."""
    last = next((row.number for row in reversed(above) if row.number), 0)
    return last, next((row.number or 0 for row in later if is_plain(row)), 0)


def _count_goes_on(above: Sequence[ScoreRow], later: Sequence[ScoreRow]) -> bool:
    last, following = _rounds_about(above, later)
    return 0 < last < following


def _is_subtotal(sums: list[int], above: list[ScoreRow], later: list[ScoreRow]) -> bool:
    """It may come twice: carried forward, and brought forward."""
    rest = list(dropwhile(lambda row: row.number is None and numbers_of(row) == sums, later))
    if not rest or not is_plain(rest[0]):
        return False
    return _count_goes_on(above, rest) or _is_carried_on(sums, rest)


def _is_among_turns(row: ScoreRow, above: list[ScoreRow], later: list[ScoreRow]) -> bool:
    return not above or _count_goes_on(above, later) or not _could_end(row, later, above)


def _is_labelled_round(
    row: ScoreRow, above: list[ScoreRow], later: list[ScoreRow], game: SheetGame, sheet: Sheet
) -> bool:
    """A rating or a table's number is none, and a handicap is. A total may show which it is."""
    last, following = _rounds_about(above, later)
    if row.number is not None or following == last + 2:
        return True
    if not any(numbers_of(row)) or is_only(row.label, "venue", "about a player"):
        return False
    if above and not following:
        sheet.notice(f"The row {row.source.text!r} counts as a round.")
        return True
    turns = [*above, *takewhile(lambda r: is_plain(r) and (r.number or not following), later)]
    without, with_it = (list(map(sum, columns_of(rows))) for rows in (turns, [row, *turns]))
    written = list(map(numbers_of, later))
    if with_it in written or without in written:
        return with_it in written
    choices = {
        "leave-out": f"no scores, so that the turns give {listed(game.players, without)}",
        "round": f"points that count, giving {listed(game.players, with_it)}",
    }
    return sheet.choose(row.source, f"What is the row {row.source.text!r}?", choices) == "round"


def _could_end(row: ScoreRow, later: Sequence[ScoreRow], above: Sequence[ScoreRow]) -> bool:
    """Whether a labelled row with plain rows after it is more than a turn with a remark."""
    if suggests(row.label, "total", "racks", "statistic"):
        return True
    return any(
        is_total(numbers_of(each), above) or _is_like_last(each, above)
        for each in (row, *later[:2])
    )


def _is_like_last(row: ScoreRow, above: Sequence[ScoreRow]) -> bool:
    """As a result is, under running totals."""
    last = [number or 0 for number in numbers_of(above[-1])]
    return max(last) > BIG and all(map(is_near, numbers_of(row), last)) and row.label != ""


def _is_carried_on(sums: Sequence[int], later: Sequence[ScoreRow]) -> bool:
    """Whether the next total includes these sums."""
    own = [0] * len(sums)
    for row in later:
        numbers = numbers_of(row)
        both = [a + b for a, b in zip(sums, own, strict=True)]
        if (
            any(own)
            and all(map(is_near, numbers, both))
            and not all(map(is_near, numbers, own))
            and sum(filter(None, numbers)) > max(BIG, sum(both) / 2)
        ):
            return True
        own = [total + (number or 0) for total, number in zip(own, numbers, strict=True)]
    return False
