"""The numbers that a reason quotes, kept as data so that programs and tests can check them."""

from dataclasses import dataclass
from typing import Self

from ginnykub.messages import Message


@dataclass(frozen=True)
class Figure:
    """One number that is quoted in a reason. The manual's page on figures lists the kinds.

    Attributes:
        kind: What the number measures, such as "score gap" or "chance of holding".
        value: The number, before it was rounded for the sentence. A chance is from 0 to 1.
        play: The turn that it is about, in record notation, or an empty string.
        other: The turn that `play` is compared with, or an empty string.
        tiles: The tiles that it is about, in record notation, or an empty string.
    """

    kind: str
    value: float
    play: str = ""
    other: str = ""
    tiles: str = ""


class Quoted(str):
    """A number as it appears in a sentence, which remembers the figure that it came from."""

    figure: Figure

    @classmethod
    def of(cls, figure: Figure, text: str) -> Self:
        quoted = cls(text)
        quoted.figure = figure
        return quoted


def number(kind: str, value: float, play: str = "", other: str = "", tiles: str = "") -> Quoted:
    """Return a figure as a whole number, for use as a part of a `Message`."""
    return Quoted.of(Figure(kind, round(value, 3), play, other, tiles), f"{value:.0f}")


def percent(kind: str, chance: float, play: str = "", other: str = "", tiles: str = "") -> Quoted:
    """Return a chance as a percentage, which is 0% or 100% only if the chance is exactly that."""
    text = f"{chance:.0%}"
    if 0 < chance < 1:
        text = {"0%": "under 1%", "100%": "over 99%"}.get(text, text)
    return Quoted.of(Figure(kind, round(chance, 3), play, other, tiles), text)


def figures_in(reason: str) -> tuple[Figure, ...]:
    """Return the figures that a reason quotes, in their order."""
    return tuple(part.figure for part in Message(reason).parts if isinstance(part, Quoted))
