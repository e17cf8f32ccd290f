"""Small workbooks of each format, made from a table and the numbers of what is hidden in it."""

import io
import zipfile

import xlwt
from openpyxl import Workbook


def xlsx(table, hidden_row=None, hidden_column=None):
    book, data = Workbook(), io.BytesIO()
    book.active.title = "Scores"
    for row in table:
        book.active.append(row)
    if hidden_row:
        book.active.row_dimensions[hidden_row].hidden = True
    if hidden_column:
        book.active.column_dimensions["ABCDEF"[hidden_column - 1]].hidden = True
    book.save(data)
    return data.getvalue()


def xls(table, hidden_row=None, hidden_column=None):
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Scores")
    for number, row in enumerate(table):
        for at, value in enumerate(row):
            if str(value).startswith("#"):
                sheet.row(number).set_cell_error(at, value)
            elif value is not None:
                sheet.write(number, at, xlwt.Formula(value[1:]) if str(value)[0] == "=" else value)
    if hidden_row:
        sheet.row(hidden_row - 1).hidden = True
    if hidden_column:
        sheet.col(hidden_column - 1).hidden = True
    book.save(data)
    return data.getvalue()


def ods(table, hidden_row=None, hidden_column=None):
    hidden = ' table:visibility="collapse"'
    body = "".join(f"<table:table-column{hidden * (at == hidden_column)}/>" for at in range(1, 7))
    for number, row in enumerate(table, 1):
        cells = "".join(map(ods_cell, row))
        body += f"<table:table-row{hidden * (number == hidden_row)}>{cells}</table:table-row>"
    return ods_package(body + ods_row(ods_cell(None, 16_384), 1_000_000))


def ods_row(cells, count=1):
    return f'<table:table-row table:number-rows-repeated="{count}">{cells}</table:table-row>'


def ods_cell(value, count=1):
    start = f'<table:table-cell table:number-columns-repeated="{count}"'
    if value is None:
        return f"{start}/>"
    if str(value).startswith("="):
        return f'{start} table:formula="of:{value}"/>'
    if isinstance(value, int):
        start += f' office:value-type="float" office:value="{value}"'
    elif value.startswith("#"):  # LibreOffice gives an error an empty value
        start += ' office:value-type="string" office:string-value=""'
    else:
        start += ' office:value-type="string"'
    return f"{start}><text:p>{value}</text:p></table:table-cell>"


def ods_package(body):
    namespaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    table = f'<table:table table:name="Scores">{body}</table:table>'
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("content.xml", f"<office:document {namespaces}>{table}</office:document>")
    return data.getvalue()
