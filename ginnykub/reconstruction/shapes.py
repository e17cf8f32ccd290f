"""The final board as bit masks, and the plays that can be laid on or taken off a part of it."""

from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, partial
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
    """Converts between squares and the bits of a mask.

    An unused column of bits separates the rows, so that a shift cannot join one row to the next.
    """

    def __init__(self, board: Board) -> None:
        self.row = board.width + 1

    def mask(self, squares: Iterable[Square]) -> Mask:
        places = map(column_and_row, squares)
        return sum({1 << (row * self.row + column - 1) for column, row in places})

    def squares(self, mask: Mask) -> list[Square]:
        places = (divmod(bit.bit_length() - 1, self.row) for bit in bits_of(mask))
        return [square_at(column + 1, row) for row, column in places]

    def beside(self, mask: Mask) -> Mask:
        """Return the squares that share an edge with any of these."""
        return mask << 1 | mask >> 1 | mask << self.row | mask >> self.row

    def in_pairs(self, mask: Mask) -> Mask:
        """Return the squares of `mask` that are in a line of exactly two."""
        return _pairs(mask, 1) | _pairs(mask, self.row)

    def group_of(self, seed: Mask, mask: Mask) -> Mask:
        """Return the squares of `mask` that are connected to `seed`."""
        row, group = self.row, seed & mask
        while (
            grown := (group | group << 1 | group >> 1 | group << row | group >> row) & mask
        ) != group:
            group = grown
        return group


class Memo(dict[Mask, T]):
    """A cached function of a mask that is called as `memo[mask]`, which is faster than `cache`."""

    def __init__(self, function: Callable[[Mask], T]) -> None:
        self._function = function

    def __missing__(self, mask: Mask) -> T:
        value = self[mask] = self._function(mask)
        return value


class SectionShape:
    """The squares and lines of one section of the final board, and the plays that they allow.

    Its `fixed` tiles were laid before the first turn that is searched. Every other tile must be
    connected to its `root`, which is those tiles or, if there are none, its start square.
    """

    def __init__(self, grid: Grid, tiles: Placements, start: Mask, fixed: Mask) -> None:
        self.grid, self.mask = grid, grid.mask(tiles)
        self.fixed = fixed & self.mask
        self.root = self.fixed or start & self.mask
        self.lines = {grid.mask(line): line for line in lines_through(tiles, tiles)}
        self.is_connected = Memo(self._is_one_group)
        # For each line, the squares that affect its plays, and its plays for each covering of them.
        self._adding, self._removing = (
            [(self._surroundings(line), Memo(partial(plays, line))) for line in self.lines]
            for plays in (self._plays_on_line, self._plays_off_line)
        )

    @cached_property
    def coverings(self) -> dict[Mask, list[Mask]]:
        """For each line, the sets of its squares that a position may cover, smallest first.

        A covering has no pair, and no tile that is in no line. All its tiles can be joined to the
        root without the line's other squares.
        """
        grid, whole, free = self.grid, self.mask, list(bits_of(self.mask & ~self.fixed))
        cut_off = {bit: whole ^ bit ^ grid.group_of(self.root, whole ^ bit) for bit in free}
        found = {}
        for line, squares in self.lines.items():
            step = 1 if squares.step == ACROSS else grid.row
            crossed = sum(line & other for other in self.lines if other != line)
            # To try fewer sets, a tile is added only after any without which it is cut off.
            own = sorted(bits_of(line & ~self.fixed), key=lambda bit: -cut_off[bit].bit_count())
            sets = [line & self.fixed]
            for bit in own:
                needed = sum(other for other in own if cut_off[other] & bit)
                sets += [each | bit for each in sets if not needed & ~each]
            found[line] = [
                each
                for each in sorted(sets, key=int.bit_count)
                if not (_pairs(each, step) | each & ~grid.beside(each) & ~crossed) & ~self.fixed
                and not each & ~grid.group_of(self.root, whole ^ line | each)
            ]
        return found

    def plays(self, mask: Mask, forward: bool) -> list[Mask]:
        """Return the plays that can follow `mask` or, if not `forward`, that can have led to it.

        Taking a play off may leave tiles that are not connected, which the caller must check. A
        play of one tile may be listed twice, once for each of its lines.
        """
        lines = self._adding if forward else self._removing
        return [play for near, plays in lines for play in plays[mask & near]]

    def is_turn(self, before: Mask, after: Mask) -> bool:
        """Return whether a series of legal plays leads from the tiles `before` to those `after`."""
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
        """Return a line's squares, and the section's squares up to three away on either side.

        Those are enough to show whether a play would leave a crossing line of only two tiles.
        """
        cross = self.grid.row if self.lines[line].step == ACROSS else 1
        near = line
        for _ in range(SHORTEST):
            near |= (near << cross | near >> cross) & self.mask
        return near

    def _plays_on_line(self, line: Mask, near: Mask) -> list[Mask]:
        """Return the plays that can be laid on a line, given the covered squares `near` it."""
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
        """Return the plays that can be taken off a line, given the covered squares `near` it.

        A line of two may remain only among the fixed tiles, where an illegal play was allowed to
        stand.
        """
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
    """Yield each set bit of a mask as a mask of its own, lowest first."""
    while mask:
        yield mask & -mask
        mask &= mask - 1


def _pairs(mask: Mask, step: int) -> Mask:
    """Return the squares of `mask` that are in a line of exactly two in the direction `step`."""
    first = mask & mask >> step & ~(mask << step | mask >> 2 * step)
    return first | first << step
