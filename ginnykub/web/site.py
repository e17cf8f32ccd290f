"""What all routes share."""

from typing import Annotated

from fastapi import Depends, Request

from ginnykub.app import App
from ginnykub.app.background import Background
from ginnykub.web.door import Door
from ginnykub.web.open_games import OpenGames

SEARCHES_WAITING = 3


class Site:
    def __init__(self, app: App, door: Door) -> None:
        self.app, self.door = app, door
        self.games = OpenGames(app)
        self.searches = Background(SEARCHES_WAITING)
        self.followers = 0  # of live games
        self.is_closing = False


async def _site_of(request: Request) -> Site:
    site: Site = request.app.state.site
    return site


OurSite = Annotated[Site, Depends(_site_of)]
