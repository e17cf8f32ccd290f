"""Reading, comparing and finding players' names."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from functools import lru_cache

from ginnykub.errors import RecordError, did_you_mean
from ginnykub.game.record import one_line
from ginnykub.records import limits
from ginnykub.rules.flow import PLAYERS

# Phones replace typed quotes and hyphens with typographic ones. The view `alias_keys` has this too.
_SAME_PUNCTUATION = {"'": "‘’ʼ′`", '"': "“”", "-": "‐–—"}
_TO_PLAIN = {ord(other): plain for plain, others in _SAME_PUNCTUATION.items() for other in others}


@lru_cache(maxsize=1024)
def name_key(name: str) -> str:
    """Return the key by which names match, whatever keyboard their punctuation was typed on."""
    return title_key(name).translate(_TO_PLAIN)


def title_key(name: str) -> str:
    """Return a key that ignores letter case, spacing, Unicode form and a closing full stop.

    The catalogue stores it for each game's name and `verify` checks it, so it must never change.
    """
    key = unicodedata.normalize("NFKC", one_line(name)).casefold()
    return key.rstrip(".") or key


@lru_cache(maxsize=256)
def read_players(text: str) -> tuple[str, ...]:
    """Return the names in a comma-separated list. A name with a comma is in double quotes."""
    text = one_line(text)
    names = next(csv.reader([text], skipinitialspace=True), [])
    if len(names) == 1:
        names = re.split(r"[;，、]| (?:and|&|vs?\.?) ", text, flags=re.IGNORECASE)
    return validate_players([name for name in map(one_line, names) if name])


def validate_players(names: Sequence[str]) -> tuple[str, ...]:
    """Return the names, or raise `RecordError` if a game cannot have them as its players."""
    if len(names) not in PLAYERS:
        raise RecordError(
            f"A game has {PLAYERS[0]} to {PLAYERS[-1]} players, not {len(names)}. "
            "List them as in 'Players: North, South'."
        )
    if len(set(map(name_key, names))) < len(names):
        raise RecordError("Two players have the same name. Give each their own.")
    if not all(0 < len(name) <= limits.NAME for name in names):
        raise RecordError(f"A player's name has from 1 to {limits.NAME} characters.")
    return tuple(names)


def players_text(players: Sequence[str]) -> str:
    """Return the names as the value of a `Players:` line, which `read_players` reads back."""
    return ", ".join(
        '"' + name.replace('"', '""') + '"' if "," in name or name.startswith('"') else name
        for name in players
    )


def seat_of(name: str, players: Sequence[str]) -> int:
    keys = list(map(name_key, players))
    if name_key(name) not in keys:
        raise RecordError(f"{name!r} is not one of the players. {did_you_mean(name, players)}")
    return keys.index(name_key(name))


def is_misspelling(typed: str, name: str) -> bool:
    """Return whether `typed` could be a misspelling of `name`, or a shorter or longer form."""
    one, other = sorted((name_key(typed), name_key(name)), key=len)
    if re.findall(r"\d+", one) != re.findall(r"\d+", other):
        return False
    if other.startswith(one + " "):  # `North Smith` may be North, but `North to` is not
        return not max(typed, name, key=len).split()[-1].islower()
    if other.startswith(one) or (len(one) > 2 and sorted(one) == sorted(other)):
        return True
    return SequenceMatcher(None, one, other).ratio() >= (0.76 if len(one) > 3 else 0.66) or (
        len(one) == len(other) > 3 and sum(map(str.__ne__, one, other)) == 1
    )


def leading_names(text: str, players: tuple[str, ...]) -> Iterator[tuple[int, str]]:
    """Yield the seat of each player whose name starts `text`, with the text after the name.

    Longer names come first.
    """
    if not text.isascii():
        text = unicodedata.normalize("NFC", text)
    for seat, pattern in _name_patterns(players):
        if match := pattern.match(text):
            yield seat, text[match.end() :]


@lru_cache(maxsize=64)
def _name_patterns(players: tuple[str, ...]) -> list[tuple[int, re.Pattern[str]]]:
    patterns = []
    for seat, name in sorted(enumerate(players), key=lambda pair: -len(pair[1])):
        forms = dict.fromkeys((unicodedata.normalize("NFC", name), name_key(name)))
        either_form = "|".join(r"\s+".join(map(_word_pattern, form.split())) for form in forms)
        patterns.append((seat, re.compile(rf"(?:{either_form})(?=[\s:：,=\[]|$)", re.IGNORECASE)))
    return patterns


def _word_pattern(word: str) -> str:
    forms = (plain + _SAME_PUNCTUATION.get(plain, "") for plain in word.translate(_TO_PLAIN))
    return "".join(f"[{re.escape(letters)}]" for letters in forms)
