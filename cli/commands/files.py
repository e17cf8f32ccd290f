"""Records in and out."""

import sys
from enum import StrEnum
from pathlib import Path
from typing import Annotated

from typer import Argument, Exit, Option

from ginnykub import GinnykubError

from ..options import AsOf, Db, Json, MaybeGame, open_game, open_log

_NAMED = 30  # games reported one by one
_STATUS = {"new": "Stored", "known": "Already stored", "extended": "Brought up to date"}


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
    from ginnykub.archive.importing import import_all, sources_at
    from ginnykub.records.files import read_bytes

    from ..show.output import counted, print_json, say, warn
    from ..show.waiting import progress_shown

    sources = list(sources_at(file for file in files if str(file) != "-"))
    if any(str(file) == "-" for file in files):
        sources.append(read_bytes(sys.stdin.buffer.read(), "standard input"))
    with progress_shown() as progress:
        games, notices, errors = import_all(open_log(db), sources, progress)
    if json:
        print_json({"games": games, "notices": notices, "errors": errors})
    else:
        for game in games if len(games) <= _NAMED else ():
            named = f"{game.name} " if game.name else ""
            say(f"{_STATUS[game.status]}: {game.id}  {named}({', '.join(game.players)})")
        for status, words in _STATUS.items() if len(games) > _NAMED else ():
            if count := sum(game.status == status for game in games):
                say(f"{words}: {counted(count, 'game')}")
        for notice in notices:
            say(notice)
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
    from ginnykub.archive.queries import write_parquet
    from ginnykub.records.atomic_write import save_text
    from ginnykub.records.export import FORMATS

    from ..show.output import print_file, print_json, say
    from .archive import fresh_views

    if everything == bool(game) or (everything and (format or as_of)):
        raise GinnykubError("Give a GAME, or --all with no --format or --as-of.")
    if game:
        ending = output.suffix[1:].lower() if output else ""
        if not format and ending == "xlsx":
            raise GinnykubError("Workbooks are only read. Name the file .csv, which Excel opens.")
        text = FORMATS.get(format or ending, FORMATS["text"])(open_game(game, db, as_of))
        if not output:
            return print_json({"record": text}) if json else print_file(text)
        save_text(output, text)
        paths = [output]
    else:
        paths = write_parquet(fresh_views(db), output or Path("ginnykub-views"))
    return print_json({"paths": paths}) if json else say(f"Wrote {', '.join(map(str, paths))}")
