"""The orders that have a given number of wrong scores, found from both ends of the game."""

from collections.abc import Iterator, Sequence

from ginnykub.audit.reconstruction.puzzle import Clue, Edge, Puzzle
from ginnykub.audit.reconstruction.shapes import Mask

Graph = list[set[Edge]]  # for each turn, what it is in some order


class _End:
    """The positions that can be reached from one end of the game. Each set is made when needed."""

    def __init__(self, puzzle: Puzzle, clues: Sequence[Clue], forward: bool) -> None:
        self._puzzle, self._forward = puzzle, forward
        self._clues = list(clues) if forward else list(reversed(clues))
        self._layers: list[list[set[Mask]]] = []  # by wrong scores, then by turns

    def reached(self, wrong: int, turns: int) -> set[Mask]:
        """After so many turns from this end, of which exactly so many are wrong."""
        while len(self._layers) <= wrong:
            origin = self._puzzle.start if self._forward else self._puzzle.end
            self._layers.append([set() if self._layers else {origin}])
        layers, step = self._layers[wrong], self._puzzle.step
        while len(layers) <= turns:
            clue = self._clues[len(layers) - 1]
            states = step(layers[-1], clue, self._forward, wrong=False)
            if wrong:
                earlier = self.reached(wrong - 1, len(layers) - 1)
                states |= step(earlier, clue, self._forward, wrong=True)
            layers.append(states)
        return layers[turns]

    def size(self, wrong: int) -> int:
        """Of the sets made so far."""
        return sum(map(len, self._layers[wrong])) if wrong < len(self._layers) else 0

    def trace(self, wanted: dict[tuple[int, int], set[Mask]]) -> Iterator[tuple[int, set[Edge]]]:
        """By each turn's index, the edges on the ways to these positions of `reached`."""
        for turns in range(max((turns for _, turns in wanted), default=0), 0, -1):
            clue = self._clues[turns - 1]
            index = turns - 1 if self._forward else len(self._clues) - turns
            for wrong in [wrong for wrong, at in wanted if at == turns]:
                for is_wrong in (False, True) if wrong else (False,):
                    far, near = wanted[wrong, turns], self.reached(wrong - is_wrong, turns - 1)
                    sets = (near, far) if self._forward else (far, near)
                    edges = self._puzzle.edges(*sets, clue, is_wrong)
                    ends = {edge.before if self._forward else edge.after for edge in edges}
                    wanted.setdefault((wrong - is_wrong, turns - 1), set()).update(ends)
                    yield index, edges


class Search:
    def __init__(self, puzzle: Puzzle, clues: Sequence[Clue]) -> None:
        self.puzzle, self.clues = puzzle, clues
        self._front, self._back = _End(puzzle, clues, True), _End(puzzle, clues, False)
        self._wrong_in_front = 0  # of the wrong scores other than the one at which the ends meet

    def orders_with(self, wrong: int) -> Graph | None:
        """All orders with exactly so many wrong scores. Ask for 0, then for 1, and so on."""
        return self._meeting_at_a_wrong_score(wrong) if wrong else self._meeting_anywhere()

    def left_off(self) -> Iterator[tuple[int, Edge]]:
        """Each turn that would make every score fit, with how many turns come before it."""
        count = len(self.clues)
        for turns in self._open_places(0, 0, gap=0):
            befores, afters = self._front.reached(0, turns), self._back.reached(0, count - turns)
            for edge in self.puzzle.edges(befores, afters, Clue(None), wrong=False):
                if edge.before != edge.after:
                    yield turns, edge

    def fitting_from_each_end(self) -> tuple[int, int]:
        """How many scores fit in a row, from the first turn on and from the last turn back."""
        count = len(self.clues)
        first, last = (
            next((turns for turns in range(count) if not end.reached(0, turns + 1)), count)
            for end in (self._front, self._back)
        )
        return first, last

    def _meeting_anywhere(self) -> Graph | None:
        """The end that has fewer positions moves on, until the two meet."""
        front = back = 0
        while True:
            befores, afters = self._front.reached(0, front), self._back.reached(0, back)
            if front + back == len(self.clues) or not (befores and afters):
                break
            if len(befores) <= len(afters):
                front += 1
            else:
                back += 1
        if not (met := befores & afters):
            return None
        return self._traced([set() for _ in self.clues], {(0, front): met}, {(0, back): set(met)})

    def _meeting_at_a_wrong_score(self, wrong: int) -> Graph | None:
        """One wrong turn joins the ends, and is looked up and not searched. They share the rest."""
        in_front = self._wrong_in_front
        if wrong > 1 and self._front.size(in_front) <= self._back.size(wrong - 2 - in_front):
            in_front = self._wrong_in_front = in_front + 1
        in_back, count = wrong - 1 - in_front, len(self.clues)
        graph: Graph = [set() for _ in self.clues]
        front, back = {}, {}
        for turns in self._open_places(in_front, in_back, gap=1):
            befores = self._front.reached(in_front, turns)
            afters = self._back.reached(in_back, count - turns - 1)
            if edges := self.puzzle.edges(befores, afters, self.clues[turns], wrong=True):
                graph[turns] = edges
                front[in_front, turns] = {edge.before for edge in edges}
                back[in_back, count - turns - 1] = {edge.after for edge in edges}
        return self._traced(graph, front, back) if front else None

    def _open_places(self, in_front: int, in_back: int, gap: int) -> Iterator[int]:
        """The numbers of turns after which both ends have positions, with `gap` turns between.

        The end with fewer wrong scores dies out sooner, and so is asked first.
        """
        count = len(self.clues) - gap
        for turns in range(count + 1):
            asked = [(in_front, self._front, turns), (in_back, self._back, count - turns)]
            if all(end.reached(wrong, at) for wrong, end, at in sorted(asked, key=lambda a: a[0])):
                yield turns

    def _traced(
        self,
        graph: Graph,
        front: dict[tuple[int, int], set[Mask]],
        back: dict[tuple[int, int], set[Mask]],
    ) -> Graph:
        for end, wanted in ((self._front, front), (self._back, back)):
            for index, edges in end.trace(wanted):
                graph[index] = graph[index] | edges
        return graph
