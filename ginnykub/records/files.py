"""Reading a file of any supported kind. The content decides the kind, not the file's name."""

import gzip
import io
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from ginnykub.errors import RecordError
from ginnykub.game.auditor import Audit
from ginnykub.game.game import Game, ReadGame
from ginnykub.records import limits
from ginnykub.records.cells import csv_rows, workbook_sheets
from ginnykub.records.event_file import Alias, Seed, read_events
from ginnykub.records.problems import Problems
from ginnykub.records.spreadsheet import delimiter_of, is_score_sheet, read_sheet
from ginnykub.records.text_encoding import decoded, encoding_of
from ginnykub.records.text_record import read_text

Item = Game | Seed | Alias
SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".jsonl", ".gz")
_NO_COLUMNS = (
    "No score sheet was found. It needs columns named 'player' and 'play', or names over scores."
)


def record_paths(paths: Iterable[Path]) -> Iterator[Path]:
    """A folder stands for the records in it and below it; a pattern, for the files that match."""
    for path in paths:
        if path.is_dir():
            found = [
                file
                for file in sorted(path.rglob("*"))
                if file.suffix.lower() in SUFFIXES
                and file.is_file()
                and not file.name.startswith((".", "~$"))
            ]
            if not found:
                raise RecordError(f"{path}: this folder has no {', '.join(SUFFIXES)} file.")
            yield from found
        elif "*" in path.name and not path.exists():  # Windows leaves patterns to the program
            yield from sorted(path.parent.glob(path.name)) or [path]
        else:
            yield path


def read_path(path: Path, checked: bool = True) -> Iterator[Item]:
    """Games come as they are read. If the file has any problem, an error follows the last.

    Unless `checked`, an event file gives games that have nothing but their rows, however damaged.
    """
    try:
        with path.open("rb") as stream:
            yield from read_stream(stream, str(path), checked)
    except FileNotFoundError:
        raise RecordError(f"{path}: there is no such file. Check its name and folder.") from None
    except OSError as error:
        raise RecordError(f"{path}: it cannot be read ({error.strerror or error}).") from None


def read_bytes(data: bytes, source: str) -> Iterator[Item]:
    return read_stream(io.BufferedReader(io.BytesIO(data)), source)


def read_stream(stream: io.BufferedReader, source: str, checked: bool = True) -> Iterator[Item]:
    problems, start, empty = Problems(source), stream.peek(1000)[:1000], True
    encoding = encoding_of(start)
    items: Iterable[Item]
    if start.startswith(b"\x1f\x8b"):
        items = _events(io.TextIOWrapper(gzip.GzipFile(fileobj=stream), "utf-8"), problems, checked)
    elif start.decode(encoding, errors="ignore").lstrip().startswith("{") or source.endswith(
        ".jsonl"
    ):
        items = _events(io.TextIOWrapper(stream, encoding), problems, checked)
    else:
        items = map(ReadGame, _records(stream.read(limits.FILE_BYTES + 1), problems))
    for item in items:
        empty = False
        yield item
    problems.check()
    if empty and b"ginnykub_backup" not in start and not start.startswith(b"\x1f\x8b"):
        raise RecordError(f"{source}: there is no game in it. See 'ginnykub import --help'.")


def games_in(items: Iterable[Item]) -> list[Game]:
    return [item for item in items if isinstance(item, Game)]


def only_game(items: Iterable[Item], source: str) -> Game:
    games = games_in(items)
    if len(games) != 1:
        raise RecordError(
            f"{source} holds {len(games)} games, and this needs one. "
            "Import the file, then name a game by its id."
        )
    return games[0]


def _events(stream: TextIO, problems: Problems, checked: bool) -> Iterator[Item]:
    try:
        yield from read_events(stream, problems, checked)
    except (UnicodeError, EOFError, gzip.BadGzipFile, zlib.error):
        problems.add(0, "", "This event file is damaged, cut short or not UTF-8. Use another copy.")


def _records(data: bytes, problems: Problems) -> Iterator[Audit]:
    source = problems.source
    if len(data) > limits.FILE_BYTES:
        raise RecordError(f"{source}: it is over {limits.FILE_BYTES >> 20} MB. Split it.")
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        raise RecordError(
            f"{source}: this is an old or locked Office file. Save it as XLSX or CSV."
        )
    if data.startswith(b"PK\x03\x04"):
        sheets = [sheet for sheet in workbook_sheets(data, source) if is_score_sheet(sheet[1])]
        for name, rows in sheets:
            problems.source = f"{source} [{name}]"
            yield from read_sheet(rows, problems)
        if not sheets:
            problems.add(0, "", _NO_COLUMNS)
        return
    text = decoded(data, source)
    if delimiter := delimiter_of(text, source):
        yield from read_sheet(csv_rows(text, delimiter, source), problems)
    elif source.lower().endswith((".csv", ".tsv")) and text.strip():
        problems.add(0, "", _NO_COLUMNS)
    else:
        yield from read_text(text, problems)
