"""Jokers that were written without their card, or without their suit: what can they be?"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import groupby, islice, pairwise, product
from math import prod
from typing import NamedTuple

from ginnykub.messages import Message, Notation, joined
from ginnykub.rules.lines import cross, kind_of
from ginnykub.rules.plays import Play, lines_through, squares_of
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.reach import Reach, reaches
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import JOKER, NAMED_JOKERS, Tile, copies_of
from ginnykub.rules.turns import lay_turn, set_up

Plays = tuple[Play, ...]
_Faults = tuple[int, int]  # breaches, then lines that are no meld or run
_MOST_TRIED = 20_000
_MOST_TRIED_WITH_TOO_MANY = 256  # for more jokers in a turn than any game has


class Naming(NamedTuple):
    plays: Plays
    jokers: Placements  # those that this naming lays


class Namings(NamedTuple):
    """The best ways to name the jokers of some plays, suits in the order C, D, H, S."""

    choices: list[Naming]
    ambiguity: str  # why the choice cannot be left to us, if it cannot


def has_unnamed(plays: Sequence[Play]) -> bool:
    return any(not tile.suit for play in plays for tile in play.tiles)


@dataclass(frozen=True)
class _Question:
    """Two that are equal have one answer, whatever cards lie out of the plays' sight."""

    plays: Plays
    judged: bool
    surroundings: tuple[object, ...]
    position: BoardPosition = field(compare=False)


class _Alike(NamedTuple):
    """Ways to name one play's jokers that fare alike, each with its place among all the ways."""

    ways: list[tuple[int, Play]]
    may_fit: bool  # False if the play's own tiles can be in no meld or run
    unseen: dict[int, Square]  # by their places in the play, the jokers in which the ways differ


def namings(position: BoardPosition, plays: Plays, judged: bool = True) -> Namings:
    """Choices that differ only in suits score the same. Any others are an ambiguity."""
    sight = {square for reach in reaches(position, plays) for square in reach.sight}
    surroundings = (
        position.board,
        position.rules.ace_wraps,
        frozenset(position.sections.items()),
        frozenset(item for item in position.tiles.items() if item[0] in sight),
    )
    return _answer(_Question(plays, judged, surroundings, position))


@lru_cache(maxsize=128)
def _answer(question: _Question) -> Namings:
    position = question.position
    plays = tuple(_with_old_jokers(position, play) for play in question.plays)
    is_too_many = sum(len(_unnamed(play)) for play in plays) > copies_of(JOKER, players=4)
    if prod(len(_ways(play)) for play in plays) > (
        _MOST_TRIED_WITH_TOO_MANY if is_too_many else _MOST_TRIED
    ):
        why = "These jokers could stand for too many cards. Name them, as in *7H."
        return Namings([Naming(tuple(_ways(play)[0] for play in plays), {})], why)
    best = {
        frozenset(new.items()): Naming(way, {s: tile for s, tile in new.items() if tile.joker})
        for way, new in reversed(_best_ways(position, plays, question.judged))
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
    each = (Message(Notation(jokers[s].text), f" at {square_name(s)}") for s in sorted(jokers))
    return joined(" and ", each)


def _best_ways(
    position: BoardPosition, plays: Plays, judged: bool
) -> list[tuple[Plays, Placements]]:
    """Those with the fewest faults, in order, each with the tiles that it lays."""
    kinds = list(map(_sorted_ways, plays, reaches(position, plays)))

    def weigh(among: list[list[_Alike]]) -> list[tuple[_Faults, Placements, tuple[_Alike, ...]]]:
        return [
            (*_lay(position, tuple(alike.ways[0][1] for alike in chosen), judged), chosen)
            for chosen in product(*among)
        ]

    weighed = weigh([[alike for alike in each if alike.may_fit] for each in kinds])
    # Any other way makes a bad line, and where plays are judged, a breach with it.
    if all(faults >= (int(judged), 1) for faults, _, _ in weighed):
        weighed = weigh(kinds)
    least, found = min(faults for faults, _, _ in weighed), []
    for faults, new, chosen in weighed:
        for numbered in product(*(alike.ways for alike in chosen)) if faults == least else ():
            places, way = zip(*numbered, strict=True)
            jokers = {
                square: play.tiles[at]
                for alike, play in zip(chosen, way, strict=True)
                for at, square in alike.unseen.items()
                if square in new
            }
            found.append((places, way, {**new, **jokers}))
    return [(way, new) for _, way, new in sorted(found, key=lambda each: each[0])]


def _sorted_ways(play: Play, reach: Reach) -> list[_Alike]:
    """A joker is unseen if its square is certain, and in no other line or play."""
    unseen, side = {}, cross(play.direction)
    for at, bracketed in enumerate(play.bracketed):
        square = play.start + at * play.direction
        if square in reach.taken and not bracketed:
            break  # it may be skipped, and then the rest move on
        if at in _unnamed(play) and reach.taken.isdisjoint((square - side, square + side)):
            unseen[at] = square
    shown = tuple(at for at in _unnamed(play) if at not in unseen)
    return [
        _Alike(ways, may_fit, unseen)
        for may_fit, ways in _grouped(play, shown, len(reach.span) - len(play.tiles))
    ]


@lru_cache(maxsize=32)
def _grouped(
    play: Play, shown: tuple[int, ...], skips: int
) -> list[tuple[bool, list[tuple[int, Play]]]]:
    """Ways that cannot fit go together if they agree on the jokers that other lines could see."""
    groups: dict[object, tuple[bool, list[tuple[int, Play]]]] = {}
    for place, way in enumerate(_ways(play)):
        may_fit = _may_fit(way, skips)
        key = place if may_fit else tuple([way.tiles[at] for at in shown])
        groups.setdefault(key, (may_fit, []))[1].append((place, way))
    return list(groups.values())


def _may_fit(play: Play, skips: int) -> bool:
    """Whether each stretch of unbracketed tiles could be in one meld or run, with `skips` gaps."""
    pairs = zip(play.tiles, play.bracketed, strict=True)
    for bracketed, stretch in groupby(pairs, key=lambda pair: pair[1]):
        tiles = [tile for tile, _ in stretch]
        if bracketed:
            continue
        if len({tile.card for tile in tiles}) < len(tiles):
            return False
        if len({tile.rank for tile in tiles}) == 1:
            continue
        if len({tile.suit for tile in tiles}) > 1:
            return False
        steps = [(second.rank - first.rank) % 13 for first, second in pairwise(tiles)]
        if max(steps) > 1 + skips and min(steps) < 12 - skips:  # neither rising nor falling
            return False
    return True


def _with_old_jokers(position: BoardPosition, play: Play) -> Play:
    """With each tile that describes one on the board replaced by that one."""
    tiles = tuple(
        there if (there := position.tiles.get(square)) and tile.could_be(there) else tile
        for square, tile in zip(squares_of(play, position.tiles), play.tiles, strict=True)
    )
    return play._replace(tiles=tiles)


def _unnamed(play: Play) -> list[int]:
    return [at for at, tile in enumerate(play.tiles) if not tile.suit and not play.bracketed[at]]


@lru_cache(maxsize=32)
def _ways(play: Play) -> list[Play]:
    """The play with its new jokers named in each way that shares a rank or a suit with the rest."""

    def fill(so_far: tuple[Tile, ...], places: list[int]) -> Iterator[Play]:
        if not places:
            yield play._replace(tiles=so_far)
            return
        at, guide = places[0], next((tile for tile in so_far if tile.suit), None)
        cards = [joker for joker in NAMED_JOKERS if so_far[at].could_be(joker)]
        akin = [c for c in cards if guide and (c.rank == guide.rank or c.suit == guide.suit)]
        for card in akin or cards:
            yield from fill((*so_far[:at], card, *so_far[at + 1 :]), places[1:])

    return list(islice(fill(play.tiles, _unnamed(play)), _MOST_TRIED))


def _lay(position: BoardPosition, plays: Plays, judged: bool) -> tuple[_Faults, Placements]:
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
