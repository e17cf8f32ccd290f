"""A game in just the form that an export writes, which needs none of the weighing of loose text."""

import re

from ginnykub.errors import RecordError
from ginnykub.game.record import Action
from ginnykub.records import limits
from ginnykub.records.formats.text_lines import HEADER, Entry, TextLine, key_of
from ginnykub.records.formats.typed_notation import read_rack, read_turn
from ginnykub.records.formats.written_turns import WrittenTurn
from ginnykub.records.names import read_players
from ginnykub.rules.notation import plays_from

_TILE = r"\*?(?:10|[2-9AJQK])[CDHS]"
_PLAY = rf"[A-Z][0-9]{{1,2}} (?:across|down)(?: {_TILE}| \({_TILE}(?: {_TILE})*\))+"
_PLAYED = re.compile(rf"(?:\[([^]]+)\] )?({_PLAY}(?:; {_PLAY})*)(?: = ([0-9]{{1,6}}))?")
_SHORT = 120  # characters, in which there cannot be too many plays or tiles
_AMONG_TURNS = ("Board", "Rules", "Setup", "Box", "Note")
_AFTER_TURNS = ("Ended", "Left", "Final")


def exported_entries(text: str, first_line: int) -> list[Entry] | None:
    """Of one game. None unless it is all in that form."""
    lines = [
        TextLine(n, line, False) for n, line in enumerate(text.split("\n"), first_line) if line
    ]
    entries = exported_headers(lines)
    if not entries or len(text) > limits.HEADING or any(line.text[-1].isspace() for line in lines):
        return None
    if len(lines) > limits.TURNS or max(len(line.text) for line in lines) > limits.LINE:
        return None
    count, ending = 0, set[str]()
    try:
        players = tuple(sorted(read_players(entries[-1].value), key=len, reverse=True))
        for line in lines[len(entries) :]:
            key, _, value = line.text.partition(":")
            if key in _AFTER_TURNS and key not in ending:
                ending.add(key)
                entries.append(Entry(line, key, value))
            elif key in _AMONG_TURNS and not ending and (key == "Note" or not count):
                entries.append(Entry(line, key, value))
            elif not ending and (turn := _turn(line, count + 1, players)):
                count += 1
                entries.append(turn)
            else:
                return None
    except RecordError:
        return None
    return entries


def exported_headers(lines: list[TextLine]) -> list[Entry]:
    """In an export, all between `Game:` and `Players:` is a header, whatever it looks like."""
    headers = []
    for at, line in enumerate(lines):
        header = HEADER.fullmatch(line.text)
        if not header or (at == 0) != (header[1] == "Game"):
            break
        headers.append(Entry(line, header[1], header[2]))
        if header[1] == "Players":
            following = [key_of(line.text) for line in lines[at + 1 : at + 3]]
            return headers if following == ["board", "rules"] else []
    return []


def _turn(line: TextLine, number: int, players: tuple[str, ...]) -> Entry | None:
    """`players` has the longest name first."""
    for name in players:
        start = f"{number}. {name} "
        if line.text.startswith(start):
            return Entry(line, "", "", number, name, _written(line.text[len(start) :]))
    return None


def _written(text: str) -> WrittenTurn:
    """Exact notation is read as the fold reads it, which then finds the plays in its cache."""
    exact = _PLAYED.fullmatch(text)
    if not exact or len(exact[2]) > _SHORT:
        return WrittenTurn(*read_turn(text))
    rack, plays, score = exact.groups()
    action = Action("play", plays_from(plays))
    return WrittenTurn(read_rack(rack) if rack else (), action, int(score) if score else None)
