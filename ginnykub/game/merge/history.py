"""One copy's history, told subject by subject: each turn, note, header, dispute and so on.

Two copies number their events differently, so here a turn goes by an id that both give it, and a
player by their name.
"""

from collections import Counter
from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import Any, NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.disputes import awards
from ginnykub.game.fold import Dispute, FoldedGame
from ginnykub.game.game import Game
from ginnykub.game.record import Heading, Turn
from ginnykub.game.secrecy import as_seen_by
from ginnykub.game.steps import undone

SHARED = "shared"  # in place of the identity of an event from before the copies parted
NOT_EXPORTED = ("dispute", "decision", "void")
_HEADING_PARTS = ("name", "board", "rules", "setup", "box")


class Subject(NamedTuple):
    """Something that a copy can change on its own. Where it is absent, its value is None."""

    kind: str  # players, heading, header, turn, note, end, adjustment, dispute, decision or void
    turn: str = ""  # the id of the turn that it concerns
    name: Any = ""  # which one of its kind


class TurnValue(NamedTuple):
    player: str
    turn: Turn  # with no seat and no notes


class Entry(NamedTuple):
    """An event gave a subject a value."""

    seq: int
    identity: str  # the same for an event and its repetition in another copy
    value: Any


class History:
    def __init__(self, game: Game, parted: int, by_export: bool) -> None:
        self.game, self.parted, self.by_export = game, parted, by_export
        self._undone = undone(game.events)
        shared = game.as_of(parted).folded.keys
        self.turn_ids = {key: f"turn {number}" for number, key in enumerate(shared, 1)}
        signed = (seq for seq, e in enumerate(game.events) if isinstance(e, ev.Signed))
        first = min(parted, next(signed, parted)) if by_export else parted
        self.states = {
            seq: as_seen_by(game.as_of(seq)).folded for seq in range(first, len(game.events) + 1)
        }

    @property
    def last(self) -> FoldedGame:
        return self.states[len(self.game.events)]

    def identity(self, seq: int) -> str:
        """A merge that was undone is forgotten, so that it neither spreads nor bars another."""
        event = self.game.events[seq - 1]
        origin = event.origin if isinstance(event, ev.Signed) else ""
        return origin if origin and seq not in self._undone else self.game.rows[seq - 1].hash[:16]

    def turn_id(self, key: int) -> str:
        return self.turn_ids.get(key) or self.identity(key)

    def awards(self, game: Game | None = None) -> dict[str, int]:
        """By the turn's id, in this copy or in a `game` that has grown from it."""
        game = game or self.game
        return {self.turn_id(game.folded.keys[n - 1]): score for n, score in awards(game).items()}

    def out_of_turn(self, game: Game | None = None) -> set[str]:
        """The ids of the turns that another player was due to take."""
        game = game or self.game
        turns, count = game.record.turns, len(game.heading.players)
        return {
            self.turn_id(key)
            for key, before, turn in zip(game.folded.keys[1:], turns, turns[1:], strict=False)
            if turn.seat != (before.seat + 1) % count
        }

    def every_turn_id(self) -> set[str]:
        return {self.turn_id(key) for state in self.states.values() for key in state.keys}

    def renamings(self) -> Iterator[tuple[str, str]]:
        """Each name that has gone, with the one that took its place."""
        for seq, state in self.states.items():
            was = self.states.get(seq - 1, state).record.heading.players
            now, event = state.record.heading.players, self.game.events[seq - 1]
            seats = event.seats if isinstance(event, ev.PlayersAmended) else range(len(now))
            if isinstance(event, ev.PlayersAmended) or len(was) == len(now):
                for name, seat in zip(was, seats, strict=False):
                    if name not in now and seat is not None:
                        yield name, now[seat]

    def entries(self, name_of: Callable[[str], str]) -> dict[Subject, list[Entry]]:
        """For each subject, the events that changed it."""
        found: dict[Subject, list[Entry]] = {}
        before: dict[Subject, Any] = {}
        for seq, state in self.states.items():
            values = self.values(state, name_of)
            for subject in values | before:
                if values.get(subject) != before.get(subject):
                    is_shared = seq <= self.parted and not (
                        self.by_export and subject.kind in NOT_EXPORTED
                    )
                    identity = SHARED if is_shared else self.identity(seq)
                    found.setdefault(subject, []).append(Entry(seq, identity, values.get(subject)))
            before = values
        return found

    def values(self, state: FoldedGame, name_of: Callable[[str], str]) -> dict[Subject, Any]:
        heading, turns, ending, adjustments, _ = state.record
        names = [name_of(player) for player in heading.players]
        values: dict[Subject, Any] = {Subject("players"): heading.players}
        values |= _heading_values(heading)
        for key, turn in zip(state.keys, turns, strict=True):
            turn_id = self.turn_id(key)
            bare = turn._replace(seat=0, notes=())
            values[Subject("turn", turn_id)] = TurnValue(names[turn.seat], bare)
            values |= _note_values(turn_id, turn.notes)
        for part, value in ending._asdict().items() if ending else ():
            if isinstance(value, tuple):
                value = {n: each for n, each in zip(names, value, strict=True) if each is not None}
            if value:
                values[Subject("end", name=part)] = value
        for adjustment in _counted((names[seat], *rest) for seat, *rest in adjustments):
            values[Subject("adjustment", name=adjustment)] = True
        for subject, dispute in self.disputes(state).items():
            values[subject] = True
            if decided := dispute.resolved:
                values[subject._replace(kind="decision")] = (decided.decision, decided.score)
        if state.void:
            values[Subject("void")] = True
        return values

    def disputes(self, state: FoldedGame) -> dict[Subject, Dispute]:
        claims = [
            (self.turn_id(opened.turn), opened.by, opened.at, opened.claim)
            for opened in (dispute.opened for dispute in state.disputes)
        ]
        return {
            Subject("dispute", claim[0], (claim, nth)): dispute
            for (claim, nth), dispute in zip(_counted(claims), state.disputes, strict=True)
        }


def _heading_values(heading: Heading) -> dict[Subject, Any]:
    values = {Subject("heading", name=part): getattr(heading, part) for part in _HEADING_PARTS}
    for key, text in heading.headers:
        subject = Subject("header", name=key.casefold())
        values[subject] = (*values.get(subject, ()), (key, text))
    return values | _note_values("", heading.notes)


def _note_values(turn_id: str, notes: tuple[str, ...]) -> dict[Subject, Any]:
    return {Subject("note", turn_id, note): True for note in notes}


def _counted(items: Iterable[Hashable]) -> Iterator[tuple[Any, int]]:
    """Each with how many like it came before, which tells twins apart."""
    seen = Counter[Hashable]()
    for item in items:
        yield item, seen[item]
        seen[item] += 1
