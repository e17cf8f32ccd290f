"""The routes that start a table game, and that read, change or export any game."""

from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.responses import Response

from ginnykub.web.bodies import Body, ChangeRequest, Layout, Word, Words
from ginnykub.web.replies import IdReply
from ginnykub.web.screens import ChangeStored, GameScreen, ProposalScreen, proposal_screen
from ginnykub.web.site import SiteDependency

router = APIRouter(prefix="/api/games")
_EXTENSIONS = {"text": "txt", "csv": "csv", "jsonl": "jsonl"}


class NewGameBody(Body):
    key: Word  # a random value, which stays the same if the request is repeated
    players: Words
    name: Word = ""
    board: Layout | None = None
    rules: Words = ()


@router.post("")
def start(site: SiteDependency, new: NewGameBody) -> IdReply:
    """Start a game that is played with real tiles. A repeated request gets the same game."""
    game = site.app.recording.start(
        new.players, name=new.name, board=new.board, rules=new.rules, key=new.key
    )
    return IdReply(id=game.id)


@router.get("/{game_id}")
def read(site: SiteDependency, game_id: str) -> GameScreen:
    """Return a game as an onlooker sees it."""
    return site.games.current(game_id).screen


@router.post("/{game_id}/proposals")
def propose(site: SiteDependency, game_id: str, asked: ChangeRequest) -> ProposalScreen:
    """Return what a change would do to a game, without storing it."""
    game, change = site.games.at_receipt(game_id, asked.receipt).snapshot, asked.change.change()
    proposal = site.app.propose(game, change, by=asked.by, receipt=asked.receipt)
    return proposal_screen(site.app, proposal)


@router.post("/{game_id}/changes")
def store(site: SiteDependency, game_id: str, asked: ChangeRequest) -> ChangeStored[GameScreen]:
    """Store a change to a game. If the same request is sent again, it is stored only once."""
    game, change = site.games.at_receipt(game_id, asked.receipt).snapshot, asked.change.change()
    done = site.app.commit_once(game, change, by=asked.by, why=asked.why, receipt=asked.receipt)
    return ChangeStored(game=site.games.cache(done.game).screen, is_repeat=done.is_repeat)


@router.get("/{game_id}/export")
def export(site: SiteDependency, game_id: str, format: Literal["text", "csv", "jsonl"]) -> Response:
    """Return a game as a file to download."""
    game = site.games.current(game_id).snapshot
    file_name = f"ginnykub-{quote(game.id)}.{_EXTENSIONS[format]}"
    return Response(
        site.app.files.export(game, format),
        media_type="application/octet-stream",
        headers={"Content-Disposition": f'attachment; filename="{file_name}"'},
    )
