"""A score in words: the sum for each line, where its points came from, and likely slips."""

from collections.abc import Iterator
from math import prod
from typing import NamedTuple

from ginnykub.rules.board import COLOURS, Board
from ginnykub.rules.breaches import Basis
from ginnykub.rules.lines import line_name
from ginnykub.rules.position import Placements
from ginnykub.rules.scoring import LineScore, Working, total
from ginnykub.rules.squares import square_name
from ginnykub.rules.tiles import tiles_text


class Sources(NamedTuple):
    """Where points came from. The four add up to the score."""

    own_tiles: int = 0
    old_tiles: int = 0
    tile_bonuses: int = 0
    line_bonuses: int = 0


def title_of(line: LineScore) -> str:
    return f"{(line.kind or 'line').capitalize()} {line_name(line.line)}"


def sum_of(line: LineScore) -> str:
    """Such as `(5 + 6 + 7×2) × 2 = 50`."""
    if not line.kind:
        return f"{tiles_text(line.tiles)} is no meld or run = 0"
    terms = " + ".join(
        f"{value}×{line.tile_bonuses[square]}" if square in line.tile_bonuses else str(value)
        for square, value in zip(line.line, line.values, strict=True)
    )
    if line.factor > 1:
        terms = " × ".join([f"({terms})", *map(str, line.multipliers.values())])
    return f"{terms} = {line.score}"


def bonuses_of(line: LineScore, board: Board) -> str:
    """Such as `J8 yellow, H8 centre`."""
    idle = "" if line.is_new else " (no effect: the line is not new)"
    return ", ".join(
        f"{square_name(square)} {COLOURS[board.colours[square]]}{remark}"
        for bonuses, remark in ((line.tile_bonuses, ""), (line.line_bonuses, idle))
        for square in bonuses
    )


def sources_of(working: Working, new: Placements) -> Sources:
    own = old = on_tiles = 0
    for line in working:
        for square, value in zip(line.line, line.values, strict=True):
            own += value if square in new else 0
            old += 0 if square in new else value
            on_tiles += value * (line.tile_bonuses.get(square, 1) - 1)
    return Sources(own, old, on_tiles, total(working) - own - old - on_tiles)


def slips(working: Working, new: Placements, board: Board) -> Iterator[tuple[int, str, Basis]]:
    """Scores that common misreadings of the rules would give, each with the rule that it misses."""
    score = total(working)
    for line in working:
        for square, factor in line.line_bonuses.items():
            name, colour = square_name(square), COLOURS[board.colours[square]]
            if not line.is_new:
                why = f"{name} is {colour}, but that multiplies only a new line"
                wrong = score + line.score * (factor - 1)
                yield wrong, f"{why}, and this {line.kind} was lengthened.", "published"
            elif square in board.starts:
                why = f"{name} is a start square, which is red and so doubles the line."
                yield score - line.score // factor, why, "ruling"
            else:
                why = f"{name} is {colour}, which multiplies a new line by {factor}."
                yield score - line.score + line.score // factor, why, "published"
    whole = sum(line.score // line.factor for line in working) * prod(w.factor for w in working)
    yield whole, "Red and blue multiply their own line, not the whole turn.", "ruling"
    if old := sources_of(working, new).old_tiles:
        yield score - old, "A line scores all its tiles, old and new.", "published"
