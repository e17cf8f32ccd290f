"""What is known: the final board, where the search starts, and what each turn must fit."""

from collections.abc import Iterable, Iterator
from math import inf
from typing import NamedTuple

from ginnykub.audit.reconstruction.budget import Budget
from ginnykub.audit.reconstruction.sections import Section
from ginnykub.audit.reconstruction.shapes import Grid, Mask, Shape
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.position import Position

ANYWHERE: Mask = -1


class Clue(NamedTuple):
    """What the record says of a turn."""

    claimed: int | None
    may_lay: Mask = ANYWHERE  # none for a swap or a pass; for a known play, its squares
    must_cover: Mask = 0  # after a known play

    def is_wrong(self, score: int) -> bool:
        return self.claimed not in (None, score)


class Edge(NamedTuple):
    """A turn, as the positions before and after it."""

    before: Mask
    after: Mask
    score: int


def shapes_of(final: Position, fixed: Mask) -> list[Shape]:
    grid, by_section = Grid(final.board), dict[int, list[int]]()
    for square, section in final.sections.items():
        by_section.setdefault(section, []).append(square)
    starts = grid.mask(final.board.starts)
    return [
        Shape(grid, {square: final.tiles[square] for square in squares}, starts, fixed)
        for squares in by_section.values()
    ]


class Puzzle:
    """Shapes do not depend on the house rules, so several puzzles may share them."""

    def __init__(self, final: Position, shapes: list[Shape], budget: Budget) -> None:
        self.final, self.budget, self.grid = final, budget, Grid(final.board)
        self.sections = [Section(s, final, budget) for s in shapes if s.mask != s.fixed]
        self.start, self.end = sum(s.fixed for s in shapes), sum(s.mask for s in shapes)
        # With nothing on the board, the first play covers the centre.
        self._centre = 0 if self.start else self.grid.mask([final.board.centre])

    def step(self, states: Iterable[Mask], clue: Clue, forward: bool, wrong: bool) -> set[Mask]:
        """The positions one turn on, or back, if that turn's written score is right or `wrong`."""
        states = list(states)
        self.budget.spend(len(states) * (1 + len(self.sections)))
        if clue.may_lay != ANYWHERE:
            return {s for state in states for s in self._known_step(state, clue, forward, wrong)}
        reached = set(states) if clue.is_wrong(0) == wrong else set()
        most = inf if wrong or clue.claimed is None else clue.claimed
        for section in self.sections:
            by_part: dict[Mask, list[Mask]] = {}
            for state in states:
                by_part.setdefault(state & section.mask, []).append(state)
            for part, sharing in by_part.items():
                listed = section.turns(part, forward, most).items()
                turns = [t for score, some in listed if clue.is_wrong(score) == wrong for t in some]
                self.budget.spend(len(turns) * len(sharing))
                reached.update(state ^ tiles for tiles in turns for state in sharing)
        return (
            {state for state in reached if not state or state & self._centre}
            if self._centre
            else reached
        )

    def edges(self, befores: set[Mask], afters: set[Mask], clue: Clue, wrong: bool) -> set[Edge]:
        """Each turn that leads from one of these positions to one of those."""
        found = set()
        if not (befores and afters):
            return found
        if clue.is_wrong(0) == wrong and not clue.must_cover:
            found = {Edge(state, state, 0) for state in befores & afters}
        self.budget.spend((len(befores) + len(afters)) * len(self.sections))
        for section in self.sections if clue.may_lay else ():
            for before, after in self._differing_in(section, befores, afters):
                laid, part = after ^ before, before & section.mask
                if laid & ~clue.may_lay or clue.must_cover & ~after:
                    continue
                score = section.score(part, laid)
                if clue.is_wrong(score) == wrong and section.is_turn(part, part | laid):
                    found.add(Edge(before, after, score))
        return found

    def _differing_in(
        self, section: Section, befores: set[Mask], afters: set[Mask]
    ) -> Iterator[tuple[Mask, Mask]]:
        """The pairs that differ only by a rack's worth of tiles in one section."""
        elsewhere, alike = self.end ^ section.mask, dict[Mask, list[Mask]]()
        for after in afters:
            alike.setdefault(after & elsewhere, []).append(after)
        for before in befores:
            if candidates := alike.get(before & elsewhere):
                self.budget.spend(len(candidates) // 4)
                for after in candidates:
                    if after | before == after and 0 < (after ^ before).bit_count() <= FULL_RACK:
                        yield before, after

    def _known_step(self, state: Mask, clue: Clue, forward: bool, wrong: bool) -> Iterator[Mask]:
        if not clue.may_lay and clue.is_wrong(0) == wrong:
            yield state
        for section in self.sections:
            if not section.mask & clue.may_lay:
                continue
            listed = section.list_turns(state & section.mask, forward, inf, clue.may_lay)
            for score, turns in listed.items():
                for tiles in turns if clue.is_wrong(score) == wrong else ():
                    other = state ^ tiles
                    has_centre = not self._centre or not other or other & self._centre
                    if has_centre and not clue.must_cover & ~(state | tiles):
                        yield other
