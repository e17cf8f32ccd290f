"""The board as it lay, typed as plays or as a grid."""

import re
from pathlib import Path

from ginnykub.errors import MissingFileError, RecordError
from ginnykub.records import limits
from ginnykub.records.boards.grids import no_tiles, tiles_of_sheet, tiles_of_text
from ginnykub.records.boards.plays import tiles_of_plays
from ginnykub.records.database_files import has_duckdb_mark
from ginnykub.records.formats.typed_notation import normalised
from ginnykub.records.text_encoding import decoded
from ginnykub.records.workbooks import OLD_OFFICE_MARK, ZIP_MARK, Worksheet, worksheets
from ginnykub.rules.board import Board
from ginnykub.rules.squares import Square
from ginnykub.rules.tiles import TILES, Tile

_MOST_LINES = 1_000
_FEW_TILES = 4  # as many as the last racks of a score sheet may have in cells of their own
_BEFORE_A_PLAY = re.compile(r"^\s*(?:setup\s*:|[0-9]+[.)]\s|[-•]\s)", re.IGNORECASE)
_PLAY_START = re.compile(r"[ ,;]*[A-Z] ?[0-9]{1,2}(?![0-9]|[CDHS]\b(?![ ,]+[^ ,.]))")


def read_tiles(data: bytes, name: str, board: Board) -> dict[Square, Tile]:
    """The tiles in a file, in reading order. Nothing is judged, and jokers stay as typed."""
    if data.startswith((ZIP_MARK, OLD_OFFICE_MARK)):
        tiles = _of_workbook(worksheets(data, name), name, board)
    else:
        lines = decoded(data, name).removesuffix("\n").split("\n")
        if len(lines) > _MOST_LINES or max(map(len, lines)) > limits.LINE:
            raise RecordError(f"{name}: this is too long for a board. Give only its tiles.")
        kept = {
            number: re.sub(r"\s#.*", "", line)
            for number, line in enumerate(lines, 1)
            if not re.match(r"\s*#(?![,;|\t]| +A +B )", line)  # but for a grid's corner
        }
        plays = _plays_in(kept)
        tiles = tiles_of_plays(plays, name, board) if plays else tiles_of_text(kept, name, board)
    return dict(sorted(tiles.items()))


def read_tiles_file(path: Path, board: Board) -> dict[Square, Tile]:
    try:
        if path.is_file() and has_duckdb_mark(path):  # to open and close it would unlock it
            raise RecordError(f"{path}: this is a database, not a board's tiles.")
        with path.open("rb") as stream:
            data = stream.read(limits.FILE_BYTES + 1)
    except FileNotFoundError:
        message = f"{path}: there is no such file. Check its name and folder."
        raise MissingFileError(message) from None
    except OSError as error:
        raise RecordError(f"{path}: it cannot be read ({error.strerror or error}).") from None
    if len(data) > limits.FILE_BYTES:
        raise RecordError(f"{path}: this is too long for a board. Give only its tiles.")
    return read_tiles(data, str(path), board)


def _of_workbook(sheets: list[Worksheet], name: str, board: Board) -> dict[Square, Tile]:
    """The board may share its workbook with the scores."""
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
        raise RecordError("\n".join(problems)) if problems else no_tiles(name)
    return boards.popitem()[1]


def _plays_in(lines: dict[int, str]) -> dict[int, str]:
    """By their numbers, the lines to read as plays. None of them if this is a grid."""
    texts = {n: _BEFORE_A_PLAY.sub("", line.replace('"', "")).strip() for n, line in lines.items()}
    texts = {number: text for number, text in texts.items() if text.strip(" ,;")}
    plays = [number for number, text in texts.items() if _PLAY_START.match(normalised(text))]
    if not plays or 2 * len(plays) < len(texts):
        return {}
    # A title may stand above them, but not anything that could be a mistyped play.
    return {
        number: text
        for number, text in texts.items()
        if number >= plays[0] or re.search(r"[0-9][CDHS]\b|\*|\b[AJQKT][CDHS]\b", normalised(text))
    }
