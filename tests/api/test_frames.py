import sys

import pytest

import ginnykub
from tests.helpers import ROOT

QUERY = (
    "SELECT player, score, claimed > 0 AS written, 0.5::DOUBLE AS half FROM turns WHERE turn < ?"
)


@pytest.fixture
def archive():
    archive = ginnykub.open_archive()
    archive.add(ROOT / "replays" / "friday.txt")
    return archive


def test_a_frame_and_a_table_have_the_rows_and_names_of_a_plain_query(archive):
    query = 'SELECT player, score, score, turn AS "a ""b""" FROM turns ORDER BY turn DESC'
    rows = archive.sql(query)
    assert len(rows[0]) == 4
    assert archive.sql_pandas(query).to_dict("records") == rows
    assert archive.sql_arrow(query).to_pylist() == rows


def test_an_empty_result_has_its_columns_and_types(archive):
    empty, full = (archive.sql_arrow(QUERY, [turn]) for turn in (0, 3))
    assert (len(empty), len(full), empty.schema) == (0, 2, full.schema)
    frame = archive.sql_pandas(QUERY, [0])
    assert (len(frame), list(frame.columns)) == (0, ["player", "score", "written", "half"])
    assert [dtype.kind for dtype in frame.dtypes] == ["O", "i", "b", "f"]


@pytest.mark.parametrize(
    ("method", "library"), [("sql_pandas", "pandas"), ("sql_arrow", "pyarrow")]
)
def test_a_bad_query_and_a_missing_library_are_explained(archive, monkeypatch, method, library):
    for query in ("DELETE FROM events", "SELECT player::INT FROM turns"):
        with pytest.raises(ginnykub.BadInputError):
            getattr(archive, method)(query)
    monkeypatch.setitem(sys.modules, library, None)
    with pytest.raises(ginnykub.GinnykubError, match=f"pip install {library}"):
        getattr(archive, method)("SELECT 1")
