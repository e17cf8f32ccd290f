"""The league: standings, ratings, head to head and form, from queries over the views."""

from dataclasses import dataclass, field
from datetime import date
from operator import itemgetter
from typing import NamedTuple

from ginnykub.analysis.league_filters import Filters
from ginnykub.analysis.league_games import MINE, LeagueGames, Rows, key_of_player, left_out_text
from ginnykub.analysis.ratings import ratings_from
from ginnykub.archive.derived.queries import ask
from ginnykub.archive.derived.schema import reading_views
from ginnykub.archive.log.connection import Connection, script
from ginnykub.archive.log.store import Log
from ginnykub.engine.effort import ENGINE

_LEAST_GAMES = 3  # the games that a player needs for a rank, unless nobody has played so many
# This condition limits a query to the games of the player whose key is $1, unless that is null.
_IN_MY_GAMES = "($1::VARCHAR IS NULL OR game_id IN (SELECT game_id FROM entries WHERE key = $1))"
_ACCURACY = "round(sum(is_accurate::INT * turns) / sum(turns), 4) AS accuracy"
_USUAL_BOARD = f"""
    SELECT layout, count(*) FROM picked WHERE {_IN_MY_GAMES}
    GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 1"""
_QUERIES = {
    "standings": f"""
        SELECT player, count(*) AS games, round(sum(win), 2) AS wins,
            round(avg(win), 4) AS win_rate, round(avg(points), 1) AS mean_score,
            round(avg(total), 1) AS mean_by_rules, any_value(accuracy) AS accuracy,
            coalesce(any_value(accuracy_games), 0) AS accuracy_games
        FROM entries LEFT JOIN (
            SELECT key, {_ACCURACY}, count(DISTINCT game_id) AS accuracy_games
            FROM graded WHERE counts AND {_IN_MY_GAMES} GROUP BY key
        ) USING (key)
        WHERE {_IN_MY_GAMES}
        GROUP BY player ORDER BY wins DESC, win_rate DESC, mean_score DESC, player""",
    "head_to_head": """
        SELECT a.player, b.player AS opponent, count(*) AS games,
            count(*) FILTER (a.points > b.points) AS ahead,
            count(*) FILTER (a.points < b.points) AS behind,
            round(avg(a.points - b.points), 1) AS mean_margin
        FROM entries AS a JOIN entries AS b USING (game_id)
        WHERE if($1::VARCHAR IS NULL, a.key < b.key, a.key = $1 AND b.key != $1)
        GROUP BY ALL ORDER BY games DESC, a.player, opponent""",
    "form": f"""
        SELECT player, month, {_ACCURACY}, sum(turns) AS unforced_turns
        FROM graded WHERE counts AND {MINE} GROUP BY ALL ORDER BY month, player""",
    "mistakes": f"""
        SELECT month, cause, sum(turns) AS turns
        FROM graded WHERE NOT is_accurate AND {MINE} GROUP BY ALL ORDER BY month, cause""",
    "costs": f"""
        WITH counted AS (
            FROM decisions JOIN entries USING (game_id, spelt) WHERE counts AND {MINE}
        ),
        sorts AS (
            SELECT with_racks, count(DISTINCT game_id) AS games,
                count(DISTINCT (game_id, key)) AS seats
            FROM counted GROUP BY 1
        )
        SELECT with_racks, cause, round(sum(loss) / seats, 1) AS points_per_game, games
        FROM counted JOIN sorts USING (with_racks) WHERE cause IS NOT NULL
        GROUP BY with_racks, cause, games, seats ORDER BY 1 DESC, 3 DESC, 2""",
    "best_turns": f"""
        SELECT e.player, score, play, t.game_id AS game, turn, date
        FROM derived.turns AS t LEFT JOIN derived.marks USING (game_id, turn)
        JOIN entries AS e ON e.game_id = t.game_id AND e.spelt = t.player
        WHERE kind = 'play' AND mark IS DISTINCT FROM 'uncertain' AND {MINE}
            AND NOT EXISTS (FROM findings AS f WHERE f.game_id = t.game_id AND f.turn = t.turn
                AND code != 'wrong-score')
            AND NOT EXISTS (FROM derived.hints AS h WHERE h.game_id = t.game_id AND h.turn = t.turn)
        ORDER BY score DESC, game_number, turn LIMIT 10""",
    "squares": f"""
        SELECT square, round(sum(p.points)) AS points
        FROM derived.placements AS p
        JOIN entries AS e ON e.game_id = p.game_id AND e.spelt = p.player
        WHERE {MINE} AND p.game_id IN (
            SELECT game_id FROM picked SEMI JOIN ({_USUAL_BOARD}) USING (layout)
        )
        GROUP BY square ORDER BY square""",
}
_RESULTS = f"""
    WITH latest AS (
        SELECT game_id, name, date, game_number, provisional, receipt FROM chosen
        WHERE {_IN_MY_GAMES} ORDER BY date DESC NULLS LAST, game_number DESC LIMIT $2
    )
    SELECT game_id AS game, name, latest.date, provisional, receipt,
        list({{player: player, points: points, won: win > 0}} ORDER BY points DESC, player)
            AS players
    FROM latest JOIN entries USING (game_id) GROUP BY ALL
    ORDER BY latest.date DESC NULLS LAST, any_value(latest.game_number) DESC"""
_OUTDATED = f"""
    SELECT count(*) FROM picked JOIN derived.graded_games USING (game_id)
    WHERE engine < {ENGINE} AND game_id IN (SELECT game_id FROM derived.graded_turns)
        AND {_IN_MY_GAMES}"""


@dataclass(frozen=True)
class LeagueSummary:
    """The league as plain data. The public `League` adds its displays, and documents each field."""

    games: int
    left_out: int
    player: str | None
    since: date | None
    until: date | None
    layout: str | None
    ratings: dict[str, list[tuple[int, float]]]
    standings: Rows
    head_to_head: Rows
    form: Rows
    mistakes: Rows
    best_turns: Rows
    squares: Rows
    as_written: bool = False
    other_winners: int = 0
    basis: str = ""
    results: Rows = field(default_factory=list)
    least_games: int = 1
    ranked: int = 0
    games_on_layout: int = 0
    left_out_because: Rows = field(default_factory=list)
    costs: Rows = field(default_factory=list)

    def left_out_text(self) -> str:
        """Say how many games were left out of the league, and why.

        Returns:
            A sentence such as "Left out: 2 games still under way.", or an empty string if no game
                was left out.
        """
        return left_out_text(self.left_out_because)


class Counting(NamedTuple):
    """The options that say how a league counts and lists its games."""

    table_counts: bool  # use the `table` totals in place of the `decided` ones
    least_games: int | None  # the games that a player needs for a rank; None for the default
    most_results: int | None  # the most games to list in `League.results`; None for all


def league_of(log: Log, filters: Filters, counting: Counting) -> LeagueSummary:
    """Return the league of the games that pass the filters. The views must be up to date.

    Raise `NotFoundError` if the filters name a player who has no game that counts.
    """
    key = key_of_player(log, filters)
    with reading_views(log) as connection:
        tables = _LeagueTables(connection, filters, counting)
        tables.games.require_player(key)
        return tables.league(key)


def league_and_players(log: Log, filters: Filters, counting: Counting) -> list[LeagueSummary]:
    """Return the whole league, followed by each player's own. The views must be up to date."""
    with reading_views(log) as connection:
        tables = _LeagueTables(connection, filters, counting)
        return [tables.league(key) for key in (None, *tables.games.names)]


class _LeagueTables:
    """Temporary tables of the games that count, with the ratings and ranks of the whole league."""

    def __init__(self, connection: Connection, filters: Filters, counting: Counting) -> None:
        self._connection, self._filters, self._counting = connection, filters, counting
        self.games = LeagueGames(connection, filters, counting.table_counts)
        connection.execute(script("league"))
        query = "SELECT game_number, player, points FROM entries ORDER BY date NULLS FIRST, 1, 2"
        self._ratings = ratings_from(ask(connection, query).rows)
        everyone = ask(connection, _QUERIES["standings"], None).objects()
        most_games = max((row["games"] for row in everyone), default=1)
        self._least_games = counting.least_games or min(_LEAST_GAMES, most_games)
        self._ranks = _ranks([row for row in everyone if row["games"] >= self._least_games])

    def league(self, key: str | None) -> LeagueSummary:
        """Return the league of the player with this name key, or the whole league if it is None."""
        connection, filters = self._connection, self._filters
        table_counts = self._counting.table_counts
        left_out = self.games.left_out(key)
        tables = {name: ask(connection, query, key).objects() for name, query in _QUERIES.items()}
        for row in tables["standings"]:
            line = self._ratings.get(row["player"])
            row["rating"] = round(line[-1][1]) if line else None
            row["rank"] = self._ranks.get(row["player"])
        query = (
            "SELECT count(DISTINCT game_id), count(DISTINCT game_id) FILTER (counts_differ) "
            f"FROM entries WHERE {MINE}"
        )
        games, other_winners = ask(connection, query, key).rows[0]
        layout, games_on_layout = next(iter(ask(connection, _USUAL_BOARD, key).rows), (None, 0))
        basis = [
            filters.in_words(),
            _counting_text(table_counts, other_winners),
            _outdated_grades_text(ask(connection, _OUTDATED, key).rows[0][0]),
            _repeated_players_text(self.games.with_repeated_player()),
        ]
        return LeagueSummary(
            games=games,
            left_out=sum(row["games"] for row in left_out),
            left_out_because=left_out,
            player=self.games.names.get(key),
            since=filters.since,
            until=filters.until,
            layout=layout,
            ratings=self._ratings,
            as_written=table_counts,
            other_winners=other_winners,
            basis=" ".join(filter(None, basis)),
            results=ask(connection, _RESULTS, key, self._counting.most_results).objects(),
            least_games=self._least_games,
            ranked=len(self._ranks),
            games_on_layout=games_on_layout,
            **tables,
        )


def _ranks(standings: Rows) -> dict[str, int]:
    """Rank the players by win rate, then wins, then mean score. Equal players share a rank."""
    merit = itemgetter("win_rate", "wins", "mean_score")
    first_with: dict[object, int] = {}
    for place, row in enumerate(sorted(standings, key=merit, reverse=True), 1):
        first_with.setdefault(merit(row), place)
    return {row["player"]: first_with[merit(row)] for row in standings}


def _repeated_players_text(games: list[str]) -> str:
    listed = ", ".join(games[:3]) + (f" and {len(games) - 3} more" if len(games) > 3 else "")
    return f"One player appears under two names in these games: {listed}." if games else ""


def _outdated_grades_text(outdated: int) -> str:
    games = "1 game" if outdated == 1 else f"{outdated} games"
    text = (
        f"The grades of {games} come from an older release, and are less reliable. Analyse again "
        "to renew them."
    )
    return text if outdated else ""


def _counting_text(table_counts: bool, other_winners: int) -> str:
    count = "that were written down" if table_counts else "that the rules give"
    other = "With the scores by the rules" if table_counts else "With the scores as written"
    text = f"Results use the scores {count}, with the table's decisions, penalties and bonuses."
    if other_winners:
        games = "1 game" if other_winners == 1 else f"{other_winners:,} games"
        text += f" {other}, {games} would have another winner."
    return f"{text} Single turns and squares are scored by the rules." if table_counts else text
