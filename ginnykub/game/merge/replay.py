"""A single pass over a game's events that lists what each of them changed."""

from collections import Counter
from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.fold_state import GAME, FoldState, StoredTurn, turn_key
from ginnykub.game.game import GameState
from ginnykub.game.record import Adjustment, Ending, Heading, Turn
from ginnykub.game.secrecy import as_seen_over_time
from ginnykub.game.tapped_turns import tapped_tiles
from ginnykub.game.timeline import Timeline


@dataclass(frozen=True)
class TurnValue:
    """A turn without its notes. Two compare equal if a person entered the same thing."""

    player: str
    content: Hashable  # everything but the player and the bracketed tiles
    notation: Hashable  # the plays in full, or None where the bracketed tiles are derived
    stored: StoredTurn = field(compare=False)


class Frame(NamedTuple):
    """The parts of a record other than its turns and notes."""

    heading: Heading
    ending: Ending | None
    adjustments: tuple[Adjustment, ...]


class Change(NamedTuple):
    """One thing that the event `seq` changed, with its new value, or None if it was removed."""

    seq: int
    kind: str  # frame, turn, note, dispute, decision, reply or void
    # This is the turn's key for a turn or a note, and otherwise the `seq` of the dispute or reply.
    key: int
    value: Any
    text: str = ""  # the text, if this is a note


def content_of(turn: Turn) -> Hashable:
    """Return a hashable value for a turn that ignores its player, notes and bracketed tiles."""
    action = frozenset(tapped_tiles(turn.action).items()) or turn.action
    return action, turn.rack, turn.claimed, turn.mark


class CopyHistory:
    """The list of changes that a game's events made, as an onlooker saw them.

    For each event, `turn_hashes` has a hash of the list of turns after it, and `record_hashes` has
    a hash of the whole record. Neither depends on bracketed tiles or on the order of notes.
    """

    def __init__(self, game: GameState) -> None:
        self.changes: list[Change] = []
        self.turn_hashes: list[int] = []
        self.record_hashes: list[int] = []
        self._frame: Frame | None = None
        self._hash_by_key: dict[int, int] = {}
        self._notes: dict[int, Counter[str]] = {}
        self._notes_written_at: dict[int, int] = {}
        self._turns_hash = self._frame_hash = self._notes_hash = 0
        for seq, (timeline, affected) in enumerate(as_seen_over_time(game), 1):
            self._seq = seq
            self._note_changes(timeline, affected)
            self.turn_hashes.append(self._turns_hash)
            self.record_hashes.append(hash((self._turns_hash, self._frame_hash, self._notes_hash)))

    def _note_changes(self, timeline: Timeline, affected: list[int]) -> None:
        state, events = timeline.state, {seq: timeline.events[seq - 1] for seq in affected}
        keys = {key: None for seq, event in events.items() if (key := turn_key(seq, event))}
        if any(
            isinstance(event, ev.PlayersAmended | ev.HeadingAmended) for event in events.values()
        ):
            keys |= dict.fromkeys(state.keys)  # their players may have other names
        self._note_frame(state)
        for key in keys:
            self._note_turn(state, key)
        if keys or self._seq == 1:
            self._turns_hash = hash(tuple(map(self._hash_by_key.__getitem__, state.keys)))
        recounted = {key for key in (GAME, *keys) if self._recount_notes(state, key)}
        for seq, event in events.items():
            if not isinstance(event, ev.NoteAdded):
                self._note_remark(state, seq, event, timeline.counts(seq))
                continue
            key = event.turn or GAME
            if key not in recounted and seq > self._notes_written_at.get(key, seq):
                self._count_note(key, event.text, 1 if timeline.counts(seq) else -1)

    def _note_frame(self, state: FoldState) -> None:
        frame = Frame(state.heading._replace(notes=()), state.ending, state.all_adjustments())
        if frame != self._frame:
            self._frame, self._frame_hash = frame, hash(frame)
            self._add("frame", GAME, frame)

    def _note_turn(self, state: FoldState, key: int) -> None:
        value = None
        if stored := state.turns.get(key):
            turn, content = stored.turn, content_of(stored.turn)
            value = TurnValue(state.heading.players[turn.seat], content, turn.action.plays, stored)
            # Python gives -1 and -2 the same hash, so the score also goes in as text.
            self._hash_by_key[key] = hash((turn.seat, content, str(turn.claimed)))
        self._add("turn", key, value)

    def _recount_notes(self, state: FoldState, key: int) -> bool:
        """Recount the notes of a turn or heading if it was rewritten, and return whether it was."""
        written_at = state.written_at(key) if key == GAME or key in state.turns else None
        if written_at == self._notes_written_at.get(key):
            return False
        difference = Counter(state.notes(key) if written_at else ())
        difference.subtract(self._notes.get(key, ()))
        for text, count in difference.items():
            self._count_note(key, text, count)
        if written_at:
            self._notes_written_at[key] = written_at
        else:
            del self._notes_written_at[key]
        return True

    def _count_note(self, key: int, text: str, count: int) -> None:
        notes = self._notes.setdefault(key, Counter())
        had = notes.pop(text, 0)
        if has := had + count:
            notes[text] = has
        if bool(had) != bool(has):
            self._notes_hash += hash(text) if has else -hash(text)
            self.changes.append(Change(self._seq, "note", key, bool(has) or None, text))

    def _note_remark(self, state: FoldState, seq: int, event: ev.Event, counts: bool) -> None:
        match event:
            case ev.DisputeOpened():
                self._add("dispute", seq, event if counts else None)
            case ev.DisputeReplied():
                self._add("reply", seq, event if counts else None)
            case ev.DisputeResolved():
                decisions = state.remarks(ev.DisputeResolved, event.dispute)
                self._add("decision", event.dispute, decisions[-1][1] if decisions else None)
            case ev.GameVoided():
                self._add("void", GAME, bool(state.remarks(ev.GameVoided)) or None)

    def _add(self, kind: str, key: int, value: object) -> None:
        self.changes.append(Change(self._seq, kind, key, value))
