"""Which squares a turn's plays could touch, in any order and whatever their jokers stand for."""

from functools import lru_cache
from typing import NamedTuple

from ginnykub.rules.lines import line_through
from ginnykub.rules.plays import Play
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.squares import ACROSS, DOWN, Direction, Square

_Shape = tuple[Square, Direction, tuple[bool, ...]]  # a play without its tiles
_FURTHEST = 26  # no board is longer, so nothing beyond is ever covered


class Reach(NamedTuple):
    span: frozenset[Square]  # where the play's tiles could be
    taken: frozenset[Square]  # what is covered, or in the span of another play
    sight: frozenset[Square]  # the span, and the lines that could pass through its new tiles


def reaches(position: BoardPosition, plays: tuple[Play, ...]) -> list[Reach]:
    shapes = tuple((play.start, play.direction, play.bracketed) for play in plays)
    return _reaches(frozenset(position.tiles), shapes)


def worth_trying_first(position: BoardPosition, plays: tuple[Play, ...]) -> tuple[Play, ...]:
    """The first few plays: enough to hold a group that none of the others can help or hinder.

    Any legal order can be rearranged to begin within that group, and gives the same board.
    """
    if not position.tiles:
        return plays  # each needs the play that covers the centre
    shapes = tuple((play.start, play.direction, play.bracketed) for play in plays)
    return plays[: _end_of_first_group(frozenset(position.tiles), shapes)]


@lru_cache(maxsize=4096)
def _end_of_first_group(covered: frozenset[Square], shapes: tuple[_Shape, ...]) -> int:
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
    while True:  # a play that skips another's tiles may in turn be skipped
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
