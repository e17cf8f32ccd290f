"""The sheets of an XLSX, XLS or ODS workbook, as rows of text.

A cell with no value to give keeps its formula or its error, so that a reader can refuse it.
Libraries that read all three formats show such a cell as empty, which would count as 0.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import repeat
from typing import NamedTuple
from xml.etree import ElementTree

from ginnykub.errors import RecordError
from ginnykub.records import limits
from ginnykub.records.cells import Rows, cleaned_cell

ZIP_MARK, OLD_OFFICE_MARK = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODF = "{urn:oasis:names:tc:opendocument:xmlns:%s:1.0}"
_OFFICE, _STYLE, _TABLE, _TEXT = (_ODF % part for part in ("office", "style", "table", "text"))


class Worksheet(NamedTuple):
    title: str
    rows: Rows
    hidden: bool


def worksheets(data: bytes, source: str) -> list[Worksheet]:
    try:
        if data.startswith(OLD_OFFICE_MARK):
            return list(_xls(data))
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            if sum(part.file_size for part in package.infolist()) > limits.WORKBOOK_BYTES:
                raise RecordError(
                    f"this workbook unpacks to over {limits.WORKBOOK_BYTES >> 20} MB. "
                    "Split it, or save it as CSV."
                )
            if "content.xml" in package.namelist():
                return list(_ods(package.read("content.xml")))
            with warnings.catch_warnings(action="ignore"):
                return list(_xlsx(data, package))
    except RecordError as error:
        raise RecordError(f"{source}: {error}") from None
    except Exception:  # the libraries let through whatever their XML and zip readers raise
        raise RecordError(
            f"{source}: this is not a readable workbook, or it is locked. "
            "Save it again, as XLSX or CSV."
        ) from None


def _xlsx(data: bytes, package: zipfile.ZipFile) -> Iterator[Worksheet]:
    from openpyxl import load_workbook  # slow to import, and seldom needed

    # A program that cannot calculate saves 0 or nothing, and asks the next one to do it.
    settings = package.read("xl/workbook.xml") if "xl/workbook.xml" in package.namelist() else b""
    unsaved = (None, 0) if re.search(rb'fullCalcOnLoad="(1|true)"', settings) else (None,)
    saved, typed = (
        load_workbook(io.BytesIO(data), read_only=True, data_only=only) for only in (True, False)
    )
    for sheet, formulas in zip(saved.worksheets, typed.worksheets, strict=True):
        sheet.reset_dimensions()
        formulas.reset_dimensions()
        rows = (
            [
                _formula(formula.value)
                if formula.data_type == "f" and cell.data_type == "n" and cell.value in unsaved
                else cell.value
                for cell, formula in zip(row, as_typed, strict=True)
            ]
            for row, as_typed in zip(sheet.iter_rows(), formulas.iter_rows(), strict=True)
        )
        yield Worksheet(sheet.title, _as_text(enumerate(rows, 1)), sheet.sheet_state != "visible")


def _xls(data: bytes) -> Iterator[Worksheet]:
    import xlrd

    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), ragged_rows=True)

    def value_of(cell: "xlrd.sheet.Cell", below: "Iterable[xlrd.sheet.Cell]") -> object:
        if cell.ctype == xlrd.XL_CELL_ERROR:
            return xlrd.error_text_from_code.get(cell.value, "#N/A")
        if cell.ctype == xlrd.XL_CELL_DATE:
            return xlrd.xldate_as_datetime(cell.value, book.datemode)
        is_empty_formula = cell.ctype == xlrd.XL_CELL_TEXT and not cell.value
        if is_empty_formula and any(each.ctype == xlrd.XL_CELL_NUMBER for each in below):
            return _formula("")
        return cell.value

    for sheet in book.sheets():
        table = [sheet.row(index) for index in range(sheet.nrows)]
        rows = (
            [
                value_of(
                    cell,
                    (
                        row[at]
                        for later in range(index + 1, len(table))
                        if at < len(row := table[later])
                    ),
                )
                for at, cell in enumerate(cells)
            ]
            for index, cells in enumerate(table)
        )
        yield Worksheet(sheet.name, _as_text(enumerate(rows, 1)), bool(sheet.visibility))


def _ods(content: bytes) -> Iterator[Worksheet]:
    if b"<!DOCTYPE" in content:
        raise ValueError("no spreadsheet declares entities")
    root = ElementTree.fromstring(content)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(part.get(f"{_TABLE}display") == "false" for part in style)
    }
    for table in root.iter(f"{_TABLE}table"):
        is_hidden = table.get(f"{_TABLE}style-name") in hidden
        yield Worksheet(table.get(f"{_TABLE}name", ""), _as_text(_ods_rows(table)), is_hidden)


def _ods_rows(table: ElementTree.Element) -> Iterator[tuple[int, list[object]]]:
    """Like rows and like cells are stored once, with a count, which for empty ones is vast."""
    number = 1
    for row in table.iter(f"{_TABLE}table-row"):
        values: list[object] = []
        for cell in row:
            copies = int(cell.get(f"{_TABLE}number-columns-repeated", 1))
            room = max(1, limits.SHEET_COLUMNS + 1 - len(values))
            values += repeat(_ods_value(cell), min(copies, room))
        while values and values[-1] == "":
            values.pop()
        copies = int(row.get(f"{_TABLE}number-rows-repeated", 1))
        yield from ((number + copy, values) for copy in range(copies if values else 0))
        number += copies


def _ods_value(cell: ElementTree.Element) -> str:
    for space in cell.iter(f"{_TEXT}s"):
        space.text = " "
    shown = "\n".join("".join(part.itertext()) for part in cell.findall(f"{_TEXT}p"))
    if shown.startswith(("#", "Err:")):
        return shown
    if day := cell.get(f"{_OFFICE}date-value"):
        return day.replace("T", " ").removesuffix(" 00:00:00")
    if (
        (formula := cell.get(f"{_TABLE}formula"))
        and not cell.findall(f"{_TEXT}p")
        and not cell.get(f"{_OFFICE}value-type")
    ):
        return _formula(formula.partition("=")[2])
    return cell.get(f"{_OFFICE}value") or shown


def _formula(text: object) -> str:
    return f"={text.removeprefix('=') if isinstance(text, str) and text else 'formula'}"


def _as_text(rows: Iterable[tuple[int, Iterable[object]]]) -> Rows:
    table, size = [], 0
    for number, values in rows:
        cells = [cleaned_cell(_shown(value)) for value in values]
        if not any(cells):
            continue
        size += len(cells)
        if (
            number > limits.SHEET_ROWS
            or any(cells[limits.SHEET_COLUMNS :])
            or size > limits.SHEET_CELLS
        ):
            raise RecordError(
                f"a sheet has at most {limits.SHEET_ROWS:,} rows, {limits.SHEET_COLUMNS:,} columns "
                f"and {limits.SHEET_CELLS:,} cells. Split it."
            )
        table.append((number, cells[: limits.SHEET_COLUMNS]))
    return table


def _shown(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
