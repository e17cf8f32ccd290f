"""The luck of the draw: the top score of the rack drawn, against that of the average draw."""

import numpy as np

from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.listing import top_scores
from ginnykub.game.dealer import SeatView
from ginnykub.rules.tiles import Tiles, without


def luck_of(view: SeatView, kept: Tiles, samples: int, seed: int) -> float:
    drawn = without(view.rack, kept)
    if not drawn:
        return 0.0
    pool = np.tile(cards_of((*view.unseen(), *drawn)), (samples, 1))
    racks = np.tile(cards_of((*drawn, *without(view.rack, drawn))), (samples + 1, 1))
    racks[1:, : len(drawn)] = np.random.default_rng(seed).permuted(pool, axis=1)[:, : len(drawn)]
    scores = top_scores(view.position, racks)
    return round(float(scores[0] - scores[1:].mean()), 1)
