"""The board: its squares and their colours."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import lru_cache

from ginnykub.errors import RecordError
from ginnykub.rules.squares import Square, square_at, square_name

PLAIN, YELLOW, GREEN, RED, BLUE, START, CENTRE = ".YGRBSC"
COLOURS = {
    PLAIN: "plain",
    YELLOW: "yellow",
    GREEN: "green",
    RED: "red",
    BLUE: "blue",
    START: "start",
    CENTRE: "centre",
}
SIDE = range(5, 27)  # the widths and heights that a board may have

# This project's own layout: the published rules name the colours but do not place them.
STANDARD_LAYOUT = "/".join(
    (
        "B...R..B..R...B",
        "......Y.Y......",
        "..S.G.....G.S..",
        ".....Y.R.Y.....",
        "R.G.........G.R",
        "...Y.G.Y.G.Y...",
        ".Y...........Y.",
        "B..R.Y.C.Y.R..B",
        ".Y...........Y.",
        "...Y.G.Y.G.Y...",
        "R.G.........G.R",
        ".....Y.R.Y.....",
        "..S.G.....G.S..",
        "......Y.Y......",
        "B...R..B..R...B",
    )
)


@dataclass(frozen=True, slots=True)
class Board:
    """The layout of an empty board: its size, its start squares and each square's colour."""

    layout: str  # the rows, separated by "/"
    width: int
    height: int
    centre: Square
    starts: frozenset[Square] = field(compare=False, repr=False)
    colours: Mapping[Square, str] = field(compare=False, repr=False)

    @property
    def name(self) -> str:
        if self.layout == STANDARD_LAYOUT:
            return "standard"
        return f"custom {self.width}x{self.height}"

    def rows(self) -> list[list[Square]]:
        return [
            [square_at(column, row) for column in range(1, self.width + 1)]
            for row in range(1, self.height + 1)
        ]


@lru_cache(maxsize=64)
def board_from(layout: str) -> Board:
    """Parse a layout, which has a letter for each square and "/" between the rows.

    Raise `RecordError` if it is not a valid board.
    """
    rows = layout.split("/")
    width, height = len(rows[0]), len(rows)
    colours: dict[Square, str] = {}
    for number, row in enumerate(rows, 1):
        if strange := [letter for letter in row if letter not in COLOURS]:
            raise RecordError(
                f"Row {number} of the board has {strange[0]!r}. Use only {' '.join(COLOURS)}"
            )
        if len(row) != width:
            raise RecordError(
                f"Row {number} of the board has {len(row)} squares, but row 1 has {width}. "
                "Make every row the same length."
            )
        colours |= {square_at(column, number): letter for column, letter in enumerate(row, 1)}
    if width not in SIDE or height not in SIDE:
        raise RecordError(
            f"The board is {width} by {height}. Each side needs {SIDE[0]} to {SIDE[-1]} squares."
        )
    centres = [square for square, letter in colours.items() if letter == CENTRE]
    if len(centres) != 1:
        found = ", ".join(map(square_name, centres)) or "none"
        raise RecordError(f"A board needs exactly one centre (found: {found}). Write it as C.")
    starts = frozenset(square for square, letter in colours.items() if letter in (START, CENTRE))
    return Board(layout, width, height, centre=centres[0], starts=starts, colours=colours)


STANDARD = board_from(STANDARD_LAYOUT)
