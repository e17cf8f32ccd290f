"""The other copy's changes, repeated as events of ours."""

from typing import Any

from ginnykub.errors import BadInputError, DamagedError
from ginnykub.game import corrections
from ginnykub.game import events as ev
from ginnykub.game.corrections import Signature
from ginnykub.game.game import Game
from ginnykub.game.merge.comparing import Comparison
from ginnykub.game.merge.history import Entry, Subject, TurnValue
from ginnykub.game.record import Adjustment, Ending, Heading
from ginnykub.game.seating import reseated


class _NoPlace(Exception):
    """Our copy lacks the turn, dispute or player that a change is about."""


class Repeater:
    """`game` is our copy so far. A turn that nobody signed gets the merger's `signature`."""

    def __init__(self, comparison: Comparison, signature: Signature) -> None:
        self._comparison, self._signature = comparison, signature
        self._ours, self._theirs = comparison.ours, comparison.theirs
        self.game = self._ours.game
        states = self._ours.states.values()
        self._keys = {self._ours.turn_id(key): key for state in states for key in state.keys}
        self._keys |= {self._ours.turn_id(key): key for key in self._ours.last.keys}

    def repeat(self, subject: Subject, entry: Entry) -> bool:
        """False if our copy has no place for the change."""
        source = self._theirs.game.events[entry.seq - 1]
        signature = _signature_of(source) if isinstance(source, ev.Signed) else self._signature
        mark = {"origin": entry.identity, "from_file": getattr(source, "from_file", False)}
        try:
            events = [e.model_copy(update=mark) for e in self._events(subject, entry, signature)]
            game = Game([*self.game.events, *events])
            keys = game.folded.keys
        except (_NoPlace, BadInputError, DamagedError):
            return False
        if subject.kind == "turn" and subject.turn not in self._keys:
            self._keys[subject.turn] = max(keys)
            self._ours.turn_ids[max(keys)] = subject.turn
        self.game = game
        return True

    def _events(self, subject: Subject, entry: Entry, signed: Signature) -> list[ev.Event]:
        heading, value = self.game.heading, entry.value
        match subject.kind:
            case "players":
                return self._players(value, signed)
            case "heading":
                return self._heading(heading._replace(**{subject.name: value}), signed)
            case "header":
                return self._heading(heading.with_headers(subject.name, value or ()), signed)
            case "turn":
                return self._turn(subject.turn, entry, signed)
            case "note":
                return self._note(subject, bool(value), signed)
            case "end":
                return self._end(subject.name, value, signed)
            case "adjustment":
                return self._adjustment(subject, bool(value), signed)
            case "void" if value:
                return [ev.GameVoided(**signed)]
            case "void":
                return self._take_back(
                    [s for s, e in self._in_force() if type(e) is ev.GameVoided], signed
                )
        return self._dispute(subject, entry, signed)

    def _players(self, players: tuple[str, ...], signed: Signature) -> list[ev.Event]:
        names = map(self._comparison.name_of, self.game.heading.players)
        seats = [players.index(name) if name in players else None for name in names]
        try:
            record = reseated(self.game.record, players, seats)
        except ValueError:
            raise _NoPlace from None
        return corrections.amend_to(self.game, record, signed, seats)

    def _heading(self, heading: Heading, signed: Signature) -> list[ev.Event]:
        return corrections.amend_to(self.game, self.game.record._replace(heading=heading), signed)

    def _turn(self, turn_id: str, entry: Entry, signed: Signature) -> list[ev.Event]:
        value: TurnValue | None = entry.value
        if value is None:
            return corrections.amend_turn(self.game, self._number(turn_id), None, signed)
        turn = value.turn._replace(seat=self._seat(value.player))
        if self._has(turn_id):
            number = self._number(turn_id)
            turn = turn._replace(notes=self.game.record.turns[number - 1].notes)
            return corrections.amend_turn(self.game, number, turn, signed)
        order = list(map(self._theirs.turn_id, self._theirs.states[entry.seq].keys))
        earlier = [other for other in order[: order.index(turn_id)] if self._has(other)]
        number = self._number(earlier[-1]) + 1 if earlier else 1
        (event,) = corrections.insert_turn(self.game, number, turn, signed)
        return [event.model_copy(update={"key": self._keys.get(turn_id)})]

    def _note(self, subject: Subject, is_added: bool, signed: Signature) -> list[ev.Event]:
        text = subject.name
        if not is_added and subject.turn and not self._has(subject.turn):
            return []  # it went with its turn
        number = self._number(subject.turn) if subject.turn else None
        if is_added:
            return corrections.note(self.game, number, text, signed)
        heading, turns = self.game.heading, self.game.record.turns
        if number is None:
            return self._heading(heading._replace(notes=_without(heading.notes, text)), signed)
        turn = turns[number - 1]._replace(notes=_without(turns[number - 1].notes, text))
        return corrections.amend_turn(self.game, number, turn, signed)

    def _end(self, part: str, value: Any, signed: Signature) -> list[ev.Event]:
        heading, ending = self.game.heading, self.game.record.ending
        blank = Ending.blank(len(heading.players))
        if isinstance(value, dict):
            by_seat = {self._seat(name): each for name, each in value.items()}
            value = tuple(map(by_seat.get, range(len(heading.players))))
        ending = (ending or blank)._replace(**{part: value or getattr(blank, part)})
        record = self.game.record._replace(ending=None if ending == blank else ending)
        return corrections.amend_to(self.game, record, signed)

    def _adjustment(self, subject: Subject, is_added: bool, signed: Signature) -> list[ev.Event]:
        (player, points, reason), _ = subject.name
        adjustment, record = Adjustment(self._seat(player), points, reason), self.game.record
        adjustments = list(record.adjustments)
        if is_added:
            adjustments.append(adjustment)
        elif adjustment in adjustments:
            adjustments.remove(adjustment)
        record = record._replace(adjustments=tuple(adjustments))
        return corrections.amend_to(self.game, record, signed)

    def _dispute(self, subject: Subject, entry: Entry, signed: Signature) -> list[ev.Event]:
        claim = subject._replace(kind="dispute")
        theirs = self._theirs.disputes(self._theirs.states[entry.seq]).get(claim)
        if theirs and subject.kind == "dispute":
            opened = theirs.opened
            is_withdrawn = theirs.turn is None and subject.turn in self._keys
            if not (self._has(subject.turn) or is_withdrawn):
                raise _NoPlace
            key = self._keys[subject.turn]
            return [ev.DisputeOpened(turn=key, claim=opened.claim, **_signature_of(opened))]
        ours = self._ours.disputes(self.game.folded).get(claim)
        if theirs and (decided := theirs.resolved):
            if not ours or (theirs.turn and not ours.turn):
                raise _NoPlace
            fields: dict[str, Any] = {"dispute": ours.seq, "step": 0}
            return [decided.model_copy(update=fields)]
        if not ours:
            return []
        seqs = [s for s, e in self._in_force() if getattr(e, "dispute", None) == ours.seq]
        return self._take_back([ours.seq, *seqs] if subject == claim else seqs, signed)

    def _take_back(self, seqs: list[int], signed: Signature) -> list[ev.Event]:
        return [ev.StepUndone(seqs=tuple(seqs), **signed)] if seqs else []

    def _in_force(self) -> list[tuple[int, ev.Event]]:
        return [(seq, self.game.events[seq - 1]) for seq in self.game.folded.in_force]

    def _has(self, turn_id: str) -> bool:
        return self._keys.get(turn_id) in self.game.folded.keys

    def _number(self, turn_id: str) -> int:
        if not self._has(turn_id):
            raise _NoPlace
        return self.game.folded.keys.index(self._keys[turn_id]) + 1

    def _seat(self, name: str) -> int:
        names = list(map(self._comparison.name_of, self.game.heading.players))
        if name not in names:
            raise _NoPlace
        return names.index(name)


def _signature_of(event: ev.Signed) -> Signature:
    return Signature(by=event.by, at=event.at, why=event.why)


def _without(notes: tuple[str, ...], text: str) -> tuple[str, ...]:
    return tuple(note for note in notes if note != text)
