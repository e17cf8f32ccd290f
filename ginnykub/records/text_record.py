"""The text record: what a person at the table types."""

import re
from collections.abc import Iterator

from ginnykub.errors import RecordError
from ginnykub.game.record import one_line
from ginnykub.records import limits
from ginnykub.records.draft import KEYS, Draft, Line
from ginnykub.records.names import leading_names
from ginnykub.records.source import ParsedGame, Source
from ginnykub.records.typed_notation import ACTION_START, read_turn

HEADER = re.compile(r"([^\W\d_][\w -]{0,39}?)\s*[:：](.*)")
NUMBERED = re.compile(r"([0-9]{1,5})(?:\s*[.):]\s*|\s+)")
_SQUARE = re.compile(r"\b[a-z][0-9]{1,2}\b", re.IGNORECASE)
_PLAY_LIKE = re.compile(
    r"\b[a-z][0-9]{1,2}\b.*\b(?:10|[2-9tjqka])(?:[cdhs]\b|[♠-♧])", re.IGNORECASE
)
_EXAMPLE = "as in '1. North H8 across 5H 6H 7H'"


def read_text(text: str, source: Source) -> Iterator[ParsedGame]:
    for lines in _games(text, source):
        if parsed := _read_game(lines, source):
            yield parsed


def _games(text: str, source: Source) -> Iterator[list[Line]]:
    """Each game's lines. A game starts at its `Game:` line, or at a title just above that."""
    lines: list[Line] = []
    for number, typed in enumerate(text.split("\n"), 1):
        line = typed.strip()
        if len(line) > limits.LINE:
            source.add_problem(
                number, line, f"This line is over the limit of {limits.LINE} characters."
            )
        elif line and line[0] != "#":
            if line[0] in "Gg" and _key(line) == "game" and _has_begun(lines):
                title = [lines.pop()] if _is_title(lines[-1].text) else []
                yield lines
                lines = title
            lines.append(Line(number, line))
    if lines:
        yield lines


def _key(text: str) -> str:
    match = HEADER.fullmatch(text)
    return match[1].casefold() if match else ""


def _has_begun(lines: list[Line]) -> bool:
    return any(_key(text) == "game" or is_turn(text) for _, text in lines)


def is_turn(text: str) -> bool:
    """Whether a line looks like a turn, readable or not, whoever the players are."""
    if _key(text) in (*KEYS, "note"):
        return False
    if _PLAY_LIKE.search(text) or re.match(r"[0-9]{1,3}\s*[.)](?![0-9])", text):
        return True
    try:
        return bool((start := ACTION_START.search(text, 1)) and read_turn(text[start.start() :]))
    except RecordError:
        return bool(re.search(r"\bswap\b|=\s*[0-9]+$", text, re.IGNORECASE))


def _is_title(text: str) -> bool:
    return not _key(text) and not is_turn(text)


def _read_game(lines: list[Line], source: Source) -> ParsedGame | None:
    draft, titles, turns = Draft(source), [], False
    listed = [line for line in lines if line.text[0] in "Pp" and _key(line.text) == "players"]
    others = [line for line in lines if line not in listed]
    for line in listed + others:
        try:
            header = None if line.text[0].isdigit() else HEADER.fullmatch(line.text)
            if header and _is_header(header, draft):
                draft.header(line, header[1], header[2])
            elif not turns and _is_title(line.text) and not _starts_with_player(line.text, draft):
                titles.append(one_line(line.text))
            else:
                turns = True
                _read_turn(line, draft)
        except RecordError as error:
            source.add_problem(*line, error)
    if titles and not draft.known and not turns:
        source.add_problem(*lines[0], f"There is no game here. Write one turn a line, {_EXAMPLE}.")
        return None
    give_title(draft, lines[0], " ".join(titles))
    return draft.finish(lines[0])


def give_title(draft: Draft, line: Line, title: str) -> None:
    """A title names a game that has no name, and is otherwise kept as a header."""
    if title:
        draft.header(line, "Title" if "game" in draft.known else "Game", title)


def _is_header(header: re.Match[str], draft: Draft) -> bool:
    text, key = header[0], header[1].casefold()
    if key in (*KEYS, "note"):
        return True
    if draft.players_fixed and not draft.turns and not _starts_with_player(text, draft):
        return not (ACTION_START.match(header[2].strip()) and _PLAY_LIKE.search(text))
    return not (is_turn(text) or _starts_with_player(text, draft))


def _starts_with_player(text: str, draft: Draft) -> bool:
    return any(
        draft.turns or ACTION_START.search(rest) or _SQUARE.search(rest)
        for _, rest in leading_names(text, draft.players)
    )


def _read_turn(line: Line, draft: Draft) -> None:
    text, numbered = line.text, NUMBERED.match(line.text)
    if numbered and ("." in numbered[0] or not _starts_with_player(text, draft)):
        text = text[numbered.end() :]
        draft.numbered(int(numbered[1]))
    seat, rest = player_of(text, draft)
    draft.turn(line, seat, *read_turn(rest))


def player_of(text: str, draft: Draft) -> tuple[int, str]:
    first, _, rest = text.partition(" ")
    if first in draft.players and rest[:1] == "[":  # as an export writes it
        return draft.players.index(first), rest
    named = list(leading_names(text, draft.players))
    for seat, rest in named:
        if (draft.players_fixed and len(named) == 1) or ACTION_START.match(rest.lstrip(" \t:：,")):
            return seat, rest
    start = ACTION_START.search(text) or _SQUARE.search(text)
    if start and (name := text[: start.start()].strip(" \t:：,")):
        return draft.seat(name), text[start.start() :]
    if named:
        return named[0]
    what = "The player's name is missing" if start else "This is not a turn, a header or a note"
    raise RecordError(f"{what}. Write a turn {_EXAMPLE}, and start a comment with #.")
