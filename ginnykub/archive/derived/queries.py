"""Queries on the views: the user's own SQL, Parquet exports, and the lists that commands show."""

import math
import re
import shutil
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from decimal import Decimal
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple, TypeVar

import duckdb

from ginnykub.archive.derived.schema import VIEWS, reading_views
from ginnykub.archive.log.connection import Connection, files_of, script
from ginnykub.archive.log.store import Log
from ginnykub.archive.settings import name_of_board
from ginnykub.audit.case_file import DisputeSummary
from ginnykub.errors import BadInputError
from ginnykub.game.secrecy import REVEALING
from ginnykub.records.atomic_write import atomic_writer, require_replaceable
from ginnykub.records.cells import csv_text
from ginnykub.rules.board import board_from

T = TypeVar("T")
Parameters = Sequence[object] | Mapping[str, object] | None  # values for ?, $1 or $name


class QueryResult(NamedTuple):
    """The names of a query's columns, and its rows as tuples."""

    columns: list[str]
    rows: list[tuple[Any, ...]]

    def objects(self) -> list[dict[str, Any]]:
        """Return each row as a dict keyed by column name."""
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def json_objects(self) -> list[dict[str, Any]]:
        """Return each row as a dict that JSON can hold.

        At every depth, keys become strings, and infinity and NaN become None.
        """
        return [_for_json(row) for row in self.objects()]

    def as_csv(self) -> str:
        return csv_text([self.columns, *self.rows])


def ask(connection: Connection, query: str, *values: object) -> QueryResult:
    """Run one of the program's own queries with these parameters, and return all of its rows."""
    cursor = connection.execute(query, values)
    return QueryResult([column[0] for column in cursor.description], cursor.fetchall())


def run_query(log: Log, query: str, parameters: Parameters = None) -> QueryResult:
    """Run a user's query as `fetch_query` does, and return its rows as plain values."""
    return fetch_query(log, query, parameters, _plain_rows)


def fetch_query(
    log: Log, query: str, parameters: Parameters, fetch: Callable[[duckdb.DuckDBPyRelation], T]
) -> T:
    """Run a user's query on a read-only connection that cannot reach any other file.

    `fetch` must read the whole result, because the connection is then closed. Raise
    `BadInputError` if the query fails, or is not a single SELECT or PIVOT.
    """
    # DuckDB may not notice Ctrl-C in a long query, so this thread only waits, and stops it.
    with reading_views(log) as connection, ThreadPoolExecutor(1) as pool:
        answer = pool.submit(_answer, connection, query, parameters, fetch)
        try:
            while not answer.done():
                wait([answer], timeout=0.1)
        finally:
            while not answer.done():
                connection.interrupt()
                wait([answer], timeout=0.1)
        return answer.result()


def column_names(relation: duckdb.DuckDBPyRelation) -> list[str]:
    """Return the names of a result's columns, with its position added to any that is repeated."""
    names = relation.columns
    return [name if name not in names[:at] else f"{name}_{at}" for at, name in enumerate(names)]


def _plain_rows(relation: duckdb.DuckDBPyRelation) -> QueryResult:
    columns = [_as_plain_value(f"#{at}", str(kind)) for at, kind in enumerate(relation.types, 1)]
    return QueryResult(column_names(relation), relation.project(", ".join(columns)).fetchall())


def _answer(
    connection: Connection,
    query: str,
    parameters: Parameters,
    fetch: Callable[[duckdb.DuckDBPyRelation], T],
) -> T:
    try:
        if not _is_one_query(connection, query):
            raise BadInputError("Give one SELECT query. The log cannot be changed through SQL.")
        hidden = ", ".join(f"'{kind}'" for kind in REVEALING)
        connection.execute(script("sandbox").format(revealing=hidden))
        return fetch(connection.sql(query, params=parameters))
    except (duckdb.IOException, duckdb.FatalException):
        raise
    except (duckdb.Error, ArithmeticError, ValueError) as error:
        raise BadInputError(f"{error}\nThe views are {', '.join(VIEWS)}.") from None


def _is_one_query(connection: Connection, query: str) -> bool:
    """Return whether the text is exactly one SELECT or PIVOT.

    DuckDB expands a PIVOT into several statements, so they cannot simply be counted. Such text is
    accepted if it parses inside brackets, which only a query does.
    """
    kinds = [statement.type for statement in connection.extract_statements(query)]
    if kinds == [duckdb.StatementType.SELECT]:
        return True
    text = query.encode()  # DuckDB gives the positions of tokens in bytes
    for place, kind in reversed(duckdb.tokenize(query)):
        if text[place : place + 1] != b";" and kind.name != "comment":
            break
        text = text[:place]
    try:
        connection.extract_statements(f"SELECT * FROM ({text.decode()}\n)")
    except duckdb.ParserException:
        return False
    return bool(kinds)


def _as_plain_value(column: str, kind: str) -> str:
    """Return SQL that converts a column of type `kind` to a value that JSON can hold.

    Times with a zone become text, since Python would need another library to read them.
    """
    if "WITH TIME ZONE" in kind:
        return f"{column}::VARCHAR"
    if re.fullmatch(r"DECIMAL\(.*\)|DOUBLE|FLOAT", kind):
        return f"CASE WHEN isfinite({column}::DOUBLE) THEN {column}::DOUBLE END"
    return column


def _for_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {str(key): _for_json(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [_for_json(each) for each in value]
    if isinstance(value, float | Decimal):
        return float(value) if math.isfinite(value) else None
    return value


def write_parquet(log: Log, folder: Path) -> list[Path]:
    """Write each view to a Parquet file in `folder`, and return the paths of the files.

    DuckDB writes to a temporary folder and the files are then copied, because it would overwrite
    any file and would expand a `~` in the user's path.
    """
    paths, inputs = [folder / f"{view}.parquet" for view in VIEWS], files_of(log.path)
    for path in paths:
        require_replaceable(path, inputs)
    with TemporaryDirectory() as scratch:
        with reading_views(log) as connection:
            for view, path in zip(VIEWS, paths, strict=True):
                try:
                    connection.sql(f"FROM {view}").write_parquet(str(Path(scratch, view)))
                except duckdb.IOException as error:
                    raise BadInputError(f"{path} cannot be written: {error}") from None
        for view, path in zip(VIEWS, paths, strict=True):
            with Path(scratch, view).open("rb") as made, atomic_writer(path, inputs) as file:
                shutil.copyfileobj(made, file)
    return paths


def games_with_findings(log: Log) -> QueryResult:
    """Return a row for each game that has findings, with their number and their codes."""
    with reading_views(log) as connection:
        columns, rows = ask(
            connection,
            "SELECT game_id AS id, name, players, layout AS board, rules, findings, "
            "string_agg(DISTINCT code, ', ' ORDER BY code) AS codes "
            "FROM derived.games JOIN findings USING (game_id) "
            "GROUP BY game_id, name, players, layout, rules, findings, game_number "
            "ORDER BY game_number",
        )
    at = columns.index("board")
    names = {layout: name_of_board(board_from(layout)) for layout in {row[at] for row in rows}}
    return QueryResult(columns, [(*row[:at], names[row[at]], *row[at + 1 :]) for row in rows])


def all_disputes(log: Log) -> list[DisputeSummary]:
    with reading_views(log) as connection:
        rows = ask(connection, "FROM disputes ORDER BY opened_at, game_id, dispute").rows
    return [DisputeSummary(*row) for row in rows]
