"""The `import` command, which stores the games of files in the archive."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

import ginnykub.app

from ..advice import explained, import_command
from ..options import By, Columns, Db, DryRun, Encoding, Json, ReadAs, Rows, author, open_app
from ..show.importing import show_import
from ..show.output import counted, print_json, warn
from ..show.waiting import progress_shown


def import_files(
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE", help="Records, folders of them, a backup, or - for standard input."
        ),
    ],
    merge: Annotated[
        bool, Option("--merge", help="Add another copy's notes, corrections and disputes.")
    ] = False,
    new: Annotated[
        bool,
        Option("--new", help="Store each record as a new game, even if it resembles a stored one."),
    ] = False,
    dry_run: DryRun = False,
    columns: Columns = None,
    rows: Rows = None,
    read_as: ReadAs = None,
    encoding: Encoding = None,
    by: By = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Store games from text records, score sheets (CSV, XLSX, XLS, ODS) or JSON Lines files.

    A text record has a line for each turn, such as: 1. North H8 across 5H 6H 7H = 50

    Example: ginnykub import friday.txt scores.xlsx
    """

    sources: list[Path | ginnykub.app.Upload] = [file for file in files if str(file) != "-"]
    if len(sources) < len(files):
        sources.append(ginnykub.app.Upload("standard input", sys.stdin.buffer.read()))
    with progress_shown() as progress:
        result = open_app(db, read_as, encoding, columns, rows).imports.import_games(
            sources, progress, by=author(by), merge=merge, new=new, dry_run=dry_run
        )
    flags = {"--merge": merge, "--new": new, "--dry-run": dry_run, "--json": json}
    values = {"--read-as": ",".join(read_as or ()), "--encoding": encoding, "--by": by, "--db": db}
    options = [flag for flag, is_given in flags.items() if is_given]
    options += [str(word) for option in values.items() if option[1] for word in option]
    errors = [explained(error, import_command(error, options)) for error in result.errors]
    if json:
        kinds = [
            {"kind": error.kind, "code": error.code, **error.details} for error in result.errors
        ]
        print_json(
            {
                "games": result.games,
                "notices": result.notices,
                "errors": errors,
                "error_kinds": kinds,
            }
        )
    else:
        show_import(result, dry_run)
    if errors:
        warn("\n".join([*errors, f"Nothing was stored from {counted(len(errors), 'file')}."]))
    if conflicts := [game for game in result.games if game.status == "conflict"]:
        warn(
            f"{counted(len(conflicts), 'game')} in conflict: {', '.join(g.id for g in conflicts)}."
        )
        if any(game.only_there for game in conflicts):
            warn("Add --merge to take what only the other copy has.")
        if any(game.clashes for game in conflicts):
            warn(
                "Where both copies changed the same thing, this archive's version was kept. "
                "Agree on which is right, and amend the other copy."
            )
    if damaged := [game.id for game in result.games if game.status == "damaged"]:
        warn(
            "These games are damaged in the archive, so they were not stored again: "
            f"{', '.join(damaged)}. Try 'ginnykub rebuild'. If that does not help, import into a "
            "new database with --db."
        )
    if errors or conflicts or damaged:
        raise Exit(2)
