"""What can be said of a turn whose rack is only partly known.

Whether it pays to hold a tile back, or to give up points for safety, depends on the tiles that are
not known. So does the whole ending. What does not is a higher score with the same tiles, or more.
"""

from ginnykub.engine.best_turn import SearchResult
from ginnykub.engine.effort import LATE
from ginnykub.engine.estimates import Estimate, EstimateRequest
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import as_held, without


def within_known_tiles(decision: SearchResult, request: EstimateRequest) -> SearchResult:
    """Without the options that may only seem better than the turn played."""
    view, played = decision.deals.view, request.played or TurnOption()
    kept = [
        each
        for each in decision.estimates
        if each.option in request.options or _sure_gain(view, each.option, played)
    ]
    return decision._replace(estimates=kept)


def least_loss(view: SeatView, best: Estimate, played: Estimate) -> float:
    """The points that were surely left, less whatever it would have cost to take them."""
    return min(best.margin - played.margin, float(_sure_gain(view, best.option, played.option)))


def _sure_gain(view: SeatView, option: TurnOption, played: TurnOption) -> int:
    held_back = without(as_held(played.new.values()), as_held(option.new.values()))
    return 0 if held_back or view.box < LATE else max(0, option.score - played.score)
