"""Reading a file of any supported kind. The content decides the kind, not the file's name."""

import gzip
import io
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from glob import glob
from pathlib import Path
from typing import TextIO

from ginnykub.errors import RecordError
from ginnykub.game.game import GameState
from ginnykub.records import limits
from ginnykub.records.cells import (
    Rows,
    require_little_padding,
    require_sheet_fits,
    without_empty_columns,
)
from ginnykub.records.database_files import open_unless_database
from ginnykub.records.formats.event_file import Alias, Seed, read_events
from ginnykub.records.formats.text_record import read_text
from ginnykub.records.paper.reader import read_sheet
from ginnykub.records.paper.repeats import without_repeats
from ginnykub.records.paper.text_tables import rows_of_text
from ginnykub.records.paper.values import whole_number
from ginnykub.records.source import (
    NO_SETTINGS,
    ParsedGame,
    Question,
    ReadingStopped,
    ReadOptions,
    Source,
)
from ginnykub.records.text_encoding import record_text, stream_encoding
from ginnykub.records.workbooks import XLS_SIGNATURE, ZIP_SIGNATURE, Worksheet, worksheets
from ginnykub.rules.squares import column_letter

FileItem = ParsedGame | Seed | Alias
SUFFIXES = (".txt", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".jsonl", ".gz")
_JSON_START = re.compile(r'\s*(?:\{|\[\s*(?:\{|\[\s*"))')  # a chat may begin with a bracket too
_NO_COLUMNS = (
    "No score sheet was found. It needs columns named 'player' and 'play', or names over scores."
)


def record_paths(paths: Iterable[Path]) -> Iterator[Path]:
    """Yield the files to read, expanding each folder recursively and each wildcard pattern."""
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
        elif set("*?") & set(str(path)) and not path.exists():  # Windows shells do not expand
            yield from sorted(map(Path, glob(str(path)))) or [path]
        else:
            yield path


def read_path(
    path: Path, options: ReadOptions = NO_SETTINGS, checked: bool = True
) -> Iterator[FileItem]:
    """Yield the games of a file as they are read, and also the seeds and aliases of a backup.

    If the file has any problem, `RecordError` is raised after the last item. If `checked` is false,
    the games of an event file are not verified or folded: they hold only their rows, however
    damaged those are.
    """
    refusal = "this is a database, not a record. Use a backup of it."
    with open_unless_database(path, refusal) as stream:
        yield from _read_stream(stream, Source(str(path), options), checked)


def read_bytes(data: bytes, name: str, options: ReadOptions = NO_SETTINGS) -> Iterator[FileItem]:
    return read_source(data, Source(name, options))


def read_source(data: bytes, source: Source) -> Iterator[FileItem]:
    """Read a file's bytes as `read_bytes` does, with a `Source` that the caller can inspect."""
    return _read_stream(io.BufferedReader(io.BytesIO(data)), source, checked=True)


def games_in(items: Iterable[FileItem]) -> list[GameState]:
    return [item.game for item in items if isinstance(item, ParsedGame)]


def only_game(items: Iterable[FileItem], name: str) -> ParsedGame:
    """Return the one game in the file called `name`, or else raise `RecordError`."""
    games = [item for item in items if isinstance(item, ParsedGame)]
    if len(games) != 1:
        raise RecordError(
            f"{name} holds {len(games)} games, and this needs one. "
            "Import the file, then name a game by its id."
        )
    return games[0]


def _read_stream(stream: io.BufferedReader, source: Source, checked: bool) -> Iterator[FileItem]:
    start, is_empty = stream.peek(1000)[:1000], True
    is_gzip = start.startswith(b"\x1f\x8b")
    is_packed = is_gzip or start.startswith((ZIP_SIGNATURE, XLS_SIGNATURE))
    encoding = "utf-8" if is_packed else stream_encoding(start)
    is_json = _JSON_START.match(start.decode(encoding, errors="ignore"))
    items: Iterable[FileItem]
    if is_gzip:
        items = _read_event_file(
            io.TextIOWrapper(gzip.GzipFile(fileobj=stream), "utf-8"), source, checked
        )
    elif is_json or source.name.endswith(".jsonl"):
        items = _read_event_file(io.TextIOWrapper(stream, encoding), source, checked)
    else:
        items = _read_text_or_workbook(stream.read(limits.FILE_BYTES + 1), source)
    with suppress(ReadingStopped):
        for item in items:
            is_empty = False
            yield item
    if source.table and len(source.table.headings) > limits.PREVIEW_COLUMNS:
        source.table = None  # a role for each column would make the refusal pages long
    source.raise_problems()
    if is_empty and b"ginnykub_backup" not in start and not is_gzip:
        raise RecordError(
            f"{source.name}: there is no game in it. A record has a line for each turn, "
            "as in '1. North H8 across 5H 6H 7H'."
        )


def _read_event_file(stream: TextIO, source: Source, checked: bool) -> Iterator[FileItem]:
    try:
        yield from read_events(stream, source, checked)
    except (UnicodeError, EOFError, gzip.BadGzipFile, zlib.error):
        source.add_problem(
            0, "", "This event file is damaged, cut short or not UTF-8. Use another copy."
        )


def _read_text_or_workbook(data: bytes, source: Source) -> Iterator[ParsedGame]:
    name = source.name
    if len(data) > limits.FILE_BYTES:
        raise RecordError(f"{name}: it is over {limits.FILE_BYTES >> 20} MB. Split it.")
    if data.startswith((ZIP_SIGNATURE, XLS_SIGNATURE)):
        yield from _read_workbook(data, source)
        return
    text = record_text(data, source)
    if rows := rows_of_text(text, source):
        games, notices = read_sheet(_trimmed_rows(rows, name), source)
        yield from _games_of_sheets([games], notices, source)
    else:
        yield from read_text(text, source)


def _trimmed_rows(rows: Rows, name: str) -> Rows:
    """Return the rows without empty columns at the right. Raise `RecordError` if too large."""
    written, rows = sum(len(cells) for _, cells in rows), without_empty_columns(rows)
    width = max(len(cells) for _, cells in rows)
    try:
        require_sheet_fits(len(rows), width, max(limits.SHEET_CELLS, 2 * written))
        require_little_padding(len(rows), width, written)
    except RecordError as error:
        raise RecordError(f"{name}: {error}") from None
    return rows


def _read_workbook(data: bytes, source: Source) -> Iterator[ParsedGame]:
    name, sheets, notices = source.name, [], list[str]()
    for sheet in worksheets(data, name):
        source.name = f"{name} [{sheet.title}]"
        games, sheet_notices = ([], []) if sheet.hidden else _read_worksheet(sheet, source)
        if sheet.rows and not (games or sheet_notices):
            why = "it is hidden" if sheet.hidden else "it has no scores"
            notices.append(f"Left out the sheet {sheet.title!r}: {why}.")
        sheets.append(games)
        notices += sheet_notices
    source.name = name
    yield from _games_of_sheets(sheets, notices, source)


def _read_worksheet(sheet: Worksheet, source: Source) -> tuple[list[ParsedGame], list[str]]:
    unseen = list(_hidden_cell_notices(sheet))
    with _adding_to_problems(unseen, source):
        _ask_about_empty_formulas(sheet, source)
        games, notices = read_sheet(sheet.rows, source)
    return games, [*unseen, *notices] if games else notices


def _hidden_cell_notices(sheet: Worksheet) -> Iterator[str]:
    """Yield notices about a sheet's hidden or struck-out cells, and formulas with no result."""
    where = f"The sheet {sheet.title!r} has"
    for kind, places in (
        ("hidden columns", [*map(column_letter, sheet.hidden_columns)]),
        ("hidden rows", [*map(str, sheet.hidden_rows)]),
        ("rows with struck-out cells", [*map(str, sheet.struck_rows)]),
    ):
        if places:
            yield f"{where} {kind}, which are read like the others: {_first_ten(places)}."
    if places := [f"{column_letter(column)}{row}" for row, column in sheet.empty_formulas]:
        yield (
            f"{where} formulas with no result, which are read as empty cells: "
            f"{_first_ten(places)}. If they should have one, open the file in a spreadsheet "
            "program and save it."
        )


def _first_ten(places: list[str]) -> str:
    return ", ".join(places[:10]) + (f" and {len(places) - 10:,} more" if places[10:] else "")


def _ask_about_empty_formulas(sheet: Worksheet, source: Source) -> None:
    """Ask the user about a formula with no result that has numbers above and below it.

    The last row does not count as a number below, since it may be the total.
    """
    rows = dict(sheet.rows[:-1])
    for row, column in sheet.empty_formulas:
        neighbours = [
            cell for at in (row - 1, row + 1) for cell in rows.get(at, [])[column - 1 : column]
        ]
        if sum(whole_number(cell) is not None for cell in neighbours) == 2:
            question = (
                f"The formula in {column_letter(column)}{row} has no result. If it was never "
                "calculated, open the file in a spreadsheet program and save it."
            )
            source.choose(row, question, {"empty": "such formulas are meant to be empty"})
            return


@contextmanager
def _adding_to_problems(notices: list[str], source: Source) -> Iterator[None]:
    """Append `notices` to any question or problem from the block, since they may explain it."""
    options, problems = source.options, len(source.problems)

    def explained(question: Question) -> Question:
        return question._replace(text=" ".join([question.text, *notices]))

    if ask := options.reading.ask:
        reading = options.reading._replace(ask=lambda question: ask(explained(question)))
        source.options = options._replace(reading=reading)
    try:
        yield
    finally:
        source.options = options
        if len(source.problems) > problems:
            source.problems += [(0, notice) for notice in notices]
            source.question = source.question and explained(source.question)


def _games_of_sheets(
    sheets: list[list[ParsedGame]], notices: list[str], source: Source
) -> Iterator[ParsedGame]:
    """Yield the games of all a file's sheets, and add the file's own `notices` to the first."""
    games = without_repeats(sheets, source)
    if not (games or source.problems):
        source.add_problem(0, "", " ".join([_NO_COLUMNS, *notices]))
    for parsed in games:
        yield parsed._replace(notices=(*notices, *parsed.notices))
        notices = []
