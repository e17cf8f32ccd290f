"""People's names where room is short, among other text, and in the names of files."""

import unicodedata
from collections import defaultdict
from collections.abc import Iterable
from datetime import date
from hashlib import sha256

from ginnykub.records.names import name_key

_OPEN, _CLOSE = "\u2068", "\u2069"  # what lies between these cannot reorder the text around it
_TURNS_TEXT = {"R", "AL", "AN", "RLE", "RLO", "RLI", "LRE", "LRO", "LRI", "FSI", "PDI", "PDF"}
_LONGEST_SLUG = 48  # characters, of up to four bytes


def is_right_to_left(text: str) -> bool:
    return not text.isascii() and any(unicodedata.bidirectional(c) in _TURNS_TEXT for c in text)


def isolated(text: str) -> str:
    """So that a right-to-left name leaves the words and numbers beside it in their places."""
    return f"{_OPEN}{text.replace(_CLOSE, '')}{_CLOSE}" if is_right_to_left(text) else text


def labels_for(names: Iterable[str], most: int) -> dict[str, str]:
    """A label of about `most` letters for each name. Names that begin alike keep what differs."""
    letters = {name: _letters(name) for name in names}
    alike = defaultdict(list)
    for name, own in letters.items():
        alike[_cut(own, most)].append(name)
    labels: dict[str, str] = {}
    for label, group in alike.items():
        for name in group:
            others = [letters[other] for other in group if other != name]
            text = _telling_part(letters[name], others, most) if others else label
            labels[name] = f"{text} {len(labels) + 1}" if text in labels.values() else text
    return labels


def player_file(name: str) -> str:
    """Two players never get the same one, even where a disk ignores letter case."""
    key = name_key(name)
    slug = _slug(key)
    if slug.replace("-", " ") == key and slug.isascii():
        return f"{slug}.html"
    return f"{slug}-{sha256(key.encode(errors='replace')).hexdigest()[:8]}.html".lstrip("-")


def game_file(game_id: str, title: str, day: date | None, turn: int | None = None) -> str:
    """Such as `2026-12-18-friday-night-3f9a01c2b7.html`."""
    parts = [str(day or ""), _slug(name_key(title)), _slug(game_id), f"turn-{turn}" if turn else ""]
    return "-".join(filter(None, parts)) + ".html"


def _slug(text: str) -> str:
    """The letters of any script with their marks, and digits."""
    kept = (c if unicodedata.category(c)[0] in "LMN" else " " for c in text)
    return "-".join("".join(kept).split())[:_LONGEST_SLUG].rstrip("-")


def _letters(name: str) -> list[str]:
    """Each with the marks that belong to it."""
    letters: list[str] = []
    for character in name:
        if letters and unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf"):
            letters[-1] += character
        else:
            letters.append(character)
    return letters


def _cut(letters: list[str], most: int) -> str:
    return "".join(letters) if len(letters) <= most else "".join(letters[: most - 1]).rstrip() + "…"


def _telling_part(own: list[str], others: list[list[str]], most: int) -> str:
    """The start of a name, and the word in which it parts from the name most like it."""
    head = most // 3
    room = most - head - 1
    parting = min(max(_shared_start(own, other) for other in others), len(own) - 1)
    word = max((at + 1 for at in range(parting) if own[at] in " -"), default=0)
    start = word if parting - word < room - 1 else min(parting - 1, len(own) - room)
    if start <= head:
        return "".join(own[: parting + 1]) + "…" * (parting + 1 < len(own))
    return f"{''.join(own[:head]).rstrip()}…{_cut(own[start:], room)}"


def _shared_start(one: list[str], other: list[str]) -> int:
    """The number of letters."""
    differing = (at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b)
    return next(differing, min(len(one), len(other)))
