"""The searches that one sheet needs, in the order in which they share the budget."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count

from ginnykub.reconstruction.budget import Budget, OutOfBudget
from ginnykub.reconstruction.known import Known, clues_of, known_of
from ginnykub.reconstruction.orders import Orders
from ginnykub.reconstruction.puzzle import Edge, Puzzle, shapes_of
from ginnykub.reconstruction.search import OrderSearch
from ginnykub.reconstruction.shapes import Grid
from ginnykub.rules.house import SCORING_RULES, HouseRules
from ginnykub.rules.position import BoardPosition, Placements

STEPS = 100_000_000  # the usual budget
_WIDTH = 150  # positions that a hurried search keeps
# Shares of the budget. The rest is kept for a hurried search, should a whole one not finish.
_WHOLE, _RULE, _LEFT_OFF, _BEYOND_TWO = 0.85, 0.03, 0.05, 0.15


@dataclass
class Solution:
    """Wrong scores are counted among the turns that were searched."""

    at_least: int = 0  # wrong scores: every order with fewer has been ruled out
    best: list[Orders] = field(default_factory=list)  # for each naming of the jokers that has any
    complete: bool = False  # `best` has all the best orders, or there is none at all
    by_rule: dict[str, Orders] = field(default_factory=dict)  # those that make every score fit
    left_off: list[tuple[int, Edge]] = field(default_factory=list)  # after so many turns
    untried: list[str] = field(default_factory=list)  # what the budget did not reach


class SheetSolver:
    def __init__(self, known: Known, namings: Sequence[Placements], budget: Budget) -> None:
        self._known, self._namings, self._budget = known, namings, budget
        self._board, self._rules = known.position.board, known.position.rules
        self._clues = clues_of(known, namings[0])
        self._shape = BoardPosition(self._board, self._rules).with_tiles(namings[0])
        self._shapes = shapes_of(self._shape, Grid(self._board).mask(known.position.tiles))
        self._puzzles = self._puzzles_under(self._rules)
        self._latest: list[OrderSearch] = []
        self._solution = Solution()

    def solve(self) -> Solution:
        solution = self._solution
        with suppress(OutOfBudget):
            self._search_whole()
        if not solution.complete and not solution.by_rule:
            self._search_hurriedly()
        return solution

    def _search_whole(self) -> None:
        solution, budget = self._solution, self._budget
        for wrong in count():
            share = _WHOLE - budget.spent / budget.total
            if solution.by_rule:
                share = min(share, _RULE)
            elif wrong > 2 or solution.left_off:
                share = min(share, _BEYOND_TWO)
            budget.begin(f"Trying {wrong} wrong" if wrong else "Fitting the scores", share)
            solution.best = self._orders(self._puzzles, self._known, wrong)
            solution.complete = bool(solution.best) or wrong == len(self._clues)
            solution.at_least = wrong if solution.best else wrong + 1
            if wrong == 0 and (self._known.wrong or not solution.best):
                self._try_rules()
            if wrong == 1 and not self._known.wrong:
                self._try_a_turn_left_off()
            if solution.complete:
                return

    def _search_hurriedly(self) -> None:
        """It proves nothing, but an order that it finds is an order."""
        solution = self._solution
        self._latest = []
        self._budget.begin("Looking for any order", 1)
        with suppress(OutOfBudget):
            for wrong in range(solution.at_least, solution.at_least + 2):
                if found := self._orders(self._puzzles, self._known, wrong, _WIDTH):
                    solution.best = found
                    return

    def _orders(
        self, puzzles: list[Puzzle], known: Known, wrong: int, width: int | None = None
    ) -> list[Orders]:
        self._latest = [OrderSearch(puzzle, self._clues, wrong, width) for puzzle in puzzles]
        graphs = ((search.puzzle, search.orders()) for search in self._latest)
        found = (Orders(p, known, self._clues, graph) for p, graph in graphs if graph is not None)
        return [orders for orders in found if orders.wrong is not None and orders.wrong <= wrong]

    def _try_rules(self) -> None:
        record = self._known.record
        for name in SCORING_RULES:
            rules = self._rules.toggled(name)
            self._budget.begin(f"Trying {name}", _RULE)
            known = known_of(record._replace(heading=record.heading._replace(rules=rules)))
            try:
                if not known.wrong and (
                    found := self._orders(self._puzzles_under(rules), known, 0)
                ):
                    self._solution.by_rule[name] = found[0]
            except OutOfBudget:
                self._solution.untried.append(f"the house rule {name}")

    def _try_a_turn_left_off(self) -> None:
        self._budget.begin("Trying a turn that was left off", _LEFT_OFF)
        try:
            self._solution.left_off = sorted({each for s in self._latest for each in s.left_off()})
        except OutOfBudget:
            self._solution.untried.append("a turn that was left off")

    def _puzzles_under(self, rules: HouseRules) -> list[Puzzle]:
        finals = (self._shape._replace(rules=rules, tiles=tiles) for tiles in self._namings)
        return [Puzzle(final, self._shapes, self._budget) for final in finals]
