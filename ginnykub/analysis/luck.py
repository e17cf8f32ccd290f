"""Measuring the luck of a draw, by comparing its top score with that of an average draw."""

import numpy as np

from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.listing import top_scores
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.tiles import Tiles, without


def luck_of(view: SeatView, kept: Tiles, samples: int, seed: int) -> float:
    """Return how many more points the rack can score now than it could after an average draw.

    `kept` has the tiles that were on the rack before the draw. The average is taken over `samples`
    random draws.
    """
    drawn = without(view.rack, kept)
    if not drawn:
        return 0.0
    pools = np.tile(cards_of((*view.unseen(), *drawn)), (samples, 1))
    other_draws = np.random.default_rng(seed).permuted(pools, axis=1)[:, : len(drawn)]
    # The first row is the real rack. In the others, the tiles drawn are replaced.
    racks = np.tile(cards_of((*drawn, *without(view.rack, drawn))), (samples + 1, 1))
    racks[1:, : len(drawn)] = other_draws
    scores = top_scores(view.position, racks)
    return round(float(scores[0] - scores[1:].mean()), 1)
