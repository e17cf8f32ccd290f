"""Every error that the library raises on purpose.

A message says what is wrong in the words of the game. It names no flag or command: a front end
adds that advice, by the error's `code`.
"""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import ClassVar


class GinnykubError(Exception):
    """The root of all errors.

    `kind` is the broad class of failure. `code` names the particular case where a caller might
    act on it, and is otherwise the kind. `details` has the values needed to act, such as an id.
    """

    kind: ClassVar[str] = "failed"

    def __init__(self, message: str = "", code: str = "", **details: object) -> None:
        super().__init__(message)
        self.code = code or self.kind
        self.details = details


class NotFoundError(GinnykubError):
    """There is no such game, turn, dispute, player or file."""

    kind = "not-found"


class BadInputError(GinnykubError):
    """The request makes no sense, or does not fit the game as it stands."""

    kind = "bad-input"


class RecordError(BadInputError):
    """Typed text or a file cannot be read. The text has one line for each problem."""


class UnclearError(RecordError):
    """A file can be read in several ways. `details` has the `question` and its `choices`."""


class IllegalTurnError(GinnykubError):
    """A game that the program deals refused a turn. `code` names the rule."""

    kind = "illegal"

    def __str__(self) -> str:
        return f"{self.args[0]} ({self.code})"


class ArchiveError(GinnykubError):
    """The database cannot be opened, read or written."""


class MovedOnError(ArchiveError):
    """Someone else added to the game since it was read, so nothing was stored."""

    kind = "moved-on"


class ConflictError(ArchiveError):
    """A copy of a game differs from the stored one in a way that needs a person's decision."""

    kind = "conflict"


class BusyError(ArchiveError):
    """Another program holds the database, and did not let go in time."""

    kind = "busy"


class DamagedError(GinnykubError):
    """Stored data is not what the program wrote."""

    kind = "damaged"


class NewerFormatError(GinnykubError):
    """A file, an event or a house rule comes from a newer release."""

    kind = "newer"


class MissingFileError(NotFoundError, RecordError):
    """The file of a record does not exist."""


class NewerFileError(NewerFormatError, RecordError):
    """A file to import comes from a newer release."""


class DamagedArchiveError(DamagedError, ArchiveError):
    """The database file as a whole is damaged."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The sentence that ends a message about a misspelt `word`."""
    by_lower = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(word.casefold(), by_lower, n=1):
        return f"Did you mean {by_lower[close[0]]}?"
    return f"Choose from: {', '.join(by_lower.values())}."
