"""The cache of reviews, each stored as JSON under the receipt of the game that was reviewed.

This module only stores and fetches the text. `analysis.review_history` reads and checks it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ginnykub.archive.derived.schema import GRADED_GAMES, misshapen_tables, repair_tables
from ginnykub.archive.log.bulk_reading import numbers_of, read_games
from ginnykub.archive.log.connection import AMONG, Connection, json_list
from ginnykub.archive.log.store import Log, StoredRows
from ginnykub.workers import batches

# Partial reviews have a table of their own, because earlier releases read the other one too.
WHOLE, PARTIAL = "derived.reviews", "derived.partial_reviews"
REVIEWED_GAMES_PER_READ = 200  # few, because reviews are large
_SAME_SETTINGS = "engine = ? AND effort = ? AND seed = ?"


class ReviewSettings(NamedTuple):
    """Everything besides the game that decides the result of a review."""

    engine: int
    effort: str
    seed: str


class ReviewRow(NamedTuple):
    """A cached review. A partial one was interrupted, or was asked for a single turn."""

    receipt: str
    settings: ReviewSettings
    is_whole: bool
    text: str


class GameReviews(NamedTuple):
    """A stored game, with the cached reviews of its present state and of its earlier ones."""

    game: StoredRows
    reviews: list[ReviewRow]  # in the order in which they were saved


def load(log: Log, ids: Sequence[str]) -> Iterator[GameReviews]:
    """Yield each of these games with its cached reviews. Ids that are not stored are skipped."""
    for batch in batches(ids, REVIEWED_GAMES_PER_READ):
        with log.reading() as connection:
            games = read(connection, batch)
        yield from games


def read(connection: Connection, ids: Sequence[str]) -> list[GameReviews]:
    """Return one batch of games with their cached reviews, using an open connection."""
    games = read_games(connection, numbers_of(connection, ids))
    game_of = {row.hash: game.head.id for game in games for row in game.rows}
    reviews = defaultdict(list)
    connection.execute("SET memory_limit = '640MB'")  # DuckDB reads 2,048 reviews at a time
    for table in _usable(connection, WHOLE, PARTIAL):
        query = f"FROM {table} WHERE receipt IN {AMONG} ORDER BY rowid"
        for receipt, *settings, text in connection.execute(
            query, [json_list([*game_of])]
        ).fetchall():
            row = ReviewRow(receipt, ReviewSettings(*settings), table == WHOLE, text or "")
            reviews[game_of[receipt]].append(row)
    return [GameReviews(game, reviews[game.head.id]) for game in games]


def save(log: Log, game_id: str, row: ReviewRow) -> None:
    """Cache a review in place of any earlier one with the same receipt and settings."""
    key, table = [row.receipt, *row.settings], WHOLE if row.is_whole else PARTIAL
    with log.writing() as connection:
        repair_tables(connection)
        for each in {table, PARTIAL}:
            connection.execute(f"DELETE FROM {each} WHERE receipt = ? AND {_SAME_SETTINGS}", key)
        connection.execute(f"INSERT INTO {table} VALUES (?, ?, ?, ?, ?)", [*key, row.text])
        if row.is_whole:
            query = f"UPDATE {GRADED_GAMES} SET checksum = NULL WHERE game_id = ?"
            connection.execute(query, [game_id])


def clean_up(log: Log, broken: Sequence[ReviewRow], engine: int) -> None:
    """Delete the `broken` reviews, and whatever else in the cache can never be used again."""
    with log.writing() as connection:
        for row in broken:
            connection.execute(
                f"DELETE FROM {WHOLE if row.is_whole else PARTIAL} "
                "WHERE receipt = ? AND coalesce(review::VARCHAR, '') = ? "
                "AND (engine, effort, seed) IS NOT DISTINCT FROM (?, ?, ?)",
                [row.receipt, row.text, *row.settings],
            )
        query = (
            f"DELETE FROM {PARTIAL} WHERE engine < ? OR receipt NOT IN (SELECT hash FROM events)"
        )
        connection.execute(query, [engine])
        for table in ("decisions", "carried", "grades"):  # only release 1.1.0 used these
            connection.execute(f"DROP TABLE IF EXISTS derived.{table}")


def reviewed_ids(log: Log) -> list[str]:
    """Return the ids of the games that have a cached review or rows in the `reviews` view."""
    with log.reading() as connection:
        sources = [
            f"SELECT game_id FROM catalogue SEMI JOIN {table} USING (receipt)"
            for table in _usable(connection, WHOLE, PARTIAL)
        ]
        sources += [f"SELECT game_id FROM {table}" for table in _usable(connection, GRADED_GAMES)]
        ids = (row[0] for query in sources for row in connection.execute(query).fetchall())
        return list(dict.fromkeys(ids))


def unreviewed_ids(log: Log, settings: ReviewSettings, simulated: bool) -> list[str]:
    """Return the ids of the games whose present state has no whole review with these settings.

    Void games are left out, and so are simulated games unless `simulated` is true.
    """
    with log.reading() as connection:
        rows = connection.execute(
            f"SELECT game_id FROM heads ANTI JOIN (FROM {WHOLE} WHERE {_SAME_SETTINGS}) "
            "USING (receipt) WHERE kind != 'void' AND (kind != 'simulated' OR ?) "
            "ORDER BY game_number",
            [*settings, simulated],
        ).fetchall()
    return [game_id for (game_id,) in rows]


def cached_efforts(log: Log, engine: int, seed: int) -> dict[str, list[str]]:
    """Return, for each receipt, the efforts at which a whole review of it is cached."""
    with log.reading() as connection:
        query = (
            f"SELECT receipt, list(effort) FROM {WHOLE} WHERE engine = ? AND seed = ? GROUP BY 1"
        )
        return dict(connection.execute(query, [engine, str(seed)]).fetchall())


def _usable(connection: Connection, *tables: str) -> list[str]:
    """Return the given tables, less any that is missing (as in an older archive) or altered."""
    misshapen = misshapen_tables(connection)
    return [table for table in tables if table not in misshapen]
