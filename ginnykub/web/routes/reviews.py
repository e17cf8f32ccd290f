"""A game's page with its review, and trying other turns on its positions."""

from functools import partial
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from ginnykub.app import FAULTS, Review, TurnReview
from ginnykub.errors import BusyError, NotFoundError
from ginnykub.web import jobs
from ginnykub.web.bodies import Body, FromRack, Number, Word, Words
from ginnykub.web.open_games import OpenGame
from ginnykub.web.rendering import can_write, html, page
from ginnykub.web.screens import Json, weighed_screen
from ginnykub.web.served_links import Served
from ginnykub.web.site import OurSite, Site

router = APIRouter()


class GivenRack(Body):
    receipt: Word
    number: Number
    rack: Words = ()  # in place of the one that is known


class Weighing(GivenRack):
    turn: FromRack


@router.get("/games/{game_id}/review")
def game_page(
    request: Request, site: OurSite, game_id: str, count: Literal["written"] | None = None
) -> Response:
    game, reports = site.games.now(game_id), site.app.reports
    place = Served(can_write(request), {"count": count} if count else {})
    if game.is_being_dealt:
        return RedirectResponse(f"/games/{game.snapshot.id}/play", 303)
    review = _finished_review(site, game)
    if review or not reports.can_review(game.snapshot):
        return html(reports.game_page(game.snapshot, review, place))
    task = site.searches.latest(_key_of(game))
    turns = [turn for turn in (task.so_far if task else ()) if isinstance(turn, TurnReview)]
    return html(reports.game_page_so_far(game.snapshot, turns, place))


@router.post("/api/reviews/{game_id}")
def start_review(site: OurSite, game_id: str) -> Json:
    game = site.games.now(game_id)
    work = partial(jobs.review, jobs.stored(site.app, game.snapshot))
    return {"id": site.searches.start(work, _key_of(game)).id}


@router.get("/api/reviews/{game_id}/{task_id}")
def progress_of_review(site: OurSite, task_id: str) -> Json:
    task = site.searches.task(task_id)
    return {"done": len(task.so_far)} | jobs.answer_of(task, Review, lambda _: {})


@router.get("/games/{game_id}/report")
def as_a_file(site: OurSite, game_id: str) -> Response:
    game, reports = site.games.now(game_id), site.app.reports
    review = _finished_review(site, game)
    if not review and reports.can_review(game.snapshot):
        raise BusyError("The review is not finished. Go back, and let it fill in.", "reviewing")
    name = f"attachment; filename*=UTF-8''{quote(reports.file_name(game.snapshot))}"
    return html(reports.game_page(game.snapshot, review), {"Content-Disposition": name})


@router.get("/games/{game_id}/turns/{number}/sheet")
def dispute_sheet(request: Request, site: OurSite, game_id: str, number: int) -> Response:
    game = site.games.now(game_id).snapshot
    return html(site.app.reports.dispute_sheet(game, number, Served(can_write(request))))


@router.get("/games/{game_id}/turns/{number}/weigh")
def try_a_turn(request: Request, site: OurSite, game_id: str, number: int) -> Response:
    game = site.games.now(game_id)
    return _position_page(request, site, game, number, _finished_review(site, game))


@router.get("/games/{game_id}/practice/{seat}/{place}")
def practise(request: Request, site: OurSite, game_id: str, seat: int, place: int) -> Response:
    """A player's mistakes, the worst first. `place` counts them from 1."""
    game = site.games.now(game_id)
    if not (review := _finished_review(site, game)):
        return RedirectResponse(f"/games/{game.snapshot.id}/review", 303)
    player = dict(enumerate(game.screen["players"])).get(seat)
    faults = [turn for turn in review.turns if turn.player == player and turn.grade in FAULTS]
    if not 1 <= place <= len(faults):
        raise NotFoundError("That player has no such mistake to practise.")
    turn = sorted(faults, key=lambda turn: -turn.loss)[place - 1]
    practice = {"place": place, "count": len(faults)}
    return _position_page(request, site, game, turn.turn, review, practice)


@router.post("/api/reviews/{game_id}/racks")
def check_rack(site: OurSite, game_id: str, asked: GivenRack) -> Json:
    game = site.games.as_seen(game_id, asked.receipt).snapshot
    site.app.analysis.check_rack(game, asked.number, asked.rack)
    return {}


@router.post("/api/reviews/{game_id}/weighings")
def start_weighing(site: OurSite, game_id: str, asked: Weighing) -> Json:
    stored = jobs.stored(site.app, site.games.as_seen(game_id, asked.receipt).snapshot)
    work = partial(jobs.weigh, stored, asked.number, asked.turn.move(), asked.rack)
    return {"id": site.engine.start(work, (stored, asked)).id}


@router.get("/api/reviews/{game_id}/weighings/{task_id}")
def weighing(site: OurSite, game_id: str, task_id: str) -> Json:
    return jobs.answer_of(site.engine.task(task_id), TurnReview, weighed_screen)


def _position_page(
    request: Request,
    site: Site,
    game: OpenGame,
    number: int,
    review: Review | None,
    practice: Json | None = None,
) -> Response:
    choice = site.app.analysis.choice_at(game.snapshot, number)
    played = weighed_screen(review.turns[number - 1]) if review else None
    data = {"game": game.screen, "choice": vars(choice), "played": played, "practice": practice}
    return page(request, "weigh.html", data=data)


def _finished_review(site: Site, game: OpenGame) -> Review | None:
    task = site.searches.latest(_key_of(game))
    if task and not task.is_done:
        return None
    if task and isinstance(task.result, Review):
        return task.result
    return site.app.analysis.kept_review(game.snapshot, jobs.SEARCH)


def _key_of(game: OpenGame) -> object:
    return ("review", game.snapshot.receipt)
