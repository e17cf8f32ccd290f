"""A row of scores for each player, as in `North, 50, 35, 70`. It is read transposed."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from ginnykub.records.paper.columns import Column, columns_of, of_kind
from ginnykub.records.paper.labels import is_only, suggests
from ginnykub.records.paper.layouts import player_columns
from ginnykub.records.paper.table import ColumnProposal, SheetRow, Table
from ginnykub.records.paper.values import is_date, is_score, is_text, number_in


def propose(table: Table, columns: list[Column]) -> Iterator[ColumnProposal]:
    """Yield the proposals of `player_columns` for the transposed table, if rows may be players."""
    names = next((column for column in columns if column.kind != "empty"), None)
    rows = [row for row in table.rows if not row.is_remark]
    are_players = len(rows) >= 2 and all(map(is_player_row, rows[:2]))
    if not (names and names.kind == "text" and are_players):
        return
    if len(names.name_keys) < len(rows):
        return
    if has_players_in_rows(table):
        rank = 3
    elif _may_be_names(names) and not of_kind(columns, "date") and of_kind(columns, "number")[1:]:
        rank = 1 + suggests(names.heading, "player")
    else:
        return
    upright = transposed(table, names.index, range(names.index + 1, len(columns)))
    for proposal in player_columns.propose(upright, columns_of(upright)):
        if rank == 3:
            yield proposal._replace(rank=rank)
        else:
            meaning = f"each row has the scores of one player, such as {names.cells[0]}"
            yield proposal._replace(word="players-in-rows", meaning=meaning, rank=rank)
            return


def _may_be_names(column: Column) -> bool:
    is_other = is_only(column.heading, "game", "round", "venue", "note")
    return not is_other and not any(
        is_only(c, "total", "racks", "statistic") for c in column.cells[:2]
    )


def has_players_in_rows(table: Table) -> bool:
    """Return whether a table clearly has a row of scores for each player.

    It then has no headings, or headings that count the rounds.
    """
    rows = [row for row in table.rows[:4] if not row.is_remark][:2]
    if len(rows) < 2 or not all(map(is_player_row, rows)):
        return False
    if any(table.headings):
        return counts_up(table.headings[1:]) and not counts_up([row.cells[0] for row in rows])
    names = {next(filter(None, row.cells)).casefold() for row in rows}
    return len(names) == 2 and max(sum(map(is_score, row.cells)) for row in rows) >= 2


def is_player_row(row: SheetRow) -> bool:
    """Return whether a row is a name followed mostly by scores."""
    name, *rest = filter(None, row.cells)
    return is_text(name) and sum(map(is_score, rest)) > 2 * sum(map(is_text, rest))


def counts_up(cells: Sequence[str]) -> bool:
    """Return whether most of these headings are dates, or go 1, 2, 3."""
    counted = [number_in(cell) for cell in cells if not suggests(cell, "player")]
    numbers = [number for number in counted if number is not None]
    goes_up = {later - earlier for earlier, later in pairwise(numbers)} == {1}
    is_most = 2 * len(numbers) > sum(map(bool, cells)) - 2
    return (goes_up and is_most) or sum(map(is_date, cells)) >= 2


def transposed(table: Table, names: int, scores: Sequence[int]) -> Table:
    """Return a table with a column for each player, made from one with a row for each.

    `names` is the index of the column of names, and `scores` has those of the columns of scores.
    """
    rows = [row for row in table.rows if not row.is_remark]
    remarks = [row for row in table.rows if row.is_remark]
    body = [[table.headings[at], *(row.cells[at] for row in rows)] for at in scores]
    corner = "" if is_only(table.headings[names], "player") else table.headings[names]
    if any(is_only(label, "game") and number_in(label) is not None for label, *_ in body):
        corner = "game"
    line = rows[0].line if rows else table.header.line
    header = SheetRow(line, [corner, *(row.cells[names] for row in rows)])
    return Table([*table.above, *remarks], header, [SheetRow(line, c) for c in body if any(c[1:])])
