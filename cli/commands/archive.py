"""Checking, questioning and keeping the archive."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ginnykub.errors import BadInputError

from ..options import Db, Json, MaybeGame, open_app

_NAMED = 30  # sound games reported one by one


class OutputFormat(StrEnum):
    table = "table"
    csv = "csv"
    json = "json"


def verify(
    game: MaybeGame = None,
    receipt: Annotated[
        str | None, Option(help="A receipt that was noted, or its first 16 characters or more.")
    ] = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Check that no event or cache was changed behind the program's back. Exits with 1 if so.

    Example: ginnykub verify last
    """
    from ..show.output import counted, print_json, say
    from ..show.waiting import progress_shown

    with progress_shown() as progress:
        results = open_app(db).archive.verify(game, receipt, progress)
    failed = sum(not result.ok for result in results)
    if json:
        print_json({"ok": not failed, "games": results})
        raise Exit(1 if failed else 0)
    for result in results:
        if not result.ok:
            say(f"{result.id} FAILED: {result.problem}", "red")
        elif len(results) <= _NAMED:
            draws = ", every draw as the seed gives it" if result.draws_proven else ""
            match = f"; your receipt is of event {result.receipt_seq}" if receipt else ""
            say(f"{result.id} is sound: {counted(result.events, 'event')}{draws}{match}.")
            say(f"  Receipt {result.receipt}", "dim")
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
    from ..show.output import print_file, print_json, table
    from ..show.waiting import progress_shown

    with progress_shown() as progress:
        result = open_app(db).archive.sql(query, progress=progress)
    if json or format is OutputFormat.json:
        print_json(result.json_objects())
    elif format is OutputFormat.csv:
        print_file(result.as_csv())
    else:
        table(result.columns, result.rows)


def alias(
    name: Annotated[str | None, Argument(help="One spelling.")] = None,
    player: Annotated[str | None, Argument(help="The player whom it means.")] = None,
    remove: Annotated[bool, Option("--remove", help="Count NAME on its own again.")] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Declare two spellings to be one player in the league, or list those declared.

    Example: ginnykub alias Nord North
    """
    from ..show.output import print_json, say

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
        Option("--replace", help="Even over a backup that has games which this archive lacks."),
    ] = False,
    db: Db = None,
    json: Json = False,
) -> None:
    """Copy the archive to JSON Lines. 'import' restores it, with the same receipts.

    Example: ginnykub backup club.jsonl.gz
    """
    from ..show.output import counted, print_json, say, warn
    from ..show.waiting import progress_shown

    with progress_shown() as progress:
        done = open_app(db).files.back_up(file, progress, replace)
    print_json(done) if json else say(f"Wrote {counted(done.games, 'game')} to {done.path}")
    if done.left_out:
        warn("\n".join(f"Left out: {problem}" for problem in done.left_out))
        raise Exit(2)


def rebuild(db: Db = None, json: Json = False) -> None:
    """Make the catalogue and the SQL views again from the log, and drop broken reviews.

    Example: ginnykub rebuild
    """
    from ..show.output import counted, print_json, say
    from ..show.waiting import progress_shown

    with progress_shown() as progress:
        count = open_app(db).archive.rebuild(progress)
    print_json({"games": count}) if json else say(f"Rebuilt the views of {counted(count, 'game')}.")
