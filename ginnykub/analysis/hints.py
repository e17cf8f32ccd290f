"""Advice on a turn that is still to be made: a hint in a game, or the answer on any position."""

from collections.abc import Sequence

from ginnykub.analysis.advice import Adviser
from ginnykub.analysis.figures import figures_in
from ginnykub.analysis.position_advice import AdvisedTurn, PositionAdvice
from ginnykub.analysis.questions import PositionQuestion
from ginnykub.analysis.results import Hint
from ginnykub.analysis.turn_review import NO_CHOICE, certainty_of, is_forced, seed_of
from ginnykub.engine.best_turn import SearchResult, decide
from ginnykub.engine.candidates import worth_kept
from ginnykub.engine.effort import Effort
from ginnykub.engine.estimates import EstimateRequest
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.flow import RACK
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import in_order, tiles_text

_IDEAS_HINTED, _IDEAS_ADVISED = 3, 5


def hint_from_search(
    players: Sequence[str],
    view: SeatView,
    effort: Effort,
    seed: int,
    named: Sequence[TurnOption] = (),
) -> Hint:
    """Return a hint for the player to move. Any `named` turns are evaluated among its options."""
    request = EstimateRequest(named=named, ideas=_IDEAS_HINTED)
    decision = decide(view, effort, seed_of(view, seed), request)
    return _hint(Adviser(players, decision, request, effort), decision)


def advice_from_search(
    question: PositionQuestion, effort: Effort, seed: int, named: Sequence[TurnOption] = ()
) -> PositionAdvice:
    """Return the best options of a position, each with its reason and the tiles that it keeps."""
    players, view, assumptions = question
    request = EstimateRequest(named=named, ideas=_IDEAS_ADVISED)
    decision = decide(view, effort, seed_of(view, seed), request)
    adviser = Adviser(players, decision, request, effort)
    options = (
        AdvisedTurn(
            **vars(advice),
            kept=tiles_text(in_order(estimate.option.rack_after(view.rack))),
            worth=_worth(view, estimate.option),
        )
        for estimate, advice in zip(adviser.shown, adviser.options(explain_all=True), strict=True)
    )
    hint = _hint(adviser, decision)
    return PositionAdvice(
        rack=tiles_text(in_order(view.rack)),
        box=view.box,
        options=tuple(options),
        reason=hint.reason,
        certainty=hint.certainty,
        comparison=hint.comparison,
        figures=hint.figures,
        unseen=tiles_text(view.unseen()),
        assumptions=assumptions,
    )


def _worth(view: SeatView, option: TurnOption) -> float | None:
    """Return what an option's kept tiles are worth, or None where the model does not apply.

    The model compares them with new tiles, and counts on every unseen tile being still in play.
    """
    in_play = view.box + sum(view.held) - view.held[view.seat]
    if not view.box or len(view.unseen()) - in_play > RACK:
        return None
    return round(worth_kept(view, option), 1)


def _hint(adviser: Adviser, decision: SearchResult) -> Hint:
    reason, why = adviser.defend(adviser.best, "the best turn")
    runner_up = adviser.shown[1] if len(adviser.shown) > 1 else None
    if not reason and runner_up and adviser.best.margin - runner_up.margin > runner_up.loss_error:
        why = adviser.explain(adviser.best, runner_up, "the best turn", "the second")
        reason = str(why)
    if runner_up:
        usual = "The best turns are too close to tell apart."
    else:
        usual = NO_CHOICE if is_forced(decision) else "No clearly different turn is worth showing."
    return Hint(
        options=adviser.options(),
        reason=reason or usual,
        certainty=certainty_of(decision),
        comparison=why.comparison if why else None,
        figures=figures_in(reason),
    )
