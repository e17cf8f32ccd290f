"""Picks the best of the orders that a search found, taking the racks into account."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from ginnykub.game.racks import Racks
from ginnykub.game.record import PASS, UNKNOWN, Action, Turn
from ginnykub.reconstruction.known import Known
from ginnykub.reconstruction.puzzle import Clue, Edge, Puzzle
from ginnykub.reconstruction.search import Graph
from ginnykub.reconstruction.shapes import Mask
from ginnykub.reconstruction.slip_kinds import slip_kind
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.notation import plays_for
from ginnykub.rules.position import Placements
from ginnykub.rules.tiles import as_held, in_order

_STEP_COST = 150  # the steps of the budget that following the racks through one turn costs
Slips = tuple[tuple[int, int], ...]  # the index and true score of each wrongly scored turn


class Order(NamedTuple):
    """The turns of one order, and how many of its wrong scores look like no common slip."""

    odd_slips: int
    edges: tuple[Edge, ...]


# A step goes from one state to another by a turn. A state is a board and all that is known of the
# box and the racks, and is given by its number.
_Step = tuple[int, Edge, int]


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
        self._common_slips: dict[tuple[int, Mask, Mask], bool] = {}
        self._states: list[tuple[Mask, Racks]] = []
        self._numbers: dict[object, int] = {}
        self._start = self._state_of(puzzle.start, known.judge.racks)
        self.steps: list[list[_Step]] = []
        fewest = {self._start: _Cost(0, 0)}
        for turn, clue, edges in zip(known.later_turns, clues, graph, strict=True):
            fewest = self._extend(fewest, turn, clue, edges)
        best = min(fewest.values(), default=None)
        self.wrong = best.wrong if best else None
        _keep_leading_to({state for state, cost in fewest.items() if cost == best}, self.steps)

    def squares_by_turn(self, slips: Slips | None = None) -> list[set[Mask]]:
        """Return the sets of squares that each turn covers in the best orders.

        If `slips` are given, only the orders in which exactly those scores are wrong count.
        """
        steps = self.steps
        if slips is not None:
            true_scores, reached, steps = dict(slips), {self._start}, []
            for index, each in enumerate(self.steps):
                score = true_scores.get(index, self.clues[index].claimed)
                steps.append([s for s in each if s[0] in reached and score in (None, s[1].score)])
                reached = {after for _, _, after in steps[-1]}
            _keep_leading_to(reached, steps)
        return [{edge.before ^ edge.after for _, edge, _ in each} for each in steps]

    def by_slips(self) -> dict[Slips, Order]:
        """Return an order for each way of explaining the wrong scores, with the commonest slips."""
        paths: dict[int, dict[Slips, Order]] = {self._start: {(): Order(0, ())}}
        for index, steps in enumerate(self.steps):
            longer: dict[int, dict[Slips, Order]] = {}
            clue = self.clues[index]
            for before, edge, after in steps:
                slip = ((index, edge.score),) if clue.is_wrong(edge.score) else ()
                is_odd = bool(slip) and not self._is_common_slip(clue.claimed or 0, edge)
                found = longer.setdefault(after, {})
                for slips, (odd, path) in paths[before].items():
                    rival = found.get(slips + slip)
                    if rival is None or odd + is_odd < rival.odd_slips:
                        found[slips + slip] = Order(odd + is_odd, (*path, edge))
            paths = longer
        ends = sorted((pair for each in paths.values() for pair in each.items()), key=itemgetter(1))
        return dict(reversed(ends))

    def _is_common_slip(self, written: int, edge: Edge) -> bool:
        laid = edge.before ^ edge.after
        part = sum(edge.after & each.mask for each in self.puzzle.sections if each.mask & laid)
        if (key := (written, part, laid)) not in self._common_slips:
            after = self.puzzle.final._replace(tiles=self._tiles_on(part))
            self._common_slips[key] = bool(slip_kind(written, after, self._tiles_on(laid)))
        return self._common_slips[key]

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
        return self._tiles_on(edge.before ^ edge.after)

    def _tiles_on(self, mask: Mask) -> Placements:
        return {
            square: self.puzzle.final.tiles[square] for square in self.puzzle.grid.squares(mask)
        }

    def _extend(
        self, fewest: dict[int, _Cost], turn: Turn, clue: Clue, edges: set[Edge]
    ) -> dict[int, _Cost]:
        """Advance by one turn, appending the cheapest steps to `self.steps`.

        `fewest` has the lowest cost of reaching each state before the turn. Return the same for the
        states after it.
        """
        by_board: dict[Mask, list[Edge]] = {}
        for edge in sorted(edges):
            by_board.setdefault(edge.before, []).append(edge)
        steps, reached = [], dict[int, _Cost]()
        for state, (wrong, findings) in fewest.items():
            board, before = self._states[state]
            held = (
                before.held[turn.seat] + bool(before.box) if before.box is not None else FULL_RACK
            )
            for edge in by_board.get(board, ()):
                self.puzzle.budget.spend(_STEP_COST)
                racks, laid = before.copy(), self.laid_in(edge)
                if turn.action == UNKNOWN and len(laid) > held:
                    continue
                has_finding = _advance_racks(racks, turn, laid)
                cost = _Cost(wrong + clue.is_wrong(edge.score), findings + has_finding)
                after = self._state_of(edge.after, racks)
                reached[after] = min(cost, reached.get(after, cost))
                steps.append((cost, state, edge, after))
        self.steps.append([step[1:] for step in steps if step[0] == reached[step[3]]])
        return reached

    def _state_of(self, board: Mask, racks: Racks) -> int:
        """Return the number of the state with this board and these racks."""
        key = (board, racks.box, tuple(racks.held), tuple(map(in_order, racks.known)))
        if key not in self._numbers:
            self._numbers[key] = len(self._states)
            self._states.append((board, racks))
        return self._numbers[key]


def _keep_leading_to(wanted: set[int], steps: list[list[_Step]]) -> None:
    """Drop the steps from which none of the `wanted` last states can be reached."""
    for index in reversed(range(len(steps))):
        steps[index] = [step for step in steps[index] if step[2] in wanted]
        wanted = {before for before, _, _ in steps[index]}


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
