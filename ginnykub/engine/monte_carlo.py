"""Estimates of options by playouts. All share their random draws; close ones get more samples."""

from math import hypot, sqrt
from typing import NamedTuple

import numpy as np

from ginnykub.engine.candidates import Worth
from ginnykub.engine.effort import LATE, Effort
from ginnykub.engine.estimates import Estimate, EstimateRequest, different_ideas
from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.kernel.playouts import Horizon
from ginnykub.engine.kernel.sampling import Deals, Playouts
from ginnykub.engine.win_model import margins_and_chances
from ginnykub.rules.listing import TurnOption

_CLEARLY_BEHIND = 2.5  # standard errors by which an option must trail to be dropped
_PRECISE_ENOUGH = 0.4  # points: a difference known this well needs no more samples
_MOST_SAMPLES = 20_000
_MARGIN = 0  # the first row of a candidate's results; chances, replies and next scores follow
_TO_THE_END = 999  # turns
_ENDING_WORK = 5_000  # for the search of one playout's ending, for each unit of its width
# How far the fitted model is out, in the gap between two swaps and between any other two options.
_SWAPS_DOUBT, _PLAYS_DOUBT = 6.0, 20.0
_ERROR_A_POINT = 0.08  # the method's error grows with the gap


class _Gap(NamedTuple):
    """How far one candidate trails another, on the samples that both have."""

    margin: float
    chance: float
    reply: float
    next_score: float
    error: float  # the standard error of `margin`, by sampling alone

    @property
    def needs_samples(self) -> bool:
        return self.margin < _CLEARLY_BEHIND * self.error and self.error > _PRECISE_ENOUGH


class _Candidate:
    """An option and the results of its playouts so far, one column for each sample."""

    def __init__(self, deals: Deals, option: TurnOption, worth: float, horizon: Horizon) -> None:
        self.option, self._worth = option, worth
        self._view, self._horizon = deals.view, horizon
        self._playouts = Playouts(deals, option)
        self.results: Array = np.zeros((4, 0))

    @property
    def samples(self) -> int:
        return int(self.results.shape[1])

    def sample_up_to(self, samples: int) -> int:
        """Play the samples that it lacks, and return the work that they took."""
        if samples <= self.samples:
            return 0
        outcomes, work = self._playouts.sample(range(self.samples, samples), self._horizon)
        margins, chances = margins_and_chances(outcomes, len(self._view.totals), self._view.seat)
        found = [margins, chances, outcomes["reply"], outcomes["next_score"]]
        self.results = np.hstack([self.results, found])
        return work

    def gap_to(self, leader: "_Candidate") -> _Gap:
        """While the samples are few, the model's own opinion of the two counts as well."""
        shared = min(self.samples, leader.samples)
        gaps = leader.results[:, :shared] - self.results[:, :shared]
        margin, chance, reply, next_score = gaps.mean(axis=1).tolist()
        error = _standard_error(gaps[_MARGIN])
        doubt = _SWAPS_DOUBT if self.option.swapped and leader.option.swapped else _PLAYS_DOUBT
        trust = doubt**2 / (doubt**2 + error**2)
        margin = trust * margin + (1 - trust) * (leader._worth - self._worth)
        return _Gap(margin, chance, reply, next_score, error * trust**0.5)


class Race:
    """Options race in rounds of more and more samples, and those that fall behind drop out."""

    def __init__(self, deals: Deals, worth: Worth, effort: Effort) -> None:
        self._deals, self._worth, self._effort = deals, worth, effort
        is_late, players = deals.view.box < LATE, len(deals.view.totals)
        self._horizon = Horizon(effort.rounds * players)
        if is_late:
            width = effort.width if players == 2 else 0
            self._horizon = Horizon(_TO_THE_END, width, width * _ENDING_WORK)
        self._candidates: list[_Candidate] = []

    def estimates(
        self, options: list[TurnOption], request: EstimateRequest | None
    ) -> list[Estimate]:
        """One for each option, best first. The first option is the one to be explained against."""
        played = [] if not request or request.played is None else [request.played]
        leader = self._run(list(dict.fromkeys(map(self._candidate, options + played))), request)
        if request:
            ranked = (each.option for each in self._estimates(leader))
            shown = [options[0], *different_ideas(ranked, request.ideas), *request.options]
            for option in shown:
                self._catch_up(self._candidate(option), leader)
        return self._estimates(leader)

    def _candidate(self, option: TurnOption) -> _Candidate:
        for candidate in self._candidates:
            if candidate.option == option:
                return candidate
        self._candidates.append(
            _Candidate(self._deals, option, self._worth.of(option), self._horizon)
        )
        return self._candidates[-1]

    def _run(self, racing: list[_Candidate], request: EstimateRequest | None) -> _Candidate:
        """Returns the winner. The turn played stays in until its grade is settled."""
        played = next((c for c in racing if request and c.option == request.played), None)
        # For a person, a lone leader is sampled further, because its figures are shown.
        least_samples = 8 * self._effort.first_samples if request else 0
        samples, samples_before, work = self._effort.first_samples, 0, 0
        while True:
            cost = sum(candidate.sample_up_to(samples) for candidate in racing)
            cost_a_sample = max(1, cost) / len(racing) / (samples - samples_before)
            work += cost
            racing = _front_runners(racing)
            leader = racing[0]
            if request and played and played not in racing:
                gap = played.gap_to(leader)
                if not request.is_settled(gap.margin, gap.error):
                    racing.append(played)
            left = self._effort.work - work - self._deals.work
            affordable = int(left / (cost_a_sample * len(racing)))
            decided = len(racing) == 1 and samples >= least_samples
            if decided or affordable <= samples // 8 or samples >= _MOST_SAMPLES:
                return leader
            samples_before = samples
            samples += min(samples * 2 // 3, affordable)

    def _catch_up(self, candidate: _Candidate, leader: _Candidate) -> None:
        """Enough samples for figures that can be shown, and more while it may be the better."""
        candidate.sample_up_to(min(leader.samples, 6 * self._effort.first_samples))
        while candidate.samples < leader.samples and candidate.gap_to(leader).margin < 0:
            candidate.sample_up_to(min(leader.samples, 2 * candidate.samples))

    def _estimates(self, leader: _Candidate) -> list[Estimate]:
        """Best first. One that left the race early is placed by its gap to the leader till then."""
        leader = _best_of([c for c in self._candidates if c.samples >= leader.samples], leader)
        margin, chance, reply, next_score = leader.results.mean(axis=1).tolist()
        others = [candidate for candidate in self._candidates if candidate is not leader]
        gaps = [candidate.gap_to(leader) for candidate in (leader, *others)]
        # The leader's own loss is unsure as far as another option may be the better one.
        doubt = max(gap.error - max(0, gap.margin) / 3 for gap in gaps)
        estimates = []
        for candidate, gap in zip((leader, *others), gaps, strict=True):
            behind = max(0.0, gap.margin)
            method_error = hypot(self._effort.method_error, _ERROR_A_POINT * behind)
            loss_error = hypot(max(gap.error, doubt), method_error)
            estimates.append(
                Estimate(
                    option=candidate.option,
                    margin=margin - behind,
                    win_chance=min(1.0, max(0.0, chance - gap.chance)),
                    error=hypot(_standard_error(leader.results[_MARGIN]), loss_error),
                    loss_error=loss_error,
                    reply=reply - gap.reply,
                    next_score=None if self._horizon.width else next_score - gap.next_score,
                )
            )
        return sorted(estimates, key=lambda estimate: -estimate.margin)


def _best_of(candidates: list[_Candidate], yardstick: _Candidate) -> _Candidate:
    return min([yardstick, *candidates], key=lambda each: each.gap_to(yardstick).margin)


def _front_runners(racing: list[_Candidate]) -> list[_Candidate]:
    """The leader, then those still close to it. A large field loses at least a third."""
    leader = _best_of(racing, max(racing, key=lambda each: each.results[_MARGIN].mean()))
    gaps = {each: each.gap_to(leader) for each in racing if each is not leader}
    rivals = [each for each in gaps if gaps[each].needs_samples]
    rivals.sort(key=lambda each: gaps[each].margin - gaps[each].error)
    return [leader, *rivals[: max(2, len(racing) * 2 // 3 - 1)]]


def _standard_error(values: Array) -> float:
    deviations = values - values.sum() / len(values)
    return sqrt(deviations @ deviations / (len(values) * max(1, len(values) - 1)))
