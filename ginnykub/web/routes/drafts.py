"""Tiles as they go down. These routes store nothing, and so watchers may use them."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from ginnykub.app import LoosePosition
from ginnykub.web.bodies import Body, EntryBody, Layout, Number, Placed, Word, Words
from ginnykub.web.screens import Json, draft_screen
from ginnykub.web.site import OurSite

router = APIRouter(prefix="/api/drafts")


class InGame(Body):
    receipt: Word
    number: Number
    entry: EntryBody
    square: Word | None = None


class OnTable(Body):
    board: Layout
    rules: Words = ()
    tiles: Placed = ()
    players: Annotated[int, Field(ge=2, le=4)] = 4
    entry: EntryBody
    square: Word | None = None

    def table(self) -> LoosePosition:
        return LoosePosition(self.board, self.rules, self.tiles, self.players)


@router.post("/games/{game_id}")
def in_game(site: OurSite, game_id: str, asked: InGame) -> Json:
    game = site.games.as_seen(game_id, asked.receipt)
    draft = site.app.drafts.in_game(game.snapshot, asked.number, asked.entry.entry(), asked.square)
    return draft_screen(draft)


@router.post("/table")
def on_table(site: OurSite, asked: OnTable) -> Json:
    return draft_screen(site.app.drafts.on_table(asked.table(), asked.entry.entry(), asked.square))


@router.post("/board")
def of_board(site: OurSite, asked: OnTable) -> Json:
    return draft_screen(site.app.drafts.of_board(asked.table(), asked.entry.entry(), asked.square))
