"""Predicts the final margin and the chance of winning from where a short playout stopped.

Each player's final total is taken as their total so far, plus allowances for jokers held and for
moving soon, plus Gumbel noise that grows with the box. `benchmarks/fit_win_model.py` fits them.
"""

from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.layout import Array

_NO_NOISE = 1e-3  # the scale in a finished game: next to nothing, but safe to divide by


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


def expected_totals(outcomes: Array, players: int, model: Model) -> tuple[Array, Array]:
    """For each outcome, each seat's expected final total, and the scale of the noise."""
    over = outcomes["over"][:, None]
    turns_to_wait = (np.arange(players) - outcomes["to_move"][:, None]) % players
    allowance = model.joker * outcomes["jokers"][:, :players] - model.tempo * turns_to_wait
    totals = outcomes["totals"][:, :players] + np.where(over, 0.0, allowance)
    scale = np.sqrt(model.noise + model.noise_a_tile * outcomes["box"][:, None])
    return totals, np.where(over, _NO_NOISE, scale)


def margins_and_chances(outcomes: Array, players: int, seat: int) -> tuple[Array, Array]:
    """For each outcome, a seat's expected margin over the best other player, and its chance."""
    totals, scale = expected_totals(outcomes, players, MODELS[players])
    scaled = totals / scale
    best_other = np.logaddexp.reduce(np.delete(scaled, seat, axis=1), axis=1)
    lead = scaled[:, seat] - best_other
    chances = 0.5 + 0.5 * np.tanh(lead / 2)  # the logistic function, in a form that cannot overflow
    return lead * scale[:, 0], chances
