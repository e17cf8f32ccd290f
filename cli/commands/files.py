"""Records in and out."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ginnykub.errors import BadInputError

from ..advice import explained
from ..options import AsOf, Db, Json, MaybeGame, open_app


class Format(StrEnum):
    text = "text"
    csv = "csv"
    jsonl = "jsonl"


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
        result = open_app(db).files.import_games(sources, progress)
    errors = [explained(error) for error in result.errors]
    if json:
        print_json({"games": result.games, "notices": result.notices, "errors": errors})
    else:
        show_import(result)
    if errors:
        warn("\n".join([*errors, f"Nothing was stored from {counted(len(errors), 'file')}."]))
        raise Exit(2)


def export(
    game: MaybeGame = None,
    format: Annotated[
        Format | None, Option(help="Default: by the ending of the file's name, else text.")
    ] = None,
    output: Annotated[
        Path | None, Option("--output", "-o", help="The file, or with --all the folder, to write.")
    ] = None,
    everything: Annotated[
        bool, Option("--all", help="Write the SQL views as Parquet files.")
    ] = False,
    as_of: AsOf = None,
    db: Db = None,
    json: Json = False,
) -> None:
    """Write a game out as a record, or the whole archive as Parquet.

    Example: ginnykub export last --format csv -o friday.csv
    """
    from ..show.output import print_file, print_json, say
    from ..show.waiting import progress_shown

    if everything == bool(game) or (everything and (format or as_of)):
        raise BadInputError("Give a GAME, or --all with no --format or --as-of.")
    app = open_app(db)
    if game:
        text = app.files.export(app.games.open(game, as_of), format or _format_for(output))
        if not output:
            print_json({"record": text}) if json else print_file(text)
            return
        app.files.save(output, text)
        paths = [output]
    else:
        with progress_shown() as progress:
            paths = app.archive.write_parquet(output or Path("ginnykub-views"), progress)
    print_json({"paths": paths}) if json else say(f"Wrote {', '.join(map(str, paths))}")


def _format_for(output: Path | None) -> Format:
    ending = output.suffix[1:].lower() if output else ""
    if ending == "xlsx":
        raise BadInputError("Workbooks are only read. Name the file .csv, which Excel opens.")
    return Format(ending) if ending in list(Format) else Format.text
