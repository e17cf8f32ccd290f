"""Cutting a text record into lines, and reading each line without regard to the others."""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from ginnykub.errors import RecordError
from ginnykub.records import limits
from ginnykub.records.dates import read_date
from ginnykub.records.formats.game_builder import HEADER_KEYS, SourceLine
from ginnykub.records.formats.typed_notation import ACTION_START, read_turn
from ginnykub.records.formats.written_turns import (
    COMMENT,
    PLAY_LIKE,
    ParsedTurn,
    read_written_turn,
    starts_with_score,
)
from ginnykub.records.names import leading_names
from ginnykub.records.source import Source

HEADER = re.compile(r"([^\W\d_][\w -]{0,39}?)\s*[:：](.*)")
NUMBERED = re.compile(r"([0-9]{1,5})(?:\s*[.):]\s*|\s+)")
KEYWORDS = frozenset((*HEADER_KEYS, "note"))
EXAMPLE = "as in '1. North H8 across 5H 6H 7H'"
_NUMBER_FORMS = re.compile(
    r"(?:(?:turn|move) ?\.?([0-9]{1,5})\b[ .):–—-]*|[(\[]([0-9]{1,5})[)\]]\s*"
    r"|([0-9]{1,5})(?:\s*[-–—/|]\s+|\.\)\s*))(?=[^\W\d])",
    re.IGNORECASE,
)
_BULLETS = re.compile(
    r"(?:[•·◦▪▫‣⁃●○■□►▶➤☐☑✓✔✅>]\ufe0f?\s*|[-–—*+]++\s+|[-–—](?=[^\W\d])"
    r"|\[[ xX]\]\s*|[a-z]\)\s+)+"
)
_EMPHASIS = re.compile(r"(\*\*?|__?)([^\W_][^*_]{0,99}?)(?<! )\1(?=[\s:]|$)")
_CHAT_HINT = re.compile(r"[:.h](?:(?<=[0-9].)|(?<=[0-9] h) )[0-9][0-9]")
_ACTION = re.compile(r" (?:[A-Za-z][0-9]{1,2} (?:across|down|a|d)|swap) ")
_SQUARE = re.compile(r"\b[a-z][0-9]{1,2}\b", re.IGNORECASE)
_AFTER_NAME = re.compile(r"[\s:：,]*(?:(?:[-–—|→>]+|plays|played)\s+)?", re.IGNORECASE)
_END_OF_NAME = re.compile(r"(?:\s+(?:[-–—|→>]+|plays|played|scores|scored|got))?[\s:：,]*$")
_FIRST_NUMBER = re.compile(r"[:：=]\s*[+−-]?\d|\s[(+−-]?\d")


@dataclass(slots=True)
class TextLine:
    """A line of a text record, with its place in the file and, in a chat, its sender."""

    number: int
    text: str
    after_gap: bool = False  # whether a blank line stands above it
    sender: str | None = None  # in a chat: who wrote it, or "" if the stamp names no one
    day: str = ""  # in a chat: the date of its stamp, as written
    key: str = field(init=False)  # the header's key in lower case, or "" if it is not a header
    has_action: bool = field(init=False)  # whether it clearly has a play or a swap

    def __post_init__(self) -> None:
        self.key = header_key(self.text) if ":" in self.text or "：" in self.text else ""
        self.has_action = _ACTION.search(self.text) is not None


@dataclass(slots=True, eq=False)
class ParsedLine:
    """What one line of a text record says. Variables of this type are called entries.

    It is a header if it has a `key`, a turn if it has `written` or `error`, and otherwise loose
    text.
    """

    line: TextLine
    key: str = ""
    value: str = ""
    number: int | None = None  # the turn number that is written on the line
    name: str = ""  # the player's name
    written: ParsedTurn | None = None  # the turn, if it could be read
    error: RecordError | None = None  # the reason why it could not
    by_sender: bool = False  # whether `name` is the chat's sender, as the line names no player
    is_talk: bool = False  # whether it looked like a turn, but was found to be loose text
    word: str = field(init=False)  # the key in lower case

    def __post_init__(self) -> None:
        self.word = self.key.casefold()

    def refuse(self, problem: str) -> None:
        """Make this a turn that cannot be read, so that the problem is reported with its line."""
        self.written, self.error = None, RecordError(problem)

    @property
    def place(self) -> SourceLine:
        return SourceLine._make((self.line.number, self.line.text))

    @property
    def is_turn(self) -> bool:
        return bool(self.written or self.error)

    @property
    def has_plays(self) -> bool:
        return bool(self.written and self.written.action.plays)

    @property
    def is_score_alone(self) -> bool:
        """Return whether this is a turn such as `North 35`, which looks just like `Table 3`."""
        return bool(self.written and self.written.is_score_alone)


class Notices:
    """The notices about what was left out or assumed. Lines with one message share a notice."""

    def __init__(self) -> None:
        self._lines: defaultdict[str, list[TextLine]] = defaultdict(list)

    def add(self, line: TextLine, what: str) -> None:
        self._lines[what].append(line)

    def extend(self, others: "Notices") -> None:
        for what, lines in others._lines.items():
            self._lines[what] += lines

    def __iter__(self) -> Iterator[str]:
        for what, lines in self._lines.items():
            first, *others = sorted(lines, key=lambda line: line.number)
            shown = first.text if len(first.text) <= 50 else first.text[:47] + "..."
            numbers = ", ".join(str(line.number) for line in others[:8])
            more = f" and {len(others) - 8} more" if len(others) > 8 else ""
            noun = "lines" if others[1:] else "line"
            also = f" The same goes for {noun} {numbers}{more}." if others else ""
            yield f"Line {first.number}, {shown!r}: {what}{also}"


def split_lines(text: str, source: Source) -> list[TextLine]:
    """Return the lines of a text, without the blank ones and the comments."""
    lines, after_gap = [], False
    for number, typed in enumerate(text.split("\n"), 1):
        line = typed.strip()
        if not line:
            after_gap = True
        elif len(line) > limits.LINE:
            problem = f"This line is over the limit of {limits.LINE} characters."
            source.add_problem(number, line, problem)
        elif line[0] != "#":
            lines.append(TextLine(number, line, after_gap))
            after_gap = False
    return lines


def may_be_chat(text: str) -> bool:
    """Return whether a text has a time or a `<North>`, as a quick test before parsing a chat."""
    return bool(_CHAT_HINT.search(text)) or "\n<" in text or "\n>" in text or text[:1] == "<"


def without_bullet(text: str) -> str:
    """Return a line without a leading bullet or `>`, and without the stars around a bold start."""
    if text[:1].isalnum() and text[1:2] != ")":
        return text
    if not _EMPHASIS.match(text) and (bullets := _BULLETS.match(text)):
        text = text[bullets.end() :]
    bold = _EMPHASIS.match(text)
    return bold[2] + text[bold.end() :] if bold else text


def header_key(text: str) -> str:
    """Return the key of a header line in lower case, or "" if the line is not a header."""
    match = None if text[:1].isdigit() else HEADER.fullmatch(without_bullet(text))
    return match[1].casefold() if match else ""


def is_turn(text: str) -> bool:
    """Return whether a line looks like a turn with an action, even one that cannot be read."""
    if header_key(text) in KEYWORDS:
        return False
    if re.match(r"[0-9]{1,3}\s*[.)](?![0-9])", text) or PLAY_LIKE.search(text):
        return True
    try:
        return bool((start := ACTION_START.search(text, 1)) and read_turn(text[start.start() :]))
    except RecordError:
        return bool(re.search(r"\bswap\b|=\s*[0-9]+$", text, re.IGNORECASE))


def split_number(text: str, players: tuple[str, ...]) -> tuple[int | None, str]:
    """Return the turn's number, if it has one, and the rest of the line without any bullet."""
    if text[:2].isalpha() and text[:4].casefold() not in ("turn", "move"):
        return None, text
    digits, _, rest = text.partition(". ")
    if len(digits) < 6 and digits.isascii() and digits.isdigit() and rest[:1].isalpha():
        return int(digits), rest
    numbered = NUMBERED.match(text)
    if not (numbered and "." in numbered[0]):
        if any(leading_names(text, players)):
            return None, text
        text = without_bullet(text)
        numbered = _NUMBER_FORMS.match(text) or NUMBERED.match(text)
    if not numbered or (numbered[0].rstrip().isdigit() and _is_score(text, numbered, players)):
        return None, text
    rest = text[numbered.end() :]
    if not rest[:1].isalpha() and not any(leading_names(rest, players)):
        rest = without_bullet(rest)
    return int(numbered[numbered.lastindex or 1]), rest


def _is_score(text: str, number: re.Match[str], players: tuple[str, ...]) -> bool:
    """Return whether a leading number is a score, as in `35 at last`, and not a turn number."""
    rest = COMMENT.split(text[number.end() :], maxsplit=1)[0]
    if ACTION_START.search(rest) or any(leading_names(rest, players)):
        return False
    return starts_with_score(rest) or not re.search(r"\d", rest)


def split_name(text: str, players: tuple[str, ...]) -> tuple[str, str]:
    """Return the name at the start of a turn, which may be empty or unknown, and the rest."""
    first, _, rest = text.partition(" ")
    if first in players and rest[:1] == "[":
        return first, rest
    first = first.removesuffix(":")
    if players:
        is_name = first in players and " " not in "".join(players)
    else:
        is_name = first.isalpha() and first.casefold()[:4] not in ("swap", "pass")
    if is_name and ACTION_START.match(rest):
        return first, rest
    named = [(players[seat], _after_name(rest)) for seat, rest in leading_names(text, players)]
    if len(named) == 1:
        return named[0]
    for fits in (is_valid_turn, ACTION_START.match, starts_with_score):
        for name, rest in named:
            if fits(rest):
                return name, rest
    if named:
        return named[0]
    plain = COMMENT.split(text, maxsplit=1)[0] if " #" in text or " //" in text else text
    start = ACTION_START.search(plain) or _SQUARE.search(plain)
    number = _FIRST_NUMBER.search(plain, 0, start.start() + 1 if start else len(plain))
    if starts_with_score(plain) and not start:
        return "", text
    if number and not (start and re.fullmatch(r"[\w\s.#-]+[\s:：,]*", plain[: start.start()])):
        colon = re.search(r"[:：=]\s*[+−-]?\d", plain[: limits.NAME + 3].partition("(")[0])
        start = colon if colon and not _is_time(plain, colon.start()) else number
    if not start:
        return "", text
    return _END_OF_NAME.sub("", text[: start.start()][: 2 * limits.NAME]), text[start.start() :]


def _is_time(text: str, colon: int) -> bool:
    return text[colon - 1 : colon].isdigit() and text[colon + 1 : colon + 2].isdigit()


def _after_name(text: str) -> str:
    found = _AFTER_NAME.match(text)
    return text[found.end() :] if found else text


def is_valid_turn(text: str) -> bool:
    try:
        return bool(read_turn(text))
    except RecordError:
        return False


def parse_line(line: TextLine, players: tuple[str, ...]) -> ParsedLine:
    """Parse a line without regard to its neighbours. `players` has the names known so far."""
    text = line.text
    is_date = line.key == "date" and read_date(text.partition(":")[2].strip())
    if (is_date or line.key in KEYWORDS) and (header := HEADER.fullmatch(without_bullet(text))):
        return ParsedLine(line, header[1], header[2])
    number, rest = split_number(text, players)
    name, rest = split_name(rest, players)
    if not name and rest in ("-", "–", "—"):
        return ParsedLine(line)  # a rule drawn across the page
    entry = ParsedLine(line, "", "", number, name)
    try:
        entry.written = read_written_turn(rest)
    except RecordError as error:
        if not is_turn(text) and name not in players:
            return parse_as_non_turn(line)
        entry.error = error
    return entry


def parse_as_non_turn(line: TextLine) -> ParsedLine:
    """Parse a line as a header or as loose text. In a chat, only `Date:` counts as a header."""
    header = HEADER.fullmatch(without_bullet(line.text))
    if header and (line.sender is None or header[1].casefold() == "date"):
        return ParsedLine(line, header[1], header[2])
    return ParsedLine(line)
