"""Corrections. Each is a list of events to append, so nothing is ever erased."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import zip_longest
from typing import TypedDict

from ginnykub.errors import BadInputError, RecordError
from ginnykub.game import events as ev
from ginnykub.game.event_codec import ending_fields, heading_fields, turn_fields
from ginnykub.game.game import Game, now
from ginnykub.game.record import Ending, Record, Turn, one_line

COMMENTS = (ev.NoteAdded, ev.DisputeOpened, ev.DisputeResolved)


class Signature(TypedDict):
    by: str
    at: str
    why: str


def signed(by: str, why: str = "") -> Signature:
    return Signature(by=one_line(by), at=now(), why=one_line(why))


def key_of(game: Game, number: int) -> int:
    """What events call a turn: a number that outlasts any renumbering."""
    game.audit.check_turn(number, 1, len(game.folded.keys))
    return game.folded.keys[number - 1]


def note(game: Game, number: int | None, text: str, signature: Signature) -> list[ev.Event]:
    key = None if number is None else key_of(game, number)
    return [ev.NoteAdded(turn=key, text=required(text, "note"), **signature)]


def undo(game: Game, signature: Signature) -> list[ev.Event]:
    """Take back the latest event that still counts."""
    seq = game.folded.in_force[-1]
    if seq == 1:
        raise BadInputError("There is nothing to undo: the game is back at its start.")
    if not isinstance(game.events[seq - 1], COMMENTS):
        require_table_game(game)
    return [ev.EventUndone(seq=seq, **signature)]


def amend_turn(game: Game, number: int, turn: Turn | None, signature: Signature) -> list[ev.Event]:
    """Replace a turn or, with None, withdraw it."""
    require_table_game(game)
    key = key_of(game, number)
    if turn is None:
        return [ev.TurnWithdrawn(turn=key, **signature)]
    if turn == game.record.turns[number - 1]:
        return []
    return [ev.TurnAmended(turn=key, action=str(turn.action), **turn_fields(turn), **signature)]


def insert_turn(game: Game, number: int, turn: Turn, signature: Signature) -> list[ev.Event]:
    """Add a turn that was missed, so that it becomes turn `number`."""
    require_table_game(game)
    keys = game.folded.keys
    game.audit.check_turn(number, 1, len(keys) + 1)
    before = keys[number - 1] if number <= len(keys) else None
    fields = turn_fields(turn)
    return [ev.TurnInserted(before=before, action=str(turn.action), **fields, **signature)]


def amend_to(game: Game, record: Record, signature: Signature) -> list[ev.Event]:
    """The fewest amendments that turn the game's record into `record`."""
    require_table_game(game)
    old, events = game.record, list[ev.Event]()
    if len(record.heading.players) != len(old.heading.players):
        raise RecordError("An amendment cannot change the number of players. Import it as new.")
    if record.heading != old.heading:
        events.append(ev.HeadingAmended(**heading_fields(record.heading), **signature))
    for number, turn, is_new in _differences(old.turns, record.turns):
        if turn and is_new:
            events += insert_turn(game, number, turn, signature)
        else:
            events += amend_turn(game, number, turn, signature)
    if record.ending != old.ending:
        events.append(ev.EndingAmended(ending=_written(record.ending), **signature))
    return events


def apply_events(game: Game, events: list[ev.Event]) -> Game:
    """The game with these events, unless they leave a turn that can be read in two ways."""
    after = game.extended(events)
    if ambiguities := after.audit.ambiguities:
        raise RecordError(str(ambiguities[0]))
    return after


def required(text: str, what: str) -> str:
    """Text that a person must give, on one line."""
    if not (line := one_line(text)):
        raise BadInputError(f"The {what} is empty. Give it in a few words.")
    return line


def _written(ending: Ending | None) -> ev.WrittenEnding | None:
    return ev.WrittenEnding(**ending_fields(ending)) if ending else None


def _differences(
    old: tuple[Turn, ...], new: tuple[Turn, ...]
) -> Iterator[tuple[int, Turn | None, bool]]:
    """By the old turn's number: what takes its place, or what is new and goes before it."""
    for _, start, stop, first, last in SequenceMatcher(None, old, new, False).get_opcodes():
        for index, turn in zip_longest(range(start, stop), new[first:last]):
            yield (stop if index is None else index) + 1, turn, index is None


def require_table_game(game: Game) -> None:
    if game.is_dealt:
        raise BadInputError(
            "The program dealt and judged this game, so its turns cannot be changed.",
            "dealt-game",
        )
