"""Finds the best turn from what a player can see: by proof if it can, else by playouts."""

from collections.abc import Iterator
from hashlib import sha256
from typing import NamedTuple

from ginnykub.engine.candidates import shortlist
from ginnykub.engine.effort import Effort
from ginnykub.engine.kernel.games import Solver
from ginnykub.engine.kernel.listing import Listing, list_legal
from ginnykub.engine.monte_carlo import Estimate, IsSettled, PlayedTurn, estimate_options
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles

_MOST_LISTED = 300_000  # by score; only racks with three or four jokers come near it
_EXACT_ALTERNATIVES = 4  # how many of the shortlist are valued too, when a review proves an ending


class Decision(NamedTuple):
    estimates: list[Estimate]  # best first
    proven: bool
    listing: Listing


def seed_for(*parts: object) -> int:
    """A positive seed that depends only on `parts`."""
    return int.from_bytes(sha256(repr(parts).encode()).digest()[:7]) + 1


def decide(
    view: SeatView, effort: Effort, seed: int, played: tuple[TurnOption, IsSettled] | None = None
) -> Decision:
    """Rank the mover's options. A review gives the turn `played`, which is then among them."""
    reviewed = PlayedTurn(*played) if played else None
    unseen = view.unseen()
    listing = list_legal(view.position, view.rack, _MOST_LISTED)
    options = shortlist(view, unseen, listing, effort.options)
    if reviewed and reviewed.option not in options:
        options.append(reviewed.option)
    if _can_be_solved(view, unseen, listing):
        also_value = [*options[:_EXACT_ALTERNATIVES], reviewed.option] if reviewed else []
        solver = Solver(view, other_rack=unseen, budget=effort.ending_work)
        if estimates := _solve(view, solver, listing, also_value):
            return Decision(estimates, proven=True, listing=listing)
    estimates = estimate_options(view, unseen, options, effort, seed, reviewed)
    return Decision(estimates, proven=False, listing=listing)


def _can_be_solved(view: SeatView, unseen: Tiles, listing: Listing) -> bool:
    """Whether this is a two-player ending in which both racks and all the turns are known."""
    return (
        len(view.held) == 2
        and not view.box
        and len(view.rack) == view.held[view.seat]
        and len(unseen) == view.held[1 - view.seat] <= FULL_RACK
        and listing.total == len(listing.rows)
    )


def _solve(
    view: SeatView, solver: Solver, listing: Listing, also_value: list[TurnOption]
) -> list[Estimate] | None:
    """Exact values of the best of all turns and of `also_value`, or None past the budget."""
    best_option, best_margin = TurnOption(), None
    for option in _every_option(view, listing):
        margin = solver.value(option, must_beat=best_margin)
        if margin is None:
            return None
        if best_margin is None or margin > best_margin:
            best_option, best_margin = option, margin
    assert best_margin is not None, "a player can always play or pass"
    estimates = [_exact(best_option, best_margin)]
    for option in also_value:
        if all(option != known.option for known in estimates):
            margin = solver.value(option)
            if margin is None:
                return None
            estimates.append(_exact(option, margin))
    return sorted(estimates, key=lambda estimate: -estimate.margin)


def _every_option(view: SeatView, listing: Listing) -> Iterator[TurnOption]:
    """With an empty box: each legal turn, and then the pass if it is allowed."""
    for index in range(listing.total):
        yield listing.turn(index)
    if view.position.rules.free_swap or not listing.total:
        yield TurnOption()


def _exact(option: TurnOption, margin: int) -> Estimate:
    if margin == 0:
        chance = 0.5  # a shared win
    elif margin > 0:
        chance = 1.0
    else:
        chance = 0.0
    return Estimate(option, margin, win_chance=chance, error=0.0, loss_error=0.0)
