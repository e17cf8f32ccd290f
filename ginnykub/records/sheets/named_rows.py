"""Tables that name the players in their cells, made into tables with a column for each player."""

from collections.abc import Sequence

from ginnykub.records.names import name_key
from ginnykub.records.sheets.columns import Columns
from ginnykub.records.sheets.hints import is_only, suggests
from ginnykub.records.sheets.relations import running_total_of
from ginnykub.records.sheets.score_rows import score_rows
from ginnykub.records.sheets.sheet import BIG, ScoreRow, Scores
from ginnykub.records.sheets.side_columns import (
    points_in,
    racks_to_subtract,
    result_column,
    take_out_adjustments,
)
from ginnykub.records.sheets.values import score_in, whole_number, why_no_score

_Entry = tuple[ScoreRow, dict[str, str]]  # a row, and by each player's name their cell


def scores_by_name(columns: Columns) -> Scores | None:
    """None if it is not such a table."""
    names = _name_columns(columns)
    if not names:
        return None
    numeric, counters, texts = columns.numeric[:], columns.counters[:], columns.texts[:]
    columns.take_out_counters(keep=1)
    if len(names) > 1 and len(scores := _paired_scores(columns, names)) == len(names):
        return _from_pairings(columns, names, scores)
    names.sort(key=lambda at: not is_only(columns.names[at], "player"))
    if (at := result_column(columns)) is not None:
        return _from_single_rows(columns, names[0], at)
    if (at := _only_score(columns, names[0])) is not None:
        columns.numeric.sort(key=lambda other: other != at)
        take_out_adjustments(columns, keep=1)
        return _from_single_rows(columns, names[0], at, racks_to_subtract(columns, at))
    columns.numeric, columns.counters, columns.texts = numeric, counters, texts
    return None


def _name_columns(columns: Columns) -> list[int]:
    """Filled in nearly every row, and not with the names of other columns, as a winner's is."""
    headers = {name_key(columns.names[at]) for at in columns.numeric}
    found = []
    for at in columns.texts:
        cells = [name_key(cell) for cell in columns.cells(at) if cell]
        is_other = is_only(columns.names[at], "note", "venue", "game", "round")
        is_full = len(cells) >= 0.7 * len(columns.rows) or is_only(columns.names[at], "player")
        if is_full and not is_other and headers.isdisjoint(cells):
            found.append(at)
    return found


def _paired_scores(columns: Columns, names: list[int]) -> list[int]:
    """`Player 1, Score 1, Player 2, Score 2`: the same people turn up in either place."""
    people = [set(map(name_key, columns.cells(at))) - {""} for at in names]
    scores = [
        at
        for at in columns.numeric
        if not is_only(columns.names[at], "statistic", "total")
        or suggests(columns.names[at], "score")
    ]
    is_hinted = all(suggests(columns.names[at], "score") for at in scores)
    alternate = all(name + 1 in scores for name in names)
    is_varied = len(set.union(*people)) > 1  # and so not a word for a player who was away
    return scores if is_varied and (is_hinted or alternate or people[0] & people[1]) else []


def _only_score(columns: Columns, names: int) -> int | None:
    """With the players in one column, one other has their scores, and the rest follow from it."""
    numeric = [
        at for at in columns.numeric if not is_only(columns.names[at], "penalty", "bonus", "racks")
    ]
    hinted = [at for at in numeric if is_only(columns.names[at], "score")]
    pairs = [at for at in numeric for total in numeric if _is_running(columns, names, total, at)]
    small = [at for at in numeric if max(abs(n or 0) for n in columns.numbers[at]) <= 4]
    sparse = [at for at in numeric if columns.numbers[at].count(None) > 0.75 * len(columns.sample)]
    large = [at for at in numeric if at not in small + sparse] or numeric
    if pairs or len(large) == 1:
        return (pairs or large)[0]
    if len(hinted) == 1 or (
        is_only(columns.names[names], "player")
        and len(hinted := hinted or [at for at in large if is_only(columns.names[at], "total")])
        == 1
    ):
        return hinted[0]
    return None


def _is_running(columns: Columns, names: int, total: int, scores: int) -> bool:
    cells = [row.cells[names] for row in columns.sample]
    own = [index for index, name in enumerate(cells) if name == cells[0]]
    totals, turns = ([columns.numbers[at][index] for index in own] for at in (total, scores))
    relation = running_total_of(totals, turns) if total != scores else None
    return bool(relation and relation.agreeing >= 2 and len(own) < len(cells))


def _from_pairings(columns: Columns, names: list[int], scores: list[int]) -> Scores:
    _leave_out_others(columns, names, scores)
    entries = []
    for row in score_rows(columns, scores):
        given = {
            row.source.cells[at]: cell
            for at, cell in zip(names, row.cells, strict=False)
            if cell or row.source.cells[at]
        }
        if "" in given or len(given) < sum(map(bool, row.cells)):
            columns.sheet.refuse(row.source, "Each score here needs a player of its own.")
        entries.append((row, given))
    return _pivoted(entries)


def _from_single_rows(
    columns: Columns, names: int, scores: int, racks: int | None = None
) -> Scores:
    """A row is added to until a player comes again, or the game, date or label changes."""
    _leave_out_others(columns, [names], [scores] if racks is None else [scores, racks])
    entries: list[_Entry] = []
    for row in score_rows(columns, [scores]):
        name = row.source.cells[names] if row.cells else ""
        if row.cells and (
            (is_only(name, "total", "statistic") and name_key(name) != "max")
            or (not name and row.label)
        ):
            columns.sheet.leave_out(row.source, "it is no one player's score")
            continue
        if row.cells and not name:
            columns.sheet.refuse(
                row.source, "The 'player' cell is empty. Fill it in, or delete the row."
            )
        if not row.cells:
            entries.append((row, {}))
            continue
        name, label = _name_and_label(name, entries)
        row = _with_side_columns(columns, row._replace(label=row.label or label), name, racks)
        if entries and _continues(*entries[-1], row, name):
            first, given = entries[-1]
            extras = (*first.extras, *(extra for extra in row.extras if extra not in first.extras))
            first = first._replace(extras=extras, adjustments=first.adjustments + row.adjustments)
            entries[-1] = first, given | {name: row.cells[0]}
        else:
            entries.append((row, {name: row.cells[0]}))
    return _pivoted(entries)


def _with_side_columns(columns: Columns, row: ScoreRow, name: str, racks: int | None) -> ScoreRow:
    score = whole_number(row.cells[0])
    if racks is not None and score is not None and (cell := row.source.cells[racks]):
        if (rack := score_in(cell)) is None:
            columns.sheet.refuse(row.source, why_no_score(cell))
        row = row._replace(cells=(str(score - abs(rack)),))
    points = [points_in(columns, row.source, at) for at in columns.adjusting]
    return row._replace(adjustments=tuple((name, each) for each in points if each))


def _name_and_label(cell: str, entries: Sequence[_Entry]) -> tuple[str, str]:
    """`North total` is North's, if North has been met."""
    words = cell.split()
    label = [word for word in words if is_only(word, "total", "racks", "penalty", "bonus")]
    name = " ".join(word for word in words if word not in label).strip(" :")
    is_met = label and any(name in given for _, given in entries[-4:])
    return (name, " ".join(label)) if is_met else (cell, "")


def _continues(first: ScoreRow, given: dict[str, str], row: ScoreRow, name: str) -> bool:
    is_same_game = row.game in ("", first.game) and row.date in ("", first.date)
    is_again = name_key(name) in map(name_key, given)
    is_result = (whole_number(row.cells[0]) or 0) > BIG
    is_restart = not is_result and row.number is not None and row.number < (first.number or 0)
    is_renumbered = (
        is_result
        and len(given) > 1
        and row.number not in (None, first.number, (first.number or 0) + len(given))
    )
    return (
        bool(given)
        and is_same_game
        and row.label == first.label
        and not (is_again or is_restart or is_renumbered or row.source.after_gap)
    )


def _leave_out_others(columns: Columns, names: list[int], scores: list[int]) -> None:
    columns.texts = [at for at in columns.texts if at not in names]
    for at in columns.numeric:
        if at not in scores:
            columns.sheet.notice(
                f"Left out the column {columns.names[at]!r}: the scores are in another."
            )


def _pivoted(entries: list[_Entry]) -> Scores:
    spellings: dict[str, str] = {}
    for _, given in entries:
        for name in given:
            spellings.setdefault(name_key(name), name)
    rows = []
    for row, given in entries:
        by_key = {name_key(name): cell for name, cell in given.items()}
        rows.append(
            row._replace(
                cells=tuple(by_key.get(key, "") for key in spellings) if given else (),
                order=tuple(by_key),
            )
        )
    return Scores(tuple(spellings.values()), rows, by_name=True)
