"""Estimates options by playouts.

All the options share the same random deals, and those that are close to the best get more samples.
"""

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
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption

_CLEARLY_BEHIND = 2.5  # an option is dropped when it trails by this many standard errors
_PRECISE_ENOUGH = 0.4  # a gap whose error is this many points or fewer needs no more samples
_MOST_SAMPLES = 20_000
_CLOSE_CALL = 0.6  # a call is close within this share of the range in which it is unsettled
_MARGIN = 0  # the first row of a candidate's results; chances, replies and next scores follow
_TO_THE_END = 999  # turns
_ENDING_WORK = 5_000  # the budget for searching one playout's ending, for each unit of width
# The standard error of the fitted model's gap between two swaps, and between any other two options.
_SWAPS_MODEL_ERROR, _PLAYS_MODEL_ERROR = 6.0, 20.0
_ERROR_PER_POINT = 0.08  # the method's error grows by this much for each point of a gap


class _Gap(NamedTuple):
    """How far one candidate trails another, on the samples that both have."""

    margin: float
    chance: float
    reply: float
    next_score: float
    error: float  # the standard error of `margin` that is due to sampling

    @property
    def needs_samples(self) -> bool:
        """Return whether more samples are needed to decide between the two candidates."""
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
        """Run playouts until there are this many samples, and return the work that they took."""
        if samples <= self.samples:
            return 0
        outcomes, work = self._playouts.sample(range(self.samples, samples), self._horizon)
        margins, chances = margins_and_chances(outcomes, len(self._view.totals), self._view.seat)
        found = [margins, chances, outcomes["reply"], outcomes["next_score"]]
        self.results = np.hstack([self.results, found])
        return work

    def gap_to(self, leader: "_Candidate") -> _Gap:
        """Return how far this candidate trails the leader, on the samples that both have.

        The margin is blended with the fitted model's estimate, which counts for more while the
        samples are few.
        """
        shared = min(self.samples, leader.samples)
        gaps = leader.results[:, :shared] - self.results[:, :shared]
        margin, chance, reply, next_score = gaps.mean(axis=1).tolist()
        error = _standard_error(gaps[_MARGIN])
        are_swaps = self.option.swapped and leader.option.swapped
        model_error = _SWAPS_MODEL_ERROR if are_swaps else _PLAYS_MODEL_ERROR
        sample_weight = model_error**2 / (model_error**2 + error**2)
        margin = sample_weight * margin + (1 - sample_weight) * (leader._worth - self._worth)
        return _Gap(margin, chance, reply, next_score, error * sample_weight**0.5)


class Race:
    """Compares options in rounds of more and more playouts, dropping those that fall behind."""

    def __init__(self, deals: Deals, worth: Worth, effort: Effort) -> None:
        self._deals, self._worth, self._effort = deals, worth, effort
        self._horizon = _horizon_for(deals.view, effort)
        self._candidates: list[_Candidate] = []

    def estimates(
        self, options: list[TurnOption], request: EstimateRequest | None
    ) -> list[Estimate]:
        """Return an estimate for each option and each that `request` names, best first.

        With a request, the options that will be shown get extra samples. So does the first option,
        because explanations compare the others with it.
        """
        played = [] if not request or request.played is None else [request.played]
        leader = self._run(list(dict.fromkeys(map(self._candidate, options + played))), request)
        if request:
            ranked = (each.option for each in self._estimates(leader))
            shown = [options[0], *different_ideas(ranked, request.ideas), *request.options]
            for option in shown:
                self._catch_up(self._candidate(option), leader)
        return self._estimates(leader)

    def _candidate(self, option: TurnOption) -> _Candidate:
        """Return the candidate for an option, creating it if it is new."""
        for candidate in self._candidates:
            if candidate.option == option:
                return candidate
        self._candidates.append(
            _Candidate(self._deals, option, self._worth.of(option), self._horizon)
        )
        return self._candidates[-1]

    def _run(self, racing: list[_Candidate], request: EstimateRequest | None) -> _Candidate:
        """Run the race, and return its winner. The played turn stays in until it can be graded."""
        played = next((c for c in racing if request and c.option == request.played), None)
        # If a person will see the figures, the leader is sampled further even when it has no rival.
        least_samples = 8 * self._effort.first_samples if request else 0
        samples, samples_before, work = self._effort.first_samples, 0, 0
        while True:
            cost = sum(candidate.sample_up_to(samples) for candidate in racing)
            cost_per_sample = max(1, cost) / len(racing) / (samples - samples_before)
            work += cost
            racing = _front_runners(racing)
            leader = racing[0]
            if request and played and played not in racing:
                gap = played.gap_to(leader)
                if not request.is_settled(gap.margin, gap.error):
                    racing.append(played)
            left = self._effort.work - work - self._deals.work
            may_go_on = left < cost and self._effort.close_call_work
            if may_go_on and request and played and (close := _close_call(racing, played, request)):
                racing, left = close, left + self._effort.close_call_work
            affordable = int(left / (cost_per_sample * len(racing)))
            decided = len(racing) == 1 and samples >= least_samples
            if decided or affordable <= samples // 8 or samples >= _MOST_SAMPLES:
                return leader
            samples_before = samples
            samples += min(samples * 2 // 3, affordable)

    def _catch_up(self, candidate: _Candidate, leader: _Candidate) -> None:
        """Sample a candidate enough to show its figures, and more while it beats the leader."""
        candidate.sample_up_to(min(leader.samples, 6 * self._effort.first_samples))
        while candidate.samples < leader.samples and candidate.gap_to(leader).margin < 0:
            candidate.sample_up_to(min(leader.samples, 2 * candidate.samples))

    def _estimates(self, leader: _Candidate) -> list[Estimate]:
        """Return an estimate for every candidate, best first.

        A candidate that was dropped early is placed by its gap to the leader on the samples that it
        has.
        """
        leader = _best_of([c for c in self._candidates if c.samples >= leader.samples], leader)
        margin, chance, reply, next_score = leader.results.mean(axis=1).tolist()
        others = [candidate for candidate in self._candidates if candidate is not leader]
        gaps = [candidate.gap_to(leader) for candidate in (leader, *others)]
        # Even the leader's loss is uncertain, to the extent that another option may be better.
        leader_error = max(gap.error - max(0, gap.margin) / 3 for gap in gaps)
        estimates = []
        for candidate, gap in zip((leader, *others), gaps, strict=True):
            behind = max(0.0, gap.margin)
            method_error = hypot(self._effort.method_error, _ERROR_PER_POINT * behind)
            loss_error = hypot(max(gap.error, leader_error), method_error)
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


def paired_gaps(
    deals: Deals, better: TurnOption, worse: TurnOption, effort: Effort, counts: range
) -> Array:
    """Return how far one option ends ahead of another in each of the first deals.

    The number of deals is the largest of `counts` that the effort's work allows, or else the first.
    """
    horizon = _horizon_for(deals.view, effort)
    one, other = (_Candidate(deals, option, 0.0, horizon) for option in (better, worse))
    cost = one.sample_up_to(counts.start) + other.sample_up_to(counts.start) + deals.work
    affordable = [count for count in counts if count * cost <= effort.work * counts.start]
    for candidate in (one, other):
        candidate.sample_up_to(max(affordable, default=0))
    gaps: Array = one.results[_MARGIN] - other.results[_MARGIN]
    return gaps


def _horizon_for(view: SeatView, effort: Effort) -> Horizon:
    players = len(view.totals)
    if view.box >= LATE:
        return Horizon(effort.rounds * players)
    width = effort.width if players == 2 else 0
    return Horizon(_TO_THE_END, width, width * _ENDING_WORK)


def _best_of(candidates: list[_Candidate], baseline: _Candidate) -> _Candidate:
    """Return the candidate that does best against the baseline, or else the baseline itself."""
    return min([baseline, *candidates], key=lambda each: each.gap_to(baseline).margin)


def _front_runners(racing: list[_Candidate]) -> list[_Candidate]:
    """Return the leader, followed by the candidates that are still close to it.

    If there are many candidates, at least a third of them are dropped.
    """
    leader = _best_of(racing, max(racing, key=lambda each: each.results[_MARGIN].mean()))
    gaps = {each: each.gap_to(leader) for each in racing if each is not leader}
    rivals = [each for each in gaps if gaps[each].needs_samples]
    rivals.sort(key=lambda each: gaps[each].margin - gaps[each].error)
    return [leader, *rivals[: max(2, len(racing) * 2 // 3 - 1)]]


def _close_call(
    racing: list[_Candidate], played: _Candidate, request: EstimateRequest
) -> list[_Candidate]:
    """Return the candidates on which the played turn's grade still depends, the leader first.

    The list is empty if more samples would be unlikely to change the grade.
    """
    gaps = {each: played.gap_to(each) for each in racing if each is not played}
    loss = max((gap.margin for gap in gaps.values()), default=0)
    deciding = [
        each
        for each, gap in gaps.items()
        if gap.margin + gap.error >= loss
        and not request.is_settled(gap.margin, gap.error * _CLOSE_CALL)
    ]
    return list(dict.fromkeys([racing[0], *deciding, played])) if deciding else []


def _standard_error(values: Array) -> float:
    deviations = values - values.sum() / len(values)
    return sqrt(deviations @ deviations / (len(values) * max(1, len(values) - 1)))
