"""Choosing the games that make up a league."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date
from typing import NamedTuple

from ginnykub.archive.log.connection import AMONG, Connection, json_list
from ginnykub.errors import BadInputError, NotFoundError, did_you_mean
from ginnykub.records.names import name_key

KINDS = ("table", "dealt", "simulated")
_USUAL_KINDS = ("table", "dealt")


class Filters(NamedTuple):
    """The conditions that a game must meet to be in a league."""

    player: str | None = None
    since: date | None = None
    until: date | None = None
    kinds: tuple[str, ...] = _USUAL_KINDS
    with_bots: bool | None = None  # None includes games both with and without bots
    # Pairs of a header and a value. An empty value matches the games that lack the header.
    headers: tuple[tuple[str, str], ...] = ()

    def in_words(self) -> str:
        """Describe the filters on kinds, bots and headers, as in `Of table games, with no bot.`

        Return an empty string if they are the defaults.
        """
        parts = [] if self.with_bots is None else [f"with {'a' if self.with_bots else 'no'} bot"]
        choices = defaultdict(list)
        for key, value in self.headers:
            choices[name_key(key)].append(f"{key}: {value}" if value else f"no {key}")
        parts += [f"with {' or '.join(each)}" for each in choices.values()]
        if self.kinds == _USUAL_KINDS and not parts:
            return ""
        kinds = " and ".join(self.kinds).replace(" and ", ", ", len(self.kinds) - 2)
        return ", ".join([f"Of {kinds} games", *parts]) + "."


def kinds_of(named: Sequence[str], simulated: bool) -> tuple[str, ...]:
    """Return the kinds of game to include: those named, or else table and dealt games.

    Simulated games are added if `simulated` is true. Raise `BadInputError` for an unknown kind.
    """
    wanted = {str(kind).strip().casefold() for kind in named} or set(_USUAL_KINDS)
    if unknown := sorted(wanted.difference(KINDS)):
        raise BadInputError(f"{unknown[0]!r} is not a kind of game. Use {', '.join(KINDS)}.")
    return tuple(kind for kind in KINDS if kind in wanted or (simulated and kind == "simulated"))


def choose_games(connection: Connection, filters: Filters) -> None:
    """Create the temporary table `chosen`, which holds the games that pass the filters.

    Where a header is given with several values, a game needs any one of them. Games with no date
    pass the filters on dates, so that the league can report that it left them out.
    """
    has_bot = "kind = 'simulated' OR game_id IN (SELECT game_id FROM derived.seats WHERE bot != '')"
    conditions: list[tuple[str, object]] = [
        (f"kind IN {AMONG}", json_list(filters.kinds)),
        ("(date >= ?::DATE) IS NOT false", filters.since),
        ("(date <= ?::DATE) IS NOT false", filters.until),
        (f"({has_bot}) = ?", filters.with_bots),
    ]
    tests = [test for test, value in conditions if value is not None]
    values = [value for _, value in conditions if value is not None]
    having = "SELECT game_id FROM derived.headers WHERE header_key = ? AND value_key != ''"
    for key, wanted in _wanted_headers(connection, filters).items():
        tests.append(
            f"(game_id IN ({having} AND value_key IN {AMONG}) OR (? AND game_id NOT IN ({having})))"
        )
        values += [key, json_list(wanted), "" in wanted, key]
    connection.execute(
        "CREATE TEMP TABLE chosen AS FROM derived.games "
        f"WHERE game_id IN (SELECT game_id FROM games WHERE NOT void) AND {' AND '.join(tests)}",
        values,
    )


def _wanted_headers(connection: Connection, filters: Filters) -> dict[str, list[str]]:
    """Return the values to accept for each header, with both reduced to their name keys.

    Raise `NotFoundError` for a header that no game has. That is probably a typing error, and would
    otherwise give an empty league or the whole one without warning.
    """
    query = "SELECT header_key, min(header) FROM derived.headers GROUP BY 1 ORDER BY 1"
    known = dict(connection.execute(query).fetchall()) if filters.headers else {}
    wanted = defaultdict(list)
    for key, value in filters.headers:
        if name_key(key) not in known:
            hint = did_you_mean(key, list(known.values())[:50]) if known else ""
            raise NotFoundError(f"No game has the header {key!r}. {hint}".strip())
        wanted[name_key(key)].append(name_key(value))
    return wanted
