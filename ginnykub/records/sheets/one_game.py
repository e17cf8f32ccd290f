"""A table of turns: where each game's turns end, and its ending begins."""

from collections.abc import Iterator, Sequence
from itertools import takewhile

from ginnykub.records.sheets.endings import (
    MOST_IN_A_RACK,
    EndingRows,
    is_near,
    numbers_of,
    statistic_of,
    subtracts,
    sums_of,
)
from ginnykub.records.sheets.interruptions import with_total_last, without_interruptions
from ginnykub.records.sheets.keyed_games import by_game, own_players
from ginnykub.records.sheets.row_kinds import (
    SHORTEST_GAME,
    columns_of,
    is_plain,
    is_total,
    require_scores,
)
from ginnykub.records.sheets.running import running_rounds
from ginnykub.records.sheets.sheet import BIG, Row, ScoreRow, Scores, Sheet, SheetGame, listed

_WHOLE_GAME = 300  # points for each player


def games_of_turns(scores: Scores, sheet: Sheet) -> Iterator[SheetGame]:
    for rows in by_game(scores.rows):
        players, rows = own_players(scores, rows)
        remarks = [row.source for row in rows if not row.cells]
        rows = [row for row in rows if row.cells]
        while rows:
            game = SheetGame(players, rows[0])
            rows = _read_game(game, rows, sheet)
            end = _titles_start(remarks, rows[0]) if rows else None
            game.remarks = [row for row in remarks if end is None or row.line < end]
            remarks = remarks[len(game.remarks) :]
            yield game


def _titles_start(remarks: list[Row], first: ScoreRow) -> int:
    """The line of the title just above a game's first row, or else of that row."""
    above = [
        row.line for row in remarks if row.line == first.source.line - 1 and ":" not in row.text
    ]
    return above[0] if above else first.source.line


def _read_game(game: SheetGame, rows: list[ScoreRow], sheet: Sheet) -> list[ScoreRow]:
    """Returns the rows that belong to later games."""
    rows = without_interruptions(with_total_last(rows), game, sheet)
    plain = list(takewhile(is_plain, rows))
    labelled = list(takewhile(lambda row: not is_plain(row), rows[len(plain) :]))
    scores = running_rounds(plain, labelled, game.players, sheet) if plain else None
    if scores is None:
        length = _count_rounds(game, plain, bool(labelled), sheet)
        _check_running_column(game, sheet)
    else:
        if adjusted := next((row for row in plain[: len(scores)] if row.adjustments), None):
            problem = "Running totals may have this penalty or bonus in them already."
            sheet.refuse(adjusted.source, f"{problem} If so, delete it; if not, give it a row.")
        game.rounds, length = list(zip(plain, scores, strict=False)), len(scores)
    end = _end_of_ending(game, rows, length)
    ending = _with_last_cells(game, rows[length:end])
    for row in ending:
        require_scores(row, sheet, is_strict=not row.label and not game.rounds)
    EndingRows(ending, game, sheet).read()
    if end == 0:
        sheet.refuse(rows[0].source, "This row is neither a turn nor a result.")
    return rows[end:]


def _count_rounds(game: SheetGame, rows: list[ScoreRow], has_labelled: bool, sheet: Sheet) -> int:
    """Give the game those of these plain rows that are its turns."""
    sums = [0] * len(game.players)
    for at, row in enumerate(rows):
        numbers = numbers_of(row)
        is_tall = sum(filter(None, numbers)) * 2 >= sum(sums) or at + 2 >= len(rows)
        following = numbers_of(rows[at + 1]) if at + 1 < len(rows) else None
        is_racks = (
            at >= 2
            and following is not None
            and any(numbers)
            and subtracts(numbers, following, sums) == len(sums)
            and (at + 2 == len(rows) or min(sums) > BIG)
        )
        if is_racks or (row.running and not any(row.cells) and at and row.running != tuple(sums)):
            return at
        is_early = following is not None and sum(sums) < BIG * len(sums) and at < 2 * SHORTEST_GAME
        if is_tall and not is_early and is_total(numbers, rows[:at]):
            return at
        is_last = at + 1 == len(rows) and not has_labelled
        if is_last and not all(row.cells) and _has_ragged_totals(rows):
            game.is_ragged, is_last = True, False
        if is_last and _may_be_total(game, row, rows[:at], sheet):
            return at
        may_be_racks = at + 1 == len(rows) and not game.is_ragged
        if may_be_racks and _stands_apart(row, rows[:at], has_labelled):
            return at
        if _ends_at_gap(game, rows, at, sheet):
            return at
        game.rounds.append(
            (row, [None if not cell else n for cell, n in zip(row.cells, numbers, strict=True)])
        )
        sums = [
            total + (number or 0) for total, number in zip(sums, game.rounds[-1][1], strict=True)
        ]
    return len(rows)


def _stands_apart(row: ScoreRow, above: list[ScoreRow], has_labelled: bool) -> bool:
    """Whether a last row, small enough for racks, alone has no number, or has a rare remark."""
    numbers = [number or 0 for number in numbers_of(row)]
    is_rack_sized = min(numbers) >= 0 and 0 < max(numbers) <= MOST_IN_A_RACK
    if len(above) < 2 or not is_rack_sized or row.order:
        return False
    is_unnumbered = row.number is None and all(each.number is not None for each in above)
    are_remarks_rare = sum(bool(each.extras) for each in above) < len(above) / 2
    return is_unnumbered or (bool(row.extras) and are_remarks_rare and not has_labelled)


def _has_ragged_totals(rows: list[ScoreRow]) -> bool:
    """Whether each column ends in its own total, wherever that column ends."""
    columns = [
        [n for n in column if n is not None] for column in zip(*map(numbers_of, rows), strict=True)
    ]
    return all(map(_ends_in_total, columns))


def _ends_in_total(column: list[int]) -> bool:
    *turns, last = column or [0]
    return (
        len(turns) >= SHORTEST_GAME
        and last > max(turns)
        and last > sum(turns) / 2
        and is_near(last, sum(turns))
    )


def _may_be_total(game: SheetGame, row: ScoreRow, above: list[ScoreRow], sheet: Sheet) -> bool:
    if len(above) < 3 or (row.running and any(row.running)):
        return False
    numbers, columns = numbers_of(row), columns_of(above)
    fits = [
        is_near(number, sum(column)) and (number or 0) > max(column)
        for number, column in zip(numbers, columns, strict=True)
    ]
    is_huge = any(
        (number or 0) > max(BIG, 1.5 * max(column), sum(column) * 0.6)
        for number, column in zip(numbers, columns, strict=True)
    )
    is_unnumbered = (
        row.number is None
        and above[-1].number is not None
        and all(map(is_near, numbers, sums_of(game)))
    )
    if not (all(fits) or is_huge or is_unnumbered):
        return False
    with_it = [total + (number or 0) for total, number in zip(sums_of(game), numbers, strict=True)]
    choices = {
        "total": f"it is the result, {listed(game.players, numbers)}",
        "last-turn": f"it is a round of turns, giving {listed(game.players, with_it)}",
    }
    if sheet.choose(row.source, "The last row could be the total.", choices) == "last-turn":
        return False
    game.said_total = row
    return True


def is_whole_game(rows: Sequence[ScoreRow]) -> bool:
    """Whether they have more points than half a game is likely to."""
    return sum(map(sum, columns_of(rows))) >= _WHOLE_GAME * len(rows[0].cells)


def _ends_at_gap(game: SheetGame, rows: list[ScoreRow], at: int, sheet: Sheet) -> bool:
    row = rows[at]
    is_counted = row.number is not None and at > 0 and rows[at - 1].number is not None
    if not row.source.after_gap or is_counted or min(at, len(rows) - at) < SHORTEST_GAME:
        return False
    if is_whole_game(rows[:at]) and is_whole_game(rows[at:]):
        sheet.notice(f"Another game is taken to start at row {row.source.line}.")
        return True
    choices = {
        "several-games": f"a game ends above it, at {listed(game.players, sums_of(game))}",
        "one-game": "the game goes on",
    }
    return sheet.choose(row.source, "The scores break off here.", choices) == "several-games"


def _end_of_ending(game: SheetGame, rows: list[ScoreRow], start: int) -> int:
    """Plain rows belong to the ending as far as they add up, or are too few to be a game."""
    sums = sums_of(game)
    for at in range(start, len(rows)):
        row = rows[at]
        if not is_plain(row) or row is game.said_total:
            continue
        numbers, near = numbers_of(row), [numbers_of(each) for each in rows[start : at + 2]]
        is_total = all(
            n is None or is_near(n, s) for n, s in zip(numbers, sums, strict=True)
        ) and 2 * sum(filter(None, numbers)) > sum(sums)
        is_racks = any(subtracts(numbers, other, sums) == len(sums) for other in near) and any(
            numbers
        )
        is_few = len(list(takewhile(is_plain, rows[at:]))) < 3
        if not (is_total or is_racks or is_few or statistic_of(row, game)):
            return at
    return len(rows)


def _with_last_cells(game: SheetGame, ending: list[ScoreRow]) -> list[ScoreRow]:
    """Columns of uneven length end in different rows. Their racks and totals join the ending."""
    seats = range(len(game.players))
    totals = _last_cells(game, [True for _ in seats]) if game.is_ragged else None
    racks = _last_cells(game, [(_column(game, seat) or [0])[-1] < 0 for seat in seats])
    if racks and not ending and not totals and any(racks.running):
        totals = racks._replace(
            cells=tuple("" if n is None else str(n) for n in racks.running), running=()
        )
    return [row for row in (racks, totals) if row] + ending


def _column(game: SheetGame, seat: int) -> list[int]:
    return [score for _, scores in game.rounds if (score := scores[seat]) is not None]


def _last_cells(game: SheetGame, taken: list[bool]) -> ScoreRow | None:
    """A row made of these players' last cells, which are then no turns."""
    cells, row = [""] * len(taken), None
    for seat in (seat for seat, is_taken in enumerate(taken) if is_taken):
        row, scores = next(pair for pair in reversed(game.rounds) if pair[1][seat] is not None)
        cells[seat], scores[seat] = str(scores[seat]), None
    return row._replace(cells=tuple(cells), label="") if row else None


def _check_running_column(game: SheetGame, sheet: Sheet) -> None:
    """The scores count. A slip in the totals beside them is pointed out."""
    carried = [0] * len(game.players)
    for row, scores in game.rounds:
        for seat, written in enumerate(row.running):
            carried[seat] += scores[seat] or 0
            if written is not None and written != carried[seat]:
                sheet.notice(
                    f"Row {row.source.line}: {game.players[seat]}'s running total is {written}, "
                    f"but the scores make it {carried[seat]}. The scores count."
                )
                carried[seat] = written
