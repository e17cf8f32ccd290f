"""Bit arithmetic and hashing that the whole kernel uses."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ginnykub.engine.kernel.compiling import inline
from ginnykub.engine.kernel.layout import BLANK, CARD_BITS, IS_JOKER


@inline
def mix(number: int) -> int:
    """Return a 64-bit hash of a number, using the SplitMix64 finaliser."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits ^ bits >> np.uint64(31)))


@inline
def lowest(cards: int) -> int:
    """Return the position of the lowest set bit, counted from 1.

    For a set of cards, that is the cell value of its first card.
    """
    return int(trailing_zeros(cards)) + 1


@inline
def count_up_to_two(cards: int) -> int:
    """Return the number of cards in a set, or 2 if there are more."""
    if cards & (cards - 1):  # the set without its first card
        return 2
    return 1 if cards else 0


@inline
def count_of(bits: int) -> int:
    """Return the number of bits that are set."""
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inline
def random_below(limit: int, seed: int) -> int:
    """Return a pseudo-random number that is at least 0 and less than `limit`."""
    return (mix(seed) & 0xFFFFFFFF) * limit >> 32


@inline
def bit_of(cell: int) -> int:
    """Return the set that holds only this cell's card, or the empty set for an empty cell."""
    return (1 << (cell & CARD_BITS)) >> 1


@inline
def held_as(placement: int) -> int:
    """Return the rack tile that a placement uses: its card, or BLANK for a joker."""
    return BLANK if placement & IS_JOKER else (placement & CARD_BITS) - 1
