"""Works out how much of the rest of a sheet each section can take.

Each turn has a *weight* in each of a few *lanes*, such as 1 if it scored, or its points. Every turn
lies in some section, so in each lane the sections' bounds must add up to the weight of the turns
that remain. A position for which they do not is in no order, and nor is one with a section that
cannot be finished at all. Bounds on the fewest turns or points that a section needs would rule out
almost nothing more.

A small section has a table with the exact bound of each part. A large one adds up the bounds of its
lines, each of which is worked out as if the other lines were no obstacle.
"""

import numpy as np

from ginnykub.engine.kernel.compiling import entry, inline
from ginnykub.reconstruction.kernel.layout import (
    ANY_SCORE,
    COUNT,
    END,
    FIRST,
    HAS_FIXED,
    HIGH,
    HIGHEST_SCORE,
    IMPOSSIBLE,
    IS_FULL,
    IS_SCORED,
    LANES,
    LOW,
    PAIRS,
    POINTS_LANE,
    ROOT_HIGH,
    ROOT_LOW,
    SCORE,
    UNLIMITED,
    Int32s,
    Ints,
    Listing,
    PackedBoard,
    PositionSet,
    Shorts,
)
from ginnykub.reconstruction.kernel.listing import ListingRequest, list_turns, score_between
from ginnykub.reconstruction.kernel.position_sets import add, tagged


@inline
def _share(board: PackedBoard, lane: int, weight: int, score: int, written: int) -> int:
    """Return a line's share of a turn's weight. The shares of all its lines are at least the whole.

    A line that scores less than the turn has another beside it, so half the weight will do.
    Points are shared in proportion, unless the lines' scores need not add up to the turn's.
    """
    if score == written:
        return weight
    if lane != POINTS_LANE or board.whole_turn_bonus:
        return (weight + 1) // 2
    return -(-weight * score // written)


@entry
def bound_lines(
    board: PackedBoard, forward: bool, written: Ints, weights: Ints, by_line: Int32s
) -> None:
    """Fill in the bound of every covering, for turns that are given in the search's direction.

    Where a wrong score is allowed, a line may also change at any time without taking any weight.
    """
    for line in range(len(board.lines)):
        first, end = board.lines[line, FIRST], board.lines[line, END]
        for count in range(end - first):  # the coverings are in order of size
            at = end - 1 - count if forward else first + count
            for free in range(2):
                for lane in range(LANES):
                    by_line[free, len(written), at, lane] = IMPOSSIBLE if count and not free else 0
                for turn in range(len(written) - 1, -1, -1):
                    for lane in range(LANES):
                        by_line[free, turn, at, lane] = by_line[free, turn + 1, at, lane]
                    for other in range(at + 1, end) if forward else range(first, at):
                        pair = board.coverings[at, PAIRS] + other
                        score = board.pairs[pair, SCORE]
                        if score < 0:
                            continue
                        may_share = score <= written[turn] and board.pairs[pair, IS_SCORED]
                        may_change = score <= written[turn] or written[turn] == ANY_SCORE
                        for lane in range(LANES):
                            best = by_line[free, turn, at, lane]
                            if free:
                                best = max(best, by_line[free, turn, other, lane])
                            later = by_line[free, turn + 1, other, lane]
                            if may_share:
                                weight = weights[turn, lane]
                                later += _share(board, lane, weight, score, written[turn])
                            by_line[free, turn, at, lane] = max(best, later) if may_change else best


@entry
def list_graph(
    board: PackedBoard,
    listing: Listing,
    section: int,
    first: int,
    done: int,
    limit: int,
    parts: PositionSet,
    no_potentials: Int32s,
    ends: Ints,
    edges: Int32s,
) -> int:
    """Add the parts of a section to `parts`, and write the part and the score that each turn gives.

    They start at row `first`, and the turns of the nth are the rows of `edges` from `ends[n]` to
    `ends[n + 1]`. This goes on from `done` parts until the work reaches `limit`. Return how many
    are then done, or -1 if anything did not fit.
    """
    if not done:
        has_fixed, ends[0] = board.sections[section, HAS_FIXED], 0
        high = tagged(has_fixed * board.sections[section, ROOT_HIGH], section)
        add(parts, has_fixed * board.sections[section, ROOT_LOW], high)
    at, count = first + done, ends[done]
    while at < parts.sizes[COUNT] and listing.work[0] < limit:
        low, high = parts.rows[at, LOW], parts.rows[at, HIGH] ^ tagged(0, section)
        request = ListingRequest(section, low, high, 1, UNLIMITED, 0, UNLIMITED)
        list_turns(board, listing, request, no_potentials)
        turns = listing.turns
        if count + turns.sizes[COUNT] > len(edges) or turns.sizes[IS_FULL] or parts.sizes[IS_FULL]:
            return -1
        for row in range(1, turns.sizes[COUNT]):
            after = tagged(high | turns.rows[row, HIGH], section)
            edges[count, 0] = add(parts, low | turns.rows[row, LOW], after) - first
            edges[count, 1] = min(
                score_between(board, section, listing.coverings, row), HIGHEST_SCORE
            )
            count += 1
        listing.work[0] += 200 * turns.sizes[COUNT]
        at += 1
        ends[at - first] = count
    return -1 if parts.sizes[IS_FULL] else at - first


@inline
def _take(table: Shorts, at: int, other: int, score: int, written: Shorts, weights: Shorts) -> None:
    """Raise the bounds of a part by a turn that leads to `other`, made anywhere in the sheet."""
    right, wrong = table[at, 0], table[at, 1]
    later_right, later_wrong = table[other, 0, LANES:], table[other, 1, LANES:]
    own = np.int16(score)
    for cell in range(len(weights)):
        fits = (written[cell] == own) | (written[cell] == np.int16(ANY_SCORE))
        if_right = np.int16(later_right[cell] + weights[cell])
        if_wrong = np.int16(later_wrong[cell] + weights[cell])
        right[cell] = max(right[cell], if_right if fits else np.int16(IMPOSSIBLE))
        wrong[cell] = max(wrong[cell], if_wrong if fits else if_right)
    for cell in range(len(wrong)):  # instead of a wrong score, this may be a turn that was left off
        wrong[cell] = max(wrong[cell], table[other, 0, cell])


@inline
def _finish(table: Shorts, at: int, is_last: bool, weights: Shorts) -> None:
    """Complete the bounds of a part, given the turns that it can make: it may also wait."""
    right, wrong = table[at, 0], table[at, 1]
    for lane in range(LANES if is_last else 0):
        right[len(weights) + lane] = wrong[len(weights) + lane] = 0
    for cell in range(len(weights) - 1, -1, -1):
        if_idle = right[cell + LANES] + weights[cell]  # a turn that laid nothing was given a score
        best_right = max(right[cell], right[cell + LANES])
        best_wrong = max(wrong[cell], wrong[cell + LANES], if_idle)
        right[cell] = best_right if best_right > IMPOSSIBLE // 2 else IMPOSSIBLE
        wrong[cell] = best_wrong if best_wrong > IMPOSSIBLE // 2 else IMPOSSIBLE


@entry
def bound_parts(
    forward: bool,
    order: Ints,
    ends: Ints,
    edges: Int32s,
    first: int,
    written: Shorts,
    weights: Shorts,
    table: Shorts,
) -> None:
    """Fill in the table of a section from its graph. The table's rows start as `IMPOSSIBLE`.

    `order` has the parts, counted from row `first`, in the opposite direction to the search.
    `written` and `weights` have an element for each turn and lane.
    """
    for part in order:
        at = first + part
        if not forward:
            _finish(table, at, part == order[0], weights)
        for edge in range(ends[part], ends[part + 1]):
            after = first + edges[edge, 0]
            one, other = (at, after) if forward else (after, at)
            _take(table, one, other, edges[edge, 1], written, weights)
        if forward:
            _finish(table, at, part == order[0], weights)
