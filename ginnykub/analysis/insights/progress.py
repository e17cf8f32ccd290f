"""Whether a player is improving, judged by the points that they lose per decision."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ginnykub.analysis.insights.player_games import PlayerGames
from ginnykub.analysis.insights.results import GameLoss
from ginnykub.analysis.intervals import student_95

LEAST_GAMES = 6  # no trend is claimed from fewer games
_LEAST_WINDOW = 5  # the rolling mean covers this many games, or a tenth of them if that is more
_LEAST_FOR_A_MEAN = 3


class Trend(NamedTuple):
    """The direction of a player's losses, and a sentence or two about it."""

    name: str
    verdict: str


def window_for(games: int) -> int:
    return max(_LEAST_WINDOW, games // 10)


def losses_by_game(games: PlayerGames) -> tuple[GameLoss, ...]:
    """Return the loss per decision in each of one player's games, with a rolling mean."""
    losses, window, points = games["loss"] / games["decisions"], window_for(len(games)), []
    for at, loss in enumerate(losses):
        recent, mean, interval = losses[max(0, at + 1 - window) : at + 1], None, None
        if len(recent) >= _LEAST_FOR_A_MEAN:
            low, high = interval_of_mean(recent)
            mean, interval = round(float(recent.mean()), 1), (max(0.0, low), high)
        game_id, day, decisions = (games[name][at] for name in ("game_id", "date", "decisions"))
        points.append(
            GameLoss(game_id, day or None, int(decisions), round(float(loss), 1), mean, interval)
        )
    return tuple(points)


def interval_of_mean(values: NDArray[np.float64]) -> tuple[float, float]:
    """Return the 95% interval for the mean of two or more values."""
    mean = float(values.mean())
    half = student_95(len(values) - 1) * float(values.std(ddof=1)) / len(values) ** 0.5
    return round(mean - half, 1), round(mean + half, 1)


def trend_of(losses: NDArray[np.float64]) -> Trend:
    """Judge the losses per decision of a series of games, given oldest first.

    There is a trend if the 95% interval for the slope of a straight line through their logarithms
    leaves out 0, and the later half of the games differs from the earlier half in the same
    direction. A player who does not change is said to have one about one time in twenty.
    """
    count, early = len(losses), "It is too early to tell whether you are improving."
    if count < LEAST_GAMES:
        return Trend("unclear", f"{early} That takes at least {LEAST_GAMES} reviewed games.")
    logs = np.log1p(losses)  # losses are skewed, and vary most where they are largest
    order, centred = np.arange(count) - (count - 1) / 2, logs - logs.mean()
    slope = order @ centred / (order @ order)
    error = (((centred - slope * order) ** 2).sum() / (count - 2) / (order @ order)) ** 0.5
    half = count // 2
    before, after = round(losses[:half].mean(), 1), round(losses[-half:].mean(), 1)
    figures = (
        f"lost {before} points per decision in your first {half:,} games, "
        f"and {after} in your last {half:,}"
    )
    if abs(slope) <= student_95(count - 2) * error or slope * (after - before) <= 0:
        return Trend("unclear", f"{early} You {figures}, but single games vary too much.")
    if slope < 0:
        return Trend("improving", f"You are improving: you {figures}.")
    return Trend("worsening", f"You are losing more than you used to: you {figures}.")
