"""Random deals of the tiles that a player cannot see, which fit the other players' last turns.

A deal is the unseen tiles in this order: the other racks, starting with the next seat's, then any
unknown tiles on the mover's own rack, and then the box.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.bits import count_of, mix, random_below
from ginnykub.engine.kernel.compiling import entry, inline, inner, merged
from ginnykub.engine.kernel.layout import BLANK, Array, Struct, Workspace
from ginnykub.engine.kernel.limits import LARGEST_RACK
from ginnykub.engine.kernel.rack_worth import best_places, fill_worth, find_patterns
from ginnykub.engine.kernel.turns import WORTH_UNIT, load_rack, search_rack
from ginnykub.engine.kernel.weights import STAGE, Use
from ginnykub.rules.flow import FULL_RACK

# How many racks are drawn in search of one that fits a seat's turn. The last is accepted even if
# it does not fit, because the turn may have been unlawful.
TRIES = 30
RETURNED = 64  # a flag on an unseen tile that the mover has just put back in the box
# A rack is e times less likely for each so many points that its player would have missed with it.
OVERSIGHT = 20.0
LEAST_LIKELY = 0.1  # no rack is less likely than this, as people miss plays or hold them back

# What another seat's latest turn reveals about its rack.
CLUE = np.dtype(
    [
        ("rack", "i1", 16),  # the tiles that were laid, followed by room for the rest
        ("laid", "i8"),  # the number of tiles laid
        ("jokers", "i8"),  # the number of jokers laid
        ("top_score", "i8"),  # the most that the laid tiles could have scored by themselves
        ("others", "i8"),  # the number of tiles on the rack that were not laid
        ("kept", "i8"),  # the number of those other tiles that are still on the rack
        ("first", "i8"),  # the index at which this seat's rack begins in a deal
        ("is_informative", "?"),  # whether the turn makes some racks likelier than others
    ],
    align=True,
)


class Evidence(NamedTuple):
    """Everything that the mover knows about where the unseen tiles may be."""

    unseen: Array  # the unseen tiles, some of them flagged as RETURNED
    clues: Array  # a CLUE for each turn since the mover's last
    tables: Array  # the position before each clue's turn
    players: int
    box: int
    pool: Array  # room for a copy of `unseen`


@entry
def deal_unseen(workspace: Workspace, evidence: Evidence, seed: int, deals: Array) -> None:
    """Fill each row of `deals` with a random deal of the unseen tiles.

    A deal depends only on the seed plus its row number, so a series can be extended later.
    """
    pool = evidence.pool
    for row in range(len(deals)):
        deal, left, draw_seed = deals[row], len(pool), mix(seed + row)
        deal.fill(-1)
        for index in range(left):
            pool[index] = evidence.unseen[index]
        for index in range(len(evidence.clues)):
            clue = evidence.clues[index]
            choose_kept(workspace, evidence, index, pool[:left], mix(draw_seed - 1 - index))
            for place in range(clue.kept):
                left -= 1
                deal[clue.first + place] = pool[left] & ~RETURNED
        for place in range(len(deal)):
            if deal[place] < 0:
                take_out(pool, random_below(left, draw_seed + place), left)
                left -= 1
                deal[place] = pool[left] & ~RETURNED


@inline
def take_out(pool: Array, index: int, left: int) -> None:
    """Swap the tile at `index` with the last of the `left` tiles that are not yet dealt."""
    pool[index], pool[left - 1] = pool[left - 1], pool[index]


@merged
def choose_kept(
    workspace: Workspace, evidence: Evidence, index: int, pool: Array, draw_seed: int
) -> None:
    """Choose the tiles that the seat of clue `index` kept, and move them to the end of the pool.

    Racks are drawn at random until one is consistent with what the seat did in its turn.
    """
    clue, table, search = evidence.clues[index], evidence.tables[index], workspace.searches[0]
    others, weights = min(clue.others, len(pool)), workspace.weights[evidence.players - 2]
    for attempt in range(TRIES):
        draw_others(clue, pool, others, mix(draw_seed + attempt))
        if not clue.is_informative:
            break
        held = clue.laid + others
        if clue.laid:
            find_patterns(table, search, clue.rack, held, evidence.players)
            fill_worth(search, weights[Use.KEPT_AFTER_PLAY.value, STAGE[evidence.box]])
            chance = max(
                LEAST_LIKELY, exp(-points_missed(workspace, table, clue, held) / OVERSIGHT)
            )
            if random_below(1000, draw_seed - 1 - attempt) < 1000 * chance:
                break
        elif not can_play(workspace, table, clue.rack, held):
            break
    if clue.kept < others:  # a player who swaps keeps the best tiles
        find_patterns(table, search, clue.rack, others, evidence.players)
        use = Use.KEPT_AFTER_PLAY.value if table.rules.free_swap else Use.KEPT_AFTER_SWAP.value
        fill_worth(search, weights[use, STAGE[evidence.box]])
        places = best_places(search, clue.kept, clue.kept)
        for place in range(others):
            if places >> place & 1:
                take_out(
                    pool, len(pool) - 1 - place, len(pool) - count_of(places & (1 << place) - 1)
                )


@inner
def draw_others(clue: Struct, pool: Array, others: int, draw_seed: int) -> None:
    """Complete a clue's rack with `others` random tiles from the pool.

    The tiles are moved to the end of the pool, with the first one drawn in the last place. A tile
    that the mover returned to the box can only be the one that the seat drew to open its turn.
    """
    opening_draw = random_below(FULL_RACK, draw_seed)
    for place in range(others):
        left = len(pool) - place
        index = random_below(left, draw_seed + 1 + place)
        for again in range(1, TRIES if place != opening_draw else 0):
            if not pool[index] & RETURNED:
                break
            index = random_below(left, draw_seed + 1 + place + again * LARGEST_RACK)
        take_out(pool, index, left)
        clue.rack[clue.laid + place] = pool[left - 1] & ~RETURNED


@merged
def points_missed(workspace: Workspace, table: Struct, clue: Struct, held: int) -> float:
    """Return how much better the best turn of a clue's whole rack is than the turn played.

    Both are valued by their score plus the worth of the tiles kept. The best turn may use no more
    jokers than were laid.
    """
    search = workspace.searches[0]
    load_rack(search, clue.rack, held, clue.jokers)
    search.adds_worth = True
    search_rack(table, search, workspace.seen, workspace.no_rows)
    search.adds_worth = False
    as_played = clue.top_score + search.worth[search.all_places & -(1 << clue.laid)]
    return float((search.best_rank >> 32) / WORTH_UNIT - as_played) if search.best_size else 0.0


@merged
def can_play(workspace: Workspace, table: Struct, rack: Array, held: int) -> bool:
    """Return whether a rack has any legal turn that uses at most one joker.

    It is searched without a joker first, because a joker makes the search much longer.
    """
    search, has_joker = workspace.searches[0], False
    for place in range(held):
        has_joker |= rack[place] == BLANK
    for jokers in range(1 + has_joker):
        load_rack(search, rack, held, jokers)
        search_rack(table, search, workspace.seen, workspace.no_rows)
        if search.count:
            return True
    return False
