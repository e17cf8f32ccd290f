"""The bounds of one sheet, which are tightened section by section as a search grows."""

import os
from collections.abc import Sequence

import numpy as np

from ginnykub.reconstruction.kernel.bounds import bound_lines, bound_parts, list_graph
from ginnykub.reconstruction.kernel.layout import (
    ANY_SCORE,
    COUNT,
    HAS_FIXED,
    HIGH,
    HIGHEST_SCORE,
    IMPOSSIBLE,
    LANES,
    LOW,
    NO_SCORE,
    ROOT_HIGH,
    ROOT_LOW,
    Bounds,
    Ints,
    Listing,
    PackedBoard,
)
from ginnykub.reconstruction.kernel.listing import ListingRequest
from ginnykub.reconstruction.kernel.stepping import UNLIMITED
from ginnykub.reconstruction.packed.memory import position_set
from ginnykub.reconstruction.puzzle import Clue

P = lambda k, d: float(os.environ.get(k, d))
_MOST_WEIGHT = 3000  # in each lane, so that a bound fits a short
_MOST_CELLS = 40_000_000  # in the tables of one direction
_MOST_EDGES = 16_000_000  # in the graph of one section


class Tables:
    """The bounds of a board's parts on the turns of a sheet, in both directions."""

    def __init__(self, board: PackedBoard, clues: Sequence[Clue], listing: Listing) -> None:
        self._board, self._listing = board, listing
        written = np.array([_written(clue) for clue in clues], np.int64)
        weights = _weights(written)
        self._turns = {True: (written, weights), False: (written[::-1].copy(), weights[::-1].copy())}
        self._parts = position_set(_MOST_CELLS // (2 * LANES * (len(clues) + 1)))
        self._is_tabled = np.zeros(len(board.sections), np.int64)
        sizes = [_free_tiles(section) for section in board.sections]
        self._waiting = sorted((size, section) for section, size in enumerate(sizes))
        self.bounds = {forward: self._by_lines(forward) for forward in (True, False)}

    def tighten(self, work: int) -> None:
        """Make a table for each further section that is likely to take less than this work."""
        while self._waiting and _likely_work(self._waiting[0][0]) <= work:
            size, section = self._waiting.pop(0)
            w0 = int(self._listing.work[0])
            if not self._add_table(section):
                self._waiting.clear()
                self._parts.sizes[2] = self._listing.turns.sizes[2] = 0
            if os.environ.get("V"): print("  table", size, self._parts.sizes[0], (self._listing.work[0] - w0) / 1e6, _likely_work(size) / 1e6)

    def _by_lines(self, forward: bool) -> Bounds:
        written, weights = self._turns[forward]
        by_line = np.empty((2, len(written) + 1, len(self._board.coverings), LANES), np.int32)
        bound_lines(self._board, forward, written, weights, by_line)
        from_the_end = np.vstack([np.zeros(LANES, np.int64), weights[::-1]])
        cells = (len(self._parts.rows), 2, (len(written) + 1) * LANES)
        return Bounds(
            by_line=by_line,
            for_a_wrong_turn=np.maximum.accumulate(from_the_end)[::-1].copy(),
            needed=np.cumsum(from_the_end, axis=0)[::-1].copy(),
            is_tabled=self._is_tabled,
            parts=self._parts,
            by_part=np.empty(cells, np.int16),
        )

    def _add_table(self, section: int) -> bool:
        """Make the tables of one section, and return whether there was room for them."""
        board, parts, row = self._board, self._parts, self._board.sections[section].tolist()
        low, high = (row[ROOT_LOW], row[ROOT_HIGH]) if row[HAS_FIXED] else (0, 0)
        start, first = ListingRequest(section, low, high, 1, UNLIMITED, 0), int(parts.sizes[COUNT])
        ends, edges = np.empty(len(parts.rows) + 1, np.int64), np.empty((_MOST_EDGES, 2), np.int32)
        no_potentials = np.zeros((len(board.coverings), LANES), np.int32)
        if not list_graph(board, self._listing, start, parts, no_potentials, ends, edges):
            return False
        end = int(parts.sizes[COUNT])
        sizes = np.unpackbits(parts.rows[first:end].view(np.uint8), axis=1).sum(axis=1)
        order = np.argsort(sizes, kind="stable")
        for forward, (written, weights) in self._turns.items():
            table = self.bounds[forward].by_part
            table[first:end] = IMPOSSIBLE
            by_cell = np.minimum(written, HIGHEST_SCORE).repeat(LANES), weights.ravel()
            each_written, each_weight = (cells.astype(np.int16) for cells in by_cell)
            in_order = order[::-1].copy() if forward else order
            bound_parts(forward, in_order, ends, edges, first, each_written, each_weight, table)
            self._listing.work[0] += (ends[end - first] + 20 * (end - first)) * len(written) // 2
        self._is_tabled[section] = 1
        return True


def _written(clue: Clue) -> int:
    if not clue.may_lay:
        return NO_SCORE if clue.claimed in (None, 0) else NO_SCORE
    return ANY_SCORE if clue.claimed is None else clue.claimed if clue.claimed >= 0 else NO_SCORE


def _weights(written: Ints) -> Ints:
    """Return each turn's weight in each lane: the most and fewest turns, and points."""
    scored, points = (written > 0).astype(np.int64), np.clip(written, 0, HIGHEST_SCORE)
    lanes = [2 * scored, points, -points, int(P("L3", -8)) * scored]
    return np.stack([lane // (1 + abs(lane.sum()) // _MOST_WEIGHT) for lane in lanes], axis=1)


def _free_tiles(section: Ints) -> int:
    row = section.tolist()
    fixed = row[ROOT_LOW].bit_count() + row[ROOT_HIGH].bit_count() if row[HAS_FIXED] else 0
    return int(row[LOW].bit_count() + row[HIGH].bit_count() - fixed)


def _likely_work(tiles: int) -> int:
    """Return the usual work of making the tables for a section with so many tiles to be laid."""
    return int(P("TW", 1) * 3000 * 3**tiles // 2**tiles)
