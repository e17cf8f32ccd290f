"""Splitting a table of turns into games, and choosing the reading of each that adds up."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import product
from math import prod
from typing import NamedTuple

from ginnykub.records import limits
from ginnykub.records.paper.applying import numbers_of, tally_of
from ginnykub.records.paper.arithmetic import is_near
from ginnykub.records.paper.choosing import Chooser, scores_text
from ginnykub.records.paper.kinds import running_length
from ginnykub.records.paper.labels import is_only, suggests
from ginnykub.records.paper.table import Reading, RowRole, ScoreLine
from ginnykub.records.paper.turn_roles import RACKS, SHORTEST_GAME, GameLines, Option
from ginnykub.records.paper.values import is_date, number_in

_WHOLE_GAME = 300  # with this many points for each player, a run of rounds is a whole game
_MOST_READINGS = 250
_FIRST_LOOK = 80  # lines; few games have more, and looking no further keeps the work linear
_MEANINGS = {"turn": "a round of turns", "racks": "the last racks", "total": "the result"}


class _RankedReading(NamedTuple):
    merit: tuple[int, int]
    options: tuple[Option, ...]
    reading: Reading
    result: str


def games_of_turns(lines: list[ScoreLine], kind: str, chooser: Chooser) -> Iterator[Reading]:
    """Yield a reading for each game in a table of turns.

    `kind` is `turns` or `totals` if the user has said which, and otherwise empty.
    """
    for part in _split_at_game_changes(lines):
        scored = _with_totals_in_one_line([line for line in part if line.cells])
        remarks, start = [line for line in part if not line.cells][::-1], 0
        while start < len(scored):
            reading = _next_game(scored, start, kind, chooser)
            start += len(reading.lines)
            # A title just above the next game is that game's.
            end = scored[start].row.line if start < len(scored) else None
            while remarks and (
                end is None or remarks[-1].row.line + (":" not in remarks[-1].row.text) < end
            ):
                remark = remarks.pop()
                at = sum(line.row.line < remark.row.line for line in reading.lines)
                reading.lines.insert(at, remark)
                reading.roles.insert(at, "note")
            yield reading
        for remark in remarks:
            chooser.leave_out(remark.row, "it belongs to no game")


def _split_at_game_changes(lines: list[ScoreLine]) -> Iterator[list[ScoreLine]]:
    """Split the lines at a new game name, date or title, and where the round numbers restart."""
    part: list[ScoreLine] = []
    game, date, number, titles = "", "", 0, 0
    for line in lines:
        if not line.cells:
            part.append(line)
            titles += 1
            continue
        is_restart = line.number is not None and line.number <= 1 < number
        is_other = (game and line.game not in ("", game)) or (date and line.date not in ("", date))
        if len(part) > titles and (is_restart or is_other or (titles and _is_title(part[-1]))):
            yield part[: len(part) - titles]
            part, number = part[len(part) - titles :], 0
        game, date, number = line.game or game, line.date or date, line.number or number
        row = line.row._replace(after_gap=True) if titles else line.row
        part.append(line._replace(row=row, game=game, date=date))
        titles = 0
    yield part


def _is_title(remark: ScoreLine) -> bool:
    title = remark.row.text.removeprefix("Date").strip(" :|")
    is_numbered = is_only(title, "game") and number_in(title) is not None
    return is_date(title) or is_numbered or title.startswith("Game:")


def _with_totals_in_one_line(lines: list[ScoreLine]) -> list[ScoreLine]:
    """Return the lines with the totals under columns of uneven length moved into one last line."""
    if len(lines) <= SHORTEST_GAME or all(lines[-1].cells.values()) or lines[-1].label:
        return lines
    lines, totals = lines[:], {}
    for name in lines[-1].cells:
        column = [(at, n) for at, line in enumerate(lines) if (n := numbers_of(line, [name])[0])]
        *turns, total = [number for _, number in column] or [0]
        if len(turns) < SHORTEST_GAME or total <= max(turns) or not is_near(total, sum(turns)):
            return lines
        totals[name] = column[-1][0]
    last = lines[-1]._replace(
        cells={n: lines[at].cells[n] for n, at in totals.items()}, label="Total"
    )
    for name, at in totals.items():
        lines[at] = lines[at]._replace(cells=lines[at].cells | {name: ""})
    return [*lines, last]


def _next_game(lines: list[ScoreLine], start: int, kind: str, chooser: Chooser) -> Reading:
    """Return the reading of the game that begins at `lines[start]`."""
    for length in (_FIRST_LOOK, limits.TURNS + 1):
        ahead = lines[start : start + length]
        players = _players(ahead, chooser)
        options = _options(ahead, players, kind, chooser)
        if len(options) < length:
            break
    own = ahead[: len(options)]
    reading = _choose_reading(_players(own, chooser), own, options, chooser)
    _require_clear_deductions(reading, chooser)
    _add_notices(reading, options, chooser)
    return reading


def _players(lines: Sequence[ScoreLine], chooser: Chooser) -> tuple[str, ...]:
    """Return the names that played, omitting a column that is blank or has only a total of 0."""
    names = dict.fromkeys(name for line in lines for name in line.cells)
    playing = []
    for name in names:
        numbers = [numbers_of(line, [name])[0] for line in lines]
        if any(numbers) or numbers.count(0) > len(lines) / 2 or len(names) == 2:
            playing.append(name)
        elif any(line.cells.get(name) for line in lines):
            chooser.notice(f"{name!r} has no scores, and is taken not to have played.")
    return tuple(playing or names)


def _options(
    lines: Sequence[ScoreLine], players: Sequence[str], kind: str, chooser: Chooser
) -> list[list[Option]]:
    """Return the possible roles of each line, up to the end of the first game."""
    game = GameLines(lines, players, chooser)
    running = running_length(lines, players, kind, chooser)
    options: list[list[Option]] = []
    for at in range(len(lines)):
        if at < running and game.is_plain(at):
            game.add_round(at, is_running=True)
            options.append([Option("running")])
            game.has_ended = at + 1 == running
            continue
        if not game.has_ended and _ends_at_gap(game, at, chooser):
            break
        if not (possible := game.options(at)):
            if running and sum(filter(None, game.numbers[at])) > 0.8 * sum(game.sums):
                problem = "This row is not a running total, but more follow it. Move it to the end."
                chooser.refuse(lines[at].row, problem)
            break
        options.append(possible)
    return options


def _ends_at_gap(game: GameLines, at: int, chooser: Chooser) -> bool:
    """Return whether a game ends at a gap or headings above the line `at`, asking if unsure."""
    line = game.lines[at]
    is_counted = line.number is not None and game.last_number
    if is_counted or not (line.row.after_gap or line.row.after_headings) or not game.rounds:
        return False
    later = game.plain_run(at)
    is_short = min(game.rounds, len(later)) < (1 if line.row.after_headings else SHORTEST_GAME)
    if is_short or game.numbers[at] == game.sums:
        return False
    points = sum(number or 0 for each in later for number in game.numbers[each])
    if min(sum(game.sums), points) >= _WHOLE_GAME * len(game.players):
        chooser.notice(f"Another game is taken to start at row {line.row.line}.")
        return True
    choices = {
        "several-games": f"a game ends above it, at {scores_text(game.players, game.sums)}",
        "one-game": "the game goes on",
    }
    return chooser.ask(line.row, "The scores break off here.", choices) == "several-games"


def _choose_reading(
    players: tuple[str, ...], lines: list[ScoreLine], options: list[list[Option]], chooser: Chooser
) -> Reading:
    """Return the reading in which the most totals add up, asking if the best ones disagree."""
    doubtful = [at for at, possible in enumerate(options) if len(possible) > 1]
    if prod(len(options[at]) for at in doubtful) > _MOST_READINGS:
        problem = "Too many rows here are neither turns nor totals. Label them, or delete them."
        chooser.refuse(lines[doubtful[0]].row, problem)
    candidates, sure_racks = list[_RankedReading](), max(1, options.count([RACKS]))
    for chosen in product(*options):
        reading = Reading(players, lines[:], [option.role for option in chosen])
        tally = tally_of(reading)
        merit = (tally.exact_totals, -sum(option.is_unlikely for option in chosen))
        if reading.roles.count("racks") <= sure_racks:
            candidates.append(
                _RankedReading(merit, chosen, reading, scores_text(players, tally.result()))
            )
    best = max(each.merit for each in candidates)
    candidates = [each for each in candidates if each.merit == best]
    for at in doubtful:
        choices: dict[str, str] = {}
        for each in candidates:
            meaning = _MEANINGS.get(each.options[at].role, "not part of the game")
            choices.setdefault(each.options[at].word, f"{meaning}, giving {each.result}")
        if len(choices) > 1 and len({each.result for each in candidates}) > 1:
            word = chooser.ask(lines[at].row, f"What is the row {lines[at].row.text!r}?", choices)
            candidates = [each for each in candidates if each.options[at].word == word]
    return candidates[0].reading


def _require_clear_deductions(reading: Reading, chooser: Chooser) -> None:
    """Refuse a second rack for one player, and a penalty or bonus that a total may include."""
    adjusted, racks = Counter[str](), dict[str, int]()
    for line, role in zip(reading.lines, reading.roles, strict=True):
        own = Counter[str]()
        for name, points in line.adjustments:
            own[name] += points
        if own and (role == "running" or (role == "total" and own != adjusted)):
            problem = "These totals may have this penalty or bonus in them already."
            chooser.refuse(line.row, f"{problem} If so, delete it; if not, give it a row.")
        adjusted.update(own if role not in ("total", "skip") else ())
        for name, number in zip(line.cells, numbers_of(line, line.cells), strict=True):
            if role == "racks" and number and racks.setdefault(name, abs(number)) != abs(number):
                chooser.refuse(line.row, f"{name} has two last racks. Write them in one row.")


def _add_notices(reading: Reading, options: list[list[Option]], chooser: Chooser) -> None:
    """Add notices about skipped rows, rows whose role was assumed and wrong running totals."""
    carried = dict.fromkeys(reading.players, 0)
    expected: dict[RowRole, tuple[str, ...]] = {"total": ("total", "score"), "racks": ("racks",)}
    for line, role, possible in zip(reading.lines, reading.roles, options, strict=True):
        if role == "skip":
            is_subtotal = possible[0].word == "subtotal"
            why = "it is a subtotal, as for the next page" if is_subtotal else "it is not a turn"
            chooser.leave_out(line.row, why)
        elif role in expected and not suggests(line.label, *expected[role]):
            chooser.notice(f"Row {line.row.line} is taken as {_MEANINGS[role]}.")
        elif role == "turn" and line.label:
            chooser.notice(f"The row {line.row.text!r} counts as a round.")
        for name, score in zip(carried, numbers_of(line, carried), strict=True):
            carried[name] += (score or 0) * (role == "turn")
            if (
                role == "turn"
                and (written := line.running.get(name, carried[name])) != carried[name]
            ):
                chooser.notice(
                    f"Row {line.row.line}: {name}'s running total is {written}, but the scores "
                    f"make it {carried[name]}. The scores count."
                )
                carried[name] = written
