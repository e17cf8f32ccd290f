"""The kernel's size limits, which can be imported without loading Numba."""

from ginnykub.rules.tiles import JOKER, Tiles, copies_of

LARGEST_RACK = 9  # a full rack, and one more after an unlawful pass


def can_search(rack: Tiles) -> bool:
    """Return whether the kernel can search this rack.

    The record of a table game may give a rack more tiles or jokers than are possible.
    """
    return len(rack) <= LARGEST_RACK and rack.count(JOKER) <= copies_of(JOKER, players=4)
