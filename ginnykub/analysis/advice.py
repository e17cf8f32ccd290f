"""Turns the result of a search into advice: which options to show, their lines of play and why."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from ginnykub.analysis.figures import figures_in, number
from ginnykub.analysis.reasons import NOTABLE, ComparedTurn, GapExplanation
from ginnykub.analysis.results import Advice, LineTurn
from ginnykub.engine.best_turn import SearchResult
from ginnykub.engine.candidates import action_for
from ginnykub.engine.effort import Effort
from ginnykub.engine.ending_search import BestLines
from ginnykub.engine.estimates import Estimate, EstimateRequest, different_ideas
from ginnykub.messages import Message, Notation
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import by_name
from ginnykub.rules.tiles import as_held, in_order, tiles_text

LEAST_ERROR = 0.1  # the smallest error shown for an estimate, since 0 would mean an exact value


class Adviser:
    """Chooses and describes the options to show for one searched decision.

    `played_text` is the turn that was played, exactly as its record writes it.
    """

    def __init__(
        self,
        players: Sequence[str],
        decision: SearchResult,
        request: EstimateRequest,
        effort: Effort,
        played_text: str = "",
    ) -> None:
        self._players, self._decision, self._request = players, decision, request
        self._view, self._played_text = decision.deals.view, played_text
        self.best = decision.estimates[0]
        top = decision.listing.turn(0) if decision.listing.total else None
        self._top = None if top is None else decision.estimate_of(top)
        self._lines = BestLines(self._view, effort.ending_work) if self.best.cases else None
        self._case = self._typical_case()
        self._advice_cache: list[tuple[Estimate, Advice]] = []

    @cached_property
    def shown(self) -> list[Estimate]:
        """Return the options to show, best first.

        They are the best option, those that the user asked about, the top score if it is notably
        higher, and the best option of each other idea.
        """
        estimates, request = self._decision.estimates, self._request
        wanted = [self.best.option, *request.options]
        if self._top and self._top.option.score >= self.best.option.score + NOTABLE:
            wanted.append(self._top.option)
        ranked = [*wanted, *(each.option for each in self._without_duplicates(wanted))]
        chosen = wanted + different_ideas(ranked, request.ideas)
        return [each for each in estimates if each.option in chosen]

    def _without_duplicates(self, wanted: list[TurnOption]) -> list[Estimate]:
        """Return the estimates, with one of each group that has the same tiles, score and margin.

        Such options only put the same tiles somewhere else. One that is `wanted` is preferred.
        """
        estimates, firsts = self._decision.estimates, dict[object, Estimate]()
        for each in sorted(estimates, key=lambda each: each.option not in wanted):
            tiles = in_order(each.option.swapped or as_held(each.option.new.values()))
            firsts.setdefault((tiles, each.option.score, round(each.margin)), each)
        return sorted(firsts.values(), key=lambda each: -each.margin)

    def options(self, explain_all: bool = False) -> tuple[Advice, ...]:
        """Return the advice for each option that is shown, best first.

        Those that the user named have a reason, and with `explain_all` so do the others.
        """
        return tuple(
            self._with_reason(each)
            if explain_all or self._advice(each).named
            else self._advice(each)
            for each in self.shown
        )

    def text_of(self, estimate: Estimate) -> str:
        """Return an option in record notation."""
        return self._advice(estimate).play

    def explain(self, better: Estimate, worse: Estimate, *called: str) -> GapExplanation:
        """Explain why one option is better than another.

        `called` has the phrase that names each of the two in a sentence, such as "the turn played".
        """
        sides = map(ComparedTurn, (better, worse), map(self._advice, (better, worse)), called)
        return GapExplanation(self._players, self._decision.deals, *sides)

    def defend(self, chosen: Estimate, called: str) -> tuple[str, GapExplanation | None]:
        """Explain why a good option does not take the top score, in words and in figures.

        The text is empty if the option gives up hardly any points. `called` names the option in the
        text.
        """
        top = self._top
        if not top or (given_up := top.option.score - chosen.option.score) < NOTABLE:
            return "", None
        against = Notation(self._advice(top).play)
        play = self._advice(chosen).play
        points = number("score gap", given_up, against, play)
        text = Message(called.capitalize(), " gives up ", points, " points now against ", against)
        gap = chosen.margin - top.margin
        if gap < max(1, top.loss_error):
            return Message(text, ", and ends about as well."), None
        why = self.explain(chosen, top, called, "the top score")
        better = number("margin gap", gap, play, against)
        return Message(text, ", and ends ", better, " better. ", why), why

    def _with_reason(self, estimate: Estimate) -> Advice:
        """Return an option's advice, with the reason that it is not the best."""
        advice = self._advice(estimate)
        if estimate is self.best:
            return advice
        gap = self.best.margin - estimate.margin
        if gap < -estimate.loss_error:  # on a partly known rack, the best is the surest option
            return replace(advice, reason="It does better on average, with the rack as sampled.")
        if gap <= estimate.loss_error:
            return replace(advice, reason="It is as good as the best, or too close to tell.")
        why = self.explain(self.best, estimate, "the best turn", "this one")
        behind = number("margin gap", gap, self._advice(self.best).play, advice.play)
        reason = Message("It ends ", behind, " behind the best. ", why)
        return replace(advice, reason=reason, figures=figures_in(reason))

    def _advice(self, estimate: Estimate) -> Advice:
        for known, advice in self._advice_cache:
            if known is estimate:
                return advice
        option = estimate.option
        is_played = option == self._request.played
        advice = Advice(
            play=self._played_text if is_played else str(action_for(self._view.position, option)),
            score=option.score,
            margin=round(estimate.margin, 1),
            win_chance=round(estimate.win_chance, 3),
            error=0.0 if estimate.cases else max(LEAST_ERROR, round(estimate.error, 1)),
            tiles=by_name(option.new),
            named=option in self._request.named,
        )
        if self._lines and estimate.cases and (line := self._lines.after(option, self._case)):
            advice = replace(
                advice,
                line=self._line_turns(line),
                line_draw=tiles_text(self._lines.boxes[self._case]),
                line_margin=estimate.cases[self._case],
            )
        self._advice_cache.append((estimate, advice))
        return advice

    def _typical_case(self) -> int:
        """Return the index of the possible last tile of the box to show lines of play for.

        It is the one for which the best turn's gain over the turn played (or else over the top
        score) is positive and closest to its average gain.
        """
        played = self._request.played
        others = (None if played is None else self._decision.estimate_of(played), self._top)
        other = next((e for e in others if e and e.cases and e.margin < self.best.margin), None)
        gaps = [
            margin - (other.cases[case] if other else 0)
            for case, margin in enumerate(self.best.cases)
        ]
        mean = sum(gaps) / max(1, len(gaps))
        return min(
            range(len(gaps)),
            key=lambda case: (bool(other) and gaps[case] <= 0, abs(gaps[case] - mean)),
            default=0,
        )

    def _line_turns(self, line: list[TurnOption]) -> tuple[LineTurn, ...]:
        """Return a sequence of options as turns with players' names and notation."""
        position, turns = self._view.position, []
        for step, option in enumerate(line):
            player = self._players[(self._view.seat + step) % len(self._players)]
            play = str(action_for(position, option))
            turns.append(LineTurn(player, play, option.score, by_name(option.new)))
            position = position.with_tiles(option.new)
        return tuple(turns)
