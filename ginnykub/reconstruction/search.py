"""Finds the orders with a given number of wrong scores, searching from both ends of the game."""

from collections.abc import Iterator, Sequence, Sized
from typing import Generic, NamedTuple, Protocol, TypeVar

from ginnykub.reconstruction.puzzle import Clue, Edge, Puzzle
from ginnykub.reconstruction.shapes import Mask

Graph = list[set[Edge]]  # for each turn of the sheet, every turn that it is in some order
# Positions, by their wrong scores and turns from one end.
_Wanted = dict[tuple[int, int], set[Mask]]
_ANY_SCORE_FACTOR = 300  # how much more a turn of any score costs than one of a known score
L = TypeVar("L", bound=Sized)


class Place(NamedTuple):
    """The turn that a search is about to pass."""

    forward: bool
    turn: int  # its index in the sheet
    done: int  # the number of turns from the search's end of the sheet, including this one
    wrong_later: int  # how many scores beyond it may be wrong


class Narrowing(NamedTuple):
    """How a search that need not be complete is kept small."""

    width: int  # the most positions to keep after each turn
    # Whether to search the whole sheet from its start or from its end, since two narrow searches
    # seldom meet in the middle of a large game. None searches from both ends.
    from_the_start: bool | None = None


class Layers(Protocol[L]):
    """A way to hold and step through *layers*: sets of the positions at one place in a sheet."""

    puzzle: Puzzle
    clues: Sequence[Clue]

    @property
    def position_steps(self) -> tuple[int, int]:
        """About how many steps of the budget one position takes, forward and backward."""

    @property
    def narrowings(self) -> Sequence[Narrowing]:
        """The narrow searches to try, in order, when a full search cannot be finished."""

    def of(self, positions: set[Mask]) -> L:
        """Return a layer of these positions, to be compared with another."""

    def origin(self, forward: bool) -> L:
        """Return the layer that holds only the first position or, if not `forward`, the last."""

    def step(self, right: L, wrong: L | None, place: Place, width: int | None) -> L:
        """Return the positions that a turn leads to, leaving out some that are in no order.

        It is made with its written score from `right`, or with another score from `wrong`. If a
        `width` is given, only that many of the most promising positions are kept.
        """

    def common(self, one: L, other: L) -> set[Mask]:
        """Return the positions that are in both layers."""

    def edges(self, befores: L, afters: L, clue: Clue, wrong: bool) -> set[Edge]:
        """Return every turn that fits the clue and leads from one of `befores` to one of `afters`.

        Its written score must be wrong if `wrong`, and otherwise right.
        """


class _Frontier(Generic[L]):
    """The positions that can be reached from one end of the game, computed as they are needed."""

    def __init__(self, layers: Layers[L], forward: bool, wrong: int, width: int | None) -> None:
        self._layers, self._forward, self._wrong, self._width = layers, forward, wrong, width
        self._reached = [[layers.origin(forward)], *([layers.of(set())] for _ in range(wrong))]
        # The steps spent on the layers with each number of wrong scores.
        self._spent = [0] * (wrong + 1)

    def reached(self, wrong: int, turns: int) -> L:
        """Return the positions that are `turns` turns from this end, with exactly `wrong` wrong."""
        reached, budget = self._reached[wrong], self._layers.puzzle.budget
        while (done := len(reached)) <= turns:
            earlier = self.reached(wrong - 1, done - 1) if wrong else None
            place, spent = (
                Place(self._forward, self._index(done), done, self._wrong - wrong),
                budget.spent,
            )
            reached.append(self._layers.step(reached[-1], earlier, place, self._width))
            self._spent[wrong] += budget.spent - spent
        return reached[turns]

    def cost(self, wrong: int, turns: int) -> int:
        """Estimate the steps that the layers with so many wrong scores take, up to the next one."""
        positions = len(self.reached(wrong, turns))
        if wrong:
            positions += _ANY_SCORE_FACTOR * len(self.reached(wrong - 1, turns))
        return self._spent[wrong] + positions * self._layers.position_steps[not self._forward]

    def trace(self, wanted: _Wanted) -> Iterator[tuple[int, set[Edge]]]:
        """Follow the `wanted` positions back to this end, yielding each turn's index and edges."""
        for turns in range(max((turns for _, turns in wanted), default=0), 0, -1):
            index = self._index(turns)
            for wrong in [wrong for wrong, at in wanted if at == turns]:
                far = self._layers.of(wanted[wrong, turns])
                for is_wrong in (False, True) if wrong else (False,):
                    near = self.reached(wrong - is_wrong, turns - 1)
                    befores, afters = (near, far) if self._forward else (far, near)
                    edges = self._layers.edges(befores, afters, self._layers.clues[index], is_wrong)
                    ends = {edge.before if self._forward else edge.after for edge in edges}
                    wanted.setdefault((wrong - is_wrong, turns - 1), set()).update(ends)
                    yield index, edges

    def _index(self, turns: int) -> int:
        """Return the index in the sheet of the nth turn from this end."""
        return turns - 1 if self._forward else len(self._layers.clues) - turns


class OrderSearch(Generic[L]):
    """A search for the orders in which exactly `wrong` of the written scores are wrong.

    With a `narrowing`, it may miss orders.
    """

    def __init__(self, layers: Layers[L], wrong: int, narrowing: Narrowing | None = None) -> None:
        width = narrowing.width if narrowing else None
        self._from_the_start = narrowing.from_the_start if narrowing else None
        self.layers, self.wrong, self._count = layers, wrong, len(layers.clues)
        self._front = _Frontier(layers, True, wrong, width)
        self._back = _Frontier(layers, False, wrong, width)

    def orders(self) -> Graph | None:
        """Return the turns of all such orders, or None if there is no order.

        The backward search takes no wrong turn. So an order's last wrong turn either comes before
        the place where the two searches meet, or is itself the turn that joins them.
        """
        count, wrong, layers, met_at = self._count, self.wrong, self.layers, self._meeting_place()
        graph: Graph = [set() for _ in range(count)]
        front: _Wanted = {}
        back: _Wanted = {}
        afters = self._back.reached(0, count - met_at)
        if len(afters) and (met := layers.common(self._front.reached(wrong, met_at), afters)):
            front[wrong, met_at], back[0, count - met_at] = met, set(met)
        for turns in range(met_at, count) if wrong else ():
            afters = self._back.reached(0, count - turns - 1)
            befores = self._front.reached(wrong - 1, turns) if len(afters) else afters
            if edges := layers.edges(befores, afters, layers.clues[turns], wrong=True):
                graph[turns] = edges
                front.setdefault((wrong - 1, turns), set()).update(edge.before for edge in edges)
                back.setdefault((0, count - turns - 1), set()).update(edge.after for edge in edges)
        if not front:
            return None
        for end, wanted in ((self._front, front), (self._back, back)):
            for index, edges in end.trace(wanted):
                graph[index] |= edges
        return graph

    def left_off(self) -> Iterator[tuple[int, Edge]]:
        """Yield each extra turn that would make every score fit, and how many turns precede it."""
        for turns in range(self._count, -1, -1):
            if not len(afters := self._back.reached(0, self._count - turns)):
                break
            for edge in self.layers.edges(self._front.reached(0, turns), afters, Clue(None), False):
                if edge.before != edge.after:
                    yield turns, edge

    def _meeting_place(self) -> int:
        """Advance both searches until they meet, and return the number of turns before that place.

        The search that has cost less so far moves next. This stops early if one runs out of
        positions.
        """
        if self._from_the_start is not None:
            return self._count if self._from_the_start else 0
        first = last = 0
        while first + last < self._count:
            befores, afters = self._front.reached(self.wrong, first), self._back.reached(0, last)
            if not len(afters) or not (len(befores) or self.wrong):
                return self._count - last
            if self._front.cost(self.wrong, first) <= self._back.cost(0, last):
                first += 1
            else:
                last += 1
        return first
