"""Allocates the kernel's working memory, since compiled code cannot.

Most arrays are far larger than a search uses. The system gives them memory only as they fill.
"""

import numpy as np

from ginnykub.reconstruction.kernel.layout import (
    FIRST_SLOTS,
    LANES,
    SLOTS,
    Listing,
    PositionSet,
)
from ginnykub.reconstruction.kernel.stepping import StepScratch

MOST_POSITIONS = 6_000_000  # in one layer
_MOST_PARTS = 2_000_000  # in one layer
_MOST_TURNS = 300_000  # from one part


def position_set(size: int) -> PositionSet:
    """Return an empty set with room for so many positions."""
    slots = np.empty(max(FIRST_SLOTS, 1 << (2 * size).bit_length()), np.int32)
    return emptied(PositionSet(np.empty((size, 2), np.int64), slots, np.zeros(3, np.int64)))


def emptied(positions: PositionSet) -> PositionSet:
    positions.sizes[:], positions.slots[:FIRST_SLOTS] = 0, 0
    positions.sizes[SLOTS] = FIRST_SLOTS
    return positions


def listing_for(lines: int) -> Listing:
    """Return the memory for listing the turns of sections that have up to so many lines."""
    coverings, facts = (
        np.empty((_MOST_TURNS, lines), np.int32),
        np.empty((_MOST_TURNS, 5), np.int64),
    )
    return Listing(position_set(_MOST_TURNS), coverings, facts, np.zeros(1, np.int64))


def scratch_for(positions: int, sections: int) -> StepScratch:
    """Return the memory for one step from a layer of this size."""
    parts = max(1, min(_MOST_PARTS, positions * sections))
    return StepScratch(
        parts=position_set(parts),
        part_bounds=np.empty((parts, 2, LANES), np.int32),
        potential_needed=np.empty(parts, np.int64),
        last_position=np.empty(parts, np.int32),
        part_of=np.empty((positions, sections), np.int32),
        earlier_position=np.empty((positions, sections), np.int32),
        turn_rows=np.empty(_MOST_TURNS, np.int32),
        turn_bounds=np.empty((_MOST_TURNS, 2, LANES), np.int32),
        wanted=np.empty((2, LANES), np.int64),
        slack=np.empty(MOST_POSITIONS, np.int16),
    )
