"""Score sheets: one row a turn, or a column of scores under each name."""

import re
from collections.abc import Iterator
from itertools import groupby

from ginnykub.errors import RecordError
from ginnykub.game.record import UNKNOWN
from ginnykub.records import limits
from ginnykub.records.cells import DELIMITERS, Rows, csv_rows
from ginnykub.records.draft import Draft, Line
from ginnykub.records.names import name_key, validate_players
from ginnykub.records.source import ParsedGame, Source
from ginnykub.records.text_record import HEADER, give_title
from ginnykub.records.typed_notation import read_last_rack, read_number, read_rack, read_turn

COLUMNS = ("game", "turn", "player", "rack", "play", "score", "note", "headers")
_ALSO = {"notes": "note", "players": "player", "plays": "play", "points": "score", "#": "turn"}
_COUNTERS = ("", "turn", "round", "no", "no.", "nr")
_SCORE = re.compile(r"[+−-]?\d+(?:[.,]\d+)?|[-–—]|pass|swap", re.IGNORECASE)
_SEARCHED = 30  # rows in which the header row is looked for


def delimiter_of(text: str, source: str) -> str | None:
    """The delimiter with which a text is a score sheet, if there is one."""
    start = "\n".join(line[: limits.LINE] for line in text.split("\n", 200)[:200])
    tried = {mark: csv_rows(start, mark, source) for mark in DELIMITERS if mark in start}
    for find in (_named_columns, _paper_columns):
        for mark, rows in tried.items():
            if find(rows) is not None:
                return mark
    return None


def is_score_sheet(rows: Rows) -> bool:
    return _named_columns(rows) is not None or _paper_columns(rows) is not None


def read_sheet(rows: Rows, source: Source) -> Iterator[ParsedGame]:
    for number, cells in rows:
        if sum(map(len, cells)) > 10 * limits.LINE:
            source.add_problem(number, "", f"This row is over {10 * limits.LINE} characters long.")
            return
    if (top := _named_columns(rows)) is not None:
        yield from _read_turn_rows(rows, top, source)
    elif (top := _paper_columns(rows)) is not None:
        yield from _read_paper(rows, top, source)


def _column(cell: str) -> str:
    name = cell.casefold().strip(" :")
    return _ALSO.get(name, name)


def _named_columns(rows: Rows) -> int | None:
    for index, (_, cells) in enumerate(rows[:_SEARCHED]):
        names = set(map(_column, cells)) & set(COLUMNS)
        if len(names) > 1 and names & {"player", "play"}:
            return index
    return None


def _paper_columns(rows: Rows) -> int | None:
    """The row of names above the first row of nothing but scores."""
    for index, (_, cells) in enumerate(rows[1:_SEARCHED]):
        if all(_SCORE.fullmatch(cell) for cell in cells if cell):
            while index and any(map(_SCORE.fullmatch, rows[index][1])):  # a row with a slip in it
                index -= 1
            names = [cell for cell in rows[index][1] if cell]
            return index if len(names) > 1 and not HEADER.fullmatch(names[0]) else None
    return None


def _line(number: int, cells: list[str]) -> Line:
    return Line(number, " | ".join(filter(None, cells)))


def _begin(above: Rows, name: str, source: Source) -> Draft:
    """A draft with what stands above the header row: headers such as `Rules:`, and a title."""
    draft, titles = Draft(source), []
    for number, cells in above:
        text = " ".join(filter(None, cells))
        if header := HEADER.fullmatch(text):
            text = ", ".join(filter(None, cells)).partition(":")[2].strip(", ")
            _add_header(draft, Line(number, header[0]), header[1], text)
        elif not text.startswith("#"):
            titles.append(text)
    if name and "game" not in draft.known:
        draft.header(Line(0, name), "Game", name)
    give_title(draft, Line(0, ""), " ".join(titles))
    return draft


def _add_header(draft: Draft, line: Line, key: str, value: str) -> None:
    try:
        draft.header(line, key, value)
    except RecordError as error:
        draft.source.add_problem(*line, error)


def _read_turn_rows(rows: Rows, top: int, source: Source) -> Iterator[ParsedGame]:
    names = list(map(_column, rows[top][1]))
    wrong = [f"There is no {name!r} column" for name in ("player", "play") if name not in names]
    wrong += [f"There are two {name!r} columns" for name in COLUMNS if names.count(name) > 1]
    if "play" not in names and {"player", "score"} <= set(names):
        wrong = [problem for problem in wrong if "'play'" not in problem]  # scores alone
    for problem in wrong:
        source.add_problem(
            *_line(*rows[top]), f"{problem}. A sheet needs one 'player' and one 'play'."
        )
    table: list[tuple[tuple[str, int], Line, dict[str, str]]] = []
    game, spellings = ("", 0), dict[str, str]()
    for number, cells in () if wrong else rows[top + 1 :]:
        if list(map(_column, cells)) == names or _is_comment(cells):
            continue
        row = dict.fromkeys(COLUMNS, "") | dict(zip(names, cells, strict=False))
        if not row["play"] and cells[0].casefold().startswith("total") and number == rows[-1][0]:
            continue  # a sum over all players says nothing about the game
        if any(cells[len(names) :]):
            why = "This row has more cells than the header. Put a cell with commas in quotes."
            source.add_problem(*_line(number, cells), why)
        again = bool(table) and "Players:" in row["headers"]  # as two exports, one after the other
        name = spellings.setdefault(name_key(row["game"]), row["game"])
        game = (name or ("" if again else game[0]), game[1] + again)
        table.append((game, _line(number, cells), row))
    order = {game: None for game, _, _ in table}
    places = {game: place for place, game in enumerate(order)}
    table.sort(key=lambda entry: places[entry[0]])
    for (name, _), entries in groupby(table, key=lambda entry: entry[0]):
        game_rows = [(line, row) for _, line, row in entries]
        if parsed := _read_game(game_rows, _begin(rows[:top], name, source)):
            yield parsed


def _is_comment(cells: list[str]) -> bool:
    return cells[0].startswith("#") and not any(cells[1:])


def _read_game(rows: list[tuple[Line, dict[str, str]]], draft: Draft) -> ParsedGame | None:
    for line, row in rows:
        for text in filter(None, map(str.strip, row["headers"].split("\n"))):
            header = HEADER.fullmatch(text)
            _add_header(draft, line, *(header.groups() if header else ("Note", text)))
    for line, row in _by_turn_number(rows):
        try:
            if row["play"].casefold() == "left":
                draft.left[_seat(row, draft)] = read_last_rack(row["rack"] or row["score"])
            elif row["player"] or row["play"] or row["score"]:
                if row["turn"]:
                    draft.numbered(read_number(row["turn"], "turn number"))
                _read_turn_row(line, row, draft)
            for note in row["note"].split("\n"):
                draft.note(note)
        except RecordError as error:
            draft.source.add_problem(*line, error)
    return draft.finish(rows[0][0])


def _by_turn_number(
    rows: list[tuple[Line, dict[str, str]]],
) -> list[tuple[Line, dict[str, str]]]:
    """A sheet that was sorted by some other column is put back in the order of its turns."""
    turns = [pair for pair in rows if pair[1]["play"].casefold() != "left"]
    try:
        numbers = [read_number(row["turn"]) for _, row in turns]
    except RecordError:
        return rows
    if sorted(numbers) != list(range(1, len(turns) + 1)):
        return rows
    ordered = [turns[index] for index in sorted(range(len(turns)), key=numbers.__getitem__)]
    return ordered + [pair for pair in rows if pair[1]["play"].casefold() == "left"]


def _seat(row: dict[str, str], draft: Draft) -> int:
    if not row["player"]:
        raise RecordError(
            "The 'player' cell is empty. Fill it in, or delete a row that is no turn."
        )
    return draft.seat(row["player"])


def _read_turn_row(line: Line, row: dict[str, str], draft: Draft) -> None:
    seat = _seat(row, draft)
    rack, action, claimed = read_turn(row["play"] or ("?" if row["score"] else ""))
    if row["score"].strip("-–—"):
        score = read_number(row["score"])
        if claimed not in (None, score):
            raise RecordError(f"The play says {claimed}, but the score cell {score}. Keep one.")
        claimed = score
    draft.turn(line, seat, read_rack(row["rack"]) or rack, action, claimed)


def _read_paper(rows: Rows, top: int, source: Source) -> Iterator[ParsedGame]:
    draft, first = _begin(rows[:top], "", source), _line(*rows[top])
    names = {at: name for at, name in enumerate(rows[top][1]) if _column(name) not in _COUNTERS}
    try:
        seats = dict(
            zip(names, map(draft.seat, validate_players(list(names.values()))), strict=True)
        )
    except RecordError as error:
        source.add_problem(*first, error)
        return
    scores: list[tuple[Line, int, int | None]] = []
    for number, cells in rows[top + 1 :]:
        if cells == rows[top][1] or _is_comment(cells):
            continue
        line, label = (
            _line(number, cells),
            " ".join(c for i, c in enumerate(cells) if i not in seats),
        )
        try:
            if any(cells[len(rows[top][1]) :]):
                raise RecordError("This row has more cells than there are names. Remove the rest.")
            row = {s: _paper_score(cells[at] if at < len(cells) else "") for at, s in seats.items()}
        except RecordError as error:
            source.add_problem(*line, error)
            continue
        sums = {seat: sum(n or 0 for _, s, n in scores if s == seat) for seat in row}
        is_last = number == rows[-1][0] and len(scores) > 2 * len(seats)
        if re.search("total|final|sum", label, re.IGNORECASE) or (is_last and row == sums):
            draft.final = {seat: points for seat, points in row.items() if points is not None}
        else:
            scores += [(line, seat, points) for seat, points in row.items()]
    filled = [index for index, (_, _, points) in enumerate(scores) if points is not None]
    for line, seat, points in scores[filled[0] : filled[-1] + 1] if filled else ():
        draft.turn(line, seat, (), UNKNOWN, points or 0)
    if parsed := draft.finish(first):
        yield parsed


def _paper_score(cell: str) -> int | None:
    if not cell:
        return None
    return 0 if cell.casefold() in ("-", "–", "—", "pass", "swap") else read_number(cell)
