"""Reading a sheet of scores, from its rows to its games."""

from collections.abc import Iterator, Sequence

from ginnykub.errors import RecordError, did_you_mean
from ginnykub.records import limits
from ginnykub.records.cells import Rows
from ginnykub.records.formats.draft import Line as Place
from ginnykub.records.formats.text_lines import key_of
from ginnykub.records.formats.turn_rows import header_row, read_turn_rows
from ginnykub.records.names import validate_players
from ginnykub.records.paper.applying import draft_of, numbers_of
from ginnykub.records.paper.choosing import Chooser, listed
from ginnykub.records.paper.columns import columns_of
from ginnykub.records.paper.finding import parts_of, tables_in
from ginnykub.records.paper.kinds import kinds_of
from ginnykub.records.paper.layouts import LAYOUTS
from ginnykub.records.paper.layouts.player_rows import turned
from ginnykub.records.paper.layouts.standings import STANDINGS
from ginnykub.records.paper.lines import lines_of
from ginnykub.records.paper.result_games import games_of_results
from ginnykub.records.paper.table import Line, Proposal, Reading, Row, Table
from ginnykub.records.paper.turn_games import games_of_turns
from ginnykub.records.source import (
    COLUMN_ROLES,
    ROW_KINDS,
    ColumnChoice,
    ColumnsChosen,
    ParsedGame,
    Source,
)

_SAMPLE = 200  # rows, from which it is told what the rows are
_SETTINGS = ("board", "rules", "date")  # at the top of a sheet, they hold for its later tables too


def read_sheet(rows: Rows, source: Source) -> tuple[list[ParsedGame], list[str]]:
    """Return the games of a sheet, and any notices that belong to none of them."""
    for number, cells in rows:
        if sum(map(len, cells)) > 10 * limits.LINE or any(cells[limits.SHEET_COLUMNS :]):
            problem = f"A row has at most {limits.SHEET_COLUMNS:,} cells"
            source.add_problem(number, "", f"{problem} and {10 * limits.LINE:,} characters.")
            return [], []
    if not source.options.reading.columns and (top := header_row(rows)) is not None:
        return list(read_turn_rows(rows, top, source)), []
    chooser, tables, games = Chooser(source), tables_in(rows), list[ParsedGame]()
    for table in tables:
        keys = {key_of(row.text) for row in table.above}
        shared = [r for r in tables[0].above if key_of(r.text) in {*_SETTINGS} - keys]
        games += _read_table(table._replace(above=[*shared, *table.above]), chooser)
    return games, chooser.take_notices()


def _read_table(table: Table, chooser: Chooser) -> list[ParsedGame]:
    """Read a table as the user says, or said before for these headings, or else as it looks."""
    source, headings = chooser.source, tuple(table.headings)
    answers, notices = source.options.reading, dict(chooser.notices)
    told = ColumnChoice(tuple(answers.columns), answers.rows)
    is_new = chooser.was_answered = bool(told.columns)
    if not (any(told) or answers.read_as) and (known := source.options.remembered(headings)):
        told = known
        chooser.notice(
            "The columns are read as they were confirmed before under these headings: "
            f"{', '.join(known.columns)}, with rows of {known.rows}."
        )
    while True:
        try:
            games = list(_games(table, told, chooser))
            break
        except ColumnsChosen as answer:
            told, is_new, chooser.notices = answer.choice, True, dict(notices)
    if games and source.table and any(headings) and (is_new or chooser.was_answered):
        games[0] = games[0]._replace(confirmed=(headings, source.table.proposal))
    source.table = None if not source.problems else source.table
    return games


def _games(whole: Table, told: ColumnChoice, chooser: Chooser) -> Iterator[ParsedGame]:
    chooser.show(whole, told.columns or ["skip"] * len(whole.headings), told.rows or "turns")
    for part in [whole] if told.columns else parts_of(whole, chooser):
        chooser.was_answered = False
        table, roles = (
            _as_told(part, told, chooser) if told.columns else _guessed(whole, part, chooser)
        )
        if not {"player", "score"} & {*roles}:
            chooser.notice(f"Left out the table at row {table.header.line}: {STANDINGS}.")
            continue
        kind = "" if told.rows == "players" else told.rows
        are_results = kind == "games" if kind else _are_results(table, roles, chooser)
        is_own_shape = table.headings == whole.headings
        if is_own_shape:
            chooser.show(whole, roles, "games" if are_results else kind or "turns")
        is_confirmed = chooser.was_answered and is_own_shape
        lines = lines_of(table, roles, are_results, chooser)
        if are_results:
            readings = games_of_results(lines, bool(kind), chooser)
        else:
            readings = games_of_turns(lines, kind, chooser)
        for reading in readings:
            if parsed := _game(reading, table.above, chooser):
                yield parsed
        chooser.was_answered = is_confirmed


def _guessed(whole: Table, table: Table, chooser: Chooser) -> tuple[Table, list[str]]:
    columns = columns_of(table)
    proposals = [each for propose in LAYOUTS for each in propose(table, columns)]
    if not proposals:
        roles = ["player" if column.kind == "number" else "skip" for column in columns]
        chooser.show(table, roles, "turns")
        problem = (
            "A sheet needs scores under two to four names, or a 'player' and a 'score' column."
        )
        chooser.ask(table.header, problem, {})
    rank = max(each.rank for each in proposals)
    best = [each for each in proposals if each.rank == rank]
    _show(whole, best[0], chooser)
    chosen = chooser.proposal(best)
    _show(whole, chosen, chooser)
    return chosen.table, chooser.roles(chosen)


def _show(whole: Table, proposal: Proposal, chooser: Chooser) -> None:
    """The user gives roles for the columns as they are in the file, so show a proposal so."""
    if proposal.table.headings == whole.headings:
        sizes = [
            c.typical
            for c, r in zip(columns_of(whole), proposal.roles, strict=True)
            if r in ("player", "score")
        ]
        chooser.show(whole, proposal.roles, "games" if min(sizes, default=0) >= 150 else "turns")
    elif proposal.table.headings[1:2] == [next(filter(None, whole.rows[0].cells))]:
        chooser.show(whole, ["name", *["score"] * (len(whole.headings) - 1)], "players")


def _as_told(table: Table, told: ColumnChoice, chooser: Chooser) -> tuple[Table, list[str]]:
    roles, width = list(told.columns), len(table.headings)
    if problem := _problem_with(told, width):
        chooser.refuse(table.header, problem)
    roles = roles[:width]
    if told.rows != "players":
        return table, roles
    upright = turned(table, roles.index("name"), [at for at, r in enumerate(roles) if r == "score"])
    counter = "game" if upright.headings[0] == "game" else "round"
    return upright, [counter, *["player"] * (len(upright.headings) - 1)]


def _problem_with(told: ColumnChoice, width: int) -> str:
    roles = told.columns
    for word, known in (
        *((role, COLUMN_ROLES) for role in roles),
        (told.rows or "turns", ROW_KINDS),
    ):
        if word not in known:
            what = "a role of a column" if known is COLUMN_ROLES else "a kind of row"
            return f"{word!r} is not {what}. {did_you_mean(word, known)}"
    if len(roles) < width or {*roles[width:]} - {"skip", "note", "text"}:
        return f"This table has {width} columns, but {len(roles)} roles were given."
    players, names, scores = (roles.count(role) for role in ("player", "name", "score"))
    if told.rows == "players":
        is_sound = names == 1 and scores and not players
        return (
            "" if is_sound else "Rows of players need one 'name' column and some 'score' columns."
        )
    if twice := [role for role in ("date", "game", "round", "opponent") if roles.count(role) > 1]:
        return f"Only one column can be the {twice[0]!r}."
    if (players >= 2 and not names + scores) or (names == scores > 0 and not players):
        return ""
    return "The roles need two or more 'player' columns, or as many 'name' as 'score' columns."


def _are_results(table: Table, roles: Sequence[str], chooser: Chooser) -> bool:
    sample = table._replace(rows=table.rows[:_SAMPLE])
    lines = [line for line in lines_of(sample, roles, False, Chooser(chooser.source)) if line.cells]
    kinds = kinds_of(lines)
    if len(kinds) == 1:
        return kinds == ["games"]
    players = list(lines[0].cells)
    sums = [sum(numbers_of(line, [name])[0] or 0 for line in lines) for name in players]
    choices = {
        "games": f"each row is a game, the first {listed(players, numbers_of(lines[0], players))}",
        "turns": f"the rows are turns, which add up to {listed(players, sums)}",
    }
    question = "These numbers could be the results of games, or the scores of turns."
    return chooser.ask(lines[0].row, question, choices) == "games"


def _game(reading: Reading, above: list[Row], chooser: Chooser) -> ParsedGame | None:
    first: Line = next(line for line in reading.lines if line.cells)
    try:
        validate_players(reading.players)
        draft = draft_of(reading, above, chooser.source)
    except RecordError as error:
        chooser.refuse(first.row, error)
    draft.notices[:0] = chooser.take_notices()
    return draft.finish(Place(first.row.line, first.row.text))
