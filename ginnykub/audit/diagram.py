"""A board and its tiles as plain data, which a front end can draw without knowing the rules."""

from dataclasses import dataclass
from typing import NamedTuple

from ginnykub.rules.board import COLOURS, board_from
from ginnykub.rules.squares import square_name


class Cell(NamedTuple):
    """One square of a diagram, with the tile that lies on it."""

    square: str
    colour: str  # plain, yellow, green, red, blue, start or centre
    tile: str | None
    is_new: bool


@dataclass(frozen=True)
class Diagram:
    """A board to draw: its layout, and its tiles by the names of their squares."""

    layout: str
    tiles: dict[str, str]
    new: tuple[str, ...] = ()  # the squares to highlight as just covered

    def rows(self) -> list[list[Cell]]:
        """Return every square of the board, row by row from the top left."""
        board = board_from(self.layout)
        return [
            [self._cell(square_name(square), COLOURS[board.colours[square]]) for square in row]
            for row in board.rows()
        ]

    def _cell(self, square: str, colour: str) -> Cell:
        return Cell(square, colour, self.tiles.get(square), square in self.new)
