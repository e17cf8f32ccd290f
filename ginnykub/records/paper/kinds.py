"""Deciding whether a table's rows are rounds of scores, running totals or results of games."""

from collections.abc import Sequence
from itertools import pairwise
from statistics import mean, median

from ginnykub.records.paper.applying import numbers_of
from ginnykub.records.paper.arithmetic import (
    LARGE_TURN,
    MIN_TOTAL,
    MOST_IN_A_RACK,
    Numbers,
    is_near,
    racks_explain_totals,
)
from ginnykub.records.paper.choosing import Chooser, scores_text
from ginnykub.records.paper.table import ScoreLine
from ginnykub.records.paper.values import means_zero

_CONVINCING_RISES = 8  # scores hardly ever rise this many times without a fall


def kinds_of(lines: Sequence[ScoreLine]) -> list[str]:
    """Return the kinds that the rows could be: `games`, `turns`, or both if it is unclear.

    Whether turns are running totals is decided game by game, in `running_length`.
    """
    scored = [line for line in lines if any(numbers_of(line, line.cells))]
    scored = [line for line in scored if not line.label] or scored
    if not scored:
        return ["turns"]
    rows = [[number for number in numbers_of(line, line.cells) if number] for line in scored]
    first, usual = mean(rows[0]), median(number for row in rows for number in row)
    keys = {(line.game, line.date) for line in scored if line.game or line.date}
    is_keyed = len(keys) > max(1, len(scored) / 2)
    rises, falls = _count_rises_and_falls(
        [numbers_of(line, scored[0].cells) for line in scored[:6]]
    )
    if not is_keyed and first < 1.5 * MIN_TOTAL and rises >= 6 and not falls:
        return ["turns"]
    is_each_a_game = is_keyed and len(keys) == len(scored) and any(game for game, _ in keys)
    if (is_each_a_game and usual >= LARGE_TURN) or (
        (first >= MIN_TOTAL or is_keyed) and usual >= MIN_TOTAL
    ):
        return ["games"]
    return ["games", "turns"] if is_keyed or min(usual, first) >= LARGE_TURN else ["turns"]


def running_length(
    lines: Sequence[ScoreLine], players: Sequence[str], given_kind: str, chooser: Chooser
) -> int:
    """Return how many of a game's first lines are running totals, which is 0 if they are scores.

    The lines may go on past the game. `given_kind` is `turns` or `totals` if the user has said
    which, and otherwise empty. If they said it of an earlier file, the numbers must agree with it.
    """
    numbers = [numbers_of(line, players) for line in lines]
    plain = next((at for at, line in enumerate(lines) if line.label), len(lines))
    totals = _as_running_totals(lines[:plain], players)
    length = _rising_length(totals, numbers)
    if not length or (any(line.running for line in lines[:plain]) and given_kind != "totals"):
        return 0
    rises, falls = _count_rises_and_falls(totals[:length])
    last, sums = totals[length - 1], _sums(numbers[:plain])
    if given_kind == "turns" and not chooser.is_remembered:
        if rises >= _CONVINCING_RISES and not falls:
            chooser.notice("The numbers only ever rise, but are taken as scores, as you said.")
        return 0
    choices = {
        "running": f"they are running totals, which end at {scores_text(players, last)}",
        "scores": f"they are scores, which add up to {scores_text(players, sums)}",
    }
    if given_kind == "totals":
        if chooser.is_remembered and (falls or length < min(plain, 3)):
            chooser.set_preview_kind("turns")
            question = "The rows were running totals before, but some of these numbers fall."
            if chooser.confirm(lines[0].row, question, choices) == "scores":
                return 0
        if falls > max(1, rises / 5):
            chooser.set_preview_kind("turns")
            chooser.refuse(
                lines[0].row, "These numbers often fall, so they are not running totals."
            )
        chooser.set_preview_kind("totals")
        return length
    if not rises or falls > rises / 5 or (falls and rises < 10):
        _require_no_running_column(lines[:plain], players, chooser)
        return 0
    below = numbers[plain : plain + 4]
    if sums in below or (plain > 2 and _sums(numbers[: plain - 1]) == numbers[plain - 1]):
        return 0
    is_confirmed = last in below or any(
        racks_explain_totals(last, a, b) for a, b in pairwise(below)
    )
    if given_kind or falls or (rises < _CONVINCING_RISES and not is_confirmed):
        if (length < plain - 2 and not falls) or (length <= 2 and not is_confirmed):
            if length == plain:
                chooser.notice("The two rows are taken as scores, not as running totals.")
            return 0
        chooser.set_preview_kind("totals")
        if chooser.confirm(lines[0].row, "These numbers hardly ever fall.", choices) == "scores":
            chooser.set_preview_kind("turns")
            return 0
    chooser.set_preview_kind("totals")
    chooser.notice("The numbers are running totals, so each score is the rise from the row above.")
    return length


def _sums(rows: Sequence[Numbers]) -> list[int]:
    return [sum(filter(None, column)) for column in zip(*rows, strict=True)]


def _count_rises_and_falls(rows: Sequence[Numbers]) -> tuple[int, int]:
    columns = ([n for n in column if n is not None] for column in zip(*rows, strict=True))
    steps = [later - earlier for column in columns for earlier, later in pairwise(column)]
    return sum(step > 0 for step in steps), sum(step < 0 for step in steps)


def _as_running_totals(lines: Sequence[ScoreLine], players: Sequence[str]) -> list[list[int]]:
    """Return the lines as running totals, in which a blank or a dash repeats the total above."""
    totals, last = [], [0] * len(players)
    for line in lines:
        cells = zip(players, numbers_of(line, players), last, strict=True)
        last = [was if n is None or means_zero(line.cells[name]) else n for name, n, was in cells]
        totals.append(last)
    return totals


def _rising_length(totals: list[list[int]], numbers: Sequence[Numbers]) -> int:
    """Count the rows of running totals before the last racks, the result or another game."""
    for at, (before, now) in enumerate(pairwise(totals), 1):
        if all(b >= a for a, b in zip(before, now, strict=True)):
            continue
        is_result = all(
            n is None or is_near(n, s) for n, s in zip(numbers[at], before, strict=True)
        )
        is_ragged = at + 2 == len(totals) and not all(numbers[at])
        is_last = at + 1 == len(totals) or is_ragged or _is_reset(now, totals[at + 1])
        if (is_result and is_last) or _is_reset(before, [n or 0 for n in numbers[at]]):
            return at
    return len(totals)


def _is_reset(before: Sequence[int], now: Sequence[int]) -> bool:
    """Return whether the totals drop so far between two rows that a new game must have begun."""
    has_dropped = sum(now) < sum(before) / 2 and max(now) <= 2 * MOST_IN_A_RACK
    return has_dropped and max(before) > MOST_IN_A_RACK


def _require_no_running_column(
    lines: Sequence[ScoreLine], players: Sequence[str], chooser: Chooser
) -> None:
    """Refuse a table of scores in which one player's numbers look like running totals."""
    for name in players:
        rows = [numbers_of(line, [name]) for line in lines[:-1]]
        rises, falls = _count_rises_and_falls(rows)
        if (
            rises >= _CONVINCING_RISES - 1
            and not falls
            and max(n or 0 for (n,) in rows) > 2 * MOST_IN_A_RACK
        ):
            problem = f"{name}'s numbers look like running totals, and the others like scores."
            chooser.refuse(lines[0].row, f"{problem} Write all the columns in the same way.")
