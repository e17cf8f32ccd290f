"""What the end of a short playout promises: the final margin and the chance of winning.

Each player's final total is taken as their total so far, plus allowances for jokers held and for
moving soon, plus Gumbel noise that grows with the box. `benchmarks/fit_win_model.py` fits them.
"""

from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.kernel.playouts import BOX, JOKERS, OVER, TO_MOVE, TOTALS


class Model(NamedTuple):
    joker: float  # points for each joker held
    tempo: float  # points lost for each turn that one must wait
    noise: float  # its scale, squared, with an empty box
    noise_a_tile: float  # what each tile in the box adds to that


MODELS = {
    2: Model(joker=45.8, tempo=25.3, noise=1330.0, noise_a_tile=269.0),
    3: Model(joker=48.9, tempo=15.0, noise=795.0, noise_a_tile=144.0),
    4: Model(joker=45.9, tempo=12.0, noise=1070.0, noise_a_tile=107.0),
}


def prospects(outcomes: Array, players: int, model: Model) -> tuple[Array, Array]:
    """For each outcome, each seat's expected total and the scale of the noise."""
    going = 1 - outcomes[:, OVER, None]
    wait = (np.arange(players) - outcomes[:, TO_MOVE, None]) % players
    allowance = model.joker * outcomes[:, JOKERS : JOKERS + players] - model.tempo * wait
    scale = np.sqrt(model.noise + model.noise_a_tile * outcomes[:, BOX, None])
    return outcomes[:, TOTALS : TOTALS + players] + going * allowance, np.where(going, scale, 1e-3)


def outlook(outcomes: Array, players: int, seat: int) -> tuple[Array, Array]:
    """For each outcome, a seat's expected margin over the best other player, and its chance."""
    totals, scale = prospects(outcomes, players, MODELS[players])
    scaled = totals / scale
    lead = scaled[:, seat] - np.logaddexp.reduce(np.delete(scaled, seat, axis=1), axis=1)
    return lead * scale[:, 0], 0.5 + 0.5 * np.tanh(lead / 2)
