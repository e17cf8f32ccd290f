"""The games that count in a league, as temporary tables that the league and insights both read."""

from typing import Any

from ginnykub.analysis.league_filters import Filters, choose_games
from ginnykub.archive import aliases
from ginnykub.archive.derived.queries import ask
from ginnykub.archive.log.connection import Connection, script
from ginnykub.archive.log.store import Log
from ginnykub.errors import NotFoundError, did_you_mean

Rows = list[dict[str, Any]]
# This condition limits a query to the player whose key is $1. If that is null, all rows pass.
MINE = "($1::VARCHAR IS NULL OR key = $1)"
# One row for each player of each chosen game that does not count, with the reason.
_FIND_LEFT_OUT = """
    CREATE TEMP TABLE left_out AS
    WITH keyed AS (
        SELECT game_id, coalesce(a.player_key, r.player_key) AS key
        FROM derived.results AS r LEFT JOIN alias_keys AS a ON a.alias_key = r.player_key
        WHERE game_id IN (SELECT game_id FROM chosen)
    ),
    merged AS (SELECT game_id FROM keyed GROUP BY 1 HAVING count(DISTINCT key) < count(*))
    SELECT game_id, key, coalesce(
        l.reason,
        if(date IS NULL AND ?, 'undated', NULL),
        if(game_id IN (FROM merged), 'one player twice', NULL)
    ) AS why
    FROM chosen JOIN keyed USING (game_id) LEFT JOIN derived.left_out AS l USING (game_id)
    WHERE why IS NOT NULL"""
_LEFT_OUT = f"""
    SELECT why AS reason, count(DISTINCT game_id) AS games FROM left_out WHERE {MINE}
    GROUP BY 1 ORDER BY games DESC, reason"""
_HAS_ANY_GAME = """
    SELECT 1 FROM derived.results AS r LEFT JOIN alias_keys AS a ON a.alias_key = r.player_key
    WHERE coalesce(a.player_key, r.player_key) = $1 LIMIT 1"""
_REASONS = {
    "under way": "still under way",
    "stopped": "stopped at a play whose square is taken or off the board",
    "no turns": "ended with no turns and no totals",
    "fork": "forked from another game",
    "undated": "with no date",
    "one player twice": "with the same player in two seats",
}


class LeagueGames:
    """The games that pass the filters and count, and their players.

    Making one creates the temporary tables `chosen`, `picked` and `left_out`, and those in
    `sql/entries.sql`.
    """

    def __init__(
        self, connection: Connection, filters: Filters, table_counts: bool = False
    ) -> None:
        self._connection, self._filters = connection, filters
        choose_games(connection, filters)
        connection.execute(_FIND_LEFT_OUT, [bool(filters.since or filters.until)])
        connection.execute("DELETE FROM chosen WHERE game_id IN (SELECT game_id FROM left_out)")
        connection.execute(
            "CREATE TEMP TABLE picked AS "
            "SELECT game_id, game_number, date, layout, ? AS table_counts FROM chosen",
            [table_counts],
        )
        connection.execute(script("entries"))
        # The name of each player, by their key.
        self.names = dict(ask(connection, "SELECT DISTINCT key, player FROM entries").rows)

    def require_player(self, key: str | None) -> None:
        """Raise `NotFoundError` if the filters name a player, and this key has no game here."""
        if (player := self._filters.player) and key not in self.names:
            known = list(self.names.values())[:50]
            hint = did_you_mean(player, known) if known else ""
            if ask(self._connection, _HAS_ANY_GAME, key).rows:
                hint = "Widen the filters. Simulated games count only when they are asked for."
            hint = left_out_text(self.left_out(key)) or hint
            raise NotFoundError(f"{player!r} has no finished game here. {hint}".strip())

    def left_out(self, key: str | None) -> Rows:
        """Count the games that were left out for each reason, of one player or of everyone."""
        return ask(self._connection, _LEFT_OUT, key).objects()

    def with_repeated_player(self) -> list[str]:
        """Return the ids of the games that were left out since two seats have the same player."""
        query = "SELECT DISTINCT game_id FROM left_out WHERE why = 'one player twice' ORDER BY 1"
        return [game for (game,) in ask(self._connection, query).rows]


def key_of_player(log: Log, filters: Filters) -> str | None:
    """Return the key of the player whom the filters name, after aliases, or None if they do not."""
    return aliases.resolver(log)(filters.player) if filters.player else None


def left_out_text(left_out: Rows) -> str:
    """Say how many games were left out and why, or return an empty string if none were."""
    parts = [
        f"{row['games']:,} game{'s' * (row['games'] != 1)} {_REASONS[row['reason']]}"
        for row in left_out
    ]
    return f"Left out: {'; '.join(parts)}." if parts else ""
