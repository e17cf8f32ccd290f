"""Rebuilding a game from its final board, which runs in the background and is asked after."""

from functools import partial
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from ginnykub.app import App, Upload
from ginnykub.app.reconstruction import Rebuilt
from ginnykub.app.results import Progress
from ginnykub.errors import BadInputError
from ginnykub.reporting.plain_words import plain
from ginnykub.web.bodies import Body, Placed, Word, Words, rules_text
from ginnykub.web.refusals import refusal_for
from ginnykub.web.screens import Json, rebuilt_screen
from ginnykub.web.site import OurSite

router = APIRouter(prefix="/api")


class FinalBoard(Body):
    tiles: Placed
    rules: Words | None = None  # to try, in place of the game's own
    budget: Annotated[int, Field(ge=1, le=2)] = 1


class Signature(Body):
    by: Word = ""


@router.post("/games/{game_id}/reconstructions")
def start(site: OurSite, game_id: str, asked: FinalBoard) -> Json:
    game = site.games.now(game_id).snapshot
    return {"id": site.searches.start(partial(_rebuilt, site.app.archive.path, game.id, asked)).id}


@router.get("/searches/{task_id}")
def progress_of(site: OurSite, task_id: str) -> Json:
    task = site.searches.task(task_id)
    if not task.is_done:
        return {"doing": task.doing, "share": task.share}
    if task.error:
        refusal = refusal_for(task.error)
        return {"refusal": refusal._replace(message=plain(refusal.message)).as_json()}
    assert isinstance(task.result, Rebuilt)
    return {"result": rebuilt_screen(task.result)}


@router.post("/searches/{task_id}/store")
def store(site: OurSite, task_id: str, signature: Signature) -> Json:
    if not isinstance(rebuilt := site.searches.task(task_id).result, Rebuilt):
        raise BadInputError("That search has found nothing to store.")
    game = rebuilt.source
    site.app.commit_once(
        game.id, rebuilt.change(), by=signature.by, why="reconstructed", receipt=game.receipt
    )
    return {"id": game.id}


def _rebuilt(db: Path, game_id: str, asked: FinalBoard, progress: Progress) -> Rebuilt:
    plays = "".join(f"{square} across {tile}\n" for square, tile in asked.tiles)
    return App(db).reconstruction.reconstruct(
        game_id,
        Upload("The board", plays.encode(errors="replace")),
        rules=None if asked.rules is None else rules_text(asked.rules),
        budget=asked.budget,
        progress=progress,
    )
