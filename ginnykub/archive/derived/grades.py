"""The tables behind the `reviews` view, with a row for each graded game, turn and player.

The rows are worked out from a game and its cached reviews, by `analysis.review_view`. A checksum
of those inputs is stored with them, and shows when they must be worked out again.
"""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.archive.derived.schema import FOLDS, GRADED, GRADED_GAMES, misshapen_tables
from ginnykub.archive.derived.view_rows import REFEREE
from ginnykub.archive.log.connection import AMONG, Connection, insert, json_list
from ginnykub.archive.log.store import Log

# The present `GradeInputs` of each game in the views that has a whole review, or once had one.
# The one parameter is the version of the engine.
_INPUTS = f"""
    SELECT game_id, f.receipt, hash(f.receipt, sum(part), {REFEREE}, ?::INT)::VARCHAR AS checksum
    FROM {FOLDS} AS f JOIN catalogue AS c USING (game_id)
    LEFT JOIN (SELECT receipt, hash(receipt, engine, effort, seed) AS part FROM derived.reviews)
        AS r ON r.receipt = c.receipt
    WHERE problem IS NULL AND NOT void GROUP BY game_id, f.receipt
    HAVING count(part) > 0 OR game_id IN (SELECT game_id FROM {GRADED_GAMES})"""


class GradeInputs(NamedTuple):
    """The state of a game, and of its cached reviews, from which its grades are worked out."""

    game_id: str
    receipt: str
    checksum: str


class GradeRows(NamedTuple):
    """One game's rows in each of the `GRADED` tables. `sql/derived.sql` lists their columns."""

    games: list[tuple[object, ...]]
    turns: list[tuple[object, ...]]
    players: list[tuple[object, ...]]


def survey(log: Log, engine: int) -> tuple[dict[str, GradeInputs], list[str]]:
    """Find the games whose grades are out of date, and those that are known to need repair.

    Return the present inputs of the first kind by game id, and the ids of the games that are up to
    date but were found to have a broken review.
    """
    query = (
        f"SELECT game_id, receipt, checksum, has_broken FROM ({_INPUTS}) "
        f"LEFT JOIN {GRADED_GAMES} USING (game_id, receipt, checksum) "
        "WHERE has_broken IS NOT false ORDER BY game_id"
    )
    with log.reading() as connection:
        rows = connection.execute(query, [engine]).fetchall()
    # `has_broken` is NULL where the join found no grades that were made from the present inputs.
    found = [(GradeInputs(*inputs), has_broken) for *inputs, has_broken in rows]
    outdated = {inputs.game_id: inputs for inputs, has_broken in found if has_broken is None}
    return outdated, [inputs.game_id for inputs, has_broken in found if has_broken]


def read(connection: Connection, engine: int, ids: Sequence[str]) -> dict[GradeInputs, GradeRows]:
    """Return the stored rows of each of these games whose grades are up to date."""
    if misshapen_tables(connection):
        return {}
    rows: dict[str, GradeRows] = defaultdict(lambda: GradeRows([], [], []))
    for place, table in enumerate(GRADED):
        query = f"FROM {table} WHERE game_id IN {AMONG} ORDER BY ALL"
        for row in connection.execute(query, [json_list(ids)]).fetchall():
            rows[row[0]][place].append(row)
    query = (
        f"FROM ({_INPUTS}) SEMI JOIN (FROM {GRADED_GAMES} WHERE has_broken IS NOT NULL) "
        f"USING (game_id, receipt, checksum) WHERE game_id IN {AMONG}"
    )
    current = connection.execute(query, [engine, json_list(ids)]).fetchall()
    return {GradeInputs(*row): rows[row[0]] for row in current}


def save(log: Log, graded: Sequence[GradeRows]) -> None:
    """Replace the stored rows of these games."""
    ids = json_list([row[0] for each in graded for row in each.games])
    with log.writing() as connection:
        for place, table in enumerate(GRADED):
            connection.execute(f"DELETE FROM {table} WHERE game_id IN {AMONG}", [ids])
            insert(connection, table, [row for each in graded for row in each[place]])
