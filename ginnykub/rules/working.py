"""The explanation of a score: the arithmetic for each line, and where the points came from."""

from collections.abc import Callable
from typing import NamedTuple

from ginnykub.messages import Message, Notation
from ginnykub.rules.board import COLOURS
from ginnykub.rules.lines import line_name
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.scoring import LineScore, Working, total, value_of
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import tiles_text


class Sources(NamedTuple):
    """A turn's score split by where the points came from. The four parts add up to the score."""

    own_tiles: int = 0
    old_tiles: int = 0
    tile_bonuses: int = 0
    line_bonuses: int = 0


def title_of(line: LineScore) -> str:
    return f"{(line.kind or 'line').capitalize()} {line_name(line.line)}"


def sum_of(line: LineScore) -> str:
    """Return a line's arithmetic as text, such as `(5 + 6 + 7×2) × 2 = 50`."""
    if not line.kind:
        return Message(Notation(tiles_text(line.tiles)), " is no meld or run = 0")
    terms = " + ".join(
        f"{value}×{line.tile_bonuses[square]}" if square in line.tile_bonuses else str(value)
        for square, value in zip(line.line, line.values, strict=True)
    )
    if line.factor > 1:
        terms = " × ".join([f"({terms})", *map(str, line.multipliers.values())])
    return f"{terms} = {line.score}"


def bonuses_of(
    line: LineScore, position: BoardPosition, name: Callable[[Square], str] = square_name
) -> str:
    """Return the bonuses that concern a line as text, such as `J8 yellow, H8 centre`."""
    remarks = dict.fromkeys(line.tile_bonuses, "")
    remarks |= dict.fromkeys(line.line_bonuses, " (no effect: the line is not new)")
    for square in line.multipliers:
        if position.rules.whole_turn_bonus:
            remarks[square] = " (whole-turn-bonus)"
        else:
            remarks[square] = "" if line.is_new else " (old-line-bonus)"
    parts = [
        f"{name(square)} {COLOURS[position.board.colours[square]]}{remark}"
        for square, remark in remarks.items()
    ]
    if position.rules.high_ace and line.kind:
        for square, tile, value in zip(line.line, line.tiles, line.values, strict=True):
            if value != value_of(tile, line.kind):
                parts.append(f"{name(square)} ace (high-ace)")
    return ", ".join(parts)


def sources_of(working: Working, new: Placements) -> Sources:
    """Split a turn's score into its new tiles, old tiles, tile bonuses and line bonuses."""
    own = old = on_tiles = 0
    for line in working:
        for square, value in zip(line.line, line.values, strict=True):
            own += value if square in new else 0
            old += 0 if square in new else value
            on_tiles += value * (line.tile_bonuses.get(square, 1) - 1)
    return Sources(own, old, on_tiles, total(working) - own - old - on_tiles)
