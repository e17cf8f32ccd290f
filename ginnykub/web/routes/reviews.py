"""The routes for a game's report and its review, and for trying other turns in that game."""

from functools import partial
from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response

from ginnykub.app import FAULTS, Review, TurnReview
from ginnykub.errors import BusyError, NotFoundError
from ginnykub.web import jobs
from ginnykub.web.bodies import Body, Number, RackMoveBody, Word, Words
from ginnykub.web.open_games import OpenGame
from ginnykub.web.rendering import can_write, html, page
from ginnykub.web.replies import EmptyReply, IdReply, ServerReply, TaskStatus
from ginnykub.web.screens import GamePageData
from ginnykub.web.search_screens import EvaluationScreen, evaluation_screen
from ginnykub.web.served_links import ServedLinks
from ginnykub.web.state import ServerState, SiteDependency

router = APIRouter()


class GivenRackBody(Body):
    """A turn of a game, and the rack that the user says was held at that turn."""

    receipt: Word
    number: Number
    rack: Words = ()  # a rack to use in place of the recorded one


class EvaluationBody(GivenRackBody):
    """A request to grade `turn` as if it had been played in place of the real turn."""

    turn: RackMoveBody


class ReviewStatus(TaskStatus[EmptyReply]):
    """The progress of a review. Its result is empty, because the script fetches the page again."""

    done: int  # the number of turns that have been reviewed


class PositionScreen(ServerReply):
    """What a player could see before one of their turns, apart from the board."""

    turn: int
    seat: int
    rack: tuple[str, ...]  # the tiles that are known to have been held
    rack_size: int
    totals: dict[str, int]
    box: int


class PracticeProgress(ServerReply):
    """Which of a player's mistakes is being practised, counted from 1, and how many there are."""

    place: int
    count: int
    next: str  # the URL of the next one
    back: str  # the URL of the page that the practice was started from


class EvaluationPageData(GamePageData):
    """A position from a game, on which the user lays a turn of their own to have it graded."""

    choice: PositionScreen
    played: EvaluationScreen | None  # the grade of the real turn, if the game has been reviewed
    practice: PracticeProgress | None


@router.get("/games/{game_id}/review")
def game_page(
    request: Request, state: SiteDependency, game_id: str, count: Literal["written"] | None = None
) -> Response:
    """Show a game's report, with as much of its review as is ready."""
    game, reports = state.games.current(game_id), state.app.reports
    links = ServedLinks(can_write(request), {"count": count} if count else {})
    if game.is_dealt_in_play:
        return RedirectResponse(f"/games/{game.snapshot.id}/play", 303)
    review = _finished_review(state, game)
    if review or not reports.can_review(game.snapshot):
        return html(reports.game_page(game.snapshot, review, links))
    task = state.searches.latest(_review_key(game))
    turns = [turn for turn in (task.so_far if task else ()) if isinstance(turn, TurnReview)]
    return html(reports.game_page_so_far(game.snapshot, turns, links))


@router.post("/api/reviews/{game_id}")
def start_review(state: SiteDependency, game_id: str) -> IdReply:
    """Start reviewing a game in the background, or return the task that is already doing so."""
    game = state.games.current(game_id)
    work = partial(jobs.review, jobs.reference_to(state.app, game.snapshot))
    return IdReply(id=state.searches.start(work, _review_key(game)).id)


@router.get("/api/reviews/{game_id}/{task_id}", response_model_exclude_unset=True)
def progress_of_review(state: SiteDependency, task_id: str) -> ReviewStatus:
    """Return how far a review has got."""
    task = state.searches.task(task_id)
    status = jobs.status_of(task, Review, lambda _: EmptyReply())
    return ReviewStatus(done=len(task.so_far), **status.model_dump(exclude_unset=True))


@router.get("/games/{game_id}/report")
def as_a_file(state: SiteDependency, game_id: str) -> Response:
    """Return a game's report as a file to download. Raise `BusyError` until it is reviewed."""
    game, reports = state.games.current(game_id), state.app.reports
    review = _finished_review(state, game)
    if not review and reports.can_review(game.snapshot):
        raise BusyError("The review is not finished. Go back, and let it fill in.", "reviewing")
    name = f"attachment; filename*=UTF-8''{quote(reports.file_name(game.snapshot))}"
    return html(reports.game_page(game.snapshot, review), {"Content-Disposition": name})


@router.get("/games/{game_id}/turns/{number}/sheet")
def dispute_sheet(request: Request, state: SiteDependency, game_id: str, number: int) -> Response:
    """Show the printable page with the evidence on one turn."""
    game = state.games.current(game_id).snapshot
    return html(state.app.reports.dispute_sheet(game, number, ServedLinks(can_write(request))))


@router.get("/games/{game_id}/turns/{number}/evaluate")
def try_a_turn(request: Request, state: SiteDependency, game_id: str, number: int) -> Response:
    """Show the position before a turn, on which the user can have a turn of their own graded."""
    game = state.games.current(game_id)
    return position_page(request, state, game, number, _finished_review(state, game))


@router.get("/games/{game_id}/practice/{seat}/{rank}")
def practise(
    request: Request, state: SiteDependency, game_id: str, seat: int, rank: int
) -> Response:
    """Show the position of one of a player's mistakes, where `rank` 1 is their worst."""
    game = state.games.current(game_id)
    if not (review := _finished_review(state, game)):
        return RedirectResponse(f"/games/{game.snapshot.id}/review", 303)
    player = dict(enumerate(game.screen.players)).get(seat)
    faults = [turn for turn in review.turns if turn.player == player and turn.grade in FAULTS]
    if not 1 <= rank <= len(faults):
        raise NotFoundError("That player has no such mistake to practise.")
    turn = sorted(faults, key=lambda turn: -turn.loss)[rank - 1]
    practice = PracticeProgress(
        place=rank,
        count=len(faults),
        next=f"/games/{game.snapshot.id}/practice/{seat}/{rank + 1}",
        back=f"/games/{game.snapshot.id}/review#turn-{turn.turn}",
    )
    return position_page(request, state, game, turn.turn, review, practice)


@router.post("/api/reviews/{game_id}/racks")
def check_rack(state: SiteDependency, game_id: str, asked: GivenRackBody) -> EmptyReply:
    """Refuse a rack that the player could not have held at that turn."""
    game = state.games.at_receipt(game_id, asked.receipt).snapshot
    state.app.analysis.check_rack(game, asked.number, asked.rack)
    return EmptyReply()


@router.post("/api/reviews/{game_id}/evaluations")
def start_evaluation(state: SiteDependency, game_id: str, asked: EvaluationBody) -> IdReply:
    """Start grading the user's own turn in the background, and return the task's id."""
    stored = jobs.reference_to(state.app, state.games.at_receipt(game_id, asked.receipt).snapshot)
    work = partial(jobs.evaluate, stored, asked.number, asked.turn.move(), asked.rack)
    return IdReply(id=state.engine.start(work, (stored, asked)).id)


@router.get("/api/reviews/{game_id}/evaluations/{task_id}", response_model_exclude_unset=True)
def evaluation(state: SiteDependency, game_id: str, task_id: str) -> TaskStatus[EvaluationScreen]:
    """Return the grade of the user's own turn, or the task's progress if it is not ready."""
    return jobs.status_of(state.engine.task(task_id), TurnReview, evaluation_screen)


def position_page(
    request: Request,
    state: ServerState,
    game: OpenGame,
    number: int,
    review: Review | None,
    practice: PracticeProgress | None = None,
) -> Response:
    """Return the page for laying a turn of one's own in place of turn `number`."""
    seen = state.app.analysis.position_before(game.snapshot, number)
    played = evaluation_screen(review.turns[number - 1]) if review else None
    choice = PositionScreen(
        turn=seen.turn,
        seat=seen.seat,
        rack=seen.rack,
        rack_size=seen.rack_size,
        totals=seen.totals,
        box=seen.box,
    )
    data = EvaluationPageData(game=game.screen, choice=choice, played=played, practice=practice)
    return page(request, "evaluation.html", data=data)


def _finished_review(state: ServerState, game: OpenGame) -> Review | None:
    """Return a game's review from a finished task or the archive, or None if none is ready."""
    task = state.searches.latest(_review_key(game))
    if task and not task.is_done:
        return None
    if task and isinstance(task.result, Review):
        return task.result
    return state.app.analysis.cached_review_of(game.snapshot, jobs.SEARCH)


def _review_key(game: OpenGame) -> object:
    """Return the key of the background task that reviews this state of a game."""
    return ("review", game.snapshot.receipt)
