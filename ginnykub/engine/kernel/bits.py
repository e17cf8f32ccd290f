"""Small arithmetic that the whole kernel shares."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ginnykub.engine.kernel.compiling import inline
from ginnykub.engine.kernel.layout import BLANK, CARD_BITS, IS_JOKER


@inline
def mix(number: int) -> int:
    """64 well-stirred bits from any number (the SplitMix64 finaliser)."""
    bits = np.uint64(number) * np.uint64(0x9E3779B97F4A7C15)
    bits = (bits ^ bits >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ bits >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return int(np.int64(bits ^ bits >> np.uint64(31)))


@inline
def lowest(cards: int) -> int:
    """The cell of the first card in a set."""
    return int(trailing_zeros(cards)) + 1


@inline
def count_up_to_two(cards: int) -> int:
    """The size of a set, or 2 if it is larger."""
    if cards & (cards - 1):  # the set without its first card
        return 2
    return 1 if cards else 0


@inline
def count_of(bits: int) -> int:
    count = 0
    while bits:
        bits &= bits - 1
        count += 1
    return count


@inline
def below(limit: int, seed: int) -> int:
    """A random number from 0 up to `limit`."""
    return (mix(seed) & 0xFFFFFFFF) * limit >> 32


@inline
def bit_of(cell: int) -> int:
    """The set that holds just this cell's card, or nothing for an empty cell."""
    return (1 << (cell & CARD_BITS)) >> 1


@inline
def held_as(placement: int) -> int:
    """The rack tile that a placement uses."""
    return BLANK if placement & IS_JOKER else (placement & CARD_BITS) - 1
