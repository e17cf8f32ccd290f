"""Estimates of options by playouts. All share their random draws; close ones get more samples."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from ginnykub.engine.effort import Effort
from ginnykub.engine.kernel.games import Playouts
from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.win_model import margins_and_chances
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles

_CLEARLY_BEHIND = 2.5  # standard errors by which an option must trail to be dropped
_PRECISE_ENOUGH = 0.3  # points: a difference known this well needs no more samples
_MOST_SAMPLES = 20_000
_MARGIN = 0  # the first row of a candidate's results; chances and replies follow


class Estimate(NamedTuple):
    """What an option is expected to lead to."""

    option: TurnOption
    margin: float
    win_chance: float
    error: float  # the standard error of `margin`
    loss_error: float  # and of its distance from the best, which shared draws make smaller
    reply: float = 0.0  # what the next player scores in reply


IsSettled = Callable[[float, float], bool]  # given a loss and its standard error


class PlayedTurn(NamedTuple):
    """The turn under review, and the test of whether its loss is known well enough to grade."""

    option: TurnOption
    is_settled: IsSettled


class _Gap(NamedTuple):
    """How far one candidate trails another, on the samples that both have."""

    margin: float
    chance: float
    reply: float
    error: float  # the standard error of `margin`

    @property
    def needs_samples(self) -> bool:
        return self.margin < _CLEARLY_BEHIND * self.error and self.error > _PRECISE_ENOUGH


class _Candidate:
    """An option and the results of its playouts so far, one column for each sample."""

    def __init__(self, view: SeatView, unseen: Tiles, option: TurnOption) -> None:
        self.view = view
        self.option = option
        self.playouts = Playouts(view, unseen, option)
        self.results: Array = np.zeros((3, 0))

    @property
    def samples(self) -> int:
        return int(self.results.shape[1])

    def sample_up_to(self, samples: int, seed: int, rounds: int) -> int:
        """Play the samples that it lacks, and return the work that they took."""
        players = len(self.view.totals)
        outcomes, work = self.playouts.sample(
            seed=seed + self.samples, samples=samples - self.samples, turns=rounds * players
        )
        margins, chances = margins_and_chances(outcomes, players, self.view.seat)
        self.results = np.hstack([self.results, [margins, chances, outcomes["reply"]]])
        return work

    def gap_to(self, leader: "_Candidate") -> _Gap:
        shared = min(self.samples, leader.samples)
        gaps = leader.results[:, :shared] - self.results[:, :shared]
        margin, chance, reply = gaps.mean(axis=1).tolist()
        return _Gap(margin, chance, reply, error=_standard_error(gaps[_MARGIN]))


def estimate_options(
    view: SeatView,
    unseen: Tiles,
    options: list[TurnOption],
    effort: Effort,
    seed: int,
    played: PlayedTurn | None = None,
) -> list[Estimate]:
    """An estimate for each option, best first.

    The options race in rounds of more and more samples, and those that fall behind drop out.
    The `played` one stays in until its grade is settled.
    """
    candidates = [_Candidate(view, unseen, option) for option in options]
    reviewed = next((c for c in candidates if played and c.option == played.option), None)
    # A review goes on sampling a lone leader, because it shows that option's figures.
    least_samples = 16 * effort.first_samples if played else 0
    racing = candidates
    samples, samples_before, work = effort.first_samples, 0, 0
    while True:
        cost = sum(candidate.sample_up_to(samples, seed, effort.rounds) for candidate in racing)
        cost_a_sample = max(1, cost) / len(racing) / (samples - samples_before)
        work += cost
        racing = _front_runners(racing)
        leader = racing[0]
        if played and reviewed and reviewed not in racing:
            gap = reviewed.gap_to(leader)
            if not played.is_settled(gap.margin, gap.error):
                racing.append(reviewed)
        affordable = int((effort.work - work) / (cost_a_sample * len(racing)))
        decided = len(racing) == 1 and samples >= least_samples
        if decided or affordable <= samples // 8 or samples >= _MOST_SAMPLES:
            return _estimates(candidates, leader)
        samples_before = samples
        samples += min(samples * 2 // 3, affordable)


def _front_runners(racing: list[_Candidate]) -> list[_Candidate]:
    """The leader, then those still close to it. A large field loses at least a third."""
    leader, *others = sorted(racing, key=lambda candidate: -candidate.results[_MARGIN].mean())
    rivals = [candidate for candidate in others if candidate.gap_to(leader).needs_samples]
    return [leader, *rivals[: max(2, len(racing) * 2 // 3 - 1)]]


def _estimates(candidates: list[_Candidate], leader: _Candidate) -> list[Estimate]:
    """Best first. One that left the race early is placed by its gap to the leader until then."""
    margin, chance, reply = leader.results.mean(axis=1).tolist()
    others = [candidate for candidate in candidates if candidate is not leader]
    estimates = []
    for candidate in (leader, *others):
        gap = candidate.gap_to(leader)
        estimates.append(
            Estimate(
                option=candidate.option,
                margin=min(margin - gap.margin, margin),
                win_chance=min(1.0, max(0.0, chance - gap.chance)),
                error=max(_standard_error(candidate.results[_MARGIN]), gap.error),
                loss_error=gap.error,
                reply=reply - gap.reply,
            )
        )
    return sorted(estimates, key=lambda estimate: -estimate.margin)


def _standard_error(values: Array) -> float:
    return float(values.std(ddof=1) / np.sqrt(len(values)))
