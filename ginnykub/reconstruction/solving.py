"""Runs the searches that one score sheet needs, and shares the budget between them."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property, partial
from itertools import count
from math import inf
from typing import Any

from ginnykub.reconstruction.budget import Budget, OutOfBudget, PastCeiling
from ginnykub.reconstruction.known import Known, clues_of, known_of
from ginnykub.reconstruction.orders import Orders
from ginnykub.reconstruction.plain_layers import PlainLayers
from ginnykub.reconstruction.puzzle import Clue, Edge, Puzzle, shapes_of
from ginnykub.reconstruction.search import Layers, Narrowing, OrderSearch
from ginnykub.reconstruction.shapes import Grid
from ginnykub.rules.house import SCORING_RULES, HouseRules
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.tiles import all_tiles

STEPS = 100_000_000  # the usual budget
# A board of one set is first searched in plain Python, which nearly always ends within these steps.
# It is then done before the kernel would have compiled, and usually before it would have loaded.
_SMALL_BOARD, _PLAIN_STEPS = len(all_tiles(players=2)), 10_000_000
# Shares of the budget. The rest is saved for a narrow search, in case the full one cannot finish.
_FULL_SHARE, _RULE_SHARE, _LEFT_OFF_SHARE, _MANY_WRONG_SHARE = 0.75, 0.03, 0.05, 0.15
_FIT_SHARE, _NARROW_SHARE = 0.3, 0.45


@dataclass
class Solution:
    """What the searches found. Wrong scores are counted from the first unknown turn onwards."""

    at_least: int = 0  # every order with fewer wrong scores than this has been ruled out
    # The best orders, for each naming of the jokers.
    best: list[Orders] = field(default_factory=list)
    complete: bool = False  # whether `best` has all the best orders, or there is proven to be none
    # Orders that fit, by house rule switched.
    by_rule: dict[str, Orders] = field(default_factory=dict)
    # Turns that may be missing from the sheet, each with the number of searched turns before it.
    left_off: list[tuple[int, Edge]] = field(default_factory=list)
    # The explanations that the budget did not cover.
    untried: list[str] = field(default_factory=list)


_MakeLayers = Callable[[Puzzle, Sequence[Clue]], Layers[Any]]


def solution_for(known: Known, namings: Sequence[Placements], budget: Budget) -> Solution:
    """Search a sheet by the method that suits its board, which is the same on every machine."""
    solver = partial(SheetSolver, known, namings, budget)
    if len(namings[0]) - len(known.position.tiles) <= _SMALL_BOARD:
        budget.ceiling = _PLAIN_STEPS
        with suppress(PastCeiling):
            return solver(PlainLayers).solve()
        budget.ceiling = inf
    from ginnykub.engine.kernel.compiling import on_compiling  # a short search needs no Numba
    from ginnykub.reconstruction.packed.layers import layers_for

    with on_compiling(lambda: budget.notify("Compiling the search. This happens only once.")):
        return solver(layers_for).solve()


class SheetSolver:
    """Searches for the best orders of one sheet, under each possible naming of the jokers."""

    def __init__(
        self, known: Known, namings: Sequence[Placements], budget: Budget, layers_for: _MakeLayers
    ) -> None:
        self._layers_for = layers_for
        self._known, self._namings, self._budget = known, namings, budget
        self._board, self._rules = known.position.board, known.position.rules
        self._clues = clues_of(known, namings[0])
        self._shape = BoardPosition(self._board, self._rules).with_tiles(namings[0])
        self._shapes = shapes_of(self._shape, Grid(self._board).mask(known.position.tiles))
        self._latest: list[OrderSearch[Any]] = []
        self._solution = Solution()

    def solve(self) -> Solution:
        """Return the best orders, or whatever could be found before the budget ran out."""
        solution = self._solution
        with suppress(OutOfBudget):
            self._search_fully()
        if not solution.complete and not solution.by_rule:
            self._search_narrowly()
        return solution

    def _search_fully(self) -> None:
        """Search all orders with no wrong score, then with one, and so on, until some are found."""
        solution, budget = self._solution, self._budget
        for wrong in count():
            share = _FULL_SHARE - budget.spent / budget.total
            if not wrong:
                share = _FIT_SHARE
            elif solution.by_rule:
                share = min(share, _RULE_SHARE)
            elif wrong > 2 or solution.left_off:
                share = min(share, _MANY_WRONG_SHARE)
            budget.begin(
                f"Allowing {wrong} of the scores to be wrong" if wrong else "Fitting the scores",
                share,
            )
            solution.best = self._orders(self._layers, self._known, wrong)
            solution.complete = bool(solution.best) or wrong == len(self._clues)
            solution.at_least = wrong if solution.best else wrong + 1
            if wrong == 0 and (self._known.wrong or not solution.best):
                self._try_rules()
            if wrong == 1 and not self._known.wrong:
                self._try_a_turn_left_off()
            if solution.complete:
                return

    def _search_narrowly(self) -> None:
        """Look for orders by keeping only the most promising positions, and then more of them.

        This cannot rule anything out, but any order that it finds is valid.
        """
        solution = self._solution
        for wrong, share in ((solution.at_least, _NARROW_SHARE), (solution.at_least + 1, 1)):
            self._budget.begin("Looking for the likeliest orders", share)
            with suppress(OutOfBudget):
                for narrowing in self._layers[0].narrowings:
                    solution.best += self._orders(self._layers, self._known, wrong, narrowing)
                    if solution.best and not wrong:  # only wrong turns are worth finding more of
                        break
            if solution.best:
                return

    def _orders(
        self,
        namings: list[Layers[Any]],
        known: Known,
        wrong: int,
        narrowing: Narrowing | None = None,
    ) -> list[Orders]:
        """Return the orders with this many wrong scores, for each naming that has any."""
        self._latest = [OrderSearch(layers, wrong, narrowing) for layers in namings]
        graphs = ((search.layers.puzzle, search.orders()) for search in self._latest)
        found = (Orders(p, known, self._clues, graph) for p, graph in graphs if graph is not None)
        return [orders for orders in found if orders.wrong is not None and orders.wrong <= wrong]

    def _try_rules(self) -> None:
        """Find the scoring house rules that would make every score fit if they were switched."""
        record = self._known.record
        for name in SCORING_RULES:
            rules = self._rules.toggled(name)
            self._budget.begin(f"Trying {name}", _RULE_SHARE)
            known = known_of(record._replace(heading=record.heading._replace(rules=rules)))
            try:
                if not known.wrong and (found := self._orders(self._layers_under(rules), known, 0)):
                    self._solution.by_rule[name] = found[0]
            except OutOfBudget:
                self._solution.untried.append(f"the house rule {name}")

    def _try_a_turn_left_off(self) -> None:
        """Find the turns that would make every score fit if they were added to the sheet."""
        self._budget.begin("Trying a turn that was left off", _LEFT_OFF_SHARE)
        try:
            self._solution.left_off = sorted({each for s in self._latest for each in s.left_off()})
        except OutOfBudget:
            self._solution.untried.append("a turn that was left off")

    @cached_property
    def _layers(self) -> list[Layers[Any]]:
        return self._layers_under(self._rules)

    def _layers_under(self, rules: HouseRules) -> list[Layers[Any]]:
        finals = (self._shape._replace(rules=rules, tiles=tiles) for tiles in self._namings)
        puzzles = (Puzzle(final, self._shapes, self._budget) for final in finals)
        return [self._layers_for(puzzle, self._clues) for puzzle in puzzles]
