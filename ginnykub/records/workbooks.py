"""Reading the sheets of an XLSX, XLS or ODS workbook as rows of text.

A cell that has no value to give keeps its formula or its error, so that a reader can refuse it.
Calamine shows such a cell as empty, says nothing of hidden rows, and allocates every cell up to
the furthest one. So each file is inspected for those three things before calamine reads it.
"""

import io
import re
import warnings
import zipfile
from collections.abc import Collection, Iterable, Iterator, Sequence
from datetime import datetime
from typing import Any, NamedTuple
from xml.etree import ElementTree

from ginnykub.errors import RecordError
from ginnykub.records import limits
from ginnykub.records.cells import Rows, cleaned_cell, require_little_padding, require_sheet_fits

ZIP_SIGNATURE, XLS_SIGNATURE = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ODF = "urn:oasis:names:tc:opendocument:xmlns:%s:1.0"
_OFFICE, _TABLE, _TEXT = (f"{{{_ODF % part}}}" for part in ("office", "table", "text"))
# These match cells and rows that have only a format, if the next one states its own position.
_EMPTY_CELLS = re.compile(rb'<c r="[^<>]*+(?<=/)>(?=\s*+(?:<c r=|</row>))')
_EMPTY_ROWS = re.compile(rb'<row r="[^<>]*+(?:(?<=/)>|></row>)(?=\s*+(?:<row r=|</sheetData>))')

_Place = tuple[int, int]  # a row and a column, each counted from 1


class Worksheet(NamedTuple):
    """One sheet of a workbook. Hidden rows and columns are listed only if they are not empty."""

    title: str
    rows: Rows
    hidden: bool
    hidden_rows: list[int]
    hidden_columns: list[int]
    empty_formulas: list[_Place]  # XLS formulas with no result, which may be uncalculated
    struck_rows: Sequence[int] = ()  # XLSX rows that have a cell in a struck-through font


class _Inspection(NamedTuple):
    """The facts about one sheet that calamine does not report."""

    hidden_rows: Collection[int]
    hidden_columns: Collection[int]
    errors: dict[_Place, str]
    empty_formulas: list[_Place]


class _Budget:
    """A running count of a workbook's cells and text, since a small file can expand hugely."""

    def __init__(self) -> None:
        self._cells = self._copies = self._characters = 0

    def add_sheet(self, height: int, width: int) -> None:
        require_sheet_fits(height, width, limits.SHEET_CELLS - self._cells)
        self._cells += height * width

    def add_copies(self, copies: int) -> None:
        self._copies += copies
        if self._copies > limits.REPEATED_CELLS:
            most = limits.REPEATED_CELLS
            raise RecordError(f"over {most:,} of its cells repeat their neighbours. Delete them.")

    def add_text(self, characters: int) -> None:
        self._characters += characters
        if self._characters > limits.FILE_BYTES:
            raise RecordError(f"it has over {limits.FILE_BYTES >> 20} MB of text. Split it.")


def worksheets(data: bytes, source: str) -> list[Worksheet]:
    """Return the sheets of a workbook. Raise `RecordError` if it is unreadable or too large."""
    try:
        if data.startswith(XLS_SIGNATURE):
            return list(_xls_sheets(data))
        with zipfile.ZipFile(io.BytesIO(data)) as package:
            _require_package_fits(package)
            if "content.xml" in package.namelist():
                return list(_ods_sheets(package.read("content.xml")))
            with warnings.catch_warnings(action="ignore"):
                return list(_xlsx_sheets(data, package))
    except RecordError as error:
        raise RecordError(f"{source}: {error}") from None
    except (KeyboardInterrupt, SystemExit):
        raise
    except BaseException:  # the libraries raise all kinds, and a panic in Rust is no `Exception`
        raise RecordError(
            f"{source}: this is not a readable workbook, or it is locked. "
            "Save it again, as XLSX or CSV."
        ) from None


def _require_package_fits(package: zipfile.ZipFile) -> None:
    advice = "Split it, or save it as CSV."
    if sum(part.file_size for part in package.infolist()) > limits.WORKBOOK_BYTES:
        raise RecordError(
            f"this workbook unpacks to over {limits.WORKBOOK_BYTES >> 20} MB. {advice}"
        )
    tags = 0
    for part in map(package.read, package.infolist()):
        if b"<!ENTITY" in part.replace(b"\0", b""):
            raise ValueError("No spreadsheet declares entities, which could expand without limit.")
        tags += _without_empty_cells(part).count(b"<")
    if tags > limits.WORKBOOK_TAGS:
        raise RecordError(f"this workbook has too many cells or formats. {advice}")


def _without_empty_cells(xml: bytes) -> bytes:
    return _EMPTY_ROWS.sub(b"", _EMPTY_CELLS.sub(b"", xml))


def _xlsx_sheets(data: bytes, package: zipfile.ZipFile) -> Iterator[Worksheet]:
    # openpyxl is slow to import. Its `iter_rows` makes up every empty row and cell before a used
    # one, and drops what is hidden, so we call the parser that is behind it.
    from openpyxl import load_workbook
    from openpyxl.worksheet._reader import FORMULA_TAG, WorkSheetParser

    # A program that cannot calculate saves 0 or nothing, and asks the next program to do it.
    settings = package.read("xl/workbook.xml") if "xl/workbook.xml" in package.namelist() else b""
    unsaved = (None, 0) if re.search(rb'fullCalcOnLoad="(1|true)"', settings) else (None,)

    class Parser(WorkSheetParser):
        def parse_cell(self, element: Any) -> dict[str, Any]:
            cell, formula = super().parse_cell(element), element.find(FORMULA_TAG)
            if formula is not None and cell["data_type"] == "n" and cell["value"] in unsaved:
                cell["value"] = f"={formula.text or 'formula'}"
            if cell["style_id"] in struck_styles and cell["value"] is not None:
                struck_rows.add(cell["row"])
            return cell

    book: Any = load_workbook(io.BytesIO(data), read_only=True, keep_links=False)
    budget, formats = _Budget(), (book.epoch, book._date_formats, book._timedelta_formats)
    struck_fonts = {at for at, font in enumerate(book._fonts) if font.strike}
    struck_styles = {at for at, s in enumerate(book._cell_styles) if s.fontId in struck_fonts}
    for sheet in {sheet._worksheet_path: sheet for sheet in book.worksheets}.values():
        xml = io.BytesIO(_without_empty_cells(package.read(sheet._worksheet_path)))
        struck_rows: set[int] = set()
        parser = Parser(xml, sheet._shared_strings, True, *formats)
        cells = ((row, c["column"], c["value"]) for row, found in parser.parse() for c in found)
        rows = _rows_of(cells, budget)
        hidden_rows = {
            int(row) for row, style in parser.row_dimensions.items() if _is_hidden(style)
        }
        hidden_columns = {
            column
            for style in filter(_is_hidden, parser.column_dimensions.values())
            for column in range(int(style["min"]), min(int(style["max"]), limits.SHEET_COLUMNS) + 1)
        }
        inspection = _Inspection(hidden_rows, hidden_columns, {}, [])
        found = _worksheet(sheet.title, rows, sheet.sheet_state != "visible", inspection)
        yield found._replace(struck_rows=sorted(struck_rows))


def _is_hidden(style: Any) -> bool:
    return style.get("hidden") in ("1", "true")


def _xls_sheets(data: bytes) -> Iterator[Worksheet]:
    import xlrd  # it is slow to import, and seldom needed

    options = {"formatting_info": True, "on_demand": True, "ragged_rows": True}
    book = xlrd.open_workbook(file_contents=data, logfile=io.StringIO(), **options)
    budget, inspections = _Budget(), {}
    for sheet in book:
        hidden_rows = {at + 1 for at, style in sheet.rowinfo_map.items() if style.hidden}
        hidden_columns = {at + 1 for at, style in sheet.colinfo_map.items() if style.hidden}
        found = inspections[sheet.name] = _Inspection(hidden_rows, hidden_columns, {}, [])
        height = width = 0
        for row in range(1, sheet.nrows + 1):
            kinds, values = sheet.row_types(row - 1), sheet.row_values(row - 1)
            for column, (kind, value) in enumerate(zip(kinds, values, strict=True), 1):
                if kind in (xlrd.XL_CELL_EMPTY, xlrd.XL_CELL_BLANK):
                    continue
                height, width = row, max(width, column)
                if kind == xlrd.XL_CELL_ERROR:
                    found.errors[row, column] = xlrd.error_text_from_code.get(value, "#N/A")
                elif value == "":
                    found.empty_formulas.append((row, column))
                elif kind == xlrd.XL_CELL_TEXT:
                    budget.add_text(len(value))
            require_sheet_fits(height, width)
        budget.add_sheet(height, width)
        if sheet._dimnrows > 2**16 or sheet._dimncols > 2**8 + 1:
            raise ValueError("Calamine would reserve room for more cells than the format allows.")
        book.unload_sheet(sheet.name)
    return _calamine_sheets(data, inspections)


def _ods_sheets(content: bytes) -> Iterator[Worksheet]:
    root, budget, inspections = ElementTree.fromstring(content), _Budget(), {}
    for space in root.iter(f"{_TEXT}s"):
        space.attrib.clear()  # it can stand for any number of spaces
    for table in root.iter(f"{_TABLE}table"):
        name = table.attrib.setdefault(f"{_TABLE}name", "")
        inspections[name] = _inspect_ods_table(table, budget)
    # Calamine gets a package of just what was measured, with the only prefixes that it knows.
    for prefix in ("office", "style", "table", "text"):
        ElementTree.register_namespace(prefix, _ODF % prefix)
    with zipfile.ZipFile(data := io.BytesIO(), "w") as package:
        package.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        package.writestr("META-INF/manifest.xml", "<manifest/>")
        package.writestr("content.xml", ElementTree.tostring(root, "utf-8"))
    return _calamine_sheets(data.getvalue(), inspections)


def _inspect_ods_table(table: ElementTree.Element, budget: _Budget) -> _Inspection:
    height = width = 0
    for rows, row in _with_repeats(table.iter(f"{_TABLE}table-row"), "rows"):
        for columns, cell in _with_repeats(row, "columns"):
            _keep_text_without_value(cell)
            if cell.get(f"{_OFFICE}value-type") or any("value" in key for key in cell.attrib):
                height, width = rows[-1], max(width, columns[-1])
                require_sheet_fits(height, width)
                budget.add_copies(len(rows) * len(columns) - 1)
                size = sum(map(len, [*cell.itertext(), cell.get(f"{_OFFICE}string-value", "")]))
                size += len(cell.get(f"{_TABLE}formula", ""))
                budget.add_text(size * len(rows) * len(columns))
    budget.add_sheet(height, width)

    def hidden(kind: str, last: int) -> set[int]:
        return {
            number
            for numbers, element in _with_repeats(table.iter(f"{_TABLE}table-{kind}"), f"{kind}s")
            if element.get(f"{_TABLE}visibility", "visible") != "visible"
            for number in range(numbers.start, min(numbers.stop, last + 1))
        }

    return _Inspection(hidden("row", height), hidden("column", width), {}, [])


def _with_repeats(
    elements: Iterable[ElementTree.Element], kind: str
) -> Iterator[tuple[range, ElementTree.Element]]:
    """Yield each row, column or cell of an ODS table, with the range of positions it fills.

    ODS stores identical neighbours once, with a count. `kind` is `rows` or `columns`.
    """
    start = 1
    for element in elements:
        count = max(1, int(element.get(f"{_TABLE}number-{kind}-repeated", 1)))
        yield range(start, start + count), element
        start += count


def _keep_text_without_value(cell: ElementTree.Element) -> None:
    """Turn an error or an uncalculated formula into text, or calamine would give 0 or nothing."""
    paragraphs = cell.findall(f"{_TEXT}p")
    text = "\n".join("".join(paragraph.itertext()) for paragraph in paragraphs)
    is_typed = f"{_OFFICE}value-type" in cell.attrib
    if not (is_typed or paragraphs) and (formula := cell.get(f"{_TABLE}formula")):
        text = "=" + formula.partition("=")[2]
    if text.startswith(("#", "Err:")) or (text and not is_typed):
        count = f"{_TABLE}number-columns-repeated"
        cell.attrib = {count: cell.get(count, "1"), f"{_OFFICE}string-value": text}


def _calamine_sheets(data: bytes, inspections: dict[str, _Inspection]) -> Iterator[Worksheet]:
    from python_calamine import CalamineWorkbook, SheetVisibleEnum  # only XLS and ODS need it

    book, budget = CalamineWorkbook.from_filelike(io.BytesIO(data)), _Budget()
    for sheet in book.sheets_metadata:
        if inspection := inspections.get(sheet.name):  # a chart sheet has no inspection
            values = book.get_sheet_by_name(sheet.name).to_python(skip_empty_area=False)
            cells = (
                (row, column, inspection.errors.get((row, column), value))
                for row, in_row in enumerate(values, 1)
                for column, value in enumerate(in_row, 1)
            )
            is_hidden = sheet.visible != SheetVisibleEnum.Visible
            yield _worksheet(sheet.name, _rows_of(cells, budget), is_hidden, inspection)


def _rows_of(cells: Iterable[tuple[int, int, object]], budget: _Budget) -> Rows:
    filled: dict[int, dict[int, str]] = {}
    width = 0
    for row, column, value in cells:
        text = _cell_text(value)
        budget.add_text(len(text))
        if text := cleaned_cell(text):
            filled.setdefault(row, {})[column] = text
            width = max(width, column)
    last_row = max(filled, default=0)
    require_sheet_fits(last_row, width, most_cells=last_row * width)  # empty rows cost nothing
    budget.add_sheet(len(filled), width)
    require_little_padding(len(filled), width, sum(map(len, filled.values())))
    return [
        (row, [texts.get(column, "") for column in range(1, width + 1)])
        for row, texts in filled.items()
    ]


def _worksheet(title: str, rows: Rows, is_hidden: bool, inspection: _Inspection) -> Worksheet:
    hidden_rows = [row for row, _ in rows if row in inspection.hidden_rows]
    hidden_columns = [
        column
        for column, cells in enumerate(zip(*(cells for _, cells in rows), strict=True), 1)
        if column in inspection.hidden_columns and any(cells)
    ]
    return Worksheet(title, rows, is_hidden, hidden_rows, hidden_columns, inspection.empty_formulas)


def _cell_text(value: object) -> str:
    if isinstance(value, datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else str(value)
