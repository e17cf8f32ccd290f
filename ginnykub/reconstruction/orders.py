"""The best orders among those that a search found, once the sizes of the racks are counted."""

from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.game.racks import Racks
from ginnykub.game.record import PASS, UNKNOWN, Action, Turn
from ginnykub.reconstruction.known import Known
from ginnykub.reconstruction.puzzle import Clue, Edge, Puzzle
from ginnykub.reconstruction.search import Graph
from ginnykub.reconstruction.shapes import Mask
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.notation import plays_for
from ginnykub.rules.position import Placements
from ginnykub.rules.tiles import Tiles, as_held, in_order

_STEP_COST = 150  # of the budget, for following the racks through one turn
Slips = tuple[tuple[int, int], ...]  # the wrong turns of an order: each one's index and score


class _Table(NamedTuple):
    board: Mask
    box: int | None
    held: tuple[int, ...]
    kept: tuple[Tiles, ...]  # on each rack, as far as the record shows


class _Cost(NamedTuple):
    """A rack may itself be miswritten, so its findings only decide between equal orders."""

    wrong: int
    rack_findings: int


class Orders:
    """`steps` has, for each turn, what leads from one table to the next in some best order."""

    def __init__(self, puzzle: Puzzle, known: Known, clues: Sequence[Clue], graph: Graph) -> None:
        self.puzzle, self.known, self.clues = puzzle, known, clues
        self._racks: dict[_Table, Racks] = {}
        self._start = self._table(puzzle.start, known.judge.racks)
        self.steps: list[list[tuple[_Table, Edge, _Table]]] = []
        fewest = {self._start: _Cost(0, 0)}
        for turn, clue, edges in zip(known.later_turns, clues, graph, strict=True):
            fewest = self._extend(fewest, turn, clue, edges)
        best = min(fewest.values(), default=None)
        self.wrong = best.wrong if best else None
        wanted = {table for table, cost in fewest.items() if cost == best}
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
        position, racks, turns = self.known.position, self.known.judge.racks.copy(), []
        position = position._replace(tiles={s: self.puzzle.final.tiles[s] for s in position.tiles})
        for turn, edge in zip(self.known.later_turns, path, strict=True):
            laid = self.laid_in(edge)
            if turn.action == UNKNOWN and laid:
                turn = turn._replace(action=Action("play", plays_for(position, laid)))
            elif turn.action == UNKNOWN:
                turn = turn._replace(action=Action("swap") if _can_swap(racks) else PASS)
            turns.append(turn)
            position = position.with_tiles(laid)
            _take(racks, turn, laid)
        return turns

    def laid_in(self, edge: Edge) -> Placements:
        squares = self.puzzle.grid.squares(edge.before ^ edge.after)
        return {square: self.puzzle.final.tiles[square] for square in squares}

    def _extend(
        self, fewest: dict[_Table, _Cost], turn: Turn, clue: Clue, edges: set[Edge]
    ) -> dict[_Table, _Cost]:
        """`fewest` has the least cost of any way to each table."""
        by_board: dict[Mask, list[Edge]] = {}
        for edge in sorted(edges):
            by_board.setdefault(edge.before, []).append(edge)
        steps, reached = [], dict[_Table, _Cost]()
        for table, (wrong, findings) in fewest.items():
            for edge in by_board.get(table.board, ()):
                self.puzzle.budget.spend(_STEP_COST)
                racks, laid = self._racks[table].copy(), self.laid_in(edge)
                held = (
                    racks.held[turn.seat] + bool(racks.box) if racks.box is not None else FULL_RACK
                )
                if turn.action == UNKNOWN and len(laid) > held:
                    continue
                has_finding = _take(racks, turn, laid)
                cost = _Cost(wrong + clue.is_wrong(edge.score), findings + has_finding)
                after = self._table(edge.after, racks)
                reached[after] = min(cost, reached.get(after, cost))
                steps.append((cost, table, edge, after))
        self.steps.append([step[1:] for step in steps if step[0] == reached[step[3]]])
        return reached

    def _table(self, board: Mask, racks: Racks) -> _Table:
        table = _Table(board, racks.box, tuple(racks.held), tuple(map(in_order, racks.known)))
        self._racks.setdefault(table, racks)
        return table


def _can_swap(racks: Racks) -> bool:
    """Before the turn's draw."""
    return racks.box is None or racks.box > 1


def _take(racks: Racks, turn: Turn, laid: Placements) -> bool:
    """Move the racks on by a turn, as the judge does. Returns whether that gives a finding."""
    action = turn.action
    is_swap = action.kind == "swap" or (action == UNKNOWN and _can_swap(racks))
    used = as_held(laid.values()) if laid else action.tiles
    racks.draw_one(turn.seat)
    breach = racks.show(turn.seat, turn.rack, used)
    if laid:
        racks.lay(turn.seat, used)
    elif is_swap:
        breach = racks.swap(turn.seat, used, action.number) or breach
    return breach is not None
