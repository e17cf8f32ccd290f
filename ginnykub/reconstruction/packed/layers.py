"""Layers of packed positions, which the compiled kernel steps through and joins."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ginnykub.reconstruction.budget import OutOfBudget
from ginnykub.reconstruction.kernel.joining import join
from ginnykub.reconstruction.kernel.layout import (
    COUNT,
    IS_FULL,
    MOST_LINES,
    MOST_TILES,
    UNLIMITED,
    Ints,
    PositionSet,
)
from ginnykub.reconstruction.kernel.stepping import Step, take_step
from ginnykub.reconstruction.packed.board import packed_board
from ginnykub.reconstruction.packed.memory import (
    MOST_POSITIONS,
    emptied,
    listing_for,
    position_set,
    scratch_for,
)
from ginnykub.reconstruction.packed.tables import Tables, written_score
from ginnykub.reconstruction.plain_layers import PlainLayers
from ginnykub.reconstruction.puzzle import Clue, Edge, Puzzle
from ginnykub.reconstruction.search import Layers, Narrowing, Place
from ginnykub.reconstruction.shapes import Mask

_WORK_IN_A_STEP = 70  # the kernel's units of work in one step of the budget
_CALL_WORK = 50_000  # the work of calling the kernel
_PAIR_STEPS = 60  # the steps of checking one pair of positions in Python
_NARROW_TURNS = 2_000  # the most turns that a narrow search lists from one part
_MOST_PAIRS = 1_000_000  # from one join


def layers_for(puzzle: Puzzle, clues: Sequence[Clue]) -> Layers[Any]:
    """Return packed layers, unless the board is too large for the kernel or has nothing to lay."""
    shapes = [section.shape for section in puzzle.sections]
    fits = 0 < sum(shape.mask.bit_count() for shape in shapes) <= MOST_TILES
    if fits and all(0 < len(shape.lines) <= MOST_LINES for shape in shapes):
        return PackedLayers(puzzle, clues)
    return PlainLayers(puzzle, clues)


class PackedLayers:
    """The `Layers` of a large board. A layer is an array with a row for each position."""

    position_steps = (15, 30)
    narrowings = (
        Narrowing(100, from_the_start=True),
        Narrowing(600, from_the_start=True),
        Narrowing(400, from_the_start=False),
        Narrowing(3_000, from_the_start=True),
        Narrowing(20_000, from_the_start=True),
    )

    def __init__(self, puzzle: Puzzle, clues: Sequence[Clue]) -> None:
        self.puzzle, self.clues = puzzle, clues
        self._packing, self._board = packed_board(puzzle)
        self._words = self._packing.words
        self._listing = listing_for(max(len(section.shape.lines) for section in puzzle.sections))
        self._tables = Tables(self._board, clues, self._listing)
        self._reached, self._pairs_found = position_set(MOST_POSITIONS), position_set(_MOST_PAIRS)
        self._searched = self._tabled = 0  # the work on steps so far, and that on tables

    def of(self, positions: set[Mask]) -> Ints:
        rows = [self._words[position] for position in sorted(positions)]
        return np.array(rows, np.int64).reshape(-1, 2)

    def origin(self, forward: bool) -> Ints:
        return self.of({self.puzzle.start if forward else self.puzzle.end})

    def step(self, right: Ints, wrong: Ints | None, place: Place, width: int | None) -> Ints:
        sources = [(layer, layer is wrong) for layer in (right, wrong) if layer is not None]
        sources = [(layer, is_wrong) for layer, is_wrong in sources if len(layer)]
        if not sources:
            return right
        # Tables shorten a long search but are wasted on a short one, so they get a share of it.
        self._tables.tighten(min(self._searched // 2 - self._tabled, self._work_left()))
        self._tabled += self._charge()
        reached = emptied(self._reached)
        scratch = scratch_for(max(len(layer) for layer, _ in sources), len(self._board.sections))
        bounds, clue = self._tables.bounds[place.forward], self.clues[place.turn]
        for layer, is_wrong in sources:
            step = self._step(clue, is_wrong, place.forward, place.done, place.wrong_later)
            step = step._replace(enough=_NARROW_TURNS) if width else step
            take_step(self._board, bounds, self._listing, scratch, step, layer, reached)
            self._searched += self._charge(reached, scratch.parts)
        rows = reached.rows[: reached.sizes[COUNT]]
        if width and len(rows) > width:
            return rows[np.argsort(-scratch.slack[: len(rows)], kind="stable")[:width]]
        return rows.copy()

    def common(self, one: Ints, other: Ints) -> set[Mask]:
        return {position for position, _ in self._pairs(one, other, Clue(None), False, -1)}

    def edges(self, befores: Ints, afters: Ints, clue: Clue, wrong: bool) -> set[Edge]:
        found = set[Edge]()
        if clue.may_be_idle(wrong):
            found = {Edge(position, position, 0) for position in self.common(befores, afters)}
        for at, section in enumerate(self.puzzle.sections):
            if section.mask & clue.may_lay:
                pairs = self._pairs(befores, afters, clue, wrong, at)
                found.update(self.puzzle.edges_among(section, pairs, clue, wrong))
        return found

    def _pairs(
        self, befores: Ints, afters: Ints, clue: Clue, wrong: bool, section: int
    ) -> list[tuple[Mask, Mask]]:
        """Return the pairs of positions that `join` finds, with the earlier of each first."""
        forward = len(befores) <= len(afters)
        few, many = (befores, afters) if forward else (afters, befores)
        if not len(few):
            return []
        step, pairs = self._step(clue, wrong, forward), emptied(self._pairs_found)
        groups, ends = position_set(len(few)), np.empty(len(few), np.int32)
        grouped = np.empty((len(few), 3), np.int64)
        join(self._board, self._listing, step, section, few, many, groups, ends, grouped, pairs)
        self._charge(pairs)
        rows = pairs.rows[: pairs.sizes[COUNT]]
        self.puzzle.budget.spend(_PAIR_STEPS * len(rows))
        sides = self._packing.masks(few[rows[:, 0]]), self._packing.masks(many[rows[:, 1]])
        return list(zip(*(sides if forward else reversed(sides)), strict=True))

    def _step(
        self, clue: Clue, is_wrong: bool, forward: bool, done: int = 0, wrong_later: int = 0
    ) -> Step:
        return Step(
            forward=int(forward),
            done=done,
            written=written_score(clue),
            is_wrong=is_wrong,
            may_be_idle=clue.may_be_idle(is_wrong),
            wrong_later=wrong_later,
            may_lay=self._words[clue.may_lay],
            must_cover=self._words[clue.must_cover],
            centre=self._words[self.puzzle.centre],
            enough=UNLIMITED,
            limit=self._work_left(),
        )

    def _work_left(self) -> int:
        return self.puzzle.budget.left * _WORK_IN_A_STEP

    def _charge(self, *filled: PositionSet) -> int:
        """Spend and return the kernel's latest work. Raise `OutOfBudget` if a set overflowed."""
        work, self._listing.work[0] = int(self._listing.work[0]) + _CALL_WORK, 0
        is_full = any(each.sizes[IS_FULL] for each in (*filled, self._listing.turns))
        self._listing.turns.sizes[IS_FULL] = 0
        self.puzzle.budget.spend(work // _WORK_IN_A_STEP)
        if is_full:
            raise OutOfBudget
        return work
