"""The wording of messages on pages, whose readers know neither notation nor finding codes."""

import re

from ginnykub.messages import FindingCode, Message, Notation, Phrase, UserText
from ginnykub.reporting.names import isolated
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
_TILE = re.compile(r"\b(10|[2-9AJQK])([CDHS])\b")


def worded(text: object) -> str:
    """Return a `Message` with suit symbols for its tiles and plain words for its finding codes.

    Text that is not a `Message`, and any part that a user typed, is not reworded.
    """
    return "".join(map(_worded_part, Message(text).parts))


def with_suits(notation: str) -> str:
    """Return record notation with suit symbols, and with a star for a joker, as in `★9♣`."""
    starred = notation.replace("*", "★")
    return _TILE.sub(lambda tile: f"{tile[1]}{SUIT_SYMBOLS[tile[2]]}\ufe0e", starred)


def _worded_part(part: str) -> str:
    match part:
        case Notation():
            return with_suits(part)
        case FindingCode():
            return FINDING_WORDS[part]
        case Phrase():
            return part.on_page
        case UserText():
            return isolated(part)
    return part
