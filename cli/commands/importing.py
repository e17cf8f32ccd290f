"""Records into the archive."""

import sys
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit

from ..advice import explained
from ..options import Db, Json, open_app


def import_files(
    files: Annotated[
        list[Path],
        Argument(
            metavar="FILE...", help="Records, folders of them, a backup, or - for standard input."
        ),
    ],
    db: Db = None,
    json: Json = False,
) -> None:
    """Store games from text, CSV, XLSX or JSON Lines files.

    A text record has a line for each turn, such as: 1. North H8 across 5H 6H 7H = 50

    Example: ginnykub import friday.txt scores.xlsx
    """
    from ginnykub.app import Upload

    from ..show.importing import show_import
    from ..show.output import counted, print_json, warn
    from ..show.waiting import progress_shown

    sources: list[Path | Upload] = [file for file in files if str(file) != "-"]
    if len(sources) < len(files):
        sources.append(Upload("standard input", sys.stdin.buffer.read()))
    with progress_shown() as progress:
        result = open_app(db).imports.import_games(sources, progress)
    errors = [explained(error) for error in result.errors]
    if json:
        kinds = [{"kind": error.kind, "code": error.code} for error in result.errors]
        print_json(
            {
                "games": result.games,
                "notices": result.notices,
                "errors": errors,
                "error_kinds": kinds,
            }
        )
    else:
        show_import(result)
    if errors:
        warn("\n".join([*errors, f"Nothing was stored from {counted(len(errors), 'file')}."]))
        raise Exit(2)
