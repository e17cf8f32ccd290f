"""The Python interface for solving the endings of two-player games in the kernel."""

from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel import last_tile
from ginnykub.engine.kernel.bridge import (
    cards_of,
    games_for,
    packed,
    run,
    set_rack,
    tables_for,
    tree_for,
    unpacked,
)
from ginnykub.engine.kernel.endings import INFINITE, PASSED, SearchTree
from ginnykub.engine.kernel.layout import TURN_COLUMNS, Array
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles, without

EXACT = INFINITE  # the width of a search that leaves out no turn
_WORK_A_CALL = 100  # the rough overhead of one call from Python, in units of work


class OutOfWork(Exception):
    """Raised when the solver has used up its budget."""


class OptionValue(NamedTuple):
    """What an option and the rest of the game add to the mover's margin."""

    by_case: Array  # one value for each of `EndingSolver.boxes`
    is_exact: bool


class EndingSolver:
    """Values plays and passes in a two-player game with at most one tile in the box.

    Each possible content of the box is a *case*, and `boxes` lists them. All calls share one
    `budget` of work, and raise `OutOfWork` once it is spent. With `sharing`, the solver reuses
    another's memory and the positions that it has solved.
    """

    def __init__(self, view: SeatView, budget: int, sharing: "EndingSolver | None" = None) -> None:
        self.view, self.budget, unseen = view, budget, view.unseen()
        self.boxes: list[Tiles] = [(tile,) for tile in unseen] if view.box else [()]
        games = games_for(players=2, count=len(self.boxes))
        games["passes"], games["idle"], games["box"] = view.passes, view.idle, view.box
        for game, box in zip(games, self.boxes, strict=True):
            set_rack(game, 0, view.rack)
            set_rack(game, 1, without(unseen, box)[: view.held[1 - view.seat]])
            game["pile"][: len(box)] = cards_of(box)
        values, floors, narrowed = np.zeros((3, len(self.boxes)), np.int64)
        self._cases = last_tile.Cases(tables_for(view.position), games, values, floors, narrowed)
        size_in_bits = min(21, max(12, budget.bit_length() - 4))
        self._tree: SearchTree = sharing._tree if sharing else tree_for(1 << 19, 1 << size_in_bits)

    def value(self, option: TurnOption, width: int = EXACT) -> OptionValue:
        """Return an option's value in each case, trying `width` turns in each position."""
        self._search(self._cases, _row(option), None, width)
        return OptionValue(self._cases.values.copy(), is_exact=not self._cases.narrowed.any())

    def first_better(self, rows: Array, best: OptionValue) -> int | None:
        """Return the index of the first listed turn that is better than `best`, if there is one."""
        index = self._search(self._cases, rows, best.by_case, EXACT)
        return None if index == last_tile.NONE_BETTER else index

    def best_reply(self, option: TurnOption, case: int) -> TurnOption | None:
        """Return the other player's best turn after an option, or None if it ends the game."""
        tables, *by_case = self._cases
        alone = last_tile.Cases(tables, *(each[case : case + 1] for each in by_case))
        self._search(alone, _row(option), None, EXACT)
        root = self._tree.frames[0]
        if not root["tried"]:
            return None
        if root["best_row"] == PASSED:
            return TurnOption()
        score, *placements = self._tree.found[root["best_row"]].tolist()
        return TurnOption(unpacked(placements), score)

    def _search(
        self, cases: last_tile.Cases, rows: Array, targets: Array | None, width: int
    ) -> int:
        if targets is None:
            targets = np.full(len(cases.values), last_tile.NO_TARGET, np.int64)
        index, search = run(
            last_tile.first_better, self._tree, cases, rows, targets, width, self.budget
        )
        self.budget -= int(search["work"]) + _WORK_A_CALL
        if index == last_tile.GAVE_UP:
            raise OutOfWork
        return index


def _row(option: TurnOption) -> Array:
    """Return an option in the form of a listing that has one row."""
    row, placements = np.zeros(TURN_COLUMNS, np.int32), packed(option.new)
    row[: 1 + len(placements)] = option.score, *placements
    return row[None]
