"""Starting a game that the program deals, and handing out its seats."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, RedirectResponse, Response
from pydantic import Field

from ginnykub.errors import BadInputError, NotFoundError
from ginnykub.web.access_policy import COOKIE_SECONDS, Role
from ginnykub.web.bodies import Body, Layout, Number, Word, Words
from ginnykub.web.guard import FOR_KEEPERS
from ginnykub.web.refusals import NoSeatError
from ginnykub.web.rendering import page, qr_code
from ginnykub.web.routes.pages import choices_of
from ginnykub.web.screens import Json
from ginnykub.web.seats import Holder, SeatId
from ginnykub.web.site import OurSite, Site

router = APIRouter()
_BOTS = {"expert": "the strongest", "greedy": "takes the top score", "random": "plays anything"}
_USED = (
    "This seat's link has been used, or the server has been started again. Ask whoever began the "
    "game for a new one."
)


class Repeatable(Body):
    key: Annotated[Word, Field(min_length=8)]  # random, and the same if the request is repeated


class NewDeal(Repeatable):
    players: Words
    name: Word = ""
    board: Layout | None = None
    rules: Words = ()


class Fork(Repeatable):
    number: Number
    bot: Word


@router.get("/play", dependencies=FOR_KEEPERS)
def new_deal(request: Request, site: OurSite) -> Response:
    players = site.app.games.known_players()
    return page(request, "new_game.html", known_players=players, bots=_BOTS, **choices_of(site.app))


@router.post("/api/deals")
def deal(site: OurSite, new: NewDeal) -> Json:
    from ginnykub.app import seat_named  # which loads the engine

    seats = [seat_named(player) for player in new.players]
    if all(seat.bot for seat in seats):
        raise BadInputError("Put your own name in one of the seats.")
    start = partial(site.app.playing.start, seats, name=new.name, board=new.board, rules=new.rules)
    return {"id": site.games.begin_once(new.model_dump_json(), start)}


@router.get("/games/{game_id}/turns/{number}/play-on", dependencies=FOR_KEEPERS)
def play_on(request: Request, site: OurSite, game_id: str, number: int) -> Response:
    snapshot, screen, _ = site.games.now(game_id)
    player = site.app.games.audit(snapshot, number).turns[0].player
    data = {"id": snapshot.id, "number": number}
    return page(request, "play_on.html", game=screen, player=player, bots=_BOTS, data=data)


@router.post("/api/games/{game_id}/forks")
def fork(site: OurSite, game_id: str, asked: Fork) -> Json:
    game = site.games.now(game_id).snapshot
    start = partial(site.app.playing.fork, game, asked.number, bot=asked.bot)
    return {"id": site.games.begin_once(game.id + asked.model_dump_json(), start)}


@router.get("/games/{game_id}/play")
def to_my_seat(request: Request, site: OurSite, game_id: str) -> Response:
    """Or to where this phone could get one."""
    game = site.games.now(game_id)
    path, due = f"/games/{game.snapshot.id}", game.screen["to_move"]
    if own := site.seats.in_game(game.snapshot.id, request.state.phone):
        path += f"/seats/{due if due in own else own[0]}"
    elif game.is_being_dealt and request.state.role == Role.KEEPER:
        path += "/seats"
    return RedirectResponse(path, 303)


@router.get("/games/{game_id}/seats", dependencies=FOR_KEEPERS)
def seats_page(request: Request, site: OurSite, game_id: str) -> Response:
    data = seats(request, site, game_id)
    return page(request, "seats.html", data=data, is_shared=site.door.is_shared)


@router.get("/api/games/{game_id}/seats", dependencies=FOR_KEEPERS)
def seats(request: Request, site: OurSite, game_id: str) -> Json:
    game, found = _being_dealt(site, game_id), []
    for seat, (player, bot) in enumerate(zip(game["players"], game["bots"], strict=True)):
        seat_id = SeatId(game["id"], seat)
        secret = None if bot else site.seats.invitation(seat_id)
        found.append(
            {
                "player": player,
                "bot": bot,
                "secret": secret,
                "link": secret and f"{site.door.root}/seat/{secret}",
                "is_mine": site.seats.is_held_by(seat_id, request.state.phone),
            }
        )
    return {"id": game["id"], "seats": found, "is_shared": site.door.is_shared}


@router.post("/api/games/{game_id}/seats/{seat}/free")
def free(request: Request, site: OurSite, game_id: str, seat: int) -> Json:
    site.seats.free(SeatId(_being_dealt(site, game_id)["id"], seat))
    return seats(request, site, game_id)


@router.get("/seat/{secret}/code.svg")
def code(site: OurSite, secret: str) -> Response:
    _invited_to(site, secret)
    return qr_code(f"{site.door.root}/seat/{secret}")


@router.get("/seat/{secret}")
def invitation(request: Request, site: OurSite, secret: str) -> Response:
    """It takes a tap to sit down, so that a chat's preview of the link does not use it up."""
    if own := site.seats.taken_with(secret, request.state.phone):
        return RedirectResponse(_path_of(own), 303)
    game_id, seat = _invited_to(site, secret)
    game = site.games.now(game_id).screen
    return page(request, "invitation.html", game=game, seat=seat, data={"secret": secret})


@router.post("/api/invitations/{secret}")
def accept(request: Request, site: OurSite, secret: str, asked: Repeatable) -> Response:
    asking = Holder(site.seats.known_or_new(request.state.phone), secret, asked.key)
    if not (taken := site.seats.accept(asking)):
        raise NoSeatError(_USED)
    seat, phone = taken
    response = JSONResponse({"path": _path_of(seat)})
    response.set_cookie(site.door.phone_cookie, phone, max_age=COOKIE_SECONDS, httponly=True)
    return response


def _path_of(seat: SeatId) -> str:
    return f"/games/{seat.game_id}/seats/{seat.seat}"


def _invited_to(site: Site, secret: str) -> SeatId:
    if not (seat := site.seats.invited_to(secret)):
        raise NoSeatError(_USED)
    return seat


def _being_dealt(site: Site, game_id: str) -> Json:
    if not (game := site.games.now(game_id)).is_being_dealt:
        raise NotFoundError("This game is not being played here, so it has no seats to take.")
    return game.screen
