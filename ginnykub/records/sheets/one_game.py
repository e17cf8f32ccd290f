"""A table of turns: where each game starts, and where its turns end."""

from collections.abc import Iterator, Sequence
from itertools import dropwhile, takewhile

from ginnykub.records.sheets.endings import (
    MOST_IN_A_RACK,
    EndingRows,
    is_near,
    numbers_of,
    statistic_of,
    subtracts,
    sums_of,
)
from ginnykub.records.sheets.hints import is_only, suggests
from ginnykub.records.sheets.running import running_rounds
from ginnykub.records.sheets.sheet import BIG, Row, ScoreRow, Scores, Sheet, SheetGame, listed
from ginnykub.records.sheets.values import is_broken, is_date, number_in, why_no_score

_WHOLE_GAME = 300  # points for each player
_SHORTEST = 4  # rounds, for a gap to be taken as a possible end of a game


def games_of_turns(scores: Scores, sheet: Sheet) -> Iterator[SheetGame]:
    for rows in _by_game(scores.rows):
        players, rows = _own_players(scores, rows)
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


def _by_game(rows: list[ScoreRow]) -> Iterator[list[ScoreRow]]:
    """A game starts with another name or date, or where the rounds are counted from 1 again."""
    group: list[ScoreRow] = []
    game, date, number = "", "", None
    for row in rows:
        is_restart = row.number is not None and number is not None and row.number <= 1 < number
        is_other = (game and row.game not in ("", game)) or (date and row.date not in ("", date))
        is_titled = bool(row.cells and group and not group[-1].cells) and any(
            r.cells for r in group
        )
        if is_titled:
            row = row._replace(source=row.source._replace(after_gap=True))
        if group and (is_restart or is_other or (is_titled and _is_game_title(group[-1].source))):
            titles = list(takewhile(lambda each: not each.cells, reversed(group)))[::-1]
            yield group[: len(group) - len(titles)]
            group, number = titles, None
        game, date = row.game or game, row.date or date
        number = number if row.number is None else row.number
        group.append(row._replace(game=game, date=date))
    yield group


def _is_game_title(row: Row) -> bool:
    title = row.text.removeprefix("Date").strip(" :|")
    return (
        is_date(title)
        or (is_only(title, "game") and number_in(title) is not None)
        or title.startswith("Game:")
    )


def _own_players(scores: Scores, rows: list[ScoreRow]) -> tuple[tuple[str, ...], list[ScoreRow]]:
    """Without those whose column is empty in this game."""
    seats = [
        s for s in range(len(scores.players)) if any(row.cells and row.cells[s] for row in rows)
    ]
    if len(seats) < 2 or len(seats) == len(scores.players):
        return scores.players, rows

    def narrowed(row: ScoreRow) -> ScoreRow:
        cells = tuple(row.cells[seat] for seat in seats if row.cells)
        return row._replace(
            cells=cells, running=tuple(row.running[s] for s in seats if row.running)
        )

    return tuple(scores.players[seat] for seat in seats), list(map(narrowed, rows))


def _read_game(game: SheetGame, rows: list[ScoreRow], sheet: Sheet) -> list[ScoreRow]:
    """Returns the rows that belong to later games."""
    rows = _without_interruptions(_with_total_last(rows), game, sheet)
    plain = list(takewhile(_is_plain, rows))
    labelled = list(takewhile(lambda row: not _is_plain(row), rows[len(plain) :]))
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
        _require_scores(row, sheet, is_strict=not row.label and not game.rounds)
    EndingRows(ending, game, sheet).read()
    if end == 0:
        sheet.refuse(rows[0].source, "This row is neither a turn nor a result.")
    return rows[end:]


def _with_total_last(rows: list[ScoreRow]) -> list[ScoreRow]:
    """A total may stand above the turns, or beside the name."""
    turns = list(takewhile(_is_plain, rows[1:]))
    is_marked = is_only(rows[0].label, "total", "score") and turns
    if is_marked or (
        _is_plain(rows[0]) and _is_total(numbers_of(rows[0]), turns) and len(turns) >= _SHORTEST
    ):
        return [*turns, rows[0], *rows[1 + len(turns) :]]
    return rows


def _is_plain(row: ScoreRow) -> bool:
    """A row of whole numbers with no label."""
    cells = zip(row.cells, numbers_of(row), strict=True)
    return not row.label and not any(cell and number is None for cell, number in cells)


def _require_scores(row: ScoreRow, sheet: Sheet, is_strict: bool = True) -> None:
    for cell, number in zip(row.cells, numbers_of(row), strict=True):
        if cell and number is None and (is_strict or (is_broken(cell) and not row.label)):
            sheet.refuse(row.source, why_no_score(cell))


def _without_interruptions(rows: list[ScoreRow], game: SheetGame, sheet: Sheet) -> list[ScoreRow]:
    """Among the turns, a subtotal is left out, an adjustment moves down, and a slip is refused."""
    kept, moved, sums = list[ScoreRow](), list[ScoreRow](), [0] * len(game.players)
    for at, row in enumerate(rows):
        is_sum = numbers_of(row) == sums and any(sums) and row.number is None
        if is_sum or not _is_plain(row):
            later = rows[at + 1 :]
            if _has_ended(kept):
                return [*kept, *moved, *rows[at:]]
            if is_sum and _is_subtotal(sums, kept, later):
                sheet.leave_out(row.source, "it is a subtotal")
                continue
            has_more = any(map(_is_plain, later))
            if has_more and suggests(row.label, "penalty", "bonus"):
                moved.append(row)
                continue
            if not row.label and (row.number is not None or any(numbers_of(row)) or has_more):
                _require_scores(row, sheet)
            if row.label and has_more and _is_among_turns(row, kept, later):
                if not _is_labelled_round(row, kept, later, game, sheet):
                    sheet.leave_out(row.source, "it is no turn")
                    continue
                _require_scores(row, sheet)
                row = row._replace(label="", extras=(*row.extras, ("", row.label)))
        kept.append(row)
        sums = [total + (number or 0) for total, number in zip(sums, numbers_of(row), strict=True)]
    at = next((at for at, row in enumerate(kept) if not _is_plain(row)), len(kept))
    return [*kept[:at], *moved, *kept[at:]]


def _has_ended(rows: list[ScoreRow]) -> bool:
    return any(
        not _is_plain(row) or _is_total(numbers_of(row), rows[:at]) for at, row in enumerate(rows)
    )


def _rounds_about(above: Sequence[ScoreRow], later: Sequence[ScoreRow]) -> tuple[int, int]:
    """The numbers of the last round above and of the next below; 0 where there is none."""
    last = next((row.number for row in reversed(above) if row.number), 0)
    return last, next((row.number or 0 for row in later if _is_plain(row)), 0)


def _count_goes_on(above: Sequence[ScoreRow], later: Sequence[ScoreRow]) -> bool:
    last, following = _rounds_about(above, later)
    return 0 < last < following


def _is_subtotal(sums: list[int], above: list[ScoreRow], later: list[ScoreRow]) -> bool:
    """It may come twice: carried forward, and brought forward."""
    rest = list(dropwhile(lambda row: row.number is None and numbers_of(row) == sums, later))
    if not rest or not _is_plain(rest[0]):
        return False
    return _count_goes_on(above, rest) or _is_carried_on(sums, rest)


def _is_among_turns(row: ScoreRow, above: list[ScoreRow], later: list[ScoreRow]) -> bool:
    return not above or _count_goes_on(above, later) or not _could_end(row, later, above)


def _is_labelled_round(
    row: ScoreRow, above: list[ScoreRow], later: list[ScoreRow], game: SheetGame, sheet: Sheet
) -> bool:
    """A rating or a table's number is none, and a handicap is. A total may show which it is."""
    last, following = _rounds_about(above, later)
    if row.number is not None or following == last + 2:
        return True
    if not any(numbers_of(row)) or is_only(row.label, "venue", "about a player"):
        return False
    if above and not following:
        sheet.notice(f"The row {row.source.text!r} counts as a round.")
        return True
    turns = [*above, *takewhile(lambda r: _is_plain(r) and (r.number or not following), later)]
    without, with_it = (list(map(sum, _columns(rows))) for rows in (turns, [row, *turns]))
    written = list(map(numbers_of, later))
    if with_it in written or without in written:
        return with_it in written
    choices = {
        "leave-out": f"no scores, so that the turns give {listed(game.players, without)}",
        "round": f"points that count, giving {listed(game.players, with_it)}",
    }
    return sheet.choose(row.source, f"What is the row {row.source.text!r}?", choices) == "round"


def _could_end(row: ScoreRow, later: Sequence[ScoreRow], above: Sequence[ScoreRow]) -> bool:
    """Whether a labelled row with plain rows after it is more than a turn with a remark."""
    if suggests(row.label, "total", "racks", "statistic"):
        return True
    return any(
        _is_total(numbers_of(each), above) or _is_like_last(each, above)
        for each in (row, *later[:2])
    )


def _is_like_last(row: ScoreRow, above: Sequence[ScoreRow]) -> bool:
    """As a result is, under running totals."""
    last = [number or 0 for number in numbers_of(above[-1])]
    return max(last) > BIG and all(map(is_near, numbers_of(row), last)) and row.label != ""


def _is_carried_on(sums: Sequence[int], later: Sequence[ScoreRow]) -> bool:
    """Whether the next total includes these sums."""
    own = [0] * len(sums)
    for row in later:
        numbers = numbers_of(row)
        both = [a + b for a, b in zip(sums, own, strict=True)]
        if (
            any(own)
            and all(map(is_near, numbers, both))
            and not all(map(is_near, numbers, own))
            and sum(filter(None, numbers)) > max(BIG, sum(both) / 2)
        ):
            return True
        own = [total + (number or 0) for total, number in zip(own, numbers, strict=True)]
    return False


def _columns(rows: Sequence[ScoreRow]) -> list[list[int]]:
    return [
        [number or 0 for number in column] for column in zip(*map(numbers_of, rows), strict=True)
    ]


def _is_total(numbers: Sequence[int | None], above: Sequence[ScoreRow]) -> bool:
    """Beyond doubt: it is the sums, or near them and far above any turn."""
    if len(above) < 2 or max(number or 0 for number in numbers) <= 0:
        return False
    columns = _columns(above)
    if list(numbers) == list(map(sum, columns)):
        return len(above) > 2 and any(sum(map(bool, column)) > 1 for column in columns)
    near = [is_near(number, sum(column)) for number, column in zip(numbers, columns, strict=True)]
    tall = [(number or 0) > max(column) for number, column in zip(numbers, columns, strict=True)]
    is_large = sum(number or 0 for number in numbers) >= BIG * len(numbers)
    return len(above) >= _SHORTEST and all(near) and is_large and sum(tall) >= max(2, len(tall) - 1)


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
        is_early = following is not None and sum(sums) < BIG * len(sums) and at < 2 * _SHORTEST
        if is_tall and not is_early and _is_total(numbers, rows[:at]):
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
        len(turns) >= _SHORTEST
        and last > max(turns)
        and last > sum(turns) / 2
        and is_near(last, sum(turns))
    )


def _may_be_total(game: SheetGame, row: ScoreRow, above: list[ScoreRow], sheet: Sheet) -> bool:
    if len(above) < 3 or (row.running and any(row.running)):
        return False
    numbers, columns = numbers_of(row), _columns(above)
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
    return sum(map(sum, _columns(rows))) >= _WHOLE_GAME * len(rows[0].cells)


def _ends_at_gap(game: SheetGame, rows: list[ScoreRow], at: int, sheet: Sheet) -> bool:
    row = rows[at]
    is_counted = row.number is not None and at > 0 and rows[at - 1].number is not None
    if not row.source.after_gap or is_counted or min(at, len(rows) - at) < _SHORTEST:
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
        if not _is_plain(row) or row is game.said_total:
            continue
        numbers, near = numbers_of(row), [numbers_of(each) for each in rows[start : at + 2]]
        is_total = all(
            n is None or is_near(n, s) for n, s in zip(numbers, sums, strict=True)
        ) and 2 * sum(filter(None, numbers)) > sum(sums)
        is_racks = any(subtracts(numbers, other, sums) == len(sums) for other in near) and any(
            numbers
        )
        is_few = len(list(takewhile(_is_plain, rows[at:]))) < 3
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
