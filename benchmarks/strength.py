"""How good the engine is: its strength, its chances of winning, and the steadiness of its grades.

Run: python benchmarks/strength.py [strength] [calibration] [reviews] [horizon]
Tuning used seeds below 1000, and none of these does.
"""

import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from measuring import match_between, run_measured

from ginnykub.analysis.review_cache import cached_review
from ginnykub.analysis.simulation import Match, play_game, simulate
from ginnykub.analysis.situations import situations
from ginnykub.archive.catalogue import prepare_to_store
from ginnykub.archive.log import Log
from ginnykub.engine.best_turn import decide, seed_for
from ginnykub.engine.candidates import action_for, shortlist
from ginnykub.engine.effort import EFFORTS
from ginnykub.engine.kernel.games import Playouts
from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.kernel.listing import list_legal
from ginnykub.engine.win_model import margins_and_chances
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.game import Game
from ginnykub.game.record import Heading, Record
from ginnykub.workers import Workers

ALL_CORES = Workers(None)
HASTY = EFFORTS["quick"]._replace(options=8, work=100_000, ending_work=200_000)


def contest(what: str, match: Match, games: int) -> None:
    expert = simulate(match, games, None, ALL_CORES).bots[0]
    print(
        f"{what}, {games} games: wins {expert.win_rate:.1%} {expert.win_rate_interval}, "
        f"margin {expert.mean_margin:+.1f} {expert.margin_interval}",
        flush=True,
    )


def strength() -> None:
    contest("expert against greedy", match_between("expert", "greedy", seed=9001), 1000)


def forecasts(seed: int, number: int) -> list[tuple[float, float]]:
    """Each chance of winning in a hasty expert's game against itself, and what came of it."""
    dealer = Dealer(Record(Heading(("North", "South"))), new_seed((seed, number)))
    made: list[tuple[int, float]] = []
    while not dealer.finished:
        decision = decide(dealer.view(), HASTY, seed_for(seed, number, len(made)))
        made.append((dealer.seat, decision.estimates[0].win_chance))
        dealer.take(action_for(dealer.position, decision.estimates[0].option))
    first_won = 0.5 + float(np.sign(dealer.final[0] - dealer.final[1])) / 2
    won = (first_won, 1 - first_won)
    return [(chance, won[seat]) for seat, chance in made]


def calibration(games: int = 900) -> None:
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
    """Games in which greedy meets expert, and greedy meets random."""
    matches = [match_between(bot, "greedy", seed=9004) for bot in ("expert", "random")]
    same, times, memory = [], [], []
    for number in range(games):
        game = Game.from_events(play_game(matches[number % 2], number).events)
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
    unforced = statistics.mean(kept for kept, grade in same if grade != "forced")
    print(
        f"analyze, {games} games: median {statistics.median(times):.1f} s, "
        f"longest {max(times):.1f} s, peak {max(memory):.0f} MB; grades unchanged with another "
        f"seed: {statistics.mean(kept for kept, _ in same):.1%} of {len(same)}, "
        f"{unforced:.1%} of the unforced"
    )


def horizon(games: int = 4) -> None:
    """How far the gap between two options in short playouts is from that in playouts to the end."""
    match, gaps = match_between("greedy", "greedy", seed=9005), []
    for number in range(games):
        audit = Game.from_events(play_game(match, 2 * number).events).audit
        for _, view, _, _ in list(situations(audit))[1::2]:
            assert view
            unseen, listing = view.unseen(), list_legal(view.position, view.rack)
            options = shortlist(view, unseen, listing, 24)
            if len(options) > 1 and view.box:
                pair = [Playouts(view, unseen, options[at]) for at in (0, len(options) // 2)]
                gaps.append([_gap(pair, view.seat, effort.rounds) for effort in EFFORTS.values()])
    means, variances = np.array(gaps).T
    for index, name in enumerate(list(EFFORTS)[:-1]):
        squares = (means[index] - means[-1]) ** 2 - variances[index] - variances[-1]
        print(f"Bias of {name}, {len(gaps)} decisions: {squares.mean() ** 0.5:.1f} points RMS")


def _gap(pair: list[Playouts], seat: int, rounds: int, samples: int = 2000) -> tuple[float, float]:
    """The mean difference between two options' margins, and the variance of that mean."""

    def margins(playouts: Playouts) -> Array:
        outcomes, _ = playouts.sample(seed=rounds << 20, samples=samples, turns=2 * rounds)
        return margins_and_chances(outcomes, players=2, seat=seat)[0]

    gaps = margins(pair[0]) - margins(pair[1])
    return float(gaps.mean()), float(gaps.var() / samples)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (strength, calibration, reviews, horizon)}
    for name in sys.argv[1:] or parts:
        parts[name]()
