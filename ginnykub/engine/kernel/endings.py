"""Solves the ending of a two-player game with an empty box, by alpha-beta search.

A search with a *width* tries only that many of the most promising turns in each position. Its
result is exact if that leaves out no turn that could matter.
"""

from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.bits import mix
from ginnykub.engine.kernel.compiling import inline, inner, merged
from ginnykub.engine.kernel.flow import end_turn, lay_from_rack
from ginnykub.engine.kernel.layout import SQUARE_SHIFT, Array, Struct, Workspace
from ginnykub.engine.kernel.limits import LARGEST_RACK
from ginnykub.engine.kernel.rack_worth import fill_worth, find_patterns, places_kept
from ginnykub.engine.kernel.turns import load_rack, search_rack
from ginnykub.engine.kernel.weights import Use

INFINITE = 1 << 30  # also the width of an exact search, and the result of a search that gave up
DEEPEST = 4 * LARGEST_RACK + 4  # enough turns, as each one lays a tile or is a single pass
IN_ORDER = 64  # only so many of a position's turns are tried best first, as more does not pay
PASSED = -1

# A position on the path being searched. Values are for the player to move in it.
FRAME = np.dtype(
    [
        ("key", "i8"),  # the hash of the tiles on the board
        ("alpha", "i8"),
        ("beta", "i8"),
        ("best", "i8"),
        ("best_row", "i8"),  # the best turn's row in `found`, or PASSED
        ("row", "i8"),  # the row of the turn being tried, or PASSED
        ("next", "i8"),  # the untried turns are the rows of `found` from `next` up to `end`
        ("end", "i8"),
        ("tried", "i8"),
        ("gain", "i8"),  # the score of the turn being tried
        ("may_pass", "?"),  # a pass is legal and has not been tried
        ("narrowed", "?"),  # the width has left out a turn, here or deeper
    ],
    align=True,
)
# An entry of the transposition table: bounds on a position's value, from a search of some width.
BOUNDS = np.dtype([("key", "i8"), ("lower", "i4"), ("upper", "i4"), ("width", "i4")], align=True)


class SearchTree(NamedTuple):
    """The working memory of `solve`.

    `tables`, `games` and `frames` have one element for each depth of the search.
    """

    tables: Array
    games: Array  # totals start at 0 and count only the last racks; scores are in the frames
    frames: Array
    found: Array  # the turns of every position on the path
    promise: Array  # an estimate of how good each row of `found` is
    remembered: Array  # a hash table of BOUNDS


@inner
def solve(workspace: Workspace, tree: SearchTree, beta: int, width: int, budget: int) -> int:
    """Return what the rest of the game adds to the margin of the player to move.

    The search starts from the tree's first table and game. A result of `beta` or more is only a
    lower bound. The result is INFINITE if the search's work passes the `budget` or it runs out of
    room.
    """
    search, root, table = workspace.searches[0], tree.frames[0], tree.tables[0]
    root.alpha, root.beta = -INFINITE, beta
    root.next = root.key = 0
    for index in range(table.tiles):
        square = table.tile_square[index]
        root.key += mix(square << SQUARE_SHIFT | table.cell[square])
    depth, is_new = 0, True
    while search.work <= budget:
        frame = tree.frames[depth]
        if is_new and not open_position(workspace, tree, depth, width):
            break
        search.work += 1
        if frame.best < frame.beta and frame.tried >= width and frame.next < frame.end:
            frame.next, frame.narrowed = frame.end, True
        if frame.best < frame.beta and (frame.next < frame.end or frame.may_pass):
            descend(tree, depth)
            depth, is_new = depth + 1, True
            continue
        if frame.tried:
            remember(tree.games[depth], frame, tree.remembered, width)
        if depth == 0:
            return int(frame.best)
        depth, is_new = depth - 1, False
        parent = tree.frames[depth]
        parent.narrowed |= frame.narrowed
        if parent.gain - frame.best > parent.best:
            parent.best, parent.best_row = parent.gain - frame.best, parent.row
    return INFINITE


@merged
def open_position(workspace: Workspace, tree: SearchTree, depth: int, width: int) -> bool:
    """List the turns of the position at `depth`, and return False if they do not fit.

    If the game is over, or the position's value is already known well enough, set the value
    instead.
    """
    table, game, frame = tree.tables[depth], tree.games[depth], tree.frames[depth]
    frame.end, frame.tried = frame.next, 0
    frame.may_pass = frame.narrowed = False
    if game.over:
        frame.best = game.totals[game.seat] - game.totals[1 - game.seat]
        return True
    key = position_key(game, frame)
    known = tree.remembered[key & (len(tree.remembered) - 1)]
    # The root must be searched to find its best turn.
    if depth and known.key == key and known.width >= width:
        is_enough = known.lower >= frame.beta or known.lower == known.upper
        if is_enough or known.upper <= frame.alpha:
            frame.best = known.lower if is_enough else known.upper
            frame.narrowed = known.width < INFINITE
            return True
    search = workspace.searches[0]
    load_rack(search, game.racks[game.seat], game.held[game.seat], game.most_jokers)
    search_rack(table, search, workspace.seen, tree.found[frame.next :])
    if search.out_of_room or search.listed < search.count:
        return False
    frame.end += search.listed
    frame.best = -INFINITE
    frame.may_pass = table.rules.free_swap != 0 or search.count == 0
    if search.listed > 1:
        find_patterns(table, search, game.racks[game.seat], game.held[game.seat], 2)
        fill_worth(search, workspace.weights[0, Use.KEPT_AFTER_PLAY.value, 0])
        for row in range(frame.next, frame.end):
            laid = tree.found[row, 1 : end_of_placements(tree.found[row])]
            kept = places_kept(search, laid, len(laid))
            tree.promise[row] = tree.found[row, 0] + search.worth[kept]
    return True


@inline
def end_of_placements(row: Array) -> int:
    """Return the index just after the last placement in the row of a listed turn."""
    end = 1
    while end < len(row) and row[end]:
        end += 1
    return end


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
        frame.row = select_next(tree, frame)
        laid = tree.found[frame.row, 1 : end_of_placements(tree.found[frame.row])]
        for placement in laid:
            child.key += mix(placement)
        lay_from_rack(table, game, laid)
        frame.gain = tree.found[frame.row, 0]
    else:
        frame.row, frame.gain, frame.may_pass = PASSED, 0, False
    end_turn(table, game, played=played, swapped=False)
    frame.tried += 1
    child.next = frame.end
    child.alpha = frame.gain - frame.beta
    child.beta = frame.gain - max(frame.alpha, frame.best)


@inner
def select_next(tree: SearchTree, frame: Struct) -> int:
    """Take the next turn to try from the frame's untried turns, and return its row.

    The most promising turns go first, because they cause the most cut-offs.
    """
    found, promise = tree.found, tree.promise
    first = best = frame.next
    for row in range(first + 1, frame.end if frame.tried < IN_ORDER else first):
        if promise[row] > promise[best]:
            best = row
    for column in range(found.shape[1]):
        found[first, column], found[best, column] = found[best, column], found[first, column]
    promise[best] = promise[first]
    frame.next += 1
    return int(first)


@inner
def position_key(game: Struct, frame: Struct) -> int:
    """Return a hash of a position, including both racks and the count of passes.

    Those are hashed as negative numbers, so that they cannot be confused with a placement.
    """
    key = frame.key + mix(-1 - game.passes)
    for seat in range(2):
        for place in range(game.held[seat]):
            key += mix((-64 if seat == game.seat else -128) - game.racks[seat, place])
    return int(key)


@inner
def remember(game: Struct, frame: Struct, remembered: Array, width: int) -> None:
    """Store what the search has proved about a position's value in the transposition table."""
    key = position_key(game, frame)
    known = remembered[key & (len(remembered) - 1)]
    width = width if frame.narrowed else INFINITE
    if known.key != key or known.width != width:
        known.key, known.width, known.lower, known.upper = key, width, -INFINITE, INFINITE
    if frame.best > frame.alpha:
        known.lower = frame.best
    if frame.best < frame.beta:
        known.upper = frame.best
