"""One copy of a game, indexed for merging."""

from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.game import GameState
from ginnykub.game.merge.ancestry import Parting
from ginnykub.game.merge.replay import CopyHistory, TurnValue
from ginnykub.game.secrecy import as_seen_by
from ginnykub.game.steps import undone

SHARED = "shared"  # the identity given to every event from before the copies diverged
_NOT_EXPORTED = ("dispute", "decision", "reply", "void")


class TurnHistory(NamedTuple):
    """The history of one turn in one copy."""

    # This has each value of the turn, by the `seq` that set it. None means that it was withdrawn.
    values: dict[int, TurnValue | None]
    # This label is equal in two copies if both began with the turn, or if a merge copied it from
    # one to the other.
    lineage: str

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
        self.latest_times = list(accumulate(times, max))  # for each event, the latest time so far
        self.replay = CopyHistory(game)
        self.last = as_seen_by(game).folded
        self.numbers = {key: number for number, key in enumerate(self.last.keys, 1)}
        self.turn_histories = self._turn_histories()
        self.turn_ids: dict[int, int] = {}  # the id for each turn key
        self.keys: dict[int, int] = {}  # the latest key for each turn id

    def identity(self, seq: int) -> str:
        """Return an identifier that an event shares with its repetition in another copy.

        An event of a merge that was undone gets an identifier of its own, so that the undone merge
        neither spreads to other copies nor prevents a later merge.
        """
        return self.game.rows[seq - 1].hash[:16] if seq in self.undone else self.origin(seq)

    def origin(self, seq: int) -> str:
        """Return the identifier that an event had when it was added, even if it is now undone."""
        event = self.game.events[seq - 1]
        origin = event.origin if isinstance(event, ev.Signed) else ""
        return origin or self.game.rows[seq - 1].hash[:16]

    def is_shared(self, seq: int, kind: str) -> bool:
        """Return whether the other copy has had this event's change of this kind from the start."""
        return seq <= self._shared and not (self._by_export and kind in _NOT_EXPORTED)

    def signed(self, seq: int) -> ev.Signed | None:
        event = self.game.events[seq - 1]
        return event if isinstance(event, ev.Signed) else None

    def standing_ids(self) -> list[int]:
        """Return the ids of the turns that the copy has now, in their order."""
        return [self.turn_ids[key] for key in self.last.keys]

    def renamings(self) -> Iterator[tuple[str, str]]:
        """Yield (old name, new name) for each player who was renamed or merged into another."""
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

    def _turn_histories(self) -> dict[int, TurnHistory]:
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
        return {key: TurnHistory(values[key], lineages[key]) for key in values}
