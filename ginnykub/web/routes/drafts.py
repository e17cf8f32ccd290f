"""The routes that check a turn while it is laid. Watchers may use them, as they store nothing."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from ginnykub.app import LoosePosition
from ginnykub.web.bodies import Body, EntryBody, Layout, Number, Placed, Word, Words
from ginnykub.web.screens import DraftScreen, draft_screen
from ginnykub.web.state import SiteDependency

router = APIRouter(prefix="/api/drafts")


class GameDraftBody(Body):
    """A partly entered turn of a stored game, and the square chosen for its next tile, if any."""

    receipt: Word
    number: Number
    entry: EntryBody
    square: Word | None = None


class LooseDraftBody(Body):
    """A partly entered turn, with the whole position on which it is laid."""

    board: Layout
    rules: Words = ()
    tiles: Placed = ()
    players: Annotated[int, Field(ge=2, le=4)] = 4
    entry: EntryBody
    square: Word | None = None

    def position(self) -> LoosePosition:
        return LoosePosition(self.board, self.rules, self.tiles, self.players)


@router.post("/games/{game_id}")
def in_game(state: SiteDependency, game_id: str, asked: GameDraftBody) -> DraftScreen:
    """Score a partly entered turn of a stored game, and offer the cards that could come next."""
    game = state.games.at_receipt(game_id, asked.receipt)
    draft = state.app.drafts.in_game(game.snapshot, asked.number, asked.entry.entry(), asked.square)
    return draft_screen(draft)


@router.post("/table")
def on_position(state: SiteDependency, asked: LooseDraftBody) -> DraftScreen:
    """Score a partly entered turn on any position, and offer the cards that could come next."""
    return draft_screen(
        state.app.drafts.on_position(asked.position(), asked.entry.entry(), asked.square)
    )


@router.post("/board")
def for_whole_board(state: SiteDependency, asked: LooseDraftBody) -> DraftScreen:
    """Offer the cards that could come next while a whole board is copied in. Score nothing."""
    return draft_screen(
        state.app.drafts.for_whole_board(asked.position(), asked.entry.entry(), asked.square)
    )
