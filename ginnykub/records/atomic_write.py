"""Writing a file so that a failure leaves what was there before."""

import os
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ginnykub.errors import BadInputError
from ginnykub.records.database_files import is_duckdb_file


def is_reserved_on_windows(stem: str) -> bool:
    """Return whether Windows takes a file with this name, and any extension, for a device."""
    return bool(re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem))


@contextmanager
def atomic_writer(path: Path, inputs: Iterable[Path] = ()) -> Iterator[BinaryIO]:
    """Yield a temporary file that replaces `path` only if the block succeeds.

    `inputs` are the files from which the content is made, and they are never replaced. Raise
    `BadInputError` if the file cannot be written.
    """
    target = Path(os.path.realpath(path))
    partial = target.parent / f".{target.name[:40]}.{os.urandom(4).hex()}.part"
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with path.open("wb") as file:
                yield file
            return
        require_replaceable(path, inputs)
        target.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(target)
    except OSError as error:
        raise BadInputError(
            f"{path} cannot be written: {error.strerror or error}. Choose another place."
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def save_text(path: Path, text: str, inputs: Iterable[Path] = ()) -> None:
    with atomic_writer(path, inputs) as file:
        file.write(text.encode(errors="replace"))


def require_replaceable(path: Path, inputs: Iterable[Path]) -> None:
    """Raise `BadInputError` if `path` is a database, or is one of `inputs` under any name."""
    if path.is_file() and is_duckdb_file(path):
        raise BadInputError(f"{path} is a database, and was left as it is. Choose another name.")
    if any(_is_same_file(path, each) for each in inputs):
        raise BadInputError(
            f"{path} is what this is made from, and was left as it is. Choose another name."
        )


def _is_same_file(one: Path, other: Path) -> bool:
    try:
        return one.samefile(other)
    except OSError:  # one of them does not exist yet
        return os.path.realpath(one) == os.path.realpath(other)
