"""Values the options of a turn in a two-player game with at most one tile in the box.

A *case* is one way in which the unseen tiles may lie. Whoever draws the last tile, both players
know both racks from the next turn on, so each case is an ending that can be solved.
"""

from typing import NamedTuple

from ginnykub.engine.kernel.compiling import entry, merged
from ginnykub.engine.kernel.endings import INFINITE, SearchTree, end_of_placements, solve
from ginnykub.engine.kernel.flow import begin_turn, end_turn, lay_from_rack
from ginnykub.engine.kernel.layout import Array, Workspace

NONE_BETTER, GAVE_UP = -1, -2
NO_TARGET = -INFINITE // 32  # a target so low that any turn beats it


class Cases(NamedTuple):
    """The ways in which the unseen tiles may lie, and an option's value in each of them.

    A value is what the option and the rest of the game add to the mover's margin.
    """

    tables: Array  # one TABLE, with the position
    games: Array  # a GAME for each case, with the mover in seat 0
    values: Array  # for each case, the value of the option that was searched last
    floors: Array  # for each case, the level at or below which a value is only an upper bound
    narrowed: Array  # for each case, whether the search's width left out a turn


@merged
def search_case(
    workspace: Workspace,
    tree: SearchTree,
    cases: Cases,
    case: int,
    turn: Array,
    width: int,
    budget: int,
) -> bool:
    """Set `cases.values[case]` for a listed turn or a pass. Return False if the search gave up."""
    tree.tables[0] = cases.tables[0]
    tree.games[0] = cases.games[case]
    table, game, laid = tree.tables[0], tree.games[0], turn[1 : end_of_placements(turn)]
    if len(laid):
        lay_from_rack(table, game, laid)
    end_turn(table, game, played=len(laid) > 0, swapped=False)
    if not game.over:
        begin_turn(game)
    reply = solve(workspace, tree, turn[0] - cases.floors[case], width, budget)
    cases.values[case] = turn[0] - reply
    cases.narrowed[case] = tree.frames[0].narrowed
    return reply != INFINITE


@entry
def first_better(
    workspace: Workspace,
    tree: SearchTree,
    cases: Cases,
    turns: Array,
    targets: Array,
    width: int,
    budget: int,
) -> int:
    """Return the row of the first turn whose values add up to more than the `targets` do.

    There is one target for each case. Return NONE_BETTER if there is no such turn, or GAVE_UP if
    the budget or the room ran out. For a better turn, `cases.values` holds values and not just
    bounds.

    To save work, each case is first searched only enough to show that it does not exceed its target
    plus whatever the earlier cases fell short by. If the sum is still too high, the cases that have
    only a bound are searched again.
    """
    values, floors = cases.values, cases.floors
    for row in range(len(turns)):
        excess = 0
        for visit in range(2 * len(values)):
            case, is_first = visit % len(values), visit < len(values)
            if is_first or (excess > 0 and values[case] <= floors[case]):
                before = targets[case] if is_first else values[case]
                floors[case] = before - excess
                if not search_case(workspace, tree, cases, case, turns[row], width, budget):
                    return GAVE_UP
                excess += values[case] - before
        if excess > 0:
            return row
    return NONE_BETTER
