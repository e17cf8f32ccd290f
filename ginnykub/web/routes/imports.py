"""The routes that preview a score sheet or a record, and then store it."""

import asyncio
import datetime
from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import Base64Bytes, Field

from ginnykub.app import (
    Answers,
    ImportOutcome,
    ReadFile,
    ScoreForm,
    Snapshot,
    TablePreview,
    Upload,
    UploadToRead,
)
from ginnykub.reporting.page_text import worded
from ginnykub.web.bodies import Body, Layout, Points, Word, Words
from ginnykub.web.replies import ServerReply
from ginnykub.web.screens import GameScreen, game_screen
from ginnykub.web.state import ServerState, SiteDependency

router = APIRouter(prefix="/api/imports")
_MOST_LISTED = 50  # the most games, and the most notices, that one reply lists
_NEED_A_DECISION = ("amended", "conflict")

Boxes = Annotated[tuple[Points | None, ...], Field(max_length=4)]


class ImportBody(Body):
    """The options that uploads and typed sheets share. Unless `store` is set, it is a preview."""

    board: Layout | None = None
    rules: Words | None = None
    store: bool = False
    merge: bool = False
    separate: frozenset[int] = frozenset()  # the indexes of games that the user says are new
    by: Word = ""


class FileImportBody(ImportBody):
    """An uploaded file, with the user's answers to any questions about how to read it."""

    name: Word  # the file's name, which is used only in messages
    data: Base64Bytes
    read_as: Words = ()
    encoding: Word | None = None
    columns: tuple[Word, ...] = ()
    rows: Word = ""


class FormImportBody(ImportBody):
    """A score sheet that was typed into the page's boxes. An empty box is None."""

    players: Annotated[tuple[Word, ...], Field(max_length=4)]
    rounds: tuple[Boxes, ...] = ()
    left: Boxes = ()
    final: Boxes = ()
    date: datetime.date | None = None

    def form(self) -> ScoreForm:
        return ScoreForm(
            self.players, self.rounds, self.left, self.final, self.date, self.board, self.rules
        )


class ImportedGameScreen(ServerReply):
    """What an import does with one game. The fields mean what those of `ImportOutcome` do."""

    place: int  # the game's index in the file, which a script sends back in `separate`
    id: str
    name: str
    players: tuple[str, ...]
    status: str
    understood: str
    changes: list[str]
    only_there: tuple[str, ...]
    only_here: tuple[str, ...]
    clashes: tuple[str, ...]


class ImportScreen(ServerReply):
    """What an import has stored, or what it would store."""

    count: int  # the number of games, which may be more than `games` lists
    statuses: dict[str, int]  # how many of the games have each status
    games: list[ImportedGameScreen]
    notices: list[str]
    remembering: str  # a sentence on whether the choice of columns was remembered, or ""
    sheet: GameScreen | None  # the game itself, if this is a preview and there is only one


class ColumnsScreen(ServerReply):
    """A way to read a table: a role for each column, and the kind of its rows."""

    columns: tuple[str, ...]
    rows: str


class TableScreen(ServerReply):
    """The start of a table in an uploaded file, and the way in which it was read."""

    headings: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    proposal: ColumnsScreen


class FileImportScreen(ImportScreen):
    """What the import of an uploaded file does, with the file's first table if it has one."""

    table: TableScreen | None
    is_remembered: bool  # whether the table was read with columns that were confirmed earlier


@router.post("")
async def import_file(
    request: Request, state: SiteDependency, asked: FileImportBody
) -> FileImportScreen:
    """Read an uploaded file in another process, and preview or store its games."""

    async def is_abandoned() -> bool:
        return state.is_closing or await request.is_disconnected()

    answers = Answers(asked.read_as, asked.encoding, columns=asked.columns, rows=asked.rows)
    upload = UploadToRead(Upload(asked.name, asked.data), answers, asked.board, asked.rules)
    file, table, is_remembered = await state.uploads.read(upload, is_abandoned)
    # The program waits for this thread before it ends, so Ctrl-C cannot cut the storing short.
    screen = await asyncio.to_thread(_import, state, file, asked)
    shown = _table_screen(table) if table else None
    return FileImportScreen(**dict(screen), table=shown, is_remembered=is_remembered)


@router.post("/form")
def import_form(state: SiteDependency, asked: FormImportBody) -> ImportScreen:
    """Preview or store a game whose scores were typed into the page's boxes."""
    return _import(state, state.app.imports.game_of_form(asked.form()), asked)


def _import(state: ServerState, source: ReadFile | Snapshot, asked: ImportBody) -> ImportScreen:
    """Store the games of `source` if `asked.store` is set, and return what becomes of each."""
    imports = state.app.imports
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
    # The games that the user must decide about go first, so that a long file cannot hide them.
    games = sorted(
        enumerate(result.games),
        key=lambda pair: pair[1].status not in _NEED_A_DECISION and pair[0] not in asked.separate,
    )
    return ImportScreen(
        count=len(result.games),
        statuses=Counter(game.status for game in result.games),
        games=[_imported_game(game, index) for index, game in games[:_MOST_LISTED]],
        notices=[worded(notice) for notice in result.notices[:_MOST_LISTED]],
        remembering=result.remembering,
        sheet=game_screen(state.app, only) if only else None,
    )


def _imported_game(game: ImportOutcome, index: int) -> ImportedGameScreen:
    return ImportedGameScreen(
        place=index,
        id=game.id,
        name=game.name,
        players=game.players,
        status=game.status,
        understood=game.understood,
        changes=[worded(line) for line in game.changes],
        only_there=game.only_there,
        only_here=game.only_here,
        clashes=game.clashes,
    )


def _table_screen(table: TablePreview) -> TableScreen:
    proposal = ColumnsScreen(columns=table.proposal.columns, rows=table.proposal.rows)
    return TableScreen(headings=table.headings, rows=table.rows, proposal=proposal)
