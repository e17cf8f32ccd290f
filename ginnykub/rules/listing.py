"""Listing the legal turns that a rack allows.

Any legal play can be split into legal plays of at most three tiles, called steps here, because
three or more adjacent tiles of a meld or a run are themselves a meld or a run. Turns are therefore
built up one step at a time, and `lay` checks each step.
"""

from collections.abc import Collection, Iterator
from itertools import chain, product
from typing import NamedTuple

from ginnykub.rules.lines import cards_after, cards_beside
from ginnykub.rules.plays import PlayResult, lay, lines_through
from ginnykub.rules.position import BoardPosition, Placements, Section
from ginnykub.rules.scoring import score_turn, total
from ginnykub.rules.squares import ACROSS, DOWN, SIDES, Square
from ginnykub.rules.tiles import CARDS, JOKER, NAMED_JOKERS, Tile, Tiles, as_held, without

_EVERY_CARD = frozenset(CARDS)


class TurnOption(NamedTuple):
    """A possible turn, which lays `new` tiles, swaps tiles or, with neither, is a pass."""

    new: Placements = {}
    score: int = 0
    swapped: Tiles = ()

    def rack_after(self, rack: Tiles) -> Tiles:
        """Return the tiles of `rack` that the player still holds after this turn."""
        return without(rack, self.swapped or as_held(self.new.values()))


def can_play(position: BoardPosition, rack: Tiles) -> bool:
    return any(legal_steps(position, rack))


def some_play(position: BoardPosition, rack: Tiles) -> Placements:
    """Return one legal play, always the same one. The rack must have a legal play."""
    return min((made.new for made in legal_steps(position, rack)), key=_tie_break)


def legal_turns(position: BoardPosition, rack: Tiles) -> list[TurnOption]:
    """Return every legal turn that lays tiles, once each, with the highest score first."""
    found: dict[frozenset[tuple[Square, Tile]], TurnOption] = {}

    def grow(now: BoardPosition, left: Tiles, so_far: Placements, section: Section | None) -> None:
        for after, step, _, _ in legal_steps(now, left, section):
            new = {**so_far, **step}
            if (key := frozenset(new.items())) not in found:
                working = score_turn(after, new, lines_through(new, after.tiles))
                found[key] = TurnOption(new, total(working))
                grow(after, without(left, as_held(step.values())), new, after.sections[min(step)])

    grow(position, rack, {}, None)
    return sorted(found.values(), key=lambda turn: (-turn.score, _tie_break(turn.new)))


def _tie_break(new: Placements) -> list[tuple[bool, Square, int]]:
    """Return a sort key that puts turns in a fixed order, with those that lay no joker first."""
    return sorted([(tile.joker, square, tile.card) for square, tile in new.items()], reverse=True)


def legal_steps(
    position: BoardPosition, rack: Tiles, section: Section | None = None
) -> Iterator[PlayResult]:
    """Yield the smallest legal plays of a rack, which have one to three tiles.

    To continue a turn that has already begun, pass its `section`, and only plays there are yielded.
    """
    held, jokers = frozenset(rack), rack.count(JOKER)
    steps = _steps_from_tiles(position, held, jokers, section)
    if section is None:
        steps = chain(steps, _opening_steps(position, held, jokers))
    for step in steps:
        if _fits_its_neighbours(step, position.tiles):
            result = lay(position, step)
            if not result.breach:
                yield result


def _fits_its_neighbours(step: Placements, tiles: Placements) -> bool:
    """Return False for a step that is obviously illegal next to the tiles on the board.

    Most illegal steps fail this quick test, which saves calling `lay` on them.
    """
    for square, tile in step.items():
        beside = cards_beside(tile)
        for side in SIDES:
            if not (old := tiles.get(square + side)):
                continue
            thirds = (square - side, square + 2 * side)
            if tiles.keys().isdisjoint(thirds) and step.keys().isdisjoint(thirds):
                return False  # a line of two
            if old.suit and CARDS[old.card] not in beside:
                return False
    return True


def _steps_from_tiles(
    position: BoardPosition, held: frozenset[Tile], jokers: int, section: Section | None
) -> Iterator[Placements]:
    """Yield candidate steps next to tiles on the board: one tile, or two if a line needs three."""
    tiles, wraps = position.tiles, position.rules.ace_wraps
    touchable = _EVERY_CARD if jokers else frozenset[Tile]().union(*map(cards_beside, held))
    for square, old in tiles.items():
        if not old.suit or CARDS[old.card] not in touchable:
            continue
        if section and position.sections[square] != section:
            continue
        seconds = _tiles_for(cards_beside(old), held, jokers)
        pairs = None  # computed at most once, and shared by all four sides
        for side in SIDES:
            beside, behind, beyond = square + side, square - side, square + 2 * side
            if beside in tiles:
                continue
            if behind in tiles:
                cards = cards_after(tiles[behind], old, wraps)
            elif beyond in tiles:
                cards = cards_beside(old) & cards_beside(tiles[beyond])
            else:
                if pairs is None:
                    pairs = _pairs_with(old, seconds, held, jokers, wraps)
                for tile, third, is_beyond in pairs:
                    if is_beyond:
                        yield {beside: tile, beyond: third}
                    elif side > 0:  # the opposite side would give the same pairs again
                        yield {behind: third, beside: tile}
                continue
            for tile in seconds:
                if CARDS[tile.card] in cards:
                    yield {beside: tile}


def _pairs_with(
    old: Tile, seconds: Collection[Tile], held: frozenset[Tile], jokers: int, wraps: bool
) -> list[tuple[Tile, Tile, bool]]:
    """Return the pairs of rack tiles that make a line of three with the single tile `old`.

    Each item has the tile next to `old`, the third tile, and a flag. The flag is true for the order
    (old, tile, third), and false for the order (third, old, tile).
    """
    pairs = []
    for tile in seconds:
        left = jokers - 1 if tile.joker else jokers
        for third in _tiles_for(cards_after(old, tile, wraps), held, left):
            pairs.append((tile, third, True))
        for third in _tiles_for(cards_after(tile, old, wraps), held, left):
            pairs.append((tile, third, False))
    return pairs


def _opening_steps(
    position: BoardPosition, held: frozenset[Tile], jokers: int
) -> Iterator[Placements]:
    """Yield candidate steps that open a section: three tiles in line over a free start square."""
    free = sorted(position.board.starts.difference(position.tiles))
    if not free:
        return
    for first in _tiles_for(_EVERY_CARD, held, jokers):
        after_first = jokers - 1 if first.joker else jokers
        for second in _tiles_for(cards_beside(first), held, after_first):
            after_second = after_first - 1 if second.joker else after_first
            thirds = cards_after(first, second, position.rules.ace_wraps)
            for third in _tiles_for(thirds, held, after_second):
                for start, step in product(free, (ACROSS, DOWN)):
                    for at in (start - 2 * step, start - step, start):
                        yield {at: first, at + step: second, at + 2 * step: third}


def _tiles_for(cards: frozenset[Tile], held: frozenset[Tile], jokers: int) -> Collection[Tile]:
    """Return the rack tiles that can be laid as one of `cards`, including named jokers."""
    real = cards & held
    return [*real, *(NAMED_JOKERS[card.card] for card in cards)] if jokers else real
