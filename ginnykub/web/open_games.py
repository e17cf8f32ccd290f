"""The games that phones are looking at, kept in memory so that a tap need not open the archive."""

from threading import Lock
from typing import NamedTuple

from ginnykub.app import App, Snapshot
from ginnykub.web.screens import Json, game_screen

_KEPT = 64


class OpenGame(NamedTuple):
    snapshot: Snapshot
    screen: Json
    stamp: object  # of the archive, from before the game was read


class OpenGames:
    def __init__(self, app: App) -> None:
        self._app, self._lock = app, Lock()
        self._games: dict[str, OpenGame] = {}

    def now(self, game_id: str) -> OpenGame:
        """As the archive has it, whichever program wrote to that last."""
        stamp, known = self._app.games.stamp(), self._games.get(game_id)
        if known and known.stamp == stamp:
            return known
        return self.keep(self._app.games.open_stored(game_id), stamp)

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
