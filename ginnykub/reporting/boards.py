"""Positions in the form that the board component, `static/board.js`, shows."""

from typing import NotRequired, TypedDict

from ginnykub.audit.detailed_view import DetailedGameView
from ginnykub.audit.diagram import Diagram
from ginnykub.audit.turn_view import TurnView
from ginnykub.game.auditor import Finding

_MOST_BEYOND = 8  # the most rows or columns that are added to show tiles beyond the board's edge
_LAST_LETTER = 26  # the last column that has a letter for its name


class Picture(TypedDict):
    """One position for the board component to show."""

    colours: list[list[str]]  # the colour of each square, row by row
    tiles: dict[str, str]  # the tiles, by square
    highlights: dict[str, str]  # a CSS class for each square that stands out, such as "fault"
    part: NotRequired[dict[str, list[int]] | None]  # the only rows and columns to show


def colours_of(layout: str) -> list[list[str]]:
    """Return the colour of each square of a board, row by row."""
    return [[cell.colour for cell in row] for row in Diagram(layout, {}).rows()]


def squares_at_fault(finding: Finding) -> tuple[str, ...]:
    """Return the squares to highlight for a finding. A wrong score is no square's fault."""
    return () if finding.code == "wrong-score" else finding.squares


def highlights_of(turn: TurnView) -> dict[str, str]:
    """Return the highlights, by square, for a turn's new tiles and for any rule that it breaks."""
    highlights = dict.fromkeys(turn.laid, "last")
    for finding in turn.findings:
        highlights |= dict.fromkeys(squares_at_fault(finding), "fault")
    return highlights


def picture_after(game: DetailedGameView, number: int) -> Picture:
    """Return the board after a turn, with that turn highlighted. Turn 0 is the deal.

    A turn that could not be laid is drawn as it was written, beyond the board's edge if need be.
    """
    colours, tiles = colours_of(game.layout), game.diagram(number).tiles
    if number == 0:
        return {"colours": colours, "tiles": tiles, "highlights": {}}
    turn = game.turns[number - 1]
    highlights = highlights_of(turn)
    columns, rows = len(colours[0]), len(colours)
    width, height = columns, rows
    for each in turn.stuck:
        is_near = max(each.column - columns, each.row - rows) <= _MOST_BEYOND
        if is_near and each.column <= _LAST_LETTER:
            width, height = max(width, each.column), max(height, each.row)
        tiles.setdefault(each.square, each.tile)
        highlights[each.square] = "fault" if each.is_off_board or each.in_the_way else "stuck"
    colours = [row + ["off"] * (width - columns) for row in colours]
    colours += [["off"] * width for _ in range(height - rows)]
    return {"colours": colours, "tiles": tiles, "highlights": highlights}
