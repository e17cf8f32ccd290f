"""Compare the stated chances of winning with the share of games that equal bots really win.

Run: python benchmarks/chances.py [--games 100] [--seed 9207]

Every seat has the same bot, which searches briefly and states a chance for each turn that it makes.
Those come from the same playouts and the same model as a review's. The chances of one game rise and
fall together, so the sampling error takes the game as its unit.
"""

import argparse
import random
from functools import partial
from math import sqrt

from advice import NAMES, other_table
from measuring import HASTY

from ginnykub.engine.best_turn import decide
from ginnykub.engine.candidates import action_for
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.record import Heading, Record
from ginnykub.rules.flow import winners
from ginnykub.workers import Workers

Forecasts = list[tuple[float, float]]  # each stated chance, and that player's share of the win
TOLERANCE = 0.05


def forecasts(seed: int, players: int, is_standard: bool, number: int) -> Forecasts:
    heading = Heading(NAMES[:players]) if is_standard else other_table(seed, number, players)
    dealer, chooser = Dealer(Record(heading), new_seed((seed, number))), random.Random(number)
    stated = []
    while not dealer.finished:
        view = dealer.view()
        best = decide(view, HASTY, chooser.getrandbits(40)).estimates[0]
        stated.append((view.seat, best.win_chance))
        dealer.take(action_for(view.position, best.option))
    won = winners(dealer.final)
    return [(chance, (seat in won) / len(won)) for seat, chance in stated]


def report(title: str, games: list[Forecasts]) -> None:
    """Print the share won less the stated chance for each tenth, with its 95% range."""
    cells, misses = [], 0
    for tenth in range(10):
        gaps = [[won - p for p, won in game if min(9, int(10 * p)) == tenth] for game in games]
        count = max(1, sum(map(len, gaps)))
        mean = sum(map(sum, gaps)) / count
        error = 1.96 * sqrt(sum((sum(each) - mean * len(each)) ** 2 for each in gaps)) / count
        misses += abs(mean) > max(TOLERANCE, error)
        cells.append(f"{100 * mean:+.0f}±{100 * error:.0f}")
    print(f"{title}: {' '.join(cells)}; {misses} of 10 are out", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--seed", type=int, default=9207)
    options = parser.parse_args()
    for players, is_standard in ((2, True), (2, False), (3, False), (4, False)):
        play = partial(forecasts, options.seed, players, is_standard)
        tables = "the standard board" if is_standard else "other boards and house rules"
        report(f"{players} players, {tables}", list(Workers(None).map(play, range(options.games))))


if __name__ == "__main__":
    main()
