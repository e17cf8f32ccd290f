"""Policies: how a seat chooses its turns in games that the kernel plays.

A policy chooses after the mover's opening draw. None swaps or passes while it can play.
"""

from enum import IntEnum
from typing import NamedTuple

from ginnykub.engine.kernel.compiling import inner
from ginnykub.engine.kernel.layout import Array, Struct, Workspace
from ginnykub.engine.kernel.rack_worth import best_places, fill_worth, find_patterns
from ginnykub.engine.kernel.turns import load_rack, search_rack
from ginnykub.engine.kernel.weights import STAGE, Use


class Policy(IntEnum):
    GREEDY = 0  # the top score; with no play it swaps the whole rack
    RANDOM = 1  # any legal turn, each as likely as another; it too swaps the whole rack
    CAREFUL = 2  # the most in score and in the worth of the tiles kept, also when it swaps


class ChosenTurn(NamedTuple):
    """A turn that a policy has chosen: tiles laid, or tiles swapped, or with neither a pass."""

    placements: Array
    score: int
    swapped: int  # places on the mover's rack, as a bit mask


@inner
def choose_turn(table: Struct, game: Struct, workspace: Workspace) -> ChosenTurn:
    """The turn that the mover's policy chooses."""
    search, policy = workspace.searches[0], game.policies[game.seat]
    rack, held = game.racks[game.seat], game.held[game.seat]
    weights = workspace.weights[game.players - 2]
    search.at_random = policy == Policy.RANDOM.value
    search.salt = game.salts[game.seat] + game.turns
    search.weighs = policy == Policy.CAREFUL.value
    if search.weighs:
        find_patterns(table, search, rack, held, game.players)
        fill_worth(search, weights[Use.KEPT_AFTER_PLAY.value, STAGE[game.box]])
    load_rack(search, rack, held, game.most_jokers)
    search_rack(table, search, workspace.seen, workspace.no_rows)
    swapped = (1 << held) - 1 if search.best_size == 0 and game.box > 0 else 0
    if swapped and search.weighs:
        fill_worth(search, weights[Use.KEPT_AFTER_SWAP.value, STAGE[game.box]])
        swapped ^= best_places(search, 0, held - 1)
    search.weighs = search.at_random = False
    return ChosenTurn(search.best[: search.best_size], search.best_score, swapped)
