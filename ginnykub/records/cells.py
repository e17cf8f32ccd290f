"""Reading and writing the rows of a CSV file."""

import csv
import io
import re
from collections.abc import Iterable, Iterator

from ginnykub.errors import RecordError
from ginnykub.records import limits

Rows = list[tuple[int, list[str]]]  # the non-empty rows of a sheet, each with its row number
DELIMITERS = ",;\t|"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "'")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Return rows as CSV text.

    Text that looks like a formula gets an apostrophe before it, which `cleaned_cell` removes.
    """
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA_STARTS) else cell
            for cell in row
        ]
        for row in rows
    )
    # Excel takes a file for UTF-8 only if it starts with a BOM.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def csv_rows(text: str, delimiter: str, source: str) -> Rows:
    """Return the rows of a CSV text that are not empty, each with the number of its line."""
    lines = _lines_within_limit(text, delimiter, source)
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cells) and any(cleaned := [cell and cleaned_cell(cell) for cell in cells]):
                rows.append((line, cleaned))
            line = reader.line_num + 1
    except csv.Error as error:
        raise RecordError(f"{source}:{line}: {error}. Is a closing quote missing?") from None
    return [
        (line, cells)
        for line, cells in rows
        if not (line == 1 and re.fullmatch("sep=.?", cells[0], re.IGNORECASE))
    ]


def _lines_within_limit(text: str, delimiter: str, source: str) -> Iterator[str]:
    for number, line in enumerate(io.StringIO(text), 1):
        if len(line) > limits.CSV_DELIMITERS and line.count(delimiter) > limits.CSV_DELIMITERS:
            raise RecordError(
                f"{source}:{number}: A row has at most {limits.SHEET_COLUMNS:,} cells."
            )
        yield line


def require_sheet_fits(height: int, width: int, most_cells: int = limits.SHEET_CELLS) -> None:
    """Raise `RecordError` if a sheet with so many rows and columns is too large to read."""
    if height > limits.SHEET_ROWS or width > limits.SHEET_COLUMNS or height * width > most_cells:
        raise RecordError(
            f"a sheet reaches to row {height:,} and column {width:,}, which is too large. The "
            f"limits are {limits.SHEET_ROWS:,} rows, {limits.SHEET_COLUMNS:,} columns and "
            f"{limits.SHEET_CELLS:,} cells in all. Delete any stray cells, or split the file."
        )


def require_little_padding(height: int, width: int, filled: int) -> None:
    """Raise `RecordError` if a sheet is nearly all empty cells, which would be costly to pad."""
    if height * width - filled > limits.PADDING + 10 * filled:
        raise RecordError(
            f"a sheet has {height:,} rows and reaches to column {width:,}, but nearly all of it is "
            "empty. Delete any stray cells to the right of the scores, or split the file."
        )


def without_empty_columns(rows: Rows) -> Rows:
    """Cut off the columns to the right of the last one that has anything in it."""
    width = 0
    for _, cells in rows:
        if any(cells[width:]):
            width = max(at for at, cell in enumerate(cells, 1) if cell)
    return [(line, cells[:width]) for line, cells in rows]


def require_closed_quotes(text: str, delimiter: str, source: str) -> None:
    """Raise `RecordError` if a quote is never closed, so that later rows would join its cell."""
    if '"' not in text:
        return
    lines, rows = text.split("\n"), csv_rows(text, delimiter, source)
    starts, width = (
        {cells[0] for _, cells in rows},
        max(len(cells) for _, cells in rows or [(0, [])]),
    )
    ends = [line - 1 for line, _ in rows[1:]] + [len(lines)]
    for (line, cells), end in zip(rows, ends, strict=False):
        inside = [part for cell in cells for part in cell.split("\n")[1:]]
        swallowed = [
            first.isdigit() or first in starts
            for first, *rest in (part.split(delimiter) for part in inside)
            if len(rest) >= max(1, width - 2)
        ]
        if inside and (any(swallowed) or not _is_strict_csv(lines[line - 1 : end], delimiter)):
            raise RecordError(
                f"{source}:{line}: a quote opens here and does not close, so the rows below would "
                f'be lost in its cell. Add the closing ", or remove this one.'
            )


def _is_strict_csv(lines: list[str], delimiter: str) -> bool:
    try:
        list(csv.reader(lines, delimiter=delimiter, skipinitialspace=True, strict=True))
    except csv.Error:
        return False
    return True


def cleaned_cell(cell: str) -> str:
    """Remove the spaces around a cell, and an apostrophe that keeps it from being a formula."""
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA_STARTS) else cell
