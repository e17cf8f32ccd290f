"""Finds every legal turn of a rack, by growing turns one step at a time."""

from typing import NamedTuple

from ginnykub.engine.kernel.bits import held_as, mix
from ginnykub.engine.kernel.compiling import entry, inline, inner
from ginnykub.engine.kernel.layout import (
    BLANK,
    CELL_BITS,
    CLOSED,
    IS_FRESH,
    LAST_BIT,
    PLACEMENT_BITS,
    PLACEMENT_MASK,
    ROW,
    SQUARE_SHIFT,
    SQUARES,
    USUAL_JOKERS,
    Array,
    Struct,
    Workspace,
)
from ginnykub.engine.kernel.limits import LARGEST_RACK
from ginnykub.engine.kernel.lines import BAD, line_score, score_beside, turn_factor
from ginnykub.engine.kernel.rack_worth import places_kept
from ginnykub.engine.kernel.steps import DIRECTION_SHIFT, STAMPS, push_growth, push_openings

WORTH_UNIT = 16  # a turn's rank counts its score and worth in sixteenths of a point
PLACEMENTS = (1 << DIRECTION_SHIFT) - 1


class Selection(NamedTuple):
    """Which turns a search lists, and which one it picks."""

    floor: int = -1  # list the turns that score more than this
    ties: int = 0  # also list this many of the turns that score exactly `floor`
    at_random: bool = False  # pick a random turn instead of the one with the top score
    salt: int = 0  # the seed of the random pick


@inline
def take_step(table: Struct, search: Struct, step: int) -> int:
    """Lay a step's tiles, and return what they add to the turn's score.

    If the step is illegal, the result is hugely negative, like BAD.
    """
    direction, gain = step >> DIRECTION_SHIFT, 0
    cross, low, high = ROW // direction, SQUARES, 0
    rest = step & PLACEMENTS
    while rest:
        square = (rest & PLACEMENT_MASK) >> SQUARE_SHIFT
        low, high = min(low, square), max(high, square)
        rest >>= PLACEMENT_BITS
    gain -= score_beside(table, low, -direction) + score_beside(table, high, direction)
    rest, starts = step & PLACEMENTS, search.starts
    while rest:
        placement = rest & PLACEMENT_MASK
        square = placement >> SQUARE_SHIFT
        rest >>= PLACEMENT_BITS
        lay_fresh(table, search, placement)
        if table.cell[square - cross] or table.cell[square + cross]:
            gain += cross_gain(table, square, cross)
    if search.starts > max(starts, 1):
        return BAD
    return gain + line_score(table, low, direction)


@inner
def cross_gain(table: Struct, square: int, cross: int) -> int:
    """Return what a newly laid tile adds to the score through the line in the direction `cross`."""
    cell, table.cell[square] = table.cell[square], 0
    before = score_beside(table, square, -cross) + score_beside(table, square, cross)
    table.cell[square] = cell
    return line_score(table, square, cross) - before


@inline
def lay_fresh(table: Struct, search: Struct, placement: int) -> None:
    """Lay one tile of the turn being grown, in a way that `take_back` can undo."""
    square, tile = placement >> SQUARE_SHIFT, held_as(placement)
    table.cell[square] = placement & CELL_BITS | IS_FRESH
    search.copies[tile] -= 1
    if not search.copies[tile]:
        search.cards &= ~(1 << tile)
    search.starts += table.is_start[square]
    search.laid[search.fresh] = placement
    search.fresh += 1
    add_member(search, square)


@inline
def add_member(search: Struct, square: int) -> None:
    """Add a covered square to the section that is being searched."""
    search.members[search.size] = square
    search.member_bit[square] = 1 << min(search.size, LAST_BIT)
    search.size += 1


@inline
def members_affected(search: Struct, step: int) -> int:
    """Return the set of the section's tiles from which this step may have made new steps possible.

    They are the step's own tiles, their neighbours, and those that are one gap away from them.
    """
    bit, members, rest = search.member_bit, 0, step & PLACEMENTS
    while rest:
        square = (rest & PLACEMENT_MASK) >> SQUARE_SHIFT
        rest >>= PLACEMENT_BITS
        members |= bit[square] | bit[square - 1] | bit[square + 1] | bit[square - 2]
        members |= bit[square - ROW] | bit[square + ROW] | bit[square - 2 * ROW]
    return members


@inline
def take_back(table: Struct, search: Struct, step: int) -> None:
    """Undo `take_step`, returning the step's tiles from the board to the rack."""
    rest = step & PLACEMENTS
    while rest:
        square, tile = (rest & PLACEMENT_MASK) >> SQUARE_SHIFT, held_as(rest)
        rest >>= PLACEMENT_BITS
        table.cell[square] = 0
        search.copies[tile] += 1
        if tile != BLANK:
            search.cards |= 1 << tile
        search.starts -= table.is_start[square]
        search.size -= 1
        search.fresh -= 1


@inline
def record_turn(search: Struct, found: Array, score: int) -> None:
    """Count the current turn, remember it if it is the best so far, and list it if it is wanted.

    A tie goes to the turn that keeps more jokers, and is then decided by the turns' hashes, so the
    order of the search does not matter. For a random pick, turns are ranked by a salted hash alone.
    """
    search.count += 1
    if search.at_random:
        rank = mix(search.key ^ search.salt)
    else:
        value = score
        if search.adds_worth:
            value = int(
                WORTH_UNIT * (score + search.worth[places_kept(search, search.laid, search.fresh)])
            )
        rank = (value << 32) | (search.copies[BLANK] << 28) | (search.key & 0xFFFFFFF)
    if rank > search.best_rank or not search.best_size:
        search.best_rank, search.best_score, search.best_size = rank, score, search.fresh
        for index in range(search.fresh):
            search.best[index] = search.laid[index]
    if search.listed < len(found) and (
        score > search.floor or (score == search.floor and search.ties)
    ):
        if score == search.floor:
            search.ties -= 1
        found[search.listed, 0] = score
        for index in range(found.shape[1] - 1):
            found[search.listed, index + 1] = search.laid[index] if index < search.fresh else 0
        search.listed += 1


@inner
def explore(table: Struct, search: Struct, seen: Array, found: Array) -> None:
    """Record every turn that grows from the steps on the stack, depth first."""
    depth = 0
    search.next[0], search.end[0], search.scores[0] = 0, search.top, 0
    while depth or search.next[0] < search.end[0]:
        if search.next[depth] == search.end[depth]:
            depth -= 1
            take_back(table, search, search.steps[search.next[depth] - 1])
            continue
        step, key = search.steps[search.next[depth]], search.step_keys[search.next[depth]]
        search.next[depth] += 1
        score = search.scores[depth] + take_step(table, search, step)
        search.top = search.end[depth]
        if score >= 0:
            search.key = key
            factor = turn_factor(table, search) if table.rules.whole_turn_bonus else 1
            record_turn(search, found, score * factor)
            if search.fresh < search.held:
                members = search.live[depth] | members_affected(search, step)
                search.live[depth + 1] = push_growth(table, search, seen, members)
        search.next[depth + 1], search.end[depth + 1] = search.end[depth], search.top
        search.scores[depth + 1] = score
        depth += 1


@inner
def begin_section(table: Struct, search: Struct, seen: Array, section: int) -> None:
    """Prepare to search one section, with an empty stack and no turns seen."""
    search.section, search.size, search.starts = section, 0, 0
    search.top = search.key = search.filled = search.live[0] = 0
    search.stamp += 1
    if search.stamp == STAMPS:
        search.stamp = 1
        for slot in range(len(seen)):
            seen[slot] = 0
    for index in range(table.tiles):
        if table.tile_section[index] == section:
            add_member(search, table.tile_square[index])
            search.starts += table.is_start[table.tile_square[index]]


@inner
def search_rack(table: Struct, search: Struct, seen: Array, found: Array) -> None:
    """Find every legal turn of the rack that `load_rack` has loaded.

    Their number and the turn that was picked are left in `search`. As many turns as fit are listed
    in `found`.
    """
    ties = search.ties
    search.slots = min(len(seen), 1 << (11 + 3 * min(search.copies[BLANK], 8)))
    while True:
        search.count = search.listed = search.best_size = search.best_score = search.fresh = 0
        search.crowded, search.ties = False, ties
        for section in range(1, table.sections + 1):
            begin_section(table, search, seen, section)
            search.live[0] = push_growth(table, search, seen, -1)
            explore(table, search, seen, found)
        for index in range(table.starts if table.tiles else 1):  # the first play uses the centre
            if not table.reach[table.start_square[index]]:
                begin_section(table, search, seen, table.sections + 1)
                if not push_openings(table, search, seen, table.start_square[index]):
                    break
                explore(table, search, seen, found)
        search.work += search.count + 16  # even an empty search costs about 16 units
        if not search.crowded:
            return
        if search.slots == len(seen):
            search.out_of_room = True
            return
        search.slots = min(len(seen), search.slots * 8)


@inner
def load_rack(search: Struct, rack: Array, held: int, most_jokers: int) -> None:
    """Give the search its rack, leaving out any jokers past `most_jokers`."""
    for tile in range(BLANK + 1):
        search.copies[tile] = 0
    search.cards = search.held = 0
    for index in range(min(held, LARGEST_RACK)):
        if rack[index] != BLANK or search.copies[BLANK] < most_jokers:
            search.copies[rack[index]] += 1
            search.cards |= (1 << rack[index]) & ~(1 << BLANK)
            search.held += 1


@inner
def add_to_position(table: Struct, placements: Array) -> None:
    """Make a legal turn part of the position."""
    section = 0
    for placement in placements:
        section = max(section, table.reach[placement >> SQUARE_SHIFT])
    if not section:
        table.sections += 1
        section = table.sections
    for placement in placements:
        place_tile(table, placement, section)


@inner
def place_tile(table: Struct, placement: int, section: int) -> None:
    """Put a tile on the board permanently, and record which section its neighbours now touch."""
    square = placement >> SQUARE_SHIFT
    table.cell[square], table.reach[square] = placement & CELL_BITS, CLOSED
    table.tile_square[table.tiles], table.tile_section[table.tiles] = square, section
    table.tiles += 1
    for side in (-1, 1, -ROW, ROW):
        reach = table.reach[square + side]
        table.reach[square + side] = section if reach == 0 or reach == section else CLOSED


@entry
def place_tiles(tables: Array, placements: Array, sections: Array) -> None:
    """Fill an empty table with the tiles of a position, given the section of each."""
    for index in range(len(placements)):
        place_tile(tables[0], placements[index], sections[index])
        tables[0].sections = max(tables[0].sections, sections[index])


@entry
def list_turns(
    workspace: Workspace, tables: Array, rack: Array, found: Array, selection: Selection
) -> None:
    """Search one rack for Python, which reads the results from `found` and the search record."""
    search = workspace.searches[0]
    search.floor, search.ties = selection.floor, selection.ties
    search.at_random, search.salt = selection.at_random, selection.salt
    load_rack(search, rack, len(rack), most_jokers=len(rack))
    search_rack(tables[0], search, workspace.seen, found)


@entry
def score_racks(workspace: Workspace, tables: Array, racks: Array, scores: Array) -> None:
    """Fill `scores` with the top score of each rack."""
    search = workspace.searches[0]
    for row in range(len(racks)):
        load_rack(search, racks[row], racks.shape[1], most_jokers=USUAL_JOKERS)
        search_rack(tables[0], search, workspace.seen, workspace.no_rows)
        scores[row] = search.best_score
