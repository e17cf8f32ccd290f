"""The best orders among those that a search found, once the sizes of the racks are counted."""

from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.audit.reconstruction.known import Known
from ginnykub.audit.reconstruction.puzzle import Clue, Edge, Puzzle
from ginnykub.audit.reconstruction.search import Graph
from ginnykub.audit.reconstruction.shapes import Mask
from ginnykub.game.record import PASS, UNKNOWN, Action, Turn
from ginnykub.rules.flow import FULL_RACK, RACK, refill
from ginnykub.rules.notation import plays_for
from ginnykub.rules.position import Placements
from ginnykub.rules.tiles import as_held, without

Slips = tuple[tuple[int, int], ...]  # the wrong turns of an order: each one's index and score


class _Table(NamedTuple):
    board: Mask
    box: int | None
    held: tuple[int, ...]


class Orders:
    """`steps` has, for each turn, what leads from one table to the next in some best order."""

    def __init__(self, puzzle: Puzzle, known: Known, clues: Sequence[Clue], graph: Graph) -> None:
        self.puzzle, self.known, self.clues = puzzle, known, clues
        racks = known.judge.racks
        self._start = _Table(puzzle.start, racks.box, tuple(racks.held))
        self.steps: list[list[tuple[_Table, Edge, _Table]]] = []
        fewest = {self._start: 0}
        for turn, clue, edges in zip(known.later_turns, clues, graph, strict=True):
            fewest = self._extend(fewest, turn, clue, edges)
        self.wrong = min(fewest.values(), default=None)
        wanted = {table for table, wrong in fewest.items() if wrong == self.wrong}
        for index in reversed(range(len(self.steps))):
            self.steps[index] = [step for step in self.steps[index] if step[2] in wanted]
            wanted = {before for before, _, _ in self.steps[index]}

    def squares_at(self, index: int) -> set[Mask]:
        return {edge.before ^ edge.after for _, edge, _ in self.steps[index]}

    def by_slips(self) -> dict[Slips, list[Edge]]:
        """One order for each way of explaining the wrong scores."""
        paths: dict[_Table, dict[Slips, list[Edge]]] = {self._start: {(): []}}
        for index, steps in enumerate(self.steps):
            longer: dict[_Table, dict[Slips, list[Edge]]] = {}
            for before, edge, after in steps:
                slip = ((index, edge.score),) if self.clues[index].is_wrong(edge.score) else ()
                for slips, path in paths[before].items():
                    longer.setdefault(after, {}).setdefault(slips + slip, [*path, edge])
            paths = longer
        return {slips: path for each in paths.values() for slips, path in each.items()}

    def turns_of(self, path: Sequence[Edge]) -> list[Turn]:
        """The later turns of the record, with the actions of this order where it had none."""
        position, table, turns = self.known.position, self._start, []
        position = position._replace(tiles={s: self.puzzle.final.tiles[s] for s in position.tiles})
        for turn, edge in zip(self.known.later_turns, path, strict=True):
            laid = self.laid_in(edge)
            if turn.action == UNKNOWN and laid:
                turn = turn._replace(action=Action("play", plays_for(position, laid)))
            elif turn.action == UNKNOWN:
                can_swap = table.box is None or table.box > 1
                turn = turn._replace(action=Action("swap") if can_swap else PASS)
            turns.append(turn)
            position, table = position.with_tiles(laid), self._after(table, turn, edge) or table
        return turns

    def laid_in(self, edge: Edge) -> Placements:
        squares = self.puzzle.grid.squares(edge.before ^ edge.after)
        return {square: self.puzzle.final.tiles[square] for square in squares}

    def _extend(
        self, fewest: dict[_Table, int], turn: Turn, clue: Clue, edges: set[Edge]
    ) -> dict[_Table, int]:
        """`fewest` has the least number of wrong scores on any way to each table."""
        by_board: dict[Mask, list[Edge]] = {}
        for edge in sorted(edges):
            by_board.setdefault(edge.before, []).append(edge)
        steps, reached = [], dict[_Table, int]()
        for table, wrong in fewest.items():
            for edge in by_board.get(table.board, ()):
                if after := self._after(table, turn, edge):
                    count = wrong + clue.is_wrong(edge.score)
                    reached[after] = min(count, reached.get(after, count))
                    steps.append((count, table, edge, after))
        self.steps.append([step[1:] for step in steps if step[0] == reached[step[3]]])
        return reached

    def _after(self, table: _Table, turn: Turn, edge: Edge) -> _Table | None:
        """None if the player cannot have held the tiles."""
        box, laid = table.box, (edge.before ^ edge.after).bit_count()
        held = FULL_RACK if box is None else table.held[turn.seat] + bool(box)
        unwritten = without(as_held(self.laid_in(edge).values()), turn.rack) if turn.rack else ()
        is_inferred = turn.action == UNKNOWN or not laid
        if is_inferred and (laid > held or (unwritten and len(unwritten) + len(turn.rack) > held)):
            return None
        if box is None:
            return table._replace(board=edge.after)
        box = max(0, box - 1)
        if laid:
            drawn = refill(max(0, held - laid), box)
            box, held = box - drawn, max(0, held - laid) + drawn
        elif box and turn.action != PASS:
            box, held = box + held - RACK, RACK
        racks = (*table.held[: turn.seat], held, *table.held[turn.seat + 1 :])
        return _Table(edge.after, box, racks)
