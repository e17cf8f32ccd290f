"""Plackett-Luce ratings, on a scale where everyone starts at 1500."""

from collections.abc import Iterable
from itertools import groupby
from operator import itemgetter
from typing import Any

from openskill.models import PlackettLuce

_MOST_POINTS = 400  # in one player's line of ratings


def ratings_from(results: Iterable[tuple[Any, ...]]) -> dict[str, list[tuple[int, float]]]:
    """Each player's rating after the league's nth game. A long line is thinned, and keeps its end.

    A result is a game, a player and their points, and those of one game come together.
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
