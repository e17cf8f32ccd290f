"""Two spellings declared to be one player. Records keep their own; only the league merges them."""

from collections.abc import Callable

from ginnykub.archive.log import Log
from ginnykub.errors import BadInputError, NotFoundError
from ginnykub.game.record import one_line
from ginnykub.records.event_file import Alias
from ginnykub.records.names import name_key


def aliases(log: Log) -> list[Alias]:
    with log.reading() as connection:
        rows = connection.execute("SELECT alias, player FROM aliases ORDER BY 2, 1").fetchall()
    return [Alias(*row) for row in rows]


def resolver(log: Log) -> Callable[[str], str]:
    """It gives the key under which the league counts a name."""
    keys = {name_key(alias): player for alias, player in aliases(log)}
    return lambda name: name_key(keys.get(name_key(name), name))


def declare(log: Log, alias: str, player: str) -> None:
    """An alias always points at a player, never at another alias."""
    alias, player = one_line(alias), one_line(player)
    with log.writing() as connection:
        query = "SELECT player FROM aliases WHERE alias_key = ?"
        for (known,) in connection.execute(query, [name_key(player)]).fetchall():
            player = known
        old, new = name_key(alias), name_key(player)
        if old == new or not old or not new:
            raise BadInputError(f"{alias!r} and {player!r} must be two different players' names.")
        connection.execute("DELETE FROM aliases WHERE alias_key = ?", [old])
        query = "UPDATE aliases SET player_key = ?, player = ? WHERE player_key = ?"
        connection.execute(query, [new, player, old])
        connection.execute("INSERT INTO aliases VALUES (?, ?, ?, ?)", [old, alias, new, player])


def remove(log: Log, alias: str) -> None:
    with log.writing() as connection:
        query = "DELETE FROM aliases WHERE alias_key = ?"
        if not connection.execute(query, [name_key(alias)]).fetchall()[0][0]:
            raise NotFoundError(f"{alias!r} is not an alias.", "no-alias")
