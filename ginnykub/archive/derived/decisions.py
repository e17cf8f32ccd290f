"""The cache of single decisions, each under the hash of all that it depends on."""

from collections.abc import Mapping
from hashlib import sha256
from typing import NamedTuple

from ginnykub.archive.derived.schema import mend_tables, misshapen_tables
from ginnykub.archive.log.connection import AMONG, Connection, insert, json_list
from ginnykub.archive.log.store import Log

_TABLE = "derived.decisions"
_IS_BROKEN = "(checksum = sha256(key || decision)) IS NOT true"


class Settings(NamedTuple):
    engine: int
    effort: str
    seed: int | str


class Decisions(NamedTuple):
    """Some decisions of one game, as JSON by key."""

    game_id: str
    settings: Settings
    texts: Mapping[str, str]


def find(log: Log, game_id: str, settings: Settings) -> Decisions:
    """Those that were searched in any state of the game, less any that fails its checksum."""
    query = (
        f"SELECT key, decision FROM {_TABLE} WHERE game_id = ? AND engine = ? AND effort = ? "
        f"AND seed = ? AND NOT ({_IS_BROKEN})"
    )
    values = [game_id, settings.engine, settings.effort, str(settings.seed)]
    with log.reading() as connection:
        if _TABLE in misshapen_tables(connection):
            return Decisions(game_id, settings, {})
        return Decisions(game_id, settings, dict(connection.execute(query, values).fetchall()))


def keep(log: Log, decisions: Decisions) -> None:
    with log.writing() as connection:
        mend_tables(connection)
        put(connection, decisions)


def put(connection: Connection, decisions: Decisions) -> None:
    """As `keep`, within a write whose tables are in shape."""
    game_id, (engine, effort, seed), texts = decisions
    if not texts:
        return
    query = f"DELETE FROM {_TABLE} WHERE game_id = ? AND key IN {AMONG}"
    connection.execute(query, [game_id, json_list(list(texts))])
    rows = [
        (game_id, engine, effort, str(seed), key, text, sha256((key + text).encode()).hexdigest())
        for key, text in texts.items()
    ]
    insert(connection, _TABLE, rows)


def games_with_broken(log: Log, game_id: str | None = None) -> list[str]:
    """The ids of the games that have a broken decision: of all games, or of one."""
    query = (
        f"SELECT DISTINCT game_id FROM {_TABLE} "
        f"WHERE ($1::VARCHAR IS NULL OR game_id = $1) AND {_IS_BROKEN}"
    )
    with log.reading() as connection:
        if _TABLE in misshapen_tables(connection):
            return []
        return [str(found) for (found,) in connection.execute(query, [game_id]).fetchall()]


def drop_unusable(log: Log, engine: int) -> None:
    """Those that are broken, of an engine older than this one, or of a game that is gone."""
    with log.writing() as connection:
        connection.execute(
            f"DELETE FROM {_TABLE} AS d WHERE {_IS_BROKEN} OR engine < ? "
            "OR NOT EXISTS (FROM catalogue AS c WHERE c.game_id = d.game_id)",
            [engine],
        )
