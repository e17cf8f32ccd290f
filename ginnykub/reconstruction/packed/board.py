"""Describes a final board in the arrays that the kernel reads, using the referee's scores."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from ginnykub.reconstruction.kernel.layout import WORD, Ints, PackedBoard
from ginnykub.reconstruction.puzzle import Puzzle
from ginnykub.reconstruction.sections import Section
from ginnykub.reconstruction.shapes import Mask, Memo, SectionShape, bits_of
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.scoring import line_factors

_Rows = list[tuple[Any, ...]]
_CHUNK = 12  # the bits of a word that are converted to a mask at once


class Packing:
    """Converts between masks of squares and the kernel's sets of tiles.

    Only the sections that have tiles still to be laid are packed. The others are in every position.
    """

    def __init__(self, puzzle: Puzzle) -> None:
        self.bits = [bit for section in puzzle.sections for bit in bits_of(section.mask)]
        self._numbers = {bit: number for number, bit in enumerate(self.bits)}
        self._packed = sum(self.bits)
        self._elsewhere = puzzle.end ^ self._packed
        self._masks = Memo(lambda tiles: sum(self.bits[t.bit_length() - 1] for t in bits_of(tiles)))

    def words(self, mask: Mask) -> tuple[int, int]:
        high, low = divmod(sum(1 << self._numbers[b] for b in bits_of(mask & self._packed)), 1 << WORD)
        return low, high

    def masks(self, rows: Ints) -> list[Mask]:
        chunks = [(1 << _CHUNK) - 1 << at for at in range(0, len(self.bits), _CHUNK)]
        sets = (low | high << WORD for low, high in rows.tolist())
        return [sum([self._masks[tiles & c] for c in chunks], self._elsewhere) for tiles in sets]


def packed_board(puzzle: Puzzle, packing: Packing) -> PackedBoard:
    builder = _Builder(packing)
    for section in puzzle.sections:
        builder.add_section(section)
    factors, colours = line_factors(puzzle.final.rules), puzzle.final.board.colours
    tiles = [
        (*packing.words(puzzle.grid.beside(bit)), factors.get(colours[puzzle.grid.squares(bit)[0]], 1))
        for bit in packing.bits
    ]
    longest = max(map(len, builder.toggled))
    toggled = [(*row, *[-1] * (longest - len(row))) for row in builder.toggled]
    tables = (builder.sections, builder.lines, builder.coverings, builder.plays)
    tables += (builder.crossings or [(0, 0)], toggled, builder.pairs, tiles)
    arrays = [np.array(rows, np.int64) for rows in tables]
    return PackedBoard._make([*arrays, puzzle.final.rules.whole_turn_bonus])


class _Builder:
    """Collects the rows of a `PackedBoard`, whose columns `kernel.layout` explains."""

    def __init__(self, packing: Packing) -> None:
        self._words = Memo(packing.words)
        self.sections, self.lines, self.coverings, self.plays = _Rows(), _Rows(), _Rows(), _Rows()
        self.crossings, self.toggled, self.pairs = _Rows(), _Rows(), _Rows()

    def add_section(self, section: Section) -> None:
        shape, first = section.shape, len(self.lines)
        for line in shape.lines:
            self._add_line(section, line)
        # In a tree of lines, each line but the first shares one tile with the earlier ones.
        shared = sum(map(len, shape.lines.values())) - shape.mask.bit_count()
        has_loop = shared >= len(shape.lines) or shape.fixed
        self.sections.append(
            (*self._words[shape.mask], first, len(self.lines), *self._words[shape.root],
             bool(shape.fixed), bool(has_loop))
        )  # fmt: skip

    def _add_line(self, section: Section, line: Mask) -> None:
        shape, first = section.shape, len(self.coverings)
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
            self.coverings.append((*self._words[covered], len(self.pairs) - first, *ranges))
            self.toggled.append(tuple(numbers.get(covered ^ bit, -1) for bit in bits_of(line)))
            self.pairs += (self._pair(section, line, covered, other) for other in numbers)

    def _add_play(self, shape: SectionShape, line: Mask, play: Mask, leads_to: int) -> None:
        first = len(self.crossings)
        for at, other in enumerate(shape.lines):
            if other != line and (shared := other & play):
                self.crossings.append((at, (other & shared - 1).bit_count()))
        self.plays.append((*self._words[play], first, len(self.crossings), leads_to))

    def _pair(self, section: Section, line: Mask, covered: Mask, other: Mask) -> tuple[int, ...]:
        before, laid = covered & other, covered ^ other
        if before not in (covered, other) or laid.bit_count() > FULL_RACK:
            return 0, 0, -1, 0, 0, False
        working = section.working(line, before, laid)
        score, least, _ = section.line_play(line, covered, covered == before, laid)
        multiplying = section.shape.grid.mask(s for each in working for s in each.multipliers)
        points = sum(each.points for each in working)
        return *self._words[multiplying], score, points, least, bool(working)


def _one_play_from(shape: SectionShape, line: Mask, covered: Mask, forward: bool) -> Iterator[Mask]:
    """Yield the coverings of a line that follow this one by a play along it, or else precede it."""
    for other in shape.coverings[line]:
        after, play = other if forward else covered, covered ^ other
        if covered | other == after and 0 < play.bit_count() <= FULL_RACK:
            stretch = shape.grid.group_of(play & -play, after)
            if not play & ~stretch and stretch & stretch - 1:
                yield other
