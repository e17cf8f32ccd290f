"""A cache of the games that phones are looking at, so that a tap need not open the archive."""

from collections.abc import Callable
from threading import Lock
from typing import NamedTuple

from ginnykub.app import App, Snapshot
from ginnykub.web.screens import GameScreen, game_screen

_MOST_CACHED = 64
_LONGEST_READ = 0.5  # the most seconds that reading a game takes, unless the archive is locked


class OpenGame(NamedTuple):
    """A cached game, with the screen that an onlooker sees of it."""

    snapshot: Snapshot
    screen: GameScreen
    stamp: object  # the archive's stamp, taken just before the game was read

    @property
    def is_dealt_in_play(self) -> bool:
        """Return whether the program deals this game, and it is neither finished nor void."""
        screen = self.screen
        return screen.kind == "dealt" and screen.to_move is not None and not screen.void


class OpenGames:
    """A thread-safe cache of the games that were most recently read or changed."""

    def __init__(self, app: App) -> None:
        self._app, self._lock, self._reading = app, Lock(), Lock()
        self._games: dict[str, OpenGame] = {}
        self._creating = Lock()
        self._created: dict[str, str] = {}  # the id of the game that each request created

    def create_once(self, request: str, create: Callable[[], Snapshot]) -> str:
        """Call `create` the first time that a request is seen, and return the new game's id.

        A request that is sent again, as happens after a lost reply, gets the same id.
        """
        with self._creating:
            if request not in self._created:
                self._created[request] = create().id
            return self._created[request]

    def current(self, game_id: str) -> OpenGame:
        """Return a game as it now is in the archive, even if another program has changed it."""
        if cached := self._if_current(game_id):
            return cached
        # All the phones that follow a game ask at the same moment, so the lock lets one read serve
        # them all. It has a timeout so that, if the archive is locked, their waits do not add up.
        has_lock = self._reading.acquire(timeout=_LONGEST_READ)
        try:
            stamp = self._app.games.stamp()
            cached = self._if_current(game_id)
            return cached or self.cache(self._app.games.open_stored(game_id), stamp)
        finally:
            if has_lock:
                self._reading.release()

    def at_receipt(self, game_id: str, receipt: str) -> OpenGame:
        """Return the cached game if it has this receipt, and otherwise the current game."""
        cached = self._games.get(game_id)
        return cached if cached and cached.snapshot.receipt == receipt else self.current(game_id)

    def cache(self, snapshot: Snapshot, stamp: object = None) -> OpenGame:
        """Put a game in the cache and return it, dropping the oldest game if the cache is full.

        Without a `stamp`, the next call of `current` reads the game from the archive again.
        """
        cached = self._games.get(snapshot.id)
        if cached and cached.snapshot.receipt == snapshot.receipt:
            game = cached._replace(stamp=stamp)
        else:
            game = OpenGame(snapshot, game_screen(self._app, snapshot), stamp)
        with self._lock:
            self._games.pop(snapshot.id, None)
            self._games[snapshot.id] = game
            if len(self._games) > _MOST_CACHED:
                del self._games[next(iter(self._games))]
        return game

    def _if_current(self, game_id: str) -> OpenGame | None:
        """Return the cached game, or None if it is missing or the archive has changed since."""
        cached = self._games.get(game_id)
        return cached if cached and cached.stamp == self._app.games.stamp() else None
