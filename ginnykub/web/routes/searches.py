"""The routes that rebuild a game from its final board, in a background task that scripts poll."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from ginnykub.app import Rebuilt, Remembered
from ginnykub.errors import BadInputError
from ginnykub.web import jobs
from ginnykub.web.bodies import Body, Number, Placed, Sentences, Word, Words
from ginnykub.web.replies import IdReply, TaskStatus
from ginnykub.web.screens import ProposalScreen, proposal_screen
from ginnykub.web.search_screens import RebuiltScreen, rebuilt_screen
from ginnykub.web.state import SiteDependency

router = APIRouter(prefix="/api")


class RecollectionBody(Body):
    squares: Annotated[tuple[Word, ...], Field(max_length=26 * 26)]
    seat: int | None = None
    turn: Number | None = None


class FinalBoardBody(Body):
    tiles: Placed
    rules: Words | None = None  # house rules to try in place of the game's own
    budget: Annotated[int, Field(ge=1, le=2)] = 1  # a multiple of the usual amount of work
    remember: Annotated[tuple[RecollectionBody, ...], Field(max_length=50)] = ()


class StoringBody(Body):
    choice: Number | None = None  # the explanation whose scores are to be corrected, if any
    keep_total: bool = False
    by: Word = ""
    why: Sentences = ""


@router.post("/games/{game_id}/reconstructions")
def start(state: SiteDependency, game_id: str, asked: FinalBoardBody) -> IdReply:
    """Start rebuilding a game from its final board, and return the task's id."""
    game = state.games.current(game_id).snapshot
    remember = tuple(Remembered(each.squares, each.seat, each.turn) for each in asked.remember)
    options = (asked.rules, asked.budget, remember)
    work = partial(jobs.reconstruct, state.app.archive.path, game.id, asked.tiles, *options)
    return IdReply(id=state.searches.start(work).id)


@router.get("/searches/{task_id}", response_model_exclude_unset=True)
def progress_of(state: SiteDependency, task_id: str) -> TaskStatus[RebuiltScreen]:
    """Return the result of a reconstruction, or its progress if it has not finished.

    A result is refused once its game has changed, because its verdict may no longer be true.
    """

    def screen(rebuilt: Rebuilt) -> RebuiltScreen:
        if state.games.current(rebuilt.source.id).snapshot.receipt != rebuilt.source.receipt:
            raise BadInputError("The game has changed, so check the scores again.", "out-of-date")
        return rebuilt_screen(state.app, rebuilt)

    return jobs.status_of(state.searches.task(task_id), Rebuilt, screen)


@router.post("/searches/{task_id}/proposals")
def propose(state: SiteDependency, task_id: str, asked: StoringBody) -> ProposalScreen:
    """Return what storing a reconstruction would do to its game, without storing it."""
    rebuilt = _result_of(state, task_id)
    game, change = rebuilt.source, rebuilt.change(asked.choice, asked.keep_total)
    proposal = state.app.propose(game.id, change, by=asked.by, receipt=game.receipt)
    return proposal_screen(state.app, proposal)


@router.post("/searches/{task_id}/store")
def store(state: SiteDependency, task_id: str, asked: StoringBody) -> IdReply:
    """Amend a game with the turns that a reconstruction found, and return the game's id."""
    rebuilt = _result_of(state, task_id)
    game, change = rebuilt.source, rebuilt.change(asked.choice, asked.keep_total)
    why = rebuilt.reason(asked.choice, asked.why)
    state.app.commit_once(game.id, change, by=asked.by, why=why, receipt=game.receipt)
    return IdReply(id=game.id)


def _result_of(state: SiteDependency, task_id: str) -> Rebuilt:
    if not isinstance(rebuilt := state.searches.task(task_id).result, Rebuilt):
        raise BadInputError("That search has found nothing to store.")
    return rebuilt
