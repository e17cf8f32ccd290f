"""Lists and scores the turns that lead from, or to, a part of one section of the final board.

Each scoring turn makes or lengthens a line, and a line of five, say, can be scored at most three
times. So a position has *room* for only so many more scoring turns, and a turn of many plays uses
up much of that room. The search drops a position that has too little room for the turns that
remain.

A turn's *least* score is a lower bound on the score of any turn that includes its tiles.
"""

from functools import cache, partial
from math import inf, prod
from typing import NamedTuple

from ginnykub.reconstruction.budget import Budget
from ginnykub.reconstruction.shapes import Mask, Memo, SectionShape, Turns
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.lines import SHORTEST, line_through
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.scoring import Working, score_line


class _LinePlay(NamedTuple):
    """What the tiles laid in one line add to a turn's score and to the room that it uses."""

    score: int
    least: int  # the least that the line scores in any turn that includes these tiles
    room: int


class _Listed(NamedTuple):
    """A cached listing, with the highest score and the most room that it was asked to cover."""

    most: float
    room: float
    turns: Turns


def least_score(shape: SectionShape, before: Mask, score: int, points: int) -> int:
    """Return the least that a line scores if a turn lays more on it, given what it scores so far.

    A new line that goes on to join an old one is no longer new, and so has only its `points`.
    """
    return points if before & shape.grid.beside(before) else score


class Section:
    """One section of the final board, which lists and scores its turns and caches the results."""

    def __init__(self, shape: SectionShape, final: BoardPosition, budget: Budget) -> None:
        self.shape, self.mask, self._final, self._budget = shape, shape.mask, final, budget
        self.is_turn, self.score = cache(shape.is_turn), cache(self._score)
        self._working = cache(self._working_of_line)
        self._line_plays = cache(lambda *place: Memo(partial(self._line_play, *place)))
        self._lines_of = Memo(lambda play: [line for line in shape.lines if line & play])
        self._listed: dict[tuple[Mask, bool], _Listed] = {}

    def room(self, mask: Mask, forward: bool) -> int:
        """Return the most scoring turns that can follow `mask` or, if not `forward`, precede it."""
        return sum(self._room_in(line, mask & line, forward) for line in self.shape.lines)

    def _score(self, before: Mask, laid: Mask) -> int:
        """Return the score of laying the tiles `laid` when the tiles `before` are on the board."""
        lines = (line for line in self.shape.lines if line & laid)
        working = [
            each for line in lines for each in self._working(line, before & line, laid & line)
        ]
        if not self._final.rules.whole_turn_bonus:
            return sum(each.score for each in working)
        multipliers = {square: n for each in working for square, n in each.multipliers.items()}
        return sum(each.points for each in working) * prod(multipliers.values())

    def turns(self, mask: Mask, forward: bool, score: int | None, room: int) -> Turns:
        """Return the turns that lead from `mask` or, if not `forward`, to it.

        The result has every turn with this `score`, or with any score if that is None, that uses at
        most this `room`. It may have other turns as well.
        """
        most, listed = inf if score is None else score, self._listed.get((mask, forward))
        if listed and listed.most >= most and listed.room >= room:
            return listed.turns
        listed = _Listed(most, room, self.list_turns(mask, forward, most, room))
        self._listed[mask, forward] = listed
        return listed.turns

    def list_turns(
        self, mask: Mask, forward: bool, most: float = inf, room: float = inf, within: Mask = -1
    ) -> Turns:
        """List the turns that lead from `mask` or, if not `forward`, to it, without the cache.

        Only the tiles `within` are used. A turn is not extended once it uses more than this `room`
        or is sure to score more than `most`, because a further play can only add to both.
        """
        shape, lines_of = self.shape, self._lines_of
        parts = {line: self._line_plays(line, mask & line, forward) for line in shape.lines}
        is_whole_turn = self._final.rules.whole_turn_bonus
        found: Turns = {}
        seen, waiting = {0}, [(0, 0, 0, 0)]
        for laid, score_so_far, least_so_far, used_so_far in waiting:
            for play in shape.plays(mask ^ laid, forward):
                tiles = laid | play
                if tiles in seen:
                    continue
                seen.add(tiles)
                score, least, used = score_so_far, least_so_far, used_so_far
                for line in lines_of[play]:
                    now, was = parts[line][tiles & line], parts[line][laid & line]
                    score += now[0] - was[0]
                    least += now[1] - was[1]
                    used += now[2] - was[2]
                size = tiles.bit_count()
                if least > most or used > room or size > FULL_RACK or play & ~within:
                    continue
                if not (forward or shape.is_connected[mask ^ tiles]):
                    continue
                if size < FULL_RACK:
                    waiting.append((tiles, score, least, used))
                if is_whole_turn:
                    score = self.score(mask if forward else mask ^ tiles, tiles)
                found.setdefault(score, []).append((used, tiles))
        self._budget.spend(7 * len(seen) + (40 if forward else 110) * len(waiting))
        return found

    def _line_play(self, line: Mask, covered: Mask, forward: bool, tiles: Mask) -> _LinePlay:
        """Return what laying or taking off these tiles of one line adds to a turn."""
        before = covered if forward else covered ^ tiles
        working = self._working(line, before, tiles)
        score, points = sum(each.score for each in working), sum(each.points for each in working)
        least = least_score(self.shape, before, score, points) if forward else score
        room = self._room_in(line, covered, forward) - self._room_in(line, covered ^ tiles, forward)
        return _LinePlay(score, least, room)

    def _working_of_line(self, line: Mask, before: Mask, laid: Mask) -> Working:
        """Return the referee's scoring of each stretch of a line in which tiles are `laid`."""
        grid, step = self.shape.grid, self.shape.lines[line].step
        covered = set(grid.squares(before | laid))
        new = {square: self._final.tiles[square] for square in grid.squares(laid)}
        stretches = {line_through(square, step, covered) for square in new}
        return [score_line(self._final, new, each) for each in stretches if len(each) >= SHORTEST]

    def _room_in(self, line: Mask, covered: Mask, forward: bool) -> int:
        """Return the most turns that can still score one line, going in the given direction."""
        step = 1 if self.shape.lines[line].step == 1 else self.shape.grid.row

        def threes(mask: Mask) -> int:
            """Count the stretches of three tiles. A turn that scores a line adds at least one."""
            return (mask & mask >> step & mask >> 2 * step).bit_count()

        far = line if forward else line & self.shape.fixed
        return min(abs(threes(far) - threes(covered)), (far ^ covered).bit_count())
