"""A sheet of any kind, taken from its rows to its games."""

from collections.abc import Iterator

from ginnykub.errors import RecordError
from ginnykub.game.record import UNKNOWN, adjustment_line
from ginnykub.records import limits
from ginnykub.records.cells import (
    DELIMITERS,
    Rows,
    csv_rows,
    listed_rows,
    require_closed_quotes,
    spaced_rows,
)
from ginnykub.records.draft import KEYS, Draft, Line
from ginnykub.records.names import name_key, validate_players
from ginnykub.records.sheets.blocks import blocks_of, is_remark, with_whole_names
from ginnykub.records.sheets.columns import Columns
from ginnykub.records.sheets.continued import joined_pages, joined_sides
from ginnykub.records.sheets.hints import is_only
from ginnykub.records.sheets.named_rows import scores_by_name
from ginnykub.records.sheets.one_game import games_of_turns
from ginnykub.records.sheets.player_columns import scores_by_column
from ginnykub.records.sheets.repeats import without_repeats
from ginnykub.records.sheets.season import is_season, season_games
from ginnykub.records.sheets.sheet import Block, Row, Scores, Sheet, SheetGame
from ginnykub.records.sheets.summaries import STANDINGS, is_standings, uncrossed
from ginnykub.records.sheets.turn_rows import add_header, begin_draft, header_row, read_turn_rows
from ginnykub.records.sheets.values import is_date, is_scorelike, whole_number
from ginnykub.records.source import ParsedGame, Source
from ginnykub.records.text_lines import HEADER, is_turn, lines_of, may_be_chat


def rows_of_text(text: str, source: str) -> Rows | None:
    """None unless the text is a score sheet, with a delimiter or spaces between its columns."""
    if _is_chat(text):
        return None
    start = "\n".join(line[: limits.LINE] for line in text.split("\n", 200)[:200])
    if listed_rows(start) and _is_table(listed_rows(start)):
        return listed_rows(text) or None
    tried = {mark: csv_rows(start, mark, source) for mark in DELIMITERS if mark in start}
    fitting = [mark for mark, rows in tried.items() if header_row(rows) is not None]
    fitting = fitting or sorted(
        (mark for mark in tried if _is_table(tried[mark])),
        key=lambda mark: -_scores_in(tried[mark]),
    )
    if fitting:
        require_closed_quotes(text, fitting[0], source)
        return csv_rows(text, fitting[0], source)
    return spaced_rows(text) if _is_table(spaced_rows(start), spaced=True) else None


def is_score_sheet(rows: Rows) -> bool:
    return header_row(rows) is not None or bool(blocks_of(rows[:200]))


def read_sheet(rows: Rows, source: Source) -> Iterator[ParsedGame]:
    for number, cells in rows:
        if sum(map(len, cells)) > 10 * limits.LINE:
            source.add_problem(number, "", f"This row is over {10 * limits.LINE} characters long.")
            return
    if (top := header_row(rows)) is not None:
        yield from read_turn_rows(rows, top, source)
        return
    sheet = Sheet(source)
    blocks = _blocks_of_games(rows, sheet)
    games: list[ParsedGame] = []
    for block, game in ((each, game) for each in blocks for game in _games_of(each, sheet)):
        shared = [
            row for row in blocks[0].above if block is not blocks[0] and _is_setting(row, block)
        ]
        draft = _draft_of(game, [*shared, *block.above], sheet)
        draft.notices, sheet.notices = [*sheet.notices, *draft.notices], []
        if parsed := draft.finish(Line(game.first.source.line, game.first.source.text)):
            games.append(parsed)
    if games:
        games[-1] = games[-1]._replace(notices=(*games[-1].notices, *sheet.notices))
    elif not blocks:
        source.add_problem(rows[0][0], "", f"There is no game here: {STANDINGS}.")
    elif not source.problems:
        source.add_problem(rows[0][0], "", "There are names here, but no scores under them.")
    yield from without_repeats([games], source)


def has_only_standings(rows: Rows, source: Source) -> bool:
    sheet = Sheet(source)
    return header_row(rows) is None and all(is_standings(each, sheet) for each in blocks_of(rows))


def _blocks_of_games(rows: Rows, sheet: Sheet) -> list[Block]:
    blocks = []
    for block in blocks_of(rows):
        if is_standings(block, sheet):
            sheet.notice(f"Left out the table at row {block.header.line}: {STANDINGS}.")
        else:
            blocks.append(uncrossed(with_whole_names(block, sheet), sheet))
    return joined_pages(blocks, _tables, sheet)


def _is_chat(text: str) -> bool:
    """Its stamps may have commas or tabs, and its messages be bare scores."""
    start = text[:20_000]
    if not may_be_chat(start):
        return False
    from ginnykub.records.chat_lines import without_stamps  # its patterns are slow to compile

    lines = lines_of(start, Source(""))
    return without_stamps(lines) is not lines and not _has_names_row(start)


def _has_names_row(text: str) -> bool:
    """As a sheet with a column of times has, and a chat has not."""
    first = text.lstrip().partition("\n")[0]
    return not any(map(str.isdigit, first)) and any(mark in first for mark in DELIMITERS)


def _scores_in(rows: Rows) -> int:
    return sum(whole_number(cell) is not None for _, cells in rows for cell in cells)


def _is_table(rows: Rows, spaced: bool = False) -> bool:
    """A text record may have commas and numbers too, but also has turns."""
    blocks = blocks_of(rows)
    body = [row for block in blocks for row in block.body]
    scored = [row for row in body if not is_remark(row)]
    turns = [
        row
        for row in body
        if is_turn(" ".join(cell for cell in row.cells if cell))
        and sum(map(is_scorelike, row.cells)) < (2 if spaced else 1)
    ]
    has_names = (
        bool(blocks)
        and not is_turn(" ".join(blocks[0].header.cells))
        and not any(
            is_turn(row.text)
            and any(mark in row.text.casefold() for mark in ("across", "down", "=", "swap"))
            for row in blocks[0].above
        )
    )
    return has_names and len(scored) > 2 * len(turns)


def _tables(block: Block, sheet: Sheet) -> list[Scores]:
    columns = Columns(block, sheet)
    if named := scores_by_name(columns):
        return [named]
    if len(columns.numeric) < 2:
        sheet.refuse(
            block.header,
            "A sheet needs scores under two to four names, or a 'player' and a 'score' column.",
        )
    tables = list(scores_by_column(columns))
    for name in (name for table in tables for name in table.players):
        if not name:
            sheet.refuse(block.header, "A column of scores has no name over it. Add the player's.")
        if is_only(name, "score", "total", "date", "note") or (
            is_only(name, "round") and len(name) > 2
        ):
            sheet.refuse(
                block.header, f"{name!r} is no player's name. Put each name over its scores."
            )
    return tables


def _games_of(block: Block, sheet: Sheet) -> Iterator[SheetGame]:
    if not any(not is_remark(row) for row in block.body):
        for row in (*block.above, *block.body):
            sheet.leave_out(row, "it belongs to no game")
        return
    for scores in joined_sides(_tables(block, sheet), block.header, sheet):
        yield from (
            season_games(scores, sheet)
            if is_season(scores, sheet)
            else games_of_turns(scores, sheet)
        )


def _is_setting(row: Row, block: Block) -> bool:
    """The board, the rules and the date at the top of a sheet hold for its later tables too."""
    header = HEADER.fullmatch(" ".join(filter(None, row.cells)))
    key = header[1].casefold() if header else ""
    is_replaced = any(each.text.casefold().startswith(key) for each in block.above)
    return key in ("board", "rules", "date") and not is_replaced


def _draft_of(game: SheetGame, above: list[Row], sheet: Sheet) -> Draft:
    first, players = game.first, game.players
    titles = [row for row in game.remarks if row.line < first.source.line]
    draft = begin_draft([row[:2] for row in (*above, *titles)], first.game, sheet.source)
    line = Line(first.source.line, first.source.text)
    try:
        seats = [draft.seat(name) for name in validate_players(players)]
    except RecordError as error:
        sheet.refuse(first.source, error)
    if first.date:
        draft.others = [(key, text) for key, text in draft.others if key.casefold() != "date"]
        add_header(draft, line, "Date", first.date)
    if game.rounds:
        _add_turns(draft, game, seats)
    for key, text in () if game.rounds else first.extras:
        _add_extra(draft, line, key, text)
    draft.left = {seats[seat]: rack for seat, rack in game.left.items()}
    draft.final = {seats[seat]: total for seat, total in game.final.items()}
    for adjustment in game.adjustments:
        add_header(draft, line, *adjustment_line(adjustment, players).split(": ", 1))
    for row in game.remarks[len(titles) :]:
        _add_remark(draft, row)
    return draft


def _add_turns(draft: Draft, game: SheetGame, seats: list[int]) -> None:
    """A gap between two scores is a turn that scored nothing."""
    keys = list(map(name_key, game.players))
    cells = [
        (row, seat, scores[seat])
        for row, scores in game.rounds
        for seat in ([keys.index(key) for key in row.order] or range(len(seats)))
    ]
    filled = [index for index, (_, _, score) in enumerate(cells) if score is not None]
    cells = cells[filled[0] : filled[-1] + 1] if filled else []
    constant = [
        extra
        for extra in game.first.extras
        if len(game.rounds) > 1 and all(extra in row.extras for row, _ in game.rounds)
    ]
    for key, text in constant:
        _add_extra(draft, Line(game.first.source.line, text), key, text)
    for index, (row, seat, score) in enumerate(cells):
        draft.turn(Line(row.source.line, row.source.text), seats[seat], (), UNKNOWN, score or 0)
        if index + 1 == len(cells) or cells[index + 1][0] is not row:
            for key, text in (extra for extra in row.extras if extra not in constant):
                draft.note(text if not key or is_only(key, "note") else f"{key}: {text}")


def _add_extra(draft: Draft, line: Line, key: str, text: str) -> None:
    """Text beside a game's scores is kept as a header, if its column's name can be one."""
    is_free = key.casefold() not in KEYS or key.casefold() == "rules"
    if (
        HEADER.fullmatch(f"{key}: {text}")
        and is_free
        and not is_only(key, "note")
        and not is_turn(f"{key}: {text}")
    ):
        add_header(draft, line, key, text)
    else:
        draft.note(text if not key or is_only(key, "note") else f"{key}: {text}")


def _add_remark(draft: Draft, row: Row) -> None:
    cells = [cell for cell in row.cells if cell]
    line = Line(row.line, row.text)
    if header := HEADER.fullmatch(" ".join(cells)):
        add_header(draft, line, header[1], ", ".join(cells).partition(":")[2].strip(", "))
    elif is_date(cells[-1]) and not any(key.casefold() == "date" for key, _ in draft.others):
        add_header(draft, line, "Date", cells[-1])
    else:
        draft.note(" ".join(cells))
        draft.notices.append(
            f"Row {row.line} ({row.text[:60]}) has no scores, and is kept as a note."
        )
