"""Picks the best of the orders that a search found, taking the racks into account."""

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

_STEP_COST = 150  # the steps of the budget that following the racks through one turn costs
Slips = tuple[tuple[int, int], ...]  # the index and true score of each wrongly scored turn


class _OrderState(NamedTuple):
    """The board, the box and the racks between two turns of an order."""

    board: Mask
    box: int | None
    held: tuple[int, ...]
    known_tiles: tuple[Tiles, ...]  # the tiles that the record shows to be on each rack


class _Cost(NamedTuple):
    """How badly an order fits the record. The lower cost is the better.

    A rack may itself be written wrongly, so rack findings only break ties between orders.
    """

    wrong: int
    rack_findings: int


class Orders:
    """All the best orders for one puzzle, among those that the sizes of the racks allow.

    For each turn, `steps` lists every (state before, turn, state after) that is in some best order.
    `wrong` is the number of wrong scores in those orders, or None if there is no order.
    """

    def __init__(self, puzzle: Puzzle, known: Known, clues: Sequence[Clue], graph: Graph) -> None:
        self.puzzle, self.known, self.clues = puzzle, known, clues
        self._racks: dict[_OrderState, Racks] = {}
        self._start = self._state_of(puzzle.start, known.judge.racks)
        self.steps: list[list[tuple[_OrderState, Edge, _OrderState]]] = []
        fewest = {self._start: _Cost(0, 0)}
        for turn, clue, edges in zip(known.later_turns, clues, graph, strict=True):
            fewest = self._extend(fewest, turn, clue, edges)
        best = min(fewest.values(), default=None)
        self.wrong = best.wrong if best else None
        wanted = {state for state, cost in fewest.items() if cost == best}
        for index in reversed(range(len(self.steps))):
            self.steps[index] = [step for step in self.steps[index] if step[2] in wanted]
            wanted = {before for before, _, _ in self.steps[index]}

    def squares_at(self, index: int) -> set[Mask]:
        """Return each set of squares that the turn at this index covers in some best order."""
        return {edge.before ^ edge.after for _, edge, _ in self.steps[index]}

    def by_slips(self) -> dict[Slips, list[Edge]]:
        """Return one order for each different way of explaining the wrong scores."""
        paths: dict[_OrderState, dict[Slips, list[Edge]]] = {self._start: {(): []}}
        for index, steps in enumerate(self.steps):
            longer: dict[_OrderState, dict[Slips, list[Edge]]] = {}
            for before, edge, after in steps:
                slip = ((index, edge.score),) if self.clues[index].is_wrong(edge.score) else ()
                for slips, path in paths[before].items():
                    longer.setdefault(after, {}).setdefault(slips + slip, [*path, edge])
            paths = longer
        return {slips: path for each in paths.values() for slips, path in each.items()}

    def turns_of(self, path: Sequence[Edge]) -> list[Turn]:
        """Return the searched turns, with each unknown action filled in from this order."""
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
            _advance_racks(racks, turn, laid)
        return turns

    def laid_in(self, edge: Edge) -> Placements:
        """Return the tiles that a turn lays, by square."""
        squares = self.puzzle.grid.squares(edge.before ^ edge.after)
        return {square: self.puzzle.final.tiles[square] for square in squares}

    def _extend(
        self, fewest: dict[_OrderState, _Cost], turn: Turn, clue: Clue, edges: set[Edge]
    ) -> dict[_OrderState, _Cost]:
        """Advance by one turn, appending the cheapest steps to `self.steps`.

        `fewest` has the lowest cost of reaching each state before the turn. Return the same for the
        states after it.
        """
        by_board: dict[Mask, list[Edge]] = {}
        for edge in sorted(edges):
            by_board.setdefault(edge.before, []).append(edge)
        steps, reached = [], dict[_OrderState, _Cost]()
        for state, (wrong, findings) in fewest.items():
            for edge in by_board.get(state.board, ()):
                self.puzzle.budget.spend(_STEP_COST)
                racks, laid = self._racks[state].copy(), self.laid_in(edge)
                held = (
                    racks.held[turn.seat] + bool(racks.box) if racks.box is not None else FULL_RACK
                )
                if turn.action == UNKNOWN and len(laid) > held:
                    continue
                has_finding = _advance_racks(racks, turn, laid)
                cost = _Cost(wrong + clue.is_wrong(edge.score), findings + has_finding)
                after = self._state_of(edge.after, racks)
                reached[after] = min(cost, reached.get(after, cost))
                steps.append((cost, state, edge, after))
        self.steps.append([step[1:] for step in steps if step[0] == reached[step[3]]])
        return reached

    def _state_of(self, board: Mask, racks: Racks) -> _OrderState:
        """Return the state for this board and these racks, and remember the racks for it."""
        state = _OrderState(board, racks.box, tuple(racks.held), tuple(map(in_order, racks.known)))
        self._racks.setdefault(state, racks)
        return state


def _can_swap(racks: Racks) -> bool:
    """Return whether the box may still have a tile after the next turn's opening draw."""
    return racks.box is None or racks.box > 1


def _advance_racks(racks: Racks, turn: Turn, laid: Placements) -> bool:
    """Update the racks for one turn as the judge does, and return whether that gives a finding."""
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
