"""Repeating the other copy's changes as new events in our copy."""

from collections.abc import Collection, Mapping
from typing import Any

from ginnykub.game import events as ev
from ginnykub.game.corrections import Signature
from ginnykub.game.event_codec import ending_fields, heading_fields, turn_fields
from ginnykub.game.fold_state import GAME
from ginnykub.game.game import GameState
from ginnykub.game.merge.comparing import CopyComparison
from ginnykub.game.merge.replay import TurnValue
from ginnykub.game.merge.subjects import ClaimKey, Subject, SubjectChange
from ginnykub.game.record import Adjustment, Ending, Heading, Turn
from ginnykub.game.tapped_turns import tapped_tiles
from ginnykub.game.timeline import Timeline

Values = Mapping[Subject, Any]

# The kinds of subject that one event can change together, in the order in which they are repeated.
GROUPS = (
    ("players",),
    ("heading", "header"),
    ("turn",),
    ("note",),
    ("agreed", "left", "final"),
    ("adjustment",),
    ("dispute",),
    ("reply",),
    ("decision",),
    ("void",),
)


class _CannotApplyError(Exception):
    """Raised when our copy lacks the turn, dispute or player of a change, or may not change it."""


class Repeater:
    """A builder of the merged game, which adds their changes to our copy one at a time.

    A change keeps its original author and time. One that has none gets `signature`, which is that
    of the person who is merging.
    """

    def __init__(self, comparison: CopyComparison, signature: Signature) -> None:
        self._comparison, self._signature = comparison, signature
        self._ours, self._theirs = ours, theirs = comparison.ours, comparison.theirs
        self._timeline = Timeline(ours.game.events)
        self._state = self._timeline.state
        self.turn_ids, self._keys = dict(ours.turn_ids), dict(ours.keys)
        self._lineages = {history.lineage: key for key, history in ours.turn_histories.items()}
        self._seqs = dict(comparison.subjects[ours].seqs)
        self._their_order = theirs.standing_ids()
        self._added_notes: dict[tuple[int, str], list[int]] = {}
        for seq, event in enumerate(ours.game.events, 1):
            if isinstance(event, ev.NoteAdded):
                self._added_notes.setdefault((event.turn or GAME, event.text), []).append(seq)
        self._signed: dict[str, Any] = {}  # the `Signed` fields for the change being repeated
        self._game = ours.game

    @property
    def game(self) -> GameState:
        if len(self._game.events) < len(self._timeline.events):
            self._game = GameState(list(self._timeline.events))
        return self._game

    def repeat(self, entry: SubjectChange, values: Values, *, as_merger: bool = False) -> bool:
        """Add events that give some subjects the `values` that their change `entry` gave them.

        The subjects must all be in one of the `GROUPS`. If `as_merger` is true, the events are
        signed by the person who is merging. Return False, and change nothing, if the change cannot
        be applied to our copy.
        """
        source = None if as_merger else self._theirs.signed(entry.seq)
        self._signed = {**self._signature, "origin": self._theirs.identity(entry.seq)}
        if source:
            self._signed |= source.model_dump(include={"by", "at", "why", "from_file"})
        try:
            self._set(values)
        except _CannotApplyError:
            return False
        return True

    def restate(self, seq: int) -> None:
        """Repeat one of our own decisions, so that it is the latest on its turn."""
        self._add_again(seq)

    def make_tapped(self, key: int, turn: Turn, entry: SubjectChange) -> None:
        """Amend a typed turn of ours so that it is tapped, as it is in their copy."""
        self._signed = {**self._signature, "origin": self._theirs.identity(entry.seq)}
        self._add(ev.TurnAmended, turn=key, **_written(turn, tapped=True))

    def follow_dispute(self, claim: ClaimKey) -> None:
        """Move a dispute from a withdrawn turn to the one that has taken its place."""
        theirs, seq = self._comparison.opening(self._theirs, claim), self._seqs.get(claim)
        if not (theirs and seq and self._timeline.counts(seq)):
            return
        key, state = self._our_key(theirs.turn), self._state
        if key not in state.turns or self.disputed_key(claim) in state.turns:
            return
        answers = [*state.remarks(ev.DisputeReplied, seq), *state.remarks(ev.DisputeResolved, seq)]
        self._signed = {**self._signature, "origin": self._origin(seq)}
        self._take_back([seq, *(answer for answer, _ in answers)])
        self._seqs[claim] = self._add_again(seq, turn=key)
        for answer, _ in answers:
            self._add_again(answer, dispute=self._seqs[claim])

    def disputed_key(self, claim: ClaimKey) -> int:
        return int(vars(self._timeline.events[self._seqs[claim] - 1])["turn"])

    def dispute_seq(self, claim: ClaimKey) -> int | None:
        seq = self._seqs.get(claim)
        return seq if seq and self._timeline.counts(seq) else None

    def _set(self, values: Values) -> None:
        match next(iter(values)).kind:
            case "heading" | "header":
                self._set_heading(values)
            case "note":
                self._set_notes(values)
            case "agreed" | "left" | "final":
                self._set_ending(values)
            case "adjustment":
                self._set_adjustments(values)
            case _:
                ((subject, value),) = values.items()
                self._set_one(subject, value)

    def _set_one(self, subject: Subject, value: Any) -> None:
        match subject.kind:
            case "players":
                self._set_players(value)
            case "turn":
                self._set_turn(subject.turn, value)
            case "dispute":
                self._set_dispute(subject.name, bool(value))
            case "decision" if value:
                fields = value.event.model_dump(exclude={"dispute", "step", "origin"})
                self._add(ev.DisputeResolved, dispute=self._dispute(subject.name), **fields)
            case "decision":
                seq = self._seqs.get(subject.name, 0)
                self._take_back([s for s, _ in self._state.remarks(ev.DisputeResolved, seq)])
            case "reply" if value:
                claim, by, at, text, _ = subject.name
                fields = {"dispute": self._dispute(claim), "by": by, "at": at, "text": text}
                self._seqs[subject.name] = self._add(ev.DisputeReplied, **fields)
            case "reply":
                self._take_back([self._seqs[subject.name]])
            case "void" if value:
                self._add(ev.GameVoided)
            case "void":
                self._take_back([seq for seq, _ in self._state.remarks(ev.GameVoided)])

    def _set_players(self, players: tuple[str, ...]) -> None:
        state, names = self._state, self._names()
        seats = tuple(players.index(name) if name in players else None for name in names)
        if seats != tuple(range(len(players))):
            self._require_table_game()
        used = {each.turn.seat for each in state.turns.values()}
        used |= {each.seat for each in state.all_adjustments()}
        if state.ending:
            for results in (state.ending.left, state.ending.final):
                used |= {seat for seat, result in enumerate(results) if result is not None}
        if any(seats[seat] is None for seat in used):
            raise _CannotApplyError
        self._add(ev.PlayersAmended, players=players, seats=seats)

    def _set_heading(self, values: Values) -> None:
        heading = self._state.noted_heading()
        for subject, value in values.items():
            if subject.kind == "header":
                heading = heading.with_headers(subject.name, value or ())
            else:
                heading = heading._replace(**{subject.name: value})
            if subject.name == "fork" if subject.kind == "header" else subject.name != "name":
                self._require_table_game()
        self._amend_heading(heading)

    def _amend_heading(self, heading: Heading) -> None:
        adjustments = self._state.all_adjustments()
        self._add(ev.HeadingAmended, **heading_fields(heading))
        if self._state.all_adjustments() != adjustments:  # release 1.0.0 kept them as headers
            self._amend_adjustments(adjustments)

    def _set_turn(self, turn_id: int, value: TurnValue | None) -> None:
        self._require_table_game()
        key = self._keys.get(turn_id, GAME)
        ours = self._state.turns.get(key)
        if value is None:
            if ours:
                self._add(ev.TurnWithdrawn, turn=key)
            return
        turn = value.stored.turn._replace(seat=self._seat(value.player), notes=())
        if not ours:
            self._insert_turn(turn_id, turn, value.stored.tapped)
            return
        has_our_tiles = tapped_tiles(turn.action) == tapped_tiles(ours.turn.action)
        tapped = value.stored.tapped or (ours.tapped and has_our_tiles)
        turn = turn._replace(notes=self._state.notes(key))
        self._add(ev.TurnAmended, turn=key, **_written(turn, tapped))

    def _insert_turn(self, turn_id: int, turn: Turn, tapped: bool) -> None:
        """Insert their turn after the nearest earlier turn of theirs that our copy also has."""
        their_key, keys = self._theirs.keys[turn_id], self._state.keys
        place = 0
        for index in reversed(range(self._theirs.numbers.get(their_key, 1) - 1)):
            if (earlier := self._keys.get(self._their_order[index])) in self._state.turns:
                place = len(keys) if earlier == keys[-1] else keys.index(earlier) + 1
                break
        before = keys[place] if place < len(keys) else None
        key = self._key_of_same_lineage(their_key) or None
        seq = self._add(ev.TurnInserted, before=before, key=key, **_written(turn, tapped))
        self._keys[turn_id], self.turn_ids[key or seq] = key or seq, turn_id

    def _set_notes(self, values: Values) -> None:
        turn_id = next(iter(values)).turn
        key = self._keys.get(turn_id, GAME)
        if turn_id != GAME and key not in self._state.turns:
            if any(values.values()):
                raise _CannotApplyError
            return  # the notes were removed along with their turn
        if removed := {subject.name for subject, value in values.items() if not value}:
            self._remove_notes(key, removed)
        for subject, value in values.items():
            if value:
                self._add(ev.NoteAdded, turn=key or None, text=subject.name)

    def _remove_notes(self, key: int, texts: set[str]) -> None:
        """Remove notes from a turn, or from the game if `key` is `GAME`.

        They are undone where that is enough, because an amendment has to list every remaining note.
        """
        state = self._state
        written = state.heading.notes if key == GAME else state.turns[key].turn.notes
        if texts.isdisjoint(written):
            added = sorted(seq for text in texts for seq in self._added_notes.get((key, text), ()))
            self._take_back([seq for seq in added if seq > state.written_at(key)])
            return
        notes = tuple(note for note in state.notes(key) if note not in texts)
        if key == GAME:
            self._amend_heading(state.heading._replace(notes=notes))
        else:
            self._require_table_game()
            turn, _, tapped = state.turns[key]
            self._add(ev.TurnAmended, turn=key, **_written(turn._replace(notes=notes), tapped))

    def _set_ending(self, values: Values) -> None:
        self._require_table_game()
        blank = Ending.blank(len(self._names()))
        ending = self._state.ending or blank
        for subject, value in values.items():
            if subject.kind == "agreed":
                ending = ending._replace(agreed=bool(value))
                continue
            results = [
                None if name == subject.name else result
                for name, result in zip(self._names(), getattr(ending, subject.kind), strict=True)
            ]
            if value is not None:
                results[self._seat(subject.name)] = value
            fields: dict[str, Any] = {subject.kind: tuple(results)}
            ending = ending._replace(**fields)
        if ending != (self._state.ending or blank):
            written = None if ending == blank else ev.WrittenEnding(**ending_fields(ending))
            self._add(ev.EndingAmended, ending=written)

    def _set_adjustments(self, values: Values) -> None:
        adjustments, names = list(self._state.all_adjustments()), self._names()
        for subject, value in values.items():
            (player, points, reason), _ = subject.name
            named = [(names[each.seat], each.points, each.reason) for each in adjustments]
            if value:
                adjustments.append(Adjustment(self._seat(player), points, reason))
            elif (player, points, reason) in named:
                del adjustments[named.index((player, points, reason))]
        self._amend_adjustments(adjustments)

    def _amend_adjustments(self, adjustments: Collection[Adjustment]) -> None:
        written = tuple(ev.WrittenAdjustment(**each._asdict()) for each in adjustments)
        self._add(ev.AdjustmentsAmended, adjustments=written)

    def _set_dispute(self, claim: ClaimKey, is_open: bool) -> None:
        opened = self._comparison.opening(self._theirs, claim)
        if not (is_open and opened):
            seq, state = self._seqs[claim], self._state
            answers = [
                *state.remarks(ev.DisputeReplied, seq),
                *state.remarks(ev.DisputeResolved, seq),
            ]
            self._take_back([seq, *sorted(answer for answer, _ in answers)])
            return
        key = self._our_key(opened.turn)
        if opened.turn in self._theirs.numbers and key not in self._state.turns:
            raise _CannotApplyError
        fields = opened.model_dump(include={"claim", "by", "at", "why"})
        self._seqs[claim] = self._add(ev.DisputeOpened, turn=key, **fields)

    def _our_key(self, their_key: int) -> int:
        """Return our key for a turn of theirs, or `GAME` for a withdrawn one that we never had."""
        if their_key in self._theirs.numbers:
            return self._keys.get(self._theirs.turn_ids[their_key], GAME)
        return self._key_of_same_lineage(their_key)

    def _key_of_same_lineage(self, their_key: int) -> int:
        history = self._theirs.turn_histories.get(their_key)
        key = self._lineages.get(history.lineage, GAME) if history else GAME
        is_matched = key and self._ours.turn_ids[key] == self._theirs.turn_ids[their_key]
        return key if is_matched else GAME

    def _dispute(self, claim: ClaimKey) -> int:
        if not (seq := self.dispute_seq(claim)):
            raise _CannotApplyError
        return seq

    def _names(self) -> list[str]:
        return list(map(self._comparison.name_of, self._state.heading.players))

    def _seat(self, name: str) -> int:
        for names in (self._state.heading.players, self._names()):
            if name in names:
                return names.index(name)
        raise _CannotApplyError

    def _require_table_game(self) -> None:
        if self._ours.game.is_dealt:
            raise _CannotApplyError

    def _take_back(self, seqs: list[int]) -> None:
        if in_force := tuple(filter(self._timeline.counts, seqs)):
            self._add(ev.StepUndone, seqs=in_force)

    def _origin(self, seq: int) -> str:
        if seq <= len(self._ours.game.events):
            return self._ours.origin(seq)
        return str(vars(self._timeline.events[seq - 1])["origin"])

    def _add_again(self, seq: int, **fields: int) -> int:
        update = {"step": 0, "origin": self._origin(seq), **fields}
        self._timeline.add(self._timeline.events[seq - 1].model_copy(update=update))
        return len(self._timeline.events)

    def _add(self, kind: type[ev.Signed], **fields: Any) -> int:
        """Add an event, signed for the change that is being repeated, and return its `seq`."""
        self._timeline.add(kind(**self._signed | fields))
        return len(self._timeline.events)


def _written(turn: Turn, tapped: bool) -> dict[str, Any]:
    return turn_fields(turn) | {"action": str(turn.action), "tapped": tapped}
