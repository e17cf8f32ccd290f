"""Which earlier review gives its grades to a game that has none as it now stands."""

from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.archive.derived.schema import FOLDS, misshapen_tables
from ginnykub.archive.log.connection import AMONG, Connection, insert, json_list
from ginnykub.archive.log.store import Log

CARRIED = "derived.carried"


class Candidate(NamedTuple):
    """A game at one receipt, and earlier receipts whose grades might hold for it."""

    number: int
    receipt: str
    sources: list[str]  # the latest first


class Carried(NamedTuple):
    game_id: str
    receipt: str
    source: str | None  # None: no earlier review is of the same decisions


def undecided(log: Log) -> list[Candidate]:
    """The games in the views that were added to since their review, and not looked at since."""
    query = f"""
        SELECT min(game_number), f.receipt, list(c.receipt ORDER BY seq DESC)
        FROM (
            FROM {FOLDS} ANTI JOIN derived.reviews USING (receipt)
            ANTI JOIN {CARRIED} USING (receipt) WHERE problem IS NULL AND NOT void
        ) AS f
        JOIN (FROM catalogue SEMI JOIN derived.reviews USING (receipt)) AS c USING (game_id)
        GROUP BY f.receipt ORDER BY 1"""
    with log.reading() as connection:
        return [Candidate(*row) for row in connection.execute(query).fetchall()]


def claimed(log: Log, game_id: str | None = None) -> list[Candidate]:
    """Each game that has grades carried over, with their source: of all games, or of one."""
    query = f"""
        SELECT min(game_number), c.receipt, list(DISTINCT source)
        FROM {CARRIED} AS c JOIN catalogue USING (game_id)
        WHERE source IS NOT NULL AND ($1::VARCHAR IS NULL OR game_id = $1)
        GROUP BY game_id, c.receipt ORDER BY 1"""
    with log.reading() as connection:
        if CARRIED in misshapen_tables(connection):
            return []
        return [Candidate(*row) for row in connection.execute(query, [game_id]).fetchall()]


def keep(log: Log, found: Sequence[Carried]) -> None:
    with log.writing() as connection:
        ids = json_list([each.game_id for each in found])
        connection.execute(f"DELETE FROM {CARRIED} WHERE game_id IN {AMONG}", [ids])
        insert(connection, CARRIED, found)


def forget_game_of(connection: Connection, receipt: str) -> None:
    """A new review of any state of a game may be a better source."""
    game = "(SELECT game_id FROM catalogue WHERE receipt = ?)"
    connection.execute(f"DELETE FROM {CARRIED} WHERE game_id IN {game}", [receipt])


def forget_all(log: Log) -> None:
    with log.writing() as connection:
        connection.execute(f"DELETE FROM {CARRIED}")
