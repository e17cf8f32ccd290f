"""The errors that the library raises on purpose.

A message says what is wrong in the words of the game. It never names a flag or a command, because
each front end adds its own advice, which it chooses by the error's `code`.
"""

from collections.abc import Iterable
from difflib import get_close_matches
from typing import ClassVar


class GinnykubError(Exception):
    """The base class of every error that Ginnykub raises on purpose.

    It is raised directly only for a failure that no subclass describes, such as a worker process
    that was killed or a cluster that cannot be reached.

    Attributes:
        kind: The broad class of failure, such as `not-found`, `bad-input` or `failed`.
        code: The particular case, such as `no-turn`, where a caller might want to handle it
            specially. Otherwise it is the same as `kind`.
        details: The values that a caller needs to handle the error, such as a game's id, by name.
    """

    kind: ClassVar[str] = "failed"

    def __init__(self, message: str = "", code: str = "", **details: object) -> None:
        super().__init__(message)
        self.code = code or self.kind
        self.details = details


class NotFoundError(GinnykubError):
    """Raised when a game, turn, dispute, player or file that was asked for does not exist."""

    kind = "not-found"


class BadInputError(GinnykubError):
    """Raised when an argument is invalid, or a request does not fit the state of the game.

    Examples are an empty note, a turn in a game that is over, and a change to a void game.
    """

    kind = "bad-input"


class RecordError(BadInputError):
    """Raised when typed text or a file cannot be read as a record, a turn or a board.

    The message has one line for each problem. A record that can be read but breaks the rules of the
    game is not an error: its audit reports findings instead.
    """


class UnclearError(RecordError):
    """Raised when a file can be read in several ways and nobody has chosen between them.

    `details["question"]` is the question to ask, and `details["choices"]` lists the answers.
    """


class IllegalTurnError(GinnykubError):
    """Raised when a turn breaks a rule where only a legal turn is accepted.

    That is the case in a game that the program deals, and for a turn that is tried on a position.
    `code` is the code of the broken rule, such as `bad-line`.
    """

    kind = "illegal"

    def __str__(self) -> str:
        return f"{self.args[0]} ({self.code})"


class ArchiveError(GinnykubError):
    """Raised when the archive's database cannot be opened, read or written."""


class MovedOnError(ArchiveError):
    """Raised when a change is not stored because someone else changed the game first.

    Read the game again, and repeat the change if it still applies.
    """

    kind = "moved-on"


class ConflictError(ArchiveError):
    """Raised when an imported copy of a game conflicts with the stored copy.

    A person has to decide whether to merge the two or to store the copy as a new game.
    """

    kind = "conflict"


class BusyError(ArchiveError):
    """Raised when another program has the database open and does not release it in time.

    The server also raises it for work that it cannot do at the moment, as when its queue is full.
    """

    kind = "busy"


class DamagedError(GinnykubError):
    """Raised when stored data is corrupt, or was changed by something other than Ginnykub.

    For example, an event may not match its hash, or a settings file may be unreadable.
    """

    kind = "damaged"


class NewerFormatError(GinnykubError):
    """Raised when a file, an event or a house rule needs a newer release of Ginnykub."""

    kind = "newer"


class MissingFileError(NotFoundError, RecordError):
    """Raised when the file of a record or of a final board does not exist."""


class NewerFileError(NewerFormatError, RecordError):
    """Raised when a file to import was written by a newer release of Ginnykub."""


class DamagedArchiveError(DamagedError, ArchiveError):
    """Raised when the database file itself is corrupt, and not just one game in it."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """Return a sentence that suggests the choice closest to a misspelt word, or lists all."""
    by_lower = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(word.casefold(), by_lower, n=1):
        return f"Did you mean {by_lower[close[0]]}?"
    return f"Choose from: {', '.join(by_lower.values())}."
