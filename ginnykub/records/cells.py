"""The rows of a CSV file or a workbook, as text."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime

from ginnykub.errors import RecordError
from ginnykub.records import limits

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
            if any(cleaned := [_cleaned(cell) for cell in cells]):
                rows.append((line, cleaned))
            line = reader.line_num + 1
    except csv.Error as error:
        raise RecordError(f"{source}:{line}: {error}. Is a closing quote missing?") from None
    return [
        (line, cells)
        for line, cells in rows
        if not (line == 1 and re.fullmatch("sep=.?", cells[0], re.IGNORECASE))
    ]


def workbook_sheets(data: bytes, source: str) -> list[tuple[str, Rows]]:
    """Each visible sheet, by its name. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook  # slow to import, and seldom needed

    try:
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if sum(part.file_size for part in package.infolist()) > limits.WORKBOOK_BYTES:
                raise RecordError(
                    f"{source}: this workbook unpacks to over {limits.WORKBOOK_BYTES >> 20} MB. "
                    "Split it, or save it as CSV."
                )
        with warnings.catch_warnings(action="ignore"):
            book = load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            sheets = [sheet for sheet in book.worksheets if sheet.sheet_state == "visible"]
            for sheet in sheets:
                sheet.reset_dimensions()
            return [
                (s.title, list(_sheet_rows(s.iter_rows(values_only=True), source))) for s in sheets
            ]
    except RecordError:
        raise
    except Exception:  # openpyxl lets through whatever its XML and zip readers raise
        raise RecordError(
            f"{source}: this is not a readable XLSX workbook. Save it again, as XLSX or CSV."
        ) from None


def _sheet_rows(rows: Iterator[tuple[object, ...]], source: str) -> Iterator[tuple[int, list[str]]]:
    for number, values in enumerate(rows, 1):
        if any(cells := [_cleaned(_shown(value)) for value in values[: limits.SHEET_COLUMNS]]):
            if number > limits.SHEET_ROWS:
                raise RecordError(f"{source}: a sheet has at most {limits.SHEET_ROWS} rows.")
            yield number, cells


def _shown(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    return "" if value is None else str(value)


def _cleaned(cell: str) -> str:
    cell = cell.strip()
    return cell[1:] if cell.startswith("'") and cell[1:].startswith(_FORMULA) else cell
