"""Sentences that remember their parts, so that each front end can word them in its own way.

A `Message` is an ordinary string in the terminal's wording, which is also what JSON and the API
return. A web page shows tiles with suit symbols and findings in everyday words. It builds that text
from the message's parts, and so never has to search a finished sentence, where it could not
distinguish the program's words from a player's. A string that is not a `Message` is shown unchanged
everywhere.
"""

from collections.abc import Iterable
from string import Formatter
from typing import Self


class Notation(str):
    """Tiles, plays or a turn in record notation, such as `H8 across 5H 6H 7H`."""


class UserText(str):
    """Text that a person typed, such as a name or a note. It is never reworded."""


class FindingCode(str):
    """The code of a finding, such as `wrong-score`."""


class Phrase(str):
    """Text for the terminal that has an alternative wording, `on_page`, for web pages."""

    on_page: str

    def __new__(cls, text: str, on_page: str = "") -> Self:
        phrase = super().__new__(cls, text)
        phrase.on_page = on_page
        return phrase


class Message(str):
    """A string made by concatenating values, which also stores the typed values in `parts`."""

    parts: tuple[str, ...]

    def __new__(cls, *values: object) -> Self:
        parts: list[str] = []
        for given in values:
            value = given if isinstance(given, str) else str(given)
            if isinstance(value, Message):
                parts += value.parts
            else:
                parts.append(value)
        message = super().__new__(cls, "".join(parts))
        message.parts = tuple(parts)
        return message

    def __str__(self) -> Self:
        return self  # `str(message)` would otherwise drop the parts


def joined(separator: str, values: Iterable[object]) -> Message:
    """Join values as `str.join` does, keeping their parts."""
    return Message(*[part for value in values for part in (separator, value)][1:])


def filled(template: str, /, **values: object) -> Message:
    """Fill in the `{named}` fields of a template, keeping each value as a part."""
    parts: list[object] = []
    for literal, field, _, _ in Formatter().parse(template):
        parts += [literal] if field is None else [literal, values[field]]
    return Message(*parts)


def capitalized(text: str) -> Message:
    """Start a sentence with a capital letter, unless its first word is a name or a tile."""
    first, *rest = [part for part in Message(text).parts if part] or [""]
    return Message(first[:1].upper() + first[1:] if type(first) is str else first, *rest)


def counted(number: int, noun: str) -> str:
    """Return a number with its noun in the singular or plural, such as "3 games"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"
