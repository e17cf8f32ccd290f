"""The user's own boards."""

from fastapi import APIRouter

from ginnykub.app import layout_from_colours
from ginnykub.web.bodies import Body, Word
from ginnykub.web.screens import Json
from ginnykub.web.site import OurSite

router = APIRouter(prefix="/api/boards")


class OwnBoard(Body):
    name: Word
    colours: tuple[tuple[Word, ...], ...]  # row by row
    replace: bool = False
    is_default: bool = True


class Default(Body):
    name: Word


@router.post("")
def save(site: OurSite, board: OwnBoard) -> Json:
    name, _ = site.app.boards.save(board.name, layout_from_colours(board.colours), board.replace)
    if board.is_default:
        site.app.boards.set_defaults(board=name)
    return {"name": name}


@router.post("/default")
def make_default(site: OurSite, board: Default) -> Json:
    return {"name": site.app.boards.set_defaults(board=board.name).default.board}
