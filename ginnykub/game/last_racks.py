"""The values that a last rack can have when some of its tiles are unknown."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tile


def can_be_worth(points: int, tiles: Iterable[Tile], most: int) -> bool:
    """Return whether some selection of at most `most` of these tiles is worth exactly `points`."""
    values = Counter(rack_value([tile]) for tile in tiles)
    return points in _sums(tuple(sorted(values.items())), most)


@lru_cache(maxsize=256)
def _sums(values: tuple[tuple[int, int], ...], most: int) -> frozenset[int]:
    fewest = {0: 0}  # for each reachable sum, the fewest tiles that make it
    for value, copies in values:
        for total, used in list(fewest.items()):
            for count in range(1, min(copies, most - used) + 1):
                reached = total + count * value
                fewest[reached] = min(fewest.get(reached, most), used + count)
    return frozenset(fewest)
