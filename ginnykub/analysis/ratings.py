"""Plackett-Luce ratings, on a scale where everyone starts at 1500."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from openskill.models import PlackettLuce

_MOST_POINTS = 400  # the most ratings to return for one player


def ratings_from(results: Iterable[tuple[Any, ...]]) -> dict[str, list[tuple[int, float]]]:
    """Return each player's rating history, as pairs of a game's number and the rating after it.

    Each result is a row of a game, a player and their points, and the rows of one game must be next
    to each other. A long history is thinned out, but always keeps its last rating.
    """
    model = PlackettLuce(mu=1500, sigma=200, beta=200, tau=4)
    current: dict[str, Any] = {}
    lines: dict[str, list[tuple[int, float]]] = {}
    for number, (_, rows) in enumerate(groupby(results, itemgetter(0)), 1):
        scores = {player: float(score) for _, player, score in rows}
        if len(scores) > 1:
            teams = [[current.get(player) or model.rating()] for player in scores]
            rated = model.rate(teams, scores=list(scores.values()))
            for player, (rating,) in zip(scores, rated, strict=True):
                current[player] = rating
                lines.setdefault(player, []).append((number, round(rating.mu, 1)))
    return {name: line[:: -(len(line) // _MOST_POINTS + 1)][::-1] for name, line in lines.items()}
