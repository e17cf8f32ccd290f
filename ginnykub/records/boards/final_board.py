"""Reading the tiles on a board from a file, which has either plays or a grid."""

import re
from pathlib import Path

from ginnykub.errors import RecordError
from ginnykub.records import limits
from ginnykub.records.boards.grids import no_tiles_error, tiles_of_sheet, tiles_of_text
from ginnykub.records.boards.plays import tiles_of_plays
from ginnykub.records.database_files import open_unless_database
from ginnykub.records.formats.typed_notation import normalised
from ginnykub.records.text_encoding import decode_text
from ginnykub.records.workbooks import XLS_SIGNATURE, ZIP_SIGNATURE, Worksheet, worksheets
from ginnykub.rules.board import Board
from ginnykub.rules.squares import Square
from ginnykub.rules.tiles import TILES, Tile

_MOST_LINES = 1_000
_FEW_TILES = 4  # a score sheet may have this many tiles in cells of their own, as last racks
_BEFORE_A_PLAY = re.compile(r"^\s*(?:setup\s*:|[0-9]+[.)]\s|[-•]\s)", re.IGNORECASE)
_PLAY_START = re.compile(r"[ ,;]*[A-Z] ?[0-9]{1,2}(?![0-9]|[CDHS]\b(?![ ,]+[^ ,.]))")


def read_tiles(data: bytes, name: str, board: Board) -> dict[Square, Tile]:
    """Return the tiles in a file's bytes by square, row by row.

    The board is not checked against the rules, and jokers stay as they were typed.
    """
    if data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE)):
        tiles = _tiles_of_workbook(worksheets(data, name), name, board)
    else:
        lines = decode_text(data, name).removesuffix("\n").split("\n")
        if len(lines) > _MOST_LINES or max(map(len, lines)) > limits.LINE:
            raise RecordError(f"{name}: this is too long for a board. Give only its tiles.")
        uncommented = {
            number: re.sub(r"\s#.*", "", line)
            for number, line in enumerate(lines, 1)
            if not re.match(r"\s*#(?![,;|\t]| +A +B )", line)  # a grid's corner may be a #
        }
        plays = _plays_in(uncommented)
        tiles = (
            tiles_of_plays(plays, name, board) if plays else tiles_of_text(uncommented, name, board)
        )
    return dict(sorted(tiles.items()))


def read_tiles_file(path: Path, board: Board) -> dict[Square, Tile]:
    with open_unless_database(path, "this is a database, not a board's tiles.") as stream:
        data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise RecordError(f"{path}: this is too long for a board. Give only its tiles.")
    return read_tiles(data, str(path), board)


def _tiles_of_workbook(sheets: list[Worksheet], name: str, board: Board) -> dict[Square, Tile]:
    """Return the tiles on the one sheet that has a board. Other sheets may hold the scores."""
    boards, problems = {}, []
    for title, rows, hidden, *_ in sheets:
        if hidden or not rows:
            continue
        place = f"{name}[{title}]"
        plays = _plays_in({number: " ".join(cells) for number, cells in rows[:_MOST_LINES]})
        try:
            if len(rows) > _MOST_LINES:
                raise RecordError(f"{place}: this is too long for a board.")
            if plays:
                boards[title] = tiles_of_plays(plays, place, board)
            elif tiles := tiles_of_sheet(rows, place, board):
                boards[title] = tiles
        except RecordError as error:
            cells = (normalised(cell) for _, row in rows for cell in row)
            if sum(cell in TILES for cell in cells) > _FEW_TILES:
                raise  # this is the board, whatever the other sheets hold
            problems.append(str(error))
    if len(boards) > 1:
        raise RecordError(f"{name}: the sheets {', '.join(boards)} each have a board. Keep one.")
    if not boards:
        raise RecordError("\n".join(problems)) if problems else no_tiles_error(name)
    return boards.popitem()[1]


def _plays_in(lines: dict[int, str]) -> dict[int, str]:
    """Return the lines to read as plays, by line number, or an empty dict if they are a grid."""
    texts = {n: _BEFORE_A_PLAY.sub("", line.replace('"', "")).strip() for n, line in lines.items()}
    texts = {number: text for number, text in texts.items() if text.strip(" ,;")}
    plays = [number for number, text in texts.items() if _PLAY_START.match(normalised(text))]
    if not plays or 2 * len(plays) < len(texts):
        return {}
    # Drop a title above the first play, but keep any line that could be a mistyped play.
    return {
        number: text
        for number, text in texts.items()
        if number >= plays[0] or re.search(r"[0-9][CDHS]\b|\*|\b[AJQKT][CDHS]\b", normalised(text))
    }
