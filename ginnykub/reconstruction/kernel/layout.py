"""The arrays in which the compiled search finds a board and its bounds.

The tiles of the final board are numbered, and a set of them is held in two integers, `low` and
`high`. A *position* is such a set, and a *part* is what a position has of one section. A *covering*
is what a position has of one line. A line has few legal coverings, so they are all numbered, and
the plays and scores between them are looked up. The kernel therefore knows no rule of scoring.

Each array of a board has a row for each thing that it is named after. The constants below are the
columns. Every row that describes a set of tiles starts with `LOW` and `HIGH`.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Int32s = NDArray[np.int32]
Shorts = NDArray[np.int16]

WORD = 60  # the tiles in `low`, few enough that it stays positive
MOST_TILES = 108  # so the top bits of `high` are free for a section's number
MOST_LINES = 62  # in one section, so that a set of them fits one integer
LANES = 4  # the number of weights that each turn has: see `bounds`
POINTS_LANE = 1  # the lane whose weights are points; the others count turns
# The bound of a part that cannot be finished; it fits a short with any weights.
IMPOSSIBLE = -16_000
ANY_SCORE, NO_SCORE = -1, -2  # written for a turn with no score, and for one that lays no tile
HIGHEST_SCORE = 30_000  # a table of bounds takes all higher scores for this one
UNLIMITED = 1 << 30
FIRST_SLOTS = 64  # the slots that an empty `PositionSet` uses

LOW, HIGH = 0, 1
# In `sections`, `lines` and `plays`: the rows of their lines, coverings and crossings.
FIRST, END = 2, 3
# In `sections`: its root, whether that is fixed tiles, and whether its lines make a loop.
ROOT_LOW, ROOT_HIGH, HAS_FIXED, HAS_LOOP = 4, 5, 6, 7
NEAR = 4  # in `lines`: itself and the lines across it, as bits counted from the section's first
# In `coverings`: what to add to another covering of the line to find their row of `pairs`, and then
# the first and end rows of its plays, backward and then forward.
PAIRS, PLAYS = 2, 3
LEADS_TO = 4  # in `plays`: the line's covering after the play
# In `pairs`, whose set of tiles is those that multiply the score. `SCORE` is -1 if the two
# coverings are not one turn apart. `LEAST` is the least that the line scores in a longer turn.
SCORE, POINTS, LEAST, IS_SCORED = 2, 3, 4, 5
FACTOR = 2  # in `tiles`, whose set is the tile's neighbours: what its square multiplies a line by
# In `crossings`: a line across a play, and where in that line the play's tile is.
LINE, PLACE = 0, 1


class PackedBoard(NamedTuple):
    """A final board under one set of house rules."""

    sections: Ints
    lines: Ints
    coverings: Ints
    plays: Ints
    crossings: Ints
    toggled: Ints  # by covering and place: the covering with that place changed, or -1 if illegal
    pairs: Ints
    tiles: Ints
    whole_turn_bonus: bool


class PositionSet(NamedTuple):
    """A hash set of positions, which are numbered in the order in which they are added."""

    rows: Ints
    slots: Int32s  # each has a row's number plus 1, or 0 if it is free
    sizes: Ints  # indexed by the constants below


COUNT, SLOTS, IS_FULL = range(3)  # the rows and slots in use, and whether a row did not fit


class Listing(NamedTuple):
    """The turns that have been listed from one part, starting with the empty turn."""

    turns: PositionSet  # the tiles that each lays or takes off
    coverings: Int32s  # for each turn, the covering that it leaves on each line
    facts: Ints
    work: Ints  # one element, which counts the work of the whole kernel, in about nanoseconds


# In `facts`: the least that a longer turn scores, the bound on the part that the turn leaves, the
# lines whose plays the turn has affected, and the line and the row of its last play.
AT_LEAST, POTENTIAL, AFFECTED, LAST_LINE, LAST_PLAY = range(5)


class Bounds(NamedTuple):
    """The most weight that parts can still take from the turns, in one direction: see `bounds`."""

    by_line: Int32s  # by whether a wrong score is allowed, turn, covering and lane
    for_a_wrong_turn: Ints  # by turn and lane: what a wrong score can add to a section's lines
    needed: Ints  # by turn and lane: the weight of all the turns from there on
    is_tabled: Ints  # by section
    parts: PositionSet  # the parts of the tabled sections, each tagged with its section
    by_part: Shorts  # by part, wrong scores allowed (0 or 1), and turn and lane together
