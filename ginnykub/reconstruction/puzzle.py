"""The problem to be searched: its first and last positions, and the turns between positions."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from ginnykub.reconstruction.budget import Budget
from ginnykub.reconstruction.sections import Section
from ginnykub.reconstruction.shapes import Grid, Mask, SectionShape
from ginnykub.rules.position import BoardPosition

ANYWHERE: Mask = -1


class Clue(NamedTuple):
    """What the record says about one turn: its written score, and its squares if they are known."""

    claimed: int | None
    may_lay: Mask = ANYWHERE  # the squares that it may cover, which are none for a swap or a pass
    must_cover: Mask = 0  # the squares that must be covered after it, if its play is known

    def is_wrong(self, score: int) -> bool:
        """Return whether a score was written for the turn and differs from this true score."""
        return self.claimed not in (None, score)

    def may_be_idle(self, wrong: bool) -> bool:
        """Return whether the turn may have laid no tiles, given whether its score is `wrong`."""
        return self.is_wrong(0) == wrong and not self.must_cover


class Edge(NamedTuple):
    """One possible turn: the positions before and after it, and its true score."""

    before: Mask
    after: Mask
    score: int


def shapes_of(final: BoardPosition, fixed: Mask) -> list[SectionShape]:
    """Return the shape of each section of the final board, whose `fixed` tiles are already laid."""
    grid, by_section = Grid(final.board), dict[int, list[int]]()
    for square, section in final.sections.items():
        by_section.setdefault(section, []).append(square)
    starts = grid.mask(final.board.starts)
    return [
        SectionShape(grid, {square: final.tiles[square] for square in squares}, starts, fixed)
        for squares in by_section.values()
    ]


class Puzzle:
    """A final board under one set of house rules, and the turns that lead between its positions.

    The `shapes` do not depend on the house rules, so several puzzles may share them.
    """

    def __init__(self, final: BoardPosition, shapes: list[SectionShape], budget: Budget) -> None:
        self.final, self.budget, self.grid = final, budget, Grid(final.board)
        self.sections = [Section(s, final, budget) for s in shapes if s.mask != s.fixed]
        self.start, self.end = sum(s.fixed for s in shapes), sum(s.mask for s in shapes)
        # With nothing on the board, the first play covers the centre.
        self.centre = 0 if self.start else self.grid.mask([final.board.centre])

    def edges_among(
        self, section: Section, pairs: Iterable[tuple[Mask, Mask]], clue: Clue, wrong: bool
    ) -> Iterator[Edge]:
        """Yield the turns that fit the clue, among pairs of positions that differ in one section.

        The written score must be wrong if `wrong`, and otherwise right.
        """
        for before, after in pairs:
            laid, part = after ^ before, before & section.mask
            if laid & ~clue.may_lay or clue.must_cover & ~after:
                continue
            score = section.score(part, laid)
            if clue.is_wrong(score) == wrong and section.is_turn(part, part | laid):
                yield Edge(before, after, score)
