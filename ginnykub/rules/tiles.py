"""Tiles, the cards that they stand for, and sets of them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from operator import attrgetter

SUITS = "CDHS"
SUIT_SYMBOLS = dict(zip(SUITS, "♣♦♥♠", strict=True))
RANKS = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
ACE, KING = 1, 13
JOKERS_IN_A_SET = 2


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Tile:
    """One of the values in `TILES`. There is one object for each, so tiles compare by identity.

    A joker on a rack has neither rank nor suit. A joker as people type it may have a rank alone.
    """

    text: str
    rank: int  # 1 (ace) to 13 (king), or 0
    suit: str  # one of SUITS, or ""
    joker: bool
    card: int  # 0 to 51 by suit then rank, or 52 until both are named

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _unpickled, (self.text,)

    def could_be(self, laid: "Tile") -> bool:
        """Whether this tile, as written in a play, describes a tile that lies on the board."""
        if self.suit:
            return self.card == laid.card
        return laid.joker and self.rank in (0, laid.rank)


Tiles = tuple[Tile, ...]

CARDS: Tiles = tuple(
    Tile(name + suit, rank, suit, joker=False, card=13 * index + rank - 1)
    for index, suit in enumerate(SUITS)
    for rank, name in enumerate(RANKS, 1)
)
JOKER = Tile("*", rank=0, suit="", joker=True, card=len(CARDS))
NAMED_JOKERS: Tiles = tuple(
    Tile(f"*{c.text}", c.rank, c.suit, joker=True, card=c.card) for c in CARDS
)
_RANKED_JOKERS = tuple(
    Tile(f"*{name}", rank, suit="", joker=True, card=JOKER.card)
    for rank, name in enumerate(RANKS, 1)
)
TILES = {tile.text: tile for tile in (*CARDS, JOKER, *NAMED_JOKERS, *_RANKED_JOKERS)}
AS_HELD = {text: JOKER if tile.joker else tile for text, tile in TILES.items()}  # on a rack


def _unpickled(text: str) -> Tile:
    return TILES[text]


def tiles_from(text: str) -> Tiles:
    """The tiles of a text that `tiles_text` wrote."""
    return tuple(map(TILES.__getitem__, text.split()))


def tiles_text(tiles: Iterable[Tile]) -> str:
    return " ".join([tile.text for tile in tiles])


def in_order(tiles: Iterable[Tile]) -> Tiles:
    """The tiles sorted by suit, then rank, with jokers last."""
    return tuple(sorted(tiles, key=attrgetter("card")))


def as_held(tiles: Iterable[Tile]) -> Tiles:
    """The tiles as they are on a rack, where a joker names no card."""
    return tuple([JOKER if tile.joker else tile for tile in tiles])


def without(tiles: Sequence[Tile], taken: Iterable[Tile]) -> Tiles:
    """What is left of `tiles` when one copy is removed for each of `taken` that it has."""
    if not tiles:
        return ()
    left = list(tiles)
    for tile in taken:
        if tile in left:
            left.remove(tile)
    return tuple(left)


def sets_for(players: int) -> int:
    """How many sets of tiles a game uses."""
    return 1 if players == 2 else 2


def all_tiles(players: int) -> Tiles:
    """Every tile in a game, in order."""
    one_set = CARDS + (JOKER,) * JOKERS_IN_A_SET
    return in_order(one_set * sets_for(players))


def copies_of(tile: Tile, players: int) -> int:
    """How many of this tile a game has."""
    return sets_for(players) * (JOKERS_IN_A_SET if tile.joker else 1)
