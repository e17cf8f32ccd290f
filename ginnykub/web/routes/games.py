"""Starting a game, reading it, and changing it."""

from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.responses import Response

from ginnykub.web.bodies import Body, ChangeRequest, Layout, Word, Words
from ginnykub.web.screens import Json, proposal_screen
from ginnykub.web.site import OurSite

router = APIRouter(prefix="/api/games")
_ENDINGS = {"text": "txt", "csv": "csv", "jsonl": "jsonl"}


class NewGame(Body):
    key: Word  # random, and the same if the request is repeated
    players: Words
    name: Word = ""
    board: Layout | None = None
    rules: Words = ()


@router.post("")
def start(site: OurSite, new: NewGame) -> Json:
    game = site.app.recording.start(
        new.players, name=new.name, board=new.board, rules=new.rules, key=new.key
    )
    return {"id": game.id}


@router.get("/{game_id}")
def read(site: OurSite, game_id: str) -> Json:
    return site.games.now(game_id).screen


@router.post("/{game_id}/proposals")
def propose(site: OurSite, game_id: str, asked: ChangeRequest) -> Json:
    game, change = site.games.as_seen(game_id, asked.receipt).snapshot, asked.change.change()
    proposal = site.app.propose(game, change, by=asked.by, receipt=asked.receipt)
    return proposal_screen(site.app, proposal)


@router.post("/{game_id}/changes")
def store(site: OurSite, game_id: str, asked: ChangeRequest) -> Json:
    game, change = site.games.as_seen(game_id, asked.receipt).snapshot, asked.change.change()
    done = site.app.commit_once(game, change, by=asked.by, why=asked.why, receipt=asked.receipt)
    return {"game": site.games.keep(done.game).screen, "is_repeat": done.is_repeat}


@router.get("/{game_id}/export")
def export(site: OurSite, game_id: str, format: Literal["text", "csv", "jsonl"]) -> Response:
    game = site.games.now(game_id).snapshot
    file_name = f"ginnykub-{quote(game.id)}.{_ENDINGS[format]}"
    return Response(
        site.app.files.export(game, format),
        media_type="application/octet-stream",
        headers={"Content-Disposition": f'attachment; filename="{file_name}"'},
    )
