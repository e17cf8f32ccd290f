"""Writing a file so that a failure leaves what was there before."""

import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from ginnykub.errors import BadInputError


@contextmanager
def saving(path: Path) -> Iterator[BinaryIO]:
    partial = path.parent / f".{path.name}.{os.getpid()}.part"
    try:
        if path.exists() and not path.is_file():  # a device or a pipe cannot be replaced
            with path.open("wb") as file:
                yield file
            return
        if path.is_file() and has_duckdb_mark(path):
            raise BadInputError(
                f"{path} is a database, and was left as it is. Choose another name."
            )
        path.parent.mkdir(parents=True, exist_ok=True)
        with partial.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        partial.replace(path.resolve())
    except OSError as error:
        raise BadInputError(
            f"{path} cannot be written: {error.strerror or error}. Choose another place."
        ) from None
    finally:
        with suppress(OSError):
            partial.unlink()


def save_text(path: Path, text: str) -> None:
    with saving(path) as file:
        file.write(text.encode(errors="replace"))


def has_duckdb_mark(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(12)[8:] == b"DUCK"
