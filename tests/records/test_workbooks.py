"""Each format of workbook gives the same games, and says what the user may not have seen."""

from datetime import date

import pytest

from ginnykub.errors import RecordError, UnclearError
from ginnykub.records.files import read_bytes
from ginnykub.records.source import Answers, ReadOptions
from ginnykub.records.workbooks import worksheets
from tests.records.workbook_files import ods, ods_cell, ods_package, ods_row, xls, xlsx

TABLE = [["North", "South"], [61, 65], [45, 77], [63, 50], [57, 86], [76, 29]]
SCORES = [score for row in TABLE[1:] for score in row]
each_format = pytest.mark.parametrize("workbook", [xlsx, xls, ods])


def scores_and_notices(data, **answers):
    (parsed,) = read_bytes(data, "book", ReadOptions(reading=Answers(**answers)))
    return [turn.claimed for turn in parsed.game.record.turns], " ".join(parsed.notices)


@each_format
def test_a_table_keeps_its_place_in_the_sheet(workbook):
    (sheet,) = worksheets(workbook([[None], [None, "North"], [None], [None, 35]]), "book")
    assert (sheet.title, sheet.rows) == ("Scores", [(2, ["", "North"]), (4, ["", "35"])])


@each_format
def test_hidden_rows_and_columns_are_read_with_a_notice(workbook):
    scores, notices = scores_and_notices(workbook(TABLE, hidden_row=3, hidden_column=2))
    assert scores == SCORES
    assert "hidden columns, which are read like the others: B." in notices
    assert "hidden rows, which are read like the others: 3." in notices


@each_format
def test_hiding_what_is_empty_gets_no_notice(workbook):
    scores, notices = scores_and_notices(workbook(TABLE, hidden_row=9, hidden_column=4))
    assert (scores, "hidden" in notices) == (SCORES, False)


@each_format
def test_a_refusal_names_the_error_of_a_formula_and_what_is_hidden(workbook):
    table = [*TABLE[:3], ["#DIV/0!", 50], *TABLE[4:]]
    with pytest.raises(RecordError, match=":4: #DIV/0! is the error of a formula") as error:
        scores_and_notices(workbook(table, hidden_row=4))
    assert "hidden rows" in str(error.value)


@each_format
def test_a_formula_that_was_never_calculated_is_refused(workbook):
    with pytest.raises(RecordError, match=r"(?s):4: .*never calculated"):
        scores_and_notices(workbook([*TABLE[:3], ["=60+3", 50], *TABLE[4:]]))


def test_spare_rows_of_empty_formulas_are_read_in_an_xls_file():
    spare = [['=IF(B9="";"";1)'] * 2] * 3
    scores, notices = scores_and_notices(xls([*TABLE, *spare, [302, 307]]))
    assert scores == SCORES
    assert "formulas with no result, which are read as empty cells: A7, B7, A8" in notices


def test_an_empty_formula_among_the_scores_is_asked_about_with_what_is_hidden():
    data = xls([*TABLE[:3], ['=IF(B9="";"";1)', 50], *TABLE[4:]], hidden_column=1)
    with pytest.raises(UnclearError) as error:
        scores_and_notices(data)
    assert "hidden columns" in error.value.details["question"]
    asked = []
    scores, _ = scores_and_notices(data, ask=lambda question: asked.append(question) or "empty")
    assert (sum(scores), "hidden columns" in asked[0].text) == (sum(SCORES) - 63, True)


def test_repeated_cells_and_dates_of_an_ods_file_are_read():
    day = '<table:table-cell office:value-type="date" office:date-value="2026-01-02"/>'
    (sheet,) = worksheets(ods_package(ods_row(ods_cell(7, 2) + day, 2)), "book")
    assert sheet.rows == [(row, ["7", "7", str(date(2026, 1, 2))]) for row in (1, 2)]
