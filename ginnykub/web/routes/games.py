"""The routes that start a table game, and that read, change or export any game."""

from typing import Literal
from urllib.parse import quote

from fastapi import APIRouter
from fastapi.responses import Response

from ginnykub.web.bodies import Body, ChangeRequest, Layout, Word, Words
from ginnykub.web.replies import IdReply
from ginnykub.web.screens import ChangeStored, GameScreen, ProposalScreen, proposal_screen
from ginnykub.web.state import SiteDependency

router = APIRouter(prefix="/api/games")
_EXTENSIONS = {"text": "txt", "csv": "csv", "jsonl": "jsonl"}


class NewGameBody(Body):
    key: Word  # a random value, which stays the same if the request is repeated
    players: Words
    name: Word = ""
    board: Layout | None = None
    rules: Words = ()


@router.post("")
def start(state: SiteDependency, new: NewGameBody) -> IdReply:
    """Start a game that is played with real tiles. A repeated request gets the same game."""
    game = state.app.recording.start(
        new.players, name=new.name, board=new.board, rules=new.rules, key=new.key
    )
    return IdReply(id=game.id)


@router.get("/{game_id}")
def read(state: SiteDependency, game_id: str) -> GameScreen:
    """Return a game as an onlooker sees it."""
    return state.games.current(game_id).screen


@router.post("/{game_id}/proposals")
def propose(state: SiteDependency, game_id: str, asked: ChangeRequest) -> ProposalScreen:
    """Return what a change would do to a game, without storing it."""
    game, change = state.games.at_receipt(game_id, asked.receipt).snapshot, asked.change.change()
    proposal = state.app.propose(game, change, by=asked.by, receipt=asked.receipt)
    return proposal_screen(state.app, proposal)


@router.post("/{game_id}/changes")
def store(state: SiteDependency, game_id: str, asked: ChangeRequest) -> ChangeStored[GameScreen]:
    """Store a change to a game. If the same request is sent again, it is stored only once."""
    game, change = state.games.at_receipt(game_id, asked.receipt).snapshot, asked.change.change()
    done = state.app.commit_once(game, change, by=asked.by, why=asked.why, receipt=asked.receipt)
    return ChangeStored(game=state.games.cache(done.game).screen, is_repeat=done.is_repeat)


@router.get("/{game_id}/export")
def export(
    state: SiteDependency, game_id: str, format: Literal["text", "csv", "jsonl"]
) -> Response:
    """Return a game as a file to download."""
    game = state.games.current(game_id).snapshot
    file_name = f"ginnykub-{quote(game.id)}.{_EXTENSIONS[format]}"
    return Response(
        state.app.files.export(game, format),
        media_type="application/octet-stream",
        headers={"Content-Disposition": f'attachment; filename="{file_name}"'},
    )
