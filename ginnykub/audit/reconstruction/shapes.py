"""The final board as bit masks, and the plays that can be added to or taken from a part of it."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import combinations
from typing import NamedTuple

from ginnykub.rules.board import Board
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.lines import Line
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import ACROSS, Square, column_and_row, square_at

Mask = int  # a set of squares


class Grid:
    """Squares as bits. An empty column between the rows keeps a shift from joining them."""

    def __init__(self, board: Board) -> None:
        self.row = board.width + 1

    def mask(self, squares: Iterable[Square]) -> Mask:
        places = map(column_and_row, squares)
        return sum({1 << (row * self.row + column - 1) for column, row in places})

    def squares(self, mask: Mask) -> list[Square]:
        places = (divmod(bit.bit_length() - 1, self.row) for bit in bits_of(mask))
        return [square_at(column + 1, row) for row, column in places]

    def beside(self, mask: Mask) -> Mask:
        return mask << 1 | mask >> 1 | mask << self.row | mask >> self.row

    def in_pairs(self, mask: Mask) -> Mask:
        """The squares that are in a line of two."""
        row = self.row
        across = mask & mask >> 1 & ~(mask << 1 | mask >> 2)
        down = mask & mask >> row & ~(mask << row | mask >> 2 * row)
        return across | across << 1 | down | down << row

    def group_of(self, seed: Mask, mask: Mask) -> Mask:
        """The squares of `mask` that are joined to `seed`."""
        row, group = self.row, seed & mask
        while (
            grown := (group | group << 1 | group >> 1 | group << row | group >> row) & mask
        ) != group:
            group = grown
        return group


class FinalLine(NamedTuple):
    squares: Line
    mask: Mask
    bits: tuple[Mask, ...]
    surroundings: Mask  # all that decides whether a play in it makes a line of two


class Shape:
    """One section of the final board. Its `fixed` tiles were there before the search begins."""

    def __init__(self, grid: Grid, tiles: Placements, start: Mask, fixed: Mask) -> None:
        self.grid, self.mask = grid, grid.mask(tiles)
        self.fixed = fixed & self.mask
        self.root = self.fixed or start & self.mask
        self.lines = [self._final_line(line) for line in lines_through(tiles, tiles)]
        self.plays_on = cache(self._plays_on)
        self.plays_off = cache(self._plays_off)
        self._on_line = cache(self._plays_on_line)
        self._off_line = cache(self._plays_off_line)
        self._is_whole = cache(self._is_one_group)

    def is_turn(self, before: Mask, after: Mask) -> bool:
        """Whether legal plays lead from one part of the section to the other."""
        seen, waiting = {before}, [before]
        for mask in waiting:
            for play in self.plays_on(mask):
                grown = mask | play
                if grown == after:
                    return True
                if not play & ~after and grown not in seen:
                    seen.add(grown)
                    waiting.append(grown)
        return False

    def _final_line(self, line: Line) -> FinalLine:
        mask, cross = self.grid.mask(line), self.grid.row if line.step == ACROSS else 1
        near = mask | mask << cross | mask >> cross | mask << 2 * cross | mask >> 2 * cross
        return FinalLine(line, mask, tuple(self.grid.mask([s]) for s in line), near & self.mask)

    def _plays_on(self, mask: Mask) -> tuple[Mask, ...]:
        reach = self.grid.beside(mask) & ~mask if mask else self.root
        return tuple(
            {
                play
                for index, line in enumerate(self.lines)
                if line.mask & reach
                for play in self._on_line(index, mask & line.surroundings)
                if play & reach
            }
        )

    def _plays_on_line(self, index: int, near: Mask) -> list[Mask]:
        """Each stretch of the line that could be filled, whether or not it touches anything."""
        empty = [bit for bit in self.lines[index].bits if not bit & near]
        plays = []
        for first in range(len(empty)):
            for last in range(first, min(len(empty), first + FULL_RACK)):
                play = sum(empty[first : last + 1])
                is_in_a_line = last > first or self.grid.beside(play) & near
                if is_in_a_line and not self.grid.in_pairs(near | play) & play:
                    plays.append(play)
        return plays

    def _plays_off(self, mask: Mask) -> tuple[Mask, ...]:
        """The plays that could have been the last one."""
        plays = {
            play
            for index, line in enumerate(self.lines)
            if line.mask & mask
            for play in self._off_line(index, mask & self._wide(line))
        }
        return tuple(play for play in plays if self._is_whole(mask ^ play))

    def _wide(self, line: FinalLine) -> Mask:
        """Taking a tile off can leave a line of two that ends three squares away."""
        return line.surroundings | self.grid.beside(line.surroundings) & self.mask

    def _plays_off_line(self, index: int, near: Mask) -> list[Mask]:
        line, grid, plays = self.lines[index], self.grid, []
        rest, old_pairs = near & line.mask, grid.in_pairs(near)
        while rest:
            stretch = grid.group_of(rest & -rest, rest)
            rest ^= stretch
            free = list(bits_of(stretch & ~self.fixed))
            for size in range(1, min(len(free), FULL_RACK) + 1):
                for play in map(sum, combinations(free, size)):
                    if not grid.in_pairs(near ^ play) & ~old_pairs & grid.beside(play):
                        plays.append(play)
        return plays

    def _is_one_group(self, mask: Mask) -> bool:
        if mask == self.fixed:
            return True
        is_lone = mask.bit_count() == 1
        return (
            not is_lone and bool(mask & self.root) and self.grid.group_of(self.root, mask) == mask
        )


def bits_of(mask: Mask) -> Iterator[Mask]:
    while mask:
        yield mask & -mask
        mask &= mask - 1
