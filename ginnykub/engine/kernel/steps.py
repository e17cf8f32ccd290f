"""Finds the steps that may come next in a turn. A step lays one to three tiles in one line.

A step is stored as up to three placements and a direction, packed into one number. Each one is
pushed on the search's stack, unless the turn that it makes has already been seen.

A tile is *live* if the rack has the cards for a step from it, whether or not there is room for
them. The rack only shrinks during a turn, so other tiles can be skipped until a tile is laid near
them.
"""

from ginnykub.engine.kernel.bits import count_up_to_two, lowest, mix
from ginnykub.engine.kernel.compiling import inline, inner
from ginnykub.engine.kernel.layout import (
    AFTER,
    ANY_CARD,
    BESIDE,
    BETWEEN,
    BLANK,
    CARD_BITS,
    IS_JOKER,
    LAST_BIT,
    NEAR,
    PLACEMENT_BITS,
    PLACEMENT_MASK,
    ROW,
    SQUARE_SHIFT,
    STEPS,
    Array,
    Struct,
)
from ginnykub.engine.kernel.lines import cards_continuing, cards_fitting

DIRECTION_SHIFT = 3 * PLACEMENT_BITS
STAMPS = 1 << 16


@inline
def push(search: Struct, seen: Array, direction: int, one: int, two: int, three: int) -> None:
    """Push a step of up to three placements (0 for none), unless its turn has been seen.

    A turn's key is the sum of its placements' hashes, so their order does not matter, and the hash
    of 0 is 0. The low bits of each entry of `seen` say which search it belongs to, so that the
    table seldom has to be cleared.
    """
    key = search.key + mix(one) + mix(two) + mix(three)
    slot = key & (search.slots - 1)
    entry = (key & ~(STAMPS - 1)) | search.stamp
    while seen[slot] & (STAMPS - 1) == search.stamp:
        if seen[slot] == entry:
            return
        slot = (slot + 1) & (search.slots - 1)
    if 2 * search.filled > search.slots or search.top == STEPS:
        search.crowded = True
        return
    seen[slot] = entry
    search.filled += 1
    placements = one | (two << PLACEMENT_BITS) | (three << (2 * PLACEMENT_BITS))
    search.steps[search.top] = placements | (direction << DIRECTION_SHIFT)
    search.step_keys[search.top] = key
    search.top += 1


@inner
def push_last(
    search: Struct,
    seen: Array,
    direction: int,
    earlier: int,
    square: int,
    cards: int,
    jokers: int,
) -> None:
    """Push each step that ends by laying one of `cards` on a square, as itself or as a joker.

    `earlier` holds the step's other placements, and `jokers` is how many jokers they leave on the
    rack.
    """
    for flag in range(0, IS_JOKER + 1, IS_JOKER):  # the cards themselves, then jokers
        if flag and not jokers:
            break
        choices = cards if flag else cards & search.cards
        while choices:
            last = square << SQUARE_SHIFT | lowest(choices) | flag
            one, two = earlier & PLACEMENT_MASK, earlier >> PLACEMENT_BITS
            push(search, seen, direction, last, one, two)
            choices &= choices - 1


@inline
def push_pairs(
    table: Struct, search: Struct, seen: Array, anchor: int, side: int, near: int, far: int
) -> None:
    """Push each step that makes a line of three from a lone tile and two tiles of the rack.

    One goes next to the `anchor`, towards `side`, and the other goes beyond it or behind the
    anchor. `near` and `far` are the sets of cards that fit one and two squares from the anchor,
    towards `side`.
    """
    direction, card = abs(side), table.cell[anchor] & CARD_BITS
    behind = (
        cards_fitting(table, search.section, anchor - side, ROW // direction) if side > 0 else 0
    )
    jokers, wraps = search.copies[BLANK], table.rules.ace_wraps
    for spent in range(min(jokers, 1) + 1):  # jokers spent on the card beside it
        seconds = near if spent else near & search.cards
        usable = ANY_CARD if jokers > spent else search.cards
        while seconds:
            second = lowest(seconds)
            seconds &= seconds - 1
            placed = (anchor + side) << SQUARE_SHIFT | second | IS_JOKER * spent
            thirds = AFTER[wraps, card, second] & far & usable
            if thirds:
                push_last(
                    search,
                    seen,
                    direction,
                    earlier=placed,
                    square=anchor + 2 * side,
                    cards=thirds,
                    jokers=jokers - spent,
                )
            thirds = AFTER[wraps, second, card] & behind & usable
            if thirds:
                push_last(
                    search,
                    seen,
                    direction,
                    earlier=placed,
                    square=anchor - side,
                    cards=thirds,
                    jokers=jokers - spent,
                )


@inline
def push_from_lone(table: Struct, search: Struct, seen: Array, square: int, direction: int) -> bool:
    """Push every step from a tile that has no neighbour in this direction.

    Return whether the rack has the cards for such a step, even if there is no room for it.
    """
    card, cross = table.cell[square] & CARD_BITS, ROW // direction
    jokers, partners = search.copies[BLANK], NEAR[card] & search.cards
    beyond = table.cell[square + 2 * direction]
    is_live = count_up_to_two(partners) == 2
    if beyond:
        cards = BETWEEN[table.rules.ace_wraps, card, beyond & CARD_BITS]
        is_live |= cards & search.cards != 0
        cards &= cards_fitting(table, search.section, square + direction, cross)
        push_last(
            search,
            seen,
            direction,
            earlier=0,
            square=square + direction,
            cards=cards,
            jokers=jokers,
        )
    if jokers + count_up_to_two(partners) < 2:  # a new line needs two tiles from the rack
        return is_live
    for side in (direction, -direction):
        near = BESIDE[card] & cards_fitting(table, search.section, square + side, cross)
        if near:
            far = cards_fitting(table, search.section, square + 2 * side, cross)
            push_pairs(table, search, seen, anchor=square, side=side, near=near, far=far)
    return is_live


@inline
def push_from(table: Struct, search: Struct, seen: Array, square: int) -> bool:
    """Push every step that makes or lengthens a line through the tile on this square.

    Return whether the rack has the cards for such a step, even if there is no room for it.
    """
    jokers, is_live = search.copies[BLANK], False
    usable = ANY_CARD if jokers else search.cards
    if not BESIDE[table.cell[square] & CARD_BITS] & usable:
        return False
    for direction in (1, ROW):
        before, after = table.cell[square - direction], table.cell[square + direction]
        if not before and not after:
            is_live |= push_from_lone(table, search, seen, square, direction)
        elif not before or not after:
            side = direction if before else -direction
            cards = cards_continuing(table, square, side) & usable
            if cards:
                is_live |= cards & search.cards != 0
                cards &= cards_fitting(table, search.section, square + side, ROW // direction)
                push_last(
                    search,
                    seen,
                    direction,
                    earlier=0,
                    square=square + side,
                    cards=cards,
                    jokers=jokers,
                )
    return is_live


@inner
def push_growth(table: Struct, search: Struct, seen: Array, members: int) -> int:
    """Push every step from the tiles of the current section, and return the set of live tiles.

    Both that result and `members` are bit masks of indexes into `search.members`. Unless the rack
    has a joker, only the tiles in `members` are tried, and any that do not fit in a mask.
    """
    waiting = -1 if search.copies[BLANK] else members
    waiting &= (1 << min(search.size, LAST_BIT)) - 1
    live, unlisted = 0, LAST_BIT
    while waiting or unlisted < search.size:
        index = lowest(waiting) - 1 if waiting else unlisted
        unlisted += not waiting
        if push_from(table, search, seen, search.members[index]):
            live |= waiting & -waiting
        waiting &= waiting - 1
    return live


@inner
def push_openings(table: Struct, search: Struct, seen: Array, start: int) -> bool:
    """Push every line of three that opens a new section on this start square.

    Return False if the rack cannot make any line of three, so that no other start need be tried.
    """
    jokers, has_line = search.copies[BLANK], False
    for first_spent in range(min(jokers, 1) + 1):
        firsts = ANY_CARD if first_spent else search.cards
        while firsts:
            first = lowest(firsts)
            firsts &= firsts - 1
            for spent in range(first_spent, min(jokers, first_spent + 1) + 1):
                seconds = BESIDE[first] & (ANY_CARD if spent > first_spent else search.cards)
                while seconds:
                    second = lowest(seconds)
                    seconds &= seconds - 1
                    thirds = AFTER[table.rules.ace_wraps, first, second]
                    if thirds & (ANY_CARD if jokers > spent else search.cards):
                        one = first | IS_JOKER * first_spent
                        two = second | IS_JOKER * (spent - first_spent)
                        push_over(
                            table,
                            search,
                            seen,
                            start,
                            one=one,
                            two=two,
                            thirds=thirds,
                            jokers=jokers - spent,
                        )
                        has_line = True
    return has_line


@inner
def push_over(
    table: Struct,
    search: Struct,
    seen: Array,
    start: int,
    one: int,
    two: int,
    thirds: int,
    jokers: int,
) -> None:
    """Push a line of three in each of the six positions in which it covers a start square.

    Its cells are `one`, `two` and any of the cards `thirds`. It must not touch any section.
    """
    for direction in (1, ROW):
        for at in range(start - 2 * direction, start + 1, direction):
            middle, last = at + direction, at + 2 * direction
            if not (table.reach[at] or table.reach[middle] or table.reach[last]):
                first, second = (at << SQUARE_SHIFT) | one, (middle << SQUARE_SHIFT) | two
                pair = first | (second << PLACEMENT_BITS)
                push_last(
                    search, seen, direction, earlier=pair, square=last, cards=thirds, jokers=jokers
                )
