"""Check the errors that a review states for its losses, against `deep` reviews and exact values.

Run: python benchmarks/advice.py [--decisions 300] [--seed 9007] [--keep FILE]
The errors in `engine/effort.py` were fitted with seeds below 1000, and its `second_width` was
chosen with seed 9006 too. Use another seed for an independent check.
"""

import argparse
import json
import random
import statistics
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import count
from pathlib import Path
from typing import NamedTuple

from measuring import HASTY

from ginnykub.analysis.situations import Situation, situations
from ginnykub.analysis.turn_review import review_turn
from ginnykub.engine.best_turn import decide
from ginnykub.engine.bots import greedy_bot, random_bot
from ginnykub.engine.candidates import action_for
from ginnykub.engine.effort import EFFORTS, LATE
from ginnykub.engine.ending_search import WIDTH_ERRORS, has_known_cases
from ginnykub.engine.kernel.listing import list_legal
from ginnykub.engine.kernel.solver import EXACT, EndingSolver, OutOfWork
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.game import GameState
from ginnykub.game.record import Action, Heading, Record
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.board import board_from
from ginnykub.rules.house import HOUSE_RULES, HouseRules
from ginnykub.rules.listing import TurnOption
from ginnykub.workers import Workers

NAMES = ("North", "East", "South", "West")
PLAYERS = (2, 2, 2, 2, 3, 2, 2, 2, 2, 4)  # The games cycle through these numbers of players.


class Judged(NamedTuple):
    """What a review concluded about one turn."""

    loss: float
    error: float
    grade: str
    is_proven: bool


def hasty_bot(view: SeatView, seed: int) -> Action:
    return action_for(view.position, decide(view, HASTY, seed).estimates[0].option)


def other_table(seed: int, number: int, players: int) -> Heading:
    """Return a heading with its own symmetrical board, and each house rule one time in four."""
    chooser = random.Random(f"table {seed} {number}")
    half = chooser.randint(6, 8)
    plain = chooser.randint(60, 110)
    corner = [chooser.choices(".YGRB", (plain, 8, 5, 6, 3), k=half + 1) for _ in range(half + 1)]
    corner[half][half] = "C"
    for row, column in chooser.sample([(1, 1), (0, half), (half, 0), (2, half - 3)], 2):
        corner[row][column] = "S"
    rows = ["".join(row + row[-2::-1]) for row in corner + corner[-2::-1]]
    rules = HouseRules(*(chooser.random() < 0.25 for _ in HOUSE_RULES))
    return Heading(NAMES[:players], board_from("/".join(rows)), rules)


def mixed_game(seed: int, number: int, heading: Heading) -> GameState:
    """Play a game with a randomly chosen bot for each turn, so that it has losses of every size."""
    chooser = random.Random(f"{seed} {number}")
    dealer = Dealer(Record(heading), new_seed((seed, number)))
    while not dealer.finished:
        bot = chooser.choices([greedy_bot, hasty_bot, random_bot], (9, 7, 4))[0]
        dealer.take(bot(dealer.view(), chooser.getrandbits(40)))
    return GameState.from_events(dealer.events)


def decisions(seed: int, other_tables: bool) -> Iterator[Situation]:
    """Yield two early turns and one late turn from each game. None of them is forced."""
    for number in count():
        early: list[Situation] = []
        late: dict[int, list[Situation]] = {}
        players = PLAYERS[number % len(PLAYERS)]
        heading = other_table(seed, number, players) if other_tables else Heading(NAMES[:players])
        for situation in situations(mixed_game(seed, number, heading).audit):
            view = situation.view
            if view and view.box >= LATE:
                early.append(situation)
            elif view and (view.box or list_legal(view.position, view.rack).total > 1):
                late.setdefault(view.box, []).append(situation)
        if late:
            chooser = random.Random(number)
            yield from chooser.sample(early, 2)
            # Choose the size of the box first, or the many turns with an empty box would dominate.
            yield chooser.choice(chooser.choice(list(late.values())))


def judged(effort: str, situation: Situation) -> Judged:
    """Review one turn with the named effort.

    Each effort has its own seed, so that the reviews being compared have independent samples.
    """
    assert situation.view
    players, seed = NAMES[: len(situation.view.totals)], list(EFFORTS).index(effort)
    turn = review_turn(players, EFFORTS[effort], seed, situation)
    return Judged(turn.loss, turn.loss_error, turn.grade, turn.certainty == "proven")


def references(chosen: list[Situation], keep: Path | None, workers: Workers) -> list[Judged]:
    """Return a `deep` review of each turn, using the file `keep` as a cache if it is given."""
    lines = keep.read_text("utf-8").splitlines() if keep and keep.exists() else []
    found = [Judged(*json.loads(line)) for line in lines[: len(chosen)]]
    for each in workers.map(partial(judged, "deep"), chosen[len(found) :], threads=True):
        found.append(each)
        if keep:
            with keep.open("a", encoding="utf-8") as file:
                print(json.dumps(each), file=file)
    return found


def report(title: str, pairs: list[tuple[Judged, Judged]]) -> None:
    """Print how closely the first review of each pair agrees with the second, a `deep` one."""
    within = sum(abs(own.loss - deep.loss) <= 3 * own.error + 0.05 for own, deep in pairs)
    faults = [deep.grade for own, deep in pairs if own.grade in ("mistake", "blunder")]
    errors = [own.error for own, _ in pairs if not own.is_proven]
    apart = statistics.mean((own.loss - deep.loss) ** 2 for own, deep in pairs) ** 0.5
    print(
        f"{title}: {within} of {len(pairs)} ({within / len(pairs):.1%}) within three errors; "
        f"{len(pairs) - len(errors)} proven; median error {statistics.median(errors or [0]):.1f}; "
        f"{apart:.1f} points RMS from deep; of {len(faults)} mistakes and blunders, deep calls "
        f"{sum(grade in ('best', 'good') for grade in faults)} good or best",
        flush=True,
    )


def report_widths(chosen: list[Situation]) -> None:
    """Print how far the ending search is from the exact value, for each of its narrow widths."""
    misses: dict[int, list[float]] = {width: [] for width in WIDTH_ERRORS if width != EXACT}
    for view in (each.view for each in chosen):
        if view and has_known_cases(view):
            for option in list_legal(view.position, view.rack, top=8).turns():
                with suppress(OutOfWork):
                    exact = _ending_value(view, option, EXACT)[0]
                    for width, found in misses.items():
                        value, is_exact = _ending_value(view, option, width)
                        found += [] if is_exact else [(value - exact) ** 2]
    for width, found in misses.items():
        apart = statistics.mean(found or [0]) ** 0.5
        print(f"Endings at width {width}: {apart:.1f} points RMS from {len(found)} exact values")


def _ending_value(view: SeatView, option: TurnOption, width: int) -> tuple[float, bool]:
    valued = EndingSolver(view, EFFORTS["normal"].ending_work).value(option, width)
    return float(valued.by_case.mean()), valued.is_exact


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--decisions", type=int, default=300)
    parser.add_argument("--seed", type=int, default=9007)
    parser.add_argument("--jobs", type=int)
    parser.add_argument("--keep", type=Path, help="a file that caches this seed's deep reviews")
    parser.add_argument("--other-tables", action="store_true", help="vary boards and house rules")
    options = parser.parse_args()
    workers, series = Workers(options.jobs), decisions(options.seed, options.other_tables)
    chosen = [next(series) for _ in range(options.decisions)]
    if not options.other_tables:
        report_widths(chosen)
    deep = references(chosen, options.keep, workers)
    for effort in ("quick", "normal"):
        own = workers.map(partial(judged, effort), chosen, threads=True)
        pairs = list(zip(own, deep, strict=True))
        report(effort, pairs)
        report(f"  of them, under {LATE} in the box", pairs[2::3])


if __name__ == "__main__":
    main()
