"""Every legal turn of a rack.

Any legal play can be made in legal steps of at most three tiles, because three or more neighbours
in a meld or a run are a meld or a run themselves. So turns are grown step by step, and `lay`
judges each step.
"""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.rules.lines import cards_after, cards_beside
from ginnykub.rules.plays import Made, lay, lines_through
from ginnykub.rules.position import Placements, Position, Section
from ginnykub.rules.scoring import score_turn, total
from ginnykub.rules.squares import ACROSS, DOWN, SIDES, Square
from ginnykub.rules.tiles import CARDS, JOKER, NAMED_JOKERS, Tile, Tiles, as_held, without


class LegalTurn(NamedTuple):
    new: Placements
    score: int


def some_play(position: Position, rack: Tiles) -> Placements | None:
    """One legal play, if the rack has any."""
    return next((made.new for made in _legal_steps(position, rack, None)), None)


def legal_turns(position: Position, rack: Tiles) -> list[LegalTurn]:
    """Each legal turn once, highest score first."""
    found: dict[frozenset[tuple[Square, Tile]], LegalTurn] = {}

    def grow(now: Position, left: Tiles, so_far: Placements, section: Section | None) -> None:
        for after, step, _, _ in _legal_steps(now, left, section):
            new = {**so_far, **step}
            if (key := frozenset(new.items())) not in found:
                working = score_turn(after, new, lines_through(new, after.tiles))
                found[key] = LegalTurn(new, total(working))
                grow(after, without(left, as_held(step.values())), new, after.sections[min(step)])

    grow(position, rack, {}, None)
    return sorted(found.values(), key=lambda turn: -turn.score)


def _legal_steps(position: Position, rack: Tiles, section: Section | None) -> Iterator[Made]:
    """Within `section` if the turn has begun, else anywhere."""
    cards = frozenset(CARDS if JOKER in rack else rack)
    steps = _steps_from_tiles(position, cards, section)
    for source in (steps,) if section else (steps, _opening_steps(position, cards)):
        for step in source:
            for new in _from_rack(step, rack):
                made = lay(position, new)
                if not made.breach:
                    yield made


def _steps_from_tiles(
    position: Position, cards: frozenset[Tile], section: Section | None
) -> Iterator[Placements]:
    """A card beside a tile, and a third one where that would leave a line of two."""
    tiles, wraps = position.tiles, position.rules.ace_wraps
    for square, tile in tiles.items():
        fitting = cards_beside(tile) & cards
        if not fitting or (section and position.sections[square] != section):
            continue
        for side in SIDES:
            beside, behind, beyond = square + side, square - side, square + 2 * side
            if beside in tiles:
                continue
            if behind in tiles:
                for card in cards_after(tiles[behind], tile, wraps) & fitting:
                    yield {beside: card}
            elif beyond in tiles:
                yield from ({beside: card} for card in fitting & cards_beside(tiles[beyond]))
            else:
                for card in fitting:
                    for third in cards_after(tile, card, wraps) & cards:
                        yield {beside: card, beyond: third}
                    for third in cards_after(card, tile, wraps) & cards if side > 0 else ():
                        yield {behind: third, beside: card}


def _opening_steps(position: Position, cards: frozenset[Tile]) -> Iterator[Placements]:
    """Three cards in a line over a free start square."""
    free = sorted(position.board.starts.difference(position.tiles))
    for first in cards if free else ():
        for second in cards_beside(first) & cards:
            for third in cards_after(first, second, position.rules.ace_wraps) & cards:
                for start in free:
                    for step in (ACROSS, DOWN):
                        for at in (start - 2 * step, start - step, start):
                            yield {at: first, at + step: second, at + 2 * step: third}


def _from_rack(cards: Placements, rack: Tiles) -> list[Placements]:
    """The ways to supply cards from a rack, each as itself or as a joker."""
    if JOKER not in rack:
        return [cards]
    ways: list[dict[Square, Tile]] = [{}]
    for square, card in cards.items():
        choices = (card, NAMED_JOKERS[card.card])
        ways = [{**way, square: tile} for way in ways for tile in choices]
    return [way for way in ways if not without(as_held(way.values()), rack)]
