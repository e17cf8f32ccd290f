"""The `export` command, which writes a game or the SQL views to files."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Option

from ginnykub.errors import BadInputError

from ..options import AsOf, Db, Json, MaybeGame, open_app
from ..show.output import print_file, print_json, say
from ..show.waiting import progress_shown


class Format(StrEnum):
    text = "text"
    csv = "csv"
    jsonl = "jsonl"


def export(
    game: MaybeGame = None,
    format: Annotated[
        Format | None,
        Option(help="The format. Default: the output file's extension, or else text."),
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
    if everything == bool(game) or (everything and (format or as_of)):
        raise BadInputError("Give a GAME, or --all with no --format or --as-of.")
    app = open_app(db)
    if game:
        snapshot = app.games.open(game, as_of)
        text = app.files.export(snapshot, format or _format_for(output))
        if not output:
            print_json({"record": text}) if json else print_file(text)
            return
        app.files.save(output, text, snapshot)
        paths = [output]
    else:
        with progress_shown() as progress:
            paths = app.archive.write_parquet(output or Path("ginnykub-views"), progress)
    print_json({"paths": paths}) if json else say(f"Wrote {', '.join(map(str, paths))}")


def _format_for(output: Path | None) -> Format:
    ending = output.suffix[1:].lower() if output else ""
    if ending == "xlsx":
        raise BadInputError("A workbook cannot be written. Name the file .csv, which Excel opens.")
    return Format(ending) if ending in list(Format) else Format.text
