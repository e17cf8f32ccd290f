"""Recognising a backup and listing its games, so that it is not overwritten by mistake."""

import gzip
import re
import zlib
from contextlib import suppress
from pathlib import Path
from typing import IO

from ginnykub.records import limits
from ginnykub.records.database_files import is_duckdb_file

_FIRST_ROW = re.compile(rb'\{"game_id":"([0-9a-f]+)","seq":1,')
_UNREADABLE = (OSError, EOFError, zlib.error)


def is_backup(path: Path) -> bool:
    with suppress(*_UNREADABLE):
        if path.is_file() and not is_duckdb_file(path):
            with _open_maybe_gzipped(path) as file:
                return file.read(20).startswith(b'{"ginnykub_backup"')
    return False


def games_in_backup(path: Path) -> set[str]:
    """Return the ids of the games in the readable part of a backup, or none for any other file."""
    ids: set[str] = set()
    if is_backup(path):
        with suppress(*_UNREADABLE), _open_maybe_gzipped(path) as file:
            lines = iter(lambda: file.readline(limits.EVENT_LINE), b"")
            ids.update(match[1].decode() for match in map(_FIRST_ROW.match, lines) if match)
    return ids


def _open_maybe_gzipped(path: Path) -> IO[bytes] | gzip.GzipFile:
    with path.open("rb") as file:
        is_gzip = file.read(2) == b"\x1f\x8b"
    return gzip.GzipFile(path) if is_gzip else path.open("rb")
