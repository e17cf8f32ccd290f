"""Estimates what the tiles of a rack will be worth in later turns on a given board.

A *pattern* is a `Feature` that some of the rack's tiles have, together with an amount. A set of
tiles is worth the weighted sum of the patterns that use only those tiles.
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
    """Record in `search` where the board offers plays, and return the set of the rack's cards."""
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
                record_anchor(table, search, section, square, direction)
            elif not before or not after:
                record_line_end(table, search, section, square, direction if before else -direction)
    search.unseen = ANY_CARD & ~(once if players == 2 else twice)
    return cards


@inline
def record_anchor(table: Struct, search: Struct, section: int, square: int, direction: int) -> None:
    """Record a tile as an anchor if a new line of three through it fits in this direction.

    Also record roughly how much the coloured squares would multiply the best such line.
    """
    best = last = 0  # `last` is the previous square if that is free, and otherwise 0
    for distance in (-2, -1, 1, 2):
        at = square + distance * direction
        if table.is_start[at] or cards_fitting(table, section, at, ROW // direction) != ANY_CARD:
            at = 0
        if at and last:
            factors = 1 + table.tile_factor[at] + table.tile_factor[last]
            best = max(best, factors * table.line_factor[at] * table.line_factor[last])
        last = at
    if best:
        card = table.cell[square] & CARD_BITS
        search.anchors |= bit_of(card)
        search.anchor_factor[card] = max(search.anchor_factor[card], best)


@inline
def record_line_end(table: Struct, search: Struct, section: int, square: int, side: int) -> None:
    """Record a card that lengthens the line ending on this square, and one that could follow it."""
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
def add_pattern(search: Struct, places: int, feature: Feature, amount: int) -> None:
    """Append a pattern to the search's list, unless its amount is 0."""
    if amount:
        search.pattern_places[search.patterns] = places
        search.pattern_feature[search.patterns] = feature.value
        search.pattern_amount[search.patterns] = amount
        search.patterns += 1


@inline
def pair_points(one: int, other: int) -> int:
    """Return the total value of two cards in the meld or run that they would share."""
    meld = int(RANK[one] == RANK[other])
    return int(VALUE[meld, one] + VALUE[meld, other])


@inner
def find_patterns(table: Struct, search: Struct, rack: Array, held: int, players: int) -> None:
    """List all the patterns of a rack on this board in `search`.

    A second copy of a card counts only as a tile, because it adds no new way to make a line.
    """
    held = min(held, LARGEST_RACK)
    cards = survey(table, search, rack, held, players)
    search.patterns = 0
    search.work += 10  # this takes about as long as listing ten turns
    add_pattern(search, 0, Feature.ALWAYS, 1)
    for place in range(held):
        if rack[place] != BLANK:
            add_pattern(search, 1 << place, Feature.TILE, 1)
            add_pattern(search, 1 << place, Feature.TILE_VALUE, RACK_VALUE[rack[place]])
        else:
            add_pattern(search, 1 << place, Feature.JOKER, 1)
            earlier = search.places[BLANK] & (1 << place) - 1
            if earlier:
                add_pattern(search, 1 << place | earlier & -earlier, Feature.TWO_JOKERS, 1)
    rest = cards
    while rest:
        card = lowest(rest)
        rest &= rest - 1
        add_card_patterns(table, search, card, cards)
        others = NEAR[card] & rest
        while others:
            other = lowest(others)
            others &= others - 1
            add_pair_patterns(table, search, card, other, later=others)


@inline
def place_of(search: Struct, card: int) -> int:
    """Return the first place on the rack that holds a card, as a bit mask."""
    places = search.places[card - 1]
    return int(places & -places)


@inline
def add_card_patterns(table: Struct, search: Struct, card: int, cards: int) -> None:
    """Add the patterns that depend on one card of the rack, whose full set of cards is `cards`."""
    place, first = place_of(search, card), search.follows[card]
    add_pattern(
        search, place, Feature.PARTNERS, count_of(NEAR[card] & search.unseen) * RACK_VALUE[card - 1]
    )
    add_pattern(search, place, Feature.LENGTHENS, search.lengthening[card])
    if search.following[card] and bit_of(first) & cards:
        add_pattern(
            search, place | place_of(search, first), Feature.FOLLOWS_OWN, search.following[card]
        )
    elif search.following[card] and bit_of(first) & search.unseen:
        add_pattern(search, place, Feature.FOLLOWS_UNSEEN, search.following[card])
    amount, anchors = 0, NEAR[card] & search.anchors
    while anchors:
        anchor = lowest(anchors)
        anchors &= anchors - 1
        outs = count_of(THIRDS[table.rules.ace_wraps, card, anchor] & search.unseen)
        amount += outs * pair_points(card, anchor) * search.anchor_factor[anchor]
    add_pattern(search, place, Feature.ANCHORED, amount)


@inline
def add_pair_patterns(table: Struct, search: Struct, one: int, two: int, later: int) -> None:
    """Add the patterns of two cards of the rack, and of each line of three that they begin.

    The third card is taken only from the set `later`, so that each three is counted once.
    """
    places, points = place_of(search, one) | place_of(search, two), pair_points(one, two)
    thirds = THIRDS[table.rules.ace_wraps, one, two]
    add_pattern(search, places, Feature.PAIR, points * count_of(thirds & search.unseen))
    factor, anchors, own = 0, thirds & search.anchors, thirds & later
    while anchors:
        factor = max(factor, search.anchor_factor[lowest(anchors)])
        anchors &= anchors - 1
    add_pattern(search, places, Feature.ANCHORED_PAIR, points * factor)
    while own:
        add_pattern(search, places | place_of(search, lowest(own)), Feature.THREE, points)
        own &= own - 1


@inner
def fill_worth(search: Struct, weights: Array) -> None:
    """Compute `search.worth` for every set of places on the rack, from the patterns found."""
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
    """Return the worth of the whole rack, from the patterns found."""
    total = 0.0
    for index in range(search.patterns):
        total += weights[search.pattern_feature[index]] * search.pattern_amount[index]
    return total


@inline
def places_kept(search: Struct, placements: Array, count: int) -> int:
    """Return the set of places on the rack whose tiles are left after these placements.

    The rack is the one last given to `find_patterns`. Of two copies of a tile, the first is kept.
    """
    kept = search.all_places
    for index in range(count):
        copies = search.places[held_as(placements[index])] & kept
        while copies & (copies - 1):
            copies &= copies - 1
        kept ^= copies
    return int(kept)


@inner
def best_places(search: Struct, fewest: int, most: int) -> int:
    """Return the set of between `fewest` and `most` places on the rack that is worth the most."""
    best = -1
    for places in range(search.all_places + 1):
        if (best < 0 or search.worth[places] > search.worth[best]) and (
            fewest <= count_of(places) <= most
        ):
            best = places
    return best


@entry
def evaluate_rack(
    workspace: Workspace, tables: Array, rack: Array, players: int, weights: Array
) -> None:
    """Compute the worth of every subset of a rack, for Python to read from the search record."""
    find_patterns(tables[0], workspace.searches[0], rack, len(rack), players)
    fill_worth(workspace.searches[0], weights)
