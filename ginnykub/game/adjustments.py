"""Parsing of `Penalty:` and `Bonus:` lines.

Release 1.0.0 stored these lines as ordinary headers, so the fold has to parse them too.
"""

import re
from collections.abc import Sequence

from ginnykub.game.record import Adjustment, Heading

ADJUSTING = ("penalty", "bonus")
_POINTS = re.compile(r"[\s:,=]*([+−–-]?)\s*([0-9]{1,6})(?![0-9]|[.,][0-9])[\s,:.–—-]*(.*)")


def read_adjustments(key: str, text: str, players: Sequence[str]) -> list[Adjustment] | None:
    """Parse the value of a `Penalty:` or `Bonus:` line, or return None if it is malformed.

    The value is like `North 20 too slow`, or several of those separated by `;`.
    """
    found: list[Adjustment] = []
    for part in text.split(";"):
        if adjustment := _read_one(key.casefold(), part.strip(), players):
            found.append(adjustment)
        elif not found:
            return None
        elif part.strip():
            found[-1] = found[-1]._replace(reason=f"{found[-1].reason};{part}".strip("; "))
    return found


def split_off_adjustments(heading: Heading) -> tuple[Heading, list[Adjustment]]:
    """Return a heading without its penalty and bonus headers, and those as adjustments."""
    headers, adjustments = [], []
    for key, text in heading.headers:
        if key.casefold() in ADJUSTING and (found := read_adjustments(key, text, heading.players)):
            adjustments += found
        else:
            headers.append((key, text))
    return heading._replace(headers=tuple(headers)) if adjustments else heading, adjustments


def _read_one(key: str, text: str, players: Sequence[str]) -> Adjustment | None:
    for seat, name in sorted(enumerate(players), key=lambda pair: -len(pair[1])):
        is_named = text[: len(name)].casefold() == name.casefold()
        if not (is_named and (match := _POINTS.fullmatch(text[len(name) :]))):
            continue
        sign, points, reason = match[1], int(match[2]), match[3]
        if points and sign in (("", "+") if key == "bonus" else ("", "-", "−", "–")):
            return Adjustment(seat, points if key == "bonus" else -points, reason)
    return None
