"""What a last rack can be worth, when not all its tiles are known."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tile


def can_be_worth(points: int, tiles: Iterable[Tile], most: int) -> bool:
    """Whether `most` of these tiles, or fewer, add up to so many points."""
    values = Counter(rack_value([tile]) for tile in tiles)
    return points in _sums(tuple(sorted(values.items())), most)


@lru_cache(maxsize=256)
def _sums(values: tuple[tuple[int, int], ...], most: int) -> frozenset[int]:
    fewest = {0: 0}  # the tiles that each sum needs
    for value, copies in values:
        for total, used in list(fewest.items()):
            for count in range(1, min(copies, most - used) + 1):
                reached = total + count * value
                fewest[reached] = min(fewest.get(reached, most), used + count)
    return frozenset(fewest)
