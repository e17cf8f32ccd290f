"""The league and its players' pages, and what all served reports load."""

from dataclasses import replace
from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request
from fastapi.responses import Response

from ginnykub.app import LeagueChoice
from ginnykub.reporting import assets
from ginnykub.web.rendering import can_write, html
from ginnykub.web.served_links import Served
from ginnykub.web.site import OurSite

router = APIRouter()
_FOR_GOOD = {"Cache-Control": "max-age=31536000, immutable"}  # the link has the version
_MOST_RESULTS = 2000


@router.get("/league")
def league(
    request: Request,
    site: OurSite,
    player: Annotated[str | None, Query(max_length=200)] = None,
    bots: Literal["no"] | None = None,
    count: Literal["written"] | None = None,
    results: Literal["all"] | None = None,
) -> Response:
    from ginnykub.reporting.league_report import league_report, results_page  # slow to import

    choice = LeagueChoice(player, with_bots=False if bots else None, as_written=bool(count))
    query = {key: value for key, value in (("bots", bots), ("count", count)) if value}
    place = Served(can_write(request), query)
    if results:
        found = site.app.archive.league(replace(choice, most_results=_MOST_RESULTS))
        return html(results_page(found, place))
    return html(league_report(site.app.archive.league(choice), place))


@router.get("/static/report/report.js")
def script() -> Response:
    return Response(assets.asset(assets.SCRIPT), headers=_FOR_GOOD, media_type="text/javascript")


@router.get("/static/report/report.css")
def styles() -> Response:
    return Response(assets.asset(assets.STYLES), headers=_FOR_GOOD, media_type="text/css")


@router.get("/static/report/plotly.js")
def plotly() -> Response:
    headers = _FOR_GOOD | {"Content-Encoding": "gzip"}
    return Response(assets.gzipped_plotly(), headers=headers, media_type="text/javascript")
