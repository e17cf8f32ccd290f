"""Weighing options by playouts. They share their random draws, and effort goes to close ones."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ginnykub.engine.effort import Effort
from ginnykub.engine.kernel.games import Playouts
from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.win_model import margins_and_chances
from ginnykub.game.dealer import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles

_CLEAR = 2.5  # standard errors by which an option must trail to be dropped
_FINE = 0.3  # points: a difference known this well needs no more samples
_MOST_SAMPLES = 20_000


class Estimate(NamedTuple):
    option: TurnOption
    margin: float
    win_chance: float
    error: float  # the standard error of `margin`
    loss_error: float  # and of its distance from the best, which shared draws make smaller
    reply: float = 0.0  # what the next player scores in reply


Settled = Callable[[float, float], bool]  # given a loss and its standard error


class _Runner:
    def __init__(self, view: SeatView, unseen: Tiles, option: TurnOption) -> None:
        self.view, self.option, self.playouts = view, option, Playouts(view, unseen, option)
        self.results: Array = np.zeros((3, 0))  # margins, chances and replies, a column a sample

    def extend(self, seed: int, samples: int, rounds: int) -> int:
        view, players, had = self.view, len(self.view.totals), self.results.shape[1]
        outcomes, work = self.playouts.sample(seed + had, samples - had, rounds * players)
        figures = [*margins_and_chances(outcomes, players, view.seat), outcomes["reply"]]
        self.results = np.hstack([self.results, figures])
        return work

    def behind(self, leader: "_Runner") -> tuple[Array, float]:
        """Mean differences on the samples that both have, and the standard error of the first."""
        shared = min(self.results.shape[1], leader.results.shape[1])
        gaps = leader.results[:, :shared] - self.results[:, :shared]
        return gaps.mean(axis=1), _error(gaps[0])


def weigh(
    view: SeatView,
    unseen: Tiles,
    options: list[TurnOption],
    effort: Effort,
    seed: int,
    played: tuple[TurnOption, Settled] | None = None,
) -> list[Estimate]:
    """Best first. The `played` option stays in the race until its grade is settled."""
    runners = [_Runner(view, unseen, option) for option in options]
    watched = [runner for runner in runners if played and runner.option == played[0]]
    racing, samples, had, work = runners, effort.first_samples, 0, 0
    while True:
        cost = sum(runner.extend(seed, samples, effort.rounds) for runner in racing)
        each = max(1, cost) / len(racing) / (samples - had)
        work, had = work + cost, samples
        racing = sorted(racing, key=lambda runner: -runner.results[0].mean())
        leader = racing[0]
        rivals = [runner for runner in racing[1:] if _is_close(*runner.behind(leader))]
        racing = [leader, *rivals[: max(2, len(racing) * 2 // 3 - 1)]]
        for runner in watched:
            gaps, error = runner.behind(leader)
            if runner not in racing and played and not played[1](gaps[0], error):
                racing.append(runner)
        affordable = int((effort.work - work) / (each * len(racing)))
        decided = len(racing) == 1 and (not played or samples >= 16 * effort.first_samples)
        if decided or affordable < samples // 8 + 1 or samples >= _MOST_SAMPLES:
            break
        samples += min(samples * 2 // 3, affordable)
    return _estimates(runners, leader)


def _is_close(gaps: Array, error: float) -> bool:
    return bool(gaps[0] < _CLEAR * error and error > _FINE)


def _estimates(runners: list[_Runner], leader: _Runner) -> list[Estimate]:
    """An option that left the race early is placed by its gap to the leader while both ran."""
    estimates, means = [], leader.results.mean(axis=1)
    for runner in sorted(runners, key=lambda runner: runner is not leader):
        gaps, loss_error = runner.behind(leader)
        margin, chance, reply = (means - gaps).tolist()
        margin, chance = min(margin, float(means[0])), min(1.0, max(0.0, chance))
        error = max(_error(runner.results[0]), loss_error)
        estimates.append(Estimate(runner.option, margin, chance, error, loss_error, reply))
    return sorted(estimates, key=lambda estimate: -estimate.margin)


def _error(values: Array) -> float:
    return float(values.std(ddof=1) / np.sqrt(len(values)))
