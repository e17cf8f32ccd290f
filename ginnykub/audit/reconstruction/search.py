"""The orders that have a given number of wrong scores, found from both ends of the game."""

from collections.abc import Iterator, Sequence
from itertools import accumulate

from ginnykub.audit.reconstruction.puzzle import Clue, Edge, Layer, Puzzle, States
from ginnykub.audit.reconstruction.shapes import Mask

Graph = list[set[Edge]]  # for each turn, what it is in some order
_Wanted = dict[tuple[int, int], set[Mask]]  # by wrong scores and turns from an end


class _End:
    """The positions that can be reached from one end of the game. Each set is made when needed."""

    def __init__(self, puzzle: Puzzle, clues: Sequence[Clue], forward: bool, wrong: int) -> None:
        self._puzzle, self._forward, self._wrong = puzzle, forward, wrong
        self._clues = list(clues) if forward else list(reversed(clues))
        scoring = (bool(clue.claimed) for clue in reversed(self._clues))
        self._scoring_after = list(accumulate(scoring, initial=0))[::-1]
        self._layers = [[puzzle.origin(forward)], *([Layer()] for _ in range(wrong))]
        self.spent = 0

    def reached(self, wrong: int, turns: int) -> States:
        """After so many turns from this end, of which exactly so many are wrong."""
        return self._layer(wrong, turns).keys()

    def trace(self, wanted: _Wanted) -> Iterator[tuple[int, set[Edge]]]:
        """By each turn's index, the edges on the ways to these positions of `reached`."""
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
            clue, spent = self._clues[len(layers) - 1], budget.spent
            # Each wrong score that is still to come may be of a turn that laid nothing.
            needed = self._scoring_after[len(layers)] - (self._wrong - wrong)
            layer = step(layers[-1], clue, self._forward, False, needed)
            if wrong:
                layer |= step(self._layer(wrong - 1, len(layers) - 1), clue, self._forward, True, needed)
            layers.append(layer)
            self.spent += budget.spent - spent
        return layers[turns]


class Search:
    """For the orders with exactly so many `wrong` scores."""

    def __init__(self, puzzle: Puzzle, clues: Sequence[Clue], wrong: int) -> None:
        self.puzzle, self.clues, self.wrong = puzzle, clues, wrong
        self._front, self._back = (_End(puzzle, clues, way, wrong) for way in (True, False))

    def orders(self) -> Graph | None:
        graph: Graph = [set() for _ in self.clues]
        front: _Wanted = {}
        back: _Wanted = {}
        if self.wrong:
            self._meet_at_a_wrong_score(graph, front, back)
        else:
            self._meet_anywhere(front, back)
        if not front:
            return None
        for end, wanted in ((self._front, front), (self._back, back)):
            for index, edges in end.trace(wanted):
                graph[index] |= edges
        return graph

    def left_off(self) -> Iterator[tuple[int, Edge]]:
        """Each turn that would make every score fit, with how many turns come before it."""
        count = len(self.clues)
        for turns in self._open_places(0, 0, gap=0):
            befores, afters = self._front.reached(0, turns), self._back.reached(0, count - turns)
            for edge in self.puzzle.edges(befores, afters, Clue(None), wrong=False):
                if edge.before != edge.after:
                    yield turns, edge

    def _meet_anywhere(self, front: _Wanted, back: _Wanted) -> None:
        """The end that has cost less moves on. Going back is the dearer way, in the long run."""
        first = last = 0
        while True:
            befores, afters = self._front.reached(0, first), self._back.reached(0, last)
            if first + last == len(self.clues) or not (befores and afters):
                break
            if self._front.spent + len(befores) * 20 <= BIAS * (self._back.spent + len(afters) * 200):
                first += 1
            else:
                last += 1
        if met := set(befores & afters):
            front[0, first], back[0, last] = met, set(met)

    def _meet_at_a_wrong_score(self, graph: Graph, front: _Wanted, back: _Wanted) -> None:
        """One wrong turn joins the ends, and is looked up and not searched. They share the rest."""
        in_back = (self.wrong - 1) // 2
        in_front, count = self.wrong - 1 - in_back, len(self.clues)
        for turns in self._open_places(in_front, in_back, gap=1):
            befores = self._front.reached(in_front, turns)
            afters = self._back.reached(in_back, count - turns - 1)
            if edges := self.puzzle.edges(befores, afters, self.clues[turns], wrong=True):
                graph[turns] = edges
                front[in_front, turns] = {edge.before for edge in edges}
                back[in_back, count - turns - 1] = {edge.after for edge in edges}

    def _open_places(self, in_front: int, in_back: int, gap: int) -> Iterator[int]:
        """The numbers of turns after which both ends have positions, with `gap` turns between."""
        count = len(self.clues) - gap
        for turns in range(count + 1):
            if self._back.reached(in_back, count - turns) and self._front.reached(in_front, turns):
                yield turns

BIAS=4
