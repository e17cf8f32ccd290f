"""Sets of tiles, and hash sets of them."""

from ginnykub.engine.kernel.compiling import inline, inner
from ginnykub.reconstruction.kernel.layout import (
    COUNT,
    FIRST_SLOTS,
    HIGH,
    IS_FULL,
    LOW,
    MOST_TILES,
    SLOTS,
    WORD,
    PositionSet,
)


@inline
def size_of(low: int, high: int) -> int:
    """Return the number of tiles in a set. LLVM turns each loop into one instruction."""
    size = 0
    while low:
        low, size = low & low - 1, size + 1
    while high:
        high, size = high & high - 1, size + 1
    return size


@inline
def first_tile(low: int, high: int) -> int:
    """Return the lowest-numbered tile of a set that is not empty."""
    return size_of(~low & low - 1, 0) if low else WORD + size_of(~high & high - 1, 0)


@inline
def tagged(high: int, section: int) -> int:
    """Mark a part with its section, since the empty parts of all sections would look alike."""
    return high | section << MOST_TILES - WORD


@inline
def clear(positions: PositionSet) -> None:
    positions.sizes[COUNT], positions.sizes[SLOTS] = 0, FIRST_SLOTS
    for slot in range(FIRST_SLOTS):
        positions.slots[slot] = 0


@inline
def _slot_of(positions: PositionSet, low: int, high: int) -> int:
    """Return the slot that has this position, or else the free slot for it."""
    mixed = (low ^ low >> 31) * 0x1E3779B97F4A7C15 + (high ^ high >> 29) * 0x42B2AE3D27D4EB4F
    last = positions.sizes[SLOTS] - 1
    slot = (mixed ^ mixed >> 30) * 0x2545F4914F6CDD1D >> 34 & last
    while positions.slots[slot]:
        row = positions.slots[slot] - 1
        if positions.rows[row, LOW] == low and positions.rows[row, HIGH] == high:
            break
        slot = slot + 1 & last
    return int(slot)


@inline
def find(positions: PositionSet, low: int, high: int) -> int:
    """Return the number of a position, or -1 if it is not in the set."""
    return int(positions.slots[_slot_of(positions, low, high)]) - 1


@inline
def add(positions: PositionSet, low: int, high: int) -> int:
    """Return the number of a position, adding it if it is new.

    If there is no room, set `IS_FULL` and return 0. The caller must then discard its results.
    """
    slot, count = _slot_of(positions, low, high), int(positions.sizes[COUNT])
    if positions.slots[slot]:
        return int(positions.slots[slot]) - 1
    if count == len(positions.rows):
        positions.sizes[IS_FULL] = 1
        return 0
    positions.rows[count, LOW], positions.rows[count, HIGH] = low, high
    positions.slots[slot] = positions.sizes[COUNT] = count + 1
    if 2 * count >= positions.sizes[SLOTS]:
        positions.sizes[SLOTS] = min(4 * positions.sizes[SLOTS], len(positions.slots))
        _rehash(positions)
    return count


@inner
def _rehash(positions: PositionSet) -> None:
    for slot in range(positions.sizes[SLOTS]):
        positions.slots[slot] = 0
    for row in range(positions.sizes[COUNT]):
        low, high = positions.rows[row, LOW], positions.rows[row, HIGH]
        positions.slots[_slot_of(positions, low, high)] = row + 1
