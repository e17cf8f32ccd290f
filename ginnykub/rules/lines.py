"""Lines of tiles, and the tests for whether a line is a meld or a run."""

from collections.abc import Container
from functools import cache, lru_cache
from itertools import pairwise
from typing import Literal

from ginnykub.rules.squares import ACROSS, DOWN, Direction, Square, square_name
from ginnykub.rules.tiles import ACE, CARDS, Tile, Tiles

Kind = Literal["meld", "run"]
Line = range  # the squares of a line, from left to right or from top to bottom

SHORTEST = 3
LONGEST_RUN = 13


def line_through(square: Square, direction: Direction, covered: Container[Square]) -> Line:
    """Return the whole unbroken line through a square, which may be just that square."""
    first = last = square
    while first - direction in covered:
        first -= direction
    while last + direction in covered:
        last += direction
    return range(first, last + direction, direction)


def line_name(line: Line) -> str:
    return f"{square_name(line[0])}-{square_name(line[-1])}"


def cross(direction: Direction) -> Direction:
    """Return the direction at right angles to this one."""
    return DOWN if direction == ACROSS else ACROSS


def is_meld(tiles: Tiles) -> bool:
    """Return whether these are three or more tiles of one rank, all of different suits."""
    suits = {tile.suit for tile in tiles}
    return len({tile.rank for tile in tiles}) == 1 and len(suits) == len(tiles) >= SHORTEST


def is_run(tiles: Tiles, ace_wraps: bool) -> bool:
    """Return whether these are 3 to 13 tiles of one suit in rising or falling sequence.

    An ace may only be at an end, unless `ace_wraps` is true.
    """
    steps = {(second.rank - first.rank) % 13 for first, second in pairwise(tiles)}
    return (
        SHORTEST <= len(tiles) <= LONGEST_RUN
        and steps in ({1}, {12})  # every step is one rank up, or every step is one rank down
        and len({tile.suit for tile in tiles}) == 1
        and (ace_wraps or all(tile.rank != ACE for tile in tiles[1:-1]))
    )


@lru_cache(maxsize=1 << 15)
def kind_of(tiles: Tiles, ace_wraps: bool) -> Kind | None:
    """Return "meld" or "run" if these tiles, in this order, form one, and otherwise None."""
    if is_meld(tiles):
        return "meld"
    if len(tiles) < SHORTEST or tiles[0].suit != tiles[1].suit:
        return None
    return "run" if is_run(tiles, ace_wraps) else None


@cache
def cards_after(first: Tile, second: Tile, ace_wraps: bool) -> frozenset[Tile]:
    """Return the cards that make a meld or a run when they follow these two tiles."""
    related = (card for card in CARDS if card.rank == second.rank or card.suit == second.suit)
    return frozenset(card for card in related if kind_of((first, second, card), ace_wraps))


@cache
def cards_beside(tile: Tile) -> frozenset[Tile]:
    """Return the cards that can lie next to a tile in some meld or run."""
    return frozenset(
        card
        for card in CARDS
        if (card.rank == tile.rank and card.suit != tile.suit)
        or (card.suit == tile.suit and (card.rank - tile.rank) % 13 in (1, 12))
    )
