"""Aliases, which declare that two names belong to one player.

Each game keeps the names as they were recorded. Only the league and the `known_as` column merge
them.
"""

from collections.abc import Callable

from ginnykub.archive.log.connection import Connection, insert
from ginnykub.archive.log.store import Log
from ginnykub.errors import BadInputError, NotFoundError
from ginnykub.game.record import one_line
from ginnykub.records.formats.event_file import Alias
from ginnykub.records.names import name_key


def aliases(log: Log) -> list[Alias]:
    with log.reading() as connection:
        rows = connection.execute("SELECT alias, player FROM aliases ORDER BY 2, 1").fetchall()
    return [Alias(*row) for row in rows]


def resolver(log: Log) -> Callable[[str], str]:
    """Return a function that maps a name to the key under which the league counts that player."""
    keys = {name_key(alias): player for alias, player in aliases(log)}
    return lambda name: name_key(keys.get(name_key(name), name))


def declare(log: Log, alias: str, player: str) -> None:
    """Store `alias` as another name for `player`.

    An alias never points to another alias: if either name is already in use that way, the chain is
    shortened to point at the player. Raise `BadInputError` if the two names are the same or one is
    empty.
    """
    alias, player = one_line(alias), one_line(player)
    with log.writing() as connection:
        known = _by_key(connection)
        if name_key(player) in known:
            player = known[name_key(player)].player
        old, new = name_key(alias), name_key(player)
        if old == new or not old or not new:
            raise BadInputError(f"{alias!r} and {player!r} must be two different players' names.")
        for key, each in known.items():
            if name_key(each.player) == old:
                known[key] = Alias(each.alias, player)
        _store(connection, known | {old: Alias(alias, player)})


def remove(log: Log, alias: str) -> None:
    with log.writing() as connection:
        known = _by_key(connection)
        if not known.pop(name_key(alias), None):
            raise NotFoundError(f"{alias!r} is not an alias.", "no-alias")
        _store(connection, known)


def _by_key(connection: Connection) -> dict[str, Alias]:
    """Return the stored aliases by their name keys.

    The keys are worked out again, because an earlier release may have made them differently.
    """
    rows = connection.execute("SELECT alias, player FROM aliases").fetchall()
    return {name_key(alias): Alias(alias, player) for alias, player in rows}


def _store(connection: Connection, known: dict[str, Alias]) -> None:
    connection.execute("DELETE FROM aliases")
    rows = [(key, alias, name_key(player), player) for key, (alias, player) in known.items()]
    insert(connection, "aliases", rows)
