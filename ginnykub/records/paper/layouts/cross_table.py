"""A cross table, with the same names down and across, and one game for each pair of them."""

from collections.abc import Iterator
from itertools import combinations
from statistics import median

from ginnykub.records.names import name_key
from ginnykub.records.paper.columns import Column, of_kind
from ginnykub.records.paper.table import ColumnProposal, Guess, SheetRow, Table
from ginnykub.records.paper.values import whole_number

_LEAST_RESULT = 100  # smaller numbers are wins or match points


def propose(table: Table, columns: list[Column]) -> Iterator[ColumnProposal]:
    """Yield two proposals for a cross table: a player's scores are in a row, or in a column."""
    names, rows = table.headings, _rows_by_column(table, columns)
    meetings = [
        (rows[a].line, names[a], rows[a].cells[b], names[b], rows[b].cells[a])
        for a, b in combinations(rows, 2)
        if whole_number(rows[a].cells[b]) or whole_number(rows[b].cells[a])
    ]
    if not meetings:
        return
    unused = [row.text[:30] for row in table.rows if row not in rows.values()]
    unused += [c.heading for c in columns[1:] if c.cells and c.index not in rows]
    why = f"these parts of the cross table are not games: {', '.join(unused)}" if unused else ""
    guesses = [[Guess("name")], [Guess("score")]] * 2 + [[Guess("skip", why)]]
    header = table.header._replace(cells=["player", "score", "player", "score", "rest"])
    has_scores = median(whole_number(cell) or 0 for _, _, cell, _, _ in meetings) >= _LEAST_RESULT
    doubt = "" if has_scores else "This cross table has no scores. Give each game a row."
    by_row = [SheetRow(line, [a, x, b, y, ""]) for line, a, x, b, y in meetings]
    by_column = [SheetRow(line, [a, y, b, x, ""]) for line, a, x, b, y in meetings]
    for side, games in (("row", by_row), ("column", by_column)):
        one, score, other, against, _ = games[0].cells
        meaning = f"a {side} has its player's scores, as in {one} {score}, {other} {against}"
        word = f"by-{side}" if has_scores else ""
        yield ColumnProposal(word, meaning, 3, Table(table.above, header, games), guesses, doubt)


def _rows_by_column(table: Table, columns: list[Column]) -> dict[int, SheetRow]:
    """Map the index of each player's column to their row, or return {} for any other table."""
    places = {name_key(name): at for at, name in enumerate(table.headings) if at and name}
    for side in of_kind(columns, "text")[:2]:
        keyed = [(places.get(name_key(row.cells[side.index]), 0), row) for row in table.rows]
        keyed = [(at, row) for at, row in keyed if at > side.index]
        has_empty_diagonal = not any(whole_number(row.cells[at]) for at, row in keyed)
        if len(dict(keyed)) == len(keyed) >= 2 and has_empty_diagonal:
            return dict(keyed)
    return {}
