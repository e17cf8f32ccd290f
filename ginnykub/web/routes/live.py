"""A game as server-sent events: its whole screen at first, and again whenever it changes."""

import asyncio
import json
from collections.abc import AsyncIterator
from contextlib import suppress
from itertools import count

from fastapi import APIRouter
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from ginnykub.errors import BusyError, GinnykubError
from ginnykub.web.open_games import OpenGame
from ginnykub.web.screens import Json
from ginnykub.web.site import OurSite, Site

router = APIRouter()
MOST_FOLLOWERS = 100
_PAUSE = 0.1  # seconds between looks at the archive's stamp, which also shows the CLI's writes
_LOOKS_A_BEAT = 50  # a phone that misses several beats knows that its connection is dead


class Follower:
    """An onlooker. A seat has a subclass."""

    def screen_of(self, game: OpenGame) -> Json:
        return game.screen

    def may_go_on(self) -> bool:
        return True

    def after_looking(self, game: OpenGame) -> None:
        """On each change, and on each beat."""


@router.get("/api/games/{game_id}/live")
def follow(site: OurSite, game_id: str) -> StreamingResponse:
    return stream(site, game_id, Follower())


def stream(site: Site, game_id: str, follower: Follower) -> StreamingResponse:
    if site.followers >= MOST_FOLLOWERS:
        raise BusyError("Too many phones are following games.", "crowded")
    events = _events(site, site.games.now(game_id).snapshot.id, follower)
    return StreamingResponse(events, media_type="text/event-stream")


async def _events(site: Site, game_id: str, follower: Follower) -> AsyncIterator[str]:
    receipt, stamp = "", None
    site.followers += 1
    try:
        for look in count():
            if site.is_closing or not follower.may_go_on():
                return
            is_beat = look % _LOOKS_A_BEAT == 0
            if is_beat or stamp != site.app.games.stamp():
                with suppress(GinnykubError):  # such as a locked archive, which is tried again
                    game = await run_in_threadpool(site.games.now, game_id)
                    if game.snapshot.receipt != receipt:
                        screen = await run_in_threadpool(follower.screen_of, game)
                        yield f"event: game\ndata: {json.dumps(screen)}\n\n"
                    receipt, stamp = game.snapshot.receipt, game.stamp
                    follower.after_looking(game)
            if is_beat:
                yield "event: beat\ndata:\n\n"
            await asyncio.sleep(_PAUSE)
    finally:
        site.followers -= 1
