"""The options of a two-player turn with at most one tile in the box.

A *case* is one way in which the unseen tiles may lie. Whoever draws the last tile, both players
know both racks from the next turn on, so each case is an ending that can be solved.
"""

from typing import NamedTuple

from ginnykub.engine.kernel.compiling import entry, merged
from ginnykub.engine.kernel.endings import INFINITE, SearchTree, end_of, solve
from ginnykub.engine.kernel.flow import begin_turn, end_turn, lay_from_rack
from ginnykub.engine.kernel.layout import Array, Workspace

NONE_BETTER, GAVE_UP = -1, -2
NO_TARGET = -INFINITE // 32  # which any turn beats


class Cases(NamedTuple):
    """Values are what an option and the rest of the game add to the mover's margin."""

    tables: Array  # the position alone
    games: Array  # one for each case, with the mover in seat 0
    values: Array  # by case: of the option that was searched last
    floors: Array  # by case: a value that does not exceed this is only an upper bound
    narrowed: Array  # by case: whether the width left out a turn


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
    """Find one of `cases.values` for a listed turn or a pass. False if the budget ran out."""
    tree.tables[0] = cases.tables[0]
    tree.games[0] = cases.games[case]
    table, game, laid = tree.tables[0], tree.games[0], turn[1 : end_of(turn)]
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
    """The first of these turns whose values add up to more than `targets`, one for each case.

    Else NONE_BETTER or GAVE_UP. The values of a better turn are no mere bounds. A case has at
    first only to fall short of its target, with what the cases before it have to spare. If the sum
    is still too high, each bound is tightened.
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
