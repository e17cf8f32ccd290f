"""The final board as bit masks, and the plays that can be added to or taken from a part of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import combinations
from typing import TypeVar

from ginnykub.rules.board import Board
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.lines import SHORTEST
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import ACROSS, Square, column_and_row, square_at

Mask = int  # a set of squares
# Turns by their score. Each is the room that it uses (see `sections`) and the squares that it lays.
Turns = dict[int, list[tuple[int, Mask]]]
T = TypeVar("T")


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
        return _pairs(mask, 1) | _pairs(mask, self.row)

    def group_of(self, seed: Mask, mask: Mask) -> Mask:
        """The squares of `mask` that are joined to `seed`."""
        row, group = self.row, seed & mask
        while (
            grown := (group | group << 1 | group >> 1 | group << row | group >> row) & mask
        ) != group:
            group = grown
        return group


class Memo(dict[Mask, T]):
    """A function of a mask, looked up by subscript, which is far quicker than a cached call."""

    def __init__(self, function: Callable[[Mask], T]) -> None:
        self._function = function

    def __missing__(self, mask: Mask) -> T:
        value = self[mask] = self._function(mask)
        return value


class SectionShape:
    """One section of the final board. Its `fixed` tiles were there before the search begins."""

    def __init__(self, grid: Grid, tiles: Placements, start: Mask, fixed: Mask) -> None:
        self.grid, self.mask = grid, grid.mask(tiles)
        self.fixed = fixed & self.mask
        self.root = self.fixed or start & self.mask
        self.lines = {grid.mask(line): line for line in lines_through(tiles, tiles)}
        self.is_whole = Memo(self._is_one_group)
        # For each line: the squares that decide its plays, and its plays by which are covered.
        self._adding, self._removing = (
            [(self._surroundings(line), Memo(partial(plays, line))) for line in self.lines]
            for plays in (self._plays_on_line, self._plays_off_line)
        )

    def plays(self, mask: Mask, forward: bool) -> list[Mask]:
        """Those that can be made next or, if not `forward`, that may have been the last.

        One that is taken off may leave a part that is not `is_whole`. One tile can come twice.
        """
        lines = self._adding if forward else self._removing
        return [play for near, plays in lines for play in plays[mask & near]]

    def is_turn(self, before: Mask, after: Mask) -> bool:
        """Whether legal plays lead from one part of the section to the other."""
        seen, waiting = {before}, [before]
        while waiting:
            mask = waiting.pop()
            grown = {mask | play for play in self.plays(mask, True) if not play & ~after}
            if after in grown:
                return True
            waiting += grown - seen
            seen |= grown
        return False

    def _surroundings(self, line: Mask) -> Mask:
        """Three squares to either side, which show whether a line across it would be of two."""
        cross = self.grid.row if self.lines[line].step == ACROSS else 1
        near = line
        for _ in range(SHORTEST):
            near |= (near << cross | near >> cross) & self.mask
        return near

    def _plays_on_line(self, line: Mask, near: Mask) -> list[Mask]:
        grid, empty, plays = self.grid, list(bits_of(line & ~near)), []
        reach = grid.beside(near) | self.root
        for first in range(len(empty)):
            for last in range(first, min(len(empty), first + FULL_RACK)):
                play = sum(empty[first : last + 1])
                is_in_a_line = last > first or grid.beside(play) & near
                if play & reach and is_in_a_line and not grid.in_pairs(near | play) & play:
                    plays.append(play)
        return plays

    def _plays_off_line(self, line: Mask, near: Mask) -> list[Mask]:
        """A line of two may be left only among the fixed tiles, where an illegal play stood."""
        grid, rest, plays = self.grid, near & line, []
        along, cross = (1, grid.row) if self.lines[line].step == ACROSS else (grid.row, 1)
        while rest:
            stretch = grid.group_of(rest & -rest, rest)
            rest ^= stretch
            free = list(bits_of(stretch & ~self.fixed)) if stretch.bit_count() >= SHORTEST else []
            for size in range(1, min(len(free), FULL_RACK) + 1):
                for play in map(sum, combinations(free, size)):
                    left, crossed = near ^ play, play << cross | play >> cross
                    faulty = (_pairs(left, along) | left & ~grid.beside(left)) & line
                    if not (faulty | _pairs(left, cross) & crossed) & ~self.fixed:
                        plays.append(play)
        return plays

    def _is_one_group(self, mask: Mask) -> bool:
        if mask == self.fixed:
            return True
        return mask.bit_count() > 1 and self.grid.group_of(self.root, mask) == mask


def bits_of(mask: Mask) -> Iterator[Mask]:
    while mask:
        yield mask & -mask
        mask &= mask - 1


def _pairs(mask: Mask, step: int) -> Mask:
    first = mask & mask >> step & ~(mask << step | mask >> 2 * step)
    return first | first << step
