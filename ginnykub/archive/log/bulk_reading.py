"""Reading the events of many games in batches, with the database file released in between."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from ginnykub.archive.log.catalogue import HEAD, Head
from ginnykub.archive.log.connection import AMONG, LISTED, Connection, comma_list, json_list
from ginnykub.archive.log.store import ROW, Log, StoredRows
from ginnykub.game.hash_chain import EventRow, first_flaw
from ginnykub.workers import batches

GAMES_PER_READ = 1000
GAMES_PER_TASK = 250  # the number that a worker process is given at a time
_NUMBERED = f"game_number BETWEEN ? AND ? AND game_number::VARCHAR IN {LISTED}"


def all_numbers(log: Log) -> list[int]:
    """Return the number of every game in the catalogue, in ascending order."""
    with log.reading() as connection:
        query = (
            "SELECT DISTINCT game_number FROM catalogue WHERE game_number IS NOT NULL ORDER BY 1"
        )
        return [number for (number,) in connection.execute(query).fetchall()]


def numbers_of(connection: Connection, ids: Sequence[str]) -> list[int]:
    """Return the numbers that the catalogue has for these game ids, in ascending order."""
    query = (
        "SELECT DISTINCT game_number FROM catalogue "
        f"WHERE game_id IN {AMONG} AND game_number IS NOT NULL ORDER BY 1"
    )
    return [number for (number,) in connection.execute(query, [json_list(ids)]).fetchall()]


def games_numbered(log: Log, numbers: Sequence[int]) -> Iterator[StoredRows]:
    """Yield the stored games with these numbers, which must be in ascending order."""
    for batch in batches(numbers, GAMES_PER_READ):
        with log.reading() as connection:
            games = read_games(connection, batch)
        yield from games


def read_games(connection: Connection, numbers: Sequence[int]) -> list[StoredRows]:
    """Return the stored games with these numbers, which must be in ascending order."""
    if not numbers:
        return []
    query = f"SELECT {HEAD} FROM catalogue WHERE {_NUMBERED} ORDER BY game_number, stamp"
    rows = connection.execute(query, [numbers[0], numbers[-1], comma_list(numbers)]).fetchall()
    heads, events = {row[0]: Head(*row) for row in rows}, read_events(connection, numbers)
    return [StoredRows(head, events.get(number, [])) for number, head in heads.items()]


def read_events(connection: Connection, numbers: Sequence[int]) -> dict[int, list[EventRow]]:
    """Return each game's event rows by its number. The numbers must be in ascending order."""
    query = f"SELECT {ROW}, game_number FROM events WHERE {_NUMBERED} ORDER BY game_number, seq"
    rows = connection.execute(query, [numbers[0], numbers[-1], comma_list(numbers)]).fetchall()
    return {n: [EventRow(*row[:6]) for row in group] for n, group in groupby(rows, itemgetter(6))}


def uncatalogued_ids(connection: Connection) -> list[str]:
    """Return the ids of games that have events which the catalogue does not account for."""
    query = "SELECT DISTINCT game_id FROM events ANTI JOIN catalogue USING (game_id, game_number)"
    return [game_id for (game_id,) in connection.execute(query).fetchall()]


def damaged_among(log: Log, ids: Sequence[str]) -> set[str]:
    """Return the ids, among those given, of games whose stored events were edited or deleted."""
    with log.reading() as connection:
        numbers = numbers_of(connection, ids)
        query = (
            f"SELECT DISTINCT game_id FROM (FROM events WHERE game_id IN {LISTED}) "
            "ANTI JOIN catalogue USING (game_id, game_number)"
        )
        rows = connection.execute(query, [comma_list(ids)]).fetchall()
    damaged = {game_id for (game_id,) in rows}
    for head, events in games_numbered(log, numbers):
        if not events or events[-1].hash != head.receipt or first_flaw(events):
            damaged.add(head.id)
    return damaged
