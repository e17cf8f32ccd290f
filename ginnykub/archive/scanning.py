"""Going through many games, a few hundred at a time, letting go of the file in between."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from operator import itemgetter

from ginnykub.archive.catalogue import HEAD, Head, head_of
from ginnykub.archive.connection import LISTED, comma_list
from ginnykub.archive.log import ROW, Log, StoredRows
from ginnykub.audit.verification import Verification, verify
from ginnykub.game.hash_chain import Row
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers, batches

_READ_AT_ONCE = 1000
TASK = 250  # games for a worker at a time


def all_numbers(log: Log) -> list[int]:
    with log.reading() as connection:
        query = "SELECT DISTINCT game_number FROM catalogue ORDER BY 1"
        return [number for (number,) in connection.execute(query).fetchall()]


def games_numbered(log: Log, numbers: Sequence[int]) -> Iterator[StoredRows]:
    """`numbers` must rise."""
    for some in batches(numbers, _READ_AT_ONCE):
        wanted = f"game_number BETWEEN ? AND ? AND game_number::VARCHAR IN {LISTED}"
        values = [some[0], some[-1], comma_list(some)]
        with log.reading() as connection:
            query = f"SELECT {HEAD} FROM catalogue WHERE {wanted} ORDER BY game_number, stamp"
            heads = {row[0]: Head(*row) for row in connection.execute(query, values).fetchall()}
            query = (
                f"SELECT {ROW}, game_number FROM events WHERE {wanted} ORDER BY game_number, seq"
            )
            rows = connection.execute(query, values).fetchall()
        found = {n: [Row(*row[:6]) for row in group] for n, group in groupby(rows, itemgetter(6))}
        yield from (StoredRows(head, found.get(number, [])) for number, head in heads.items())


def verify_one(log: Log, reference: str, receipt: str = "") -> Verification:
    with log.reading() as connection:
        head = head_of(connection, reference)
    return _verify_by_id(log, head.id, receipt)


def verify_all(
    log: Log, receipt: str = "", workers: Workers = ALONE, progress: Progress = silent
) -> list[Verification]:
    """With a receipt, only the game that has it."""
    with log.reading() as connection:
        if receipt:
            query = "SELECT DISTINCT game_id FROM events WHERE starts_with(hash, ?)"
            ids = connection.execute(query, [receipt]).fetchall()
        else:  # rows that no append of ours accounts for
            query = (
                "SELECT DISTINCT game_id FROM events "
                "ANTI JOIN catalogue USING (game_id, game_number)"
            )
            ids = connection.execute(query).fetchall()
    found = {game_id: _verify_by_id(log, game_id, receipt) for (game_id,) in ids}
    if receipt:
        return list(found.values()) or [verify("?", [], receipt)]
    numbers, results = all_numbers(log), []
    for some in workers.map(_verify_batch, batches(games_numbered(log, numbers), TASK)):
        results += [found.pop(result.id, result) for result in some]
        progress("Verifying games", len(results), len(numbers))
    return results + list(found.values())


def _verify_batch(some: list[StoredRows]) -> list[Verification]:
    return [verify(head.id, rows, noted=head.receipt) for head, rows in some]


def _verify_by_id(log: Log, game_id: str | None, receipt: str) -> Verification:
    """Reads by id alone, and so also sees rows that were slipped in without a number."""
    with log.reading() as connection:
        query = (
            f"SELECT {ROW}, game_number FROM events "
            "WHERE game_id IS NOT DISTINCT FROM ? ORDER BY seq, rowid"
        )
        rows = connection.execute(query, [game_id]).fetchall()
        query = "SELECT receipt, game_number FROM catalogue WHERE game_id = ? ORDER BY stamp DESC"
        heads = connection.execute(query, [game_id]).fetchall()
    noted, number = heads[0] if heads else (None, 0)
    result = verify(str(game_id), [Row(*row[:6]) for row in rows], receipt, noted)
    strays = [seq for _, seq, *_, game_number in rows if game_number != number]
    if strays and result.ok:
        why = f"event {strays[0]} was not stored by the program"
        return Verification(result.id, False, result.receipt, result.events, strays[0], why)
    return result
