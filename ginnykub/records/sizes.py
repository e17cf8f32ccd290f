"""Checking sizes on the way in, so that whatever is stored can be exported and read again."""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.errors import RecordError
from ginnykub.game import events as ev
from ginnykub.game.game import GameState
from ginnykub.game.record import Record
from ginnykub.game.steps import UNDOING
from ginnykub.records import limits
from ginnykub.records.formats.headers import adjustment_lines, header_lines


class _Size(NamedTuple):
    size: int
    most: int
    what: str
    advice: str


def require_record_fits(record: Record, before: Record | None = None) -> None:
    """Raise `RecordError` if a record is over a size limit.

    A record that was already over the limit `before` a change is accepted, unless it has grown.
    """
    had = {size.what: size.size for size in _sizes(before)} if before else {}
    for size, most, what, advice in _sizes(record):
        if size > max(most, had.get(what, 0)):
            raise RecordError(f"The limit on {what} is {most:,}, and this makes {size:,}. {advice}")


def require_step_fits(before: GameState, after: GameState) -> None:
    """Raise `RecordError` if the events added since `before` take a game over a size limit.

    Undoing and voiding are allowed in a game of any size.
    """
    added = after.events[len(before.events) :]
    for event in added:
        for part in ("by", "why", "claim", "decision"):
            if len(getattr(event, part, "")) > limits.LINE:
                raise RecordError(f"That text is over {limits.LINE:,} characters. Shorten it.")
    if all(isinstance(event, (*UNDOING, ev.GameVoided)) for event in added):
        return
    if len(after.events) > limits.EVENTS:
        raise RecordError(f"A game has at most {limits.EVENTS:,} events. Go on in a new game.")
    require_record_fits(after.record, before.record)


def _sizes(record: Record) -> Iterator[_Size]:
    heading, turns = record.heading, record.turns
    headers = [
        len(line)
        for line in (f"Game: {heading.name}", *header_lines(heading), *adjustment_lines(record))
    ]
    notes = [[len("Note: ") + len(note) for note in turn.notes] for turn in turns if turn.notes]
    longest, by_turn = max(map(max, [headers, *notes])), list(map(sum, notes))
    shorten = "Shorten the text."
    yield _Size(len(turns), limits.TURNS, "a game's turns", "Go on in a new game.")
    yield _Size(longest, limits.LINE, "the characters in a note's or a header's line", shorten)
    yield _Size(sum(headers), limits.HEADING, "the characters in a game's headers", shorten)
    yield _Size(max(by_turn, default=0), limits.NOTES, "the characters in a turn's notes", shorten)
    yield _Size(sum(by_turn), limits.GAME_TEXT, "the characters in a game's notes", shorten)
