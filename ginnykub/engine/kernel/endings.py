"""The exact ending of a two-player game with an empty box: alpha-beta over every legal turn."""

from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.bits import mix
from ginnykub.engine.kernel.compiling import entry, inner
from ginnykub.engine.kernel.flow import end_turn, jokers_held, lay_from_rack
from ginnykub.engine.kernel.layout import LARGEST_RACK, Array, Struct, Workspace
from ginnykub.engine.kernel.turns import load_rack, search_rack

INFINITE = 1 << 30
DEEPEST = 4 * LARGEST_RACK + 4  # each turn lays a tile or is a lone pass
LOOK_AHEAD = 4096  # the most turns that are compared to choose the next one to try

# A position on the path being searched. Values are for the player to move in it.
FRAME = np.dtype(
    [
        ("key", "i8"),  # of the tiles laid since the ending began
        ("alpha", "i8"),
        ("beta", "i8"),
        ("best", "i8"),
        ("next", "i8"),  # its untried turns are the rows of `found` from `next` up to `end`
        ("end", "i8"),
        ("gain", "i8"),  # the score of the turn being tried
        ("may_pass", "?"),  # a pass is legal and has not been tried
        ("searched", "?"),  # some turn has been tried, so `best` is worth remembering
    ],
    align=True,
)
# What is remembered of a position: bounds on its value.
BOUNDS = np.dtype([("key", "i8"), ("lower", "i8"), ("upper", "i8")])


class SearchTree(NamedTuple):
    """The memory that solving works in. The first three have one element for each depth."""

    tables: Array
    games: Array  # totals start at 0 and count only the last racks; scores are in the frames
    frames: Array
    found: Array  # the turns of every position on the path
    remembered: Array  # a hash table of BOUNDS


@entry
def solve(
    workspace: Workspace, tree: SearchTree, start: Array, laid: Array, beta: int, budget: int
) -> int:
    """What the rest of the game adds to the replying player's margin, or INFINITE past the budget.

    The first table has the placements `laid` on it, and `start` holds the game before that turn
    is ended. A value of `beta` or more is only a lower bound.
    """
    search, root = workspace.searches[0], tree.frames[0]
    tree.games[0] = start[0]
    end_turn(tree.tables[0], tree.games[0], played=len(laid) > 0, swapped=False)
    root.alpha, root.beta = -INFINITE, beta
    root.next = root.key = 0
    for placement in laid:  # so that what is remembered serves all the turns of a position
        root.key += mix(placement)
    depth = 0
    open_position(workspace, tree, depth)
    while search.work <= budget and not search.out_of_room:
        frame = tree.frames[depth]
        search.work += 1
        if frame.best < frame.beta and (frame.next < frame.end or frame.may_pass):
            descend(tree, depth)
            depth += 1
            open_position(workspace, tree, depth)
            continue
        if frame.searched:
            remember(tree.games[depth], frame, tree.remembered)
        if depth == 0:
            return int(frame.best)
        depth -= 1
        parent = tree.frames[depth]
        parent.best = max(parent.best, parent.gain - frame.best)
    return INFINITE


@inner
def open_position(workspace: Workspace, tree: SearchTree, depth: int) -> None:
    """List a position's turns, unless the game is over or its value is remembered well enough."""
    table, game, frame = tree.tables[depth], tree.games[depth], tree.frames[depth]
    frame.end = frame.next
    frame.may_pass = frame.searched = False
    key = position_key(game, frame)
    known = tree.remembered[key & (len(tree.remembered) - 1)]
    if game.over:
        frame.best = game.totals[game.seat] - game.totals[1 - game.seat]
    elif known.key == key and (known.lower >= frame.beta or known.lower == known.upper):
        frame.best = known.lower
    elif known.key == key and known.upper <= frame.alpha:
        frame.best = known.upper
    else:
        search = workspace.searches[0]
        load_rack(search, game.racks[game.seat], game.held[game.seat], most_jokers=LARGEST_RACK)
        search_rack(table, search, workspace.seen, tree.found[frame.next :])
        if search.listed < search.count:
            search.work += INFINITE  # no room to list them, so nothing can be proven
        frame.end += search.listed
        frame.best = -INFINITE
        frame.may_pass = table.rules.free_swap != 0 or search.count == 0


@inner
def descend(tree: SearchTree, depth: int) -> None:
    """Make the next untried turn of the position at `depth`, on a copy one level deeper."""
    tree.tables[depth + 1] = tree.tables[depth]
    tree.games[depth + 1] = tree.games[depth]
    table, game = tree.tables[depth + 1], tree.games[depth + 1]
    frame, child = tree.frames[depth], tree.frames[depth + 1]
    child.key = frame.key
    played = frame.next < frame.end
    if played:
        turn = tree.found[select_next(tree.found, frame)]
        end = 1
        while end < len(turn) and turn[end]:
            child.key += mix(turn[end])
            end += 1
        lay_from_rack(table, game, turn[1:end])
        frame.gain = turn[0]
    else:
        frame.gain = 0
        frame.may_pass = False
    end_turn(table, game, played=played, swapped=False)
    frame.searched = True
    child.next = frame.end
    child.alpha = frame.gain - frame.beta
    child.beta = frame.gain - max(frame.alpha, frame.best)


@inner
def select_next(found: Array, frame: Struct) -> int:
    """The row of the next turn to try. High scores go first, because they cut off the most."""
    first = best = frame.next
    for row in range(first + 1, min(frame.end, first + LOOK_AHEAD)):
        if found[row, 0] > found[best, 0]:
            best = row
    for column in range(found.shape[1]):
        found[first, column], found[best, column] = found[best, column], found[first, column]
    frame.next += 1
    return int(first)


@inner
def position_key(game: Struct, frame: Struct) -> int:
    """A hash of a position. The tiles laid fix both racks, except for who laid the jokers."""
    state = game.seat + 2 * game.passes + 4 * jokers_held(game, 0)
    return int(frame.key + mix(-1 - state))  # negative, so that it is no placement


@inner
def remember(game: Struct, frame: Struct, remembered: Array) -> None:
    key = position_key(game, frame)
    known = remembered[key & (len(remembered) - 1)]
    known.key = key
    known.lower = frame.best if frame.best > frame.alpha else -INFINITE
    known.upper = frame.best if frame.best < frame.beta else INFINITE
