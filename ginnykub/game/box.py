"""The box of a game that the program deals. Its order follows from a seed alone."""

from collections.abc import Iterable, Iterator
from hashlib import sha256, shake_256
from itertools import count
from secrets import token_hex
from struct import unpack

from ginnykub.rules.tiles import Tile, Tiles, in_order

BLOCK = 256  # numbers from one call of the hash


def new_seed(chosen: object = None) -> str:
    """A secret seed, or the one that a user's `--seed` stands for."""
    return token_hex(32) if chosen is None else sha256(f"seed {chosen}".encode()).hexdigest()


def commitment_to(seed: str) -> str:
    return sha256(f"commitment {seed}".encode()).hexdigest()


def block_of_numbers(seed: str, index: int) -> bytes:
    """Little-endian 32-bit numbers from SHAKE-256, which no release of Python can change."""
    return shake_256(f"box {seed} {index}".encode()).digest(4 * BLOCK)


class Box:
    """A pile in random order. Putting a tile in at a random place keeps it so, and so mixes it."""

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
