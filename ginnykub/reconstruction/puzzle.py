"""What is known: the final board, where the search starts, and what each turn must fit."""

from collections.abc import Iterator, Set
from itertools import compress, count
from math import inf
from typing import NamedTuple

from ginnykub.reconstruction.budget import Budget
from ginnykub.reconstruction.sections import Section
from ginnykub.reconstruction.shapes import Grid, Mask, SectionShape
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.position import BoardPosition

ANYWHERE: Mask = -1
_KEEPING = 10  # steps for each position that is kept, which bounds the memory
Layer = dict[Mask, int]  # positions, each with its room for turns in the direction of the search
States = Set[Mask]


class Clue(NamedTuple):
    """What the record says of a turn."""

    claimed: int | None
    may_lay: Mask = ANYWHERE  # none for a swap or a pass; for a known play, its squares
    must_cover: Mask = 0  # after a known play

    def is_wrong(self, score: int) -> bool:
        return self.claimed not in (None, score)

    def may_be_idle(self, wrong: bool) -> bool:
        """Whether the turn may have laid nothing, if its score is right or `wrong`."""
        return self.is_wrong(0) == wrong and not self.must_cover


class Edge(NamedTuple):
    """A turn, as the positions before and after it."""

    before: Mask
    after: Mask
    score: int


def shapes_of(final: BoardPosition, fixed: Mask) -> list[SectionShape]:
    grid, by_section = Grid(final.board), dict[int, list[int]]()
    for square, section in final.sections.items():
        by_section.setdefault(section, []).append(square)
    starts = grid.mask(final.board.starts)
    return [
        SectionShape(grid, {square: final.tiles[square] for square in squares}, starts, fixed)
        for squares in by_section.values()
    ]


class Puzzle:
    """Shapes do not depend on the house rules, so several puzzles may share them."""

    def __init__(self, final: BoardPosition, shapes: list[SectionShape], budget: Budget) -> None:
        self.final, self.budget, self.grid = final, budget, Grid(final.board)
        self.sections = [Section(s, final, budget) for s in shapes if s.mask != s.fixed]
        self.start, self.end = sum(s.fixed for s in shapes), sum(s.mask for s in shapes)
        # With nothing on the board, the first play covers the centre.
        self._centre = 0 if self.start else self.grid.mask([final.board.centre])

    def origin(self, forward: bool) -> Layer:
        state = self.start if forward else self.end
        return {state: sum(each.room(state & each.mask, forward) for each in self.sections)}

    def step(self, layer: Layer, clue: Clue, forward: bool, wrong: bool, needed: int) -> Layer:
        """One turn on, or back, if its score is right or `wrong`, leaving the room `needed`."""
        self.budget.spend(len(layer) * (2 + len(self.sections)) // 2)
        reached: Layer = {}
        if clue.may_be_idle(wrong):
            reached = {state: room for state, room in layer.items() if room >= needed}
            self.budget.spend(_KEEPING // 2 * len(reached))
        states, rooms = sorted(layer, key=layer.__getitem__), sorted(layer.values())
        for section in self.sections:
            if not section.mask & clue.may_lay:
                continue
            # Few positions have a turn of this score here, and built-ins find them far sooner.
            parts = list(map(section.mask.__and__, states))
            most_room = dict(zip(parts, rooms, strict=True))
            turns = {
                part: found
                for part, room in most_room.items()
                if (found := self._turns(section, part, clue, forward, wrong, room - needed))
            }
            self.budget.spend(8 * len(most_room))
            for at in compress(count(), map(turns.__contains__, parts)):
                state, room, known = states[at], rooms[at], len(reached)
                for used, tiles in turns[parts[at]]:
                    if room - used >= needed:
                        reached[state ^ tiles] = room - used
                self.budget.spend(
                    2 + len(turns[parts[at]]) // 2 + _KEEPING * (len(reached) - known)
                )
        if self._centre and (0 in layer or not forward):
            return {s: room for s, room in reached.items() if s & self._centre or not s}
        return reached

    def _turns(
        self, section: Section, part: Mask, clue: Clue, forward: bool, wrong: bool, spare: int
    ) -> list[tuple[int, Mask]]:
        most = inf if wrong or clue.claimed is None else clue.claimed
        if clue.may_lay == ANYWHERE:
            listed = section.turns(part, forward, None if wrong else clue.claimed, spare)
        else:
            listed = section.list_turns(part, forward, most, spare, clue.may_lay)
        return [
            (used, tiles)
            for score, turns in listed.items()
            if clue.is_wrong(score) == wrong
            for used, tiles in turns
            if used <= spare and not clue.must_cover & section.mask & ~(part | tiles)
        ]

    def edges(self, befores: States, afters: States, clue: Clue, wrong: bool) -> set[Edge]:
        """Each turn that leads from one of these positions to one of those."""
        found: set[Edge] = set()
        if not (befores and afters):
            return found
        if clue.may_be_idle(wrong):
            found = {Edge(state, state, 0) for state in befores & afters}
        self.budget.spend((len(befores) + len(afters)) * len(self.sections) // 2)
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
        self, section: Section, befores: States, afters: States
    ) -> Iterator[tuple[Mask, Mask]]:
        """The pairs that differ only by a rack's worth of tiles in one section."""
        elsewhere, alike = self.end ^ section.mask, dict[Mask, list[Mask]]()
        if len(befores) < len(afters):
            afters = _matching(afters, elsewhere, {before & elsewhere for before in befores})
        for after in afters:
            alike.setdefault(after & elsewhere, []).append(after)
        for before in _matching(befores, elsewhere, alike.keys()):
            candidates = alike[before & elsewhere]
            self.budget.spend(1 + len(candidates) // 2)
            for after in candidates:
                if after | before == after and 0 < (after ^ before).bit_count() <= FULL_RACK:
                    yield before, after


def _matching(states: States, squares: Mask, wanted: States) -> States:
    """The positions that have one of the `wanted` sets of tiles on these squares."""
    return set(compress(states, map(wanted.__contains__, map(squares.__and__, states))))
