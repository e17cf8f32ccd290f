"""The state of a running server, which all routes share."""

from typing import Annotated

from fastapi import Depends, Request

from ginnykub.app import App
from ginnykub.web.access_policy import AccessPolicy
from ginnykub.web.background import Background
from ginnykub.web.open_games import FollowedGames, OpenGames
from ginnykub.web.seats import Seats
from ginnykub.web.uploads import UploadReader

SEARCHES_WAITING = 3
_ENGINE_TASKS_WAITING = 8


class ServerState:
    """Everything that the server holds in memory: its app, caches, queues and seats."""

    def __init__(self, app: App, policy: AccessPolicy) -> None:
        self.app, self.policy = app, policy
        self.games = OpenGames(app)
        self.searches = Background(SEARCHES_WAITING)  # runs reconstructions and reviews
        # This runs the short tasks: bots' turns, hints, and the evaluation of a single turn.
        self.engine = Background(_ENGINE_TASKS_WAITING, keeps_process=True)
        self.uploads = UploadReader()
        self.seats = Seats()
        self.followed = FollowedGames(self.games)
        self.is_closing = False

    def close(self) -> None:
        """End all of the server's worker processes."""
        self.engine.close()
        self.searches.close()
        self.uploads.close()


async def _site_of(request: Request) -> ServerState:
    state: ServerState = request.app.state.server
    return state


SiteDependency = Annotated[ServerState, Depends(_site_of)]
