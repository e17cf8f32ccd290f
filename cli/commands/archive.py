"""The commands that check, query and maintain the archive."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ginnykub.errors import BadInputError

from ..options import Db, FullReceipt, Json, MaybeGame, open_app
from ..show.output import counted, print_file, print_json, receipt_text, say, table, warn
from ..show.waiting import progress_shown

_MOST_LISTED = 30  # If more games than this are verified, only those that fail are listed.


class OutputFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def verify(
    game: MaybeGame = None,
    receipt: Annotated[
        str | None,
        Option(help="A receipt that you noted earlier, or at least its first 16 characters."),
    ] = None,
    full_receipt: FullReceipt = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Check that nothing stored was changed outside the program. Exits with 1 if anything was.

    Example: ginnykub verify last
    """
    with progress_shown() as progress:
        results = open_app(db).archive.verify(game, receipt, progress)
    failed = sum(not result.ok for result in results)
    if json:
        print_json({"ok": not failed, "games": results})
        raise Exit(1 if failed else 0)
    for result in results:
        if not result.ok:
            say(f"{result.id} FAILED: {result.problem}", "red")
        elif len(results) <= _MOST_LISTED:
            draws = ", and every draw matches the seed" if result.draws_proven else ""
            match = f"; your receipt matches event {result.receipt_seq}" if receipt else ""
            say(f"{result.id} is intact: {counted(result.events, 'event')}{draws}{match}.")
            say(f"  Receipt {receipt_text(result.receipt, full_receipt)}", "dim")
    say(f"{counted(len(results), 'game')} checked, {failed or 'none'} failed.", "bold")
    raise Exit(1 if failed else 0)


def sql(
    query: Annotated[str, Argument(help="One SELECT query.")],
    format: Annotated[OutputFormat, Option(help="How to print the rows.")] = OutputFormat.table,
    db: Db = None,
    json: Json = False,
) -> None:
    """Query the views: games, results, turns, placements, findings, disputes and reviews.

    Example: ginnykub sql "SELECT player, max(score) FROM turns GROUP BY player"
    """
    with progress_shown() as progress:
        result = open_app(db).archive.sql(query, progress=progress)
    if json or format is OutputFormat.json:
        print_json(result.json_objects())
    elif format is OutputFormat.csv:
        print_file(result.as_csv())
    else:
        table(result.columns, result.rows)


def alias(
    name: Annotated[str | None, Argument(help="Another spelling of a player's name.")] = None,
    player: Annotated[str | None, Argument(help="The player that it stands for.")] = None,
    remove: Annotated[
        bool, Option("--remove", help="Treat NAME as a separate player again.")
    ] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Declare two spellings to be one player in the league, or list those declared.

    Example: ginnykub alias Nord North
    """
    archive = open_app(db).archive
    if name and player and not remove:
        archive.add_alias(name, player)
    elif name and remove and not player:
        archive.remove_alias(name)
    elif name or remove:
        raise BadInputError("Give two names, or one name with --remove, or none to list them.")
    found = archive.aliases()
    if json:
        print_json({"aliases": [each._asdict() for each in found]})
    else:
        say("\n".join(f"{each.alias} is {each.player}" for each in found) or "There is no alias.")


def backup(
    file: Annotated[Path, Argument(help="The file to write. One ending in .gz is compressed.")],
    replace: Annotated[
        bool,
        Option(
            "--replace", help="Overwrite a backup even if it has games that this archive lacks."
        ),
    ] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Copy the archive to JSON Lines. 'import' restores it, with the same receipts.

    Example: ginnykub backup club.jsonl.gz
    """
    with progress_shown() as progress:
        done = open_app(db).files.back_up(file, progress, replace)
    print_json(done) if json else say(f"Wrote {counted(done.games, 'game')} to {done.path}")
    if done.left_out:
        warn("\n".join(f"Left out: {problem}" for problem in done.left_out))
        raise Exit(2)


def rebuild(db: Db = None, json: Json = False) -> None:
    """Rebuild the list of games and the SQL views from the log, and drop damaged reviews.

    Example: ginnykub rebuild
    """
    with progress_shown() as progress:
        count = open_app(db).archive.rebuild(progress)
    print_json({"games": count}) if json else say(f"Rebuilt the views of {counted(count, 'game')}.")
