"""The commands that correct a game, add notes to it and show its history."""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

import ginnykub.app
from ginnykub.errors import BadInputError

from ..interactive.changing import ask_about_total, offer_shift, show_and_commit, warn_about_total
from ..options import (
    AnyGame,
    BoardName,
    By,
    Db,
    DryRun,
    FullReceipt,
    Json,
    KeepTotal,
    Rules,
    StoredGame,
    Why,
    Yes,
    author,
    open_app,
)
from ..show.output import print_json, receipt_text, say, warn


def amend(
    game: StoredGame,
    turn: Annotated[int | None, Option(help="The turn to change, insert or withdraw.")] = None,
    play: Annotated[str | None, Option(help="The turn's new action.")] = None,
    rack: Annotated[
        str | None,
        Option(help="The turn's rack or a part of it, '+5H' to add a tile, or '-' if unknown."),
    ] = None,
    score: Annotated[str | None, Option(help="The turn's written score, or 'none'.")] = None,
    player: Annotated[str | None, Option(help="The player who took the turn.")] = None,
    insert: Annotated[str | None, Option(help="A turn that was missed, as in a record.")] = None,
    withdraw: Annotated[bool, Option("--withdraw", help="Take the turn out.")] = False,
    shift: Annotated[
        bool, Option("--shift", help="Credit the later turns to the players who were due.")
    ] = False,
    keep_total: KeepTotal = False,
    left: Annotated[str | None, Option(help="The last racks: 'North 2C 3D; South 23'.")] = None,
    final: Annotated[
        str | None, Option(help="The result as written: 'North 512; South 3'.")
    ] = None,
    agreed: Annotated[bool, Option("--agreed", help="The players chose to stop.")] = False,
    board: BoardName = None,
    rules: Rules = None,
    name: Annotated[str | None, Option(help="The game's name.")] = None,
    date: Annotated[str | None, Option(help="The game's date, such as 2026-12-18.")] = None,
    header: Annotated[
        list[str] | None, Option(metavar="KEY=TEXT", help="Set a header. An empty TEXT removes it.")
    ] = None,
    rename: Annotated[
        list[str] | None,
        Option(
            "--rename",
            "--join",
            metavar="OLD=NEW",
            help="Rename a player. If NEW is another player, the two become one.",
        ),
    ] = None,
    penalty: Annotated[str | None, Option(help="Add a penalty: 'North 20 too slow'.")] = None,
    bonus: Annotated[str | None, Option(help="Add a bonus: 'South 15'.")] = None,
    edited: Annotated[
        Path | None,
        Option("--from", help="An edited export of the game, which it is amended to match."),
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

    app = open_app(db)
    amendment = ginnykub.app.Amendment(
        turn=turn,
        play=play,
        rack=rack,
        score=score,
        player=player,
        insert=insert,
        withdraw=withdraw,
        shift=shift,
        keep_total=keep_total,
        left=left,
        final=final,
        agreed=agreed,
        board=board,
        rules=rules,
        name=name,
        date=date,
        headers=_pairs(header, "--header 'Venue=the lake'"),
        rename=_pairs(rename, "--rename Nroth=North"),
        penalty=penalty,
        bonus=bonus,
        edited=app.games.read(edited) if edited else None,
    )
    proposal = app.propose(game, amendment.change(), by=author(by), why=why)
    proposal = proposal if yes else ask_about_total(app, offer_shift(app, proposal))
    stored = show_and_commit(app, proposal, json=json, ask=not yes, dry_run=dry_run)
    warn_about_total(proposal, ask=not yes, stored=stored)
    if offer := proposal.shift_offer:
        how = f"run 'ginnykub amend {proposal.game_id} --turn {offer.first} --shift'"
        warn(f"{offer} To shift them, {how if stored else 'add --shift'}.")


def _pairs(typed: list[str] | None, example: str) -> tuple[tuple[str, str], ...]:
    """Split each `KEY=VALUE` or `KEY:VALUE` option into its two parts."""
    pairs = [re.split("=" if "=" in text else ":", text, maxsplit=1) for text in typed or ()]
    for pair in pairs:
        if len(pair) != 2:
            raise BadInputError(f"{pair[0]!r} has no '='. Write it as in {example}")
    return tuple((key, value) for key, value in pairs)


def undo(
    game: StoredGame = "last",
    by: By = None,
    why: Why = "",
    yes: Yes = False,
    dry_run: DryRun = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Take back everything that the latest command did to a game. The log keeps both steps.

    Example: ginnykub undo last --why "wrong game"
    """

    app = open_app(db)
    proposal = app.propose(game, ginnykub.app.Undo(), by=author(by), why=why)
    show_and_commit(app, proposal, json=json, ask=not yes, dry_run=dry_run)


def redo(
    game: StoredGame = "last",
    by: By = None,
    why: Why = "",
    yes: Yes = False,
    dry_run: DryRun = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Bring back what was last undone, if nothing has been added since.

    Example: ginnykub redo last
    """

    app = open_app(db)
    proposal = app.propose(game, ginnykub.app.Redo(), by=author(by), why=why)
    show_and_commit(app, proposal, json=json, ask=not yes, dry_run=dry_run)


def void(game: StoredGame, by: By = None, why: Why = "", db: Db = None, json: Json = False) -> None:
    """Take a game out of the league and the usual lists. 'undo' brings it back.

    Example: ginnykub void last --why "entered as a trial"
    """

    app = open_app(db)
    show_and_commit(app, app.propose(game, ginnykub.app.Void(), by=author(by), why=why), json=json)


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

    app = open_app(db)
    proposal = app.propose(game, ginnykub.app.AddNote(text, turn), by=author(by), why=why)
    show_and_commit(app, proposal, json=json)


def log(
    game: AnyGame, full_receipt: FullReceipt = False, db: Db = None, json: Json = False
) -> None:
    """Print a game's history in plain words, with each event's number for --as-of.

    Example: ginnykub log last
    """
    games = open_app(db).games
    snapshot = games.open(game)
    history = games.history(snapshot)
    if json:
        print_json({"id": snapshot.id, "events": history, "receipt": snapshot.receipt})
        return
    for entry in history:
        say(f"{entry.seq:4}  {entry}", "dim" if entry.undone else "")
    say(f"Receipt {receipt_text(snapshot.receipt, full_receipt)}", "dim")
