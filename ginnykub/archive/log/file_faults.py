"""Saying plainly why a database cannot be used."""

import os
import re
from contextlib import suppress
from pathlib import Path

import duckdb

from ginnykub.errors import ArchiveError, BusyError, DamagedArchiveError, NewerFormatError
from ginnykub.records.database_files import has_duckdb_mark

_LOCKED = "set lock|already open|another process|file handle conflict"
_NEWER = "version number|storage version|newer version"
_DAMAGED = "corrupt|checksum|could not read \\w+ bytes|serializ|replaying WAL|not a valid DuckDB"
_FAULTS = (
    ("no space|disk.*full|too large|quota", "the disk is full. Free some space and try again"),
    ("permission|read-only|access is denied", "it or its folder is not writable. Use a copy"),
    ("out of memory|allocate", "memory ran out. Close other programs and try again"),
)


def is_locked(error: Exception, path: Path) -> bool:
    return _says(_LOCKED, _words_of(error, path))


def busy(path: Path, holder: str) -> BusyError:
    return BusyError(f"{path} is held by {holder}. Close that, or let it finish, and try again.")


def foreign(path: Path) -> ArchiveError:
    return ArchiveError(f"{path} is not a Ginnykub database.", "not-a-database")


def newer(path: Path) -> NewerFormatError:
    return NewerFormatError(f"{path} was written by a newer release. Upgrade Ginnykub to open it.")


def explained(error: Exception, path: Path) -> Exception:
    said = _words_of(error, path)
    if _says(_LOCKED, said):
        holder = re.search(r"(?:held|open) in\s+(.*?\(PID \d+\))", str(error))
        return busy(path, holder[1] if holder else "another program")
    if _says(_NEWER, said):
        return newer(path)
    said = said.partition("\n")[0]
    for pattern, why in _FAULTS:
        if _says(pattern, said):
            return ArchiveError(f"{path} cannot be used: {why}. Nothing stored was lost.")
    if isinstance(error, OSError):
        return ArchiveError(f"{path} cannot be used: {error.strerror}.", "not-a-database")
    with suppress(OSError):
        if path.is_file() and not has_duckdb_mark(path):
            return foreign(path)
    quoted = f"(DuckDB says: {said[:200]})"
    if _says(_DAMAGED, said) or "Table with name events does not exist" in said:
        return DamagedArchiveError(
            f"{path} is damaged, and was left as it is. Import a backup into a new database. "
            + quoted
        )
    if isinstance(error, duckdb.CatalogException | duckdb.BinderException):
        return ArchiveError(f"A table of {path} was dropped or altered. {quoted}", "needs-rebuild")
    return ArchiveError(f"{path} cannot be used. Nothing stored was lost. {quoted}")


def _words_of(error: Exception, path: Path) -> str:
    """Without the names of files, since a folder may well be called "quota"."""
    said = error.strerror or "" if isinstance(error, OSError) else str(error)
    file = os.path.realpath(path)
    for name in (file, os.path.dirname(file) + os.sep):
        said = said.replace(name, "")
    return re.sub(r'"[^"\n]*"', '"..."', said)


def _says(pattern: str, said: str) -> bool:
    return bool(re.search(pattern, said, re.IGNORECASE))
