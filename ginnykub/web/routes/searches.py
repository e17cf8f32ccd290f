"""Rebuilding a game from its final board, which runs in the background and is asked after."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from ginnykub.app import Rebuilt
from ginnykub.errors import BadInputError
from ginnykub.web import jobs
from ginnykub.web.bodies import Body, Placed, Word, Words
from ginnykub.web.screens import Json, rebuilt_screen
from ginnykub.web.site import OurSite

router = APIRouter(prefix="/api")


class FinalBoard(Body):
    tiles: Placed
    rules: Words | None = None  # to try, in place of the game's own
    budget: Annotated[int, Field(ge=1, le=2)] = 1


class SignatureBody(Body):
    by: Word = ""


@router.post("/games/{game_id}/reconstructions")
def start(site: OurSite, game_id: str, asked: FinalBoard) -> Json:
    game = site.games.now(game_id).snapshot
    work = partial(
        jobs.reconstruct, site.app.archive.path, game.id, asked.tiles, asked.rules, asked.budget
    )
    return {"id": site.searches.start(work).id}


@router.get("/searches/{task_id}")
def progress_of(site: OurSite, task_id: str) -> Json:
    return jobs.answer_of(site.searches.task(task_id), Rebuilt, rebuilt_screen)


@router.post("/searches/{task_id}/store")
def store(site: OurSite, task_id: str, signature: SignatureBody) -> Json:
    if not isinstance(rebuilt := site.searches.task(task_id).result, Rebuilt):
        raise BadInputError("That search has found nothing to store.")
    game = rebuilt.source
    site.app.commit_once(
        game.id, rebuilt.change(), by=signature.by, why="reconstructed", receipt=game.receipt
    )
    return {"id": game.id}
