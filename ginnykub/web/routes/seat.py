"""One seat of a game that the program deals. Only these routes give a rack that is still secret,
and only to the phone that holds its seat."""

from contextlib import suppress
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, Request
from fastapi.responses import RedirectResponse, Response

from ginnykub.app import PlayTurn
from ginnykub.errors import BusyError, GinnykubError, NotFoundError
from ginnykub.web import jobs
from ginnykub.web.bodies import Body, FromRack, Sentences, Word
from ginnykub.web.open_games import OpenGame
from ginnykub.web.refusals import NoSeatError, refusal_for
from ginnykub.web.rendering import page
from ginnykub.web.routes.live import Follower, stream
from ginnykub.web.screens import Json, hint_screen
from ginnykub.web.seats import SeatId
from ginnykub.web.site import OurSite, Site

router = APIRouter()
_API = "/api/seats/{game_id}/{seat}"
_NOT_YOURS = (
    "This phone does not hold the seat. Someone has freed it, or the server has been started again."
)


class MoveBody(Body):
    receipt: Word
    by: Word = ""  # these two come with any change, and a turn has no use for them
    why: Sentences = ""
    change: FromRack


class Seated(Follower):
    """A phone in its seat."""

    def __init__(self, site: Site, seat_id: SeatId, phone: str) -> None:
        self._site, self._phone = site, phone
        self.id = seat_id

    def may_go_on(self) -> bool:
        return self._site.seats.is_held_by(self.id, self._phone)

    def screen_of(self, game: OpenGame) -> Json:
        """An onlooker's screen, and this seat's own rack."""
        site, (game_id, seat) = self._site, self.id
        own: Json = {"seat": seat, "held": site.seats.in_game(game_id, self._phone), "rack": []}
        if game.is_being_dealt:
            table = site.app.playing.view(game.snapshot, seat)
            own |= {
                "rack": table.rack.split(),
                "box": table.box,
                "waiting": self._why_waiting(game),
            }
            own |= {"can_lay": table.can_lay, "must_lay": table.must_lay}
        return game.screen | {"own": own}

    def after_looking(self, game: OpenGame) -> None:
        """Bots move while anyone is seated to see it."""
        screen, site = game.screen, self._site
        if not (game.is_being_dealt and screen["bots"][screen["to_move"]]):
            return
        by_people = sum(not screen["bots"][turn["seat"]] for turn in screen["turns"])
        work = partial(jobs.move_bots, site.app.archive.path, screen["id"])
        with suppress(BusyError):  # it is tried again at the next beat
            site.engine.start(work, ("bots", screen["id"], by_people))

    def _why_waiting(self, game: OpenGame) -> str:
        """What keeps the bots from moving at once, if anything does."""
        try:
            self._site.app.playing.check_bots(game.snapshot)
        except GinnykubError as error:
            return refusal_for(error).message
        compiling = self._site.engine.latest(jobs.COMPILING)
        is_compiling = compiling and not compiling.is_done
        return (
            "The engine is starting. The first time, that takes a minute." if is_compiling else ""
        )


def _seated(request: Request, site: OurSite, game_id: str, seat: int) -> Seated:
    seated = Seated(site, SeatId(game_id, seat), request.state.phone)
    if not seated.may_go_on():
        raise NoSeatError(_NOT_YOURS)
    return seated


OurSeat = Annotated[Seated, Depends(_seated)]


@router.get("/games/{game_id}/seats/{seat}")
def seat_page(request: Request, site: OurSite, game_id: str, seat: int) -> Response:
    seated, game = Seated(site, SeatId(game_id, seat), request.state.phone), site.games.now(game_id)
    if not seated.may_go_on():
        return RedirectResponse(f"/games/{game.snapshot.id}/play", 303)
    screen = seated.screen_of(game)
    return page(request, "seat.html", game=screen, data={"game": screen})


@router.get(_API)
def read(site: OurSite, seated: OurSeat) -> Json:
    return seated.screen_of(site.games.now(seated.id.game_id))


@router.get(f"{_API}/live")
def follow(site: OurSite, seated: OurSeat) -> Response:
    return stream(site, seated.id.game_id, seated)


@router.post(f"{_API}/changes")
def move(site: OurSite, seated: OurSeat, asked: MoveBody) -> Json:
    game_id, seat = seated.id
    game = site.games.as_seen(game_id, asked.receipt)
    turn, player = PlayTurn(seat, asked.change.move()), game.screen["players"][seat]
    done = site.app.commit_once(game.snapshot, turn, by=player, receipt=asked.receipt)
    after = site.games.keep(done.game)
    seated.after_looking(after)
    return {"game": seated.screen_of(after), "is_repeat": done.is_repeat}


@router.post(f"{_API}/hints")
def ask_for_a_hint(site: OurSite, seated: OurSeat) -> Json:
    """Asked again in the same turn, it is the same hint."""
    game = site.games.now(seated.id.game_id)
    work = partial(jobs.hint, jobs.stored(site.app, game.snapshot), seated.id.seat)
    return {"id": site.engine.start(work, _hint_key(seated, game)).id}


@router.get(f"{_API}/hints/{{task_id}}")
def hint(site: OurSite, seated: OurSeat, task_id: str) -> Json:
    from ginnykub.app import Hint  # which loads the engine

    game, task = site.games.now(seated.id.game_id), site.engine.task(task_id)
    if task.key != _hint_key(seated, game):
        raise NotFoundError("That hint is not for this turn.")
    return jobs.answer_of(task, Hint, hint_screen)


def _hint_key(seated: Seated, game: OpenGame) -> object:
    return ("hint", seated.id, game.screen["next_turn"])
