"""The figures on how a player scores, which need no review and no racks."""

from typing import NamedTuple

from ginnykub.analysis.insights.player_games import PlayerGames
from ginnykub.analysis.insights.results import Measure

_LEAST_GAMES = 6  # a figure from fewer games is never said to stand out
# Eight figures are compared at once, so it takes more than the usual two standard errors.
_STANDS_OUT = 3.5


class _Definition(NamedTuple):
    """A figure that is the sum of one column of `PlayerGames`, divided by the sum of another."""

    name: str
    amount: str
    per: str
    is_share: bool = False


_MEASURES = {
    "points": _Definition("Points per turn", "points", "turns"),
    "tiles": _Definition("Tiles laid per turn", "tiles", "seen_turns"),
    "swaps": _Definition("Turns swapped", "swaps", "seen_turns", is_share=True),
    "bonus": _Definition("Points from bonus squares", "bonus", "seen_points", is_share=True),
    "joker": _Definition("Points per play with a joker", "joker_points", "joker_plays"),
    "no joker": _Definition("Points per play without a joker", "plain_points", "plain_plays"),
    "reply": _Definition("Points scored by the next player in reply", "reply_points", "replies"),
    "last rack": _Definition("Points lost on the last rack", "last_rack_points", "last_racks"),
}


def scoring_of(own: PlayerGames, others: PlayerGames) -> tuple[Measure, ...]:
    """Return each figure that some game of the player shows, beside that of the other players."""
    measures = []
    for key, definition in _MEASURES.items():
        mine, theirs = (games.where(games[definition.per] > 0) for games in (own, others))
        if not len(mine):
            continue
        value, variance = _ratio(mine, definition)
        other, other_variance = _ratio(theirs, definition) if len(theirs) else (None, 0.0)
        stands_out = (
            other is not None
            and min(len(mine), theirs.count_games()) >= _LEAST_GAMES
            and abs(value - other) > _STANDS_OUT * (variance + other_variance) ** 0.5
        )
        digits = 3 if definition.is_share else 1
        measures.append(
            Measure(
                key=key,
                name=definition.name,
                is_share=definition.is_share,
                value=round(value, digits),
                games=len(mine),
                others=None if other is None else round(other, digits),
                others_games=theirs.count_games(),
                stands_out=stands_out,
            )
        )
    return tuple(measures)


def _ratio(games: PlayerGames, definition: _Definition) -> tuple[float, float]:
    """Return a figure and its variance, for which each player's game is one observation."""
    amounts, counts = games[definition.amount], games[definition.per]
    ratio = amounts.sum() / counts.sum()
    spread = ((amounts - ratio * counts) ** 2).sum() * len(games) / max(1, len(games) - 1)
    return float(ratio), float(spread / counts.sum() ** 2)
