"""Corrections, notes and the history that keeps them."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from ..options import (
    AnyGame,
    BoardName,
    By,
    Db,
    DryRun,
    Json,
    Rules,
    StoredGame,
    Why,
    Yes,
    author,
    open_game,
    open_stored,
)

if TYPE_CHECKING:
    from ginnykub.archive.log import Log
    from ginnykub.game.events import Event
    from ginnykub.game.game import Game


def amend(
    game: StoredGame,
    turn: Annotated[int | None, Option(help="The turn to change, insert or withdraw.")] = None,
    play: Annotated[str | None, Option(help="The turn's new action.")] = None,
    rack: Annotated[str | None, Option(help="Its rack, whole or partial; '-' for unknown.")] = None,
    score: Annotated[str | None, Option(help="Its written score, or 'none'.")] = None,
    player: Annotated[str | None, Option(help="Who took it.")] = None,
    insert: Annotated[str | None, Option(help="A turn that was missed, as in a record.")] = None,
    withdraw: Annotated[bool, Option("--withdraw", help="Take the turn out.")] = False,
    left: Annotated[str | None, Option(help="The last racks: 'North 2C 3D; South -'.")] = None,
    final: Annotated[
        str | None, Option(help="The result as written: 'North 512; South 3'.")
    ] = None,
    agreed: Annotated[bool, Option("--agreed", help="The players chose to stop.")] = False,
    board: BoardName = None,
    rules: Rules = None,
    edited: Annotated[
        Path | None, Option("--from", help="The game's exported record, as you have edited it.")
    ] = None,
    by: By = None,
    why: Why = "",
    yes: Yes = False,
    dry_run: DryRun = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Correct a table game. Later turns are judged again, and nothing is erased.

    Example: ginnykub amend last --turn 3 --score 35 --why "added up again"
    """
    from ginnykub.game.corrections import signed
    from ginnykub.records.files import only_game, read_path
    from ginnykub.services.amending import Amendment, events_for

    log, found = open_stored(game, db)
    record = only_game(read_path(edited), str(edited)).record if edited else None
    change = Amendment(
        turn, play, rack, score, player, insert, withdraw, left, final, agreed, board, rules, record
    )
    add(log, found, events_for(found, change, signed(author(by), why)), json, yes, dry_run)


def undo(
    game: StoredGame = "last",
    by: By = None,
    why: Why = "",
    yes: Yes = False,
    dry_run: DryRun = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Take back the latest turn, correction or note. The log keeps both it and the undo.

    Example: ginnykub undo last --why "wrong game"
    """
    from ginnykub.game import corrections

    log, found = open_stored(game, db)
    add(
        log, found, corrections.undo(found, corrections.signed(author(by), why)), json, yes, dry_run
    )


def note(
    game: StoredGame,
    text: Annotated[str, Argument(help="The note.")],
    turn: Annotated[
        int | None, Option(help="The turn it is about. Default: the whole game.")
    ] = None,
    by: By = None,
    why: Why = "",
    db: Db = None,
    json: Json = False,
) -> None:
    """Add a note to a turn or a game.

    Example: ginnykub note last "North counted the red square." --turn 3
    """
    from ginnykub.game import corrections

    log, found = open_stored(game, db)
    add(log, found, corrections.note(found, turn, text, corrections.signed(author(by), why)), json)


def log(game: AnyGame, db: Db = None, json: Json = False) -> None:
    """Print a game's history in plain words, with each event's number for --as-of.

    Example: ginnykub log last
    """
    from ginnykub.audit.describe import describe_history

    from ..show.output import print_json, say

    found = open_game(game, db)
    story = describe_history(found)
    if json:
        print_json({"id": found.id, "events": story, "receipt": found.receipt})
        return
    for entry in story:
        say(f"{entry.seq:4}  {entry}", "dim" if entry.undone else "")
    say(f"Receipt {found.receipt}", "dim")


def add(
    log: "Log",
    game: "Game",
    events: "list[Event]",
    json: bool,
    yes: bool = True,
    dry_run: bool = False,
) -> None:
    """Show what the events change, and then store them."""
    from ginnykub.audit.describe import changes
    from ginnykub.game.corrections import applied

    from ..prompting import confirm
    from ..show.output import print_json, say

    after = applied(game, events)
    lines = list(changes(game, after))
    say("\n".join(lines) or "That changes nothing.")
    stored = bool(events) and not dry_run and (yes or confirm("Store this?"))
    if stored:
        log.append(game, after)
    receipt = after.receipt if stored else game.receipt
    say(f"Stored. The receipt is now {receipt}" if stored else "Nothing was stored.", "dim")
    if json:
        print_json({"id": game.id, "stored": stored, "changes": lines, "receipt": receipt})
