"""Random deals of the tiles that a player cannot see, in keeping with what the others last did.

A deal is the unseen tiles in an order: each other rack from the next seat on, the mover's own
unknown tiles, and then the box.
"""

from math import exp
from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.bits import below, count_of, mix
from ginnykub.engine.kernel.compiling import entry, inline, inner, merged
from ginnykub.engine.kernel.layout import BLANK, Array, Struct, Workspace
from ginnykub.engine.kernel.limits import LARGEST_RACK
from ginnykub.engine.kernel.rack_worth import best_places, fill_worth, find_patterns
from ginnykub.engine.kernel.turns import WORTH_UNIT, load_rack, search_rack
from ginnykub.engine.kernel.weights import STAGE, Use
from ginnykub.rules.flow import FULL_RACK

TRIES = 30  # for a rack that fits a turn. The last one stands, as the turn may have been unlawful.
RETURNED = 64  # a flag on an unseen tile that the mover has just put back in the box
# A rack with which the player would have given up so many points is e times less likely,
OVERSIGHT = 20.0
LEAST_LIKELY = 0.1  # but people miss plays, or hold them back

# Another seat's latest turn.
CLUE = np.dtype(
    [
        ("rack", "i1", 16),  # the tiles that it laid, and room for the others
        ("laid", "i8"),
        ("jokers", "i8"),  # among those
        ("top_score", "i8"),  # of those alone
        ("others", "i8"),  # how many more tiles the rack had
        ("kept", "i8"),  # and how many of those it still has
        ("first", "i8"),  # where that rack begins in a deal
        ("tells", "?"),  # the turn says something about them
    ],
    align=True,
)


class Evidence(NamedTuple):
    unseen: Array  # the tiles, some flagged as RETURNED
    clues: Array
    tables: Array  # the position before each clue's turn
    players: int
    box: int
    pool: Array  # room for a copy of `unseen`


@entry
def deal_unseen(workspace: Workspace, evidence: Evidence, seed: int, deals: Array) -> None:
    """Fill each row of `deals`. It depends only on the sum of the seed and the row's number."""
    pool = evidence.pool
    for row in range(len(deals)):
        deal, left, luck = deals[row], len(pool), mix(seed + row)
        deal.fill(-1)
        for index in range(left):
            pool[index] = evidence.unseen[index]
        for index in range(len(evidence.clues)):
            clue = evidence.clues[index]
            choose_kept(workspace, evidence, index, pool[:left], mix(luck - 1 - index))
            for place in range(clue.kept):
                left -= 1
                deal[clue.first + place] = pool[left] & ~RETURNED
        for place in range(len(deal)):
            if deal[place] < 0:
                take_out(pool, below(left, luck + place), left)
                left -= 1
                deal[place] = pool[left] & ~RETURNED


@inline
def take_out(pool: Array, index: int, left: int) -> None:
    """Move a tile to the end of the first `left` ones."""
    pool[index], pool[left - 1] = pool[left - 1], pool[index]


@merged
def choose_kept(
    workspace: Workspace, evidence: Evidence, index: int, pool: Array, luck: int
) -> None:
    """Move the tiles that a seat kept to the end of the pool."""
    clue, table, search = evidence.clues[index], evidence.tables[index], workspace.searches[0]
    others, weights = min(clue.others, len(pool)), workspace.weights[evidence.players - 2]
    for attempt in range(TRIES):
        draw_others(clue, pool, others, mix(luck + attempt))
        if not clue.tells:
            break
        held = clue.laid + others
        if clue.laid:
            find_patterns(table, search, clue.rack, held, evidence.players)
            fill_worth(search, weights[Use.KEPT_AFTER_PLAY.value, STAGE[evidence.box]])
            chance = max(LEAST_LIKELY, exp(-given_up(workspace, table, clue, held) / OVERSIGHT))
            if below(1000, luck - 1 - attempt) < 1000 * chance:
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
def draw_others(clue: Struct, pool: Array, others: int, luck: int) -> None:
    """Complete a clue's rack with tiles that are moved to the end of the pool, the first last.

    A tile that the mover returned can only be the one that the seat drew to open its turn.
    """
    opening_draw = below(FULL_RACK, luck)
    for place in range(others):
        left = len(pool) - place
        index = below(left, luck + 1 + place)
        for again in range(1, TRIES if place != opening_draw else 0):
            if not pool[index] & RETURNED:
                break
            index = below(left, luck + 1 + place + again * LARGEST_RACK)
        take_out(pool, index, left)
        clue.rack[clue.laid + place] = pool[left - 1] & ~RETURNED


@merged
def given_up(workspace: Workspace, table: Struct, clue: Struct, held: int) -> float:
    """How much better a turn the whole rack had than the tiles laid. No joker is added."""
    search = workspace.searches[0]
    load_rack(search, clue.rack, held, clue.jokers)
    search.weighs = True
    search_rack(table, search, workspace.seen, workspace.no_rows)
    search.weighs = False
    as_played = clue.top_score + search.worth[search.all_places & -(1 << clue.laid)]
    return float((search.best_rank >> 32) / WORTH_UNIT - as_played) if search.best_size else 0.0


@merged
def can_play(workspace: Workspace, table: Struct, rack: Array, held: int) -> bool:
    """A joker multiplies the turns, so the rack is tried without one first."""
    search, has_joker = workspace.searches[0], False
    for place in range(held):
        has_joker |= rack[place] == BLANK
    for jokers in range(1 + has_joker):
        load_rack(search, rack, held, jokers)
        search_rack(table, search, workspace.seen, workspace.no_rows)
        if search.count:
            return True
    return False
