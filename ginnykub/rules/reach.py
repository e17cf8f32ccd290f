"""The squares that a turn's plays could affect, in any order and however their jokers are named.

The searches for a legal order and for the names of jokers use this to skip equivalent choices.
"""

from functools import lru_cache
from typing import NamedTuple

from ginnykub.rules.lines import line_through
from ginnykub.rules.plays import Play
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.squares import ACROSS, DOWN, Direction, Square

_Shape = tuple[Square, Direction, tuple[bool, ...]]  # a play without its tiles
_FURTHEST = 26  # no board is longer than this, so no square further away is ever covered


class Reach(NamedTuple):
    """The squares that matter to one play of a turn, whatever the order of the plays."""

    span: frozenset[Square]  # the squares on which the play's tiles could land
    taken: frozenset[Square]  # the squares that are covered, or in the span of another play
    sight: frozenset[Square]  # the span, and the lines that could pass through its new tiles


def reaches(position: BoardPosition, plays: tuple[Play, ...]) -> list[Reach]:
    shapes = tuple((play.start, play.direction, play.bracketed) for play in plays)
    return _reaches(frozenset(position.tiles), shapes)


def worth_trying_first(position: BoardPosition, plays: tuple[Play, ...]) -> tuple[Play, ...]:
    """Return the leading plays that a search for a legal order needs to try as its first play.

    They include a whole group of plays that no play outside the group can make legal or illegal.
    Any legal order can be rearranged to begin within that group, and still gives the same board.
    """
    if not position.tiles:
        return plays  # on an empty board, every play depends on the one that covers the centre
    shapes = tuple((play.start, play.direction, play.bracketed) for play in plays)
    return plays[: _end_of_first_group(frozenset(position.tiles), shapes)]


@lru_cache(maxsize=4096)
def _end_of_first_group(covered: frozenset[Square], shapes: tuple[_Shape, ...]) -> int:
    """Return how many leading plays it takes to include a whole group of interacting plays."""
    found = _reaches(covered, shapes)
    groups: list[set[int]] = []
    for index, reach in enumerate(found):
        group = {
            other
            for other, (span, _, sight) in enumerate(found)
            if ((span & reach.sight) | (sight & reach.span)) - covered
        }
        group = group.union({index}, *(each for each in groups if each & group))
        groups = [*(each for each in groups if not each & group), group]
    return min((max(group) + 1 for group in groups), default=0)


@lru_cache(maxsize=256)
def _reaches(covered: frozenset[Square], shapes: tuple[_Shape, ...]) -> list[Reach]:
    spans = [_span(shape, covered) for shape in shapes]
    # Repeat until no span grows, because a play that skips another play's tiles becomes longer, and
    # other plays may then have to skip its tiles.
    while True:
        taken = [covered.union(*spans[:at], *spans[at + 1 :]) for at in range(len(spans))]
        longer = [_span(shape, squares) for shape, squares in zip(shapes, taken, strict=True)]
        if longer == spans:
            break
        spans = longer
    everything, found = covered.union(*spans), []
    for span, squares in zip(spans, taken, strict=True):
        lines = (line_through(s, way, everything) for s in span - covered for way in (ACROSS, DOWN))
        found.append(Reach(span, squares, span.union(*lines)))
    return found


def _span(shape: _Shape, taken: frozenset[Square]) -> frozenset[Square]:
    start, direction, bracketed = shape
    last = start
    for is_bracketed in bracketed[1:]:
        last += direction
        while last in taken and not is_bracketed and last < start + _FURTHEST * direction:
            last += direction
    return frozenset(range(start, last + direction, direction))
