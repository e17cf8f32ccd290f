"""A player's luck over their games, beside their skill."""

from ginnykub.analysis.insights.player_games import PlayerGames
from ginnykub.analysis.insights.progress import LEAST_GAMES, interval_of_mean
from ginnykub.analysis.insights.results import GameLuck, Luck
from ginnykub.messages import counted


def luck_over(own: PlayerGames) -> Luck | None:
    """Sum up the games whose margin is split into skill and luck, or return None if none is."""
    games = own.where(own["is_split"])
    skill, luck = games.mean("skill"), games.mean("luck")
    if skill is None or luck is None:
        return None
    interval = interval_of_mean(games["luck"]) if len(games) > 1 else None
    verdict = (
        f"Against the opponent with the highest total, your decisions {_gained(skill)} a game, "
        f"and luck {_gained(luck)} a game (from {counted(len(games), 'game')} with every rack "
        "known)."
    )
    if interval and len(games) >= LEAST_GAMES and interval[0] <= 0 <= interval[1]:
        verdict += " That much luck is ordinary."
    parts = zip(games["game_id"], games["skill"].tolist(), games["luck"].tolist(), strict=True)
    return Luck(len(games), skill, luck, interval, verdict, tuple(GameLuck(*p) for p in parts))


def _gained(points: float) -> str:
    return f"{'cost' if round(points) < 0 else 'gained'} you {counted(abs(round(points)), 'point')}"
