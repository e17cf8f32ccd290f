"""The routes for the league's pages, and for the assets that every served report loads."""

from dataclasses import replace
from typing import Annotated, Literal, NamedTuple

from fastapi import APIRouter, Depends, Query, Request
from fastapi.responses import Response

from ginnykub.app import LeagueChoice
from ginnykub.errors import NotFoundError
from ginnykub.reporting import assets
from ginnykub.web.rendering import can_write, html
from ginnykub.web.routes.reviews import PracticeProgress, position_page
from ginnykub.web.served_links import ServedLinks
from ginnykub.web.state import SiteDependency

router = APIRouter()
# An asset's URL includes a hash of its content, so a browser may cache it for good.
_CACHE_FOREVER = {"Cache-Control": "max-age=31536000, immutable"}
_MOST_RESULTS = 2000


class _Chosen(NamedTuple):
    """The games that a request for one of the league's pages chose, and that page's links."""

    choice: LeagueChoice
    links: ServedLinks


def _chosen(
    request: Request,
    player: Annotated[str | None, Query(max_length=200)] = None,
    bots: Literal["no"] | None = None,
    count: Literal["written"] | None = None,
) -> _Chosen:
    """Read the filters: `bots=no` leaves out games with bots, and `count` chooses the totals."""
    choice = LeagueChoice(player, with_bots=False if bots else None, as_written=bool(count))
    query = {key: value for key, value in (("bots", bots), ("count", count)) if value}
    return _Chosen(choice, ServedLinks(can_write(request), query))


ChosenDependency = Annotated[_Chosen, Depends(_chosen)]


@router.get("/league")
def league(
    state: SiteDependency, chosen: ChosenDependency, results: Literal["all"] | None = None
) -> Response:
    """Show the league's page, the page of one player, or the list of all `results`."""
    # Imported here so that the server starts without loading Plotly.
    from ginnykub.reporting.league_report import league_report, results_page

    choice, links = chosen
    if results:
        found = state.app.archive.league(replace(choice, most_results=_MOST_RESULTS))
        return html(results_page(found, links))
    if choice.player:
        return html(state.app.insights.page(choice, links)[1])
    return html(league_report(state.app.archive.league(choice), links))


@router.get("/league/practice")
def practise_a_habit(
    request: Request, state: SiteDependency, chosen: ChosenDependency, cause: str, place: int = 1
) -> Response:
    """Show one of a player's costliest positions with this cause, where `place` 1 is the worst."""
    (choice, links), insights = chosen, state.app.insights
    turns = insights.turns_to_practise(choice, cause) or []
    if not 1 <= place <= len(turns):
        raise NotFoundError("That player has no such mistake to practise.")
    turn, player = turns[place - 1], choice.player or ""
    practice = PracticeProgress(
        place=place,
        count=len(turns),
        next=links.habit_practice(player, cause, place + 1),
        back=links.player(player),
    )
    game, review = state.games.current(turn.game_id), insights.review_of(turn.game_id)
    return position_page(request, state, game, turn.turn, review, practice)


@router.get("/static/report/report.js")
def script() -> Response:
    return Response(
        assets.asset(assets.SCRIPT), headers=_CACHE_FOREVER, media_type="text/javascript"
    )


@router.get("/static/report/report.css")
def styles() -> Response:
    return Response(assets.asset(assets.STYLES), headers=_CACHE_FOREVER, media_type="text/css")


@router.get("/static/report/plotly.js")
def plotly() -> Response:
    headers = _CACHE_FOREVER | {"Content-Encoding": "gzip"}
    return Response(assets.gzipped_plotly(), headers=headers, media_type="text/javascript")
