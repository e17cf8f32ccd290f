"""Reading what follows a player's name: the turn, its score, a total and a remark."""

import re
import unicodedata
from functools import cache
from typing import NamedTuple

from ginnykub.errors import RecordError
from ginnykub.game.record import UNKNOWN, Action, one_line
from ginnykub.records.formats.typed_notation import ACTION_START, TILE, read_turn
from ginnykub.rules.tiles import Tiles

PLAY_LIKE = re.compile(rf"\b[a-z][0-9]{{1,2}}\b.*\b{TILE}(?!\w)", re.IGNORECASE)
COMMENT = re.compile(r"#|(?<!:)//")
_TILES = (
    rf"(?:(?:\*|🃏|joker|jk)? ?(?:{TILE}|(?:10|[2-9tjqka]) [cdhs])(?:\*?{TILE}){{0,40}}"
    r"|(?:\*|🃏|joker|jk)(?:10|[2-9tjqka])?)(?![\w'’])"
)
_PLAY_START = r"[a-z] ?[0-9]{1,2}(?![0-9])(?:[ ,]*(?:(?:across|down|a|d)(?![a-z])|[→↓➡⬇]\ufe0f?))?"
_PLAY = rf"{_PLAY_START}(?:[ ,]*+(?:{_TILES}|\((?:[ ,]*+{_TILES})++[ ,]*\)))++"
_ACTION = (
    r"(?P<rack>\[[^\]]*\])?[ ,]*(?:"
    rf"(?P<plays>{_PLAY}(?:[ ,]*;[ ,;]*{_PLAY})*+)"
    rf"|swap(?:s|ped)?\b(?P<swapped>(?:[ ,:]*+{_TILES})++|[ :]*[1-9](?![0-9])(?: tiles?\b)?|)"
    r"|(?P<passed>pass(?:e[sd])?\b)|(?P<unknown>\?))?"
)
_POINTS = r"[0-9]{1,9}(?:[.,]00?)?(?![0-9]|[.,:/][0-9]{1,2}:|[.,:][0-9])"
_UNIT = r"(?: ?(?:points?|pts?|p|punkte?|pkt|puntos|punti|pontos|punten)\b\.?)?(?!\w)"
_SCORE = re.compile(
    r"[ ,;:!]*(?P<prefix>=>?|->|→|[-–—|](?= )|(?:for|scores?d?|got)\b:?)? ?(?P<open>[(\[])? ?"
    rf"(?P<sign>[+−-]?) ?(?P<points>{_POINTS}){_UNIT}(?(open) ?[)\]])",
    re.IGNORECASE,
)
_TOTAL = (
    r",? ?(?P<open>[(\[])? ?(?P<prefix>=>?|->|→|[/|]|[-–—](?= )|(?:total|tot|sum|now|makes)\b:?)? ?"
    rf"(?P<sign>[+−-]?)(?P<points>{_POINTS}){_UNIT}(?: total\b)?(?(open) ?[)\]])"
)
_REMARK_START = re.compile(r"""[-–—]+ |[("“„«'!]|[^\w\s=+*/×,.;:)\]\[?-]|[:;]-?[()DP]""")
_WORD_OF_A_PLAY = (
    r"(?!(?:a|i|to|at|an) \w\w\w)"
    r"(?:\w|[ajqkt]\w|across|down|ace|jack|queen|king|ten|joker|of|and|plus"
    r"|two|three|four|five|six|seven|eight|nine|clubs?|diamonds?|hearts?|spades?)\b"
)
_OLD_TILES = rf"\( ?(?:[\d*]|\w\w\b[ ,]*(?:[\d*)]|{TILE}(?!\w)|$)|.[♠-♧❤])"
_TIME = re.compile(r"\b[0-9]{1,2}:[0-9]{2}(?::[0-9]{2})?(?: ?[ap]m\b)?", re.IGNORECASE)


class ParsedTurn(NamedTuple):
    """The part of a turn's line that follows the player's name."""

    rack: Tiles
    action: Action
    claimed: int | None  # the written score
    total: int | None = None  # the player's running total
    remark: str = ""
    is_bare: bool = False  # whether the score has no `=` or `+` to show that it is one
    is_score_alone: bool = False  # whether there is no action at all, not even `?`
    may_be_talk: bool = False  # whether it may be talk, like `pass the tea` or `5 minutes`

    @property
    def may_lack_a_suit(self) -> bool:
        """Return whether the score could be a tile with no suit, as the 7 of `5H 6H 7` could."""
        return self.is_bare and self.action.kind == "play" and self.claimed in range(2, 11)


_DEFAULT_FIELDS = tuple(ParsedTurn._field_defaults.values())


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    """Compile a long pattern when it is first used, since a tidy record needs none of them."""
    return re.compile(pattern, re.IGNORECASE)


def read_written_turn(text: str) -> ParsedTurn:
    """Parse the text after a player's name, strictly if possible, or raise `RecordError`."""
    try:
        return ParsedTurn._make(read_turn(text) + _DEFAULT_FIELDS)
    except RecordError:
        plain = COMMENT.split(text, maxsplit=1)[0]
        if written := _read_loosely(one_line(unicodedata.normalize("NFKC", plain)).strip(" ,:")):
            return written
    return ParsedTurn(*read_turn(plain))  # this raises the error that explains what is wrong


def starts_with_score(text: str) -> bool:
    return bool(_SCORE.match(text))


def _read_loosely(text: str) -> ParsedTurn | None:
    """Parse a turn among other words, or return None if they may be a mistyped part of it."""
    if text in ("-", "–", "—"):
        return ParsedTurn((), UNKNOWN, 0, is_score_alone=True)
    found = _compiled(_ACTION).match(text)
    assert found  # every part is optional
    tail, action = text[found.end() :], _action_text(found)
    before = ""
    if action and not _SCORE.match(tail) and "=" in tail and tail.count("(") == tail.count(")"):
        at = tail.index("=")
        if tail.count("(", 0, at) == tail.count(")", 0, at):
            before, tail = tail[:at], tail[at:]
    score = _SCORE.match(tail)
    if not (score or action):
        return None
    total = _compiled(_TOTAL).match(tail, score.end()) if score else None
    last = total or score
    after = tail[last.end() :] if last else tail
    remarks = [
        _remark(before, action, follows_action=True),
        _remark(after, action, follows_action=not score),
    ]
    if None in remarks:
        return None
    rack, parsed, _ = read_turn(f"{found['rack'] or ''} {action or '?'}")
    remark = " ".join(filter(None, remarks))
    written = ParsedTurn(rack, parsed, None, remark=remark, is_score_alone=not action)
    if score:
        written = _with_numbers(written, score, total)
    is_doubtful = not action and written.is_bare if score else parsed.kind != "play"
    is_talk = is_doubtful and remark[:1].isalpha() and not (rack or parsed.tiles or total)
    return written._replace(may_be_talk=is_talk)


def _action_text(found: re.Match[str]) -> str:
    if found["swapped"] is not None:
        return "swap " + re.sub("(?i)tiles?", "", found["swapped"])
    return "pass" if found["passed"] else found["plays"] or found["unknown"] or ""


def _with_numbers(
    written: ParsedTurn, score: re.Match[str], total: re.Match[str] | None
) -> ParsedTurn:
    is_explicit = score["sign"] == "+" or score["prefix"] not in (None, "-", "–", "—", "|")
    if total and total["sign"] == "+":
        if is_explicit:
            raise RecordError("There are two scores here. Write their sum, as in '= 35'.")
        return written._replace(claimed=_points(total), total=_points(score))  # `85 (+35)`
    written = written._replace(
        claimed=_points(score), total=_points(total) if total else None, is_bare=not is_explicit
    )
    if total and total["prefix"] == "=" and written.may_lack_a_suit:
        raise RecordError(f"{score['points']!r} is not a tile. Give it a suit, as in 7H.")
    return written


def _points(found: re.Match[str]) -> int:
    points = int(re.split("[.,]", found["points"])[0])
    return -points if found["sign"] in ("-", "−") else points


def _remark(text: str, action: str, follows_action: bool) -> str | None:
    """Return the remark in `text`, which may be empty, or None if it may be part of the turn."""
    if not text.strip(" ,;.!"):
        return ""
    remark = text.lstrip(" ,;.!")
    words = _TIME.sub("", remark).strip()
    if not words or words.strip("?!") == "":
        return remark
    has_digit = bool(re.search(r"\d", words))
    if words[0] in '("“„«':
        is_tiles = follows_action and _compiled(_OLD_TILES).match(words)
        return None if is_tiles else remark
    if "=" in words or PLAY_LIKE.search(words) or (has_digit and action in ("", "?")):
        return None
    if follows_action and has_digit:
        return None
    if re.match(r"[^\W\d]+[ :]+(?:swap|pass)\b", words, re.IGNORECASE) and has_digit:
        return None
    if _REMARK_START.match(words) or text.lstrip().startswith("!"):
        return remark.lstrip("-–— ")
    if not words[0].isalpha() or ACTION_START.match(words):
        return None
    ends_in_word = re.search(r"\b(?:[aA][shd])$", action)  # `as`, `ah` and `ad` are aces too
    if follows_action and (
        _compiled(_WORD_OF_A_PLAY).match(words) or ends_in_word or len(words) < 3
    ):
        return None
    return remark
