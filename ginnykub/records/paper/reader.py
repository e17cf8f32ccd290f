"""Reading a sheet of scores, from its rows to its games."""

from collections.abc import Iterator, Sequence

from ginnykub.errors import RecordError, did_you_mean
from ginnykub.records import limits
from ginnykub.records.cells import Rows
from ginnykub.records.formats.text_lines import header_key
from ginnykub.records.formats.turn_rows import header_row, read_turn_rows
from ginnykub.records.names import validate_players
from ginnykub.records.paper.applying import builder_for, numbers_of
from ginnykub.records.paper.arithmetic import MIN_TOTAL
from ginnykub.records.paper.choosing import Chooser, scores_text
from ginnykub.records.paper.columns import Column, columns_of, of_kind, usual_size
from ginnykub.records.paper.finding import parts_of, scores_per_cell, tables_in, with_cells_split
from ginnykub.records.paper.kinds import kinds_of
from ginnykub.records.paper.labels import suggests
from ginnykub.records.paper.layouts import LAYOUTS
from ginnykub.records.paper.layouts.player_rows import has_players_in_rows, transposed
from ginnykub.records.paper.layouts.standings import STANDINGS
from ginnykub.records.paper.lines import score_lines
from ginnykub.records.paper.result_games import games_of_results
from ginnykub.records.paper.table import ColumnProposal, Reading, SheetRow, Table
from ginnykub.records.paper.turn_games import games_of_turns
from ginnykub.records.paper.winners import with_winners_checked
from ginnykub.records.source import (
    COLUMN_ROLES,
    ROW_KINDS,
    ColumnChoice,
    ColumnsChosen,
    ParsedGame,
    Source,
)

_SAMPLE = 200  # the rows that are examined to distinguish turns from results
_SETTINGS = ("board", "rules", "date")  # at the top of a sheet, these apply to every table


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
    answers = source.options.reading
    choice = ColumnChoice(tuple(answers.columns), answers.rows)
    if choice.rows and choice.rows not in ROW_KINDS:
        source.stop(f"{choice.rows!r} is not a kind of row. {did_you_mean(choice.rows, ROW_KINDS)}")
    fitting = [table for table in tables if _role_for_each_column(choice.columns, table)]
    for table in tables:
        keys = {header_key(row.text) for row in table.above}
        shared = [r for r in tables[0].above if header_key(r.text) in {*_SETTINGS} - keys]
        is_meant = not fitting or any(table is each for each in fitting)
        whole = table._replace(above=[*shared, *table.above])
        if is_meant and fitting and table.headings != fitting[0].headings:
            pairs = enumerate(_role_for_each_column(choice.columns, table))
            roles = ", ".join(f"{table.title_of(at)} as {role}" for at, role in pairs)
            chooser.notice(f"The table at row {table.header.line} has the same roles: {roles}.")
        games += _read_table(whole, choice if is_meant else ColumnChoice((), ""), chooser)
    return games, chooser.take_notices()


def _read_table(table: Table, choice: ColumnChoice, chooser: Chooser) -> list[ParsedGame]:
    """Return the games of one table.

    The roles come from `choice`, or else from what was remembered for these headings, or else from
    guessing.
    """
    source, headings, notices = chooser.source, tuple(table.headings), dict(chooser.notices)
    chooser.is_confirmed, chooser.is_remembered = bool(choice.columns), False
    is_unspecified = not (any(choice) or source.options.reading.read_as)
    if is_unspecified and any(headings) and (known := source.options.remembered(headings)):
        choice, chooser.is_remembered = known, True
        chooser.notice(
            "These headings are known, so the columns are read as they were confirmed before: "
            f"{', '.join(known.columns)}, with rows of {known.rows}."
        )
    while True:
        try:
            games = list(_games_in_table(table, choice, chooser))
            break
        except ColumnsChosen as answer:
            choice, chooser.is_confirmed, chooser.notices = answer.choice, True, dict(notices)
            chooser.is_remembered = False
    if games and source.table and any(headings) and chooser.is_confirmed:
        games[0] = games[0]._replace(confirmed=(headings, source.table.proposal))
    source.first_table = source.first_table or source.table
    source.table = source.table if source.problems else None
    return games


def _games_in_table(whole: Table, choice: ColumnChoice, chooser: Chooser) -> Iterator[ParsedGame]:
    chooser.source.table = None
    if choice.rows == "players" and not choice.columns:
        choice = choice._replace(columns=_player_row_roles(whole))
    is_proposal = chooser.is_remembered or not choice.columns  # it is not the user's word
    for part in [whole] if choice.columns else parts_of(whole, chooser):
        if choice.columns:
            table, roles = _apply_choice(whole, choice, chooser)
        else:
            table, roles = _guess_roles(part, whole, chooser)
        if not {"player", "score"} & {*roles}:
            chooser.notice(f"Left out the table at row {table.header.line}: {STANDINGS}.")
            continue
        if not _has_scores(table, roles, is_proposal, chooser):
            continue
        kind = "" if choice.rows == "players" else choice.rows
        are_results = _are_results(table, roles, kind, chooser)
        if table.headings == whole.headings:
            chooser.set_preview(whole, roles, "games" if are_results else kind or "turns")
        elif choice.columns and are_results:
            chooser.set_preview_kind("games")
        lines = score_lines(table, roles, are_results, chooser)
        if are_results:
            readings = games_of_results(lines, bool(kind) and not chooser.is_remembered, chooser)
        else:
            readings = games_of_turns(lines, kind, chooser)
        for reading in with_winners_checked(readings, is_proposal, chooser):
            if parsed := _build_game(reading, table.above, chooser):
                yield parsed


def _guess_roles(table: Table, whole: Table, chooser: Chooser) -> tuple[Table, list[str]]:
    """Guess the role of each column, and return the table, perhaps rearranged, with the roles.

    `table` is all or a part of `whole`, which has the columns as they are in the file, and so is
    the one that the user is shown.
    """
    columns = columns_of(table)
    proposals = [each for propose in LAYOUTS for each in propose(table, columns)]
    if any(scores_per_cell(whole, at) > 1 for at in range(len(whole.headings))):
        # The scores from one cell belong to one game, so each needs a name in the same row.
        has_others = of_kind(columns_of(whole), "number")
        proposals = [
            p for p in proposals if p.roles.count("name") > 1 or (has_others and p.table is table)
        ]
        if not proposals:
            advice = "Give each game a row, with a column for each player's name."
            chooser.refuse(whole.header, f"It is not clear whose scores share a cell. {advice}")
    if not proposals:
        roles = ["player" if column.kind == "number" else "skip" for column in columns_of(whole)]
        chooser.set_preview(whole, roles, "turns")
        needs = "scores under two to four names, or a 'player' and a 'score' column"
        chooser.ask(table.header, f"A sheet needs {needs}.", {})
    rank = max(each.rank for each in proposals)
    best = [each for each in proposals if each.rank == rank]
    best.sort(key=lambda proposal: _is_poor_advice(proposal, table, columns))
    if best[0].table.headings == whole.headings:
        scores = [c for c in columns if best[0].roles[c.index] in ("player", "score")]
        chooser.set_preview(
            whole, best[0].roles, "games" if usual_size(scores) >= MIN_TOTAL else "turns"
        )
    elif has_players_in_rows(whole):
        chooser.set_preview(whole, _player_row_roles(whole), "players")
    chosen = chooser.choose_proposal(best)
    if chosen is not best[0] and chosen.table.headings != whole.headings:
        chooser.source.table = None  # no roles for the file's own columns describe it
    return chosen.table, chooser.choose_roles(chosen)


def _is_poor_advice(proposal: ColumnProposal, table: Table, columns: list[Column]) -> bool:
    """Return whether a proposal for `table` has no scores, or takes ratings for them."""
    has_ratings = proposal.table is table and _ratings_among(columns, proposal.roles)
    return bool(has_ratings) or not {"player", "score"} & {*proposal.roles}


def _ratings_among(columns: list[Column], roles: Sequence[str]) -> list[Column]:
    """Return the columns of scores that look like ratings, by their size or their heading."""
    return [
        column
        for column, role in zip(columns, roles, strict=True)
        if (role in ("player", "score") and column.has_rating_size)
        or (role == "score" and suggests(column.heading, "rating"))
    ]


def _has_scores(table: Table, roles: Sequence[str], may_ask: bool, chooser: Chooser) -> bool:
    """Return whether a table's scores are really scores.

    If they look like ratings, ask the user if `may_ask` is set, and otherwise add a notice.
    """
    ratings = _ratings_among(columns_of(table), roles)
    if chooser.is_remembered or not may_ask:  # the user has already seen these headings
        ratings = [column for column in ratings if column.has_rating_size]
    if not ratings:
        return True
    question = f"The column {table.title_of(ratings[0].index)} seems to have ratings, not scores."
    if not may_ask:
        chooser.notice(f"{question} It is read as scores, as you said.")
        return True
    choices = {"not-scores": "leave this table out", "are-scores": "they are scores"}
    if chooser.ask(table.header, question, choices) == "are-scores":
        return True
    chooser.notice(f"Left out the table at row {table.header.line}: it has no scores.")
    return False


def _player_row_roles(table: Table) -> tuple[str, ...]:
    return ("name", *["score"] * (len(table.headings) - 1))


def _role_for_each_column(roles: Sequence[str], table: Table) -> list[str]:
    """Return the given roles as exactly one for each column, or [] if their number is wrong.

    Columns that are wholly empty may be given roles or be left out.
    """
    width = len(table.headings)
    if len(roles) >= width:
        return [] if {*roles[width:]} - {"skip", "note", "text"} else list(roles[:width])
    rows, given = [table.header, *table.rows], iter(roles)
    used = [any(row.cells[at] for row in rows) for at in range(width)] if roles else []
    return [next(given) if each else "skip" for each in used] if sum(used) == len(roles) else []


def _apply_choice(table: Table, choice: ColumnChoice, chooser: Chooser) -> tuple[Table, list[str]]:
    """Check the user's roles, and return the table and roles, transposed for rows of players."""
    roles, width = _role_for_each_column(choice.columns, table), len(table.headings)
    chooser.set_preview(table, roles or choice.padded(width), choice.rows or "turns")
    misfit = f"This table has {width} columns, but {len(choice.columns)} roles were given."
    if choice.rows != "players":
        counts = [scores_per_cell(table, at) if r == "score" else 1 for at, r in enumerate(roles)]
        table = with_cells_split(table, [at for at, count in enumerate(counts) if count > 1])
        roles = [role for role, count in zip(roles, counts, strict=True) for _ in range(count)]
    if problem := _problem_with(choice._replace(columns=tuple(roles))) if roles else misfit:
        chooser.refuse(table.header, problem)
    if choice.rows != "players":
        return table, roles
    upright = transposed(
        table, roles.index("name"), [at for at, r in enumerate(roles) if r == "score"]
    )
    counter = "game" if upright.headings[0] == "game" else "round"
    return upright, [counter, *["player"] * (len(upright.headings) - 1)]


def _problem_with(choice: ColumnChoice) -> str:
    """Return what is wrong with the user's choice of roles, or "" if it is valid."""
    roles = choice.columns
    if unknown := [role for role in roles if role not in COLUMN_ROLES]:
        return f"{unknown[0]!r} is not a role of a column. {did_you_mean(unknown[0], COLUMN_ROLES)}"
    players, names, scores = (roles.count(role) for role in ("player", "name", "score"))
    if choice.rows == "players":
        is_valid = names == 1 and scores and {*roles} <= {"name", "score", "skip"}
        needs = "one 'name' column and some 'score' columns, and can only 'skip' the others"
        return "" if is_valid else f"Rows of players need {needs}."
    if twice := [role for role in ("date", "game", "round", "opponent") if roles.count(role) > 1]:
        return f"Only one column can be the {twice[0]!r}."
    if (players >= 2 and not names + scores) or (names == scores > 0 and not players):
        return ""
    return "The roles need two or more 'player' columns, or as many 'name' as 'score' columns."


def _are_results(table: Table, roles: Sequence[str], given_kind: str, chooser: Chooser) -> bool:
    """Return whether each row is a whole game.

    A kind of row that the user gave in this run is trusted. A remembered one is used only if the
    numbers agree with it.
    """
    if given_kind and (chooser.is_confirmed or chooser.source.options.reading.rows):
        return given_kind == "games"
    sample = table._replace(rows=table.rows[:_SAMPLE])
    lines = [
        line for line in score_lines(sample, roles, False, Chooser(chooser.source)) if line.cells
    ]
    kinds = kinds_of(lines)
    remembered = {"games": ["games"], "": kinds}.get(given_kind, ["turns"])
    if len(fitting := [kind for kind in kinds if kind in remembered]) == 1 or not lines:
        return fitting == ["games"]
    players = list(lines[0].cells)
    sums = [sum(numbers_of(line, [name])[0] or 0 for line in lines) for name in players]
    first = scores_text(players, numbers_of(lines[0], players))
    choices = {
        "games": f"each row is a game, the first {first}",
        "turns": f"the rows are turns, which add up to {scores_text(players, sums)}",
    }
    question = "These numbers could be the results of games, or the scores of turns."
    return chooser.confirm(lines[0].row, question, choices) == "games"


def _build_game(reading: Reading, above: list[SheetRow], chooser: Chooser) -> ParsedGame | None:
    first = next(line for line in reading.lines if line.cells)
    try:
        validate_players(reading.players)
        builder = builder_for(reading, above, chooser.source)
    except RecordError as error:
        chooser.refuse(first.row, error)
    chooser.notice_similar_names(reading.players)
    builder.notices[:0] = chooser.take_notices()
    return builder.finish(first.row.place)
