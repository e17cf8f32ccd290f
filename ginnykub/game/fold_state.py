"""The mutable state of a fold, to which events are applied one at a time."""

from bisect import bisect_left, insort
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeVar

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
from ginnykub.game.record import Adjustment, Ending, Heading, Record, Turn
from ginnykub.game.seating import reseated
from ginnykub.game.steps import AMENDING
from ginnykub.game.tapped_turns import with_current_notation
from ginnykub.rules.tiles import as_held, in_order

# These events are called remarks. No other event depends on a remark, so one can be undone without
# applying the later events again.
REMARKS = (ev.NoteAdded, ev.DisputeOpened, ev.DisputeResolved, ev.DisputeReplied, ev.GameVoided)
GAME = 0  # used in place of a turn's key for something that concerns the whole game

RemarkT = TypeVar("RemarkT", bound=ev.Event)


class StoredTurn(NamedTuple):
    """A turn as the event `seq` last wrote it, without any notes that were added later."""

    turn: Turn
    seq: int
    tapped: bool


def turn_key(seq: int, event: ev.Event) -> int | None:
    """Return the key of the turn that an event adds, amends or withdraws, if there is one."""
    if isinstance(event, ev.TurnTaken):
        return seq
    if isinstance(event, ev.TurnInserted):
        return event.key or seq
    return event.turn if isinstance(event, ev.TurnAmended | ev.TurnWithdrawn) else None


class FoldState:
    """The state of a game after the events applied so far.

    Applying an event does not get slower as more events come before it.
    """

    def __init__(self, start: ev.GameStarted) -> None:
        self.adjustments: tuple[Adjustment, ...] = ()
        self._in_headers: list[Adjustment] = []  # release 1.0.0 stored adjustments as headers
        self._set_heading(1, start)
        self.keys: list[int] = []
        self.turns: dict[int, StoredTurn] = {}
        self.ending: Ending | None = None
        self._remarks: dict[tuple[type[ev.Event], int], list[tuple[int, Any]]] = {}
        self._racks: Racks | None = None  # None unless the program dealt the game
        self._highest_seat = 0  # the highest seat that any turn has had
        self._is_amended = False
        self._is_live = bool(start.at)  # whether any of the game was recorded during play
        self._came_as_scores = False  # whether any turn was first written without its tiles

    def apply(self, seq: int, event: ev.Event) -> None:
        """Apply any event other than an undo, or raise `ValueError` if it is invalid here."""
        if type(event) is ev.TilesDrawn and self._racks:
            self._racks.receive(event.seat, rack_from(event.tiles))
        elif isinstance(event, ev.TurnTaken):
            self.keys.append(seq)
            self._store(seq, self._with_dealt_rack(turn_from(event)), seq, event.tapped)
            self._is_live |= event.live
            self._came_as_scores |= type(event) is ev.ScoreWritten or bool(event.mark)
        elif isinstance(event, ev.TilesDealt):
            self._racks = self._racks or Racks(self.heading)
            self._racks.deal(event.seat, rack_from(event.kept) + rack_from(event.tiles))
        elif isinstance(event, ev.GameEnded):
            self.ending = ending_from(event)
        elif isinstance(event, ev.ScoreAdjusted):
            self.adjustments += (adjustment_from(event),)
        elif isinstance(event, REMARKS):
            if isinstance(event, ev.NoteAdded) and event.turn is not None:
                self._require_turn(event.turn)
            self.add_remark(seq, event)
        elif isinstance(event, AMENDING):
            self._amend(seq, event)
            self._is_amended = True
        elif not (isinstance(event, ev.HintGiven) and event.seat < len(self.heading.players)):
            raise ValueError("it does not belong here")

    def apply_reversibly(self, seq: int, event: ev.Event) -> Callable[[], None]:
        """Apply an event that is not a remark, and return a function that reverses it."""
        attributes = vars(self) | {"_racks": self._racks and self._racks.copy()}
        key = turn_key(seq, event) or GAME
        old = self.turns.get(key)
        index = self.keys.index(key) if old and isinstance(event, ev.TurnWithdrawn) else None
        self.apply(seq, event)

        def reverse() -> None:
            vars(self).update(attributes)
            if old:
                self.turns[key] = old
            elif self.turns.pop(key, None):
                self.keys.remove(key)
            if index is not None:
                self.keys.insert(index, key)

        return reverse

    def add_remark(self, seq: int, event: ev.Event) -> None:
        insort(self._remarks_like(event), (seq, event))

    def remove_remark(self, seq: int, event: ev.Event) -> None:
        remarks = self._remarks_like(event)
        del remarks[bisect_left(remarks, (seq,))]

    def remarks(self, kind: type[RemarkT], about: int = GAME) -> Sequence[tuple[int, RemarkT]]:
        """Return the remarks of one kind that are in force, in order, each with its `seq`.

        For notes, `about` is a turn's key. For decisions and replies, it is a dispute's `seq`.
        """
        return self._remarks.get((kind, about), ())

    def written_at(self, key: int) -> int:
        """Return the `seq` of the last event to write a turn, or the heading if `key` is `GAME`.

        That event replaced all earlier notes on the turn or the heading.
        """
        return self._heading_seq if key == GAME else self.turns[key].seq

    def notes(self, key: int) -> tuple[str, ...]:
        written = self.heading.notes if key == GAME else self.turns[key].turn.notes
        added = self.remarks(ev.NoteAdded, key)
        later = added[bisect_left(added, (self.written_at(key),)) :]
        return (*written, *(note.text for _, note in later))

    def turn(self, key: int) -> Turn:
        """Return a turn with all its notes. A tapped turn's notation is not updated here."""
        turn = self.turns[key].turn
        is_noted = self._remarks and self.remarks(ev.NoteAdded, key)
        return turn._replace(notes=self.notes(key)) if is_noted else turn

    def noted_heading(self) -> Heading:
        return self.heading._replace(notes=self.notes(GAME)) if self._remarks else self.heading

    def all_adjustments(self) -> tuple[Adjustment, ...]:
        return (*self._in_headers, *self.adjustments)

    def tapped_keys(self) -> frozenset[int]:
        return frozenset(key for key, stored in self.turns.items() if stored.tapped)

    def require_fit(self) -> None:
        """Raise `ValueError` if a turn, an adjustment or the ending has a seat with no player."""
        seats = len(self.heading.players)
        sizes = {len(self.ending.left), len(self.ending.final)} if self.ending else {seats}
        used = [each.seat for each in self.all_adjustments()]
        if self._highest_seat >= seats:
            used += [stored.turn.seat for stored in self.turns.values()]
        if sizes != {seats} or max(used, default=0) >= seats:
            raise ValueError(f"it does not fit a game of {seats} players")

    def record(self) -> Record:
        self.require_fit()
        heading, turns = self.noted_heading(), tuple(map(self.turn, self.keys))
        if self._is_amended and (tapped := self.tapped_keys()):
            indexes = {index for index, key in enumerate(self.keys) if key in tapped}
            turns = tuple(with_current_notation(heading, turns, indexes))
        record = Record(heading, turns, self.ending, self.all_adjustments())
        is_imported_sheet = self._came_as_scores and not self._is_live
        if not (is_imported_sheet or self.ending) and record.has_a_turn_without_tiles:
            return record._replace(under_way=True)
        return record

    def _amend(self, seq: int, event: ev.Signed) -> None:
        match event:
            case ev.TurnAmended():
                self._require_turn(event.turn)
                self._store(event.turn, turn_from(event), seq, event.tapped)
            case ev.TurnInserted():
                index = len(self.keys) if event.before is None else self.keys.index(event.before)
                if event.key and (event.key in self.turns or not 1 < event.key < seq):
                    raise ValueError("it brings back a turn that was not taken out")
                self.keys.insert(index, event.key or seq)
                self._store(event.key or seq, turn_from(event), seq, event.tapped)
            case ev.TurnWithdrawn():
                self.keys.remove(event.turn)
                del self.turns[event.turn]
            case ev.HeadingAmended():
                self._set_heading(seq, event)
            case ev.PlayersAmended():
                self._reseat(event)
            case ev.AdjustmentsAmended():
                self._in_headers = []
                self.adjustments = tuple(map(adjustment_from, event.adjustments))
            case ev.EndingAmended():
                self.ending = ending_from(event.ending) if event.ending else None

    def _set_heading(self, seq: int, event: ev.WrittenHeading) -> None:
        self.heading, self._in_headers = split_off_adjustments(heading_from(event))
        self._heading_seq = seq

    def _reseat(self, event: ev.PlayersAmended) -> None:
        self.require_fit()
        turns = tuple(stored.turn for stored in self.turns.values())
        old = Record(self.heading, turns, self.ending, self.all_adjustments())
        new = reseated(old, event.players, event.seats)
        self.heading, self.ending = new.heading, new.ending
        self._in_headers, self.adjustments = [], new.adjustments
        self._highest_seat = len(event.players) - 1
        # This is a new dictionary, so that reversing the event can put the old one back.
        self.turns = {
            key: stored._replace(turn=turn)
            for (key, stored), turn in zip(self.turns.items(), new.turns, strict=True)
        }

    def _store(self, key: int, turn: Turn, seq: int, tapped: bool) -> None:
        self.turns[key] = StoredTurn(turn, seq, tapped)
        if turn.seat > self._highest_seat:
            self._highest_seat = turn.seat

    def _require_turn(self, key: int) -> None:
        if key not in self.turns:
            raise ValueError("it concerns a turn that the game does not have")

    def _remarks_like(self, event: ev.Event) -> list[tuple[int, Any]]:
        about = event.turn if isinstance(event, ev.NoteAdded) else getattr(event, "dispute", None)
        return self._remarks.setdefault((type(event), about or GAME), [])

    def _with_dealt_rack(self, turn: Turn) -> Turn:
        """Return a dealt game's turn with its player's rack, and take the used tiles off that rack.

        The dealer puts every old tile in brackets, so the unbracketed tiles are the ones that were
        laid. A turn of a table game is returned unchanged.
        """
        if not self._racks:
            return turn
        rack, action = self._racks.known[turn.seat], turn.action
        laid = [
            tile
            for play in action.plays
            for tile, bracketed in zip(play.tiles, play.bracketed, strict=True)
            if not bracketed
        ]
        self._racks.remove(turn.seat, action.tiles or as_held(laid))
        return Turn(turn.seat, action, in_order(rack), turn.claimed, turn.notes)
