"""The endings of two-player games, as Python asks the kernel for them."""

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

EXACT = INFINITE  # as a width
_WORK_A_CALL = 100  # about what one call costs in Python


class OutOfWork(Exception):
    """The solver's budget is spent."""


class Valued(NamedTuple):
    """What an option and the rest of the game add to the mover's margin."""

    by_case: Array
    is_exact: bool


class EndingSolver:
    """Values the turns of a player who cannot swap, within one `budget` of work for them all.

    `boxes` has the tile in the box for each case, or else the one case of an empty box.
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

    def value(self, option: TurnOption, width: int = EXACT) -> Valued:
        self._search(self._cases, _row(option), None, width)
        return Valued(self._cases.values.copy(), is_exact=not self._cases.narrowed.any())

    def first_better(self, rows: Array, best: Valued) -> int | None:
        """The index of the first of these listed turns that does better than `best`."""
        index = self._search(self._cases, rows, best.by_case, EXACT)
        return None if index == last_tile.NONE_BETTER else index

    def best_reply(self, option: TurnOption, case: int) -> TurnOption | None:
        """The other player's best turn after an option. None if that option ends the game."""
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
    row, placements = np.zeros(TURN_COLUMNS, np.int32), packed(option.new)
    row[: 1 + len(placements)] = option.score, *placements
    return row[None]
