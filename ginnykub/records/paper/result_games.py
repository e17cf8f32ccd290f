"""Deciding which lines of a table of results are games, and who played in each."""

from collections import defaultdict
from collections.abc import Iterator, Sequence

from ginnykub.records.names import name_key
from ginnykub.records.paper.applying import numbers_of
from ginnykub.records.paper.arithmetic import statistic_of
from ginnykub.records.paper.choosing import Chooser, scores_text
from ginnykub.records.paper.labels import is_only, suggests
from ginnykub.records.paper.table import Reading, ScoreLine
from ginnykub.records.paper.values import is_formula_error, is_numeric, whole_number, why_no_score
from ginnykub.rules.flow import PLAYERS

_SUMMARY_LINES = 10  # this many lines at the bottom may be totals and the like
_STATISTIC_REASON = "these are the {} of the games above"
_LIKE_A_GAME = {
    _STATISTIC_REASON.format(x) for x in ("averages", "highest scores", "lowest scores")
}


def games_of_results(
    lines: list[ScoreLine], is_kind_given: bool, chooser: Chooser
) -> Iterator[Reading]:
    """Yield a reading for each line that is a game's result, and leave out the summary lines.

    `is_kind_given` means that the kind of row came from the user, and was not guessed.
    """
    keyed = [line for line in lines if _has_date_or_number(line)]
    usual = keyed or [line for line in lines if not line.label] or lines
    highest = max((n or 0 for line in usual for n in numbers_of(line, line.cells)), default=0)
    is_running = not is_kind_given and _is_running(lines, chooser)
    earlier: dict[str, list[int]] = defaultdict(list)
    date, is_in_summary = "", False
    for index, line in enumerate(lines):
        is_at_bottom = index >= len(lines) - _SUMMARY_LINES
        why = _why_no_game(line, earlier if is_at_bottom else {}, highest, bool(keyed))
        # An ordinary result can equal the averages by chance, so ask unless it stands apart.
        is_like_the_rest = not (keyed or line.label or line.row.after_gap or is_in_summary)
        if why in _LIKE_A_GAME and is_like_the_rest and (is_kind_given or index + 1 < len(lines)):
            why = "" if _ask_if_game(line, chooser) else why
        is_in_summary = bool(why)
        if why:
            chooser.leave_out(line.row, why)
            continue
        if (
            keyed
            and line.label
            and not _has_date_or_number(line)
            and not _ask_if_game(line, chooser)
        ):
            chooser.leave_out(line.row, "it has no date or number, as the games have")
            continue
        totals = _totals_of(line, chooser)
        if is_running:
            gains = {name: total - sum(earlier[name]) for name, total in totals.items()}
            totals = {name: gain for name, gain in gains.items() if gain}
        if len(totals) not in PLAYERS:
            names = ", ".join(totals)[:200] or "nobody"
            chooser.refuse(
                line.row,
                f"A game has 2 to 4 players, and this one has scores for {names}. "
                "Give each game a row, or a number, of its own.",
            )
        for name, total in totals.items():
            earlier[name].append(total)
        date, cells = line.date or date, {name: str(total) for name, total in totals.items()}
        game = line._replace(cells=cells, date=date, game=line.game or line.label)
        yield Reading(tuple(totals), [game], ["result"])


def _has_date_or_number(line: ScoreLine) -> bool:
    return bool(line.date or line.game) or line.number is not None


def _why_no_game(
    line: ScoreLine, earlier: dict[str, list[int]], highest: int, are_keyed: bool
) -> str:
    """Return why a line is not a game's result, or "" if it may be one.

    `earlier` has each player's results above it, and `highest` is the highest ordinary result.
    `are_keyed` means that the table's games have dates or numbers.
    """
    numbers = numbers_of(line, line.cells)
    if not line.cells:
        return "it is not a result"
    if not any(numbers) and not any(map(is_formula_error, line.cells.values())) and 0 in numbers:
        return "every score in it is 0"
    if _has_date_or_number(line) and not line.label:
        return ""
    stands_out = bool(line.label) or are_keyed
    columns = {name: earlier[name] for name in line.cells if name in earlier}
    if max(map(len, columns.values()), default=0) >= 2:
        what = statistic_of(numbers_of(line, columns), list(columns.values()))
        is_repeat = all(n in column for n, column in zip(numbers, columns.values(), strict=False))
        if what and (stands_out or not is_repeat):
            return _STATISTIC_REASON.format(what)
    has_fraction = any(
        is_numeric(cell) and whole_number(cell) is None for cell in line.cells.values()
    )
    largest = max(abs(number or 0) for number in numbers)
    if (stands_out or earlier) and (has_fraction or not largest):
        return "it is not a result"
    if stands_out and (largest > 1.6 * highest or 10 * largest < highest):
        return "it is far from the results of single games"
    is_total = is_only(line.label, "total") and name_key(line.label) not in ("final", "finale")
    if earlier and (is_total or suggests(line.label, "statistic")):
        return "it is worked out from the games"
    return "it is not a result" if is_only(line.label, "venue", "about a player") else ""


def _ask_if_game(line: ScoreLine, chooser: Chooser) -> bool:
    """Ask the user whether a row is a game, such as a cup final, and not ratings or averages."""
    result = scores_text(list(line.cells), numbers_of(line, line.cells))
    choices = {"game": f"a game, {result}", "leave-out": "not a game"}
    return (
        chooser.ask(line.row, f"What is the row {line.label or line.row.text!r}?", choices)
        == "game"
    )


def _totals_of(line: ScoreLine, chooser: Chooser) -> dict[str, int]:
    """Return the totals of those who played in a line's game.

    A player was away if their cell is blank or a word, or is 0 beside two other results.
    """
    totals = {name: whole_number(cell) for name, cell in line.cells.items() if cell}
    others = sum(map(bool, totals.values()))
    for name, total in totals.items():
        cell = line.cells[name]
        if total is None and (is_formula_error(cell) or any(map(str.isdigit, cell)) or "?" in cell):
            chooser.refuse(line.row, why_no_score(cell))
        if (total == 0 and others >= 2) or (total is None and cell.strip("-–—")):
            chooser.notice(f"{cell!r} is taken to mean that a player did not play.")
        elif total == 0:
            chooser.notice(f"Row {line.row.line} counts as a game in which {name} scored 0.")
    return {name: n or 0 for name, n in totals.items() if n or (n == 0 and others < 2)}


def _is_running(lines: Sequence[ScoreLine], chooser: Chooser) -> bool:
    """Return whether the rows are the season's running totals, asking if they only ever rise."""
    columns = defaultdict(list)
    for line in lines:
        for name, cell in line.cells.items():
            if not line.label and (total := whole_number(cell)):
                columns[name].append(total)
    is_rising = all(column == sorted(column) for column in columns.values())
    if not is_rising or not any(len(c) >= 3 and c[-1] > 2.2 * c[0] for c in columns.values()):
        return False
    choices = {
        "running": "each row is the total of the season so far",
        "games": "each row is the result of one game",
    }
    return chooser.ask(lines[0].row, "The results only ever rise.", choices) == "running"
