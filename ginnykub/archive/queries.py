"""Questions to the views: the user's own SQL, Parquet files, and the lists that commands show."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import duckdb

from ginnykub.archive.connection import Connection, script
from ginnykub.archive.log import Log
from ginnykub.archive.views import VIEWS
from ginnykub.audit.case_file import DisputeSummary
from ginnykub.errors import BadInputError
from ginnykub.game.secrecy import REVEALING
from ginnykub.records.cells import csv_text

Parameters = Sequence[object] | Mapping[str, object] | None  # for ? and $1, or for $name


class QueryResult(NamedTuple):
    columns: list[str]
    rows: list[tuple[Any, ...]]

    def objects(self) -> list[dict[str, Any]]:
        return [dict(zip(self.columns, row, strict=True)) for row in self.rows]

    def as_csv(self) -> str:
        return csv_text([self.columns, *self.rows])


def ask(connection: Connection, query: str, *values: object) -> QueryResult:
    cursor = connection.execute(query, values)
    return QueryResult([column[0] for column in cursor.description], cursor.fetchall())


def run_query(log: Log, query: str, parameters: Parameters = None) -> QueryResult:
    """One SELECT, on a read-only connection that can reach no other file."""
    with log.reading() as connection:
        try:
            statements = connection.extract_statements(query)
            if [statement.type for statement in statements] != [duckdb.StatementType.SELECT]:
                raise BadInputError("Give one SELECT query. The log cannot be changed through SQL.")
            name = ask(connection, "SELECT current_database()").rows[0][0].replace('"', '""')
            hidden = ", ".join(f"'{kind}'" for kind in REVEALING)
            connection.execute(script("sandbox").format(archive=f'"{name}"', revealing=hidden))
            relation = connection.sql(query, params=parameters)
            columns = [_plain(f"#{at}", str(kind)) for at, kind in enumerate(relation.types, 1)]
            names = relation.columns
            names = [n if n not in names[:at] else f"{n}_{at}" for at, n in enumerate(names)]
            return QueryResult(names, relation.project(", ".join(columns)).fetchall())
        except (duckdb.IOException, duckdb.FatalException):
            raise
        except duckdb.Error as error:
            raise BadInputError(f"{error}\nThe views are {', '.join(VIEWS)}.") from None


def _plain(column: str, kind: str) -> str:
    """The column as a value that JSON can hold, and that Python needs no further library for."""
    if "WITH TIME ZONE" in kind:
        return f"{column}::VARCHAR"
    if re.fullmatch(r"DECIMAL\(.*\)|DOUBLE|FLOAT", kind):
        return f"CASE WHEN isfinite({column}::DOUBLE) THEN {column}::DOUBLE END"
    return column


def write_parquet(log: Log, folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    paths = [folder / f"{view}.parquet" for view in VIEWS]
    with log.reading() as connection:
        for view, path in zip(VIEWS, paths, strict=True):
            try:
                connection.table(view).write_parquet(str(path))
            except duckdb.IOException as error:
                raise BadInputError(f"{path} cannot be written: {error}") from None
    return paths


def games_with_findings(log: Log) -> QueryResult:
    with log.reading() as connection:
        return ask(
            connection,
            "SELECT game_id AS id, name, players, board, rules, findings, "
            "string_agg(DISTINCT code, ', ' ORDER BY code) AS codes "
            "FROM derived.games JOIN findings USING (game_id) "
            "GROUP BY game_id, name, players, board, rules, findings, game_number "
            "ORDER BY game_number",
        )


def all_disputes(log: Log) -> list[DisputeSummary]:
    with log.reading() as connection:
        rows = ask(connection, "FROM disputes ORDER BY opened_at, game_id, dispute").rows
    return [DisputeSummary(*row) for row in rows]
