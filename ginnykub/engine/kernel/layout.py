"""The kernel's data: a position, a search and a game, each as one flat record.

A square is an index into a padded 32 by 32 grid. A cell is 0 when empty; otherwise it is the card
plus 1, with flags for a joker and for a tile laid in this turn. A placement is a square and a cell
in one number, and a set of cards is a bit mask.
"""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from ginnykub.rules.house import SWITCHES
from ginnykub.rules.lines import cards_after, cards_beside
from ginnykub.rules.scoring import value_of
from ginnykub.rules.tiles import CARDS, JOKER, NAMED_JOKERS

Struct = Any  # one element of an array of TABLE, SEARCH or GAME
Array = NDArray[Any]

ROW = 32
SQUARES = ROW * ROW
IS_JOKER, IS_FRESH = 64, 128
CARD_BITS, CELL_BITS = 63, 127
SQUARE_SHIFT, PLACEMENT_BITS = 7, 17
PLACEMENT_MASK = (1 << PLACEMENT_BITS) - 1
ANY_CARD = (1 << len(CARDS)) - 1
BLANK = JOKER.card  # a joker on a rack
LARGEST_RACK = 9  # a full rack, and one more after an unlawful pass
CLOSED = -1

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
        ("tile_square", "i2", 26 * 26 + 108),
        ("tile_section", "i2", 26 * 26 + 108),
        ("start_square", "i2", 26 * 26),  # the centre comes first
        *[(name, "i8") for name in ("tiles", "starts", "sections")],
        ("rules", RULES),
    ],
    align=True,
)

STEPS = 1 << 17
_DEPTH = LARGEST_RACK + 2
SEARCH = np.dtype(
    [
        ("copies", "i8", len(CARDS) + 1),  # of each tile on the rack
        ("members", "i8", 26 * 26 + 108),  # the squares of the section, fresh ones last
        ("laid", "i8", _DEPTH),  # the turn's placements so far
        ("best", "i8", _DEPTH),
        # One entry for each step taken: where its children are on the stack, and its totals.
        *[(name, "i8", _DEPTH) for name in ("next", "end", "keys", "scores")],
        *[(name, "i8") for name in ("cards", "held", "size", "fresh", "section", "starts")],
        *[(name, "i8") for name in ("top", "key", "stamp", "slots", "filled", "salt")],
        *[(name, "i8") for name in ("count", "listed", "floor", "ties", "work")],
        *[(name, "i8") for name in ("best_rank", "best_score", "best_size")],
        ("crowded", "?"),  # the part of the table of seen turns that is in use is too small
        ("out_of_room", "?"),  # so is the whole of it: the caller must enlarge it and try again
        ("steps", "i8", STEPS),
    ],
    align=True,
)

GAME = np.dtype(
    [
        ("racks", "i1", (4, 16)),
        ("pile", "i1", 128),
        *[(name, "i8", 4) for name in ("held", "totals", "salts")],
        *[(name, "i8") for name in ("players", "seat", "box", "passes", "idle", "turns")],
        *[(name, "i8") for name in ("random", "numbers_used", "from_bottom", "most_jokers")],
        ("over", "?"),
    ],
    align=True,
)

# Tables made from the referee, indexed by a card plus 1.
BESIDE = np.zeros(64, np.int64)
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

RANK = np.zeros(256, np.int8)  # indexed by a cell
SUIT_BIT = np.zeros(256, np.int8)
VALUE = np.zeros((2, 256), np.int8)  # [is a meld, cell]
for _tile in (*CARDS, *NAMED_JOKERS):
    for _fresh in (0, IS_FRESH):
        _cell = _tile.card + 1 + IS_JOKER * _tile.joker + _fresh
        RANK[_cell], SUIT_BIT[_cell] = _tile.rank, 1 << _tile.card // 13
        VALUE[:, _cell] = value_of(_tile, "run"), value_of(_tile, "meld")
RACK_VALUE = np.array([value_of(tile, None) for tile in (*CARDS, JOKER)], np.int64)
