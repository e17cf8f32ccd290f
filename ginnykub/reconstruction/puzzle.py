"""The problem to be searched: its first and last positions, and the turns between positions."""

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
_STORING_COST = 10  # the steps charged for storing a position, so that the budget bounds memory
Layer = dict[Mask, int]  # positions, each with its room for more turns in the search's direction
States = Set[Mask]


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
        self._centre = 0 if self.start else self.grid.mask([final.board.centre])

    def origin(self, forward: bool) -> Layer:
        """Return the layer that holds only the first position or, if not `forward`, the last."""
        state = self.start if forward else self.end
        return {state: sum(each.room(state & each.mask, forward) for each in self.sections)}

    def step(self, layer: Layer, clue: Clue, forward: bool, wrong: bool, needed: int) -> Layer:
        """Return the positions that are one turn after those of a layer, or one turn before.

        The turn must fit the clue, and its written score must be wrong if `wrong` and otherwise
        right. Positions with less than the `needed` room are dropped.
        """
        self.budget.spend(len(layer) * (2 + len(self.sections)) // 2)
        reached: Layer = {}
        if clue.may_be_idle(wrong):
            reached = {state: room for state, room in layer.items() if room >= needed}
            self.budget.spend(_STORING_COST // 2 * len(reached))
        states, rooms = sorted(layer, key=layer.__getitem__), sorted(layer.values())
        for section in self.sections:
            if not section.mask & clue.may_lay:
                continue
            # Few positions have a suitable turn here, and `map` and `compress` find them far faster
            # than a loop would.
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
                    2 + len(turns[parts[at]]) // 2 + _STORING_COST * (len(reached) - known)
                )
        if self._centre and (0 in layer or not forward):
            return {s: room for s, room in reached.items() if s & self._centre or not s}
        return reached

    def _turns(
        self, section: Section, part: Mask, clue: Clue, forward: bool, wrong: bool, spare: int
    ) -> list[tuple[int, Mask]]:
        """Return the room used and the tiles of each turn in one section that fits the clue."""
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
        """Return every turn that fits the clue and leads from one of `befores` to one of `afters`.

        Its written score must be wrong if `wrong`, and otherwise right.
        """
        found: set[Edge] = set()
        if not (befores and afters):
            return found
        if clue.may_be_idle(wrong):
            found = {Edge(state, state, 0) for state in befores & afters}
        self.budget.spend((len(befores) + len(afters)) * len(self.sections) // 2)
        if not clue.may_lay:
            return found
        for section in self.sections:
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
        """Yield each pair of positions in which the second adds up to a rackful to this section."""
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
    """Return the positions whose tiles on these squares are one of the `wanted` sets."""
    return set(compress(states, map(wanted.__contains__, map(squares.__and__, states))))
