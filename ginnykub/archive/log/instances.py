"""DuckDB instances, which are kept between operations because starting one is slow.

An idle instance has no file attached, so it holds no lock and knows nothing about any archive.
"""

import os
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from typing import Any

import duckdb

Connection = duckdb.DuckDBPyConnection
STORAGE_VERSION = "v1.2.0"
_MEMORY_LIMIT = "256MB"
_CONFIG: dict[str, Any] = {
    "storage_compatibility_version": STORAGE_VERSION,
    "autoinstall_known_extensions": False,
    "python_enable_replacements": False,
    "memory_limit": _MEMORY_LIMIT,
    "temp_directory": "",
}
# This fails if the settings were locked or a query spilled to disk. Such an instance is closed.
_RESET = f"DETACH archive; SET temp_directory = ''; SET memory_limit = '{_MEMORY_LIMIT}'"
_idle: list[Connection] = []


@contextmanager
def attached(name: str, options: str, spill_folder: str) -> Iterator[Connection]:
    """Yield a connection on which the database `name` is attached and in use as `archive`.

    DuckDB would otherwise name it after its file, and that name could clash with a schema.
    """
    try:
        instance = _idle.pop()
    except IndexError:
        instance = duckdb.connect(config=_CONFIG)
    is_reusable = False
    try:
        # Temporary tables belong to this cursor, and go when it is closed.
        with closing(instance.cursor()) as connection:
            try:
                connection.execute(
                    f"SET temp_directory = {_quoted(spill_folder)}; "
                    f"ATTACH {_quoted(name)} AS archive ({options}); USE archive"
                )
                yield connection
            except BaseException:
                connection.interrupt()
                # Detach now: a caller that holds on to the exception would keep the file open.
                for statement in ("ROLLBACK", "USE memory", "DETACH archive"):
                    with suppress(duckdb.Error):
                        connection.execute(statement)
                raise
        with suppress(duckdb.Error):
            instance.execute(_RESET)
            is_reusable = True
    finally:
        if is_reusable and not _idle:
            _idle.append(instance)
        else:
            instance.close()


def _quoted(text: str) -> str:
    return "'" + text.replace("'", "''") + "'"


def _close_idle() -> None:
    with suppress(IndexError):
        while True:
            _idle.pop().close()


if hasattr(os, "register_at_fork"):  # an instance's threads would not exist in the child
    os.register_at_fork(before=_close_idle)
