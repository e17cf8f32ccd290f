"""The routes that save and delete the user's own boards."""

from fastapi import APIRouter

from ginnykub.app import layout_from_colours
from ginnykub.web.bodies import Body, Word
from ginnykub.web.replies import ServerReply
from ginnykub.web.state import SiteDependency

router = APIRouter(prefix="/api/boards")


class BoardBody(Body):
    name: Word
    colours: tuple[tuple[Word, ...], ...]  # the colour of each square, row by row
    replace: bool = False
    is_default: bool = True


class BoardNameBody(Body):
    name: Word


class BoardSaved(ServerReply):
    name: str  # the name under which the board is saved


@router.post("")
def save(state: SiteDependency, board: BoardBody) -> BoardSaved:
    """Save a board that was coloured in, and make it the default if the request says so."""
    name, _ = state.app.boards.save(board.name, layout_from_colours(board.colours), board.replace)
    if board.is_default:
        state.app.boards.set_defaults(board=name)
    return BoardSaved(name=name)


@router.post("/default")
def make_default(state: SiteDependency, board: BoardNameBody) -> BoardSaved:
    """Make a saved board the one that new games use."""
    return BoardSaved(name=state.app.boards.set_defaults(board=board.name).default.board)


@router.post("/delete")
def delete(state: SiteDependency, board: BoardNameBody) -> BoardSaved:
    """Delete a saved board, and return the name of the one that new games now use."""
    return BoardSaved(name=state.app.boards.delete(board.name).default.board)
