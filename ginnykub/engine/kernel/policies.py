"""The policies by which a seat chooses its turns in games that the kernel plays.

A policy chooses after the mover's opening draw. No policy swaps or passes if it can play.
"""

from enum import IntEnum
from typing import NamedTuple

from ginnykub.engine.kernel.compiling import inner
from ginnykub.engine.kernel.layout import Array, Struct, Workspace
from ginnykub.engine.kernel.rack_worth import best_places, fill_worth, find_patterns
from ginnykub.engine.kernel.turns import load_rack, search_rack
from ginnykub.engine.kernel.weights import STAGE, Use


class Policy(IntEnum):
    """A rule for choosing a turn without looking ahead."""

    GREEDY = 0  # takes the top score, or swaps the whole rack if it cannot play
    RANDOM = 1  # takes a random legal turn, or swaps the whole rack if it cannot play
    CAREFUL = 2  # maximises the score plus the worth of the tiles kept, in swaps as well


class ChosenTurn(NamedTuple):
    """The turn that a policy has chosen. If it neither lays nor swaps tiles, it is a pass."""

    placements: Array
    score: int
    swapped: int  # places on the mover's rack, as a bit mask


@inner
def choose_turn(table: Struct, game: Struct, workspace: Workspace) -> ChosenTurn:
    """Return the turn that the mover's policy chooses, without making it."""
    search, policy = workspace.searches[0], game.policies[game.seat]
    rack, held = game.racks[game.seat], game.held[game.seat]
    weights = workspace.weights[game.players - 2]
    search.at_random = policy == Policy.RANDOM.value
    search.salt = game.salts[game.seat] + game.turns
    search.adds_worth = policy == Policy.CAREFUL.value
    if search.adds_worth:
        find_patterns(table, search, rack, held, game.players)
        fill_worth(search, weights[Use.KEPT_AFTER_PLAY.value, STAGE[game.box]])
    load_rack(search, rack, held, game.most_jokers)
    search_rack(table, search, workspace.seen, workspace.no_rows)
    swapped = (1 << held) - 1 if search.best_size == 0 and game.box > 0 else 0
    if swapped and search.adds_worth:
        fill_worth(search, weights[Use.KEPT_AFTER_SWAP.value, STAGE[game.box]])
        swapped ^= best_places(search, 0, held - 1)
    search.adds_worth = search.at_random = False
    return ChosenTurn(search.best[: search.best_size], search.best_score, swapped)
