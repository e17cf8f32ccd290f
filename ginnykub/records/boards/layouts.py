"""Reading a board's layout of coloured squares as people type it."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ginnykub.errors import RecordError
from ginnykub.records.database_files import is_duckdb_file
from ginnykub.records.text_encoding import decode_text
from ginnykub.rules.board import COLOURS, STANDARD, Board, board_from
from ginnykub.rules.squares import square_name


@dataclass(frozen=True)
class BoardFacts:
    """A summary of a layout, which helps the user to notice a typing mistake."""

    layout: str
    width: int
    height: int
    squares: dict[str, int]
    asymmetric: tuple[str, ...]  # squares unlike the opposite one, if few enough to be mistakes


def read_board(text: str) -> Board:
    """Return the board for `standard` or for a layout with `/` between its rows.

    The names of the user's saved boards are looked up in `archive.settings`, not here.
    """
    if text.strip().casefold() == "standard":
        return STANDARD
    if "/" not in text:
        raise RecordError(f"There is no saved board {text!r}.")
    return read_layout(text)


def read_layout(text: str) -> Board:
    """Return the board whose rows are on separate lines or separated by `/`.

    Spacing is ignored, and `#` starts a comment.
    """
    rows = [
        _colour_letters(row)
        for line in text.splitlines()
        for row in line.partition("#")[0].split("/")
    ]
    if not any(rows):
        raise RecordError("The board has no rows. Give each as letters, such as B...R..B")
    return board_from("/".join(filter(None, rows)))


def read_layout_file(path: Path) -> Board:
    if path.is_file() and is_duckdb_file(path):  # opening and closing it would unlock it
        raise RecordError(f"{path}: this is a database, not a board's layout.")
    text = decode_text(path.read_bytes(), str(path))
    try:
        return read_layout(text)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def read_row(text: str, above: list[str]) -> str:
    """Return one typed row of a layout, or raise `RecordError` if it does not fit those `above`."""
    row = _colour_letters(text)
    if not row or not set(row) <= set(COLOURS):
        raise RecordError(f"Use only {' '.join(COLOURS)}, one for each square.")
    if above and len(row) != len(above[0]):
        raise RecordError(
            f"That is {len(row)} squares, but row 1 has {len(above[0])}. Type it again."
        )
    return row


def mirrored(rows: list[str]) -> list[str]:
    """Return all the rows of a symmetric board, given its top half and its middle row."""
    return rows + rows[-2::-1]


def board_facts(board: Board) -> BoardFacts:
    colours, squares = board.colours, sorted(board.colours)
    opposites = zip(squares, reversed(squares), strict=True)
    odd = [square_name(one) for one, other in opposites if colours[one] != colours[other]]
    counts = Counter(colours.values())
    named = {name: counts[letter] for letter, name in COLOURS.items()}
    return BoardFacts(
        board.layout, board.width, board.height, named, tuple(odd) if len(odd) <= 12 else ()
    )


def _colour_letters(row: str) -> str:
    return re.sub(r"[\s,;]", "", row).upper().replace("…", "...")
