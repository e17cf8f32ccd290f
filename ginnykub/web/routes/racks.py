"""The routes for the racks of a table game: a player's own, and the last racks.

A player's taps are secret until they add them to the game, so
the server neither stores nor logs them.
"""

from datetime import date, timedelta
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Field

from ginnykub.app import DeducedRack, RackDraft, requests
from ginnykub.errors import BadInputError
from ginnykub.web.access_policy import Role
from ginnykub.web.bodies import Body, Number, Points, TileText, Word, Words
from ginnykub.web.replies import EmptyReply, ServerReply
from ginnykub.web.state import ServerState, SiteDependency

router = APIRouter(prefix="/api")
_WATCHERS_TIME = timedelta(days=7)  # how long after a game's date a watcher may add racks to it


class TapBody(Body):
    kind: requests.TapKind
    tiles: Annotated[tuple[TileText, ...], Field(min_length=1, max_length=12)]
    after: Annotated[int, Field(ge=0)]


class OwnRackBody(Body):
    """Everything that one player has tapped in a game, in order."""

    seat: int
    taps: Annotated[tuple[TapBody, ...], Field(max_length=1000)]

    def rack_taps(self) -> tuple[requests.RackTap, ...]:
        return tuple(requests.RackTap(tap.kind, tap.tiles, tap.after) for tap in self.taps)


class OwnRackDraftBody(OwnRackBody):
    receipt: Word


class LastRacksBody(Body):
    """The last racks as far as they have been entered: tiles, points or nothing for each seat."""

    receipt: Word
    left: tuple[Words | Points | None, ...]


class RememberedTilesBody(Body):
    """Tiles that someone remembers being on the rack in turn `number`, and that person's name."""

    receipt: Word
    number: Number
    tiles: Annotated[tuple[TileText, ...], Field(min_length=1, max_length=12)]
    by: Word


class OwnRackReply(ServerReply):
    rack: RackDraft


class LastRacksReply(ServerReply):
    racks: list[DeducedRack | None]


class RacksAddedReply(ServerReply):
    """What a request added to a player's racks. See `app.changes.recording.RacksAdded`."""

    added: int
    whole: int
    turns: int
    disagreeing: tuple[int, ...]


@router.post("/drafts/games/{game_id}/rack")
def own_rack(state: SiteDependency, game_id: str, asked: OwnRackDraftBody) -> OwnRackReply:
    """Return a player's present rack, as it follows from their taps and the public record."""
    game = state.games.at_receipt(game_id, asked.receipt).snapshot
    return OwnRackReply(rack=state.app.drafts.own_rack(game, asked.seat, asked.rack_taps()))


@router.post("/drafts/games/{game_id}/last-racks")
def last_racks(state: SiteDependency, game_id: str, asked: LastRacksBody) -> LastRacksReply:
    """Return each last rack that follows from the board and from what has been entered."""
    game = state.games.at_receipt(game_id, asked.receipt).snapshot
    return LastRacksReply(racks=state.app.drafts.last_racks(game, asked.left))


@router.post("/racks/{game_id}")
def add_own_racks(
    state: SiteDependency, request: Request, game_id: str, asked: OwnRackBody
) -> RacksAddedReply:
    """Add the racks that a player kept to a game that has ended."""
    change = requests.AddOwnRacks(asked.seat, asked.rack_taps())
    done = state.app.recording.add_own_racks(_open_to_racks(state, request, game_id), change)
    return RacksAddedReply(
        added=done.added, whole=done.whole, turns=done.turns, disagreeing=done.disagreeing
    )


@router.post("/racks/{game_id}/remembered")
def add_remembered_tiles(
    state: SiteDependency, request: Request, game_id: str, asked: RememberedTilesBody
) -> EmptyReply:
    """Add tiles that someone remembers to one turn of a game that has ended."""
    game = state.games.at_receipt(_open_to_racks(state, request, game_id), asked.receipt).snapshot
    change = requests.AddRememberedTiles(asked.number, asked.tiles)
    state.app.commit_once(game, change, by=asked.by, why="", receipt=asked.receipt)
    return EmptyReply()


def _open_to_racks(state: ServerState, request: Request, game_id: str) -> str:
    """Return a game's whole id, or raise `BadInputError` if the visitor may not add to its racks.

    Adding to racks is the only change that a watcher may make, and only in a recent game. It
    removes no tile, and changes no finding or score.
    """
    game = state.games.current(game_id).screen
    is_recent = game.date and abs(date.today() - game.date) <= _WATCHERS_TIME
    if request.state.role < Role.KEEPER and not is_recent:
        raise BadInputError(
            "This link can add racks only to a game dated in the last week. "
            "Open the game with the link that keeps score.",
            "watching",
        )
    return game.id
