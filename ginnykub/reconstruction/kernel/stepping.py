"""Finds the positions that are one turn on from a layer of positions, and can still be finished."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ginnykub.engine.kernel.compiling import entry, inline
from ginnykub.reconstruction.kernel.layout import (
    ANY_SCORE,
    COUNT,
    END,
    FIRST,
    HIGH,
    IS_FULL,
    LANES,
    LOW,
    UNLIMITED,
    Bounds,
    Int32s,
    Ints,
    Listing,
    PackedBoard,
    PositionSet,
)
from ginnykub.reconstruction.kernel.listing import (
    ListingRequest,
    find_coverings,
    list_turns,
    score_between,
)
from ginnykub.reconstruction.kernel.position_sets import add, clear, find, tagged

STORING_WORK = 500  # more than it takes to store a position, so that the budget also limits memory


class Step(NamedTuple):
    """One turn of the sheet, as the search meets it. Each set of tiles is a low and a high word."""

    forward: int
    done: int  # the number of turns that the search has passed after this one
    written: int
    is_wrong: bool  # whether the turn's score must differ from the written one
    may_be_idle: bool
    wrong_later: int  # how many of the later scores may be wrong
    may_lay: tuple[int, int]
    must_cover: tuple[int, int]
    centre: tuple[int, int]  # a tile that every position but the empty one has, or no tile
    enough: int  # the most turns to list from one part; a search that sets it may miss orders
    limit: int  # the work at which to give up


class StepScratch(NamedTuple):
    """The working memory of a step.

    Bounds come in pairs. The first allows one wrong score fewer than remain, and the second all.
    """

    parts: PositionSet  # the tagged parts of the layer's positions
    part_bounds: Int32s  # by part, which of the pair, and lane
    potential_needed: Ints  # by part: the least that any of its positions needs a turn to leave
    last_position: Int32s  # by part: the start of a chain of its positions, or -1
    part_of: Int32s  # by position and section
    earlier_position: Int32s  # by position and section: the next in that chain
    turn_rows: Int32s  # the rows of the listing that fit the step
    turn_bounds: Int32s  # the bounds that each of those leaves
    wanted: Ints  # by which of the pair, and lane: what one of the pair must reach
    slack: NDArray[np.int16]  # by position reached: how far its first lane exceeds what is needed


@inline
def _write_bounds(
    board: PackedBoard,
    bounds: Bounds,
    step: Step,
    section: int,
    part: tuple[int, int],
    coverings: Int32s,
    row: int,
    found: Int32s,
    at: int,
) -> None:
    """Write the pair of bounds of a part to `found[at]`. A row of `coverings` must describe it."""
    tabled = (
        find(bounds.parts, part[0], tagged(part[1], section)) if bounds.is_tabled[section] else -1
    )
    for which in range(2):
        wrong = max(0, step.wrong_later - 1 + which)
        if tabled >= 0 and wrong < 2:
            for lane in range(LANES):
                found[at, which, lane] = bounds.by_part[tabled, wrong, step.done * LANES + lane]
            continue
        by_covering = bounds.by_line[min(wrong, 1), step.done]
        for lane in range(LANES):
            total = wrong * bounds.for_a_wrong_turn[step.done, lane]
            for line in range(board.sections[section, END] - board.sections[section, FIRST]):
                total += by_covering[coverings[row, line], lane]
            found[at, which, lane] = total


@inline
def _write_wanted(
    bounds: Bounds, scratch: StepScratch, step: Step, position: int, section: int
) -> None:
    """Work out what a section's bounds must reach, given the other sections of a position.

    At most one section can have all the wrong scores that are left, so either this one makes do
    with one fewer, or all the others do.
    """
    for lane in range(LANES):
        wanted, gain = bounds.needed[step.done, lane], 0
        for other in range(scratch.part_of.shape[1]):
            if other != section:
                part = scratch.part_of[position, other]
                wanted -= scratch.part_bounds[part, 0, lane]
                gain = max(
                    gain, scratch.part_bounds[part, 1, lane] - scratch.part_bounds[part, 0, lane]
                )
        scratch.wanted[0, lane], scratch.wanted[1, lane] = wanted - gain, wanted


@inline
def _slack(wanted: Ints, found: Int32s, at: int) -> int:
    """Return how far a pair of bounds exceeds the first lane's need, or -1 if any lane fails."""
    slack = 0
    for lane in range(LANES - 1, -1, -1):
        slack = max(found[at, 0, lane] - wanted[0, lane], found[at, 1, lane] - wanted[1, lane])
        if slack < 0:
            return -1
    return slack


@inline
def _reach(
    listing: Listing,
    scratch: StepScratch,
    step: Step,
    reached: PositionSet,
    low: int,
    high: int,
    slack: int,
) -> None:
    if (low or high) and (step.centre[0] & ~low or step.centre[1] & ~high):
        return
    if step.forward and (step.must_cover[0] & ~low or step.must_cover[1] & ~high):
        return
    count = reached.sizes[COUNT]
    scratch.slack[add(reached, low, high)] = slack
    listing.work[0] += STORING_WORK if reached.sizes[COUNT] > count else 60


@inline
def _survey(
    board: PackedBoard,
    bounds: Bounds,
    listing: Listing,
    scratch: StepScratch,
    step: Step,
    layer: Ints,
    position: int,
) -> None:
    """Find the parts of a position with their bounds, and note what it needs of a turn in each."""
    for section in range(len(board.sections)):
        low = layer[position, LOW] & board.sections[section, LOW]
        high = layer[position, HIGH] & board.sections[section, HIGH]
        new = scratch.parts.sizes[COUNT]
        part = scratch.part_of[position, section] = add(scratch.parts, low, tagged(high, section))
        if part == new:
            find_coverings(board, section, low, high, listing.coverings, 0)
            found = scratch.part_bounds
            _write_bounds(
                board, bounds, step, section, (low, high), listing.coverings, 0, found, part
            )
            scratch.potential_needed[part], scratch.last_position[part] = UNLIMITED, -1
            listing.work[0] += 300
    for_one = bounds.for_a_wrong_turn[step.done, 0]
    for section in range(len(board.sections)):
        _write_wanted(bounds, scratch, step, position, section)
        needed = min(
            scratch.wanted[0, 0] - max(0, step.wrong_later - 1) * for_one,
            scratch.wanted[1, 0] - step.wrong_later * for_one,
        )
        if needed > bounds.needed[step.done, 0]:  # another section cannot be finished
            continue
        part = scratch.part_of[position, section]
        scratch.potential_needed[part] = min(scratch.potential_needed[part], needed)
        scratch.earlier_position[position, section] = scratch.last_position[part]
        scratch.last_position[part] = position
    listing.work[0] += 40 * len(board.sections)


@inline
def _list_fitting(
    board: PackedBoard,
    bounds: Bounds,
    listing: Listing,
    scratch: StepScratch,
    step: Step,
    request: ListingRequest,
) -> int:
    """List the turns of a part that fit the step, with their bounds, and return their number."""
    list_turns(board, listing, request, bounds.by_line[1, step.done])
    count, section = 0, request.section
    for row in range(1, listing.turns.sizes[COUNT]):
        low, high = listing.turns.rows[row, LOW], listing.turns.rows[row, HIGH]
        if low & ~step.may_lay[0] or high & ~step.may_lay[1]:
            continue
        score = score_between(board, section, listing.coverings, row)
        if (step.written != ANY_SCORE and score != step.written) == step.is_wrong:
            after = (request.low ^ low, request.high ^ high)
            found = scratch.turn_bounds
            _write_bounds(board, bounds, step, section, after, listing.coverings, row, found, count)
            scratch.turn_rows[count] = row
            count += 1
    listing.work[0] += 100 * count
    return count


@entry
def take_step(
    board: PackedBoard,
    bounds: Bounds,
    listing: Listing,
    scratch: StepScratch,
    step: Step,
    layer: Ints,
    reached: PositionSet,
) -> None:
    """Add to `reached` every position that the step leads to from the layer, within the bounds.

    This stops early if the work passes the step's limit, or a set is full.
    """
    clear(scratch.parts)
    for position in range(len(layer)):
        low, high = layer[position, LOW], layer[position, HIGH]
        if not step.forward and (step.must_cover[0] & ~low or step.must_cover[1] & ~high):
            continue
        _survey(board, bounds, listing, scratch, step, layer, position)
        last_part = scratch.part_of[position, len(board.sections) - 1]
        slack = _slack(scratch.wanted, scratch.part_bounds, last_part) if step.may_be_idle else -1
        if slack >= 0:
            _reach(listing, scratch, step, reached, low, high, slack)
    most = UNLIMITED if step.is_wrong or step.written == ANY_SCORE else step.written
    for part in range(scratch.parts.sizes[COUNT] if step.may_lay[0] or step.may_lay[1] else 0):
        is_full = (
            reached.sizes[IS_FULL] or scratch.parts.sizes[IS_FULL] or listing.turns.sizes[IS_FULL]
        )
        if is_full or listing.work[0] > step.limit:
            return
        position = scratch.last_position[part]
        if position < 0:
            continue
        section = scratch.parts.rows[part, HIGH] // tagged(0, 1)
        low, high = (
            scratch.parts.rows[part, LOW],
            scratch.parts.rows[part, HIGH] ^ tagged(0, section),
        )
        needed = scratch.potential_needed[part]
        request = ListingRequest(section, low, high, step.forward, most, needed, step.enough)
        count = _list_fitting(board, bounds, listing, scratch, step, request)
        while count and position >= 0 and listing.work[0] <= step.limit:
            _write_wanted(bounds, scratch, step, position, section)
            for turn in range(count):
                slack = _slack(scratch.wanted, scratch.turn_bounds, turn)
                if slack >= 0:
                    low = layer[position, LOW] ^ listing.turns.rows[scratch.turn_rows[turn], LOW]
                    high = layer[position, HIGH] ^ listing.turns.rows[scratch.turn_rows[turn], HIGH]
                    _reach(listing, scratch, step, reached, low, high, slack)
            listing.work[0] += 60 + 3 * count
            position = scratch.earlier_position[position, section]
