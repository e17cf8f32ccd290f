"""A score sheet or a record: what is understood of it, and then storing it."""

import asyncio
import datetime
from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Base64Bytes, Field

from ginnykub.app import Answers, ReadFile, ScoreForm, Snapshot, Upload, UploadToRead
from ginnykub.reporting.page_text import worded
from ginnykub.web.bodies import Body, Layout, Points, Word, Words
from ginnykub.web.screens import Json, game_screen
from ginnykub.web.site import OurSite, Site

router = APIRouter(prefix="/api/imports")
_LISTED = 50  # games, and notices
_NEED_A_DECISION = ("amended", "conflict")

Boxes = Annotated[tuple[Points | None, ...], Field(max_length=4)]


class Import(Body):
    """What uploads and typed sheets share. Unless `store` is set, nothing is stored."""

    board: Layout | None = None
    rules: Words | None = None
    store: bool = False
    merge: bool = False
    separate: frozenset[int] = frozenset()  # the places of games that are not the stored ones
    by: Word = ""


class FileImport(Import):
    name: Word  # only for messages
    data: Base64Bytes
    read_as: Words = ()
    encoding: Word | None = None
    columns: tuple[Word, ...] = ()
    rows: Word = ""


class FormImport(Import):
    players: Annotated[tuple[Word, ...], Field(max_length=4)]
    rounds: tuple[Boxes, ...] = ()
    left: Boxes = ()
    final: Boxes = ()
    date: datetime.date | None = None

    def form(self) -> ScoreForm:
        return ScoreForm(
            self.players, self.rounds, self.left, self.final, self.date, self.board, self.rules
        )


@router.post("")
async def import_file(request: Request, site: OurSite, asked: FileImport) -> Json:
    async def is_abandoned() -> bool:
        return site.is_closing or await request.is_disconnected()

    answers = Answers(asked.read_as, asked.encoding, columns=asked.columns, rows=asked.rows)
    upload = UploadToRead(Upload(asked.name, asked.data), answers, asked.board, asked.rules)
    file, table, is_remembered = await site.uploads.read(upload, is_abandoned)
    # The program waits for this thread before it ends, so Ctrl-C cannot cut the storing short.
    screen = await asyncio.to_thread(_import, site, file, asked)
    shown = table._asdict() | {"proposal": table.proposal._asdict()} if table else None
    return screen | {"table": shown, "is_remembered": is_remembered}


@router.post("/form")
def import_form(site: OurSite, asked: FormImport) -> Json:
    return _import(site, site.app.imports.game_of_form(asked.form()), asked)


def _import(site: Site, source: ReadFile | Snapshot, asked: Import) -> Json:
    imports = site.app.imports
    result = imports.import_games(
        [source],
        by=asked.by.strip() or "someone at the table",
        merge=asked.merge,
        separate=asked.separate,
        dry_run=not asked.store,
    )
    if result.errors:
        raise result.errors[0]
    only = None if asked.store else imports.only_game(source)
    # However long a season is, the games that the user must decide about are listed, and first.
    games = sorted(
        enumerate(result.games),
        key=lambda pair: pair[1].status not in _NEED_A_DECISION and pair[0] not in asked.separate,
    )
    return {
        "count": len(result.games),
        "statuses": Counter(game.status for game in result.games),
        "games": [
            vars(game) | {"place": place, "changes": [worded(line) for line in game.changes]}
            for place, game in games[:_LISTED]
        ],
        "notices": [worded(notice) for notice in result.notices[:_LISTED]],
        "remembering": result.remembering,
        "sheet": game_screen(site.app, only) if only else None,
    }
