"""Recognises the slips that people really make, from a turn and its written score."""

from collections.abc import Iterator
from enum import Enum

from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.scoring import TILE_FACTORS, Working, line_factors, score_turn, total
from ginnykub.rules.squares import Square
from ginnykub.rules.tiles import ACE

_LOW_ACE, _HIGH_ACE = 1, 15


class SlipKind(Enum):
    """A common slip. Its value completes the sentence "It looks like ..."."""

    BONUS_FORGOTTEN = "a bonus that was forgotten"
    BONUS_AGAIN = "a bonus that was counted again, or on a line that was not new"
    LINE_LEFT_OUT = "a line that was left out"
    ACE_VALUE = "an ace at the wrong value"
    TEN_TOO_MANY = "ten too many"
    TEN_TOO_FEW = "ten too few"
    DIGITS_SWAPPED = "two digits that were swapped"


def slip_kind(written: int, after: BoardPosition, new: Placements) -> SlipKind | None:
    """Return the common slip that gives this written score to the tiles `new`, if there is one."""
    if not new:
        return None
    working = score_turn(after, new, lines_through(new, after.tiles))
    excess = written - total(working)
    return next((kind for kind, error in _errors(working, after) if error == excess), None)


def _errors(working: Working, after: BoardPosition) -> Iterator[tuple[SlipKind, int]]:
    """Yield each slip that could be made on a turn, with the points that it would add."""
    score = total(working)
    for square in sorted({square for line in working for square in line.line}):
        earned, unearned = _bonus_of(square, working, after)
        yield SlipKind.BONUS_FORGOTTEN, -earned
        yield SlipKind.BONUS_AGAIN, unearned
    for line in working:
        if len(working) > 1:
            yield SlipKind.LINE_LEFT_OUT, -line.score
        gains = [
            (_LOW_ACE + _HIGH_ACE - 2 * value) * line.tile_bonuses.get(square, 1) * line.factor
            for square, tile, value in zip(line.line, line.tiles, line.values, strict=True)
            if tile.rank == ACE and not tile.joker
        ]
        yield from ((SlipKind.ACE_VALUE, gain) for gain in (*gains, sum(gains)))
    yield SlipKind.TEN_TOO_MANY, 10
    yield SlipKind.TEN_TOO_FEW, -10
    if score > 10 and score % 10:
        yield SlipKind.DIGITS_SWAPPED, 9 * (score % 10 - score // 10 % 10)


def _bonus_of(square: Square, working: Working, after: BoardPosition) -> tuple[int, int]:
    """Return what a square's bonus added to a turn, and what it would add where it had none."""
    colour, earned, unearned = after.board.colours[square], 0, 0
    for_tile, for_line = TILE_FACTORS.get(colour, 1), line_factors(after.rules).get(colour, 1)
    for line in working:
        value = dict(zip(line.line, line.values, strict=True)).get(square, 0)
        if square in line.tile_bonuses:
            earned += value * (for_tile - 1) * line.factor
        elif square in line.multipliers:
            earned += line.score - line.score // for_line
        elif square in line.line:
            unearned += value * (for_tile - 1) * line.factor + line.score * (for_line - 1)
    return earned, unearned
