"""Translating errors from DuckDB and the system into messages that say why a file is unusable."""

import ctypes
import os
import re
import sys
from contextlib import suppress
from pathlib import Path

import duckdb

from ginnykub.errors import ArchiveError, BusyError, DamagedArchiveError, NewerFormatError
from ginnykub.records.database_files import is_duckdb_file

_LOCKED = "set lock|already open|file handle conflict"  # DuckDB's own words, always in English
# Windows words its errors in the user's language, so they are known by their numbers.
_WINDOWS_LOCKED = (32, 33)  # a sharing violation and a lock violation
_NEWER = "version number|storage version|newer version"
_DAMAGED = "corrupt|checksum|could not read \\w+ bytes|serializ|replaying WAL|not a valid DuckDB"
_SYSTEM_PROBLEMS = (
    ("no space|disk.*full|too large|quota", "the disk is full. Free some space and try again"),
    ("permission|read-only|access is denied", "it or its folder is not writable. Use a copy"),
    ("out of memory|allocate", "memory ran out. Close other programs and try again"),
)


def is_locked(error: Exception, path: Path) -> bool:
    """Return whether an error from DuckDB means that another connection has locked the file."""
    text = _text_without_paths(error, path)
    return _matches(_LOCKED, text) or any(words in text for words in _windows_words_for_a_lock())


def busy(path: Path, holder: str) -> BusyError:
    """Return the error for a database that `holder`, such as another program, has locked."""
    return BusyError(f"{path} is held by {holder}. Close that, or let it finish, and try again.")


def foreign(path: Path) -> ArchiveError:
    """Return the error for a file that is not a Ginnykub database."""
    return ArchiveError(f"{path} is not a Ginnykub database.", "not-a-database")


def newer(path: Path) -> NewerFormatError:
    """Return the error for a database that was written by a newer release."""
    return NewerFormatError(f"{path} was written by a newer release. Upgrade Ginnykub to open it.")


def explained(error: Exception, path: Path) -> Exception:
    """Return the Ginnykub error to raise in place of an error from DuckDB or the system."""
    text = _text_without_paths(error, path)
    if is_locked(error, path):
        holder = re.search(r"(?:held|open) in\s+(.*?\(PID \d+\))", str(error))
        return busy(path, holder[1] if holder else "another program")
    if _matches(_NEWER, text):
        return newer(path)
    text = text.partition("\n")[0]
    for pattern, why in _SYSTEM_PROBLEMS:
        if _matches(pattern, text):
            return ArchiveError(f"{path} cannot be used: {why}. Nothing stored was lost.")
    if isinstance(error, OSError):
        return ArchiveError(f"{path} cannot be used: {error.strerror}.", "not-a-database")
    with suppress(OSError):
        if path.is_file() and not is_duckdb_file(path):
            return foreign(path)
    quoted = f"(DuckDB says: {text[:200]})"
    if _matches(_DAMAGED, text) or "Table with name events does not exist" in text:
        return DamagedArchiveError(
            f"{path} is damaged, and was left as it is. Import a backup into a new database. "
            + quoted
        )
    if isinstance(error, duckdb.CatalogException | duckdb.BinderException):
        return ArchiveError(f"A table of {path} was dropped or altered. {quoted}", "needs-rebuild")
    return ArchiveError(f"{path} cannot be used. Nothing stored was lost. {quoted}")


def _windows_words_for_a_lock() -> list[str]:
    """Return the sentences in which this computer reports a locked file, if it runs Windows."""
    if sys.platform == "win32":
        return [ctypes.FormatError(number).rstrip(". \r\n") for number in _WINDOWS_LOCKED]
    return []


def _text_without_paths(error: Exception, path: Path) -> str:
    """Return an error's text with file names removed, so that they are not mistaken for its cause.

    A folder called "quota", for example, must not suggest that the disk is full.
    """
    text = error.strerror or "" if isinstance(error, OSError) else str(error)
    file = os.path.realpath(path)
    for name in (file, os.path.dirname(file) + os.sep):
        text = text.replace(name, "")
    return re.sub(r'"[^"\n]*"', '"..."', text)


def _matches(pattern: str, text: str) -> bool:
    return bool(re.search(pattern, text, re.IGNORECASE))
