"""Reading and writing the rows of a CSV file."""

import csv
import io
import re
from collections.abc import Iterable

from ginnykub.errors import RecordError

Rows = list[tuple[int, list[str]]]  # those that are not empty, each with its number
DELIMITERS = ",;\t|"
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def csv_text(rows: Iterable[Iterable[object]]) -> str:
    """Text that looks like a formula gets an apostrophe, which reading takes off again."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(
        [
            f"'{cell}" if isinstance(cell, str) and cell.startswith(_FORMULA) else cell
            for cell in row
        ]
        for row in rows
    )
    # Excel takes a file for UTF-8 only if it has the mark.
    return text.getvalue() if text.getvalue().isascii() else "\ufeff" + text.getvalue()


def csv_rows(text: str, delimiter: str, source: str) -> Rows:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    rows, line = [], 1
    try:
        for cells in reader:
            if any(cleaned := [cleaned_cell(cell) for cell in cells]):
                rows.append((line, cleaned))
            line = reader.line_num + 1
    except csv.Error as error:
        raise RecordError(f"{source}:{line}: {error}. Is a closing quote missing?") from None
    return [
        (line, cells)
        for line, cells in rows
        if not (line == 1 and re.fullmatch("sep=.?", cells[0], re.IGNORECASE))
    ]


def require_closed_quotes(text: str, delimiter: str, source: str) -> None:
    """An opening quote with no closing one makes the rows after it part of its cell."""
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
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA) else cell
