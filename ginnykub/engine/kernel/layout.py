"""The kernel's data structures: a position (a TABLE), a SEARCH and a GAME are each one record.

A *square* is an index into a padded 32 by 32 grid. A *cell* is what lies on a square: 0 if it is
empty, and otherwise the card number plus 1, with flags for a joker and for a *fresh* tile, which is
one laid in the current turn. A *placement* is a square and a cell packed into one number. A set of
cards is a bit mask, and so is a set of *places*, which are positions on a rack.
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
USUAL_JOKERS = 2  # the most jokers that a turn lays in an estimate, as more are rare and slow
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
        ("tiles", "i8"),  # the number of tiles on the board
        ("starts", "i8"),  # the number of start squares
        ("sections", "i8"),  # the number of sections
        ("rules", RULES),
    ],
    align=True,
)

STEPS = 1 << 17
_DEPTH = LARGEST_RACK + 2
LAST_BIT = 62  # members with this index or a higher one do not fit in a bit mask of members
_MOST_PATTERNS = 256
SEARCH = np.dtype(
    [
        # The rack.
        ("copies", "i8", len(CARDS) + 1),  # how many copies of each tile are left on the rack
        ("cards", "i8"),  # the set of cards left on the rack, without jokers
        ("held", "i8"),  # the number of tiles on the rack before the turn
        # The turn being grown.
        ("section", "i8"),
        ("members", "i8", _MOST_TILES),  # the section's covered squares, with fresh ones last
        ("size", "i8"),  # the number of members
        ("member_bit", "i8", SQUARES),  # each member's bit, by square; a stale one only costs time
        ("starts", "i8"),  # the number of members that are start squares
        ("laid", "i8", _DEPTH),  # the turn's placements so far
        ("fresh", "i8"),  # the number of placements so far
        ("key", "i8"),  # the hash of the placements so far
        # For each step taken: where its children are on the stack, and the score so far.
        ("next", "i8", _DEPTH),
        ("end", "i8", _DEPTH),
        ("scores", "i8", _DEPTH),
        ("live", "i8", _DEPTH),  # the members from which the rack's cards may still make a step
        # The hash table of seen turns.
        ("stamp", "i8"),  # identifies the entries that belong to the current search
        ("slots", "i8"),  # how much of the table is in use
        ("filled", "i8"),  # the number of entries
        ("crowded", "?"),  # the part that is in use is too small
        ("out_of_room", "?"),  # the whole table is too small, so the caller must enlarge it
        # What is asked for, as in `Selection`.
        ("at_random", "?"),
        ("salt", "i8"),
        ("floor", "i8"),
        ("ties", "i8"),
        ("adds_worth", "?"),  # rank turns by their score plus the worth of the tiles kept
        # What the board offers, by card, as `rack_worth.survey` finds it.
        ("unseen", "i8"),  # the set of cards that may still be drawn
        ("anchors", "i8"),  # the cards on the board through which a new line would fit
        ("anchor_factor", "i4", 64),  # roughly how much the best new line through it is multiplied
        ("lengthening", "i4", 64),  # the score of a line that the card would lengthen
        ("following", "i4", 64),  # the points of a line that it could lengthen after another card
        ("follows", "i4", 64),  # the card that must be laid first for `following`
        # The rack's patterns (see `rack_worth`), and the worth of each set of its places.
        ("patterns", "i8"),
        ("pattern_places", "i4", _MOST_PATTERNS),
        ("pattern_feature", "i4", _MOST_PATTERNS),
        ("pattern_amount", "i4", _MOST_PATTERNS),
        ("places", "i4", len(CARDS) + 1),  # the set of places that hold each tile
        ("all_places", "i8"),
        ("worth", "f4", 1 << LARGEST_RACK),
        # What was found.
        ("count", "i8"),  # the number of legal turns
        ("listed", "i8"),  # the number of them that were written to the list
        ("work", "i8"),  # the effort spent, in units of about one turn found
        ("best", "i8", _DEPTH),  # the placements of the turn picked
        ("best_size", "i8"),
        ("best_score", "i8"),
        ("best_rank", "i8"),
        # The stack of steps that are waiting to be tried.
        ("top", "i8"),
        ("steps", "i8", STEPS),
        ("step_keys", "i8", STEPS),  # the hash of the turn that each step makes
    ],
    align=True,
)

GAME = np.dtype(
    [
        ("players", "i8"),
        ("seat", "i8"),  # the seat that is to move
        ("racks", "i1", (4, 16)),
        ("held", "i8", 4),
        ("totals", "i8", 4),
        ("pile", "i1", 128),  # the tiles in the box, the top one last
        ("box", "i8"),  # the number of tiles in the box
        ("turns", "i8"),
        ("passes", "i8"),  # the number of passes in a row
        ("idle", "i8"),  # the number of turns in a row with no play
        ("over", "?"),
        ("policies", "i1", 4),  # each seat's `Policy`
        ("salts", "i8", 4),  # each seat's seed for random choices
        ("most_jokers", "i8"),  # the most jokers that a policy lays in one turn
        ("seed", "i8"),  # places returned tiles in the box if the dealer's numbers are not given
        ("numbers_used", "i8"),
        ("from_bottom", "i8"),  # the seat that draws from the bottom of the box, or -1
        # Only `play_games` counts these.
        ("swaps", "i8"),
        ("length", "i8"),  # the turns without the last passes, which the dealer does not wait for
    ],
    align=True,
)

# The state of a playout when it stopped.
OUTCOME = np.dtype(
    [
        ("totals", "i8", 4),
        ("worth", "f8", 4),  # the worth of each seat's rack and of its place in the round
        ("box", "i8"),
        ("reply", "i8"),  # what the next player scored in their first turn
        ("next_score", "i8"),  # what the mover scored in their next turn, unless it was searched
        ("over", "?"),
    ],
    align=True,
)

# A tile that was laid during a whole game. A record whose placement is 0 is unused.
LAID_TILE = np.dtype(
    [
        ("turn", "i8"),  # the turn's number, counted from 0
        ("score", "i8"),  # the score of that whole turn
        ("placement", "i8"),
    ],
    align=True,
)


class Workspace(NamedTuple):
    """One thread's working memory.

    Python must provide all of it, because the kernel cannot allocate even an empty array.
    """

    searches: Array  # one SEARCH
    seen: Array  # the hash table of seen turns
    no_rows: Array  # an empty list of turns, for a search that lists none
    no_numbers: Array  # an empty array, for a game that does not follow the dealer's numbers
    weights: Array  # indexed by the number of players less 2, `Use`, stage and `Feature`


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
# The cards that make a line with two others, in any order.
THIRDS = AFTER | AFTER.transpose(0, 2, 1) | BETWEEN

RANK = np.zeros(256, np.int8)  # indexed by a cell
SUIT_BIT = np.zeros(256, np.int8)
VALUE = np.zeros((2, 256), np.int8)  # [is a meld, cell]
for _tile in (*CARDS, *NAMED_JOKERS):
    for _fresh in (0, IS_FRESH):
        _cell = (_tile.card + 1) | (IS_JOKER if _tile.joker else 0) | _fresh
        RANK[_cell], SUIT_BIT[_cell] = _tile.rank, 1 << _tile.card // 13
        VALUE[:, _cell] = value_of(_tile, "run"), value_of(_tile, "meld")
RACK_VALUE = np.array([value_of(tile, None) for tile in (*CARDS, JOKER)], np.int64)
