"""Layers of positions in plain Python, which need no compiler and are enough for a small board."""

from collections.abc import Iterator, Sequence, Set
from heapq import nlargest
from itertools import accumulate, compress, count
from math import inf
from operator import itemgetter

from ginnykub.reconstruction.puzzle import Clue, Edge, Puzzle
from ginnykub.reconstruction.search import Narrowing, Place
from ginnykub.reconstruction.sections import Section
from ginnykub.reconstruction.shapes import Mask
from ginnykub.rules.flow import FULL_RACK

_STORING_COST = 10  # the steps charged for storing a position, so that the budget bounds memory
Layer = dict[Mask, int]  # positions, each with its room for more turns in the search's direction
States = Set[Mask]


class PlainLayers:
    """The `Layers` of a small board. They drop a position that has too little room."""

    position_steps = (20, 200)
    narrowings = (Narrowing(150),)

    def __init__(self, puzzle: Puzzle, clues: Sequence[Clue]) -> None:
        self.puzzle, self.clues, self._budget = puzzle, clues, puzzle.budget
        self._scoring_before = list(accumulate((bool(c.claimed) for c in clues), initial=0))

    def of(self, positions: set[Mask]) -> Layer:
        return dict.fromkeys(positions, 0)

    def origin(self, forward: bool) -> Layer:
        state, sections = self.puzzle.start if forward else self.puzzle.end, self.puzzle.sections
        return {state: sum(each.room(state & each.mask, forward) for each in sections)}

    def step(self, right: Layer, wrong: Layer | None, place: Place, width: int | None) -> Layer:
        before, clue = self._scoring_before, self.clues[place.turn]
        later = before[-1] - before[place.turn + 1] if place.forward else before[place.turn]
        # Each wrong score that is still to come may belong to a turn that laid nothing.
        needed = later - place.wrong_later
        layer = self._step(right, clue, place.forward, False, needed)
        layer |= self._step(wrong or {}, clue, place.forward, True, needed)
        if width and len(layer) > width:
            return dict(nlargest(width, layer.items(), key=itemgetter(1)))
        return layer

    def common(self, one: Layer, other: Layer) -> set[Mask]:
        return one.keys() & other.keys()

    def edges(self, befores: Layer, afters: Layer, clue: Clue, wrong: bool) -> set[Edge]:
        found: set[Edge] = set()
        if not (befores and afters):
            return found
        if clue.may_be_idle(wrong):
            found = {Edge(state, state, 0) for state in self.common(befores, afters)}
        self._budget.spend((len(befores) + len(afters)) * len(self.puzzle.sections) // 2)
        for section in self.puzzle.sections if clue.may_lay else ():
            pairs = self._differing_in(section, befores.keys(), afters.keys())
            found.update(self.puzzle.edges_among(section, pairs, clue, wrong))
        return found

    def _step(self, layer: Layer, clue: Clue, forward: bool, wrong: bool, needed: int) -> Layer:
        """Return the positions that are one turn after those of a layer, or one turn before.

        The turn must fit the clue, and its written score must be wrong if `wrong` and otherwise
        right. Positions with less than the `needed` room are dropped.
        """
        self._budget.spend(len(layer) * (2 + len(self.puzzle.sections)) // 2)
        reached: Layer = {}
        if clue.may_be_idle(wrong):
            reached = {state: room for state, room in layer.items() if room >= needed}
            self._budget.spend(_STORING_COST // 2 * len(reached))
        states, rooms = sorted(layer, key=layer.__getitem__), sorted(layer.values())
        for section in self.puzzle.sections:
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
            self._budget.spend(8 * len(most_room))
            for at in compress(count(), map(turns.__contains__, parts)):
                state, room, known = states[at], rooms[at], len(reached)
                for used, tiles in turns[parts[at]]:
                    if room - used >= needed:
                        reached[state ^ tiles] = room - used
                self._budget.spend(
                    2 + len(turns[parts[at]]) // 2 + _STORING_COST * (len(reached) - known)
                )
        if self.puzzle.centre and (0 in layer or not forward):
            return {s: room for s, room in reached.items() if s & self.puzzle.centre or not s}
        return reached

    def _turns(
        self, section: Section, part: Mask, clue: Clue, forward: bool, wrong: bool, spare: int
    ) -> list[tuple[int, Mask]]:
        """Return the room used and the tiles of each turn in one section that fits the clue."""
        most = inf if wrong or clue.claimed is None else clue.claimed
        if clue.may_lay < 0:  # all squares, or all but a few
            listed = section.turns(part, forward, None if wrong else clue.claimed, spare)
        else:
            listed = section.list_turns(part, forward, most, spare, clue.may_lay)
        return [
            (used, tiles)
            for score, turns in listed.items()
            if clue.is_wrong(score) == wrong
            for used, tiles in turns
            if used <= spare
            and not (tiles & ~clue.may_lay or clue.must_cover & section.mask & ~(part | tiles))
        ]

    def _differing_in(
        self, section: Section, befores: States, afters: States
    ) -> Iterator[tuple[Mask, Mask]]:
        """Yield each pair of positions in which the second adds up to a rackful to this section."""
        elsewhere, alike = self.puzzle.end ^ section.mask, dict[Mask, list[Mask]]()
        if len(befores) < len(afters):
            afters = _matching(afters, elsewhere, {before & elsewhere for before in befores})
        for after in afters:
            alike.setdefault(after & elsewhere, []).append(after)
        for before in _matching(befores, elsewhere, alike.keys()):
            candidates = alike[before & elsewhere]
            self._budget.spend(1 + len(candidates) // 2)
            for after in candidates:
                if after | before == after and 0 < (after ^ before).bit_count() <= FULL_RACK:
                    yield before, after


def _matching(states: States, squares: Mask, wanted: States) -> States:
    """Return the positions whose tiles on these squares are one of the `wanted` sets."""
    return set(compress(states, map(wanted.__contains__, map(squares.__and__, states))))
