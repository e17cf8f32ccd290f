"""A cache of the games that phones are looking at, so that a tap need not open the archive."""

import math
import time
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, suppress
from threading import Lock
from typing import NamedTuple

from fastapi.concurrency import run_in_threadpool

from ginnykub.app import App, Snapshot
from ginnykub.errors import GinnykubError
from ginnykub.web.screens import GameScreen, game_screen

POLL_SECONDS = 0.1
_MOST_CACHED = 128  # more than can be followed at once
_RECEIPTS_LISTED = 200  # for this many of the latest games; an older game is read in full
_LONGEST_READ = 0.5  # the most seconds that reading a game takes, unless the archive is locked


class OpenGame(NamedTuple):
    """A cached game, with the screen that an onlooker sees of it."""

    snapshot: Snapshot
    screen: GameScreen
    stamp: object  # the archive's stamp, taken just before the game was read or found unchanged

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

    def last_seen(self, game_id: str) -> OpenGame | None:
        """Return a game as it was last read or saved, without looking at the archive."""
        return self._games.get(game_id)

    def refresh(self, game_ids: Iterable[str]) -> None:
        """Bring these games up to date, reading only those that have a new receipt.

        A game that cannot be read at present is left as it is, and is tried again at the next call.
        """
        stamp = self._app.games.stamp()
        games = {game_id: self._games.get(game_id) for game_id in game_ids}
        doubtful = [game_id for game_id, game in games.items() if not game or game.stamp != stamp]
        if not doubtful:
            return
        try:
            latest = self._app.games.latest(_RECEIPTS_LISTED, void=True)
        except GinnykubError:
            return
        receipts = {game.id: game.receipt for game in latest}
        for game_id in doubtful:
            with self._lock:
                cached = self._games.get(game_id)
                if cached and cached.snapshot.receipt == receipts.get(game_id):
                    self._games[game_id] = cached._replace(stamp=stamp)
                    continue
            with suppress(GinnykubError):
                self.current(game_id)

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


class FollowedGames:
    """The games that have live streams, which share one look at the archive between them all.

    Use this only on the event loop's thread.
    """

    def __init__(self, games: OpenGames) -> None:
        self._games, self._streams = games, Counter[str]()
        self._next_look = 0.0

    @property
    def streams(self) -> int:
        """Return the number of live streams that are open."""
        return self._streams.total()

    @contextmanager
    def following(self, game_id: str) -> Iterator[None]:
        """Count one more stream of this game during the block."""
        self._streams[game_id] += 1
        try:
            yield
        finally:
            self._streams[game_id] -= 1

    async def refresh_if_due(self) -> None:
        """Look for other programs' changes to all these games, unless a stream has just done so."""
        if time.monotonic() < self._next_look:
            return
        self._next_look = math.inf
        try:
            await run_in_threadpool(self._games.refresh, list(+self._streams))
        finally:
            self._next_look = time.monotonic() + POLL_SECONDS
