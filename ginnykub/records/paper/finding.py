"""Finding the tables in a sheet: their headings, their titles, and cells that hold two things."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ginnykub.records.cells import Rows
from ginnykub.records.formats.text_lines import header_key
from ginnykub.records.names import name_key
from ginnykub.records.paper.choosing import Chooser
from ginnykub.records.paper.labels import is_only, suggests
from ginnykub.records.paper.layouts.player_rows import counts_up, is_player_row
from ginnykub.records.paper.table import SheetRow, Table
from ginnykub.records.paper.values import SCORE_AND_TOTAL, is_score, is_text, whole_number

_RULED = re.compile(r"[-–—=_:+ ]{3,}|:-+:?|-+:")
_RESULT = re.compile(r"(?=.*[0-9]{3})1?[0-9]{2,3}(?: ?[-–:] ?1?[0-9]{2,3}){1,3}")
_ENDING_KEYS = ("left", "ended", "final", "penalty", "bonus")


def tables_in(sheet: Rows) -> list[Table]:
    """Split a sheet into tables. A repeat of the same headings does not start a new table."""
    rows, tables = _clean_rows(sheet), list[Table]()
    above: list[SheetRow] = []
    was_heading = False
    for at, row in enumerate(rows):
        last = tables[-1] if tables else None
        if _is_heading(row, rows[at + 1 : at + 5], last):
            titles = _take_titles(last, row) if last else above
            if last and not titles and row.cells == last.headings and not _is_transposed(last):
                was_heading = True
            else:
                tables.append(Table(titles, row, []))
        elif last and not _starts_more_players(row, last):
            last.rows.append(row._replace(after_headings=True) if was_heading else row)
            was_heading = False
        elif _has_scores(row):
            header = last.header if last else SheetRow(row.line, [""] * len(row.cells))
            tables.append(Table(_take_titles(last, row) if last else above, header, [row]))
        else:
            above.append(row)
    return [table for table in map(_with_upper_headings, tables) if table.rows]


def parts_of(table: Table, chooser: Chooser) -> list[Table]:
    """Return a table as one or more simple tables.

    Cells that hold several numbers are split, and games that stand side by side are separated.
    """
    table = with_cells_split(_with_whole_names(table, chooser), range(len(table.headings)))
    sides = _sides_of(table)
    names = [name_key(name) for side in sides for name in side.headings if not suggests(name)]
    if len(sides) > 1 and len(set(names)) == len(names) <= 4:
        choices = {"one-game": "they all played together", "several-games": "these are two games"}
        if chooser.ask(table.header, "The players stand in two groups.", choices) == "one-game":
            return [table]
    parts = sides[:1]
    for side in sides[1:]:
        if side.headings == parts[-1].headings:  # it may go on with the same game
            chooser.notice("The columns to the right are read after those on the left.")
            first, *rest = (row for row in side.rows if not row.is_remark)
            parts[-1].rows.extend([first._replace(after_headings=True), *rest])
        else:
            parts.append(side)
    return parts


def _clean_rows(sheet: Rows) -> list[SheetRow]:
    """Return the rows at one width, without comments and ruled lines."""
    width = max((at + 1 for _, cells in sheet for at, c in enumerate(cells) if c), default=0)
    rows, previous = [], 0
    for line, cells in sheet:
        if all(_RULED.fullmatch(cell) for cell in cells if cell):
            continue
        if not (cells[0].startswith("#") and not any(cells[1:]) and not is_score(cells[0])):
            rows.append(
                SheetRow(line, [*cells[:width], *[""] * (width - len(cells))], line > previous + 1)
            )
        previous = line + sum(cell.count("\n") for cell in cells)
    if sum(row.after_gap for row in rows) > max(3, len(rows) * 0.7):  # double spacing
        return [row._replace(after_gap=False) for row in rows]
    return rows


def _is_score_or_result(cell: str) -> bool:
    return is_score(cell) or bool(_RESULT.fullmatch(cell))


def _has_scores(row: SheetRow) -> bool:
    return any(map(_is_score_or_result, row.cells)) and not row.is_remark


def _is_transposed(table: Table) -> bool:
    """Return whether a table has a row for each player, where most have a column."""
    is_counted = not any(table.headings) or counts_up(table.headings[1:])
    return bool(table.rows) and is_counted and is_player_row(table.rows[0])


def _is_heading(row: SheetRow, below: list[SheetRow], last: Table | None) -> bool:
    """Return whether a row has names over scores, or counts the rounds over rows of players."""
    may_count = not last or (row.after_gap and _is_transposed(last))
    if not may_count and any(whole_number(cell) is not None for cell in row.cells):
        return False
    below = [each for each in below if not each.is_remark][:3]
    if row.is_remark or not below or not _has_scores(below[0]):
        return False
    if may_count and counts_up(row.cells[1:]) and is_player_row(below[0]):
        return whole_number(row.cells[0]) is None
    over = [
        c
        for at, c in enumerate(row.cells)
        if c and any(_is_score_or_result(r.cells[at]) for r in below)
    ]
    if not any(map(is_text, over)) or any(whole_number(cell) is not None for cell in over):
        return False
    if not last or {*map(name_key, row.cells)} == {*map(name_key, last.headings)}:
        return True
    # Words under the scores, such as `Won, yes, no` or `North total, South total`, are no headings.
    pairs = zip(row.cells, last.headings, strict=True)
    has_old_names = all(name_key(old) in name_key(new) for new, old in pairs)
    stands_apart = row.after_gap or (bool(last.rows) and last.rows[-1].is_remark)
    begins_alike = name_key(row.cells[0]) == name_key(last.headings[0])
    is_placed = stands_apart or begins_alike or is_score(below[0].cells[0])
    are_names = all(is_text(cell) and any(map(str.isalpha, cell)) for cell in over)
    return len(over) >= 2 and are_names and is_placed and not has_old_names


def _starts_more_players(row: SheetRow, table: Table) -> bool:
    """Return whether a row starts the next game in a table that has a row for each player.

    It does so after a gap or a title, or if its name has come before.
    """
    if len(table.rows) < 2 or not _has_scores(row) or not _is_transposed(table):
        return False
    names = [name_key(next(filter(None, each.cells))) for each in (row, *table.rows[:8])]
    if len(set(names[1:3])) < 2 or max(sum(map(is_score, r.cells)) for r in table.rows[:2]) < 2:
        return False
    return row.after_gap or names[0] in names[1:] or table.rows[-1].is_remark


def _take_titles(table: Table, start: SheetRow) -> list[SheetRow]:
    """Remove and return the last rows of `table` that are titles of the next table, at `start`."""
    titles: list[SheetRow] = []
    while table.rows and not (titles and titles[0].after_gap):
        row = table.rows[-1]
        is_title = row.is_remark and header_key(row.text) not in _ENDING_KEYS
        if not (is_title and (titles or row.after_gap or not start.after_gap)) and (
            titles or not _is_upper_heading(row, start)
        ):
            break
        titles.insert(0, table.rows.pop())
    return titles


def _is_upper_heading(upper: SheetRow, lower: SheetRow) -> bool:
    """Return whether two rows are like `North, , South,` over `Score, Total, Score, Total`."""
    labels, names = [name_key(c) for c in lower.cells if c], [c for c in upper.cells if c]
    are_labels = all(is_only(label, "score", "total", "round") for label in labels)
    is_repeated = are_labels or len(labels) - len(set(labels)) >= 2
    is_directly_above = not (upper.is_remark or lower.after_gap)
    return is_repeated and is_directly_above and all(map(is_text, names))


def _with_upper_headings(table: Table) -> Table:
    """Return the table with its two rows of headings merged into one, if it has two."""
    if not (
        table.above and any(table.headings) and _is_upper_heading(table.above[-1], table.header)
    ):
        return table
    names, cells = table.above[-1].cells, table.headings[:]
    for start, end in pairwise([*(at for at, name in enumerate(names) if name), len(cells)]):
        scores = (at for at in range(start, end) if is_only(cells[at], "score"))
        cells[next(scores, start)] = names[start]  # a name stands over all its player's columns
    return Table(table.above[:-1], table.header._replace(cells=cells), table.rows)


def _with_whole_names(table: Table, chooser: Chooser) -> Table:
    """Return the table with the right names, asking which they are if a word is above each."""
    if not table.above or (upper := table.above[-1]).is_remark or table.header.after_gap:
        return table
    pairs = list(zip(upper.cells, table.headings, strict=True))
    is_over_each = all(bool(a) == bool(b) for a, b in pairs[1:])
    if not is_over_each or any(suggests(a) or a.islower() > b.islower() for a, b in pairs):
        return table
    readings = {
        "both-rows": [f"{a} {b}".strip() for a, b in pairs],
        "upper-row": [a or b for a, b in pairs],
        "lower-row": table.headings,
    }
    choices = {word: ", ".join(filter(None, cells)) for word, cells in readings.items()}
    answer = chooser.ask(upper, "Which rows name the players?", choices)
    if answer == "lower-row":
        return table
    if answer == "upper-row":
        chooser.leave_out(table.header, "the names are above it")
    return Table(table.above[:-1], table.header._replace(cells=readings[answer]), table.rows)


def scores_per_cell(table: Table, at: int) -> int:
    """Return how many scores a cell of a column holds, which is 2 for results like `412-388`."""
    cells = [row.cells[at] for row in table.rows[:80] if row.cells[at]]
    if 2 * sum(bool(_RESULT.fullmatch(cell)) for cell in cells) <= len(cells):
        return 1
    return 1 if is_only(table.headings[at], "date") else max(len(_numbers_in(c)) for c in cells)


def with_cells_split(table: Table, indexes: Sequence[int]) -> Table:
    """Split results such as `412-388`, or scores and totals such as `35/85`, in these columns."""
    for at in reversed(indexes):
        cells, heading = [r.cells[at] for r in table.rows[:80] if r.cells[at]], table.headings[at]
        pairs = sum(bool(SCORE_AND_TOTAL.fullmatch(cell)) for cell in cells)
        if (count := scores_per_cell(table, at)) > 1:
            pattern, headings = _RESULT, ["score"] * count
        elif 2 * pairs > len(cells) and not is_only(heading, "date"):
            pattern, headings = SCORE_AND_TOTAL, [heading, "total"]
        else:
            continue
        rows = []
        for row in table.rows:
            match = pattern.fullmatch(row.cells[at])
            parts = [*(match.groups() or _numbers_in(match[0]))] if match else [row.cells[at]]
            rows.append(
                _with_cell_replaced(row, at, (parts + [""] * len(headings))[: len(headings)])
            )
        table = Table(table.above, _with_cell_replaced(table.header, at, headings), rows)
    return table


def _numbers_in(cell: str) -> list[str]:
    return re.findall("[0-9]+", cell)


def _with_cell_replaced(row: SheetRow, at: int, parts: list[str]) -> SheetRow:
    return row._replace(cells=[*row.cells[:at], *parts, *row.cells[at + 1 :]])


def _sides_of(table: Table) -> list[Table]:
    """Split a table that has games side by side, or return it alone if it has not.

    The cuts are at empty columns, and where the first heading comes again.
    """
    headings, sample = table.headings, [row for row in table.rows[:80] if not row.is_remark]
    used = [bool(name) or any(r.cells[at] for r in sample) for at, name in enumerate(headings)]
    first = next(filter(None, headings), None)
    cuts = [
        at for at, name in enumerate(headings) if used[at] and (name == first or not used[at - 1])
    ]
    sides = []
    for start, end in pairwise([0, *cuts[1:], len(headings)]):
        indexes = [at for at in range(start, end) if used[at]]
        scored = [at for at in indexes if any(is_score(row.cells[at]) for row in sample)]
        if len({name_key(headings[at]) for at in scored if not suggests(headings[at])} - {""}) < 2:
            return [table]
        header, *rows = _select_columns([table.header, *table.rows], indexes)
        sides.append(Table(table.above, header, rows))
    return sides if len(sides) > 1 else [table]


def _select_columns(rows: list[SheetRow], indexes: list[int]) -> Iterator[SheetRow]:
    for row in rows:
        if any(cells := [row.cells[at] for at in indexes]):
            yield row._replace(cells=cells)
