"""The definitions of the derived tables and the views: checking them, and repairing them."""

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
# The tables in the schema `derived` that are filled by folding a game, and the views for users.
FOLDED = (*_SHOWN, "seats", "marks", "turn_details", "colours", "last_racks", "hints", "left_out")
VIEWS = (*_SHOWN, "reviews")
CATALOGUE, FOLDS = "main.catalogue", "derived.folds"
GRADED_GAMES = "derived.graded_games"
GRADED = (GRADED_GAMES, "derived.graded_turns", "derived.graded_players")


@contextmanager
def reading_views(log: Log) -> Iterator[Connection]:
    """Yield a read-only connection with its own copy of each view's definition.

    The caller must first bring the views up to date.
    """
    with log.reading() as connection:
        _define_temporary_views(connection)
        yield connection


def misshapen_tables(connection: Connection) -> list[str]:
    """Return the names of the derived tables that are missing or have the wrong columns.

    An archive that was made by an earlier release lacks some of the tables.
    """
    query = (
        "SELECT schema_name || '.' || table_name, "
        "string_agg(column_name || ' ' || data_type, ', ' ORDER BY column_index) "
        "FROM duckdb_columns() WHERE database_name = 'archive' GROUP BY 1"
    )
    found = dict(connection.execute(query).fetchall())
    wanted = re.findall(r"CREATE TABLE IF NOT EXISTS (\S+) \((.*?)\);", script("derived"), re.S)
    return [table for table, columns in wanted if found.get(table) != " ".join(columns.split())]


def edited_views(connection: Connection) -> list[str]:
    """Return the names of the stored views that do not give the rows that they should.

    No table may be missing or altered when this is called.
    """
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
    """Replace each missing or altered derived table with an empty one, and define the views again.

    If anything was replaced, or if `rebuilding` is true, every game's rows in the views become out
    of date. A missing or altered catalogue raises an error unless `rebuilding` is true.
    """
    misshapen = misshapen_tables(connection)
    if CATALOGUE in misshapen and not rebuilding:
        raise duckdb.CatalogException("the catalogue was dropped or altered")
    if misshapen or rebuilding:
        for table in misshapen:
            connection.execute(f"DROP TABLE IF EXISTS {table}")
        query = "SELECT table_name FROM duckdb_tables() WHERE schema_name = 'main'"
        for name in {name for (name,) in connection.execute(query).fetchall()} & {"heads", *VIEWS}:
            connection.execute(f"DROP TABLE main.{name}")  # a table has taken the name of a view
        connection.execute(script("derived") + script("views"))
        connection.execute(f"UPDATE {FOLDS} SET checksum = NULL")
        for table in GRADED:
            connection.execute(f"DELETE FROM {table}")


def _define_temporary_views(connection: Connection) -> None:
    connection.execute(script("views").replace("CREATE OR REPLACE VIEW", "CREATE TEMP VIEW"))
