"""One decision, judged from what the player could see: proven if it can be, else estimated."""

from hashlib import sha256
from typing import NamedTuple

from ginnykub.analysis.effort import Effort
from ginnykub.analysis.options import shortlist
from ginnykub.analysis.weighing import Estimate, Settled, weigh
from ginnykub.game.dealer import Sight
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.tiles import Tiles
from ginnykub.search.games import Option, Solver
from ginnykub.search.listing import Listing, list_legal

_MOST_LISTED = 300_000  # by score; only racks with three or four jokers come near it
_PROVEN_BESIDES = 4  # the options that get an exact value besides the best and the one played


class Decision(NamedTuple):
    estimates: list[Estimate]  # best first
    proven: bool
    listing: Listing


def seed_for(*parts: object) -> int:
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:7]) + 1


def decide(
    sight: Sight, effort: Effort, seed: int, played: tuple[Option, Settled] | None = None
) -> Decision:
    unseen, listing = sight.unseen(), list_legal(sight.position, sight.rack, _MOST_LISTED)
    options = shortlist(sight, unseen, listing, effort.options)
    if played and played[0] not in options:
        options.append(played[0])
    if _nothing_is_hidden(sight, unseen, listing):
        wanted = [*options[:_PROVEN_BESIDES], played[0]] if played else []
        if proof := _solve(sight, Solver(sight, unseen, effort.ending_work), listing, wanted):
            return Decision(proof, True, listing)
    return Decision(weigh(sight, unseen, options, effort, seed, played), False, listing)


def _nothing_is_hidden(sight: Sight, unseen: Tiles, listing: Listing) -> bool:
    return (
        len(sight.held) == 2
        and not sight.box
        and len(sight.rack) == sight.held[sight.seat]
        and len(unseen) == sight.held[1 - sight.seat] <= FULL_RACK
        and listing.total == len(listing.rows)
    )


def _solve(
    sight: Sight, solver: Solver, listing: Listing, wanted: list[Option]
) -> list[Estimate] | None:
    """Exact values for the best of all turns and for the `wanted` ones, or None past the budget."""
    may_pass = sight.position.rules.free_swap or not listing.total
    best: tuple[Option, int] | None = None
    for index in range(listing.total + may_pass):
        option = Option(*listing.turn(index)) if index < listing.total else Option()
        if (value := solver.value(option, best[1] if best else None)) is None:
            return None
        if not best or value > best[1]:
            best = option, value
    values = [best] if best else []
    for option in wanted:
        if all(option != known for known, _ in values):
            if (value := solver.value(option)) is None:
                return None
            values.append((option, value))
    values.sort(key=lambda pair: -pair[1])
    return [Estimate(o, value, (value > 0) + (value == 0) / 2, 0.0, 0.0) for o, value in values]
