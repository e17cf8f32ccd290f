"""The routes that rebuild a game from its final board, in a background task that scripts poll."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from ginnykub.app import Rebuilt
from ginnykub.errors import BadInputError
from ginnykub.web import jobs
from ginnykub.web.bodies import Body, Placed, Word, Words
from ginnykub.web.replies import IdReply, TaskStatus
from ginnykub.web.search_screens import RebuiltScreen, rebuilt_screen
from ginnykub.web.state import SiteDependency

router = APIRouter(prefix="/api")


class FinalBoardBody(Body):
    tiles: Placed
    rules: Words | None = None  # house rules to try in place of the game's own
    budget: Annotated[int, Field(ge=1, le=2)] = 1  # a multiple of the usual amount of work


class SignatureBody(Body):
    by: Word = ""


@router.post("/games/{game_id}/reconstructions")
def start(state: SiteDependency, game_id: str, asked: FinalBoardBody) -> IdReply:
    """Start rebuilding a game from its final board, and return the task's id."""
    game = state.games.current(game_id).snapshot
    work = partial(
        jobs.reconstruct, state.app.archive.path, game.id, asked.tiles, asked.rules, asked.budget
    )
    return IdReply(id=state.searches.start(work).id)


@router.get("/searches/{task_id}", response_model_exclude_unset=True)
def progress_of(state: SiteDependency, task_id: str) -> TaskStatus[RebuiltScreen]:
    """Return the result of a reconstruction, or its progress if it has not finished."""
    return jobs.status_of(state.searches.task(task_id), Rebuilt, rebuilt_screen)


@router.post("/searches/{task_id}/store")
def store(state: SiteDependency, task_id: str, signature: SignatureBody) -> IdReply:
    """Amend a game with the turns that a reconstruction found, and return the game's id."""
    if not isinstance(rebuilt := state.searches.task(task_id).result, Rebuilt):
        raise BadInputError("That search has found nothing to store.")
    game = rebuilt.source
    state.app.commit_once(
        game.id, rebuilt.change(), by=signature.by, why="reconstructed", receipt=game.receipt
    )
    return IdReply(id=game.id)
