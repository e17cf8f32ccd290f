"""One copy of a game, as a merge needs to know it."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.game import GameState
from ginnykub.game.merge.ancestry import Parting
from ginnykub.game.merge.replay import CopyHistory, TurnValue
from ginnykub.game.secrecy import as_seen_by
from ginnykub.game.steps import undone

SHARED = "shared"  # in place of the identity of an event from before the copies parted
_NOT_EXPORTED = ("dispute", "decision", "reply", "void")


class Life(NamedTuple):
    """Each value that a turn has had, by the `seq` that gave it. None means withdrawn."""

    values: dict[int, TurnValue | None]
    lineage: str  # equal in two copies if they began with the turn, or a merge carried it across

    @property
    def contents(self) -> set[object]:
        return {value.content for value in self.values.values() if value}


class History:
    """One copy's turns and events, indexed for comparison with the other copy.

    Two copies number their events differently, so `match_turns` gives each turn an id that means
    the same in both. Where a turn was withdrawn and entered again, both its keys may have one id.
    """

    def __init__(self, game: GameState, parting: Parting) -> None:
        self.game, self.parted, self._by_export = game, parting.ours, parting.by_export
        self.rival_parted = parting.rival[0] if parting.rival else parting.ours
        self._shared = min(self.parted, self.rival_parted)
        self.undone = undone(game.events)
        times = (event.at if isinstance(event, ev.Signed) else "" for event in game.events)
        self.latest_times = list(accumulate(times, max))  # up to each event
        self.replay = CopyHistory(game)
        self.last = as_seen_by(game).folded
        self.numbers = {key: number for number, key in enumerate(self.last.keys, 1)}
        self.lives = self._lives()
        self.turn_ids: dict[int, int] = {}  # by key
        self.keys: dict[int, int] = {}  # by turn id, the latest key

    def identity(self, seq: int) -> str:
        """Return a name for an event that its repetition in another copy has too.

        A merge that was undone is forgotten, so that it neither spreads nor bars another.
        """
        return self.game.rows[seq - 1].hash[:16] if seq in self.undone else self.origin(seq)

    def origin(self, seq: int) -> str:
        """Return the identity that an event had when it was added."""
        event = self.game.events[seq - 1]
        origin = event.origin if isinstance(event, ev.Signed) else ""
        return origin or self.game.rows[seq - 1].hash[:16]

    def is_shared(self, seq: int, kind: str) -> bool:
        """Return whether the other copy began with a change of this kind by this event."""
        return seq <= self._shared and not (self._by_export and kind in _NOT_EXPORTED)

    def signed(self, seq: int) -> ev.Signed | None:
        event = self.game.events[seq - 1]
        return event if isinstance(event, ev.Signed) else None

    def standing_ids(self) -> list[int]:
        """Return the ids of the turns that the copy has now, in their order."""
        return [self.turn_ids[key] for key in self.last.keys]

    def renamings(self) -> Iterator[tuple[str, str]]:
        """Yield each name that has gone, with the one that took its place."""
        was: tuple[str, ...] = ()
        for change in self.replay.changes:
            if change.kind != "frame":
                continue
            now, event = change.value.heading.players, self.game.events[change.seq - 1]
            seats = event.seats if isinstance(event, ev.PlayersAmended) else range(len(now))
            if isinstance(event, ev.PlayersAmended) or len(was) == len(now):
                for name, seat in zip(was, seats, strict=False):
                    if name not in now and seat is not None:
                        yield name, now[seat]
            was = now

    def _lives(self) -> dict[int, Life]:
        values: dict[int, dict[int, TurnValue | None]] = {}
        for change in self.replay.changes:
            if change.kind == "turn":
                values.setdefault(change.key, {})[change.seq] = change.value
        at_parting = self.game.as_of(self.parted).folded.keys
        lineages = {key: f"turn {number}" for number, key in enumerate(at_parting, 1)}
        for key in values.keys() - lineages.keys():
            if key <= self.parted and not self._by_export:
                lineages[key] = f"key {key}"
            else:  # the other copy can only know it from an event since the parting
                since = (seq for seq in values[key] if seq > self.parted)
                lineages[key] = self.identity(next(since, key))
        return {key: Life(values[key], lineages[key]) for key in values}
