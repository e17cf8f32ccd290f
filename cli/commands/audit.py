"""The `audit` command, which checks games against the rules."""

from typing import Annotated

from typer import Exit, Option

from ginnykub.errors import BadInputError

from ..options import (
    AsOf,
    Columns,
    Db,
    Encoding,
    FullReceipt,
    Json,
    MaybeGame,
    ReadAs,
    Rows,
    open_app,
)
from ..show.audit import show_sheet
from ..show.board_note import board_note
from ..show.output import print_json, say, table
from ..show.waiting import progress_shown


def audit(
    game: MaybeGame = None,
    turn: Annotated[
        int | None, Option(help="Show only this turn, with its board and how it was scored.")
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="List the stored games that have findings.")
    ] = False,
    as_of: AsOf = None,
    columns: Columns = None,
    rows: Rows = None,
    read_as: ReadAs = None,
    encoding: Encoding = None,
    full_receipt: FullReceipt = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Check a game against the rules. Exits with 1 if there are findings.

    Example: ginnykub audit last --turn 3
    """
    if everything == bool(game) or (everything and (turn or as_of)):
        raise BadInputError("Give a GAME, such as 'last', or --all with no --turn or --as-of.")
    if not game:
        raise Exit(_audit_all(db, json))
    games = open_app(db, read_as, encoding, columns, rows).games
    snapshot = games.open(game, as_of)
    sheet = games.audit(snapshot, turn)
    if json:
        print_json(sheet)
    else:
        note = board_note(sheet, snapshot)
        show_sheet(sheet, games.view(snapshot) if turn else None, note, full_receipt)
    raise Exit(1 if sheet.findings else 0)


def _audit_all(db: Db, json: bool) -> int:
    """List the stored games that have findings, and return the exit status."""
    with progress_shown() as progress:
        answer = open_app(db).archive.games_with_findings(progress)
    if json:
        print_json({"games": answer.objects()})
    elif answer.rows:
        table(("Id", "Name", "Players", "Board", "House rules", ">Findings", "Kinds"), answer.rows)
    else:
        say("No stored game has findings.")
    return 1 if answer.rows else 0
