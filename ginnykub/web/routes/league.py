"""The routes for the league's pages, and for the assets that every served report loads."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from ginnykub.app import LeagueChoice
from ginnykub.reporting import assets
from ginnykub.web.rendering import can_write, html
from ginnykub.web.served_links import ServedLinks
from ginnykub.web.state import SiteDependency

router = APIRouter()
# An asset's URL includes a hash of its content, so a browser may cache it for good.
_CACHE_FOREVER = {"Cache-Control": "max-age=31536000, immutable"}
_MOST_RESULTS = 2000


@router.get("/league")
def league(
    request: Request,
    state: SiteDependency,
    player: Annotated[str | None, Query(max_length=200)] = None,
    bots: Literal["no"] | None = None,
    count: Literal["written"] | None = None,
    results: Literal["all"] | None = None,
) -> Response:
    """Show the league's page, the page of one `player`, or the list of all `results`.

    `bots=no` leaves out games with bots, and `count=written` uses the table's own count.
    """
    # Imported here so that the server starts without loading Plotly.
    from ginnykub.reporting.league_report import league_report, results_page

    choice = LeagueChoice(player, with_bots=False if bots else None, as_written=bool(count))
    query = {key: value for key, value in (("bots", bots), ("count", count)) if value}
    links = ServedLinks(can_write(request), query)
    if results:
        found = state.app.archive.league(replace(choice, most_results=_MOST_RESULTS))
        return html(results_page(found, links))
    return html(league_report(state.app.archive.league(choice), links))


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
