"""The league: standings, ratings, head to head and form, from queries over the views."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date
from itertools import groupby
from operator import itemgetter
from typing import Any

from openskill.models import PlackettLuce

from ginnykub.analysis.league_filters import Filters, choose_games
from ginnykub.archive import aliases
from ginnykub.archive.connection import script
from ginnykub.archive.log import Log
from ginnykub.archive.queries import ask
from ginnykub.archive.schema import reading_views
from ginnykub.engine.effort import ENGINE
from ginnykub.errors import NotFoundError, did_you_mean

Rows = list[dict[str, Any]]
_MOST_POINTS = 400  # in one player's line of ratings
_MINE = "($1::VARCHAR IS NULL OR key = $1)"
_ACCURACY = "round(sum(sound::INT * turns) / sum(turns), 3) AS accuracy"
_QUERIES = {
    "standings": f"""
        SELECT player, count(*) AS games, round(sum(win), 2) AS wins,
            round(avg(win), 3) AS win_rate, round(avg(points), 1) AS mean_score,
            round(avg(total), 1) AS mean_by_rules, any_value(accuracy) AS accuracy
        FROM entries
        LEFT JOIN (SELECT key, {_ACCURACY} FROM graded WHERE counts GROUP BY key) USING (key)
        WHERE $1::VARCHAR IS NULL OR game_id IN (SELECT game_id FROM entries WHERE key = $1)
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
        FROM graded WHERE counts AND {_MINE} GROUP BY ALL ORDER BY month, player""",
    "mistakes": f"""
        SELECT month, cause, sum(turns) AS turns
        FROM graded WHERE NOT sound AND {_MINE} GROUP BY ALL ORDER BY month, cause""",
    "best_turns": f"""
        SELECT e.player, score, play, t.game_id AS game, turn, date
        FROM turns AS t JOIN entries AS e ON e.game_id = t.game_id AND e.spelt = t.player
        WHERE kind = 'play' AND mark IS DISTINCT FROM 'uncertain' AND {_MINE}
            AND NOT EXISTS (FROM findings AS f WHERE f.game_id = t.game_id AND f.turn = t.turn
                AND code != 'wrong-score')
        ORDER BY score DESC, game_number, turn LIMIT 10""",
    "squares": f"""
        SELECT square, round(sum(p.points)) AS points
        FROM placements AS p JOIN entries AS e ON e.game_id = p.game_id AND e.spelt = p.player
        WHERE {_MINE} AND p.game_id IN (SELECT game_id FROM picked WHERE on_usual_board)
        GROUP BY square ORDER BY square""",
}
_OUTDATED = f"""
    WITH carried AS (FROM derived.carried ANTI JOIN derived.reviews USING (receipt)),
    old AS (SELECT receipt FROM derived.grades WHERE engine < {ENGINE})
    SELECT count(DISTINCT game_id)
    FROM picked JOIN derived.folds AS f USING (game_id) LEFT JOIN carried USING (game_id, receipt)
    WHERE coalesce(source, f.receipt) IN (FROM old)"""


@dataclass(frozen=True)
class League:
    """Scores, wins and ratings are by the rules with the table's decisions, or `as_written`."""

    games: int
    left_out: int  # unfinished games and forks
    player: str | None
    since: date | None
    until: date | None
    layout: str | None  # of the board that was played on the most
    ratings: dict[str, list[tuple[int, float]]]  # after the league's nth game
    standings: Rows
    head_to_head: Rows
    form: Rows
    mistakes: Rows
    best_turns: Rows
    squares: Rows
    as_written: bool = False
    other_winners: int = 0  # the games that the other count gives to someone else
    basis: str = ""  # in words: which games, and which count


def league_of(log: Log, filters: Filters, as_written: bool = False) -> League:
    """The views must be up to date."""
    key = aliases.resolved(log, filters.player) if filters.player else None
    with reading_views(log) as connection:
        choose_games(connection, filters)
        query = "SELECT layout FROM chosen WHERE counted GROUP BY 1 ORDER BY count(*) DESC, 1"
        layout = next((row[0] for row in ask(connection, query).rows), None)
        connection.execute(
            "CREATE TEMP TABLE picked AS SELECT game_id, game_number, date, "
            "layout = ? AS on_usual_board, ? AS as_written FROM chosen WHERE counted",
            [layout, as_written],
        )
        connection.execute(script("league"))
        names = dict(ask(connection, "SELECT DISTINCT key, player FROM entries").rows)
        if filters.player and key not in names:
            hint = did_you_mean(filters.player, list(names.values())[:50]) if names else ""
            raise NotFoundError(f"{filters.player!r} has no finished game here. {hint}".strip())
        tables = {name: ask(connection, query, key).objects() for name, query in _QUERIES.items()}
        query = "SELECT game_number, player, points FROM entries ORDER BY date NULLS FIRST, 1, 2"
        results = ask(connection, query).rows
        query = (
            "SELECT count(DISTINCT game_id), count(DISTINCT game_id) FILTER (counts_differ) "
            f"FROM entries WHERE {_MINE}"
        )
        games, other_winners = ask(connection, query, key).rows[0]
        left_out = ask(connection, "SELECT count(*) FROM chosen WHERE NOT counted").rows[0][0]
        outdated = ask(connection, _OUTDATED).rows[0][0]
    basis = [
        filters.in_words(),
        _count_in_words(as_written, other_winners),
        _age_in_words(outdated),
    ]
    ratings: dict[str, list[tuple[int, float]]] = {}
    for number, player, rating in _ratings(results):
        ratings.setdefault(player, []).append((number, rating))
    for row in tables["standings"]:
        row["rating"] = round(ratings[row["player"]][-1][1]) if row["player"] in ratings else None
    thinned = {
        name: line[:: -(len(line) // _MOST_POINTS + 1)][::-1] for name, line in ratings.items()
    }
    return League(
        games=games,
        left_out=left_out,
        player=names.get(key),
        since=filters.since,
        until=filters.until,
        layout=layout,
        ratings=thinned,
        as_written=as_written,
        other_winners=other_winners,
        basis=" ".join(filter(None, basis)),
        **tables,
    )


def _age_in_words(outdated: int) -> str:
    games = "1 game" if outdated == 1 else f"{outdated} games"
    text = (
        f"The grades of {games} are an older release's, and less sure. Analyse again to renew them."
    )
    return text if outdated else ""


def _count_in_words(as_written: bool, other_winners: int) -> str:
    count, other = ("as written", "By the rules") if as_written else ("by the rules", "As written")
    text = f"Results are {count}, with the table's decisions, penalties and bonuses."
    if other_winners:
        games = "1 game has" if other_winners == 1 else f"{other_winners:,} games have"
        text += f" {other}, {games} another winner."
    return f"{text} Single turns and squares are scored by the rules." if as_written else text


def _ratings(results: list[tuple[Any, ...]]) -> Iterator[tuple[int, str, float]]:
    """Plackett-Luce ratings, on a scale where everyone starts at 1500."""
    model = PlackettLuce(mu=1500, sigma=200, beta=200, tau=4)
    current: dict[str, Any] = {}
    for number, (_, rows) in enumerate(groupby(results, itemgetter(0)), 1):
        scores = {player: float(score) for _, player, score in rows}
        if len(scores) > 1:
            teams = [[current.get(player) or model.rating()] for player in scores]
            rated = model.rate(teams, scores=list(scores.values()))
            for player, (rating,) in zip(scores, rated, strict=True):
                current[player] = rating
                yield number, player, round(rating.mu, 1)
