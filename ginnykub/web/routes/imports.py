"""A score sheet or a record: what is understood of it, and then storing it."""

from contextlib import suppress

from fastapi import APIRouter
from pydantic import Base64Bytes

from ginnykub.app import Answers, Upload
from ginnykub.errors import GinnykubError
from ginnykub.reporting.page_text import worded
from ginnykub.web.bodies import Body, Word, Words
from ginnykub.web.screens import Json, game_screen
from ginnykub.web.site import OurSite

router = APIRouter()
_LISTED = 50  # games


class Import(Body):
    name: Word  # only for messages
    data: Base64Bytes
    store: bool = False
    read_as: Words = ()
    encoding: Word | None = None
    merge: bool = False
    new: bool = False
    by: Word = ""


@router.post("/api/imports")
def import_file(site: OurSite, asked: Import) -> Json:
    app = site.app.reading_as(Answers(asked.read_as, asked.encoding))
    upload = Upload(asked.name, asked.data)
    result = app.imports.import_games(
        [upload],
        by=asked.by.strip() or "someone at the table",
        merge=asked.merge,
        new=asked.new,
        dry_run=not asked.store,
    )
    if result.errors:
        raise result.errors[0]
    sheet = None
    if len(result.games) == 1 and not asked.store:
        with suppress(GinnykubError):  # such as a backup, which is no one game
            sheet = game_screen(app, app.games.read(upload))
    return {
        "count": len(result.games),
        "statuses": sorted({game.status for game in result.games}),
        "games": [
            vars(game) | {"changes": [worded(line) for line in game.changes]}
            for game in result.games[:_LISTED]
        ],
        "notices": [worded(notice) for notice in result.notices[:_LISTED]],
        "sheet": sheet,
    }
