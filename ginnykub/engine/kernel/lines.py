"""Decides which cards may go on a square, and what a line scores."""

from ginnykub.engine.kernel.bits import bit_of
from ginnykub.engine.kernel.compiling import inline, inner
from ginnykub.engine.kernel.layout import (
    AFTER,
    ANY_CARD,
    BETWEEN,
    CARD_BITS,
    IS_FRESH,
    RANK,
    ROW,
    SQUARE_SHIFT,
    SUIT_BIT,
    VALUE,
    Struct,
)
from ginnykub.rules.lines import LONGEST_RUN
from ginnykub.rules.tiles import ACE, KING

BAD = -(1 << 40)  # the score of an illegal line, which keeps any turn's total negative


@inline
def cards_continuing(table: Struct, last: int, side: int) -> int:
    """Return the set of cards that can lengthen a line of two or more tiles.

    The line ends on the square `last`, and the new card goes on `last + side`.
    """
    second, third = table.cell[last - side], table.cell[last - 2 * side]
    cards: int = AFTER[table.rules.ace_wraps, second & CARD_BITS, table.cell[last] & CARD_BITS]
    if third:  # a meld has no card twice
        cards &= ~(bit_of(third) | bit_of(table.cell[last - 3 * side]))
    return cards


@inline
def cards_fitting(table: Struct, section: int, square: int, cross: int) -> int:
    """Return the set of cards that a turn in this section could lay on a square.

    Only the neighbouring sections and the line in the direction `cross` are checked. This merely
    saves work, so it may allow too much: `line_score` later judges each line in full.
    """
    reach = table.reach[square]
    if table.cell[square] or (reach and reach != section):
        return 0
    before, after = table.cell[square - cross], table.cell[square + cross]
    if not before and not after:
        return ANY_CARD
    if before and after:
        return int(BETWEEN[table.rules.ace_wraps, before & CARD_BITS, after & CARD_BITS])
    side = cross if before else -cross
    return cards_continuing(table, square - side, side) if table.cell[square - 2 * side] else 0


@inner
def line_score(table: Struct, square: int, direction: int) -> int:
    """Return the score of the line through a square, or BAD if it is neither a meld nor a run.

    A line with no fresh tile scores 0. Under `whole-turn-bonus` the red and blue squares are left
    out here, and `turn_factor` counts them instead.
    """
    while table.cell[square - direction]:
        square -= direction
    first = table.cell[square]
    step = (RANK[table.cell[square + direction]] - RANK[first] + 13) % 13
    meld = 1 if step == 0 else 0  # a number, because it indexes VALUE
    valid = step == 0 or step == 1 or step == 12
    size = suits = total = fresh = 0
    rank, factor, is_new, follows_old = RANK[first], 1, True, False
    while table.cell[square]:
        cell = table.cell[square]
        valid &= RANK[cell] == rank and (
            not suits & SUIT_BIT[cell] if meld else SUIT_BIT[cell] == SUIT_BIT[first]
        )
        value = VALUE[meld, cell]
        if rank == ACE and not meld:
            before, after = table.cell[square - direction], table.cell[square + direction]
            if before and after:
                valid &= table.rules.ace_wraps > 0
            if table.rules.high_ace and (RANK[before] == KING or RANK[after] == KING):
                value = VALUE[1, cell]  # as in a meld
        if cell & IS_FRESH:
            total += value * table.tile_factor[square]
            factor *= table.line_factor[square]
            fresh, follows_old = 1, False
        else:
            total += value
            is_new = is_new and not follows_old  # two old tiles side by side were a line already
            follows_old = True
        suits |= SUIT_BIT[cell]
        rank += step - 13 if rank + step > 13 else step
        size += 1
        square += direction
    if not fresh:
        return 0
    if not valid or size < 3 or size > LONGEST_RUN:
        return BAD
    if factor == 1 or table.rules.whole_turn_bonus:
        return total
    return total * factor if is_new or table.rules.old_line_bonus else total


@inner
def is_in_new_line(table: Struct, square: int, direction: int) -> bool:
    """Return whether a tile is in a line, in this direction, that the current turn has created.

    A line is new if it has no two old tiles side by side.
    """
    while table.cell[square - direction]:
        square -= direction
    is_line = False
    while table.cell[square + direction]:
        if not (table.cell[square] | table.cell[square + direction]) & IS_FRESH:
            return False
        is_line = True
        square += direction
    return is_line


@inner
def turn_factor(table: Struct, search: Struct) -> int:
    """Return the factor by which `whole-turn-bonus` multiplies the turn that is being grown.

    It is computed again for each turn, because a later step may join a new line to an old one.
    """
    factor = 1
    for index in range(search.fresh):
        square = search.laid[index] >> SQUARE_SHIFT
        if table.line_factor[square] > 1 and (
            table.rules.old_line_bonus
            or is_in_new_line(table, square, 1)
            or is_in_new_line(table, square, ROW)
        ):
            factor *= table.line_factor[square]
    return factor


@inline
def score_beside(table: Struct, square: int, side: int) -> int:
    """Return what the turn has scored so far for the line that ends next to an empty square."""
    if table.cell[square + side] and table.cell[square + 2 * side]:
        return line_score(table, square + side, abs(side))
    return 0
