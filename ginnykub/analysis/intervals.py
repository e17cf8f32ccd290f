"""95% confidence intervals for the results of a simulation.

Games that share a deal are not independent, so each deal counts as one observation.
"""

from functools import cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_NORMAL_95 = 1.96


class _Spread(NamedTuple):
    error: float  # the standard error of the mean
    deals: int


@cache
def student_95(degrees: int) -> float:
    """Return the two-sided 95% critical value of Student's t for these degrees of freedom.

    It is found by integration: with t = sqrt(degrees) * tan(angle), the density of the angle is
    proportional to cos(angle) ** (degrees - 1).
    """
    angles = np.linspace(0, min(np.pi / 2, 10 / degrees**0.5), 10_001)
    density = np.cos((angles[:-1] + angles[1:]) / 2) ** (degrees - 1)
    angle = np.interp(0.95, density.cumsum() / density.sum(), angles[1:])
    return float(degrees**0.5 * np.tan(angle))


def mean_interval(values: NDArray[Any], games_per_deal: int) -> tuple[float, float] | None:
    """Return the 95% interval for the mean of `values`, which has one value for each game.

    Return None if there are fewer than two complete deals.
    """
    if not (spread := _spread(values, games_per_deal)):
        return None
    mean, half = float(values.mean()), student_95(spread.deals - 1) * spread.error
    return round(mean - half, 2), round(mean + half, 2)


def rate_interval(wins: NDArray[Any], games_per_deal: int) -> tuple[float, float] | None:
    """Return the 95% interval for a win rate, or None with fewer than two complete deals.

    It is Wilson's interval for the number of independent games that would give the same error.
    """
    if not (spread := _spread(wins, games_per_deal)):
        return None
    rate = float(wins.mean())
    if spread.error > 1e-9:
        pull = (student_95(spread.deals - 1) * spread.error) ** 2 / (rate * (1 - rate))
    else:  # every deal had the same result, so there is no spread: count each deal as one game
        pull = _NORMAL_95**2 / spread.deals
    half = (pull * rate * (1 - rate) + pull**2 / 4) ** 0.5
    low, high = ((rate + pull / 2 + side) / (1 + pull) for side in (-half, half))
    return round(low, 4), round(high, 4)


def share_interval(
    parts: NDArray[Any], wholes: NDArray[Any], games_per_deal: int
) -> tuple[float, float] | None:
    """Return the 95% interval for `sum(parts) / sum(wholes)`, given both numbers for each game.

    It is the usual interval for a ratio of means. Return None with fewer than two complete deals.
    """
    share = float(parts.sum() / wholes.sum())
    if not (spread := _spread((parts - share * wholes) / wholes.mean(), games_per_deal)):
        return None
    half = student_95(spread.deals - 1) * spread.error
    return round(max(0.0, share - half), 4), round(min(1.0, share + half), 4)


def _spread(values: NDArray[Any], games_per_deal: int) -> _Spread | None:
    """Return the standard error of the mean over deals, or None with fewer than two complete deals.

    An incomplete last deal is part of the mean, so it is counted in the error too.
    """
    if len(values) < 2 * games_per_deal:
        return None
    by_deal = np.add.reduceat(values - values.mean(), np.arange(0, len(values), games_per_deal))
    deals = len(by_deal)
    return _Spread(float(by_deal.std(ddof=1) * deals**0.5 / len(values)), deals)
