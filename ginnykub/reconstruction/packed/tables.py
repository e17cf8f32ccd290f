"""The bounds of one sheet, which are tightened section by section as a search grows."""

from collections.abc import Sequence
from functools import partial
from math import prod

import numpy as np

from ginnykub.reconstruction.kernel.bounds import bound_lines, bound_parts, list_graph
from ginnykub.reconstruction.kernel.layout import (
    ANY_SCORE,
    COUNT,
    END,
    FIRST,
    HIGHEST_SCORE,
    IMPOSSIBLE,
    IS_FULL,
    LANES,
    NO_SCORE,
    Bounds,
    Ints,
    Listing,
    PackedBoard,
)
from ginnykub.reconstruction.packed.memory import position_set
from ginnykub.reconstruction.puzzle import Clue

_CHEAP_TURNS = (25, 45)  # the highest score that counts in each of the last lanes
_MOST_WEIGHT = 3000  # in each lane, so that a bound fits a short
_MOST_CELLS = 30_000_000  # in the tables of one direction
_MOST_EDGES = 8_000_000  # in the graph of one section


class Tables:
    """The bounds of a board's parts on the turns of a sheet, in both directions."""

    def __init__(self, board: PackedBoard, clues: Sequence[Clue], listing: Listing) -> None:
        self._board, self._listing = board, listing
        written = np.array(
            [written_score(clue) if clue.may_lay else NO_SCORE for clue in clues], np.int64
        )
        weights = _weights(written)
        self._turns = {
            True: (written, weights),
            False: (written[::-1].copy(), weights[::-1].copy()),
        }
        self._parts = position_set(_MOST_CELLS // (2 * LANES * (len(clues) + 1)))
        self._is_tabled = np.zeros(len(board.sections), np.int64)
        self._waiting = sorted(range(len(board.sections)), key=partial(_most_parts, board))
        self._first = self._done = 0  # the first row of the next section, and its parts so far
        self._ends = np.empty(len(self._parts.rows) + 1, np.int64)
        self._edges = np.empty((_MOST_EDGES, 2), np.int32)
        self.bounds = {forward: self._by_lines(forward) for forward in (True, False)}

    def tighten(self, limit: int) -> None:
        """Make the tables of further sections, smallest first, until the work reaches a limit."""
        board, listing, parts = self._board, self._listing, self._parts
        no_potentials = np.zeros((len(board.coverings), LANES), np.int32)
        while self._waiting and listing.work[0] < limit:
            self._done = list_graph(
                board, listing, self._waiting[0], self._first, self._done, limit, parts,
                no_potentials, self._ends, self._edges,
            )  # fmt: skip
            if self._done < 0:  # this section is too large, and so are the others
                self._waiting.clear()
                listing.turns.sizes[IS_FULL] = 0
            elif self._first + self._done == parts.sizes[COUNT]:
                self._add_table(self._waiting.pop(0))
                self._first, self._done = self._first + self._done, 0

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

    def _add_table(self, section: int) -> None:
        """Make the tables of the section whose graph has just been listed."""
        first, end = self._first, self._first + self._done
        sizes = np.unpackbits(self._parts.rows[first:end].view(np.uint8), axis=1).sum(axis=1)
        order = np.argsort(sizes, kind="stable")
        for forward, (written, weights) in self._turns.items():
            table = self.bounds[forward].by_part
            table[first:end] = IMPOSSIBLE
            by_cell = np.minimum(written, HIGHEST_SCORE).repeat(LANES), weights.ravel()
            scores, worth = (cells.astype(np.int16) for cells in by_cell)
            in_order = order[::-1].copy() if forward else order
            bound_parts(forward, in_order, self._ends, self._edges, first, scores, worth, table)
        self._is_tabled[section] = 1


def written_score(clue: Clue) -> int:
    """Return a turn's written score as the kernel reads it."""
    if clue.claimed is None:
        return ANY_SCORE
    return NO_SCORE if clue.claimed < 0 else clue.claimed


def _weights(written: Ints) -> Ints:
    """Return each turn's weight in each lane. The lanes count all turns, points, and cheap turns.

    A turn counts as 2, so that it can be halved.
    """
    scored, points = 2 * (written > 0), np.clip(written, 0, HIGHEST_SCORE)
    lanes = [scored, points, *(scored * (points <= most) for most in _CHEAP_TURNS)]
    return np.stack([lane // (1 + lane.sum() // _MOST_WEIGHT) for lane in lanes], axis=1)


def _most_parts(board: PackedBoard, section: int) -> int:
    """Return a number that grows with the number of a section's parts."""
    lines = board.lines[board.sections[section, FIRST] : board.sections[section, END]]
    return prod((lines[:, END] - lines[:, FIRST] - 1).tolist())
