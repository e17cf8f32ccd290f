"""The box from which a dealt game draws its tiles. Its order depends only on a seed."""

from collections.abc import Iterable, Iterator
from hashlib import sha256, shake_256
from itertools import count
from secrets import token_hex
from struct import unpack

from ginnykub.rules.tiles import Tile, Tiles, in_order

BLOCK = 256  # how many random numbers one call of the hash function gives


def new_seed(chosen: object = None) -> str:
    """Return a new random seed or, if the user chose a value, the seed derived from that value."""
    return token_hex(32) if chosen is None else sha256(f"seed {chosen}".encode()).hexdigest()


def commitment_to(seed: str) -> str:
    """Return the hash of a seed, which is stored before the deal to prove that it never changed."""
    return sha256(f"commitment {seed}".encode()).hexdigest()


def block_of_numbers(seed: str, index: int) -> bytes:
    """Return a seed's block of random bytes, to be read as little-endian 32-bit numbers.

    They come from SHAKE-256 and not from `random`, so that no release of Python can change them.
    """
    return shake_256(f"box {seed} {index}".encode()).digest(4 * BLOCK)


class Box:
    """A shuffled pile of tiles.

    Each tile is inserted at a random place, so the pile stays shuffled when tiles are put back.
    """

    def __init__(self, tiles: Iterable[Tile], seed: str) -> None:
        self._numbers: Iterator[int] = (
            number
            for index in count()
            for number in unpack(f"<{BLOCK}I", block_of_numbers(seed, index))
        )
        self.pile: list[Tile] = []
        self.put_back(tiles)

    def put_back(self, tiles: Iterable[Tile]) -> None:
        for tile in in_order(tiles):
            self.pile.insert(next(self._numbers) * (len(self.pile) + 1) >> 32, tile)

    def draw(self, number: int) -> Tiles:
        return tuple([self.pile.pop() for _ in range(min(number, len(self.pile)))])
