"""Gathering a player's insights from the archive's views, which must be up to date."""

from ginnykub.analysis.insights.findings import findings_from
from ginnykub.analysis.insights.habits import losses_of, read_costly_turns
from ginnykub.analysis.insights.luck import luck_over
from ginnykub.analysis.insights.player_games import read_player_games
from ginnykub.analysis.insights.results import PlayerInsights
from ginnykub.analysis.insights.scoring import scoring_of
from ginnykub.analysis.league_filters import Filters
from ginnykub.analysis.league_games import LeagueGames, key_of_player, left_out_text
from ginnykub.archive.derived.schema import reading_views
from ginnykub.archive.log.store import Log

_MIXED = "The games differ in board, house rules or number of players, which affects every figure."


def insights_of(log: Log, filters: Filters, last: int | None = None) -> list[PlayerInsights]:
    """Return the insights of the player whom the filters name, or of every player if they do not.

    With `last`, only that many of each player's latest games are theirs. Raise `NotFoundError` if
    the named player has no game that counts.
    """
    wanted = key_of_player(log, filters)
    with reading_views(log) as connection:
        games = LeagueGames(connection, filters)
        games.require_player(wanted)
        left_out = {key: games.left_out(key) for key in games.names if wanted in (None, key)}
        everyone = read_player_games(connection, last)
        costly = read_costly_turns(connection, wanted)
    found = []
    for key in left_out:
        is_own = everyone["key"] == key
        own, others = everyone.where(is_own & everyone["is_recent"]), everyone.where(~is_own)
        losses, scoring = losses_of(own, others, costly), scoring_of(own, others)
        latest = f"These are the latest of {is_own.sum():,}." if len(own) < is_own.sum() else ""
        mixed = _MIXED if len({*own["variant"], *others["variant"]}) > 1 else ""
        basis = [latest, left_out_text(left_out[key]), filters.in_words(), mixed]
        found.append(
            PlayerInsights(
                player=games.names[key],
                games=len(own),
                findings=findings_from(losses, scoring),
                trend=losses[0].trend if losses else "unclear",
                habits=losses[0].habits if losses else (),
                losses=tuple(losses),
                scoring=scoring,
                luck=luck_over(own),
                unreviewed=tuple(own["game_id"][own["lacks_review"]]),
                basis=" ".join(filter(None, basis)),
            )
        )
    return found
