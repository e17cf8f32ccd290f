"""A DuckDB instance that is used again carries nothing over from the operation before."""

import pytest

from ginnykub.archive.log.connection import connected
from ginnykub.records.database_files import is_open_in_this_process

STATE = """
    SELECT current_setting('memory_limit'), current_setting('enable_external_access'),
        (SELECT count(*) FROM duckdb_tables() WHERE temporary),
        (SELECT count(*) FROM duckdb_databases() WHERE NOT internal)
"""


@pytest.mark.parametrize(
    "statement",
    [
        "CREATE TEMP TABLE chosen AS FROM events",
        "SET memory_limit = '640MB'",
        "SET enable_external_access = false; SET lock_configuration = true",
    ],
)
@pytest.mark.parametrize("write", [False, True])
def test_an_operation_leaves_no_setting_table_or_open_file_behind(tmp_path, statement, write):
    path = tmp_path / "club.duckdb"
    with connected(path, write=True) as connection:
        before = connection.execute(STATE).fetchall()
    with connected(path, write) as connection:
        connection.execute(statement)
        assert connection.execute(STATE).fetchall() != before
        _kept = connection.sql("FROM events")  # a caller may hold on to an unread result
    assert not is_open_in_this_process(path)
    assert [each.name for each in tmp_path.iterdir()] == [path.name]
    with connected(path) as connection:
        assert connection.execute(STATE).fetchall() == before
