"""The roles of columns that the user has confirmed, each stored under its row of headings."""

import json
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from threading import Lock

from ginnykub.errors import DamagedError, NewerFormatError, RecordError
from ginnykub.records.atomic_write import save_text
from ginnykub.records.source import ColumnChoice

Headings = tuple[str, ...]
Confirmed = tuple[Headings, ColumnChoice]

_VERSION = 1
_saving = Lock()  # the server may store two uploads at once


class RememberedColumns:
    """The file `columns.json`, which holds the choices of columns that the user has confirmed.

    Headings are matched without regard to letter case or spacing.
    """

    def __init__(self, folder: Path) -> None:
        self._path = folder / "columns.json"

    def lookup(self) -> Callable[[Headings], ColumnChoice | None]:
        """Return a function that finds a choice. It reads the file once, when first called."""
        load = cache(self._load)
        return lambda headings: load().get(_key(headings))

    def save(self, confirmed: Iterable[Confirmed]) -> None:
        """Add these choices, replacing any earlier ones for the same headings."""
        with _saving:
            choices = self._load() | {_key(headings): choice for headings, choice in confirmed}
            tables = [{"headings": key, **choice._asdict()} for key, choice in choices.items()]
            text = json.dumps({"version": _VERSION, "tables": tables}, ensure_ascii=False, indent=1)
            save_text(self._path, text + "\n")

    def _load(self) -> dict[Headings, ColumnChoice]:
        try:
            saved = json.loads(self._path.read_bytes())
            if saved["version"] > _VERSION:
                raise NewerFormatError(
                    f"{self._path} was written by a newer release. Upgrade Ginnykub, or delete it."
                )
            return {
                _key(_texts(table["headings"])): ColumnChoice(
                    _texts(table["columns"]), *_texts([table["rows"]])
                )
                for table in saved["tables"]
            }
        except (FileNotFoundError, NotADirectoryError):
            return {}
        except OSError as error:
            raise RecordError(f"{self._path} cannot be read: {error.strerror or error}.") from None
        except (ValueError, TypeError, KeyError, RecursionError):
            raise DamagedError(
                f"{self._path} is damaged. It only remembers what the columns of your sheets are, "
                "so delete it, and confirm them again when you are asked."
            ) from None


def _key(headings: Headings) -> Headings:
    return tuple(" ".join(heading.casefold().split()) for heading in headings)


def _texts(value: object) -> tuple[str, ...]:
    if not isinstance(value, list) or not all(isinstance(each, str) for each in value):
        raise TypeError("A list of texts was expected.")
    return tuple(value)
