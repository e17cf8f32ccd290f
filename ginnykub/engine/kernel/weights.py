"""The fitted worth of each feature of a rack, in points of final margin.

`benchmarks/fit_model.py` fits these weights.
"""

import json
from enum import IntEnum
from pathlib import Path

import numpy as np

from ginnykub.engine.kernel.layout import Array

FILE = Path(__file__).parent.parent / "fitted.json"


class Feature(IntEnum):
    """A property of up to three tiles of a rack that affects its worth.

    The amount of most features is measured in points.
    """

    ALWAYS = 0  # every rack has it, so its weight is the worth of the seat's place in the round
    TILE = 1
    TILE_VALUE = 2
    PARTNERS = 3  # unseen cards that could share a line with the tile
    LENGTHENS = 4  # the tile lengthens a line
    FOLLOWS_UNSEEN = 5  # the tile would lengthen a line after an unseen card has done so
    FOLLOWS_OWN = 6  # the tile would lengthen a line after another tile of the rack has done so
    ANCHORED = 7  # the tile makes a line with a tile on the board and an unseen card
    PAIR = 8  # two tiles make a line with an unseen card
    ANCHORED_PAIR = 9  # two tiles make a line with a tile on the board
    THREE = 10  # three tiles make a line
    JOKER = 11
    TWO_JOKERS = 12


class Use(IntEnum):
    """The situation in which a rack is evaluated. Each has its own weights."""

    KEPT_AFTER_PLAY = 0
    KEPT_AFTER_SWAP = 1  # for a player who could not play; a free swap uses KEPT_AFTER_PLAY
    TO_MOVE = 2  # a whole rack, before its opening draw
    WAITING = 3  # the rack of the next seat; the seats after it have the values 4 and 5


USES = Use.WAITING + 3
STAGES = (0, 1, 4, 9, 17, 27, 50)  # the fewest tiles in the box at each stage of a game
# The stage for each number of tiles in the box.
STAGE = np.searchsorted(STAGES, np.arange(128), side="right") - 1


def _read_weights() -> Array:
    weights = np.zeros((3, USES, len(STAGES), len(Feature)), np.float32)
    for key, row in json.loads(FILE.read_text("utf-8"))["weights"].items():
        players, use, stage = map(int, key.split())
        weights[players - 2, use, stage] = row
    return weights


WEIGHTS = _read_weights()
