"""Reading one line of tiles that has no place on a board, such as `(5H 6H 7H) 8H 9H:red`."""

import re

from ginnykub.errors import RecordError
from ginnykub.records.formats.typed_notation import TILE, normalised, read_number, with_brackets
from ginnykub.rules.board import CENTRE, COLOURS, PLAIN
from ginnykub.rules.loose_line import LineTile

# A play begins with a square, which is a letter and then a number. A line begins with a tile.
_LINE_START = re.compile(rf"[\s(,]*(?:[0-9*🃏]|joker|jk|{TILE}|[tjqka] [cdhs]\b)", re.IGNORECASE)
_LETTERS = {name: letter for letter, name in COLOURS.items()} | {"center": CENTRE}
# The colon may be left out before a colour's whole name.
_COLOUR = re.compile(rf"(?: ?: ?| (?=(?:{'|'.join(_LETTERS).upper()})\b))([A-Z]*)")
_EXAMPLE = "as in '(5H 6H 7H) 8H 9H:red'"


def is_line(text: str) -> bool:
    """Return whether a text is meant as a line with no board, and not as a turn."""
    return bool(_LINE_START.match(text))


def read_line(text: str) -> tuple[list[LineTile], int | None]:
    """Return the tiles of a line, and the score that is written after it, if any."""
    if re.search("ACROSS|DOWN", normalised(text)):
        raise RecordError(
            "A play starts with its square, as in 'H8 across 5H 6H 7H'. A square begins with its "
            "letter (H8), and a card ends with its suit (8H)."
        )
    words, equals, score = normalised(text).partition("=")
    tiles, are_old = with_brackets(_COLOUR.sub(" ", words))
    colours: dict[int, str] = {}
    for found in _COLOUR.finditer(words):
        before = re.sub("[()]", " ", _COLOUR.sub(" ", words[: found.start()]))
        place = len(with_brackets(before)[0]) - 1
        if place < 0 or place in colours:
            raise RecordError(f"Write one colour straight after its tile, {_EXAMPLE}.")
        colours[place] = colour_named(found[1])
    line = [
        LineTile(tile, colours.get(place, PLAIN), is_old)
        for place, (tile, is_old) in enumerate(zip(tiles, are_old, strict=True))
    ]
    return line, read_number(score) if equals else None


def colour_named(word: str) -> str:
    """Return the letter of the colour that has this name or first letter."""
    word = word.casefold()
    for name, letter in _LETTERS.items():
        if word in (name, name[0]):
            return letter
    raise RecordError(f"{word!r} is not a colour. Use yellow, green, red or blue, {_EXAMPLE}.")
