"""Tables that sum up many games: standings, which hold none, and cross tables."""

from itertools import combinations
from statistics import median

from ginnykub.records.names import name_key
from ginnykub.records.sheets.columns import Columns
from ginnykub.records.sheets.hints import is_only
from ginnykub.records.sheets.sheet import BIG, Block, Row, Sheet
from ginnykub.records.sheets.values import is_scorelike, is_text, number_in, whole_number
from ginnykub.rules.flow import PLAYERS

STANDINGS = "it is a table of standings, which has no results of single games"
_ONE_GAME = range(100, 1500)  # points


def is_standings(block: Block, sheet: Sheet) -> bool:
    """Each player has one row, with the points of several games."""
    columns = Columns(block, Sheet(sheet.source))
    people = _people(columns)
    if not people or columns.dates is not None or _cross_names(block):
        return False
    figures = {at: [number or 0 for number in numbers] for at, numbers in columns.numbers.items()}
    counts = {at: column for at, column in figures.items() if _may_count_games(column)}
    if any(is_only(columns.names[at], "games played") for at in figures):
        return True
    points = [column for column in figures.values() if max(column) >= BIG]
    if len(points) != 1:
        return False
    is_too_much = max(points[0]) >= _ONE_GAME.stop
    is_sum = any(_is_sum_of_games(points[0], count) for count in counts.values())
    if is_sum and (is_too_much or people > max(PLAYERS)):
        return True
    if not (is_sum or is_too_much):
        return False
    choices = {"standings": "they are from several games", "result": "they are one game's result"}
    return sheet.choose(block.header, "What are these points?", choices) == "standings"


def _people(columns: Columns) -> int:
    """How many there are, if the one column of text has another name in each row."""
    if len(columns.texts) != 1:
        return 0
    title, names = columns.names[columns.texts[0]], columns.cells(columns.texts[0])
    are_names = all(map(is_text, names)) and not is_only(title, "game", "round", "note", "venue")
    is_each_once = len(set(map(name_key, names))) == len(names)
    has_one_score = sum(not is_only(columns.names[at], "statistic") for at in columns.numeric) < 2
    has_counts = any(
        max(filter(None, column), default=0) < BIG for column in columns.numbers.values()
    )
    return len(names) if are_names and is_each_once and (has_one_score or has_counts) else 0


def _may_count_games(column: list[int]) -> bool:
    """Not places, which go 1, 2, 3."""
    is_places = sorted(column) == list(range(1, len(column) + 1))
    return min(column) >= 0 and 1 < max(column) < BIG and not is_places


def _is_sum_of_games(points: list[int], games: list[int]) -> bool:
    pairs = zip(points, games, strict=True)
    return all(total // count in _ONE_GAME if count else not total for total, count in pairs)


def _cross_names(block: Block) -> dict[int, Row]:
    """By each player's column, their row. Empty unless the same names run down and across."""
    columns = {name_key(name): at for at, name in enumerate(block.header.cells) if at and name}
    first = min(columns.values(), default=0)
    for side in range(len(block.header.cells) if first else 0):
        keyed = [(columns.get(name_key(row.cells[side])), row) for row in block.body]
        rows = {at: row for at, row in keyed if at is not None and at > side}
        is_each_once = len(rows) == sum(at is not None for at, _ in keyed)
        is_diagonal_empty = not any(whole_number(row.cells[at]) for at, row in rows.items())
        are_names = all(number_in(block.header.cells[at]) is None for at in rows)
        if len(rows) >= 2 and is_each_once and is_diagonal_empty and are_names:
            return rows
    return {}


def uncrossed(block: Block, sheet: Sheet) -> Block:
    """A cross table becomes one with a row for each game. Any other stays as it is."""
    rows, names = _cross_names(block), block.header.cells
    meetings = [
        (rows[a], names[a], rows[a].cells[b], names[b], rows[b].cells[a])
        for a, b in combinations(rows, 2)
        if whole_number(rows[a].cells[b]) or whole_number(rows[b].cells[a])
    ]
    if not meetings:
        return block
    if median(whole_number(cell) or 0 for _, _, cell, _, _ in meetings) < _ONE_GAME.start:
        sheet.refuse(block.header, "This cross table has no scores. Give each game a row.")
    _, one, across, other, down = meetings[0]
    choices = {
        "by-row": f"a row has its player's scores, as in {one} {across}, {other} {down}",
        "by-column": f"a column has them, as in {one} {down}, {other} {across}",
    }
    question = "This is a cross table, with one game for each pair."
    is_by_row = sheet.choose(block.header, question, choices) == "by-row"
    for row in block.body:
        if row not in rows.values():
            sheet.leave_out(row, "it is no player's")
    for at, name in enumerate(names):
        if at not in rows and any(map(is_scorelike, block.column(at))):
            sheet.notice(f"Left out the column {name!r}: it is no player's.")
    body = [
        Row(row.line, [a, across, b, down] if is_by_row else [a, down, b, across])
        for row, a, across, b, down in meetings
    ]
    return Block(block.above, block.header._replace(cells=["player", "score"] * 2), body)
