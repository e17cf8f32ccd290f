"""The kernel's data: a position (a table), a search and a game, each as one flat record.

A square is an index into a padded 32 by 32 grid. A cell is 0 when empty; otherwise it is the card
plus 1, with flags for a joker and for a tile laid in this turn. A placement is a square and a cell
in one number, and a set of cards is a bit mask.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ginnykub.engine.kernel.limits import LARGEST_RACK
from ginnykub.rules.house import SWITCHES
from ginnykub.rules.lines import cards_after, cards_beside
from ginnykub.rules.scoring import value_of
from ginnykub.rules.tiles import CARDS, JOKER, NAMED_JOKERS

Struct = Any  # one element of an array of records, such as TABLE, SEARCH or GAME
Array = NDArray[Any]

ROW = 32
SQUARES = ROW * ROW
IS_JOKER, IS_FRESH = 64, 128
CARD_BITS, CELL_BITS = 63, 127
SQUARE_SHIFT, PLACEMENT_BITS = 7, 17
PLACEMENT_MASK = (1 << PLACEMENT_BITS) - 1
ANY_CARD = (1 << len(CARDS)) - 1
BLANK = JOKER.card  # a joker on a rack
USUAL_JOKERS = 2  # the most that a turn lays in an estimate: more are rare, and slow to search
TURN_COLUMNS = 1 + LARGEST_RACK  # a listed turn is its score, then its placements, then zeros
CLOSED = -1
_MOST_TILES = 26 * 26 + 108

# Every switch of `HouseRules`, under the same name, as 0 or 1 so that it can index a table.
RULES = np.dtype([(switch, "i8") for switch in SWITCHES.values()])

TABLE = np.dtype(
    [
        ("cell", "u1", SQUARES),
        # For an empty square: the one section beside it, 0 for none, or CLOSED if no tile may go.
        ("reach", "i2", SQUARES),
        ("tile_factor", "i1", SQUARES),
        ("line_factor", "i1", SQUARES),
        ("is_start", "i1", SQUARES),
        ("tile_square", "i2", _MOST_TILES),
        ("tile_section", "i2", _MOST_TILES),
        ("start_square", "i2", 26 * 26),  # the centre comes first
        ("tiles", "i8"),  # how many there are, as for the next two
        ("starts", "i8"),
        ("sections", "i8"),
        ("rules", RULES),
    ],
    align=True,
)

STEPS = 1 << 17
_DEPTH = LARGEST_RACK + 2
LAST_BIT = 62  # a set of a section's members has no room for those from here on
_MOST_PATTERNS = 256
SEARCH = np.dtype(
    [
        # The rack.
        ("copies", "i8", len(CARDS) + 1),  # of each tile
        ("cards", "i8"),  # the set of its cards, without jokers
        ("held", "i8"),
        # The turn being grown.
        ("section", "i8"),
        ("members", "i8", _MOST_TILES),  # the squares of the section, fresh ones last
        ("size", "i8"),  # how many members there are
        ("member_bit", "i8", SQUARES),  # by square; one that is left over only costs time
        ("starts", "i8"),  # how many of them are start squares
        ("laid", "i8", _DEPTH),  # the turn's placements so far
        ("fresh", "i8"),  # how many those are
        ("key", "i8"),
        # For each step taken: where its children are on the stack, and the score so far.
        ("next", "i8", _DEPTH),
        ("end", "i8", _DEPTH),
        ("scores", "i8", _DEPTH),
        ("live", "i8", _DEPTH),  # the members from which the rack's cards may yet make a step
        # The hash table of seen turns.
        ("stamp", "i8"),  # marks the entries of this search
        ("slots", "i8"),  # how much of the table is in use
        ("filled", "i8"),
        ("crowded", "?"),  # the part that is in use is too small
        ("out_of_room", "?"),  # so is the whole of it: the caller must enlarge it and try again
        # What is asked for, as in `Selection`.
        ("at_random", "?"),
        ("salt", "i8"),
        ("floor", "i8"),
        ("ties", "i8"),
        ("weighs", "?"),  # pick by the score and the worth of the tiles kept
        # What the board offers, by card, as `rack_worth.survey` finds it.
        ("unseen", "i8"),  # the set of cards that may still be drawn
        ("anchors", "i8"),  # the set of those on the board through which a new line has room
        ("anchor_factor", "i4", 64),
        ("lengthening", "i4", 64),  # the score of a line that it lengthens
        ("following", "i4", 64),  # and of one that it lengthens after another card has
        ("follows", "i4", 64),  # that other card
        # The rack's patterns, and by each set of its places what those tiles are worth.
        ("patterns", "i8"),
        ("pattern_places", "i4", _MOST_PATTERNS),
        ("pattern_feature", "i4", _MOST_PATTERNS),
        ("pattern_amount", "i4", _MOST_PATTERNS),
        ("places", "i4", len(CARDS) + 1),  # by tile, as a bit mask
        ("all_places", "i8"),
        ("worth", "f4", 1 << LARGEST_RACK),
        # What was found.
        ("count", "i8"),
        ("listed", "i8"),
        ("work", "i8"),
        ("best", "i8", _DEPTH),  # the placements of the turn picked
        ("best_size", "i8"),
        ("best_score", "i8"),
        ("best_rank", "i8"),
        # The stack of steps that are waiting to be tried.
        ("top", "i8"),
        ("steps", "i8", STEPS),
        ("step_keys", "i8", STEPS),  # of the turn that each makes
    ],
    align=True,
)

GAME = np.dtype(
    [
        ("players", "i8"),
        ("seat", "i8"),  # to move
        ("racks", "i1", (4, 16)),
        ("held", "i8", 4),
        ("totals", "i8", 4),
        ("pile", "i1", 128),  # the tiles in the box, the top one last
        ("box", "i8"),  # how many those are
        ("turns", "i8"),
        ("passes", "i8"),  # in a row
        ("idle", "i8"),  # turns in a row with no play
        ("over", "?"),
        ("policies", "i1", 4),  # each seat's `Policy`
        ("salts", "i8", 4),  # each seat's seed for random choices
        ("most_jokers", "i8"),  # that a policy lays in one turn
        ("seed", "i8"),  # mixes the box where the dealer's numbers are not given
        ("numbers_used", "i8"),
        ("from_bottom", "i8"),  # the seat that draws from the bottom of the box, or -1
    ],
    align=True,
)

# How a playout stood when it stopped.
OUTCOME = np.dtype(
    [
        ("totals", "i8", 4),
        ("worth", "f8", 4),  # of each rack, and of its place in the round
        ("box", "i8"),
        ("reply", "i8"),  # what the next player scored in their first turn
        ("next_score", "i8"),  # and the mover in their next, unless the ending was searched
        ("over", "?"),
    ],
    align=True,
)

# A tile that was laid in a whole game. One with no placement is unused.
LAID_TILE = np.dtype(
    [
        ("turn", "i8"),  # from 0
        ("score", "i8"),  # of that whole turn
        ("placement", "i8"),
    ],
    align=True,
)


class Workspace(NamedTuple):
    """One thread's working memory. The kernel cannot allocate, not even an empty array."""

    searches: Array  # one SEARCH
    seen: Array  # the hash table of seen turns
    no_rows: Array  # for a search that lists no turns
    no_numbers: Array  # for a game that does not follow the dealer's numbers
    weights: Array  # by the number of players less 2, `Use`, stage and `Feature`


# Tables made from the referee, indexed by a card plus 1.
BESIDE = np.zeros(64, np.int64)  # the cards that can lie next to this one
AFTER = np.zeros((2, 64, 64), np.int64)  # [ace wraps, first, second]: the third cards
BETWEEN = np.zeros((2, 64, 64), np.int64)  # [ace wraps, first, third]: the second cards
NEAR = np.zeros(64, np.int64)  # the cards that share some line of three with this one
for _first in CARDS:
    for _second in cards_beside(_first):
        BESIDE[_first.card + 1] |= 1 << _second.card
        for _wraps in (0, 1):
            for _third in cards_after(_first, _second, bool(_wraps)):
                AFTER[_wraps, _first.card + 1, _second.card + 1] |= 1 << _third.card
                BETWEEN[_wraps, _first.card + 1, _third.card + 1] |= 1 << _second.card
                NEAR[_first.card + 1] |= 1 << _second.card | 1 << _third.card
THIRDS = AFTER | AFTER.transpose(0, 2, 1) | BETWEEN  # that make a line with two cards, in any order

RANK = np.zeros(256, np.int8)  # indexed by a cell
SUIT_BIT = np.zeros(256, np.int8)
VALUE = np.zeros((2, 256), np.int8)  # [is a meld, cell]
for _tile in (*CARDS, *NAMED_JOKERS):
    for _fresh in (0, IS_FRESH):
        _cell = (_tile.card + 1) | (IS_JOKER if _tile.joker else 0) | _fresh
        RANK[_cell], SUIT_BIT[_cell] = _tile.rank, 1 << _tile.card // 13
        VALUE[:, _cell] = value_of(_tile, "run"), value_of(_tile, "meld")
RACK_VALUE = np.array([value_of(tile, None) for tile in (*CARDS, JOKER)], np.int64)
