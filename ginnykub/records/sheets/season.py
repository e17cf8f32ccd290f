"""A table in which each row is the result of a game."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from statistics import mean, median

from ginnykub.records.names import name_key
from ginnykub.records.sheets.hints import is_only, suggests
from ginnykub.records.sheets.sheet import BIG, ScoreRow, Scores, Sheet, SheetGame, listed
from ginnykub.records.sheets.values import is_broken, is_figure, whole_number, why_no_score
from ginnykub.rules.flow import PLAYERS

_SUMMARY = 10  # rows at the bottom, which may be totals and the like even with no label
_TURN = 100  # few turns score more


def is_season(scores: Scores, sheet: Sheet) -> bool:
    """By the size of the numbers, and by whether each row has a game or a date of its own."""
    rows = [row for row in scores.rows if any(_totals(row))]
    rows = [row for row in rows if not row.label] or rows
    if not rows:
        return False
    numbers = [number for row in rows for number in _totals(row) if number]
    first, usual = mean(filter(None, _totals(rows[0]))), median(numbers)
    keys = [(row.game, row.date) for row in rows if row.game or row.date]
    is_keyed = len(set(keys)) > max(1, len(rows) / 2)
    if not is_keyed and first < 1.5 * BIG and _rises(rows[:6]) >= 6:
        return False  # running totals
    if (first >= BIG or is_keyed) and usual >= BIG:
        return not any(row.running for row in rows) or is_keyed or first >= BIG
    if is_keyed and any(game for game, _ in keys) and len(set(keys)) == len(rows):
        return True
    if not is_keyed and (usual < _TURN or first < _TURN):
        return False
    sums = [
        sum(number or 0 for number in column) for column in zip(*map(_totals, rows), strict=True)
    ]
    choices = {
        "games": f"each row is a game, the first {listed(scores.players, _totals(rows[0]))}",
        "turns": f"the rows are turns, which add up to {listed(scores.players, sums)}",
    }
    question = "These numbers could be the results of games, or the scores of turns."
    return sheet.choose(rows[0].source, question, choices) == "games"


def season_games(scores: Scores, sheet: Sheet) -> Iterator[SheetGame]:
    results: list[list[int | None]] = []
    date, games = "", list[SheetGame]()
    is_running = _is_running(scores, sheet)
    for index, row in enumerate(scores.rows):
        if not row.cells:
            sheet.leave_out(row.source, "it is no result")
            continue
        is_doubtful = row.label or (index >= len(scores.rows) - _SUMMARY and not row.date)
        if is_doubtful and (why := _why_no_game(row, results, games[-1].first if games else row)):
            sheet.leave_out(row.source, why)
            continue
        if row.label and not _has_key(row) and not _is_odd_game(row, scores, sheet):
            sheet.leave_out(row.source, "it has no date or number, as the games have")
            continue
        totals = _present(row, scores.players, sheet)
        if is_running:
            before = [sum(result[seat] or 0 for result in results) for seat in range(len(totals))]
            totals = [
                None if now is None else now - was or None
                for now, was in zip(totals, before, strict=True)
            ]
        seats = [seat for seat, total in enumerate(totals) if total is not None]
        if row.order:
            seats.sort(key=lambda seat: row.order.index(name_key(scores.players[seat])))
        if len(seats) not in PLAYERS:
            sheet.refuse(
                row.source,
                f"A game has 2 to 4 players, and this row has scores for {len(seats)}. "
                "Give each game a row, or a number, of its own.",
            )
        results.append(totals)
        date = row.date or date
        game = SheetGame(
            tuple(scores.players[seat] for seat in seats),
            row._replace(date=date, game=row.game or row.label),
        )
        game.final = {place: totals[seat] or 0 for place, seat in enumerate(seats)}
        game.take_adjustments(row)
        games.append(game)
    yield from games


def _has_key(row: ScoreRow) -> bool:
    return bool(row.date or row.game) or row.number is not None


def _is_odd_game(row: ScoreRow, scores: Scores, sheet: Sheet) -> bool:
    """Words where the other rows have a date or a number: a cup final, or the players' ratings."""
    others = [total for each in scores.rows if _has_key(each) for total in _totals(each) if total]
    if not others:
        return True
    largest = max(abs(total or 0) for total in _totals(row))
    if _is_out_of_scale(largest, max(others)) or is_only(row.label, "venue", "about a player"):
        return False
    choices = {
        "game": f"a game, {listed(scores.players, _totals(row))}",
        "leave-out": "no game",
    }
    return sheet.choose(row.source, f"What is the row {row.label!r}?", choices) == "game"


def _is_out_of_scale(number: int, highest_result: int) -> bool:
    return number > 1.6 * highest_result or number * 10 < highest_result


def _rises(rows: Sequence[ScoreRow]) -> int:
    """How often a player's number rises from row to row; 0 if any falls."""
    columns = (
        [n for n in column if n is not None] for column in zip(*map(_totals, rows), strict=True)
    )
    steps = [later - earlier for column in columns for earlier, later in pairwise(column)]
    return 0 if min(steps, default=0) < 0 else sum(step > 0 for step in steps)


def _totals(row: ScoreRow) -> list[int | None]:
    return [whole_number(cell) for cell in row.cells]


def _present(row: ScoreRow, players: Sequence[str], sheet: Sheet) -> list[int | None]:
    """None for a player who was away."""
    totals = _totals(row)
    for seat, (cell, total) in enumerate(zip(row.cells, totals, strict=True)):
        if total is None and (is_broken(cell) or any(map(str.isdigit, cell)) or "?" in cell):
            sheet.refuse(row.source, why_no_score(cell))
        is_away = total == 0 and sum(map(bool, totals)) >= 2
        if is_away or (total is None and cell.strip("-–—")):
            sheet.notice(f"{cell!r} is taken to mean that a player did not play.")
            totals[seat] = None
    return totals


def _is_running(scores: Scores, sheet: Sheet) -> bool:
    """Whether each row adds a game to the totals of the season so far."""
    rows = [_totals(row) for row in scores.rows if row.cells and not row.label]
    columns = [[n for n in column if n] for column in zip(*rows, strict=True)]
    is_rising = all(column == sorted(column) for column in columns)
    if len(rows) < 3 or not is_rising or not any(c[-1] > 2.2 * c[0] for c in columns if c):
        return False
    choices = {
        "running": "each row is the total of the season so far",
        "games": "each row is the result of one game",
    }
    return sheet.choose(scores.rows[0].source, "The results only ever rise.", choices) == "running"


def _why_no_game(row: ScoreRow, results: list[list[int | None]], previous: ScoreRow) -> str:
    """Of a row of totals, averages, bests or wins."""
    totals = _totals(row)
    is_marked = bool(row.label) or any(
        before and not now
        for before, now in ((previous.game, row.game), (previous.number, row.number))
    )
    columns = [[n for n in column if n is not None] for column in zip(*results, strict=True)]
    pairs = [(total, column) for total, column in zip(totals, columns, strict=False) if column]
    is_keyed = bool(row.game or row.number is not None) and not row.label
    if len(results) >= 2 and not is_keyed:
        for name, work_out in (
            ("totals", sum),
            ("bests", max),
            ("lowest", min),
            ("counts", len),
            ("averages", mean),
        ):
            slack = 1 if name == "averages" else 0
            if all(
                total is not None and abs(total - work_out(column)) <= slack
                for total, column in pairs
            ) and (is_marked or name == "totals" or (totals not in results and not row.date)):
                return f"these are the {name} of the games above"
    has_fraction = any(is_figure(cell) and whole_number(cell) is None for cell in row.cells)
    is_undated = bool(results) and not (row.date or is_keyed)
    if (is_marked or is_undated) and (has_fraction or not any(totals)):
        return "it is no result"
    if results and suggests(row.label, "statistic"):
        return "it is worked out from the games"
    highest = max((n for column in columns for n in column), default=0)
    largest = max(abs(total or 0) for total in totals)
    is_out_of_scale = _is_out_of_scale(largest, highest)
    if results and (is_marked or (is_undated and len(results) >= 3)) and is_out_of_scale:
        return "it is far from the results of single games"
    return (
        "it is a total"
        if results
        and is_only(row.label, "total")
        and name_key(row.label) not in ("final", "finale")
        else ""
    )
