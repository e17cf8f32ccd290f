"""What the kernel has room for. This can be asked without loading it."""

from ginnykub.rules.tiles import JOKER, Tiles, copies_of

LARGEST_RACK = 9  # a full rack, and one more after an unlawful pass


def can_search(rack: Tiles) -> bool:
    """Whether there is room for this rack, which a table game's record may not ensure."""
    return len(rack) <= LARGEST_RACK and rack.count(JOKER) <= copies_of(JOKER, players=4)
