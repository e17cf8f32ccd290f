"""Looking at a file that may be a database, without unlocking it.

On POSIX, closing any descriptor of a file drops every lock that the process has on that file,
including the one that DuckDB holds for another thread or for a notebook's own connection.
"""

import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from io import BufferedReader
from pathlib import Path

from ginnykub.errors import MissingFileError, RecordError

_never_closed: dict[tuple[int, int], int] = {}  # a descriptor for each database seen, by its inode
_lock = threading.Lock()


def is_duckdb_file(path: Path) -> bool:
    """Return whether a regular file starts with DuckDB's signature, without unlocking it."""
    with _lock:
        if (known := _never_closed.get(_inode(path.stat()))) is not None:
            return _has_signature(known)
        descriptor, keep = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)), False
        try:
            is_database = _has_signature(descriptor)
            keep = is_database and os.name == "posix"
            return is_database
        finally:
            if keep:
                _never_closed[_inode(os.fstat(descriptor))] = descriptor
            else:
                os.close(descriptor)


@contextmanager
def open_unless_database(path: Path, refusal: str) -> Iterator[BufferedReader]:
    """Open a user's file for reading, and turn any `OSError` into an error that they can act on.

    Raise `RecordError` with `refusal` if it is a database, which closing it would unlock.
    """
    try:
        if path.is_file() and is_duckdb_file(path):
            raise RecordError(f"{path}: {refusal}")
        with path.open("rb") as stream:
            yield stream
    except FileNotFoundError:
        message = f"{path}: there is no such file. Check its name and folder."
        raise MissingFileError(message) from None
    except OSError as error:
        raise RecordError(f"{path}: it cannot be read ({error.strerror or error}).") from None


def is_open_in_this_process(path: Path) -> bool:
    """Return whether this process already has the file open, under any name.

    A file lock does not keep out the process that holds it, and DuckDB may not notice either.
    """
    try:
        descriptors = set(map(int, os.listdir("/dev/fd")))
    except OSError:  # Windows, where a lock keeps out everyone
        return False
    inode = _inode(path.stat())
    for descriptor in descriptors - {_never_closed.get(inode)}:
        with suppress(OSError):  # it was closed since the listing
            # A descriptor inherited from the parent, as under `flock`, holds no DuckDB lock.
            if _inode(os.fstat(descriptor)) == inode and not os.get_inheritable(descriptor):
                return True
    return False


def _inode(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _has_signature(descriptor: int) -> bool:
    os.lseek(descriptor, 0, os.SEEK_SET)
    return os.read(descriptor, 12)[8:] == b"DUCK"
