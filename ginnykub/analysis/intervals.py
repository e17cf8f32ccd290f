"""95% intervals for a simulation. The games of one deal are not independent: a deal is the unit."""

from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.layout import Array

_NORMAL_95 = 1.96


class _Spread(NamedTuple):
    error: float  # the standard error of the mean
    deals: int


def student_95(freedom: int) -> float:
    """The value that Student's t stays within, on either side, 95% of the time.

    With t = sqrt(freedom) * tan(angle), the angle's density is cos(angle) ** (freedom - 1).
    """
    angles = np.linspace(0, min(np.pi / 2, 10 / freedom**0.5), 10_001)
    density = np.cos((angles[:-1] + angles[1:]) / 2) ** (freedom - 1)
    angle = np.interp(0.95, density.cumsum() / density.sum(), angles[1:])
    return float(freedom**0.5 * np.tan(angle))


def mean_interval(values: Array, games_a_deal: int) -> tuple[float, float] | None:
    """For the mean of a value for each game. None with fewer than two whole deals."""
    if not (spread := _spread(values, games_a_deal)):
        return None
    mean, half = float(values.mean()), student_95(spread.deals - 1) * spread.error
    return round(mean - half, 2), round(mean + half, 2)


def rate_interval(wins: Array, games_a_deal: int) -> tuple[float, float] | None:
    """Wilson's interval, for as many independent games as would give the same error."""
    if not (spread := _spread(wins, games_a_deal)):
        return None
    rate = float(wins.mean())
    if spread.error > 1e-9:
        pull = (student_95(spread.deals - 1) * spread.error) ** 2 / (rate * (1 - rate))
    else:  # every deal went alike, so there is no spread to estimate: each counts as one game
        pull = _NORMAL_95**2 / spread.deals
    half = (pull * rate * (1 - rate) + pull**2 / 4) ** 0.5
    low, high = ((rate + pull / 2 + side) / (1 + pull) for side in (-half, half))
    return round(low, 4), round(high, 4)


def _spread(values: Array, games_a_deal: int) -> _Spread | None:
    """A last deal that lacks some of its games is in the mean, so its luck is in the error too."""
    if len(values) < 2 * games_a_deal:
        return None
    by_deal = np.add.reduceat(values - values.mean(), np.arange(0, len(values), games_a_deal))
    deals = len(by_deal)
    return _Spread(float(by_deal.std(ddof=1) * deals**0.5 / len(values)), deals)
