"""Looking at a file that may be a database, without unlocking it.

On POSIX, closing any descriptor of a file drops every lock that the process has on that file,
including the one that DuckDB holds for another thread or for a notebook's own connection.
"""

import os
import threading
from contextlib import suppress
from pathlib import Path

_never_closed: dict[tuple[int, int], int] = {}  # a descriptor for each database seen, by its inode
_looking = threading.Lock()


def has_duckdb_mark(path: Path) -> bool:
    """For a regular file."""
    with _looking:
        if (known := _never_closed.get(_inode(path.stat()))) is not None:
            return _is_marked(known)
        descriptor, keep = os.open(path, os.O_RDONLY | getattr(os, "O_BINARY", 0)), False
        try:
            marked = _is_marked(descriptor)
            keep = marked and os.name == "posix"
            return marked
        finally:
            if keep:
                _never_closed[_inode(os.fstat(descriptor))] = descriptor
            else:
                os.close(descriptor)


def is_open_in_this_process(path: Path) -> bool:
    """Under any name. A lock does not keep out its own process, and DuckDB may not notice."""
    try:
        descriptors = set(map(int, os.listdir("/dev/fd")))
    except OSError:  # Windows, where a lock keeps out everyone
        return False
    inode = _inode(path.stat())
    for descriptor in descriptors - {_never_closed.get(inode)}:
        with suppress(OSError):  # closed meanwhile
            # One that the parent process handed down, as `flock` does, holds no lock of DuckDB's.
            if _inode(os.fstat(descriptor)) == inode and not os.get_inheritable(descriptor):
                return True
    return False


def _inode(status: os.stat_result) -> tuple[int, int]:
    return status.st_dev, status.st_ino


def _is_marked(descriptor: int) -> bool:
    os.lseek(descriptor, 0, os.SEEK_SET)
    return os.read(descriptor, 12)[8:] == b"DUCK"
