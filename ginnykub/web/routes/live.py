"""A live stream of a game: server-sent events with its screen, at first and on each change."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import count

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from ginnykub.errors import BusyError, GinnykubError
from ginnykub.web.open_games import POLL_SECONDS, OpenGame
from ginnykub.web.screens import GameScreen
from ginnykub.web.state import ServerState, SiteDependency

router = APIRouter()
MOST_FOLLOWERS = 100
_POLLS_PER_BEAT = 50  # a phone that misses several heartbeats knows its connection is dead


class Follower:
    """An onlooker who follows a game's live stream. A subclass serves a player in a seat."""

    def screen_of(self, game: OpenGame) -> GameScreen:
        """Return what this follower may see of a game."""
        return game.screen

    def is_allowed(self) -> bool:
        """Return whether this follower may still receive the stream."""
        return True

    def react_to(self, game: OpenGame) -> None:
        """React to the game's latest state. This is called on each change and each heartbeat."""


@router.get("/api/games/{game_id}/live")
def follow(state: SiteDependency, game_id: str) -> StreamingResponse:
    """Stream a game to an onlooker."""
    return stream(state, game_id, Follower())


def stream(state: ServerState, game_id: str, follower: Follower) -> StreamingResponse:
    """Return a game's live stream for a follower. Raise `BusyError` if too many are open."""
    if state.followed.streams >= MOST_FOLLOWERS:
        raise BusyError("Too many phones are following games.", "crowded")
    events = _events(state, state.games.current(game_id), follower)
    return StreamingResponse(events, media_type="text/event-stream")


async def _events(state: ServerState, game: OpenGame, follower: Follower) -> AsyncIterator[str]:
    """Yield a `game` event whenever the game changes, and a `beat` event every five seconds."""
    game_id, receipt = game.snapshot.id, ""
    with state.followed.following(game_id):
        for poll in count():
            if state.is_closing or not follower.is_allowed():
                return
            game = state.games.last_seen(game_id) or game
            is_new, is_beat = game.snapshot.receipt != receipt, poll % _POLLS_PER_BEAT == 0
            if is_new or is_beat:
                with suppress(GinnykubError):  # a locked archive, say, is tried at the next poll
                    follower.react_to(game)
                    if is_new:
                        screen = await run_in_threadpool(follower.screen_of, game)
                        yield f"event: game\ndata: {screen.model_dump_json()}\n\n"
                        receipt = game.snapshot.receipt
            if is_beat:
                yield "event: beat\ndata:\n\n"
            await asyncio.sleep(POLL_SECONDS)
            await state.followed.refresh_if_due()
