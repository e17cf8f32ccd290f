"""Finds the best turn from what a player can see, by exact search or else by playouts."""

from hashlib import sha256
from math import hypot
from typing import NamedTuple

from ginnykub.engine.candidates import Worth, shortlist
from ginnykub.engine.effort import Effort
from ginnykub.engine.ending_search import EndingSearch, has_known_cases
from ginnykub.engine.estimates import Estimate, EstimateRequest
from ginnykub.engine.kernel.listing import Listing, list_legal
from ginnykub.engine.kernel.sampling import Deals
from ginnykub.engine.monte_carlo import Race
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles

_MOST_LISTED = 300_000  # the top turns by score; only racks with three or four jokers have so many


class SearchResult(NamedTuple):
    """The estimates of a turn's options, with the legal turns and the deals that they came from."""

    estimates: list[Estimate]  # best first
    proven: bool  # every estimate is exact, and no other turn is better than the first
    listing: Listing
    deals: Deals

    def estimate_of(self, option: TurnOption) -> Estimate | None:
        """Return the estimate of an option, or None if it was not evaluated."""
        return next((each for each in self.estimates if each.option == option), None)


def seed_for(*parts: object) -> int:
    """Return a positive seed that depends only on `parts`."""
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:7]) + 1


def decide(
    view: SeatView, effort: Effort, seed: int, request: EstimateRequest | None = None
) -> SearchResult:
    """Estimate and rank the mover's most promising options, and any that `request` names."""
    listing, worth = list_legal(view.position, view.rack, _MOST_LISTED), Worth(view)
    options, deals = shortlist(view, listing, worth, effort.options), Deals(view, seed)
    race = Race(deals, worth, effort)
    plays = [option for option in options if not option.swapped]
    if not (plays and has_known_cases(view) and listing.total == len(listing.rows)):
        return SearchResult(race.estimates(options, request), False, listing, deals)

    # The solver cannot value a swap, which leaves the racks unknown, nor an illegal play, which
    # leaves a board that the kernel would not have made.
    asked = request or EstimateRequest(ideas=0)
    unsolvable = [option for option in options if option.swapped]
    unsolvable += [o for o in asked.options if o.swapped or (o.new and not listing.has(o))]
    solvable = EstimateRequest(
        named=[o for o in asked.options if o not in unsolvable], ideas=asked.ideas
    )
    search = EndingSearch(view, listing, worth, effort.ending_work)
    estimates = search.estimates(plays, solvable)
    estimates.sort(key=lambda each: (-each.margin, each.option != asked.played))
    if not estimates:
        return SearchResult(race.estimates(options, request), False, listing, deals)
    if unsolvable:
        others = EstimateRequest(
            named=[o for o in asked.options if o in unsolvable], ideas=asked.ideas
        )
        estimates = _merged(estimates, race.estimates(unsolvable, request and others))
    return SearchResult(estimates, search.proven and not unsolvable, listing, deals)


def decide_among(
    deals: Deals, tiles: Tiles, and_others: bool, effort: Effort, request: EstimateRequest
) -> SearchResult:
    """Estimate the plays that lay exactly `tiles`, and any options that `request` names.

    With `and_others`, the most promising of the rack's other plays are estimated too, but never a
    swap. The result's listing always has every legal turn.
    """
    view = deals.view
    listing, worth = list_legal(view.position, view.rack, _MOST_LISTED), Worth(view)
    listed = shortlist(view, listing, worth, effort.options) if and_others else []
    listed += shortlist(view, listing.laying(tiles, or_more=False), worth, effort.options)
    options = [option for option in listed if option.new]
    estimates = Race(deals, worth, effort).estimates(options or request.options, request)
    return SearchResult(estimates, False, listing, deals)


def _merged(searched: list[Estimate], sampled: list[Estimate]) -> list[Estimate]:
    """Combine the ending search's estimates with those from playouts, best first.

    The two methods share no random draws, so their errors do not cancel.
    """
    merged = sorted([*searched, *sampled], key=lambda each: -each.margin)
    # Whichever option leads, the best one from the other method may be better than it seems.
    return [
        each._replace(loss_error=hypot(each.loss_error, searched[0].error, sampled[0].error))
        for each in merged
    ]
