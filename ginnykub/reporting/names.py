"""Players' names as short labels, within other text, and in the names of files."""

import re
import shlex
import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from hashlib import sha256

from ginnykub.records.atomic_write import is_reserved_on_windows
from ginnykub.records.names import name_key

_OPEN, _CLOSE = "\u2068", "\u2069"  # the characters that open and close a Unicode isolate
# The bidirectional classes of right-to-left characters, and of those that control direction.
_BIDI_CLASSES = {"R", "AL", "AN", "RLE", "RLO", "RLI", "LRE", "LRO", "LRI", "FSI", "PDI", "PDF"}
_LONGEST_SLUG = 48  # in characters, each of which may take four bytes of a file name


def is_right_to_left(text: str) -> bool:
    """Return whether text has a character that could reverse the direction of the text near it."""
    return not text.isascii() and any(unicodedata.bidirectional(c) in _BIDI_CLASSES for c in text)


def isolated(text: str) -> str:
    """Wrap right-to-left text in Unicode isolates, so that it cannot reorder the words near it."""
    return f"{_OPEN}{text.replace(_CLOSE, '')}{_CLOSE}" if is_right_to_left(text) else text


def labels_for(names: Iterable[str], most: int) -> dict[str, str]:
    """Return a distinct label of about `most` letters for each name.

    Names that begin alike are shortened so as to keep the part in which they differ.
    """
    letters = {name: _letters(name) for name in names}
    alike = defaultdict(list)
    for name, own in letters.items():
        alike[_shortened(own, most)].append(name)
    labels: dict[str, str] = {}
    for label, group in alike.items():
        for name in group:
            others = [letters[other] for other in group if other != name]
            text = _distinguishing_label(letters[name], others, most) if others else label
            labels[name] = f"{text} {len(labels) + 1}" if text in labels.values() else text
    return labels


def player_file(name: str) -> str:
    """Return the file name of a player's page.

    Two players never get the same name, even on a file system that ignores letter case, and
    nobody gets a name that Windows reserves.
    """
    key = name_key(name)
    slug = _slug(key)
    if slug.replace("-", " ") == key and slug.isascii() and not is_reserved_on_windows(slug):
        return f"{slug}.html"
    return f"{slug}-{sha256(key.encode(errors='replace')).hexdigest()[:8]}.html".lstrip("-")


def game_file(game_id: str, title: str, day: date | None, turn: int | None = None) -> str:
    """Return a file name such as `2026-12-18-friday-night-3f9a01c2b7.html`.

    The name is for the game's page or, if `turn` is given, for that turn's dispute sheet.
    """
    parts = [str(day or ""), _slug(name_key(title)), _slug(game_id), f"turn-{turn}" if turn else ""]
    return "-".join(filter(None, parts)) + ".html"


def _slug(text: str) -> str:
    """Return the words of a text joined by hyphens, with only letters, accents and digits."""
    characters = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "-".join("".join(characters).split())[:_LONGEST_SLUG].rstrip("-")


def _letters(name: str) -> list[str]:
    """Split a name into letters, keeping each with its accents and other combining characters."""
    letters: list[str] = []
    for character in name:
        if letters and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _shortened(letters: list[str], most: int) -> str:
    return "".join(letters) if len(letters) <= most else "".join(letters[: most - 1]).rstrip() + "…"


def _distinguishing_label(own: list[str], others: list[list[str]], most: int) -> str:
    """Return the start of a name, and the word in which it differs from the most similar one."""
    head = most // 3
    room = most - head - 1
    difference = min(max(_common_prefix_length(own, other) for other in others), len(own) - 1)
    word = max((at + 1 for at in range(difference) if own[at] in " -"), default=0)
    start = word if difference - word < room - 1 else min(difference - 1, len(own) - room)
    if start <= head:
        return "".join(own[: difference + 1]) + "…" * (difference + 1 < len(own))
    return f"{''.join(own[:head]).rstrip()}…{_shortened(own[start:], room)}"


def _common_prefix_length(one: list[str], other: list[str]) -> int:
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))


def shell_word(text: str) -> str:
    """Return text as one word of a command that the user can copy into a shell."""
    if re.fullmatch(r"[\w '.-]+", text):  # double quotes work on Windows too
        return f'"{text}"' if re.search("[ ']", text) else text
    return shlex.quote(text)
