"""A board with its tiles, ready to draw by someone who knows no rules."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from ginnykub.rules.board import COLOURS, board_from
from ginnykub.rules.position import BoardPosition, by_name
from ginnykub.rules.squares import Square, square_name


class Cell(NamedTuple):
    square: str
    colour: str  # plain, yellow, green, red, blue, start or centre
    tile: str | None
    is_new: bool


@dataclass(frozen=True)
class Diagram:
    layout: str
    tiles: dict[str, str]
    new: tuple[str, ...] = ()  # the squares to mark as just covered

    def rows(self) -> list[list[Cell]]:
        board = board_from(self.layout)
        return [
            [self._cell(square_name(square), COLOURS[board.colours[square]]) for square in row]
            for row in board.rows()
        ]

    def _cell(self, square: str, colour: str) -> Cell:
        return Cell(square, colour, self.tiles.get(square), square in self.new)


def diagram_of(position: BoardPosition, new: Iterable[Square] = ()) -> Diagram:
    return Diagram(position.board.layout, by_name(position.tiles), tuple(map(square_name, new)))
