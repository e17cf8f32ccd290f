"""Finds the orders with a given number of wrong scores, searching from both ends of the game."""

from collections.abc import Iterator, Sequence
from heapq import nlargest
from itertools import accumulate
from operator import itemgetter

from ginnykub.reconstruction.puzzle import Clue, Edge, Layer, Puzzle, States
from ginnykub.reconstruction.shapes import Mask

Graph = list[set[Edge]]  # for each turn of the sheet, every turn that it is in some order
# Positions, by their wrong scores and turns from one end.
_Wanted = dict[tuple[int, int], set[Mask]]
_BACKWARD_COST_FACTOR = 4  # the search from the last turn grows faster, and so gets a smaller share


class _Frontier:
    """The positions that can be reached from one end of the game, computed as they are needed."""

    def __init__(
        self, puzzle: Puzzle, clues: Sequence[Clue], forward: bool, wrong: int, width: int | None
    ) -> None:
        self._puzzle, self._forward, self._wrong, self._width = puzzle, forward, wrong, width
        self._clues = list(clues) if forward else list(reversed(clues))
        scoring = (bool(clue.claimed) for clue in reversed(self._clues))
        self._scoring_after = list(accumulate(scoring, initial=0))[::-1]
        self._layers = [[puzzle.origin(forward)], *([Layer()] for _ in range(wrong))]
        # The steps spent on the layers with each number of wrong scores.
        self.spent = [0] * (wrong + 1)

    def reached(self, wrong: int, turns: int) -> States:
        """Return the positions that are `turns` turns from this end, with exactly `wrong` wrong."""
        return self._layer(wrong, turns).keys()

    def trace(self, wanted: _Wanted) -> Iterator[tuple[int, set[Edge]]]:
        """Follow the `wanted` positions back to this end, yielding each turn's index and edges."""
        for turns in range(max((turns for _, turns in wanted), default=0), 0, -1):
            clue = self._clues[turns - 1]
            index = turns - 1 if self._forward else len(self._clues) - turns
            for wrong in [wrong for wrong, at in wanted if at == turns]:
                for is_wrong in (False, True) if wrong else (False,):
                    far, near = wanted[wrong, turns], self.reached(wrong - is_wrong, turns - 1)
                    befores, afters = (near, far) if self._forward else (far, near)
                    edges = self._puzzle.edges(befores, afters, clue, is_wrong)
                    ends = {edge.before if self._forward else edge.after for edge in edges}
                    wanted.setdefault((wrong - is_wrong, turns - 1), set()).update(ends)
                    yield index, edges

    def _layer(self, wrong: int, turns: int) -> Layer:
        layers, step, budget = self._layers[wrong], self._puzzle.step, self._puzzle.budget
        while len(layers) <= turns:
            clue = self._clues[len(layers) - 1]
            earlier = self._layer(wrong - 1, len(layers) - 1) if wrong else {}
            spent = budget.spent
            # Each wrong score that is still to come may belong to a turn that laid nothing.
            needed = self._scoring_after[len(layers)] - (self._wrong - wrong)
            layer = step(layers[-1], clue, self._forward, False, needed)
            layer |= step(earlier, clue, self._forward, True, needed)
            if self._width and len(layer) > self._width:
                layer = dict(nlargest(self._width, layer.items(), key=itemgetter(1)))
            layers.append(layer)
            self.spent[wrong] += budget.spent - spent
        return layers[turns]


class OrderSearch:
    """A search for the orders in which exactly `wrong` of the written scores are wrong.

    If a `width` is given, it keeps only that many positions after each turn, and so may miss
    orders.
    """

    def __init__(
        self, puzzle: Puzzle, clues: Sequence[Clue], wrong: int, width: int | None = None
    ) -> None:
        self.puzzle, self.clues, self.wrong = puzzle, clues, wrong
        self._front = _Frontier(puzzle, clues, True, wrong, width)
        self._back = _Frontier(puzzle, clues, False, wrong, width and max(1, width // 10))

    def orders(self) -> Graph | None:
        """Return the turns of all such orders, or None if there is no order.

        The backward search allows no wrong score. So an order's last wrong turn either comes before
        the place where the two searches meet, or is itself the turn that joins them.
        """
        count, wrong, met_at = len(self.clues), self.wrong, self._meeting_place()
        graph: Graph = [set() for _ in self.clues]
        front: _Wanted = {}
        back: _Wanted = {}
        afters = self._back.reached(0, count - met_at)
        if afters and (met := set(self._front.reached(wrong, met_at) & afters)):
            front[wrong, met_at], back[0, count - met_at] = met, set(met)
        for turns in range(met_at, count) if wrong else ():
            afters = self._back.reached(0, count - turns - 1)
            befores = self._front.reached(wrong - 1, turns) if afters else afters
            if edges := self.puzzle.edges(befores, afters, self.clues[turns], wrong=True):
                graph[turns] = edges
                front[wrong - 1, turns] = {edge.before for edge in edges}
                back[0, count - turns - 1] = {edge.after for edge in edges}
        if not front:
            return None
        for end, wanted in ((self._front, front), (self._back, back)):
            for index, edges in end.trace(wanted):
                graph[index] |= edges
        return graph

    def left_off(self) -> Iterator[tuple[int, Edge]]:
        """Yield each extra turn that would make every score fit, and how many turns precede it."""
        count = len(self.clues)
        for turns in range(count, -1, -1):
            if not (afters := self._back.reached(0, count - turns)):
                break
            for edge in self.puzzle.edges(self._front.reached(0, turns), afters, Clue(None), False):
                if edge.before != edge.after:
                    yield turns, edge

    def _meeting_place(self) -> int:
        """Advance both searches until they meet, and return the number of turns before that place.

        The search that has cost less so far moves next. This stops early if one runs out of
        positions.
        """
        first, last, count = 0, 0, len(self.clues)
        while first + last < count:
            befores, afters = self._front.reached(self.wrong, first), self._back.reached(0, last)
            if not afters or not (befores or self.wrong):
                return count - last
            forward_cost = self._front.spent[self.wrong] + 20 * len(befores)
            backward_cost = self._back.spent[0] + 200 * len(afters)
            if forward_cost <= (1 if self.wrong else _BACKWARD_COST_FACTOR) * backward_cost:
                first += 1
            else:
                last += 1
        return first
