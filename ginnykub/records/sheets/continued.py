"""A game that goes on in another table: on the next page, or beside the first."""

from collections.abc import Callable

from ginnykub.records.sheets.endings import numbers_of
from ginnykub.records.sheets.one_game import games_of_turns, is_whole_game
from ginnykub.records.sheets.season import is_season
from ginnykub.records.sheets.sheet import Block, Row, ScoreRow, Scores, Sheet

TablesOf = Callable[[Block, Sheet], list[Scores]]


def joined_pages(blocks: list[Block], tables_of: TablesOf, sheet: Sheet) -> list[Block]:
    """The names may be repeated at the top of each page of one game."""
    joined = blocks[:1]
    for block in blocks[1:]:
        if whole := _as_one(joined[-1], block, tables_of, sheet):
            joined[-1] = whole
        else:
            joined.append(block)
    return joined


def joined_sides(tables: list[Scores], header: Row, sheet: Sheet) -> list[Scores]:
    """Rounds 6 to 10 may stand beside rounds 1 to 5."""
    joined = tables[:1]
    for table in tables[1:]:
        last = joined[-1]
        if last.players == table.players and _goes_on_beside(last, table, header, sheet):
            sheet.notice("The game is taken to go on in the columns to the right.")
            joined[-1] = last._replace(rows=[*last.rows, *_scored(table)])
        else:
            joined.append(table)
    return joined


def _scored(table: Scores) -> list[ScoreRow]:
    return [row for row in table.rows if row.cells]


def _as_one(last: Block, block: Block, tables_of: TablesOf, sheet: Sheet) -> Block | None:
    """Joined tables still come apart at a total, a new name or date, or a count that restarts."""
    if block.header.cells != last.header.cells or not (block.body and last.body):
        return None
    is_turned = block.header.line == block.body[0].line
    trial = Sheet(sheet.source)
    if is_turned or len(tables := tables_of(last, trial)) != 1:
        return None
    earlier, later = tables[0], tables_of(block, trial)[0]
    if carried := _carried_forward(_scored(earlier), _scored(later)):
        for row in carried:
            sheet.leave_out(row, "it carries the totals to the next page")
        for row in block.above:
            sheet.leave_out(row, "the game above it goes on")
    elif block.above or not (_is_keyed(earlier) or _goes_on(earlier, later, block.header, sheet)):
        return None
    lines = {row.line for row in carried}
    above, below = ([row for row in b.body if row.line not in lines] for b in (last, block))
    return last._replace(body=[*above, below[0]._replace(after_gap=False), *below[1:]])


def _carried_forward(earlier: list[ScoreRow], later: list[ScoreRow]) -> list[Row]:
    """The totals so far at the top of a page, and at the foot of the page before."""
    if len(earlier) < 3 or len(later) < 2 or not any(top := numbers_of(later[0])):
        return []
    if top == _sums(earlier):
        return [later[0].source]
    if top == numbers_of(earlier[-1]) == _sums(earlier[:-1]):
        return [earlier[-1].source, later[0].source]
    return []


def _sums(rows: list[ScoreRow]) -> list[int]:
    return [sum(filter(None, column)) for column in zip(*map(numbers_of, rows), strict=True)]


def _is_keyed(table: Scores) -> bool:
    return table.by_name or any(r.number is not None or r.game or r.date for r in _scored(table))


def _goes_on_beside(left: Scores, right: Scores, header: Row, sheet: Sheet) -> bool:
    before, after = ([row.number for row in t.rows if row.number] for t in (left, right))
    if before and after and before != after:
        return after[0] == before[-1] + 1
    has_rows = _scored(left) and _scored(right)
    return bool(has_rows) and not _is_keyed(left) and _goes_on(left, right, header, sheet)


def _goes_on(earlier: Scores, later: Scores, header: Row, sheet: Sheet) -> bool:
    """Where no number or date says so."""
    trial = Sheet(sheet.source)
    if is_season(earlier, trial) or list(games_of_turns(earlier, trial))[-1].final:
        return False
    if any("running totals" in notice for notice in trial.notices):
        return True
    if _scored(later) and is_whole_game(_scored(earlier)) and is_whole_game(_scored(later)):
        return False
    choices = {"several-games": "another game starts", "one-game": "the game goes on"}
    return sheet.choose(header, "The names come again here.", choices) == "one-game"
