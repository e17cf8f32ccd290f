"""The fold: a game's events give its record as it now stands, which the judge then takes."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ginnykub.errors import DamagedError, RecordError
from ginnykub.game import events as ev
from ginnykub.game.adjustments import split_off_adjustments
from ginnykub.game.event_codec import (
    adjustment_from,
    ending_from,
    heading_from,
    rack_from,
    turn_from,
)
from ginnykub.game.racks import Racks
from ginnykub.game.record import Adjustment, Ending, Record, Turn
from ginnykub.game.seating import reseated
from ginnykub.game.steps import AMENDING, UNDOING, taken_back_by, undone
from ginnykub.game.tapped_turns import with_current_notation
from ginnykub.rules.tiles import as_held, in_order


@dataclass(frozen=True)
class Dispute:
    number: int  # from 1 within its game
    seq: int
    turn: int | None  # as turns are numbered now; None once it is withdrawn
    opened: ev.DisputeOpened
    resolved: ev.DisputeResolved | None
    resolved_seq: int  # 0 while it is open
    replies: tuple[tuple[int, ev.DisputeReplied], ...]  # each with its `seq`


class FoldedGame(NamedTuple):
    """What the events that are in force add up to."""

    start: ev.GameStarted
    record: Record
    keys: tuple[int, ...]  # for each turn, the `seq` that made it
    disputes: tuple[Dispute, ...]
    in_force: tuple[int, ...]  # the `seq` of each event that has not been undone
    void: bool
    tapped: frozenset[int]  # the keys of the turns that were entered by tapping squares


def fold_events(events: Sequence[ev.Event]) -> FoldedGame:
    start = events[0]
    if not isinstance(start, ev.GameStarted):
        raise DamagedError("its first event does not start a game")
    gone = undone(events)
    in_force = [
        seq for seq, event in enumerate(events, 1) if seq not in gone and type(event) not in UNDOING
    ]
    seq = 1
    try:
        fold = _Fold(start)
        for seq in in_force[1:]:
            fold.apply(seq, events[seq - 1])
        return FoldedGame(
            start=start,
            record=fold.record(),
            keys=tuple(fold.keys),
            disputes=fold.disputes(),
            in_force=tuple(in_force),
            void=fold.void,
            tapped=frozenset(fold.tapped),
        )
    except (LookupError, ValueError, RecordError) as error:
        raise DamagedError(f"event {seq} makes no sense ({error})") from None


def check_undos(events: Sequence[ev.Event]) -> None:
    """The game must make sense at every `seq`, and so on both sides of each undo."""
    for seq, event in enumerate(events, 1):
        if type(event) not in UNDOING or seq == 1:
            continue
        latest = fold_events(events[: seq - 1]).in_force[-1]
        if type(event) is ev.EventUndone and not 1 < event.seq == latest:
            raise DamagedError(f"event {seq} undoes an event that was not the latest")
        if not all(1 < earlier < seq for earlier in taken_back_by(event)):
            raise DamagedError(f"event {seq} undoes an event that cannot be undone")
        fold_events(events[:seq])


class _Fold:
    def __init__(self, start: ev.GameStarted) -> None:
        self.heading, self.in_headers = split_off_adjustments(heading_from(start))
        self.adjustments: list[Adjustment] = []
        self.turns: list[Turn] = []
        self.keys: list[int] = []
        self.ending: Ending | None = None
        self.void = False
        self.opened: dict[int, ev.DisputeOpened] = {}
        self.resolved: dict[int, tuple[ev.DisputeResolved, int]] = {}  # each with its `seq`
        self.replies: dict[int, list[tuple[int, ev.DisputeReplied]]] = {}  # by their dispute
        self.racks: Racks | None = None  # once the program has dealt
        self.tapped: set[int] = set()
        self.is_amended = False
        self.is_live = bool(start.at)  # some of it was recorded while it was being played
        self.came_as_scores = False  # a turn was first written down without its tiles

    def apply(self, seq: int, event: ev.Event) -> None:
        if type(event) is ev.TilesDrawn and self.racks:
            self.racks.receive(event.seat, rack_from(event.tiles))
        elif isinstance(event, ev.TurnTaken):
            self._insert(len(self.turns), seq, self._with_dealt_rack(turn_from(event)))
            self._note_tapping(seq, event)
            self.is_live |= event.live
            self.came_as_scores |= type(event) is ev.ScoreWritten or bool(event.mark)
        elif isinstance(event, ev.TilesDealt):
            self.racks = self.racks or Racks(self.heading)
            self.racks.deal(event.seat, rack_from(event.kept) + rack_from(event.tiles))
        elif isinstance(event, ev.GameEnded):
            self.ending = ending_from(event)
        elif isinstance(event, ev.ScoreAdjusted):
            self.adjustments.append(adjustment_from(event))
        elif isinstance(event, ev.Signed):
            self._correct(seq, event)
            self.is_amended |= isinstance(event, AMENDING)
        elif not (isinstance(event, ev.HintGiven) and event.seat < len(self.heading.players)):
            raise ValueError("it does not belong here")

    def _correct(self, seq: int, event: ev.Signed) -> None:
        match event:
            case ev.TurnAmended():
                self.turns[self.keys.index(event.turn)] = turn_from(event)
                self._note_tapping(event.turn, event)
            case ev.TurnInserted():
                index = len(self.turns) if event.before is None else self.keys.index(event.before)
                if event.key and (event.key in self.keys or not 1 < event.key < seq):
                    raise ValueError("it brings back a turn that was not taken out")
                self._insert(index, event.key or seq, turn_from(event))
                self._note_tapping(event.key or seq, event)
            case ev.TurnWithdrawn():
                index = self.keys.index(event.turn)
                del self.turns[index], self.keys[index]
            case ev.HeadingAmended():
                self.heading, self.in_headers = split_off_adjustments(heading_from(event))
            case ev.PlayersAmended():
                record = reseated(self.record(), event.players, event.seats)
                self.heading, self.turns, self.ending = (
                    record.heading,
                    [*record.turns],
                    record.ending,
                )
                self.in_headers, self.adjustments = [], list(record.adjustments)
            case ev.AdjustmentsAmended():
                self.in_headers, self.adjustments = [], [*map(adjustment_from, event.adjustments)]
            case ev.EndingAmended():
                self.ending = ending_from(event.ending) if event.ending else None
            case ev.NoteAdded(turn=int(key)):
                turn = self.turns[index := self.keys.index(key)]
                self.turns[index] = turn._replace(notes=(*turn.notes, event.text))
            case ev.NoteAdded():
                self.heading = self.heading._replace(notes=(*self.heading.notes, event.text))
            case ev.GameVoided():
                self.void = True
            case ev.DisputeOpened():
                self.opened[seq] = event
            case ev.DisputeResolved():
                self.resolved[event.dispute] = event, seq
            case ev.DisputeReplied():
                self.replies.setdefault(event.dispute, []).append((seq, event))
            case _:
                raise ValueError("it does not belong here")

    def _insert(self, index: int, seq: int, turn: Turn) -> None:
        self.turns.insert(index, turn)
        self.keys.insert(index, seq)

    def _note_tapping(self, key: int, event: ev.WrittenTurn) -> None:
        if event.tapped:
            self.tapped.add(key)
        else:
            self.tapped.discard(key)

    def _with_dealt_rack(self, turn: Turn) -> Turn:
        """The dealer brackets every old tile, so the others are the ones that leave the rack."""
        if not self.racks:
            return turn
        rack, action = self.racks.known[turn.seat], turn.action
        laid = [
            tile
            for play in action.plays
            for tile, bracketed in zip(play.tiles, play.bracketed, strict=True)
            if not bracketed
        ]
        self.racks.remove(turn.seat, action.tiles or as_held(laid))
        return Turn(turn.seat, action, in_order(rack), turn.claimed, turn.notes)

    def record(self) -> Record:
        seats, adjustments = len(self.heading.players), (*self.in_headers, *self.adjustments)
        sizes = {len(self.ending.left), len(self.ending.final)} if self.ending else {seats}
        used = [turn.seat for turn in self.turns] + [each.seat for each in adjustments]
        if sizes != {seats} or max(used, default=0) >= seats:
            raise ValueError(f"it does not fit a game of {seats} players")
        turns = tuple(self.turns)
        if self.tapped and self.is_amended:
            tapped = {index for index, key in enumerate(self.keys) if key in self.tapped}
            turns = tuple(with_current_notation(self.heading, turns, tapped))
        record = Record(self.heading, turns, self.ending, adjustments)
        is_imported_sheet = self.came_as_scores and not self.is_live
        if not (is_imported_sheet or self.ending) and record.has_scores_only:
            return record._replace(under_way=True)
        return record

    def disputes(self) -> tuple[Dispute, ...]:
        numbers = {key: number for number, key in enumerate(self.keys, 1)} if self.opened else {}
        return tuple(
            Dispute(
                number,
                seq,
                numbers.get(opened.turn),
                opened,
                *self.resolved.get(seq, (None, 0)),
                replies=tuple(self.replies.get(seq, ())),
            )
            for number, (seq, opened) in enumerate(self.opened.items(), 1)
        )
