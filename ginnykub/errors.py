"""Every error that the library raises on purpose."""

from collections.abc import Iterable
from difflib import get_close_matches


class GinnykubError(Exception):
    """The root of all errors. Its text is written for the user: what is wrong and what to do."""


class RecordError(GinnykubError):
    """Typed text or a file cannot be read. The text has one line for each problem."""


class IllegalTurnError(GinnykubError):
    """A game that the program deals refused a turn. `code` names the rule."""

    def __init__(self, message: str, code: str) -> None:
        super().__init__(message, code)
        self.code = code

    def __str__(self) -> str:
        return f"{self.args[0]} ({self.code})"


class ArchiveError(GinnykubError):
    """The database cannot be opened, read or written."""


class GameMovedOnError(ArchiveError):
    """Someone else added to the game since it was read, so nothing was stored."""


class DamagedGameError(GinnykubError):
    """A game's events cannot be read as a game."""


class NewerFormatError(GinnykubError):
    """A file or an event was written by a newer release."""


def did_you_mean(word: str, choices: Iterable[str]) -> str:
    """The sentence that ends a message about a misspelt `word`."""
    by_lower = {choice.casefold(): choice for choice in choices}
    if close := get_close_matches(word.casefold(), by_lower, n=1):
        return f"Did you mean {by_lower[close[0]]}?"
    return f"Choose from: {', '.join(by_lower.values())}."
