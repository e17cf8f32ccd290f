"""What all routes share."""

from typing import Annotated

from fastapi import Depends, Request

from ginnykub.app import App
from ginnykub.web.access_policy import AccessPolicy
from ginnykub.web.background import Background
from ginnykub.web.open_games import OpenGames
from ginnykub.web.seats import Seats
from ginnykub.web.uploads import UploadReader

SEARCHES_WAITING = 3
_ANSWERS_WAITING = 8


class Site:
    def __init__(self, app: App, door: AccessPolicy) -> None:
        self.app, self.door = app, door
        self.games = OpenGames(app)
        self.searches = Background(SEARCHES_WAITING)  # reconstructions and reviews
        self.engine = Background(_ANSWERS_WAITING, keeps_process=True)  # bots, hints, one turn
        self.uploads = UploadReader()
        self.seats = Seats()
        self.followers = 0  # of live games
        self.is_closing = False


async def _site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


OurSite = Annotated[Site, Depends(_site_of)]
