"""Finding the tables of a sheet, and turning each so that its players stand in columns."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from ginnykub.records.cells import Rows
from ginnykub.records.names import name_key
from ginnykub.records.sheets.hints import is_only
from ginnykub.records.sheets.sheet import Block, Row, Sheet
from ginnykub.records.sheets.values import (
    SCORE_AND_TOTAL,
    is_date,
    is_scorelike,
    is_text,
    number_in,
    whole_number,
)
from ginnykub.records.text_lines import HEADER, key_of

_RULED = re.compile(r"[-–—=_:+ ]{3,}")
_RESULT = re.compile(r"(?=.*[0-9]{3})1?[0-9]{2,3}(?: ?[-–:] ?1?[0-9]{2,3}){1,3}")
_ENDING = ("left", "ended", "final", "penalty", "bonus")
_SEARCHED = 30  # rows in which the first table must begin


def blocks_of(table: Rows) -> list[Block]:
    """None if the sheet has no names with scores."""
    rows = _with_results_apart(_tidied(table))
    first = next((at for at, row in enumerate(rows[:_SEARCHED]) if _has_scores(row)), None)
    if first is None:
        return []
    if _has_players_in_rows(rows, first):
        return list(_turned_blocks(rows))
    return [_with_split_cells(block) for block in _upright_blocks(rows)]


def is_remark(row: Row) -> bool:
    """A title, or a header line such as `Rules: free-swap`."""
    filled = [cell for cell in row.cells if cell]
    if len(filled) == 1:
        return not is_scorelike(filled[0]) and not SCORE_AND_TOTAL.fullmatch(filled[0])
    header = HEADER.fullmatch(filled[0])
    if header and (header[2].strip() or not any(map(is_scorelike, filled[1:]))):
        return bool(header[2].strip()) or len(filled) == 2 or is_only(header[1], "player")
    return len(filled) == 2 and is_only(filled[0], "date") and is_date(filled[1])


def _tidied(table: Rows) -> list[Row]:
    """All of one width, with no comment and no ruled line."""
    width = max((at + 1 for _, cells in table for at, c in enumerate(cells) if c), default=0)
    rows, previous = [], 0
    for line, cells in table:
        is_comment = cells[0].startswith("#") and not any(cells[1:]) and not is_scorelike(cells[0])
        if all(_RULED.fullmatch(cell) for cell in cells if cell):
            continue
        if not is_comment:
            padded = [*cells[:width], *[""] * (width - len(cells))]
            rows.append(Row(line, padded, line > previous + 1))
        previous = line + sum(cell.count("\n") for cell in cells)
    if sum(row.after_gap for row in rows) > max(3, len(rows) * 0.7):  # double spacing
        return [row._replace(after_gap=False) for row in rows]
    return rows


def _with_results_apart(rows: list[Row]) -> list[Row]:
    """Beside the players' names, a column of cells such as `412-388` becomes one for each."""
    for at in range(len(rows[0].cells) if rows else 0):
        results = {
            index: re.findall("[0-9]+", row.cells[at])
            for index, row in enumerate(rows)
            if _RESULT.fullmatch(row.cells[at]) and sum(map(is_text, row.cells)) > 2
        }
        if 2 * len(results) >= sum(bool(row.cells[at]) for row in rows) and min(results or [0]):
            width, header = max(map(len, results.values())), min(results) - 1
            results[header] = ["score"] * width
            return [
                _spread(row, at, results.get(index, [row.cells[at]]), width)
                for index, row in enumerate(rows)
            ]
    return rows


def _spread(row: Row, at: int, parts: list[str], width: int) -> Row:
    padding = [""] * (width - len(parts))
    return row._replace(cells=[*row.cells[:at], *parts, *padding, *row.cells[at + 1 :]])


def with_whole_names(block: Block, sheet: Sheet) -> Block:
    """Words just over each name may be a title, or the first names over the surnames."""
    if not block.above or is_remark(upper := block.above[-1]):
        return block
    pairs = list(zip(upper.cells, block.header.cells, strict=True))
    stacked = [(a, b) for a, b in pairs if a]
    is_over_each = all(b for _, b in stacked) and all(a for a, b in pairs[1:] if b)
    is_title = any(
        a[0].islower() != b[:1].islower()
        or number_in(a) is not None
        or is_only(a, "player", "venue", "date", "game", "note")
        for a, b in stacked
    )
    if not is_over_each or is_title or block.header.after_gap:
        return block
    readings = {
        "both-rows": [f"{a} {b}".strip() for a, b in pairs],
        "upper-row": [a or b for a, b in pairs],
        "lower-row": block.header.cells,
    }
    choices = {word: ", ".join(filter(None, cells)) for word, cells in readings.items()}
    answer = sheet.choose(upper, "Which rows name the players?", choices)
    if answer == "lower-row":
        return block
    if answer == "upper-row":
        sheet.leave_out(block.header, "the names are above it")
    return Block(block.above[:-1], block.header._replace(cells=readings[answer]), block.body)


def _is_score(cell: str) -> bool:
    return is_scorelike(cell) or bool(SCORE_AND_TOTAL.fullmatch(cell))


def _has_scores(row: Row) -> bool:
    return any(map(_is_score, row.cells)) and not is_remark(row)


def _is_name(cell: str) -> bool:
    """A bare `x` or `-` is no score up here, and a formula's sign may start a name."""
    return bool(cell) and whole_number(cell) is None and not is_date(cell)


def _names_over(header: Row, below: Sequence[Row]) -> int:
    """How many columns have a name in this row and scores under it."""
    if is_remark(header):
        return 0
    scored = {at for row in below for at, cell in enumerate(row.cells) if _is_score(cell)}
    names = [header.cells[at] for at in scored if header.cells[at]]
    is_header = all(map(_is_name, names)) and any(map(is_text, names))
    return len(names) if is_header else 0


def _upright_blocks(rows: list[Row]) -> Iterator[Block]:
    starts: list[int] = []
    for at, row in enumerate(rows[:-1]):
        is_next = bool(starts) and _starts_another(rows, at, rows[starts[-1]])
        if is_next or (not starts and at < _SEARCHED and _starts_first(row, rows[at + 1 : at + 4])):
            starts.append(at)
    tops = [0] + [_top_of(rows, start) for start in starts[1:]]
    for top, start, end in zip(tops, starts, [*tops[1:], len(rows)], strict=False):
        above, header = rows[top:start], rows[start]
        if above and _is_upper_header(above[-1], header):
            above, header = above[:-1], _joined(above[-1], header)
        yield Block(above, header, rows[start + 1 : end])


def _starts_first(row: Row, below: list[Row]) -> bool:
    below = [each for each in below if not is_remark(each)]
    if not below or not _has_scores(below[0]) or sum(map(bool, row.cells)) < 2:
        return False
    return _names_over(row, below) >= 1


def _starts_another(rows: list[Row], at: int, header: Row) -> bool:
    row = rows[at]
    if not _has_scores(rows[at + 1]) or any(whole_number(c) is not None for c in row.cells[1:]):
        return False
    if set(map(name_key, row.cells)) == set(map(name_key, header.cells)):
        return True
    if (
        not all(map(is_text, filter(None, row.cells)))
        or _names_over(row, rows[at + 1 : at + 4]) < 2
    ):
        return False
    # Not a row such as `Won, yes, no`: it stands apart, or begins as the other header does.
    has_labels = not any(_is_score(each.cells[0]) for each in rows[at - 1 : at + 2 : 2])
    begins_alike = name_key(row.cells[0]) == name_key(header.cells[0])
    return (
        row.after_gap
        or is_remark(rows[at - 1])
        or begins_alike
        or (not has_labels and _is_score(rows[at + 1].cells[0]))
    )


def _top_of(rows: list[Row], start: int) -> int:
    """Where a later table begins, with the titles above it."""
    top = start - 1 if _is_upper_header(rows[start - 1], rows[start]) else start
    while is_remark(rows[top - 1]) and not rows[top].after_gap:
        top -= 1
    if top == start and is_remark(rows[top - 1]) and rows[top - 1].after_gap:
        return top - 1
    return top


def _is_upper_header(upper: Row, lower: Row) -> bool:
    """`North, , South,` over `Score, Total, Score, Total`."""
    labels = [name_key(cell) for cell in lower.cells if cell]
    names = [cell for cell in upper.cells if cell]
    is_repeated = len(labels) - len(set(labels)) >= 2 or all(
        is_only(c, "score", "total", "round") for c in labels
    )
    return (
        is_repeated
        and len(names) >= 2
        and all(map(is_text, names))
        and not is_remark(upper)
        and not all(number_in(name) for name in names)
    )


def _joined(upper: Row, lower: Row) -> Row:
    """Each name goes to the first column under it."""
    return lower._replace(cells=[a or b for a, b in zip(upper.cells, lower.cells, strict=True)])


def _with_split_cells(block: Block) -> Block:
    """A column of cells such as `35/85` becomes two, of scores and of totals."""
    for at in reversed(range(len(block.header.cells))):
        cells = [cell for cell in block.column(at) if cell]
        pairs = sum(bool(SCORE_AND_TOTAL.fullmatch(cell)) for cell in cells)
        if pairs > len(cells) / 2 and not is_only(block.header.cells[at], "date"):
            body = [_split(row, at) for row in block.body]
            names = [*block.header.cells[: at + 1], "total", *block.header.cells[at + 1 :]]
            block = Block(block.above, block.header._replace(cells=names), body)
    return block


def _split(row: Row, at: int) -> Row:
    pair = SCORE_AND_TOTAL.fullmatch(row.cells[at])
    parts = pair.groups() if pair else (row.cells[at], "")
    return row._replace(cells=[*row.cells[:at], *parts, *row.cells[at + 1 :]])


def _counts_up(cells: Sequence[str]) -> bool:
    """Whether most of these labels are dates, or go 1, 2, 3."""
    numbers = [number for cell in cells if (number := number_in(cell)) is not None]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    goes_up = bool(steps) and set(steps) == {1} and 2 * len(numbers) > sum(map(bool, cells)) - 2
    return goes_up or sum(map(is_date, cells)) >= 2


def _name_column(row: Row) -> int:
    return next(at for at, cell in enumerate(row.cells) if cell)


def _is_player_row(row: Row) -> bool:
    at = _name_column(row)
    rest = row.cells[at + 1 :]
    scores = sum(map(is_scorelike, rest))
    return (
        is_text(row.cells[at])
        and scores >= max(1, sum(map(is_text, rest)) + 1)
        and not is_remark(row)
    )


def _has_players_in_rows(rows: list[Row], first: int) -> bool:
    is_counting = _counts_up(rows[first].cells)
    below = [row for row in rows[first + is_counting :][:2] if _is_player_row(row)]
    if len(below) < 2 or name_key(below[0].cells[0] or "a") == name_key(below[1].cells[0] or "b"):
        return False
    if is_counting:
        return True
    if max(sum(map(is_scorelike, row.cells)) for row in below) < 2:
        return False
    if not first or is_remark(header := rows[first - 1]):
        return True
    labels = [row.cells[_name_column(row)] for row in below]
    return _counts_up(header.cells[_name_column(below[0]) + 1 :]) and not _counts_up(labels)


def _turned_blocks(rows: list[Row]) -> Iterator[Block]:
    above: list[Row] = []
    labels: Row | None = None
    players: list[Row] = []
    endings: list[Row] = []
    for row in rows:
        if players and is_remark(row) and key_of(row.text) in _ENDING:
            endings.append(row)
            continue
        is_labels = not is_remark(row) and (_counts_up(row.cells[1:]) or not _is_player_row(row))
        names = {name_key(each.cells[_name_column(each)]) for each in players}
        is_again = name_key(row.cells[_name_column(row)]) in names
        is_new_table = _counts_up(row.cells[1:]) and not is_remark(row)
        if len(players) >= 2 and (is_again or is_new_table or row.after_gap or is_remark(row)):
            yield _turned(above + endings, labels, players)
            above, players, endings = [], [], []
        if is_remark(row):
            above.append(row)
        elif is_labels and not players:
            labels = row
        else:
            players.append(row)
    if players:
        yield _turned(above + endings, labels, players)
    elif above:
        yield Block(above, above[0], [])


def _turned(above: list[Row], labels: Row | None, players: list[Row]) -> Block:
    line, start = players[0].line, _name_column(players[0])
    given = [labels.cells if labels else [""] * len(players[0].cells), *(r.cells for r in players)]
    header, *body = (list(column) for column in list(zip(*given, strict=True))[start:])
    header[0] = "" if is_only(header[0], "player") else header[0]
    if any(map(_is_game_label, (row[0] for row in body))):
        header[0] = "game"
    return Block(above, Row(line, header), [Row(line, cells) for cells in body if any(cells[1:])])


def _is_game_label(label: str) -> bool:
    return is_only(label, "game") and number_in(label) is not None
