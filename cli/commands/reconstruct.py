"""The `reconstruct` command, which rebuilds a game from its final board and its score sheet."""

from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Exit, Option

from ginnykub.errors import BadInputError

from ..interactive.changing import ask_about_total, show_and_commit, warn_about_total
from ..interactive.explaining import ask_what_happened
from ..options import (
    AnyGame,
    BoardName,
    By,
    Columns,
    Db,
    Encoding,
    Json,
    KeepTotal,
    ReadAs,
    Rows,
    Rules,
    Why,
    Yes,
    author,
    open_app,
)
from ..prompting import is_interactive
from ..show.board_note import STANDARD_BOARD_NOTE
from ..show.output import print_json, say, warn
from ..show.reconstruction import choice_summary, show_reconstruction
from ..show.waiting import progress_shown

if TYPE_CHECKING:
    from ginnykub.app import App, Change, Proposal, Rebuilt

_MARKED = "Each rebuilt turn is marked [inferred] or [uncertain]."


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
    remember: Annotated[
        list[str] | None,
        Option(
            metavar="TEXT",
            help="Take this as true: 'North laid the three queens' or 'turn 9: H8 I8'. Repeatable.",
        ),
    ] = None,
    choose: Annotated[
        int | None,
        Option(metavar="N", help="Accept explanation N: correct its scores and store its turns."),
    ] = None,
    keep_total: KeepTotal = False,
    store: Annotated[
        bool, Option("--store", help="Store the turns in GAME, importing it first if it is a file.")
    ] = False,
    new: Annotated[bool, Option("--new", help="Store the turns as a game of their own.")] = False,
    columns: Columns = None,
    rows: Rows = None,
    read_as: ReadAs = None,
    encoding: Encoding = None,
    by: By = None,
    why: Why = "",
    yes: Yes = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Rebuild a game's turns from its final board, and check each score. Exits with 1 if one fails.

    Example: ginnykub reconstruct sheet.csv --tiles board.txt
    """

    if new and choose is not None:
        raise BadInputError("--choose corrects GAME itself, so it cannot be used with --new.")
    if keep_total and choose is None:
        raise BadInputError("--keep-total is about a corrected score, so it needs --choose.")
    app = open_app(db, read_as, encoding, columns, rows)
    source = app.games.open(game)
    assumes_standard = board is None and app.games.view(source).board == "standard"
    note = f"{STANDARD_BOARD_NOTE} Then add '--board NAME'." if assumes_standard else ""

    def search(remembered: Sequence[str]) -> "Rebuilt":
        try:
            with progress_shown() as progress:
                return app.reconstruction.reconstruct(
                    source,
                    tiles,
                    board=board,
                    rules=rules,
                    budget=budget,
                    remember=remembered,
                    progress=progress,
                )
        except BadInputError as error:
            if note and error.code == "mistyped-board":  # The start squares depend on the layout.
                warn(note)
            raise

    def show(rebuilt: "Rebuilt") -> "Rebuilt":
        if not json:
            show_reconstruction(rebuilt, note)
        return rebuilt

    rebuilt, stored = search(remember or ()), None
    try:
        if choose is None and (store or new):
            stored = _store(app, rebuilt, new, author(by), why)
    finally:
        show(rebuilt)
    if rebuilt.explanations and choose is None and not stored:
        if is_interactive() and not (json or yes):
            rebuilt, choose = ask_what_happened(rebuilt, remember or (), lambda r: show(search(r)))
        elif not json:
            say("\nTo accept an explanation, add --choose and its number. To narrow them down, add")
            say("what you remember, as in --remember 'North laid the three queens'.")
    if choose is not None:
        stored = _choose(app, rebuilt, choose, keep_total, author(by), why, ask=not yes)
    elif stored and not json:
        say(f"Stored in {stored}. {_MARKED}")
    if json:
        extras = {"verdict": rebuilt.verdict, "remembered": rebuilt.remembered, "id": stored}
        print_json(asdict(rebuilt.result) | extras | {"chosen": choose if stored else None})
    raise Exit(0 if rebuilt.result.fits else 1)


def _store(app: "App", rebuilt: "Rebuilt", new: bool, by: str, why: str) -> str:
    """Store the reconstructed turns, and return the id of the game that has them."""
    if new:
        return app.imports.import_games([rebuilt.game()], new=True).games[0].id
    return app.commit(_propose(app, rebuilt, rebuilt.change(), by, rebuilt.reason(why=why))).game.id


def _choose(
    app: "App", rebuilt: "Rebuilt", number: int, keep_total: bool, by: str, why: str, ask: bool
) -> str | None:
    """Store an explanation as `amend` would, and return the game's id unless the user declines."""
    change = rebuilt.change(number, keep_total)
    proposal = _propose(app, rebuilt, change, by, rebuilt.reason(number, why))
    game_id = proposal.game_id
    if not rebuilt.source.stored:
        say(f"\nThe sheet is stored as it was written, as game {game_id}.")
    proposal = ask_about_total(app, proposal) if ask else proposal
    summary = choice_summary(rebuilt, number, proposal)
    stored = show_and_commit(app, proposal, json=False, ask=ask, summary=summary)
    if stored:
        say(f"{_MARKED} 'ginnykub undo {game_id}' takes back the turns and the correction.")
    warn_about_total(proposal, ask=ask, stored=stored)
    return game_id if stored else None


def _propose(app: "App", rebuilt: "Rebuilt", change: "Change", by: str, why: str) -> "Proposal":
    """Propose a change to the game that was rebuilt.

    A sheet from a file is first stored as it is, so that the log shows what was written.
    """
    source = rebuilt.source
    game_id = source.id if source.stored else app.imports.store_unchanged(source)
    receipt = source.receipt if source.stored else None
    return app.propose(game_id, change, by=by, why=why, receipt=receipt)
