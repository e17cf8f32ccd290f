"""Judging a turn whose rack is only partly known.

Whether it pays to hold a tile back, or to give up points for safety, depends on the unknown tiles,
and so does the whole ending. The only sure improvement is a higher score that uses the same tiles,
or those and more.
"""

from ginnykub.engine.best_turn import SearchResult
from ginnykub.engine.effort import LATE
from ginnykub.engine.estimates import Estimate, EstimateRequest
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import as_held, without


def within_known_tiles(decision: SearchResult, request: EstimateRequest) -> SearchResult:
    """Remove the options that may not beat the turn played, except any that were requested."""
    view, played = decision.deals.view, request.played or TurnOption()
    kept = [
        each
        for each in decision.estimates
        if each.option in request.options or _sure_gain(view, each.option, played)
    ]
    return decision._replace(estimates=kept)


def least_loss(view: SeatView, best: Estimate, played: Estimate) -> float:
    """Return a lower bound for the loss of a turn that was played from a partly known rack.

    It is the extra score that was surely available, or the gap in final margin if that is smaller.
    """
    return min(best.margin - played.margin, float(_sure_gain(view, best.option, played.option)))


def _sure_gain(view: SeatView, option: TurnOption, played: TurnOption) -> int:
    """Return how much more an option scores than the turn played, or 0 if the gain is not sure.

    It is not sure if the option holds back a tile that was played, or if the box is nearly empty.
    """
    held_back = without(as_held(played.new.values()), as_held(option.new.values()))
    return 0 if held_back or view.box < LATE else max(0, option.score - played.score)
