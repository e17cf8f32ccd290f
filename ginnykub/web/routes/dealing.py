"""The routes that start a game that the program deals, and that hand out its seats."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response
from pydantic import Field

from ginnykub.errors import BadInputError, NotFoundError
from ginnykub.web.access_policy import COOKIE_SECONDS, Role
from ginnykub.web.bodies import Body, Layout, Number, Word, Words
from ginnykub.web.guard import FOR_KEEPERS
from ginnykub.web.refusals import NoSeatError
from ginnykub.web.rendering import page, qr_code
from ginnykub.web.replies import IdReply, ServerReply
from ginnykub.web.routes.pages import setup_choices
from ginnykub.web.screens import GameScreen
from ginnykub.web.seats import SeatHolder, SeatId
from ginnykub.web.state import ServerState, SiteDependency

router = APIRouter()
_BOTS = {"expert": "the strongest", "greedy": "takes the top score", "random": "plays anything"}
_LINK_USED = (
    "This seat's link has been used, or the server has been started again. Ask whoever began the "
    "game for a new one."
)


class RepeatableBody(Body):
    """A request with a random key, which stays the same if the request has to be sent again."""

    key: Annotated[Word, Field(min_length=8)]


class NewDealBody(RepeatableBody):
    players: Words
    name: Word = ""
    board: Layout | None = None
    rules: Words = ()


class ForkBody(RepeatableBody):
    """A request to play on against a bot from just before the turn with this number."""

    number: Number
    bot: Word


class SeatStatus(ServerReply):
    """One seat, as it appears to the scorekeeper who hands out the seats."""

    player: str
    bot: str  # the bot in the seat, or "" for a person
    secret: str | None  # the secret of the invitation, if the seat is free
    link: str | None
    is_mine: bool  # whether the phone that asks holds this seat


class SeatList(ServerReply):
    """All the seats of the game with this id."""

    id: str
    seats: list[SeatStatus]
    is_shared: bool  # whether other devices can reach the server


class SeatTaken(ServerReply):
    path: str  # the path of the page on which the seat is played


class PlayOnPageData(ServerReply):
    id: str
    number: int  # the turn just before which the new game will begin


class InvitationPageData(ServerReply):
    secret: str


@router.get("/play", dependencies=FOR_KEEPERS)
def new_deal(request: Request, state: SiteDependency) -> Response:
    """Show the form for starting a game that the program deals."""
    players = state.app.games.known_players()
    return page(
        request,
        "new_game.html",
        known_players=players,
        bots=_BOTS,
        choices=setup_choices(state.app),
    )


@router.post("/api/deals")
def deal(request: Request, response: Response, state: SiteDependency, new: NewDealBody) -> IdReply:
    """Start a game that the program deals. At least one seat must be a person's."""
    from ginnykub.app import seat_named  # here, so that the server starts without loading Numba

    seats = [seat_named(player) for player in new.players]
    if all(seat.bot for seat in seats):
        raise BadInputError("Put your own name in one of the seats.")
    start = partial(state.app.playing.start, seats, name=new.name, board=new.board, rules=new.rules)
    game_id = state.games.create_once(new.model_dump_json(), start)
    _seat_the_starter(request, response, state, game_id, new.key)
    return IdReply(id=game_id)


@router.get("/games/{game_id}/turns/{number}/play-on", dependencies=FOR_KEEPERS)
def play_on(request: Request, state: SiteDependency, game_id: str, number: int) -> Response:
    """Show the form for playing on against a bot from just before one of a game's turns."""
    snapshot, screen, _ = state.games.current(game_id)
    player = state.app.games.audit(snapshot, number).turns[0].player
    data = PlayOnPageData(id=snapshot.id, number=number)
    return page(request, "play_on.html", game=screen, player=player, bots=_BOTS, data=data)


@router.post("/api/games/{game_id}/forks")
def fork(
    request: Request, response: Response, state: SiteDependency, game_id: str, asked: ForkBody
) -> IdReply:
    """Start a new game against a bot from a position in an existing game."""
    game = state.games.current(game_id).snapshot
    start = partial(state.app.playing.fork, game, asked.number, bot=asked.bot)
    fork_id = state.games.create_once(game.id + asked.model_dump_json(), start)
    _seat_the_starter(request, response, state, fork_id, asked.key)
    return IdReply(id=fork_id)


@router.get("/games/{game_id}/play")
def to_my_seat(request: Request, state: SiteDependency, game_id: str) -> Response:
    """Redirect a phone to its seat in a game.

    A scorekeeper who has no seat goes to the list of seats, and anyone else to the game's page.
    """
    game = state.games.current(game_id)
    path, due = f"/games/{game.snapshot.id}", game.screen.to_move
    if own := state.seats.in_game(game.snapshot.id, request.state.phone):
        path += f"/seats/{due if due in own else own[0]}"
    elif game.is_dealt_in_play and request.state.role == Role.KEEPER:
        path += "/seats"
    return RedirectResponse(path, 303)


@router.get("/games/{game_id}/seats", dependencies=FOR_KEEPERS)
def seats_page(request: Request, state: SiteDependency, game_id: str) -> Response:
    """Show the page on which a scorekeeper hands out a game's seats."""
    data = seats(request, state, game_id)
    return page(request, "seats.html", data=data, is_shared=state.policy.is_shared)


@router.get("/api/games/{game_id}/seats", dependencies=FOR_KEEPERS)
def seats(request: Request, state: SiteDependency, game_id: str) -> SeatList:
    """Return a game's seats, with an invitation link for each one that is free."""
    game, found = _dealt_game_in_play(state, game_id), []
    for seat, (player, bot) in enumerate(zip(game.players, game.bots, strict=True)):
        seat_id = SeatId(game.id, seat)
        secret = None if bot else state.seats.invitation(seat_id)
        found.append(
            SeatStatus(
                player=player,
                bot=bot,
                secret=secret,
                link=secret and f"{state.policy.root}/seat/{secret}",
                is_mine=state.seats.is_held_by(seat_id, request.state.phone),
            )
        )
    return SeatList(id=game.id, seats=found, is_shared=state.policy.is_shared)


@router.post("/api/games/{game_id}/seats/{seat}/free")
def free(request: Request, state: SiteDependency, game_id: str, seat: int) -> SeatList:
    """Remove whoever holds a seat, and return the seats with a new link for that one."""
    state.seats.free(SeatId(_dealt_game_in_play(state, game_id).id, seat))
    return seats(request, state, game_id)


@router.get("/seat/{secret}/code.svg")
def invitation_code(state: SiteDependency, secret: str) -> Response:
    """Return the QR code of the link to a free seat."""
    _invited_to(state, secret)
    return qr_code(f"{state.policy.root}/seat/{secret}")


@router.get("/seat/{secret}")
def invitation(request: Request, state: SiteDependency, secret: str) -> Response:
    """Show the page that offers a seat, or redirect to the seat if this phone has taken it.

    Taking the seat needs a tap on the page, so that a chat app's preview of the link does not use
    up the invitation.
    """
    if own := state.seats.taken_with(secret, request.state.phone):
        return RedirectResponse(_path_of(own), 303)
    game_id, seat = _invited_to(state, secret)
    game = state.games.current(game_id).screen
    return page(
        request, "invitation.html", game=game, seat=seat, data=InvitationPageData(secret=secret)
    )


@router.post("/api/invitations/{secret}")
def accept(
    request: Request, response: Response, state: SiteDependency, secret: str, asked: RepeatableBody
) -> SeatTaken:
    """Give the visitor's phone the seat that it was invited to, and set its seat cookie."""
    asking = SeatHolder(state.seats.known_or_new(request.state.phone), secret, asked.key)
    if not (taken := state.seats.accept(asking)):
        raise NoSeatError(_LINK_USED)
    seat, phone = taken
    _set_seat_cookie(response, state, phone)
    return SeatTaken(path=_path_of(seat))


def _seat_the_starter(
    request: Request, response: Response, state: ServerState, game_id: str, key: str
) -> None:
    """Seat the phone that has just started a game, if only one of its players is a person.

    In every other case a phone gets a seat only by a tap on that seat.
    """
    people = [seat for seat, bot in enumerate(state.games.current(game_id).screen.bots) if not bot]
    if len(people) != 1:
        return
    asking = state.seats.known_or_new(request.state.phone)
    if phone := state.seats.take_new(SeatId(game_id, people[0]), asking, key):
        _set_seat_cookie(response, state, phone)


def _set_seat_cookie(response: Response, state: ServerState, phone: str) -> None:
    response.set_cookie(state.policy.seat_cookie, phone, max_age=COOKIE_SECONDS, httponly=True)


def _path_of(seat: SeatId) -> str:
    return f"/games/{seat.game_id}/seats/{seat.seat}"


def _invited_to(state: ServerState, secret: str) -> SeatId:
    """Return the seat that an invitation is for. Raise `NoSeatError` if it is used or unknown."""
    if not (seat := state.seats.invited_to(secret)):
        raise NoSeatError(_LINK_USED)
    return seat


def _dealt_game_in_play(state: ServerState, game_id: str) -> GameScreen:
    """Return a game's screen. Raise `NotFoundError` unless it is a dealt game still in play."""
    if not (game := state.games.current(game_id)).is_dealt_in_play:
        raise NotFoundError("This game is not being played here, so it has no seats to take.")
    return game.screen
