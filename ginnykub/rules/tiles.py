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
    """A playing tile: a card, or a joker that may name a card.

    Every tile is one of the objects in `TILES`, so tiles compare by identity. A joker on a rack has
    neither rank nor suit. A joker that a person typed may have a rank but no suit.
    """

    text: str
    rank: int  # 1 (ace) to 13 (king), or 0 for a joker that names no rank
    suit: str  # one of SUITS, or "" for a joker that names no suit
    joker: bool
    card: int  # 0 to 51 by suit and then rank, or 52 for a joker that is not fully named

    def __repr__(self) -> str:
        return self.text

    def __reduce__(self) -> tuple[object, tuple[str]]:
        return _unpickled, (self.text,)

    def could_be(self, laid: "Tile") -> bool:
        """Return whether this tile, as written in a play, can refer to the tile `laid`."""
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
# This maps a tile's text to the tile as it is on a rack, where a joker names no card.
AS_HELD = {text: JOKER if tile.joker else tile for text, tile in TILES.items()}


def _unpickled(text: str) -> Tile:
    return TILES[text]


def tiles_from(text: str) -> Tiles:
    """Parse a text that `tiles_text` wrote."""
    return tuple(map(TILES.__getitem__, text.split()))


def tiles_text(tiles: Iterable[Tile]) -> str:
    return " ".join([tile.text for tile in tiles])


def in_order(tiles: Iterable[Tile]) -> Tiles:
    """Return the tiles sorted by suit and then rank, with unnamed jokers last."""
    return tuple(sorted(tiles, key=attrgetter("card")))


def as_held(tiles: Iterable[Tile]) -> Tiles:
    """Return the tiles as they would be on a rack, where a joker names no card."""
    return tuple([JOKER if tile.joker else tile for tile in tiles])


def without(tiles: Sequence[Tile], taken: Iterable[Tile]) -> Tiles:
    """Return `tiles` with one copy of each `taken` tile removed, ignoring any that are absent."""
    if not tiles:
        return ()
    left = list(tiles)
    for tile in taken:
        if tile in left:
            left.remove(tile)
    return tuple(left)


def sets_for(players: int) -> int:
    """Return how many sets of tiles a game with this many players uses."""
    return 1 if players == 2 else 2


def all_tiles(players: int) -> Tiles:
    """Return every tile that a game with this many players uses, sorted."""
    one_set = CARDS + (JOKER,) * JOKERS_IN_A_SET
    return in_order(one_set * sets_for(players))


def copies_of(tile: Tile, players: int) -> int:
    """Return how many copies of a tile a game with this many players has."""
    return sets_for(players) * (JOKERS_IN_A_SET if tile.joker else 1)
