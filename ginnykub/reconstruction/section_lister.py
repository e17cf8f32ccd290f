"""The Python interface to the compiled listing of a section's turns."""

from functools import partial

import numpy as np

from ginnykub.engine.kernel.compiling import on_compiling
from ginnykub.reconstruction import kernel
from ginnykub.reconstruction.budget import Budget
from ginnykub.reconstruction.shapes import Mask, Memo, SectionShape, Turns, bits_of
from ginnykub.rules.lines import LONGEST_RUN, kind_of
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.scoring import TILE_FACTORS, line_factors, value_of
from ginnykub.rules.squares import ACROSS, SIDES
from ginnykub.rules.tiles import ACE, KING

_FIRST_SIZE = 1024  # the first size of the hash table, which grows until a listing fits


class SectionLister:
    """Lists the turns of one section of the final board with compiled code."""

    def __init__(self, shape: SectionShape, final: BoardPosition, budget: Budget) -> None:
        self._budget, self._tables = budget, _tables(shape, final)
        self._bytes = shape.mask.bit_length() // 8 + 1
        bits = list(bits_of(shape.mask))
        self._low, self._high = (Memo(partial(_spread, bits[at:])) for at in (0, kernel.WORD))
        self._scratches: dict[int, kernel.Scratch] = {}

    def __call__(self, mask: Mask, forward: bool, score: int | None, room: int) -> Turns:
        """Return the turns that lead from `mask`, or to it, and use at most this much room.

        If a `score` is given, only the turns with that score are returned.
        """
        request = kernel.ListingRequest(forward, kernel.UNBOUNDED if score is None else score, room)
        part = np.frombuffer(mask.to_bytes(self._bytes, "little"), np.uint8)
        size = _FIRST_SIZE
        while True:
            scratch = self._scratch(size)
            kernel.list_section_turns(self._tables, scratch, request, part)
            listed, tried = scratch.counts.tolist()
            self._budget.spend(250 + 2 * listed + tried // (3 if forward else 2))
            if listed < size // 2:
                break
            size *= 8
        rows = scratch.turns[1:listed]
        if score is not None:
            rows = rows[rows[:, kernel.SCORE] == score]
        self._budget.spend(5 * len(rows))
        found: Turns = {}
        for low, high, points, _, used, _ in rows.tolist():
            found.setdefault(points, []).append((used, self._low[low] | self._high[high]))
        return found

    def _scratch(self, size: int) -> kernel.Scratch:
        """Return the reusable working memory whose hash table has this size."""
        if size not in self._scratches:
            lines = len(self._tables.lines)
            shapes = (lines, lines, (lines, 2), lines, (size // 2, kernel.SIZE + 1), size, 2)
            self._scratches[size] = kernel.Scratch(*(np.zeros(shape, np.int64) for shape in shapes))
        return self._scratches[size]


def load_lister(shape: SectionShape, final: BoardPosition, budget: Budget) -> SectionLister:
    """Return a lister whose kernel is loaded, and tell the user if that means compiling it."""
    lister = SectionLister(shape, final, budget)
    with on_compiling(lambda: budget.notify("Compiling the search. This happens once.")):
        lister(shape.mask, True, 0, 0)
    return lister


def _spread(bits: list[Mask], word: int) -> Mask:
    """Convert a set of the kernel's tile numbers to a mask, given the mask of each tile."""
    return sum(bits[bit.bit_length() - 1] for bit in bits_of(word))


def _tables(shape: SectionShape, final: BoardPosition) -> kernel.SectionTables:
    """Describe a section of the final board in the arrays that the kernel reads."""
    grid, rules = shape.grid, final.rules
    numbers = {square: number for number, square in enumerate(grid.squares(shape.mask))}
    tiles = np.zeros((len(numbers), kernel.BESIDE + 2), np.int64)
    tiles[:, kernel.LINE : kernel.LINE + 2] = -1
    for square, number in numbers.items():
        bit = grid.mask([square])
        tiles[number, kernel.BIT] = bit.bit_length() - 1
        tiles[number, kernel.IS_ROOT] = bool(bit & shape.root)
        for other in (numbers[square + side] for side in SIDES if square + side in numbers):
            tiles[number, kernel.BESIDE + other // kernel.WORD] |= 1 << other % kernel.WORD
    longest = max([LONGEST_RUN, *map(len, shape.lines.values())])
    squares = np.zeros((len(shape.lines), longest, kernel.KING + 1), np.int64)
    lines = np.zeros((len(shape.lines), 2), np.int64)
    for index, line in enumerate(shape.lines.values()):
        cards = tuple(final.tiles[square] for square in line)
        kind, way = kind_of(cards, rules.ace_wraps), int(line.step != ACROSS)
        kings = sum(1 << place for place, card in enumerate(cards) if card.rank == KING)
        lines[index, kernel.LENGTH] = len(line)
        for place, (square, card) in enumerate(zip(line, cards, strict=True)):
            colour, number = final.board.colours[square], numbers[square]
            may_be_high = rules.high_ace and kind == "run" and card.rank == ACE and not card.joker
            squares[index, place] = (
                number,
                value_of(card, kind),
                TILE_FACTORS.get(colour, 1),
                line_factors(rules).get(colour, 1),
                kings & (5 << place >> 1) if may_be_high else 0,  # the places on either side
            )
            tiles[number, kernel.LINE + way], tiles[number, kernel.PLACE + way] = index, place
            lines[index, kernel.FIXED] |= bool(grid.mask([square]) & shape.fixed) << place
    return kernel.SectionTables(tiles, squares, lines, rules.old_line_bonus, rules.whole_turn_bonus)
