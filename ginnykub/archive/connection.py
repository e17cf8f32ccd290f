"""Opening the database for one operation, and saying plainly why that cannot be done."""

import os
import random
import re
import threading
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import duckdb
from pydantic_core import to_json

from ginnykub.errors import ArchiveError, BusyError, DamagedArchiveError, NewerFormatError
from ginnykub.records.atomic_write import has_duckdb_mark

Connection = duckdb.DuckDBPyConnection
FORMAT = 1
STORAGE_VERSION = "v1.2.0"
_CONFIG: dict[str, Any] = {
    "storage_compatibility_version": STORAGE_VERSION,
    "autoinstall_known_extensions": False,
    "python_enable_replacements": False,
    "memory_limit": "256MB",
}
_LOCKED = re.compile("set lock|already open|another process|different configuration", re.IGNORECASE)
_FAULTS = (
    ("no space|disk.*full|too large|quota", "the disk is full. Free some space and try again"),
    (
        "permission|read-only|access is denied",
        "it or its folder is not writable. Use a copy",
    ),
    ("out of memory|allocate", "memory ran out. Close other programs and try again"),
)
# DuckDB shares one instance within a process, and will not have it both read-only and writable.
_one_at_a_time = threading.RLock()


def script(name: str) -> str:
    return (Path(__file__).parent / "sql" / f"{name}.sql").read_text(encoding="utf-8")


@contextmanager
def connected(path: Path, write: bool = False) -> Iterator[Connection]:
    """A write is one transaction. A file that does not exist yet reads as an empty archive."""
    try:
        with _one_at_a_time, _open(path, write) as connection:
            _check_format(connection, path)
            if write:
                connection.begin()
            yield connection
            if write:
                connection.commit()
    except (duckdb.Error, OSError) as error:
        raise _explained(error, path) from None


def insert(connection: Connection, table: str, rows: Sequence[Sequence[object]]) -> None:
    """In bulk: each column is bound as one JSON array, where `executemany` would crawl."""
    if rows:
        columns = [to_json(column).decode() for column in zip(*rows, strict=True)]
        values = ", ".join(["""unnest(from_json(?, '["VARCHAR"]'))"""] * len(columns))
        connection.execute(f"INSERT INTO {table} SELECT {values}", columns)


def comma_list(values: Sequence[str] | Sequence[int]) -> str:
    """The parameter for `LISTED`, a quick way to bind many ids or numbers."""
    return ",".join(map(str, values))


LISTED = "(SELECT unnest(string_split(?, ',')))"


def _open(path: Path, write: bool) -> Connection:
    if not path.exists() or (path.is_file() and not path.stat().st_size):
        if not write:
            return _with_schema(duckdb.connect(config=_CONFIG))
        _create(path)
    _check_magic(path)
    deadline, pause = time.monotonic() + _patience(), 0.005
    while True:
        try:
            return duckdb.connect(str(path.absolute()), read_only=not write, config=_CONFIG)
        except duckdb.Error as error:
            if not _LOCKED.search(str(error)) or time.monotonic() > deadline:
                raise
        time.sleep(pause * random.uniform(0.5, 1.5))
        pause = min(pause * 1.5, 0.1)


def _patience() -> float:
    try:
        return float(os.environ.get("GINNYKUB_WAIT", 30))
    except ValueError:
        raise ArchiveError("GINNYKUB_WAIT must be a number of seconds, such as 30.") from None


def _with_schema(connection: Connection) -> Connection:
    return connection.execute(f"BEGIN; {script('log')} {script('views')} COMMIT;")


def _create(path: Path) -> None:
    """Made under another name and then put in place, so that a kill leaves no half-made file."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.absolute().with_name(f".{path.name}.{os.urandom(4).hex()}.new")
    try:
        with duckdb.connect(str(partial), config=_CONFIG) as connection:
            _with_schema(connection).execute("CHECKPOINT")
        try:
            os.link(partial, path)  # unlike a rename, this never replaces another's new file
        except OSError:
            if not path.exists() or not path.stat().st_size:
                partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
        Path(f"{partial}.wal").unlink(missing_ok=True)


def _check_magic(path: Path) -> None:
    """DuckDB would open a CSV or SQLite file as a database of sorts."""
    if path.is_dir():
        raise ArchiveError(f"{path} is a folder.", "not-a-database")
    try:
        if not has_duckdb_mark(path):
            raise _foreign(path)
    except PermissionError:  # also how Windows says that a writer has the file: DuckDB will tell
        return


def _check_format(connection: Connection, path: Path) -> None:
    try:
        found = connection.execute("SELECT format FROM ginnykub").fetchall()
    except (duckdb.CatalogException, duckdb.BinderException):
        raise _foreign(path) from None
    if found != [(FORMAT,)]:
        raise _newer(path)


def _foreign(path: Path) -> ArchiveError:
    return ArchiveError(f"{path} is not a Ginnykub database.", "not-a-database")


def _newer(path: Path) -> NewerFormatError:
    return NewerFormatError(f"{path} was written by a newer release. Upgrade Ginnykub to open it.")


def _explained(error: Exception, path: Path) -> Exception:
    text = str(error)
    if _LOCKED.search(text):
        holder = re.search(r"(?:held|open) in\s+(.*?\(PID \d+\))", text)
        return BusyError(
            f"{path} is held by {holder[1] if holder else 'another program'}. "
            "Close that, or let it finish, and try again."
        )
    if re.search("version number|storage version|newer version", text, re.IGNORECASE):
        return _newer(path)
    said = text.replace(str(path.absolute()), "").partition("\n")[0]
    for pattern, why in _FAULTS:
        if re.search(pattern, said, re.IGNORECASE):
            return ArchiveError(f"{path} cannot be used: {why}. Nothing stored was lost.")
    if isinstance(error, OSError):
        return ArchiveError(f"{path} cannot be used: {error.strerror}.", "not-a-database")
    return DamagedArchiveError(
        f"{path} is damaged, and was left as it is. Import a backup into a new database. "
        f"(DuckDB says: {said[:200]})"
    )
