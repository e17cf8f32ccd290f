"""Judging where a turn's tiles were put, which is possible even if the rest of the rack is unknown.

The turn is compared with the other turns that lay the same tiles. The playouts go through a
sample of the possible racks, so a gap between two placements is an average over those racks.
It counts as a fault only if it holds for nearly all of them, because the player may have had a tile
that made their placement the right one.
"""

from collections.abc import Sequence
from math import sqrt
from statistics import NormalDist
from typing import NamedTuple

from ginnykub.analysis.grades import FAULTS, grade_of
from ginnykub.analysis.possible_racks import LaterRack, possible_rests
from ginnykub.engine.best_turn import SearchResult, decide_among, seed_for
from ginnykub.engine.effort import Effort
from ginnykub.engine.estimates import Estimate, EstimateRequest
from ginnykub.engine.kernel.sampling import Deals
from ginnykub.engine.monte_carlo import paired_gaps
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles, as_held, in_order

NEARLY_ALL = 0.9  # the share of the possible racks with which the other turn must be better
_RACKS = 32  # the possible racks that are sampled
_FEWEST_PLAYOUTS, _MOST_PLAYOUTS = 3, 64  # for each of those racks
# The shares of a turn's budget for comparing placements, and for checking a fault on many racks.
_SEARCH_SHARE, _CHECK_SHARE = 0.75, 0.75


class Placement(NamedTuple):
    """The verdict on where some tiles were put, as `TurnReview.placement` describes it."""

    verdict: str = ""
    loss: float = 0.0


def search_with_part_of_a_rack(
    view: SeatView, later: Sequence[LaterRack], effort: Effort, seed: int, request: EstimateRequest
) -> tuple[SearchResult, Placement]:
    """Search the other places for the tiles played, and the plays of any other known tiles.

    Return the result and the verdict on the placement. An option that leads the turn played by a
    fault's margin comes first in the result only if it is better with nearly all possible racks.
    """
    played = request.played or TurnOption()
    tiles, rests = _laid(played), possible_rests(view, later, _RACKS, seed)
    knows_more = len(view.rack) > len(tiles)
    budget = _share_of(effort, _SEARCH_SHARE)
    decision = decide_among(Deals(view, seed, rests), tiles, knows_more, budget, request)
    own = decision.estimate_of(played)
    assert own, "the turn played is always evaluated"
    placement, same_tiles = _placement_in(decision, played), _best_place(decision, played)

    def is_sure(estimate: Estimate) -> bool:
        fresh = Deals(view, seed_for(seed, "check"), rests)  # the search's own luck must not count
        return share_of_racks(fresh, estimate.option, played, effort) >= NEARLY_ALL

    if placement.verdict == "fault" and not is_sure(same_tiles):
        placement = Placement("depends")
    # An option that only the user asked for must not change the grade of the turn played.
    best = next(e for e in decision.estimates if e is same_tiles or (knows_more and e.option.new))
    is_fault = grade_of(round(best.margin - own.margin, 1), round(own.loss_error, 1)) in FAULTS
    if best is same_tiles or not (is_fault and is_sure(best)):
        best = same_tiles if placement.verdict == "fault" else own
    others = (e for e in decision.estimates if e.margin <= best.margin or e.option in request.named)
    estimates = [best, *(each for each in others if each is not best)]
    return decision._replace(estimates=estimates), placement


def placement_with_whole_rack(
    decision: SearchResult, played: TurnOption, effort: Effort, seed: int, grade: str
) -> Placement:
    """Return the verdict on the placement of a turn that got this grade in a whole search."""
    placement, tiles = _placement_in(decision, played), _laid(played)
    has_choice = placement.verdict not in ("", "only")
    if has_choice and grade in FAULTS and _laid(decision.estimates[0].option) != tiles:
        # That search may have dropped every placement of these tiles before it could rank them.
        request = EstimateRequest(played, ideas=1)
        budget = _share_of(effort, _SEARCH_SHARE / 2)
        again = decide_among(Deals(decision.deals.view, seed), tiles, False, budget, request)
        return _placement_in(again, played)
    return placement


def share_of_racks(deals: Deals, better: TurnOption, worse: TurnOption, effort: Effort) -> float:
    """Estimate the share of the possible racks with which one turn is better than another.

    The gaps of the sampled racks differ both because the racks do and because of the playouts'
    noise. The noise is measured within each rack, and is taken out.
    """
    budget = _share_of(effort, _CHECK_SHARE)
    counts = range(_FEWEST_PLAYOUTS * _RACKS, _MOST_PLAYOUTS * _RACKS, _RACKS)
    gaps = paired_gaps(deals, better, worse, budget, counts).reshape(-1, _RACKS)
    observed = float(gaps.mean(axis=0).var(ddof=1))
    noise = float(gaps.var(axis=0, ddof=1).mean()) / len(gaps)
    spread = sqrt(max(0.0, observed - noise) + observed / _RACKS + effort.method_error**2)
    return NormalDist().cdf(float(gaps.mean()) / spread)


def _placement_in(decision: SearchResult, played: TurnOption) -> Placement:
    """Compare the turn played with the other placements of its tiles that a search estimated."""
    own = decision.estimate_of(played)
    if not (own and played.new and decision.listing.has(played)):
        return Placement()
    if decision.listing.laying(_laid(played), or_more=False).total == 1:
        return Placement("only")
    loss = round(_best_place(decision, played).margin - own.margin, 1)
    grade = grade_of(loss, round(own.loss_error, 1))
    return Placement("fault" if grade in FAULTS else grade, loss)


def _best_place(decision: SearchResult, played: TurnOption) -> Estimate:
    return next(each for each in decision.estimates if _laid(each.option) == _laid(played))


def _share_of(effort: Effort, share: float) -> Effort:
    return effort._replace(
        work=int(effort.work * share), close_call_work=int(effort.close_call_work * share / 2)
    )


def _laid(option: TurnOption) -> Tiles:
    return in_order(as_held(option.new.values()))
