"""The `reconstruct` command, which rebuilds a game from its final board and its score sheet."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ginnykub.errors import BadInputError
from ginnykub.reporting.board_note import STANDARD_BOARD_NOTE

from ..options import (
    AnyGame,
    BoardName,
    By,
    Columns,
    Db,
    Encoding,
    Json,
    ReadAs,
    Rows,
    Rules,
    author,
    open_app,
)
from ..show.output import print_json, say, warn
from ..show.reconstruction import show_reconstruction
from ..show.waiting import progress_shown

if TYPE_CHECKING:
    from ginnykub.app import App, Rebuilt


def reconstruct(
    game: AnyGame,
    tiles: Annotated[
        Path, Option(metavar="FILE", help="The board at the end: its plays, or a grid of tiles.")
    ],
    board: BoardName = None,
    rules: Rules = None,
    budget: Annotated[
        float, Option(help="Allow this many times the usual amount of searching.")
    ] = 1,
    store: Annotated[
        bool, Option("--store", help="Store the turns in GAME, importing it first if it is a file.")
    ] = False,
    new: Annotated[bool, Option("--new", help="Store the turns as a game of their own.")] = False,
    columns: Columns = None,
    rows: Rows = None,
    read_as: ReadAs = None,
    encoding: Encoding = None,
    by: By = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Rebuild a game's turns from its final board, and check each score. Exits with 1 if one fails.

    Example: ginnykub reconstruct sheet.csv --tiles board.txt
    """

    app = open_app(db, read_as, encoding, columns, rows)
    source = app.games.open(game)
    assumes_standard = board is None and app.games.view(source).board == "standard"
    note = f"{STANDARD_BOARD_NOTE} Then add '--board NAME'." if assumes_standard else ""
    try:
        with progress_shown() as progress:
            rebuilt = app.reconstruction.reconstruct(
                source, tiles, board=board, rules=rules, budget=budget, progress=progress
            )
    except BadInputError as error:
        if note and error.code == "mistyped-board":  # The start squares depend on the layout.
            warn(note)
        raise
    try:
        stored = _store(app, rebuilt, new, author(by)) if store or new else None
    finally:
        if not json:
            show_reconstruction(rebuilt, note)
    if json:
        print_json(asdict(rebuilt.result) | {"verdict": rebuilt.verdict, "id": stored})
    elif stored:
        say(f"Stored in {stored}. Each rebuilt turn is marked [inferred] or [uncertain].")
    raise Exit(0 if rebuilt.result.fits else 1)


def _store(app: "App", rebuilt: "Rebuilt", new: bool, by: str) -> str:
    """Store the reconstructed turns, and return the id of the game that has them.

    Unless `new` is true, a sheet from a file is stored as it is and then amended, so that the log
    shows what was written.
    """
    change, source = rebuilt.change(), rebuilt.source
    if new:
        return app.imports.import_games([change.edited], new=True).games[0].id
    game_id = source.id if source.stored else app.imports.store_unchanged(source)
    receipt = source.receipt if source.stored else None
    app.commit(app.propose(game_id, change, by=by, why="reconstructed", receipt=receipt))
    return game_id
