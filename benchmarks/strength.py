"""Measure the engine's strength, the accuracy of its win chances and the stability of its grades.

Run: python benchmarks/strength.py [--rival FILE.py:Class] [--games N] [PART ...]
The rival is a bot of your own, such as one that wraps an earlier release. The engine was tuned with
seeds below 1000, so the measurements use higher ones.
"""

import argparse
import statistics
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
from measuring import HASTY, match_between, run_measured

from ginnykub.analysis.review_cache import cached_review
from ginnykub.analysis.simulation import Match, play_game, simulate
from ginnykub.analysis.simulation_summary import bot_results
from ginnykub.app.dealt.bots import bot_seat
from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.store import Log
from ginnykub.engine.best_turn import decide, seed_for
from ginnykub.engine.bots import Strategy, expert_bot
from ginnykub.engine.candidates import action_for
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.game import GameState
from ginnykub.game.record import Action, Heading, Record
from ginnykub.game.secrecy import SeatView
from ginnykub.workers import Workers

ALL_CORES = Workers(None)


class Timed:
    """A wrapper around a strategy that adds up the processor time that it uses."""

    def __init__(self, strategy: Strategy) -> None:
        self.strategy, self.seconds = strategy, 0.0

    def __call__(self, view: SeatView, seed: int) -> Action:
        start = time.process_time()
        action = self.strategy(view, seed)
        self.seconds += time.process_time() - start
        return action


def strength(rival: str, games: int) -> None:
    """Play the expert against a rival, and print its results and the time that each bot used.

    All games are played in this process, so that both bots' times can be read afterwards.
    """
    strategy = bot_seat(rival, may_load=True).strategy
    assert strategy
    heading, bots = Heading(("North", "South")), (Timed(expert_bot), Timed(strategy))
    simulate(Match(heading, (expert_bot, strategy), seed=0), 2, None)  # Compiling is not timed.
    expert = bot_results(simulate(Match(heading, bots, seed=9001), games, None))[0]
    ours, theirs = (bot.seconds / games for bot in bots)
    print(
        f"expert against {rival}, {games} games: wins {expert.win_rate:.1%} "
        f"{expert.win_rate_interval}, margin {expert.mean_margin:+.1f} {expert.margin_interval}; "
        f"{ours:.2f} against {theirs:.2f} s a game, ratio {ours / theirs:.2f}",
        flush=True,
    )


def forecasts(seed: int, number: int) -> list[tuple[float, float]]:
    """Play a game, and return for each turn the mover's estimated win chance and actual result.

    The result is 1 for a win, 0.5 for a draw and 0 for a loss.
    """
    dealer = Dealer(Record(Heading(("North", "South"))), new_seed((seed, number)))
    made: list[tuple[int, float]] = []
    while not dealer.finished:
        decision = decide(dealer.view(), HASTY, seed_for(seed, number, len(made)))
        made.append((dealer.seat, decision.estimates[0].win_chance))
        dealer.take(action_for(dealer.position, decision.estimates[0].option))
    first_won = 0.5 + float(np.sign(dealer.final[0] - dealer.final[1])) / 2
    won = (first_won, 1 - first_won)
    return [(chance, won[seat]) for seat, chance in made]


def calibration(games: int) -> None:
    """Print how often players really won, for each decile of the estimated chance of winning."""
    pairs = [
        pair for game in ALL_CORES.map(partial(forecasts, 9003), range(games)) for pair in game
    ]
    chances, results = np.array(pairs).T
    deciles, gaps = np.minimum(9, (chances * 10).astype(int)), []
    for decile in range(10):
        said, won = (values[deciles == decile].mean() for values in (chances, results))
        gaps.append(100 * abs(said - won))
        print(f"  said {said:.1%}, won {won:.1%}, of {(deciles == decile).sum()} turns")
    print(f"Calibration, {games} games: the worst decile is {max(gaps):.1f} points out", flush=True)


def reviews(games: int = 6) -> None:
    """Print the time and memory of `analyze`, and how many grades stay the same with another seed.

    In the reviewed games, the greedy bot plays the expert and the random bot alternately.
    """
    matches = [match_between(bot, "greedy", seed=9004) for bot in ("expert", "random")]
    same, times, memory = [], [], []
    for number in range(games):
        game = GameState.from_events(play_game(matches[number % 2], number).events)
        with tempfile.TemporaryDirectory() as folder:
            db = Path(folder) / "games.duckdb"
            (log := Log(db)).store([prepare_to_store(game)])
            took, peak = run_measured("analyze", "last", "--db", str(db))
            one, other = (
                cached_review(game, log, seed, workers=ALL_CORES).turns for seed in (0, 1)
            )
        same += [(a.grade == b.grade, a.grade) for a, b in zip(one, other, strict=True)]
        times.append(took)
        memory.append(peak)
    unforced = statistics.mean(is_same for is_same, grade in same if grade != "forced")
    print(
        f"analyze, {games} games: median {statistics.median(times):.1f} s, "
        f"longest {max(times):.1f} s, peak {max(memory):.0f} MB; grades unchanged with another "
        f"seed: {statistics.mean(is_same for is_same, _ in same):.1%} of {len(same)}, "
        f"{unforced:.1%} of the unforced"
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rival", default="greedy")
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("parts", nargs="*", help="strength, calibration or reviews (default: all)")
    options = parser.parse_args()
    parts: dict[str, Callable[[], None]] = {
        "strength": partial(strength, options.rival, options.games),
        "calibration": partial(calibration, options.games),
        "reviews": reviews,
    }
    for name in options.parts or parts:
        parts[name]()
