"""The routes for playing one seat of a game that the program deals.

No other route sends a rack that is still secret, and these send it only to the phone that holds the
seat.
"""

from contextlib import suppress
from datetime import datetime
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import RedirectResponse, Response

from ginnykub.app import Hint, PlayTurn
from ginnykub.errors import BusyError, GinnykubError, NotFoundError
from ginnykub.reporting.unseen import unseen_rows
from ginnykub.web import jobs
from ginnykub.web.bodies import Body, RackMoveBody, Sentences, Word
from ginnykub.web.hint_screen import HintScreen, hint_screen
from ginnykub.web.open_games import OpenGame
from ginnykub.web.refusals import NoSeatError, refusal_for
from ginnykub.web.rendering import page
from ginnykub.web.replies import IdReply, ServerReply, TaskStatus
from ginnykub.web.routes.live import Follower, stream
from ginnykub.web.screens import ChangeStored, GameScreen
from ginnykub.web.seats import SeatId
from ginnykub.web.state import ServerState, SiteDependency

router = APIRouter()
_API = "/api/seats/{game_id}/{seat}"
_NOT_YOURS = (
    "This phone does not hold the seat. Someone has freed it, or the server has been started again."
)
_TAKEN = "Another phone holds this seat now, and can see its tiles."


class MoveBody(Body):
    """A seat's turn, with the receipt of the game as its player saw it."""

    receipt: Word
    by: Word = ""  # the script sends `by` and `why` with every change, but a turn ignores them
    why: Sentences = ""
    change: RackMoveBody


class OwnSeat(ServerReply):
    """What only the player in a seat is told. Once the game is over, the rack is empty."""

    seat: int
    held: list[int]  # all the seats that the same phone holds in this game
    rack: list[str]
    held_by_another_until: datetime | None  # when another phone last left this seat, if one has


class OwnSeatInPlay(OwnSeat):
    """What only the player in a seat is told while the game is in play."""

    box: int
    waiting: str  # why the bots cannot move at once, or ""
    can_lay: bool  # whether the rack has a legal play
    must_lay: bool  # whether the rules forbid a swap or a pass, because it has one
    unseen: list[list[str]]  # the tiles in the box or on other racks, with a row for each suit


class SeatScreen(GameScreen):
    """A game as the player in one seat sees it."""

    own: OwnSeatInPlay | OwnSeat


class SeatPageData(ServerReply):
    game: SeatScreen


class SeatFollower(Follower):
    """A phone that follows a game from one of its seats, for as long as it holds that seat."""

    def __init__(self, state: ServerState, seat_id: SeatId, phone: str) -> None:
        self._state, self._phone = state, phone
        self.id = seat_id

    def is_allowed(self) -> bool:
        return self._state.seats.is_held_by(self.id, self._phone)

    def screen_of(self, game: OpenGame) -> SeatScreen:
        """Return the game as an onlooker sees it, together with this seat's own rack."""
        return SeatScreen(**dict(game.screen), own=self._own_seat(game))

    def react_to(self, game: OpenGame) -> None:
        """Make the bots move if it is a bot's turn. They move only while someone is seated."""
        screen, state = game.screen, self._state
        is_bots_turn = screen.to_move is not None and screen.bots[screen.to_move]
        if not (game.is_dealt_in_play and is_bots_turn):
            return
        by_people = sum(not screen.bots[turn.seat] for turn in screen.turns)
        work = partial(jobs.move_bots, state.app.archive.path, screen.id)
        with suppress(BusyError):  # the task is started again at the next heartbeat
            state.engine.start(work, ("bots", screen.id, by_people))

    def _own_seat(self, game: OpenGame) -> OwnSeat:
        game_id, seat = self.id
        held = self._state.seats.in_game(game_id, self._phone)
        until = self._state.seats.held_by_another_until(self.id, self._phone)
        if not game.is_dealt_in_play:
            return OwnSeat(seat=seat, held=held, rack=[], held_by_another_until=until)
        table = self._state.app.playing.view(game.snapshot, seat)
        return OwnSeatInPlay(
            seat=seat,
            held=held,
            rack=table.rack.split(),
            held_by_another_until=until,
            box=table.box,
            waiting=self._why_waiting(game),
            can_lay=table.can_lay,
            must_lay=table.must_lay,
            unseen=unseen_rows(table.unseen),
        )

    def _why_waiting(self, game: OpenGame) -> str:
        """Return the reason that the bots cannot move at once, or "" if they can."""
        try:
            self._state.app.playing.check_bots(game.snapshot)
        except GinnykubError as error:
            return refusal_for(error).message
        compiling = self._state.engine.latest(jobs.COMPILING)
        if compiling and not compiling.is_done:
            return "The engine is starting. The first time, that takes a minute."
        return ""


def _seated(request: Request, state: SiteDependency, game_id: str, seat: int) -> SeatFollower:
    """Return the visitor as a follower in this seat. Raise `NoSeatError` if it is not theirs."""
    seated = SeatFollower(state, SeatId(game_id, seat), request.state.phone)
    if not seated.is_allowed():
        raise NoSeatError(_TAKEN if state.seats.is_taken(seated.id) else _NOT_YOURS)
    return seated


SeatDependency = Annotated[SeatFollower, Depends(_seated)]


@router.get("/games/{game_id}/seats/{seat}")
def seat_page(request: Request, state: SiteDependency, game_id: str, seat: int) -> Response:
    """Show the screen on which a seat is played, or redirect a phone that does not hold it."""
    seated, game = (
        SeatFollower(state, SeatId(game_id, seat), request.state.phone),
        state.games.current(game_id),
    )
    if not seated.is_allowed():
        return RedirectResponse(f"/games/{game.snapshot.id}/play", 303)
    screen = seated.screen_of(game)
    return page(request, "seat.html", game=screen, data=SeatPageData(game=screen))


@router.get(_API)
def read(state: SiteDependency, seated: SeatDependency) -> SeatScreen:
    """Return the game as this seat sees it."""
    return seated.screen_of(state.games.current(seated.id.game_id))


@router.get(f"{_API}/live")
def follow(state: SiteDependency, seated: SeatDependency) -> Response:
    """Stream the game as this seat sees it."""
    return stream(state, seated.id.game_id, seated)


@router.post(f"{_API}/changes")
def move(
    state: SiteDependency, seated: SeatDependency, asked: MoveBody
) -> ChangeStored[SeatScreen]:
    """Play and store this seat's turn, and then let any bots move."""
    game_id, seat = seated.id
    game = state.games.at_receipt(game_id, asked.receipt)
    turn, player = PlayTurn(seat, asked.change.move()), game.screen.players[seat]
    done = state.app.commit_once(game.snapshot, turn, by=player, receipt=asked.receipt)
    after = state.games.cache(done.game)
    seated.react_to(after)
    return ChangeStored(game=seated.screen_of(after), is_repeat=done.is_repeat)


@router.post(f"{_API}/hints")
def ask_for_a_hint(state: SiteDependency, seated: SeatDependency) -> IdReply:
    """Start working out a hint, and return the task's id. A turn has only one such task."""
    game = state.games.current(seated.id.game_id)
    work = partial(jobs.hint, jobs.reference_to(state.app, game.snapshot), seated.id.seat)
    return IdReply(id=state.engine.start(work, _hint_key(seated, game)).id)


@router.get(f"{_API}/hints/{{task_id}}", response_model_exclude_unset=True)
def hint(state: SiteDependency, seated: SeatDependency, task_id: str) -> TaskStatus[HintScreen]:
    """Return the hint for this seat's present turn, or the task's progress if it is not ready."""
    game, task = state.games.current(seated.id.game_id), state.engine.task(task_id)
    if task.key != _hint_key(seated, game):
        raise NotFoundError("That hint is not for this turn.")
    return jobs.status_of(task, Hint, hint_screen)


def _hint_key(seated: SeatFollower, game: OpenGame) -> object:
    """Return the key of the background task that works out a hint for this seat and turn."""
    return ("hint", seated.id, game.screen.next_turn)
