"""The referee's sentences for people who know neither the record's notation nor its codes."""

import re
from collections.abc import Collection

from ginnykub.reporting.names import is_right_to_left, isolated
from ginnykub.rules.tiles import SUIT_SYMBOLS

FINDING_WORDS = {
    "off-board": "a tile off the board",
    "square-taken": "a tile on a covered square",
    "centre-first": "a first play off the centre",
    "not-connected": "an unconnected play",
    "sections-join": "joined sections",
    "covers-start": "a second start square",
    "bad-line": "a line that is no meld or run",
    "two-sections": "plays in two sections",
    "must-play": "a play that had to be made",
    "box-empty": "a swap with an empty box",
    "box-not-empty": "a pass with tiles in the box",
    "wrong-score": "a wrong score",
    "wrong-total": "a wrong total",
    "wrong-tile": "a misread tile",
    "not-in-rack": "a tile that was not on the rack",
    "rack-mismatch": "an impossible rack",
    "too-many-copies": "too many copies of a tile",
    "out-of-turn": "a turn out of order",
    "ended-early": "an early end",
}
_CODE = re.compile(rf"(no )?\b({'|'.join(FINDING_WORDS)})\b")
_TILE = re.compile(r"(\*?)\b(10|[2-9AJQK])([CDHS])\b")
_PHRASES = {
    "write 'Ended: agreed'": "say so with the last racks",
    "The end has a new finding,": "The game now has",
    "has a new finding,": "now has",
    "no longer has the finding": "no longer has",
}


def plain(text: str, names: Collection[str] = ()) -> str:
    """Whatever is in `names`, which is what people typed, stays as it is, and in its own place."""
    kept = "|".join(map(re.escape, sorted(filter(_is_at_risk, names), key=len, reverse=True)))
    parts = re.split(rf"((?<!\w)(?:{kept})(?!\w))", text) if kept else [text]
    return "".join(isolated(part) if at % 2 else _plain(part) for at, part in enumerate(parts))


def _is_at_risk(name: str) -> bool:
    return bool(_CODE.search(name) or _TILE.search(name)) or is_right_to_left(name)


def _plain(text: str) -> str:
    for phrase, words in _PHRASES.items():
        text = text.replace(phrase, words)
    text = _CODE.sub(lambda m: f"{'no finding of ' if m[1] else ''}{FINDING_WORDS[m[2]]}", text)
    text = re.sub(r"(?<!\S)\*(?![^\s.,;)\]])", "★", text)
    return _TILE.sub(lambda m: f"{'★' if m[1] else ''}{m[2]}{SUIT_SYMBOLS[m[3]]}\ufe0e", text)
