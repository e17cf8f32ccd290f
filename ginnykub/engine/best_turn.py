"""One decision, judged from what the player could see: proven if it can be, else estimated."""

from hashlib import sha256
from typing import NamedTuple

from ginnykub.engine.candidates import shortlist
from ginnykub.engine.effort import Effort
from ginnykub.engine.kernel.games import Solver
from ginnykub.engine.kernel.listing import Listing, list_legal
from ginnykub.engine.monte_carlo import Estimate, Settled, weigh
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles

_MOST_LISTED = 300_000  # by score; only racks with three or four jokers come near it
_PROVEN_BESIDES = 4  # the options that get an exact value besides the best and the one played


class Decision(NamedTuple):
    estimates: list[Estimate]  # best first
    proven: bool
    listing: Listing


def seed_for(*parts: object) -> int:
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:7]) + 1


def decide(
    view: SeatView, effort: Effort, seed: int, played: tuple[TurnOption, Settled] | None = None
) -> Decision:
    unseen, listing = view.unseen(), list_legal(view.position, view.rack, _MOST_LISTED)
    options = shortlist(view, unseen, listing, effort.options)
    if played and played[0] not in options:
        options.append(played[0])
    if _nothing_is_hidden(view, unseen, listing):
        wanted = [*options[:_PROVEN_BESIDES], played[0]] if played else []
        if proof := _solve(view, Solver(view, unseen, effort.ending_work), listing, wanted):
            return Decision(proof, True, listing)
    return Decision(weigh(view, unseen, options, effort, seed, played), False, listing)


def _nothing_is_hidden(view: SeatView, unseen: Tiles, listing: Listing) -> bool:
    return (
        len(view.held) == 2
        and not view.box
        and len(view.rack) == view.held[view.seat]
        and len(unseen) == view.held[1 - view.seat] <= FULL_RACK
        and listing.total == len(listing.rows)
    )


def _solve(
    view: SeatView, solver: Solver, listing: Listing, wanted: list[TurnOption]
) -> list[Estimate] | None:
    """Exact values for the best of all turns and for the `wanted` ones, or None past the budget."""
    may_pass = view.position.rules.free_swap or not listing.total
    best: tuple[TurnOption, int] | None = None
    for index in range(listing.total + may_pass):
        option = listing.turn(index) if index < listing.total else TurnOption()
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
