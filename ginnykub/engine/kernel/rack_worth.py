"""What the tiles of a rack are worth on a board, beyond what they score now.

A *pattern* is a feature of some of the rack's places, with an amount. Tiles that are kept together
are worth the weighted sum of the patterns that lie wholly among them.
"""

from ginnykub.engine.kernel.bits import bit_of, count_of, held_as, lowest
from ginnykub.engine.kernel.compiling import entry, inline, inner
from ginnykub.engine.kernel.layout import (
    AFTER,
    ANY_CARD,
    BLANK,
    CARD_BITS,
    IS_JOKER,
    NEAR,
    RACK_VALUE,
    RANK,
    ROW,
    THIRDS,
    VALUE,
    Array,
    Struct,
    Workspace,
)
from ginnykub.engine.kernel.limits import LARGEST_RACK
from ginnykub.engine.kernel.lines import cards_continuing, cards_fitting
from ginnykub.engine.kernel.weights import Feature


@inner
def survey(table: Struct, search: Struct, rack: Array, held: int, players: int) -> int:
    """Note what the board offers to a rack, and return the set of the rack's cards."""
    cards = once = twice = 0
    search.places.fill(0)
    for place in range(held):
        search.places[rack[place]] |= 1 << place
        twice |= cards & 1 << rack[place]
        cards |= 1 << rack[place]
    once = cards = cards & ANY_CARD
    search.all_places, search.anchors = (1 << held) - 1, 0
    search.anchor_factor.fill(0)
    search.lengthening.fill(0)
    search.following.fill(0)
    for index in range(table.tiles):
        square, section = table.tile_square[index], table.tile_section[index]
        cell = table.cell[square]
        if not cell & IS_JOKER:
            twice |= once & bit_of(cell)
            once |= bit_of(cell)
        if not NEAR[cell & CARD_BITS] & cards:
            continue
        for direction in (1, ROW):
            before, after = table.cell[square - direction], table.cell[square + direction]
            if not before and not after:
                note_anchor(table, search, section, square, direction)
            elif not before or not after:
                note_end(table, search, section, square, direction if before else -direction)
    search.unseen = ANY_CARD & ~(once if players == 2 else twice)
    return cards


@inline
def note_anchor(table: Struct, search: Struct, section: int, square: int, direction: int) -> None:
    """A lone tile, with about how much the best line of three through it would be multiplied."""
    best = last = 0  # `last` is the square before, if it is free
    for distance in (-2, -1, 1, 2):
        at = square + distance * direction
        if table.is_start[at] or cards_fitting(table, section, at, ROW // direction) != ANY_CARD:
            at = 0
        if at and last:
            thirds = 1 + table.tile_factor[at] + table.tile_factor[last]
            best = max(best, thirds * table.line_factor[at] * table.line_factor[last])
        last = at
    if best:
        card = table.cell[square] & CARD_BITS
        search.anchors |= bit_of(card)
        search.anchor_factor[card] = max(search.anchor_factor[card], best)


@inline
def note_end(table: Struct, search: Struct, section: int, square: int, side: int) -> None:
    """The cards that lengthen a line past its last tile, and those that would follow them."""
    cross, last = ROW // abs(side), table.cell[square] & CARD_BITS
    cards = cards_continuing(table, square, side)
    cards &= cards_fitting(table, section, square + side, cross)
    if not cards:
        return
    meld, points, at = int(RANK[last] == RANK[table.cell[square - side]]), 0, square
    while table.cell[at]:
        points += VALUE[meld, table.cell[at]]
        at -= side
    card = lowest(cards)
    points += VALUE[meld, card] * table.tile_factor[square + side]
    search.lengthening[card] = max(search.lengthening[card], points)
    later = AFTER[table.rules.ace_wraps, last, card]
    if not meld and later & cards_fitting(table, section, square + 2 * side, cross):
        search.following[lowest(later)], search.follows[lowest(later)] = points, card


@inline
def note(search: Struct, places: int, feature: Feature, amount: int) -> None:
    if amount:
        search.pattern_places[search.patterns] = places
        search.pattern_feature[search.patterns] = feature.value
        search.pattern_amount[search.patterns] = amount
        search.patterns += 1


@inline
def pair_points(one: int, other: int) -> int:
    meld = int(RANK[one] == RANK[other])
    return int(VALUE[meld, one] + VALUE[meld, other])


@inner
def find_patterns(table: Struct, search: Struct, rack: Array, held: int, players: int) -> None:
    """A second copy of a card counts only as a tile, since it adds no way to make a line."""
    held = min(held, LARGEST_RACK)
    cards = survey(table, search, rack, held, players)
    search.patterns = 0
    search.work += 10  # as long as listing so many turns takes
    note(search, 0, Feature.ALWAYS, 1)
    for place in range(held):
        if rack[place] != BLANK:
            note(search, 1 << place, Feature.TILE, 1)
            note(search, 1 << place, Feature.TILE_VALUE, RACK_VALUE[rack[place]])
        else:
            note(search, 1 << place, Feature.JOKER, 1)
            earlier = search.places[BLANK] & (1 << place) - 1
            if earlier:
                note(search, 1 << place | earlier & -earlier, Feature.TWO_JOKERS, 1)
    rest = cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        note_card(table, search, card, cards)
        others = NEAR[card] & rest
        while others:
            other = lowest(others)
            others &= others - 1
            note_pair(table, search, card, other, later=others)


@inline
def place_of(search: Struct, card: int) -> int:
    places = search.places[card - 1]
    return int(places & -places)


@inline
def note_card(table: Struct, search: Struct, card: int, cards: int) -> None:
    place, first = place_of(search, card), search.follows[card]
    note(
        search, place, Feature.PARTNERS, count_of(NEAR[card] & search.unseen) * RACK_VALUE[card - 1]
    )
    note(search, place, Feature.LENGTHENS, search.lengthening[card])
    if search.following[card] and bit_of(first) & cards:
        note(search, place | place_of(search, first), Feature.FOLLOWS_OWN, search.following[card])
    elif search.following[card] and bit_of(first) & search.unseen:
        note(search, place, Feature.FOLLOWS_UNSEEN, search.following[card])
    amount, anchors = 0, NEAR[card] & search.anchors
    while anchors:
        anchor = lowest(anchors)
        anchors &= anchors - 1
        outs = count_of(THIRDS[table.rules.ace_wraps, card, anchor] & search.unseen)
        amount += outs * pair_points(card, anchor) * search.anchor_factor[anchor]
    note(search, place, Feature.ANCHORED, amount)


@inline
def note_pair(table: Struct, search: Struct, one: int, two: int, later: int) -> None:
    """`later` has the rack's cards after both, so that each three is noted once."""
    places, points = place_of(search, one) | place_of(search, two), pair_points(one, two)
    thirds = THIRDS[table.rules.ace_wraps, one, two]
    note(search, places, Feature.PAIR, points * count_of(thirds & search.unseen))
    factor, anchors, own = 0, thirds & search.anchors, thirds & later
    while anchors:
        factor = max(factor, search.anchor_factor[lowest(anchors)])
        anchors &= anchors - 1
    note(search, places, Feature.ANCHORED_PAIR, points * factor)
    while own:
        note(search, places | place_of(search, lowest(own)), Feature.THREE, points)
        own &= own - 1


@inner
def fill_worth(search: Struct, weights: Array) -> None:
    """From the patterns: the worth of each set of places."""
    size = search.all_places + 1
    search.worth[:size] = 0
    for index in range(search.patterns):
        worth = weights[search.pattern_feature[index]] * search.pattern_amount[index]
        search.worth[search.pattern_places[index]] += worth
    bit = 1
    while bit < size:  # add each set's worth to those that have one more place
        for first in range(0, size, 2 * bit):
            without, within = search.worth[first : first + bit], search.worth[first + bit :]
            for index in range(bit):
                within[index] += without[index]
        bit *= 2


@inner
def worth_of_all(search: Struct, weights: Array) -> float:
    total = 0.0
    for index in range(search.patterns):
        total += weights[search.pattern_feature[index]] * search.pattern_amount[index]
    return total


@inline
def places_kept(search: Struct, placements: Array, count: int) -> int:
    """The places of the weighed rack that a turn leaves. Of two copies it keeps the first."""
    kept = search.all_places
    for index in range(count):
        copies = search.places[held_as(placements[index])] & kept
        while copies & (copies - 1):
            copies &= copies - 1
        kept ^= copies
    return int(kept)


@inner
def best_places(search: Struct, fewest: int, most: int) -> int:
    """The set of so many places that is worth the most."""
    best = -1
    for places in range(search.all_places + 1):
        if (best < 0 or search.worth[places] > search.worth[best]) and (
            fewest <= count_of(places) <= most
        ):
            best = places
    return best


@entry
def weigh_rack(
    workspace: Workspace, tables: Array, rack: Array, players: int, weights: Array
) -> None:
    """Fill the search record's `worth`, for Python."""
    find_patterns(tables[0], workspace.searches[0], rack, len(rack), players)
    fill_worth(workspace.searches[0], weights)
