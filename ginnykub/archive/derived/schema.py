"""The derived tables and the views over them: whether they are as they should be, and mending."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

import duckdb

from ginnykub.archive.log.connection import Connection, script
from ginnykub.archive.log.store import Log

_SHOWN = (
    "games",
    "results",
    "turns",
    "placements",
    "findings",
    "disputes",
    "headers",
    "adjustments",
)
FOLDED = (*_SHOWN, "seats", "marks", "hints", "left_out")
VIEWS = (*_SHOWN, "reviews")
CATALOGUE, FOLDS = "main.catalogue", "derived.folds"
GRADED_GAMES = "derived.graded_games"


@contextmanager
def reading_views(log: Log) -> Iterator[Connection]:
    """The views must be up to date."""
    with log.reading() as connection:
        _define_temporary_views(connection)
        yield connection


def misshapen_tables(connection: Connection) -> list[str]:
    """Those that are missing, as some are in an archive of release 1.0.0, or were altered."""
    query = (
        "SELECT schema_name || '.' || table_name, "
        "string_agg(column_name || ' ' || data_type, ', ' ORDER BY column_index) "
        "FROM duckdb_columns() WHERE database_name = 'archive' GROUP BY 1"
    )
    found = dict(connection.execute(query).fetchall())
    wanted = re.findall(r"CREATE TABLE IF NOT EXISTS (\S+) \((.*?)\);", script("derived"), re.S)
    return [table for table, columns in wanted if found.get(table) != " ".join(columns.split())]


def edited_views(connection: Connection) -> list[str]:
    """The stored views that do not give what they should. The tables must be in shape."""
    _define_temporary_views(connection)
    edited = []
    for view in ("heads", *VIEWS):
        contents = []
        for home in ("archive", "temp"):
            try:
                query = f"SELECT count(*), sum(hash(whole_row)) FROM {home}.main.{view} whole_row"
                contents.append(connection.execute(query).fetchall())
            except (duckdb.CatalogException, duckdb.BinderException):
                contents.append([])
        if contents[0] != contents[1]:
            edited.append(view)
    return edited


def repair_tables(connection: Connection, rebuilding: bool = False) -> None:
    """Misshapen tables are made anew, and empty. Only a rebuild may do that to the catalogue."""
    misshapen = misshapen_tables(connection)
    if CATALOGUE in misshapen and not rebuilding:
        raise duckdb.CatalogException("the catalogue is not as it was made")
    if misshapen or rebuilding:
        for table in misshapen:
            connection.execute(f"DROP TABLE IF EXISTS {table}")
        query = "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'main'"
        for name in {name for (name,) in connection.execute(query).fetchall()} & {"heads", *VIEWS}:
            connection.execute(f"DROP TABLE main.{name}")  # it stands where a view belongs
        connection.execute(script("derived") + script("views"))
        connection.execute(f"UPDATE {FOLDS} SET checksum = NULL")
        connection.execute(f"DELETE FROM {GRADED_GAMES}; DELETE FROM derived.graded_turns")


def _define_temporary_views(connection: Connection) -> None:
    connection.execute(script("views").replace("CREATE OR REPLACE VIEW", "CREATE TEMP VIEW"))
