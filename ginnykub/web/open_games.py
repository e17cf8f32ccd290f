"""The games that phones are looking at, kept in memory so that a tap need not open the archive."""

from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

from ginnykub.app import App, Snapshot
from ginnykub.web.screens import Json, game_screen

_KEPT = 64
_A_READING = 0.5  # seconds, at most, unless the archive is locked


class OpenGame(NamedTuple):
    snapshot: Snapshot
    screen: Json
    stamp: object  # of the archive, from before the game was read

    @property
    def is_being_dealt(self) -> bool:
        screen = self.screen
        return screen["kind"] == "dealt" and screen["to_move"] is not None and not screen["void"]


class OpenGames:
    def __init__(self, app: App) -> None:
        self._app, self._lock, self._reading = app, Lock(), Lock()
        self._games: dict[str, OpenGame] = {}
        self._beginning = Lock()
        self._begun: dict[str, str] = {}  # the id of the game that each request began

    def begin_once(self, request: str, begin: Callable[[], Snapshot]) -> str:
        """The new game's id. A request that is sent again, as after a lost reply, gets the same."""
        with self._beginning:
            if request not in self._begun:
                self._begun[request] = begin().id
            return self._begun[request]

    def now(self, game_id: str) -> OpenGame:
        """As the archive has it, whichever program wrote to that last."""
        if known := self._if_current(game_id):
            return known
        # Followers all ask at the same moment, and one reading serves them all. But behind a
        # locked archive they must not queue, each for its whole wait.
        has_turn = self._reading.acquire(timeout=_A_READING)
        try:
            stamp = self._app.games.stamp()
            known = self._if_current(game_id)
            return known or self.keep(self._app.games.open_stored(game_id), stamp)
        finally:
            if has_turn:
                self._reading.release()

    def as_seen(self, game_id: str, receipt: str) -> OpenGame:
        """The game that a phone is showing if that is at hand, and else the stored one."""
        known = self._games.get(game_id)
        return known if known and known.snapshot.receipt == receipt else self.now(game_id)

    def keep(self, snapshot: Snapshot, stamp: object = None) -> OpenGame:
        known = self._games.get(snapshot.id)
        if known and known.snapshot.receipt == snapshot.receipt:
            game = known._replace(stamp=stamp)
        else:
            game = OpenGame(snapshot, game_screen(self._app, snapshot), stamp)
        with self._lock:
            self._games.pop(snapshot.id, None)
            self._games[snapshot.id] = game
            if len(self._games) > _KEPT:
                del self._games[next(iter(self._games))]
        return game

    def _if_current(self, game_id: str) -> OpenGame | None:
        known = self._games.get(game_id)
        return known if known and known.stamp == self._app.games.stamp() else None
