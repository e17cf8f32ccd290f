"""One line of tiles that is scored by itself, with no board round it."""

from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.rules.board import PLAIN, Board
from ginnykub.rules.board_jokers import line_namings
from ginnykub.rules.breaches import Breach
from ginnykub.rules.house import HouseRules
from ginnykub.rules.plays import what_is_wrong
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.scoring import LineScore, score_turn
from ginnykub.rules.squares import ACROSS, square_at
from ginnykub.rules.tiles import Tile, Tiles, tiles_text


class LineTile(NamedTuple):
    """A tile of such a line, and the colour of the square under it."""

    tile: Tile
    colour: str = PLAIN  # a letter of a board's layout
    is_old: bool = False  # whether it lay there before the turn


class LooseLine(NamedTuple):
    """A scored line, on a board of one row that was made for it."""

    position: BoardPosition
    scored: LineScore
    breach: Breach | None


def readings_of(line: Sequence[LineTile], rules: HouseRules) -> list[LooseLine]:
    """Score a line once for each way in which its unnamed jokers make it legal.

    If it cannot be legal, there is one reading, which has a breach.
    """
    typed = tuple(each.tile for each in line)
    if legal := line_namings(typed, rules.ace_wraps):
        return [_scored(line, tiles, rules, None) for tiles in legal]
    if len(typed) == 1:
        return [_scored(line, typed, rules, Breach("bad-line", "lone-tile"))]
    why, rests_on = what_is_wrong(next(iter(line_namings(typed, ace_wraps=True)), typed))
    breach = Breach(
        "bad-line", "bad-loose-line", {"tiles": tiles_text(typed), "why": why}, rests_on
    )
    return [_scored(line, typed, rules, breach)]


def _scored(
    line: Sequence[LineTile], tiles: Tiles, rules: HouseRules, breach: Breach | None
) -> LooseLine:
    first = square_at(1, 1)
    squares = range(first, first + len(line) * ACROSS, ACROSS)
    colours = {square: each.colour for square, each in zip(squares, line, strict=True)}
    board = Board("".join(colours.values()), len(line), 1, first, frozenset(), colours)
    position = BoardPosition(board, rules, dict(zip(squares, tiles, strict=True)))
    new = {s: position.tiles[s] for s, each in zip(squares, line, strict=True) if not each.is_old}
    (scored,) = score_turn(position, new, [squares])
    if breach:  # an unnamed joker has no suit, so it could pass for a fifth suit of a meld
        scored = scored._replace(kind=None, points=0, tile_bonuses={}, multipliers={})
    return LooseLine(position, scored, breach)
