"""What a rack's features are worth, in points of final margin. See `benchmarks/fit_model.py`."""

import json
from enum import IntEnum
from pathlib import Path

import numpy as np

from ginnykub.engine.kernel.layout import Array

FILE = Path(__file__).parent.parent / "fitted.json"


class Feature(IntEnum):
    """Something about one, two or three tiles of a rack. Most are measured in points."""

    ALWAYS = 0  # of any rack, and so the worth of the turn to move
    TILE = 1
    TILE_VALUE = 2
    PARTNERS = 3  # unseen cards that could share a line with the tile
    LENGTHENS = 4  # the tile lengthens a line
    FOLLOWS_UNSEEN = 5  # it does so after an unseen card has
    FOLLOWS_OWN = 6  # or after another tile of the rack
    ANCHORED = 7  # it makes a line with a tile on the board and an unseen card
    PAIR = 8  # two tiles make a line with an unseen card
    ANCHORED_PAIR = 9  # or with a tile on the board
    THREE = 10  # three tiles make a line
    JOKER = 11
    TWO_JOKERS = 12


class Use(IntEnum):
    """Whose tiles are weighed."""

    KEPT_AFTER_PLAY = 0
    KEPT_AFTER_SWAP = 1  # by one who could not play; a free swap is weighed as a play is
    TO_MOVE = 2  # a whole rack, before its opening draw
    WAITING = 3  # the rack of the next seat; later ones follow


USES = Use.WAITING + 3
STAGES = (0, 1, 4, 9, 17, 27, 50)  # the fewest tiles in the box at each stage of a game
STAGE = np.searchsorted(STAGES, np.arange(128), side="right") - 1  # by the tiles in the box


def _read() -> Array:
    weights = np.zeros((3, USES, len(STAGES), len(Feature)), np.float32)
    for key, row in json.loads(FILE.read_text("utf-8"))["weights"].items():
        players, use, stage = map(int, key.split())
        weights[players - 2, use, stage] = row
    return weights


WEIGHTS = _read()
