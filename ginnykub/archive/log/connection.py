"""Opening the database for one operation, taking turns with other threads and other programs."""

import os
import random
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from pathlib import Path

import duckdb
from pydantic_core import to_json

from ginnykub.archive.log.file_faults import busy, explained, foreign, is_locked, newer
from ginnykub.archive.log.instances import attached
from ginnykub.errors import ArchiveError, NotFoundError
from ginnykub.records.database_files import is_open_in_this_process

Connection = duckdb.DuckDBPyConnection
FORMAT = 1
# A mutex for each database file. Even readers take turns, because a file lock belongs to the whole
# process, and the first reader to close the file would release it for all the others.
_mutexes: dict[Path, threading.Lock] = {}


def script(name: str) -> str:
    """Return the text of the file `sql/NAME.sql`."""
    return (Path(__file__).parent.parent / "sql" / f"{name}.sql").read_text(encoding="utf-8")


@contextmanager
def connected(path: Path, write: bool = False) -> Iterator[Connection]:
    """Yield a connection to the archive, waiting for the file if something else is using it.

    With `write`, the whole block is one transaction, and a missing file is created. Without it, a
    missing file reads as an empty archive. Errors from DuckDB and the system are raised as
    Ginnykub's own.
    """
    try:
        with _opened(path, write) as connection:
            _check_format(connection, path)
            if write:
                connection.begin()
            yield connection
            if write:
                connection.commit()
    except RuntimeError as error:
        if str(error) == "Query interrupted":  # how DuckDB reports Ctrl-C
            raise KeyboardInterrupt from None
        raise
    except (duckdb.Error, OSError) as error:
        raise explained(error, path) from None


def require_archive(path: Path) -> None:
    """Raise `NotFoundError` if the archive's file is missing or empty.

    Jobs such as verifying need this, since they would otherwise report success for a mistyped path.
    """
    if _is_missing_or_empty(path):
        how = "is an empty file" if path.exists() else "does not exist"
        raise NotFoundError(f"There is no archive: {path} {how}.", "no-archive")


def files_of(path: Path) -> list[Path]:
    """Return the paths of the database file and of its write-ahead log."""
    file = Path(os.path.realpath(path))
    return [file, _write_ahead_log(file)]


def insert(connection: Connection, table: str, rows: Sequence[Sequence[object]]) -> None:
    """Insert many rows at once.

    Each column is bound as one JSON array, which is far faster than `executemany`.
    """
    if rows:
        columns = [json_list(column) for column in zip(*rows, strict=True)]
        values = ", ".join(["""unnest(from_json(?, '["VARCHAR"]'))"""] * len(columns))
        connection.execute(f"INSERT INTO {table} SELECT {values}", columns)


def comma_list(values: Sequence[str] | Sequence[int]) -> str:
    """Return the parameter for `LISTED`. It is quick, but the values must not contain commas."""
    return ",".join(map(str, values))


def json_list(values: Sequence[object]) -> str:
    """Return the parameter for `AMONG`, whose values may contain any text."""
    return to_json(values).decode()


# Subqueries that turn one bound parameter into many values, for use as in `WHERE x IN {AMONG}`.
LISTED = "(SELECT unnest(string_split(?, ',')))"
AMONG = """(SELECT unnest(from_json(?, '["VARCHAR"]')))"""


@contextmanager
def _opened(path: Path, write: bool) -> Iterator[Connection]:
    """Yield a connection once the file is free. Raise `BusyError` if the wait is too long."""
    file = Path(os.path.realpath(path))
    if file.is_dir():
        raise ArchiveError(f"{path} is a folder.", "not-a-database")
    if str(file).encode(errors="ignore").decode() != str(file):
        raise ArchiveError(f"{path} cannot be used: its name is not UTF-8.", "not-a-database")
    if _is_missing_or_empty(file) and not write:
        with _attached(None, write=True) as connection:
            yield _with_schema(connection)
        return
    mutex = _mutexes.setdefault(file, threading.Lock())
    deadline, pause = time.monotonic() + _seconds_to_wait(), 0.005
    with ExitStack() as held:
        while True:
            if not mutex.acquire(timeout=min(max(deadline - time.monotonic(), 0), 10**6)):
                raise busy(path, "another thread of this program")
            held.callback(mutex.release)
            if write and _is_missing_or_empty(file):
                _create(file)
            refusal: Exception = busy(path, "another connection of this program")
            try:
                if not is_open_in_this_process(file):
                    connection = held.enter_context(_attached(file, write))
                    break
            except duckdb.Error as error:
                if not is_locked(error, file):
                    raise
                refusal = explained(error, path)
            held.close()  # release the mutex, so that other threads can go on meanwhile
            if time.monotonic() > deadline:
                raise refusal
            time.sleep(pause * random.uniform(0.5, 1.5))
            pause = min(pause * 1.5, 0.05)
        yield connection


def _attached(file: Path | None, write: bool) -> AbstractContextManager[Connection]:
    if file and write:
        _write_ahead_log(file).parent.mkdir(parents=True, exist_ok=True)
    # Without the type, DuckDB would open a CSV or SQLite file as a database of sorts.
    options = "TYPE duckdb" if write else "TYPE duckdb, READ_ONLY"
    spill_folder = f"{file}.{os.urandom(4).hex()}.tmp" if file else ""
    return attached(str(file or ":memory:"), options, spill_folder)


def _write_ahead_log(file: Path) -> Path:
    """Return the path at which DuckDB keeps a database's write-ahead log.

    DuckDB treats a `?` as the start of a URL's query, even in a folder's name, and puts `.wal`
    before it.
    """
    before, separator, after = (
        str(file).partition("?") if os.name == "posix" else (str(file), "", "")
    )
    return Path(f"{before}.wal{separator}{after}")


def _is_missing_or_empty(path: Path) -> bool:
    return not path.exists() or (path.is_file() and not path.stat().st_size)


def _seconds_to_wait() -> float:
    try:
        return float(os.environ.get("GINNYKUB_WAIT", 30))
    except ValueError:
        raise ArchiveError("GINNYKUB_WAIT must be a number of seconds, such as 30.") from None


def _with_schema(connection: Connection) -> Connection:
    """Create all the tables and views of a new archive, and return the connection."""
    parts = " ".join(map(script, ("log", "derived", "views")))
    return connection.execute(f"BEGIN; {parts} COMMIT;")


def _create(file: Path) -> None:
    """Create an empty archive.

    It is built under a temporary name and then put in place, so that a crash leaves no half-made
    file.
    """
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f".{file.name}.{os.urandom(4).hex()}.new")
    try:
        with _attached(partial, write=True) as connection:
            _with_schema(connection).execute("CHECKPOINT")
        try:
            os.link(partial, file)  # unlike a rename, this never replaces another's new file
        except OSError:
            if _is_missing_or_empty(file):
                partial.replace(file)
    finally:
        for leftover in files_of(partial):
            leftover.unlink(missing_ok=True)


def _check_format(connection: Connection, path: Path) -> None:
    try:
        found = connection.execute("SELECT format FROM ginnykub").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        raise foreign(path) from None
    if found != [(FORMAT,)]:
        raise newer(path)
