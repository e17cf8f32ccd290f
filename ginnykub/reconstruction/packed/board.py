"""Describes a final board in the arrays that the kernel reads, using the referee's scores."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ginnykub.reconstruction.kernel.layout import SCORE, WORD, Ints, PackedBoard
from ginnykub.reconstruction.puzzle import Puzzle
from ginnykub.reconstruction.sections import least_score
from ginnykub.reconstruction.shapes import Mask, Memo, SectionShape, bits_of
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.lines import SHORTEST, line_through
from ginnykub.rules.scoring import line_factors, score_turn, total

_Rows = list[tuple[Any, ...]]
_PAIR_STEPS = 20  # the steps of scoring one pair of coverings
_CHUNK = 12  # the bits of a word that are converted to a mask at once


class Packing:
    """Converts between masks of squares and the kernel's sets of tiles.

    Only the sections that have tiles still to be laid are packed. The others are in every position.
    """

    def __init__(self, shapes: Sequence[SectionShape], end: Mask) -> None:
        self.bits = [bit for shape in shapes for bit in bits_of(shape.mask)]
        self.words = Memo(self._words)
        self._numbers = {bit: number for number, bit in enumerate(self.bits)}
        self._packed = sum(self.bits)
        self._elsewhere = end ^ self._packed
        self._masks = Memo(lambda tiles: sum(self.bits[t.bit_length() - 1] for t in bits_of(tiles)))

    def _words(self, mask: Mask) -> tuple[int, int]:
        high, low = divmod(
            sum(1 << self._numbers[b] for b in bits_of(mask & self._packed)), 1 << WORD
        )
        return low, high

    def masks(self, rows: Ints) -> list[Mask]:
        chunks = [(1 << _CHUNK) - 1 << at for at in range(0, len(self.bits), _CHUNK)]
        sets = (low | high << WORD for low, high in rows.tolist())
        return [sum([self._masks[tiles & c] for c in chunks], self._elsewhere) for tiles in sets]


def packed_board(puzzle: Puzzle) -> tuple[Packing, PackedBoard]:
    """Return a puzzle's board as arrays, and the packing that numbers its tiles."""
    shapes = tuple(section.shape for section in puzzle.sections)
    packing, geometry = _geometry(shapes, puzzle.end)
    final, grid = puzzle.final, puzzle.grid
    factors = line_factors(final.rules)
    tiles = [
        (*packing.words[grid.beside(bit)], factors.get(final.board.colours[square], 1))
        for bit in packing.bits
        for square in grid.squares(bit)
    ]
    pairs = [_pairs(puzzle, shape, line, packing) for shape in shapes for line in shape.lines]
    scoring = np.vstack(pairs), np.array(tiles, np.int64), final.rules.whole_turn_bonus
    return packing, PackedBoard._make([*geometry, *scoring])


@lru_cache(maxsize=1)  # the puzzles of one sheet differ only in their rules and jokers
def _geometry(shapes: tuple[SectionShape, ...], end: Mask) -> tuple[Packing, list[Ints]]:
    packing = Packing(shapes, end)
    rows = _Geometry(packing)
    for shape in shapes:
        rows.add_section(shape)
    longest = max(map(len, rows.toggled))
    toggled = [(*row, *[-1] * (longest - len(row))) for row in rows.toggled]
    crossings = rows.crossings or [(0, 0)]  # an empty array would have the wrong shape
    tables = rows.sections, rows.lines, rows.coverings, rows.plays, crossings, toggled
    return packing, [np.array(table, np.int64) for table in tables]


def _pairs(puzzle: Puzzle, shape: SectionShape, line: Mask, packing: Packing) -> Ints:
    """Return the rows of `pairs` for one line, by having the referee score each turn on it."""
    final, coverings, step = puzzle.final, shape.coverings[line], shape.lines[line].step
    count, squares = len(coverings), [set(shape.grid.squares(each)) for each in coverings]
    rows: dict[int, tuple[int, ...]] = {}
    for later, after in enumerate(coverings):
        rows[later * count + later] = 0, 0, 0, 0, 0, False
        stretches = {line_through(square, step, squares[later]) for square in squares[later]}
        for earlier, before in enumerate(coverings[:later]):
            if before & ~after or (before ^ after).bit_count() > FULL_RACK:
                continue
            new = {square: final.tiles[square] for square in squares[later] - squares[earlier]}
            scored = (s for s in stretches if len(s) >= SHORTEST and not new.keys().isdisjoint(s))
            working = score_turn(final, new, scored)
            multiplying = [square for each in working for square in each.multipliers]
            words = packing.words[shape.grid.mask(multiplying)] if multiplying else (0, 0)
            score, points = total(working), sum([each.points for each in working])
            least = least_score(shape, before, score, points)
            rows[earlier * count + later] = *words, score, points, least, bool(working)
            rows[later * count + earlier] = *words, score, points, score, bool(working)
    puzzle.budget.spend(count**2 + _PAIR_STEPS * len(rows))
    pairs = np.zeros((count**2, len(rows[0])), np.int64)
    pairs[:, SCORE] = -1
    pairs[list(rows)] = list(rows.values())
    return pairs


class _Geometry:
    """Collects the rows of a `PackedBoard` that no rule affects. `kernel.layout` explains them."""

    def __init__(self, packing: Packing) -> None:
        self._words, self._pairs = packing.words, 0
        self.sections, self.lines, self.coverings, self.plays = _Rows(), _Rows(), _Rows(), _Rows()
        self.crossings, self.toggled = _Rows(), _Rows()

    def add_section(self, shape: SectionShape) -> None:
        first = len(self.lines)
        for line in shape.lines:
            self._add_line(shape, line)
        # In a tree of lines, each line but the first shares one tile with the earlier ones.
        shared = sum(map(len, shape.lines.values())) - shape.mask.bit_count()
        has_loop = shared >= len(shape.lines) or shape.fixed
        self.sections.append(
            (*self._words[shape.mask], first, len(self.lines), *self._words[shape.root],
             bool(shape.fixed), bool(has_loop))
        )  # fmt: skip

    def _add_line(self, shape: SectionShape, line: Mask) -> None:
        first = len(self.coverings)
        numbers = {covered: at for at, covered in enumerate(shape.coverings[line], first)}
        near = sum(1 << at for at, other in enumerate(shape.lines) if other & line)
        self.lines.append((*self._words[line], first, first + len(numbers), near))
        for covered in numbers:
            ranges: list[int] = []
            for forward in (False, True):
                ranges.append(len(self.plays))
                for other in _one_play_from(shape, line, covered, forward):
                    self._add_play(shape, line, covered ^ other, numbers[other])
                ranges.append(len(self.plays))
            self.coverings.append((*self._words[covered], self._pairs - first, *ranges))
            self.toggled.append(tuple(numbers.get(covered ^ bit, -1) for bit in bits_of(line)))
            self._pairs += len(numbers)

    def _add_play(self, shape: SectionShape, line: Mask, play: Mask, leads_to: int) -> None:
        first = len(self.crossings)
        for at, other in enumerate(shape.lines):
            if other != line and (shared := other & play):
                self.crossings.append((at, (other & shared - 1).bit_count()))
        self.plays.append((*self._words[play], first, len(self.crossings), leads_to))


def _one_play_from(shape: SectionShape, line: Mask, covered: Mask, forward: bool) -> Iterator[Mask]:
    """Yield the coverings of a line that follow this one by a play along it, or else precede it."""
    for other in shape.coverings[line]:
        after, play = other if forward else covered, covered ^ other
        if covered | other == after and 0 < play.bit_count() <= FULL_RACK:
            stretch = shape.grid.group_of(play & -play, after)
            if not play & ~stretch and stretch & stretch - 1:
                yield other
