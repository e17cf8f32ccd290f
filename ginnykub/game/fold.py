"""The fold, which applies a game's events in order to produce its current record."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.fold_state import FoldState
from ginnykub.game.record import Record
from ginnykub.game.steps import UNDOING, undone
from ginnykub.game.timeline import INVALID_EVENT_ERRORS, Timeline, invalid_event, start_of


@dataclass(frozen=True)
class Dispute:
    number: int  # from 1 within its game
    seq: int
    turn: int | None  # as turns are numbered now; None once it is withdrawn
    opened: ev.DisputeOpened
    resolved: ev.DisputeResolved | None
    resolved_seq: int  # 0 while it is open
    replies: tuple[tuple[int, ev.DisputeReplied], ...]  # each reply with its `seq`


class FoldedGame(NamedTuple):
    """The state of a game after applying all of its events that have not been undone."""

    start: ev.GameStarted
    record: Record
    keys: tuple[int, ...]  # each turn's key, which is the `seq` of the event that created it
    disputes: tuple[Dispute, ...]
    in_force: tuple[int, ...]  # the `seq` of each event that has not been undone
    void: bool
    tapped: frozenset[int]  # the keys of the turns that were entered by tapping squares


def fold_events(events: Sequence[ev.Event]) -> FoldedGame:
    """Apply the events that have not been undone, or raise `DamagedError` if one is invalid."""
    start, gone = start_of(events), undone(events)
    in_force = [
        seq for seq, event in enumerate(events, 1) if seq not in gone and type(event) not in UNDOING
    ]
    seq = 1
    try:
        state = FoldState(start)
        for seq in in_force[1:]:
            state.apply(seq, events[seq - 1])
        return FoldedGame(
            start=start,
            record=state.record(),
            keys=tuple(state.keys),
            disputes=tuple(_disputes(state)),
            in_force=tuple(in_force),
            void=bool(state.remarks(ev.GameVoided)),
            tapped=state.tapped_keys(),
        )
    except INVALID_EVENT_ERRORS as error:
        raise invalid_event(seq, error) from None


def check_undos(events: Sequence[ev.Event]) -> None:
    """Raise `DamagedError` unless the game is valid both before and after each undo."""
    undos = [seq for seq, event in enumerate(events, 1) if type(event) in UNDOING]
    if undos:
        Timeline(events[: undos[-1]])


def _disputes(state: FoldState) -> Iterator[Dispute]:
    claims = state.remarks(ev.DisputeOpened)
    numbers = {key: number for number, key in enumerate(state.keys, 1)} if claims else {}
    for number, (seq, opened) in enumerate(claims, 1):
        decisions = state.remarks(ev.DisputeResolved, seq)
        resolved_seq, resolved = decisions[-1] if decisions else (0, None)
        replies = tuple(state.remarks(ev.DisputeReplied, seq))
        yield Dispute(
            number, seq, numbers.get(opened.turn), opened, resolved, resolved_seq, replies
        )
