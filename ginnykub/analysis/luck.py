"""The luck of the draw: the top score of the rack drawn, against that of the average draw."""

import numpy as np

from ginnykub.game.dealer import Sight
from ginnykub.rules.tiles import Tiles, without
from ginnykub.search.bridge import cards_of
from ginnykub.search.games import top_scores


def luck_of(sight: Sight, kept: Tiles, samples: int, seed: int) -> float:
    drawn = without(sight.rack, kept)
    if not drawn:
        return 0.0
    pool = np.tile(cards_of((*sight.unseen(), *drawn)), (samples, 1))
    racks = np.tile(cards_of((*drawn, *without(sight.rack, drawn))), (samples + 1, 1))
    racks[1:, : len(drawn)] = np.random.default_rng(seed).permuted(pool, axis=1)[:, : len(drawn)]
    scores = top_scores(sight.position, racks)
    return round(float(scores[0] - scores[1:].mean()), 1)
