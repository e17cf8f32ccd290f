"""The turns that lead from or to a part of a section, by their scores."""

from collections.abc import Iterable
from functools import cache
from math import inf, prod
from typing import NamedTuple

from ginnykub.audit.reconstruction.budget import Budget
from ginnykub.audit.reconstruction.shapes import Mask, Shape
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.lines import SHORTEST, line_through
from ginnykub.rules.position import Position
from ginnykub.rules.scoring import score_line
from ginnykub.rules.squares import Square

Turns = dict[int, list[Mask]]  # by score: the tiles that each such turn lays


class _Part(NamedTuple):
    """What one line of the final board adds to a turn."""

    score: int
    least: int  # that it adds to any turn which lays these tiles and more
    points: int
    multipliers: dict[Square, int]


class Section:
    def __init__(self, shape: Shape, final: Position, budget: Budget) -> None:
        self.shape, self.mask, self._final, self._budget = shape, shape.mask, final, budget
        self._lines = [(line.mask, dict[tuple[Mask, Mask], _Part]()) for line in shape.lines]
        self._listed: tuple[dict[Mask, tuple[float, Turns]], ...] = ({}, {})
        self.is_turn = cache(shape.is_turn)

    def turns(self, mask: Mask, forward: bool, most: float = inf) -> Turns:
        """From `mask` or, if not `forward`, to it. Any that score over `most` may be missing."""
        listed = self._listed[forward].get(mask)
        if not listed or listed[0] < most:
            listed = self._listed[forward][mask] = most, self.list_turns(mask, forward, most)
        return listed[1]

    def list_turns(self, mask: Mask, forward: bool, most: float, within: Mask = -1) -> Turns:
        """A turn only scores more as plays are added to it, so the listing stops at `most`."""
        plays_from = self.shape.plays_on if forward else self.shape.plays_off
        found: Turns = {}
        seen, waiting = {0}, [0]
        for laid in waiting:
            room = FULL_RACK - laid.bit_count()
            for play in plays_from(mask ^ laid) if room else ():
                tiles = laid | play
                if tiles in seen or play.bit_count() > room or play & ~within:
                    continue
                seen.add(tiles)
                score, least = self._scores(mask if forward else mask ^ tiles, tiles)
                if score <= most:
                    found.setdefault(score, []).append(tiles)
                if (least if forward else score) <= most:
                    waiting.append(tiles)
        self._budget.spend(4 * len(seen))
        return found

    def score(self, before: Mask, laid: Mask) -> int:
        return self._scores(before, laid)[0]

    def _scores(self, before: Mask, laid: Mask) -> tuple[int, int]:
        """The score, and the least that a turn can score which lays these tiles and more."""
        parts = []
        for line, known in self._lines:
            if new := line & laid:
                key = before & line, new
                parts.append(known.get(key) or known.setdefault(key, self._part(line, *key)))
        score = least = 0
        for part in parts:
            score += part[0]
            least += part[1]
        if self._final.rules.whole_turn_bonus:
            score = _whole_turn(parts)
        return score, least

    def _part(self, line: Mask, before: Mask, laid: Mask) -> _Part:
        grid = self.shape.grid
        step = next(each.squares.step for each in self.shape.lines if each.mask == line)
        covered = set(grid.squares(before | laid))
        new = {square: self._final.tiles[square] for square in grid.squares(laid)}
        stretches = {line_through(square, step, covered) for square in new}
        working = [score_line(self._final, new, s) for s in stretches if len(s) >= SHORTEST]
        score, points = sum(each.score for each in working), sum(each.points for each in working)
        # A new line that goes on to join an old one is no longer new, and loses its bonus.
        may_lose_bonus = before & grid.beside(before)
        multipliers = {square: n for each in working for square, n in each.multipliers.items()}
        return _Part(score, points if may_lose_bonus else score, points, multipliers)


def _whole_turn(parts: Iterable[_Part]) -> int:
    points, multipliers = 0, dict[Square, int]()
    for part in parts:
        points += part.points
        multipliers |= part.multipliers
    return points * prod(multipliers.values())
