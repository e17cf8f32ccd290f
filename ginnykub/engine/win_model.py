"""Predicts the final margin and the chance of winning from where a short playout stopped.

Each player's final total is taken as their total so far, plus the worth of their rack and of their
place in the round, plus Gumbel noise that grows with the box. `benchmarks/fit_model.py` fits them.
"""

import json
from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.kernel.weights import FILE

_NO_NOISE = 1e-3  # the scale of the noise in a finished game: tiny, but safe to divide by


class Noise(NamedTuple):
    """How much a final total varies around its expected value."""

    at_the_end: float  # the square of the noise's scale when the box is empty
    per_tile: float  # what each tile in the box adds to that square


NOISE = {int(n): Noise(*row) for n, row in json.loads(FILE.read_text("utf-8"))["noise"].items()}


def expected_totals(outcomes: Array, players: int, noise: Noise) -> tuple[Array, Array]:
    """Return each seat's expected final total and the scale of the noise, for each outcome."""
    totals = outcomes["totals"][:, :players] + outcomes["worth"][:, :players]
    scale = np.sqrt(noise.at_the_end + noise.per_tile * outcomes["box"][:, None])
    return totals, np.where(outcomes["over"][:, None], _NO_NOISE, scale)


def margins_and_chances(outcomes: Array, players: int, seat: int) -> tuple[Array, Array]:
    """Return a seat's expected margin and its chance of winning, for each outcome.

    The margin is its lead over the best of the other players.
    """
    totals, scale = expected_totals(outcomes, players, NOISE[players])
    scaled = totals / scale
    best_other = np.logaddexp.reduce(np.delete(scaled, seat, axis=1), axis=1)
    lead = scaled[:, seat] - best_other
    chances = 0.5 + 0.5 * np.tanh(lead / 2)  # the logistic function, in a form that cannot overflow
    return lead * scale[:, 0], chances
