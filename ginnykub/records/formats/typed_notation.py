"""Reading tiles, plays and actions in every spelling that people type."""

import re
import unicodedata
from functools import lru_cache

from ginnykub.errors import RecordError
from ginnykub.game.record import PASS, UNKNOWN, Action, LastRack, swap_of
from ginnykub.records import limits
from ginnykub.rules.house import HOUSE_RULES, HouseRules, house_rules
from ginnykub.rules.plays import Play
from ginnykub.rules.squares import ACROSS, DOWN, square_from
from ginnykub.rules.tiles import AS_HELD, TILES, Tile, Tiles, as_held

_SYMBOLS = str.maketrans(
    dict(zip("♣♧♦♢♥♡❤♠♤", "CCDDHHHSS", strict=True))
    | dict.fromkeys("\ufe0e\ufe0f\u200e\u200f", "")
    | dict.fromkeys("→➡", " ACROSS ")
    | dict.fromkeys("↓⬇", " DOWN ")
    | dict.fromkeys("−–—", "-")
    | {"🃏": "*", "、": ","}
)
_SPELLINGS = TILES | {text.replace("10", "T"): tile for text, tile in TILES.items()}
_DIRECTIONS = {"ACROSS": ACROSS, "A": ACROSS, "DOWN": DOWN, "D": DOWN}
_JOKER_WORD = re.compile(r"JOKER|JK(?![CDHS]\b)")
_SPLIT_TILE = re.compile(r"\b(10|[2-9TJQKA]) +([CDHS])\b")
_RUN_TOGETHER = re.compile(r"\*?(?:10|[2-9TJQKA])[CDHS]")
_PLAY = re.compile(r"[ ,]*([A-Z]) ?([0-9]{1,2})(?![0-9])[ ,]*([A-Z]+)(?![A-Z])(.*)")
_ONE_TILE = re.compile(
    r"[ ,]*([A-Z][0-9]{1,2})[ ,]+(\*?(?:10|[2-9TJQKA]) ?[CDHS]|\*(?:10|[2-9TJQKA])?)[ ,]*"
)
_NUMBER = re.compile(r"[+-]?[0-9]{1,9}(?:[.,]0{1,2})?")
# A rack that begins with a plus sign and a tile, either alone or in a turn's brackets.
_ADDED_RACK = re.compile(
    r"(?:^|(?<=\[))\s*\+\s*(?:(?:10|[2-9tjqka]) ?(?:[cdhs]|\ufe0f?[♠-♧❤])|[*🃏]|joker|jk)[^\]]*",
    re.IGNORECASE,
)
_UNPAIRED = "The round brackets do not match. Write old tiles as in (5H 6H)."
_EXAMPLE = "as in 'H8 across 5H 6H 7H'"

TILE = r"(?:10|[2-9tjqka])(?:[cdhs]|\ufe0f?[♠-♧❤][\ufe0e\ufe0f]?)"  # a pattern, for any letter case

# The start of an action. It distinguishes a turn from a title or a header, and ends the name.
ACTION_START = re.compile(
    r"\[|\?|\b(?:swap(?:s|ped)?|pass(?:e[sd])?)\b"
    r"|\b[a-z] ?[0-9]{1,2}[\s,]*(?:(?:across|down|a|d)\b|[→↓➡⬇])"
    rf"|\b[a-z][0-9]{{1,2}}[\s,]+(?:{TILE}(?!\w)|[*🃏]|joker|jk)",
    re.IGNORECASE,
)


def normalised(text: str) -> str:
    """Return a text in capitals, with its symbols spelt out and with single spaces."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_SYMBOLS))
    text = " ".join(text.upper().split())
    return _JOKER_WORD.sub("*", text) if "JK" in text or "JOKER" in text else text


def read_number(text: str, what: str = "score") -> int:
    """Read a whole number, which may be written as `50.0` by a spreadsheet."""
    if len(text) < 10 and text.isdecimal():
        return int(text)
    digits = normalised(text).replace(" ", "")
    if not _NUMBER.fullmatch(digits) or re.search(r"\d\s+\d", text):
        raise RecordError(f"{text.strip()!r} is not a {what}. Write a whole number, such as 35.")
    return int(digits.replace(",", ".").partition(".")[0])


def read_rack(text: str) -> Tiles:
    """Read a rack. `-` is an empty one, and `?` is an unknown tile, which is left out."""
    try:
        if len(exact := text.split()) <= limits.TILES:
            return tuple(map(AS_HELD.__getitem__, exact))
    except KeyError:
        pass  # the fast path reads only the spelling that exports use
    words = normalised(text).strip("[]").replace(",", " ").replace("?", " ")
    return () if words.strip() in ("-", "NONE") else as_held(_parse_tiles(words))


def read_tiles(text: str) -> Tiles:
    """Read tiles as they lie on the board, where a joker may name a card."""
    return _parse_tiles(normalised(text))


def split_plus(text: str) -> tuple[str, bool]:
    """Return a rack or a turn without its rack's plus signs, and whether there were any.

    A rack such as `[+5H 6H]` lists only the tiles to add to those that are already known.
    """
    text, found = _ADDED_RACK.subn(lambda rack: rack[0].replace("+", " "), text, count=1)
    return text, bool(found)


def read_last_rack(text: str) -> LastRack:
    """Read a last rack as its tiles, or as its value with or without a minus sign."""
    points = re.fullmatch(r"[−–-]? ?([0-9]{1,6})(?:[.,]0+)?(?: ?(?:points?|pts?))?", text.strip())
    return int(points[1]) if points else read_rack(text)


@lru_cache(maxsize=64)
def read_rules(text: str) -> HouseRules:
    """Read house rules, allowing spaces or any dash between the words of a name."""
    words = text.casefold()
    for name in HOUSE_RULES:
        words = re.sub(r"[\s_–-]+".join(name.split("-")), name, words)
    names = re.split(r"[\s,;]+", words)
    return house_rules(name for name in names if name not in ("", "none", "standard", "-"))


def read_plays(text: str, most: int = limits.PLAYS) -> tuple[Play, ...]:
    return _parse_plays(normalised(text), text, most)


def _parse_plays(words: str, typed: str, most: int) -> tuple[Play, ...]:
    if words[:1].isalpha() and ";" not in words:
        return (_parse_play(words, typed),)
    parts = [part for part in words.split(";") if part.strip(" ,")]
    if not parts:
        raise RecordError(f"The play is missing. Write it {_EXAMPLE}, or 'swap', 'pass' or '?'.")
    if len(parts) > most:
        raise RecordError(f"There are {len(parts)} plays here; the limit is {most}.")
    return tuple([_parse_play(part, typed) for part in parts])


def read_action(text: str) -> Action:
    words = normalised(text).strip(" ,.")
    if words in ("PASS", "?"):
        return PASS if words == "PASS" else UNKNOWN
    if not words.startswith("SWAP"):
        return Action._make(("play", _parse_plays(words, text, limits.PLAYS), (), None))
    what = words[4:].strip(" ,:")
    if not _NUMBER.fullmatch(what):
        return swap_of(read_rack(what))
    if (number := read_number(what)) < 1:
        raise RecordError("A swap returns at least one tile. Write the number, or just 'swap'.")
    return Action("swap", number=number)


def read_turn(text: str) -> tuple[Tiles, Action, int | None]:
    """Read the rack, the action and the written score that follow a player's name."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text)
    text, equals, score = text.strip(" \t,:").partition("=")
    rack: Tiles = ()
    if text.startswith("["):
        inside, closed, text = text[1:].partition("]")
        if not closed:
            raise RecordError("The rack has no closing ']'. Write it as in [5H 6H 7H].")
        rack = read_rack(inside)
    return rack, read_action(text), read_number(score.strip(" ,.")) if equals else None


def read_move(text: str, rack: Tiles) -> Action:
    """Return the action typed by the player who holds `rack`, which may be `swap all`."""
    return swap_of(rack) if text.casefold().split() == ["swap", "all"] else read_turn(text)[1]


def _parse_play(part: str, typed: str) -> Play:
    match = _PLAY.fullmatch(part)
    if not (match and match[3] in _DIRECTIONS) and (alone := _ONE_TILE.fullmatch(part)):
        return Play(square_from(alone[1]), ACROSS, _parse_tiles(alone[2]), (False,))
    if not match:
        raise RecordError(
            f"{_as_typed(part.strip(), typed)!r} is not a play. Give the square, the direction "
            f"and the tiles, {_EXAMPLE}; or 'swap', 'pass' or '?'."
        )
    column, row, direction, rest = match.groups()
    if direction not in _DIRECTIONS:
        word = _as_typed(direction, typed)
        raise RecordError(f"{word!r} is not a direction. Write 'across' or 'down', {_EXAMPLE}.")
    tiles, bracketed = with_brackets(rest)
    if not 0 < len(tiles) <= limits.TILES:
        raise RecordError(f"A play lists from 1 to {limits.TILES} tiles, {_EXAMPLE}.")
    return Play._make((square_from(column + row), _DIRECTIONS[direction], tiles, bracketed))


def with_brackets(text: str) -> tuple[Tiles, tuple[bool, ...]]:
    """Return the tiles of a play, and for each whether it stands in brackets."""
    before, opens, text = text.partition("(")
    tiles = _parse_tiles(before)
    bracketed = (False,) * len(tiles)
    if opens:
        inside, closes, after = text.partition(")")
        if not closes or after.count("(") > limits.TILES:
            raise RecordError(_UNPAIRED)
        old = _parse_tiles(inside)
        tiles, bracketed = tiles + old, bracketed + (True,) * len(old)
        if after:
            later, flags = with_brackets(after)
            return tiles + later, bracketed + flags
    return tiles, bracketed


def _parse_tiles(text: str) -> Tiles:
    try:
        tiles = tuple(map(_SPELLINGS.__getitem__, text.split()))
    except KeyError:
        if "(" in text or ")" in text:
            raise RecordError(_UNPAIRED) from None
        words = _SPLIT_TILE.sub(r"\1\2", text.replace(",", " ")).split()
        tiles = tuple(tile for word in words for tile in _split_tiles(word))
    if len(tiles) > limits.TILES:
        raise RecordError(f"There are {len(tiles)} tiles here; the limit is {limits.TILES}.")
    return tiles


def _split_tiles(word: str) -> list[Tile]:
    """Return the tiles in a word such as `5H` or `5H6H7H`, or raise `RecordError`."""
    parts = [word] if word in _SPELLINGS else _RUN_TOGETHER.findall(word)
    if "".join(parts) != word:
        ace = " An ace is A." if re.fullmatch(r"\*?1[CDHS]", word) else ""
        raise RecordError(
            f"{word!r} is not a tile. Write a rank (A, 2 to 10, J, Q, K) and then a suit "
            f"(C, D, H, S), as in 7H; a joker is * or *7H.{ace}"
        )
    return [_SPELLINGS[part] for part in parts]


def _as_typed(words: str, typed: str) -> str:
    """Return the part of `typed` that was normalised to `words`, to quote in an error message."""
    at = typed.upper().find(words)
    return typed[at : at + len(words)] if at >= 0 else words
