"""Reading a score sheet that has a row for each turn, and whose columns are found by name."""

from collections.abc import Iterator
from itertools import groupby

from ginnykub.errors import RecordError
from ginnykub.records.cells import Rows
from ginnykub.records.formats.game_builder import GameBuilder, SourceLine
from ginnykub.records.formats.text_lines import HEADER
from ginnykub.records.formats.typed_notation import (
    read_last_rack,
    read_number,
    read_rack,
    read_turn,
)
from ginnykub.records.names import name_key
from ginnykub.records.paper.arithmetic import MIN_TOTAL
from ginnykub.records.paper.labels import is_only
from ginnykub.records.paper.values import (
    is_date,
    is_formula_error,
    is_score,
    whole_number,
    why_no_score,
)
from ginnykub.records.source import ParsedGame, Source

COLUMNS = ("game", "turn", "player", "rack", "play", "score", "note", "headers")
_SYNONYMS = {"notes": "note", "players": "player", "plays": "play", "points": "score", "#": "turn"}
_SEARCHED = 30  # rows in which the header row is looked for


def _column_name(cell: str) -> str:
    name = cell.casefold().strip(" :")
    return _SYNONYMS.get(name, name)


def header_row(rows: Rows) -> int | None:
    """Return the index of the row of headings in a sheet of plays, or None for any other sheet."""
    for index, (_, cells) in enumerate(rows[:_SEARCHED]):
        names = set(map(_column_name, cells)) & set(COLUMNS)
        if len(names) > 1 and ("play" in names or {"player", "headers"} <= names):
            return index
        if {"player", "rack"} <= names:
            return None if _has_racks_in_points(rows[index:]) else index
    return None


def _has_racks_in_points(rows: Rows) -> bool:
    """Return whether the racks are given as numbers beside results, as in a table of games."""
    at = list(map(_column_name, rows[0][1])).index("rack")
    racks = [cells[at] for _, cells in rows[1:_SEARCHED] if at < len(cells) and cells[at]]
    has_results = any(
        (whole_number(cell) or 0) >= MIN_TOTAL for _, cells in rows[1:3] for cell in cells
    )
    return has_results and bool(racks) and all(map(is_score, racks))


def _source_line(number: int, cells: list[str]) -> SourceLine:
    return SourceLine(number, " | ".join(filter(None, cells)))


def start_builder(above: Rows, name: str, source: Source) -> GameBuilder:
    """Return a builder for the game `name`, with the title and headers that are above a table."""
    builder, titles = GameBuilder(source), []
    for number, cells in above:
        text = " ".join(filter(None, cells))
        if header := HEADER.fullmatch(text):
            text = ", ".join(filter(None, cells)).partition(":")[2].strip(", ")
            add_header_or_report(builder, SourceLine(number, header[0]), header[1], text)
        elif is_date(last := next(filter(None, reversed(cells)))) and (
            last == text or is_only(cells[0], "date")
        ):
            add_header_or_report(builder, SourceLine(number, text), "Date", last)
        elif not text.startswith("#"):
            titles.append(text)
    if name and "game" not in builder.known:
        builder.add_header(SourceLine(0, name), "Game", name)
    builder.add_title(SourceLine(0, ""), " ".join(titles))
    return builder


def add_header_or_report(builder: GameBuilder, line: SourceLine, key: str, value: str) -> None:
    """Add a header to the builder, or report it as a problem of the file if it is invalid."""
    try:
        builder.add_header(line, key, value)
    except RecordError as error:
        builder.source.add_problem(*line, error)


def read_turn_rows(rows: Rows, top: int, source: Source) -> Iterator[ParsedGame]:
    """Yield the games of a sheet with a row for each turn, whose headings are in `rows[top]`."""
    names = list(map(_column_name, rows[top][1]))
    wrong = [f"There is no {name!r} column" for name in ("player", "play") if name not in names]
    wrong += [f"There are two {name!r} columns" for name in COLUMNS if names.count(name) > 1]
    if "play" not in names and {"player", "score"} <= set(names):
        wrong = [problem for problem in wrong if "'play'" not in problem]  # scores alone
    for problem in wrong:
        source.add_problem(
            *_source_line(*rows[top]), f"{problem}. A sheet needs one 'player' and one 'play'."
        )
    if wrong:
        return
    table: list[tuple[tuple[str, int], SourceLine, dict[str, str]]] = []
    game, spellings, date = ("", 0), dict[str, str](), ""
    notices = [
        f"Left out the column {title!r}: it is not one of {', '.join(COLUMNS)} or date."
        for at, (name, title) in enumerate(zip(names, rows[top][1], strict=True))
        if name not in (*COLUMNS, "date") and any(at < len(c) and c[at] for _, c in rows[top + 1 :])
    ]
    for number, cells in rows[top + 1 :]:
        if list(map(_column_name, cells)) == names or _is_comment(cells):
            continue
        row = dict.fromkeys(COLUMNS, "") | dict(zip(names, cells, strict=False))
        if not row["play"] and cells[0].casefold().startswith("total") and number == rows[-1][0]:
            notices.append(f"Left out row {number}: it adds up the scores of all the players.")
            continue
        if any(cells[len(names) :]):
            why = "This row has more cells than the header. Put a cell with commas in quotes."
            source.add_problem(*_source_line(number, cells), why)
        again = bool(table) and "Players:" in row["headers"]  # as two exports, one after the other
        if row.get("date", date) not in ("", date):
            again |= bool(date) and name_key(row["game"]) in ("", name_key(game[0]))
            date = row["date"]
        row["date"] = date
        name = spellings.setdefault(name_key(row["game"]), row["game"])
        game = (name or ("" if again else game[0]), game[1] + again)
        table.append((game, _source_line(number, cells), row))
    order = {game: None for game, _, _ in table}
    places = {game: place for place, game in enumerate(order)}
    table.sort(key=lambda entry: places[entry[0]])
    for (name, _), entries in groupby(table, key=lambda entry: entry[0]):
        game_rows = [(line, row) for _, line, row in entries]
        builder = start_builder(rows[:top], name, source)
        builder.notices, notices = builder.notices + notices, []
        line, first = game_rows[0]
        if first["date"] and not builder.has_date():
            add_header_or_report(builder, line, "Date", first["date"])
        if parsed := _read_game(game_rows, builder):
            yield parsed


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not any(cells[1:])


def _read_game(
    rows: list[tuple[SourceLine, dict[str, str]]], builder: GameBuilder
) -> ParsedGame | None:
    for line, row in rows:
        for text in filter(None, map(str.strip, row["headers"].split("\n"))):
            header = HEADER.fullmatch(text)
            add_header_or_report(builder, line, *(header.groups() if header else ("Note", text)))
    for line, row in _by_turn_number(rows):
        try:
            for cell in (row["turn"], row["rack"], row["play"], row["score"]):
                if is_formula_error(cell):
                    raise RecordError(why_no_score(cell))
            if row["play"].casefold() in ("total", "final"):
                builder.final[_seat(row, builder)] = read_number(row["score"], "total")
            elif row["play"].casefold() in ("penalty", "bonus"):
                text = f"{builder.players[_seat(row, builder)]} {row['score']} {row['note']}"
                builder.add_header(line, row["play"], text)
                continue
            elif row["play"].casefold() == "left":
                builder.left[_seat(row, builder)] = read_last_rack(row["rack"] or row["score"])
            elif row["player"] or row["play"] or row["score"]:
                if row["turn"]:
                    builder.check_turn_number(read_number(row["turn"], "turn number"))
                _read_turn_row(line, row, builder)
            for note in row["note"].split("\n"):
                builder.add_note(note)
        except RecordError as error:
            builder.source.add_problem(*line, error)
    return builder.finish(rows[0][0])


def _by_turn_number(
    rows: list[tuple[SourceLine, dict[str, str]]],
) -> list[tuple[SourceLine, dict[str, str]]]:
    """Return the rows in order of turn number, in case they were sorted by another column."""
    turns = [pair for pair in rows if pair[1]["play"].casefold() != "left"]
    try:
        numbers = [read_number(row["turn"]) for _, row in turns]
    except RecordError:
        return rows
    if sorted(numbers) != list(range(1, len(turns) + 1)):
        return rows
    ordered = [turns[index] for index in sorted(range(len(turns)), key=numbers.__getitem__)]
    return ordered + [pair for pair in rows if pair[1]["play"].casefold() == "left"]


def _seat(row: dict[str, str], builder: GameBuilder) -> int:
    if not row["player"]:
        raise RecordError(
            "The 'player' cell is empty. Fill it in, or delete a row that is not a turn."
        )
    return builder.seat(row["player"])


def _read_turn_row(line: SourceLine, row: dict[str, str], builder: GameBuilder) -> None:
    seat = _seat(row, builder)
    rack, action, claimed = read_turn(row["play"] or ("?" if row["score"] else ""))
    if row["score"].strip("-–—"):
        score = read_number(row["score"])
        if claimed not in (None, score):
            raise RecordError(f"The play says {claimed}, but the score cell {score}. Keep one.")
        claimed = score
    builder.add_turn(line, seat, read_rack(row["rack"]) or rack, action, claimed)
