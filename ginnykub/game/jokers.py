"""Choosing the cards for jokers that a record writes without a card or without a suit."""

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
_Faults = tuple[int, int]  # the number of breaches, then the number of illegal lines
_MAX_NAMINGS = 20_000
_MAX_NAMINGS_WITH_EXCESS_JOKERS = 256  # the limit for a turn with more jokers than any game has


class Naming(NamedTuple):
    plays: Plays
    jokers: Placements  # the named jokers that these plays lay


class Namings(NamedTuple):
    """The ways to name the jokers of some plays that break the fewest rules.

    The choices are sorted by suit, in the order C, D, H, S.
    """

    choices: list[Naming]
    ambiguity: str  # a message that asks the user to name the jokers, or "" if there is no need


def has_unnamed(plays: Sequence[Play]) -> bool:
    return any(not tile.suit for play in plays for tile in play.tiles)


@dataclass(frozen=True)
class _NamingRequest:
    """The arguments of `namings`, as a cache key that ignores cards too far away to matter."""

    plays: Plays
    judged: bool
    surroundings: tuple[object, ...]
    position: BoardPosition = field(compare=False)


class _NamingGroup(NamedTuple):
    """A group of namings of one play's jokers that all break the same number of rules."""

    ways: list[tuple[int, Play]]  # each naming, with its index in the list of all namings
    may_fit: bool  # False if the play's own tiles can be in no meld or run
    # The squares of the jokers that touch no other line or play, by their index in the play. The
    # namings in a group differ only in these.
    isolated: dict[int, Square]


def namings(position: BoardPosition, plays: Plays, judged: bool = True) -> Namings:
    """Return the best ways to name the unnamed jokers in a turn's plays.

    Choices that differ only in their suits score the same, so all of them are returned. If the
    ranks could differ too, the result has an `ambiguity`. Pass `judged=False` for a set-up, where
    only the lines are checked and not the other rules of play.
    """
    sight = {square for reach in reaches(position, plays) for square in reach.sight}
    surroundings = (
        position.board,
        position.rules.ace_wraps,
        frozenset(position.sections.items()),
        frozenset(item for item in position.tiles.items() if item[0] in sight),
    )
    return _cached_namings(_NamingRequest(plays, judged, surroundings, position))


@lru_cache(maxsize=128)
def _cached_namings(request: _NamingRequest) -> Namings:
    position = request.position
    plays = tuple(_with_old_jokers(position, play) for play in request.plays)
    is_too_many = sum(len(_unnamed(play)) for play in plays) > copies_of(JOKER, players=4)
    if prod(len(_ways(play)) for play in plays) > (
        _MAX_NAMINGS_WITH_EXCESS_JOKERS if is_too_many else _MAX_NAMINGS
    ):
        why = "These jokers could stand for too many cards. Name them, as in *7H."
        return Namings([Naming(tuple(_ways(play)[0] for play in plays), {})], why)
    best = {
        frozenset(new.items()): Naming(way, {s: tile for s, tile in new.items() if tile.joker})
        for way, new in reversed(_best_ways(position, plays, request.judged))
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
    """Return the namings with the fewest faults, in order, each with the tiles that it lays."""
    kinds = list(map(_naming_groups, plays, reaches(position, plays)))

    def evaluate(
        among: list[list[_NamingGroup]],
    ) -> list[tuple[_Faults, Placements, tuple[_NamingGroup, ...]]]:
        return [
            (*_lay(position, tuple(group.ways[0][1] for group in chosen), judged), chosen)
            for chosen in product(*among)
        ]

    evaluated = evaluate([[group for group in each if group.may_fit] for each in kinds])
    # Any other naming makes an illegal line, which is also a breach if the plays are judged. So the
    # others need trying only if none of these does better than that.
    if all(faults >= (int(judged), 1) for faults, _, _ in evaluated):
        evaluated = evaluate(kinds)
    least, found = min(faults for faults, _, _ in evaluated), []
    for faults, new, chosen in evaluated:
        if faults != least:
            continue
        for numbered in product(*(group.ways for group in chosen)):
            places, way = zip(*numbered, strict=True)
            jokers = {
                square: play.tiles[at]
                for group, play in zip(chosen, way, strict=True)
                for at, square in group.isolated.items()
                if square in new
            }
            found.append((places, way, {**new, **jokers}))
    return [(way, new) for _, way, new in sorted(found, key=lambda each: each[0])]


def _naming_groups(play: Play, reach: Reach) -> list[_NamingGroup]:
    """Group the namings of a play's jokers, so that only one from each group has to be tried.

    A joker is isolated if its square is certain and it is in no other line or play.
    """
    isolated, side = {}, cross(play.direction)
    for at, bracketed in enumerate(play.bracketed):
        square = play.start + at * play.direction
        if square in reach.taken and not bracketed:
            break  # this square may be skipped, which would move all the later tiles
        if at in _unnamed(play) and reach.taken.isdisjoint((square - side, square + side)):
            isolated[at] = square
    shown = tuple(at for at in _unnamed(play) if at not in isolated)
    return [
        _NamingGroup(ways, may_fit, isolated)
        for may_fit, ways in _grouped(play, shown, len(reach.span) - len(play.tiles))
    ]


@lru_cache(maxsize=32)
def _grouped(
    play: Play, shown: tuple[int, ...], skips: int
) -> list[tuple[bool, list[tuple[int, Play]]]]:
    """Group the namings of a play, and say for each group whether it could make a legal line.

    A naming that could is in a group by itself. The others share a group if they agree on the
    jokers at the indexes `shown`, which are those that may be in other lines too.
    """
    groups: dict[object, tuple[bool, list[tuple[int, Play]]]] = {}
    for place, way in enumerate(_ways(play)):
        may_fit = _may_fit(way, skips)
        key = place if may_fit else tuple([way.tiles[at] for at in shown])
        groups.setdefault(key, (may_fit, []))[1].append((place, way))
    return list(groups.values())


def _may_fit(play: Play, skips: int) -> bool:
    """Return whether each stretch of unbracketed tiles could be part of one meld or run.

    `skips` is the most tiles on the board that the play may pass over without writing them.
    """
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
    """Return the play with each tile that refers to one on the board replaced by that tile."""
    tiles = tuple(
        there if (there := position.tiles.get(square)) and tile.could_be(there) else tile
        for square, tile in zip(squares_of(play, position.tiles), play.tiles, strict=True)
    )
    return play._replace(tiles=tiles)


def _unnamed(play: Play) -> list[int]:
    return [at for at, tile in enumerate(play.tiles) if not tile.suit and not play.bracketed[at]]


@lru_cache(maxsize=32)
def _ways(play: Play) -> list[Play]:
    """Return a copy of the play for each plausible naming of its new, unnamed jokers.

    Where possible, a joker names only cards that share a rank or a suit with the first named tile.
    """

    def fill(so_far: tuple[Tile, ...], places: list[int]) -> Iterator[Play]:
        if not places:
            yield play._replace(tiles=so_far)
            return
        at, guide = places[0], next((tile for tile in so_far if tile.suit), None)
        cards = [joker for joker in NAMED_JOKERS if so_far[at].could_be(joker)]
        related = [c for c in cards if guide and (c.rank == guide.rank or c.suit == guide.suit)]
        for card in related or cards:
            yield from fill((*so_far[:at], card, *so_far[at + 1 :]), places[1:])

    return list(islice(fill(play.tiles, _unnamed(play)), _MAX_NAMINGS))


def _lay(position: BoardPosition, plays: Plays, judged: bool) -> tuple[_Faults, Placements]:
    """Try the plays, and return the counts of their faults and the tiles that they lay."""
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
