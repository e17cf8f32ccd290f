"""Boards as people type them, and the facts that show up a typing slip."""

import re
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from ginnykub.errors import RecordError
from ginnykub.records.database_files import has_duckdb_mark
from ginnykub.records.text_encoding import decoded
from ginnykub.rules.board import COLOURS, STANDARD, Board, board_from
from ginnykub.rules.squares import square_name


@dataclass(frozen=True)
class BoardFacts:
    layout: str
    width: int
    height: int
    squares: dict[str, int]
    asymmetric: tuple[str, ...]  # squares unlike the one opposite, if few enough to be slips


def read_board(text: str) -> Board:
    """`standard` or a layout. The user's saved boards are known to `archive.settings`."""
    if text.strip().casefold() == "standard":
        return STANDARD
    if "/" not in text:
        raise RecordError(f"There is no saved board {text!r}.")
    return read_layout(text)


def read_layout(text: str) -> Board:
    """Rows on lines of their own or between "/", with any spacing. `#` starts a comment."""
    rows = [
        _letters(row) for line in text.splitlines() for row in line.partition("#")[0].split("/")
    ]
    if not any(rows):
        raise RecordError("The board has no rows. Give each as letters, such as B...R..B")
    return board_from("/".join(filter(None, rows)))


def read_layout_file(path: Path) -> Board:
    if path.is_file() and has_duckdb_mark(path):  # to open and close it would unlock it
        raise RecordError(f"{path}: this is a database, not a board's layout.")
    text = decoded(path.read_bytes(), str(path))
    try:
        return read_layout(text)
    except RecordError as error:
        raise RecordError(f"{path}: {error}") from None


def read_row(text: str, above: list[str]) -> str:
    row = _letters(text)
    if not row or not set(row) <= set(COLOURS):
        raise RecordError(f"Use only {' '.join(COLOURS)}, one for each square.")
    if above and len(row) != len(above[0]):
        raise RecordError(
            f"That is {len(row)} squares, but row 1 has {len(above[0])}. Type it again."
        )
    return row


def mirrored(rows: list[str]) -> list[str]:
    """The last row is the middle one."""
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


def _letters(row: str) -> str:
    return re.sub(r"[\s,;]", "", row).upper().replace("…", "...")
