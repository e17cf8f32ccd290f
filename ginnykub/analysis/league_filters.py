"""Which games a league is made of."""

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
    player: str | None = None
    since: date | None = None
    until: date | None = None
    kinds: tuple[str, ...] = _USUAL_KINDS
    with_bots: bool | None = None  # None: with or without
    headers: tuple[tuple[str, str], ...] = ()  # each key with a value; "" is a game without it

    def in_words(self) -> str:
        """Such as `Only table games, with Venue: club.` Empty for the usual games."""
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
    """The kinds that were named, else the usual ones, and simulated games too if asked for."""
    wanted = {str(kind).strip().casefold() for kind in named} or set(_USUAL_KINDS)
    if unknown := sorted(wanted.difference(KINDS)):
        raise BadInputError(f"{unknown[0]!r} is no kind of game: choose from {', '.join(KINDS)}.")
    return tuple(kind for kind in KINDS if kind in wanted or (simulated and kind == "simulated"))


def choose_games(connection: Connection, filters: Filters) -> None:
    """Make the temporary table `chosen`. A game needs one of the values given for each header.

    Games with no date pass the filters on dates, so that the league can say that it left them out.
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
    """A header that no game has is a slip, which would give an empty league or the whole one."""
    query = "SELECT header_key, min(header) FROM derived.headers GROUP BY 1 ORDER BY 1"
    known = dict(connection.execute(query).fetchall()) if filters.headers else {}
    wanted = defaultdict(list)
    for key, value in filters.headers:
        if name_key(key) not in known:
            hint = did_you_mean(key, list(known.values())[:50]) if known else ""
            raise NotFoundError(f"No game can be chosen by the header {key!r}. {hint}".strip())
        wanted[name_key(key)].append(name_key(value))
    return wanted
