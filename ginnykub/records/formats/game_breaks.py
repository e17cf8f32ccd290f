"""Finding where one game of a file ends and the next begins."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile

from ginnykub.errors import RecordError
from ginnykub.game.adjustments import ADJUSTING
from ginnykub.records.dates import read_date
from ginnykub.records.formats.loose_lines import GAME_WORDS, has_repeated_scorer, is_doubtful_turn
from ginnykub.records.formats.score_lists import is_result_or_total
from ginnykub.records.formats.text_lines import (
    HEADER,
    KEYWORDS,
    Notices,
    ParsedLine,
    TextLine,
    parse_line,
    without_bullet,
)
from ginnykub.records.names import name_key, read_players
from ginnykub.records.paper.labels import is_only
from ginnykub.records.source import Source

_ENDING_KEYS = ("left", "ended", "final")
NEW_GAME_NOTICE = "a new game starts here, though it has no 'Game:' line."
TRAILING_KEYS = (*_ENDING_KEYS, *ADJUSTING, "note", "game")  # never moved to the next game
_ONCE_A_GAME_KEYS = ("date", "players", "board", "rules", "box")
_GAME_TITLE = re.compile(
    rf"\W*(?:(?:{GAME_WORDS}) ?(?:#|no\.? ?)?(?:\d+|two|three)\b.*"
    r"|(?:new|next|second|third|another|2nd|3rd) game\W*|rematch\W*|revanche\W*)",
    re.IGNORECASE,
)


def listed_players(lines: list[TextLine]) -> tuple[str, ...]:
    """Return the names on every `Players:` line that can be read."""
    names: list[str] = []
    for line in lines:
        if line.key == "players":
            with suppress(RecordError):
                names += read_players(re.split("[:：]", without_bullet(line.text), maxsplit=1)[1])
    return tuple(dict.fromkeys(names))


def opening_headers(lines: list[TextLine]) -> list[ParsedLine]:
    """Return the lines from `Game:` to `Players:`, if `Board:` and `Rules:` come next.

    An export starts like this. All of those lines are headers, even if one looks like a turn. For
    any other start the list is empty.
    """
    headers = []
    for at, line in enumerate(lines):
        header = HEADER.fullmatch(line.text)
        if not header or (at == 0) != (header[1] == "Game"):
            break
        headers.append(ParsedLine(line, header[1], header[2]))
        if header[1] == "Players":
            following = [line.key for line in lines[at + 1 : at + 3]]
            return headers if following == ["board", "rules"] else []
    return []


def with_headers_above_endings(lines: list[TextLine]) -> list[TextLine]:
    """Return the lines with any header just under a game's ending moved above that ending.

    This keeps a header such as `Date:` with its game. It is moved if the game has no such header
    yet, and either a gap follows or the file's last game has the same header under its ending.
    """
    keys = [line.key for line in lines]
    blocks = list(_headers_under_endings(lines, keys))
    is_at_the_end = bool(blocks) and blocks[-1][1].stop == len(lines)
    last_games_keys = {keys[at] for at in blocks[-1][1]} if is_at_the_end else set()
    moved, top = lines[:], 0
    for ending, headers in blocks:
        own = {keys[at] for at in headers}
        is_apart = headers.stop < len(lines) and lines[headers.stop].after_gap
        belongs_above = own.isdisjoint(keys[top:ending]) and (is_apart or own <= last_games_keys)
        if belongs_above and headers.stop < len(lines):
            first, *rest = lines[headers.start : headers.stop] + lines[ending : headers.start]
            moved[ending : headers.stop] = [
                replace(first, after_gap=lines[ending].after_gap),
                *(replace(line, after_gap=False) for line in rest),
            ]
        top = headers.stop if belongs_above else headers.start
    return moved


def _headers_under_endings(lines: list[TextLine], keys: list[str]) -> Iterator[tuple[int, range]]:
    """Yield the start index of each ending that has headers under it, and those headers' range."""

    def ends_a_game(at: int) -> bool:
        return keys[at] in _ENDING_KEYS or is_result_or_total(lines[at])

    def is_header(at: int) -> bool:
        if not keys[at] or keys[at] in KEYWORDS or lines[at].after_gap or ends_a_game(at):
            return False
        return keys[at] == "date" or not parse_line(lines[at], ()).is_turn

    for at in range(1, len(lines)):
        if keys[at] and ends_a_game(ending := at - 1) and is_header(at):
            while ending and not lines[ending].after_gap and ends_a_game(ending - 1):
                ending -= 1
            count = len(list(takewhile(is_header, range(at, len(lines)))))
            yield ending, range(at, at + count)


def split_at_game_lines(lines: list[TextLine]) -> Iterator[tuple[list[TextLine], Notices]]:
    """Split a file at each `Game:` line, and yield each part with notices about the split.

    Headers and a title just above a `Game:` line go with it.
    """
    starts = [at for at, line in enumerate(lines) if line.key == "game"]
    top, notices = 0, Notices()
    for count, (at, end) in enumerate(zip(starts, [*starts[1:], len(lines)], strict=False)):
        above = lines[top:at]
        if count or _has_turns_or_result([parse_line(line, ()) for line in above]):
            own = Notices()
            cut = at - _count_belonging_below(above, lines[at:end], own)
            yield lines[top:cut], notices
            top, notices = cut, own
    if lines:
        yield lines[top:], notices


def _has_turns_or_result(entries: list[ParsedLine]) -> bool:
    has_turn = any(entry.written and not is_doubtful_turn(entry) for entry in entries)
    return (
        has_turn or has_repeated_scorer(entries) or any(entry.word == "final" for entry in entries)
    )


def _count_belonging_below(above: list[TextLine], below: list[TextLine], notices: Notices) -> int:
    """Return how many of the last lines of `above` belong to the game in `below`."""
    block: list[ParsedLine] = []
    for line in reversed(above):
        entry = parse_line(line, ())
        if _belongs_to_game_above(entry) or (entry.is_turn and not _is_header(entry, above)):
            break
        block.insert(0, entry)
        if line.after_gap:
            break
    if not block:
        return 0
    is_apart, is_near = block[0].line.after_gap, not below[0].after_gap
    last = above[-len(block) - 1].key
    title = int(not block[-1].line.key and (is_apart or last != "note"))
    keys = {entry.line.key for entry in block} - {""}
    if not keys:
        return len(block) if is_apart else title
    if not is_apart and (last == "game" or not is_near):
        return title
    if not (is_apart and is_near):
        is_new_above = keys.isdisjoint(line.key for line in above[: -len(block)])
        if keys & {line.key for line in below[:-1]} or (is_new_above and not is_near):
            notices.add(block[0].line, "kept with the game above it.")
            return title
    notices.add(block[0].line, "taken to belong to the 'Game:' below it.")
    return len(block)


def _belongs_to_game_above(entry: ParsedLine) -> bool:
    return entry.word in TRAILING_KEYS or is_result_or_total(entry.line)


def _is_header(entry: ParsedLine, lines: list[TextLine]) -> bool:
    """Return whether a line such as `Table: 3` is a header, since no one called Table plays."""
    uses = sum(entry.name.casefold() in line.text.casefold() for line in lines)
    return entry.is_score_alone and uses <= 1 + entry.line.after_gap


def split_at_unlabelled_games(
    entries: list[ParsedLine], source: Source
) -> Iterator[list[ParsedLine]]:
    """Split parsed lines into games where a new one starts without a `Game:` line.

    The signs are a repeated header, an ending, a title and a second turn 1.
    """
    top, last = 0, -1  # the indexes of this game's first line and of its latest turn
    for at, entry in enumerate(entries):
        if entry.written:
            if last >= top and (at > last + 1 or entry.number == 1):
                cut = _break_between(entries, top, last, at, source)
                if cut is not None:
                    yield entries[top:cut]
                    top = cut
            last = at
    yield entries[top:]


def _break_between(
    entries: list[ParsedLine], top: int, last: int, at: int, source: Source
) -> int | None:
    """Return the index at which a new game starts between two turns, or None if none does.

    `last` and `at` are the indexes of the turns, and `top` is where the current game starts.
    """
    between, turn = entries[last + 1 : at], entries[at]
    if all(entry.word in ("note", *ADJUSTING) for entry in between) and turn.number != 1:
        return None
    before = entries[max(top, last - 4000) : last + 1]
    number = entries[last].number
    if turn.number and number and (turn.number > number or turn.number == number > 1):
        return None
    starts_again = turn.number == 1 and (number or 0) > 1
    ended = [n for n, entry in enumerate(between, 1) if _belongs_to_game_above(entry)]
    cut = last + 1 + max(ended, default=0)
    heads = entries[cut:at]
    after = [entry for entry in entries[at : at + 60] if entry.written]
    if not any(entry.word == "setup" for entry in heads) and not _could_open(after):
        return None
    if any(entry.word in _ENDING_KEYS for entry in between):
        rest = entries[at : at + 5]
        only_passes = all(e.written.action.kind == "pass" for e in rest if e.written)
        is_totals = turn.is_score_alone and not entries[last].is_score_alone and len(after) <= 4
        return None if not heads and (only_passes or is_totals) else cut
    if starts_again or any(_starts_a_game(entry, before) for entry in heads):
        return cut
    sign = next((entry for entry in heads if _may_start_a_game(entry, before, after)), None)
    if not sign:
        return None
    choices = {"one-game": "the same game goes on", "two-games": "a new game starts there"}
    question = f"Does {sign.line.text[:50]!r} start a new game? A 'Game:' line would say so."
    return cut if source.choose(sign.line.number, question, choices) == "two-games" else None


def _could_open(turns: list[ParsedLine]) -> bool:
    """Return whether these turns could start a game: their first play needs no earlier tile."""
    for entry in turns:
        if entry.written and entry.written.action.kind == "unknown":
            break
        if entry.written and (plays := entry.written.action.plays):
            return any(len(play.tiles) > 2 and not any(play.bracketed) for play in plays)
    return True


def _starts_a_game(entry: ParsedLine, before: list[ParsedLine]) -> bool:
    """Return whether a line clearly starts a new game, as `Game 2` or a second `Date:` does."""
    if not entry.key:
        return bool(_GAME_TITLE.fullmatch(entry.line.text))
    is_repeated = any(other.word == entry.word for other in before)
    return is_repeated and (entry.word in _ONCE_A_GAME_KEYS or bool(read_date(entry.value.strip())))


def _may_start_a_game(entry: ParsedLine, before: list[ParsedLine], after: list[ParsedLine]) -> bool:
    """Return whether a line might start a new game, so that the user should be asked.

    If plays are written after it, there is no question, because the board shows the answer.
    """
    if entry.line.sender is not None or any(e.written and e.written.action.plays for e in after):
        return False
    if entry.word in ("date", "players") or read_date((entry.value or entry.line.text).strip()):
        return True
    if entry.key or entry.is_talk:  # such as `Evening: 2`, where `Evening: 1` opened the game
        word = entry.word or without_bullet(entry.line.text).rstrip("0123456789 ").casefold()
        heading = takewhile(lambda other: not other.written, before)
        if any(without_bullet(other.line.text).casefold().startswith(word) for other in heading):
            return not is_only(word, "round")
        if entry.key:
            return False
    since: Counter[str] = Counter()
    for other in reversed(before):
        if not other.written and other.word != "note":
            break
        since[name_key(other.name)] += bool(other.written)
    is_one_round = max(since.values()) < 2 or len(after) <= len(+since)
    text = entry.line.text
    is_title = len(text.split()) <= (2 if text[0].islower() else 4)
    return not is_one_round and (entry.line.after_gap or is_title)
