"""What a player's reviews show: where their points go, by cause and by stage of the game."""

from collections import defaultdict

from ginnykub.analysis.causes import CAUSES
from ginnykub.analysis.insights.player_games import STAGES, PlayerGames
from ginnykub.analysis.insights.progress import losses_by_game, trend_of, window_for
from ginnykub.analysis.insights.results import CostlyTurn, Habit, Losses, StageLoss
from ginnykub.analysis.league_games import MINE
from ginnykub.archive.derived.queries import ask
from ginnykub.archive.log.connection import Connection
from ginnykub.engine.effort import ENGINE
from ginnykub.messages import counted

# The costliest turns, by the player's key, whether the game is with racks, and the cause.
CostlyTurns = dict[tuple[str, bool, str], list[CostlyTurn]]
_COSTLIEST = f"""
    SELECT key, d.with_racks, cause, game_id, turn, d.loss
    FROM decisions AS d JOIN player_games USING (game_id, spelt)
    WHERE counts AND is_recent AND cause IS NOT NULL AND {MINE}
    QUALIFY row_number() OVER (
        PARTITION BY key, d.with_racks, cause ORDER BY d.loss DESC, game_id, turn
    ) <= 10
    ORDER BY d.loss DESC, game_id, turn"""


def read_costly_turns(connection: Connection, key: str | None) -> CostlyTurns:
    """Return the costliest turns of each habit, of one player or, with no key, of all of them."""
    turns: CostlyTurns = defaultdict(list)
    for player, with_racks, cause, *turn in ask(connection, _COSTLIEST, key).rows:
        turns[player, with_racks, cause].append(CostlyTurn(*turn))
    return turns


def losses_of(own: PlayerGames, others: PlayerGames, costly: CostlyTurns) -> list[Losses]:
    """Return the figures of a player's games with racks, and of those without.

    The sort with more games comes first, and one with no reviewed game is left out.
    """
    found = []
    for with_racks in (True, False):
        mine, theirs = (
            games.where((games["decisions"] > 0) & (games["with_racks"] == with_racks))
            for games in (own, others)
        )
        if len(mine):
            found.append(_losses(with_racks, mine, theirs, costly))
    return sorted(found, key=lambda losses: -losses.games)


def _losses(with_racks: bool, own: PlayerGames, others: PlayerGames, costly: CostlyTurns) -> Losses:
    habits = [
        Habit(
            cause=key,
            name=cause.name,
            meaning=cause.meaning,
            points_per_game=own.mean(key) or 0.0,
            others=others.mean(key),
            turns=tuple(costly[own["key"][0], with_racks, key]),
        )
        for key, cause in CAUSES.items()
        if own[key].any()
    ]
    trend = trend_of(own["loss"] / own["decisions"])
    return Losses(
        with_racks=with_racks,
        games=len(own),
        others_games=others.count_games(),
        trend=trend.name,
        verdict=trend.verdict,
        window=window_for(len(own)),
        progress=losses_by_game(own),
        habits=tuple(sorted(habits, key=lambda habit: -habit.points_per_game)),
        stages=tuple(StageLoss(s, own.mean(s) or 0.0, others.mean(s)) for s in STAGES),
        basis=_basis(with_racks, own, others),
    )


def _basis(with_racks: bool, own: PlayerGames, others: PlayerGames) -> str:
    games = f"{counted(len(own), 'reviewed game')} with{'' if with_racks else 'out'} racks"
    if len(others):
        theirs = counted(others.count_games(), "game")
        parts = [f"Your figures rest on {games}, and the other players' on {theirs}."]
    else:
        parts = [f"Your figures rest on {games}. No other player has such a game to compare with."]
    if not with_racks:
        parts.append(
            "Without racks, a review sees only where the tiles were put and the ending, so the "
            "real losses are higher."
        )
    elif unseen := int(own["not_counted"].sum()):
        parts.append(f"They leave out {counted(unseen, 'turn')} that could not be judged in full.")
    efforts = sorted(set(own["effort"]))
    parts.append(f"Your games were reviewed at {' or '.join(efforts)} effort.")
    if len(efforts) > 1 or (own["engine"] < ENGINE).any():
        parts.append(
            "Mixed efforts, or reviews by an earlier release, can shift the figures. Review the "
            "games again to make them alike."
        )
    if (small := (own.mean("loss") or 0) - sum(own.mean(key) or 0 for key in CAUSES)) >= 0.5:
        parts.append(f"Turns graded best lose {small:.1f} points a game, and belong to no habit.")
    return " ".join(parts)
