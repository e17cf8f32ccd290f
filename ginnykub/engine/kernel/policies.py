"""Policies: how a seat chooses its turns in games that the kernel plays.

A policy is a function from `(table, game, workspace)` to a `Choice`, called after the mover's
opening draw. It leaves the table and the game as it found them. To add one, write the function,
name it in `Policy` and give it a branch in `choose_turn`.
"""

from enum import IntEnum
from typing import NamedTuple

from ginnykub.engine.kernel.compiling import inner
from ginnykub.engine.kernel.layout import Array, Struct, Workspace
from ginnykub.engine.kernel.turns import load_rack, search_rack


class Policy(IntEnum):
    GREEDY = 0
    RANDOM = 1


class Choice(NamedTuple):
    """A turn that a policy has chosen: tiles laid, or tiles swapped, or with neither a pass."""

    placements: Array
    score: int
    swapped: int  # places on the mover's rack, as a bit mask


@inner
def choose_turn(table: Struct, game: Struct, workspace: Workspace) -> Choice:
    """The turn that the mover's policy chooses."""
    if game.policies[game.seat] == Policy.RANDOM.value:
        return choose_random(table, game, workspace)
    return choose_greedy(table, game, workspace)


@inner
def choose_greedy(table: Struct, game: Struct, workspace: Workspace) -> Choice:
    """The top score. With no play, swap the whole rack."""
    search = workspace.searches[0]
    search.at_random = False
    return play_or_swap_all(table, game, workspace)


@inner
def choose_random(table: Struct, game: Struct, workspace: Workspace) -> Choice:
    """Any legal turn, each as likely as another. With none, swap the whole rack."""
    search = workspace.searches[0]
    search.at_random = True
    search.salt = game.salts[game.seat] + game.turns
    return play_or_swap_all(table, game, workspace)


@inner
def play_or_swap_all(table: Struct, game: Struct, workspace: Workspace) -> Choice:
    """The turn that the search picks. If it finds none, a swap of every tile, or else a pass."""
    search, held = workspace.searches[0], game.held[game.seat]
    load_rack(search, game.racks[game.seat], held, game.most_jokers)
    search_rack(table, search, workspace.seen, workspace.no_rows)
    must_swap = search.best_size == 0 and game.box > 0
    return Choice(
        placements=search.best[: search.best_size],
        score=search.best_score,
        swapped=(1 << held) - 1 if must_swap else 0,
    )
