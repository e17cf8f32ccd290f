"""Reading and writing a board as a grid, with one cell for each square."""

import re
from collections.abc import Mapping
from string import ascii_uppercase
from typing import NamedTuple

from ginnykub.errors import RecordError
from ginnykub.records.cells import DELIMITERS, Rows, csv_rows, csv_text
from ginnykub.records.formats.typed_notation import normalised, read_plays
from ginnykub.rules.board import Board
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import Square, column_letter, square_at, square_name
from ginnykub.rules.tiles import Tile

_EMPTY = (".", "-", "_", "·", "–", "—")
_ROW_NUMBER = re.compile(r"([0-9]{1,2})[.:)]?")
_RULED_LINE = re.compile(r"(?=.*(?:---|===))[-=+|: ]*")
_TILE_LIKE = re.compile(r"\*|\b(?:10|[1-9TJQKA])[CDHS]\b")


class _Row(NamedTuple):
    line: int
    cells: list[str]  # an empty list for a blank line


def no_tiles_error(name: str) -> RecordError:
    return RecordError(
        f"{name}: there are no tiles here. Give plays, such as 'H8 across 5H 6H 7H', "
        "or a grid with one cell a square."
    )


def grid_text(tiles: Placements, board: Board, as_csv: bool = False) -> str:
    """Return the tiles as a grid with column letters and row numbers, in aligned text or CSV."""
    empty = "" if as_csv else "."
    rows = [["", *map(column_letter, range(1, board.width + 1))]]
    for number, squares in enumerate(board.rows(), 1):
        rows.append([str(number), *(tiles[s].text if s in tiles else empty for s in squares)])
    if as_csv:
        return csv_text(rows)
    width = max(len(cell) for row in rows for cell in row)
    return "".join(" ".join(cell.rjust(width) for cell in row) + "\n" for row in rows)


def tiles_of_text(lines: Mapping[int, str], name: str, board: Board) -> dict[Square, Tile]:
    """Return the tiles of a grid in text, whose cells are separated by spaces or a delimiter.

    `lines` maps each line's number to its text.
    """
    lines = {
        number: line
        for number, line in lines.items()
        if not (_RULED_LINE.fullmatch(line) and re.search(r"[+|=]", line))
        and not re.fullmatch("(?i)sep=.", line.strip())
    }
    text = "\n".join(lines.values())
    delimiter = max(DELIMITERS, key=text.count)
    is_spaced = text.count(delimiter) < 2 * sum(map(bool, lines.values())) or (
        delimiter == "\t" and "." in text.split()
    )
    rows = []
    for number, line in lines.items():
        if is_spaced:
            spaced = line.replace("…", "...").replace("|", " ")
            cells = re.findall(r"^\s*[0-9]+\.(?= )|\.|[^\s.]+", spaced)
        elif found := csv_rows(line, delimiter, f"{name}:{number}"):
            cells = found[0][1]
        else:
            cells = [""] * (line.count(delimiter) + 1) if delimiter in line else []
        rows.append(_Row(number, [cell.strip() for cell in cells]))
    return _Grid(rows, name, board, is_spaced=is_spaced).tiles()


def tiles_of_sheet(rows: Rows, name: str, board: Board) -> dict[Square, Tile]:
    """Return the tiles of a grid in a worksheet.

    A workbook does not store empty cells. So if the grid has no labels, and no dots for empty
    squares, a cell's address is taken as its square: cell H8 is square H8.
    """
    cells = dict(rows)
    dotted = [at for row in cells.values() for at, cell in enumerate(row) if cell in _EMPTY]
    filled = [at for row in cells.values() for at, cell in enumerate(row) if cell]
    first, left = (min(cells), min(filled)) if dotted else (1, 0)
    last = min(max(cells), first + 2 * board.height + 20)
    if max(cells) > last:
        raise RecordError(f"{name}:{max(cells)}: this row is far below the board. Remove it.")
    width = max(filled) + 1
    grid = [
        _Row(number, [*cells.get(number, ()), *[""] * width][left:width])
        for number in range(first, last + 1)
    ]
    return _Grid(grid, name, board, is_trimmed=not dotted).tiles()


class _Grid:
    """A grid of cells, perhaps with a title, column letters and row numbers around the squares.

    `is_spaced` means that spaces separated the cells, so the letters do not show where the squares
    begin. `is_trimmed` means that the empty cells at the right and the bottom are missing.
    """

    def __init__(
        self,
        rows: list[_Row],
        name: str,
        board: Board,
        is_spaced: bool = False,
        is_trimmed: bool = False,
    ) -> None:
        self.name, self.board, self.is_trimmed = name, board, is_trimmed
        heading = next((row for row in rows if _column_labels(row)), None)
        self.letters = _column_labels(heading) if heading else {}
        self.rows = self._body(rows, heading)
        starts = [_first_cell(row) for row in self.rows if any(row.cells)]
        numbered = [at for at, cell in starts if _ROW_NUMBER.fullmatch(cell)]
        self.is_numbered = 2 * len(numbered) > len(starts)
        self.margin = numbered[0] + 1 if self.is_numbered else 0  # the cells left of the squares
        if self.letters and not is_spaced:
            self.margin = max(self.margin, min(self.letters))

    def tiles(self) -> dict[Square, Tile]:
        if not any(any(row.cells) for row in self.rows):
            raise no_tiles_error(self.name)
        rows = self._rows_by_label() if self.is_numbered else self._rows_by_position()
        self._require_full_rows(list(rows.values()))
        first = ascii_uppercase.index(self.letters[min(self.letters)]) + 1 if self.letters else 1
        tiles, problems = {}, []
        for number, row in rows.items():
            for column, cell in enumerate(row.cells, first):
                if cell and cell not in _EMPTY:
                    square = square_at(column, number)
                    try:
                        tiles[square] = self._tile(cell, column, number)
                    except RecordError as error:
                        at = f"{column_letter(column)}{number}"
                        problems.append(f"{self.name}:{row.line}: at {at}, {error}")
        if problems:
            raise RecordError("\n".join(problems[:20]))
        return tiles

    def _body(self, rows: list[_Row], heading: _Row | None) -> list[_Row]:
        """Return the rows without a title or the column letters, which may be repeated below."""
        if heading and not any(_has_squares(row) for row in rows if row.line < heading.line):
            rows = [row for row in rows if row.line > heading.line]
        elif not self.is_trimmed:
            first = next((row.line for row in rows if _has_squares(row)), 0)
            titles = [row.line for row in rows if row.line < first and _is_title(row)]
            rows = [row for row in rows if row.line > max(titles, default=0)]
        return [row for row in rows if not (self.letters and _column_labels(row) == self.letters)]

    def _rows_by_label(self) -> dict[int, _Row]:
        """Return the rows by the number that is written at the start of each."""
        rows: dict[int, _Row] = {}
        for line, cells in self.rows:
            if not any(cells):
                continue
            label = _first_cell(_Row(line, cells[: self.margin]))[1]
            if not (found := _ROW_NUMBER.fullmatch(label)):
                raise RecordError(f"{self.name}:{line}: this row has no number. Add it.")
            if (number := int(found[1])) in rows:
                raise RecordError(
                    f"{self.name}:{line}: line {rows[number].line} is row {number} too. "
                    "Correct one of the numbers."
                )
            if not 1 <= number <= self.board.height:
                raise RecordError(
                    f"{self.name}:{line}: there is no row {number}. "
                    f"Number the rows from 1 to {self.board.height}."
                )
            is_repeated = len(cells) > self.margin and cells[-1] == label
            rows[number] = _Row(line, cells[self.margin : -1 if is_repeated else None])
        return rows

    def _rows_by_position(self) -> dict[int, _Row]:
        """Return the rows numbered from the top, for a grid that has no row numbers.

        Blank lines count as empty rows only if no empty row is written out, and counting them gives
        the board's height.
        """
        rows, height = self.rows, self.board.height
        written = [row for row in rows if row.cells]
        if not self.is_trimmed:
            inner = [row for row in rows if written[0].line <= row.line <= written[-1].line]
            has_empty_row = any(set(row.cells) <= {"", *_EMPTY} for row in written)
            ways = [written] if has_empty_row else [written, inner, rows]
            rows = next((way for way in ways if len(way) == height), [])
        if not rows:
            raise RecordError(
                f"{self.name}: the grid has {len(written)} rows, but the board has {height}. "
                "Give every row, or start each with its number."
            )
        for line, cells in rows:
            if stray := _first_cell(_Row(line, cells[: self.margin]))[1]:
                raise RecordError(f"{self.name}:{line}: {stray!r} is under no letter. Move it.")
        return {n: _Row(line, cells[self.margin :]) for n, (line, cells) in enumerate(rows, 1)}

    def _require_full_rows(self, rows: list[_Row]) -> None:
        """Raise `RecordError` if a row has too few or too many cells, which would shift tiles."""
        if self.is_trimmed and not self.letters:
            return
        width = len(self.letters) or self.board.width
        laid = [row for row in rows if not set(row.cells) <= {"", *_EMPTY}]
        sizes = {len(row.cells) for row in laid}
        if not self.letters and len(sizes) == 1 and sizes != {width}:
            raise RecordError(
                f"{self.name}: the grid has {max(sizes)} columns, but the board has {width}. "
                "Give every square, or put the column letters above them."
            )
        stop_at_last_tile = all(row.cells[-1] not in ("", *_EMPTY) for row in laid)
        for line, cells in laid:
            is_short = len(cells) < width and not (self.letters and stop_at_last_tile)
            is_padded = self.letters and len(sizes) == 1 and not any(cells[width:])
            if is_short or (len(cells) > width and not is_padded):
                raise RecordError(
                    f"{self.name}:{line}: this row has {len(cells)} cells, not {width}. "
                    "Give one for each square, with . for an empty one."
                )

    def _tile(self, cell: str, column: int, row: int) -> Tile:
        plays = read_plays(f"A1 across {cell}")
        if len(plays) > 1 or len(plays[0].tiles) > 1:
            raise RecordError(f"{cell!r} is several tiles. Give each a cell of its own.")
        if column > self.board.width or row > self.board.height:
            corner = square_name(square_at(self.board.width, self.board.height))
            raise RecordError(f"{cell} is off the board, which ends at {corner}. Move it.")
        return plays[0].tiles[0]


def _column_labels(row: _Row) -> dict[int, str]:
    """Return a row's column letters by cell index, or an empty dict if it is another row.

    The first cell is the corner of the grid, and may hold anything.
    """
    cells = {at: cell.upper() for at, cell in enumerate(row.cells) if cell}
    for letters in (cells, dict(list(cells.items())[1:])):
        is_row = len(letters) > 2 and max(letters) - min(letters) == len(letters) - 1
        are_single = all(len(cell) == 1 for cell in letters.values())
        if is_row and are_single and "".join(letters.values()) in ascii_uppercase:
            return letters
    return {}


def _first_cell(row: _Row) -> tuple[int, str]:
    return next(((at, cell) for at, cell in enumerate(row.cells) if cell), (0, ""))


def _has_squares(row: _Row) -> bool:
    has_tiles = any(_TILE_LIKE.search(normalised(cell)) for cell in row.cells)
    return has_tiles or sum(cell in _EMPTY for cell in row.cells) > 2


def _is_title(row: _Row) -> bool:
    return any(re.search(r"[^\W\d]{3}", cell) for cell in row.cells)
