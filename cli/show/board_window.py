"""Shows as much of a board as fits, starting with the part where the turn was played."""

from dataclasses import dataclass

from rich.text import Text

from ginnykub.app import Diagram

from .board import board_lines


@dataclass
class BoardWindow:
    """The first column and row that are shown, counted from 0. `draw` keeps them on the board."""

    left: int = 0
    top: int = 0
    follows_turn: bool = True

    def move(self, across: int, down: int) -> None:
        self.left, self.top, self.follows_turn = self.left + across, self.top + down, False

    def draw(
        self, diagram: Diagram, highlight: str, square: int, width: int, height: int
    ) -> list[Text]:
        """Draw a board in this many columns and lines, with `square` columns for each square."""
        cells = diagram.rows()
        all_columns, all_rows = len(cells[0]), len(cells)
        columns = max(1, min(all_columns, (width - 2) // square))
        if columns == all_columns and all_rows < height:
            return board_lines(diagram, square, highlight=highlight)
        rows = max(1, min(all_rows, height - 2))
        if self.follows_turn:
            places = [(x, y, cell) for y, row in enumerate(cells) for x, cell in enumerate(row)]
            focus = (
                [(x, y) for x, y, cell in places if cell.is_new]
                or [(x, y) for x, y, cell in places if cell.tile]
                or [(x, y) for x, y, cell in places if cell.colour == "centre"]
            )
            self.left = _first_shown([x for x, _ in focus], columns)
            self.top = _first_shown([y for _, y in focus], rows)
        self.left = max(0, min(self.left, all_columns - columns))
        self.top = max(0, min(self.top, all_rows - rows))
        shown = slice(self.left, self.left + columns), slice(self.top, self.top + rows)
        caption = Text("Part of the board. Move it with w, a, s, d.", "yellow")
        return [*board_lines(diagram, square, *shown, highlight), caption]


def _first_shown(wanted: list[int], room: int) -> int:
    """Return where to start so as to centre the wanted columns or rows, or to show the first."""
    first, last = min(wanted), max(wanted)
    return min(first, (first + last + 1 - room) // 2)
