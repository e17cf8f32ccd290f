"""Boards as SVG, for places in which no script runs: a notebook, and a chat's preview of a file."""

from typing import NamedTuple

from ginnykub.reporting.boards import Picture
from ginnykub.rules.squares import column_letter


class Grid(NamedTuple):
    """The empty squares of a board, or of the part of it that is shown."""

    letters: tuple[str, ...]  # the name of each column
    numbers: tuple[int, ...]  # the number of each row
    colours: tuple[tuple[str, ...], ...]  # the colour of each square, row by row


class UsedSquare(NamedTuple):
    """A square that has a tile or a highlight. Its place in the grid is counted from 1."""

    name: str
    column: int
    row: int
    tile: str
    highlight: str


class Drawing(NamedTuple):
    """A position in the form that `templates/drawing.svg` draws."""

    grid: Grid
    squares: list[UsedSquare]


def drawing_of(picture: Picture) -> Drawing:
    """Return the drawing of a picture, cropped to its `part` if it has one."""
    colours, tiles, highlights = picture["colours"], picture["tiles"], picture["highlights"]
    whole = {"columns": [0, len(colours[0]) - 1], "rows": [0, len(colours) - 1]}
    part = picture.get("part") or whole
    columns, rows = (range(part[axis][0], part[axis][1] + 1) for axis in ("columns", "rows"))
    grid = Grid(
        tuple(column_letter(column + 1) for column in columns),
        tuple(row + 1 for row in rows),
        tuple(tuple(colours[row][column] for column in columns) for row in rows),
    )
    squares = [
        UsedSquare(name, column, row, tiles.get(name, ""), highlights.get(name, ""))
        for row, number in enumerate(grid.numbers, 1)
        for column, letter in enumerate(grid.letters, 1)
        if (name := f"{letter}{number}") in tiles or name in highlights
    ]
    return Drawing(grid, squares)


class SharedShapes:
    """The grids and tiles that a page's boards refer to, so that the page draws each only once."""

    def __init__(self) -> None:
        self.grids: dict[Grid, str] = {}
        self.tiles: dict[str, str] = {}

    def grid_id(self, grid: Grid) -> str:
        """Add a grid if it is new, and return the id of its element."""
        return self.grids.setdefault(grid, f"g{len(self.grids)}")

    def tile_id(self, tile: str) -> str:
        """Add a tile if it is new, and return the id of its element."""
        return self.tiles.setdefault(tile, f"t{len(self.tiles)}")
