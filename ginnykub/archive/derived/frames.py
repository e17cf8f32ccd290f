"""A query's result as a pandas DataFrame or an Arrow table. Both libraries are optional."""

from importlib import import_module
from typing import Any

from duckdb import DuckDBPyRelation

from ginnykub.archive.derived.queries import Parameters, column_names, fetch_query
from ginnykub.archive.log.store import Log
from ginnykub.errors import GinnykubError


def dataframe_of(log: Log, query: str, parameters: Parameters) -> Any:
    _require("pandas", "A DataFrame")
    return fetch_query(log, query, parameters, lambda relation: _renamed(relation).df())


def arrow_table_of(log: Log, query: str, parameters: Parameters) -> Any:
    _require("pyarrow", "An Arrow table")
    return fetch_query(log, query, parameters, lambda relation: _renamed(relation).to_arrow_table())


def _require(library: str, result: str) -> None:
    try:
        import_module(library)
    except ImportError as error:
        raise GinnykubError(
            f"{result} needs {library}, which cannot be imported. Run: pip install {library}"
        ) from error


def _renamed(relation: DuckDBPyRelation) -> DuckDBPyRelation:
    """Give the columns the same names as they have in a result of plain rows."""
    quoted = [name.replace('"', '""') for name in column_names(relation)]
    return relation.project(", ".join(f'#{at} AS "{name}"' for at, name in enumerate(quoted, 1)))
