"""Jokers that were written without their card, or without their suit: what can they be?"""

from collections.abc import Iterator, Sequence
from itertools import islice, product
from typing import NamedTuple

from ginnykub.rules.lines import kind_of
from ginnykub.rules.plays import Play, lines_through, squares_of
from ginnykub.rules.position import Placements, Position
from ginnykub.rules.squares import square_name
from ginnykub.rules.tiles import NAMED_JOKERS, Tile
from ginnykub.rules.turns import lay_turn, set_up

Plays = tuple[Play, ...]
_MOST_TRIED = 20_000


class Naming(NamedTuple):
    plays: Plays
    jokers: Placements  # those that this naming lays


class Namings(NamedTuple):
    """The best ways to name the jokers of some plays, suits in the order C, D, H, S."""

    choices: list[Naming]
    ambiguity: str  # why the choice cannot be left to us, if it cannot


def has_unnamed(plays: Sequence[Play]) -> bool:
    return any(not tile.suit for play in plays for tile in play.tiles)


def namings(position: Position, plays: Plays, judged: bool = True) -> Namings:
    """Choices that differ only in suits score the same. Any others are an ambiguity."""
    ways = [list(islice(_named(position, play), _MOST_TRIED)) for play in plays]
    tried = list(islice(product(*ways), _MOST_TRIED + 1))
    if len(tried) > _MOST_TRIED:
        why = "These jokers could stand for too many cards. Name them, as in *7H."
        return Namings([Naming(tried[0], {})], why)
    weighed = [(*_lay(position, way, judged), way) for way in tried]
    least = min(faults for faults, _, _ in weighed)
    best = {
        frozenset(new.items()): Naming(way, {s: tile for s, tile in new.items() if tile.joker})
        for faults, new, way in reversed(weighed)
        if faults == least
    }
    choices = sorted(best.values(), key=lambda c: [c.jokers[s].card for s in sorted(c.jokers)])
    ranks = {frozenset((s, tile.rank) for s, tile in c.jokers.items()) for c in choices}
    if len(ranks) == 1:
        return Namings(choices, "")
    listed = "; or ".join(jokers_text(choice.jokers) for choice in choices[:6])
    more = f"; and {len(choices) - 6} more" if len(choices) > 6 else ""
    why = f"A joker here could stand for different cards: {listed}{more}. Name it, as in *7H."
    return Namings(choices[:1], why)


def jokers_text(jokers: Placements) -> str:
    return " and ".join(f"{jokers[square]} at {square_name(square)}" for square in sorted(jokers))


def _named(position: Position, play: Play) -> Iterator[Play]:
    """The play with its new jokers named in each way that shares a rank or a suit with the rest."""
    tiles = tuple(
        there if (there := position.tiles.get(square)) and tile.could_be(there) else tile
        for square, tile in zip(squares_of(play, position.tiles), play.tiles, strict=True)
    )
    unnamed = [i for i, tile in enumerate(tiles) if not tile.suit and not play.bracketed[i]]

    def fill(so_far: tuple[Tile, ...], places: list[int]) -> Iterator[Play]:
        if not places:
            yield play._replace(tiles=so_far)
            return
        at, guide = places[0], next((tile for tile in so_far if tile.suit), None)
        cards = [joker for joker in NAMED_JOKERS if so_far[at].could_be(joker)]
        akin = [c for c in cards if guide and (c.rank == guide.rank or c.suit == guide.suit)]
        for card in akin or cards:
            yield from fill((*so_far[:at], card, *so_far[at + 1 :]), places[1:])

    return fill(tiles, unnamed)


def _lay(position: Position, plays: Plays, judged: bool) -> tuple[tuple[int, ...], Placements]:
    """How badly the plays fit, and the tiles that they lay."""
    breaches = 0
    if judged:
        laid = lay_turn(position, plays)
        after, new, breaches = laid.after, laid.new, len(laid.breaches)
    else:
        after = set_up(position, plays)
        new = {s: tile for s, tile in after.tiles.items() if s not in position.tiles}
    wraps = position.rules.ace_wraps
    lines = [tuple(after.tiles[s] for s in line) for line in lines_through(new, after.tiles)]
    if not new:
        lines = [play.tiles for play in plays]
        new = {
            square: tile
            for play in plays
            for square, tile in zip(squares_of(play, position.tiles), play.tiles, strict=True)
        }
    return (breaches, sum(not kind_of(line, wraps) for line in lines)), new
