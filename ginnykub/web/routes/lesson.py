"""The page that teaches the game: the lesson that the terminal shows, with pictures of tiles."""

from fastapi import APIRouter, Request
from fastapi.responses import Response

from ginnykub.reporting.boards import colours_of
from ginnykub.web.rendering import page
from ginnykub.web.replies import ServerReply
from ginnykub.web.state import SiteDependency

router = APIRouter()


class Illustration(ServerReply):
    """A row of tiles, or a turn on the standard board, with a caption."""

    caption: str
    row: tuple[str, ...] = ()
    old: dict[str, str] = {}  # the tiles of earlier turns, by square
    laid: dict[str, str] = {}  # the tiles of this turn, by square


class LessonPageData(ServerReply):
    pictures: dict[str, list[Illustration]]  # by the heading of the part that they illustrate
    colours: list[list[str]]


_FIRST_PLAY = {"H8": "5H", "I8": "6H", "J8": "7H"}
PICTURES = {
    "Tiles": [Illustration(caption="Three cards and a joker", row=("AS", "10D", "QC", "*"))],
    "Lines": [
        Illustration(caption="A run", row=("5H", "6H", "7H")),
        Illustration(caption="A meld", row=("7S", "7D", "7H")),
        Illustration(caption="A run with a joker as the king", row=("QC", "*KC", "AC")),
        Illustration(caption="Not a run, as the suits differ", row=("5H", "6S", "7H")),
    ],
    "Where": [
        Illustration(caption="The five covers the centre, as a first play must.", laid=_FIRST_PLAY),
        Illustration(
            caption="The next player adds two sevens to make a meld.",
            old=_FIRST_PLAY,
            laid={"J6": "7S", "J7": "7D"},
        ),
    ],
    "Score": [
        Illustration(caption="1 + 2 + 3 = 6", row=("AD", "2D", "3D")),
        Illustration(caption="15 + 15 + 15 = 45", row=("AD", "AS", "AC")),
    ],
    "Colours": [
        Illustration(
            caption="The seven is on yellow, and the five on red: (5 + 6 + 7×2) × 2 = 50",
            laid=_FIRST_PLAY,
        )
    ],
}


@router.get("/how-to-play")
def how_to_play(request: Request, state: SiteDependency, game: str = "") -> Response:
    """Show the lesson. If it is opened from a seat in a `game`, it leads back to that seat."""
    colours = colours_of(state.app.boards.facts("standard").layout)
    return page(
        request,
        "how_to_play.html",
        parts=state.app.rules.lesson(),
        game_id=game and state.games.current(game).snapshot.id,
        data=LessonPageData(pictures=PICTURES, colours=colours),
    )
