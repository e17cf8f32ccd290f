"""Going through many games, a few hundred at a time, letting go of the file in between."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby
from operator import itemgetter

from ginnykub.archive.derived.cache_checks import Caches, archive_problems, cache_problem, caches_of
from ginnykub.archive.log.catalogue import HEAD, Head, head_of
from ginnykub.archive.log.connection import LISTED, Connection, comma_list
from ginnykub.archive.log.store import ROW, Log, StoredRows
from ginnykub.audit.verification import Verification, verify
from ginnykub.game.hash_chain import EventRow, first_flaw
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers, batches

_READ_AT_ONCE = 1000
TASK = 250  # games for a worker at a time
_NUMBERED = f"game_number BETWEEN ? AND ? AND game_number::VARCHAR IN {LISTED}"


def all_numbers(log: Log) -> list[int]:
    with log.reading() as connection:
        query = (
            "SELECT DISTINCT game_number FROM catalogue WHERE game_number IS NOT NULL ORDER BY 1"
        )
        return [number for (number,) in connection.execute(query).fetchall()]


def games_numbered(log: Log, numbers: Sequence[int]) -> Iterator[StoredRows]:
    """`numbers` must rise."""
    for some in batches(numbers, _READ_AT_ONCE):
        with log.reading() as connection:
            found = _stored_rows(connection, some)
        yield from found


def rows_numbered(connection: Connection, numbers: Sequence[int]) -> dict[int, list[EventRow]]:
    """`numbers` must rise."""
    query = f"SELECT {ROW}, game_number FROM events WHERE {_NUMBERED} ORDER BY game_number, seq"
    rows = connection.execute(query, [numbers[0], numbers[-1], comma_list(numbers)]).fetchall()
    return {n: [EventRow(*row[:6]) for row in group] for n, group in groupby(rows, itemgetter(6))}


def unlisted_ids(connection: Connection) -> list[str]:
    """The games with rows that no append of ours accounts for."""
    query = "SELECT DISTINCT game_id FROM events ANTI JOIN catalogue USING (game_id, game_number)"
    return [game_id for (game_id,) in connection.execute(query).fetchall()]


def _stored_rows(connection: Connection, numbers: Sequence[int]) -> list[StoredRows]:
    query = f"SELECT {HEAD} FROM catalogue WHERE {_NUMBERED} ORDER BY game_number, stamp"
    rows = connection.execute(query, [numbers[0], numbers[-1], comma_list(numbers)]).fetchall()
    heads, found = {row[0]: Head(*row) for row in rows}, rows_numbered(connection, numbers)
    return [StoredRows(head, found.get(number, [])) for number, head in heads.items()]


def verify_one(log: Log, reference: str, receipt: str = "") -> Verification:
    with log.reading() as connection:
        head = head_of(connection, reference)
    return _verify_by_id(log, head.id, receipt)


def verify_all(
    log: Log, receipt: str = "", workers: Workers = ALONE, progress: Progress = silent
) -> list[Verification]:
    """With a receipt, only the game that has it."""
    if receipt:
        with log.reading() as connection:
            query = "SELECT DISTINCT game_id FROM events WHERE starts_with(hash, ?)"
            ids = [game_id for (game_id,) in connection.execute(query, [receipt]).fetchall()]
        return [_verify_by_id(log, each, receipt) for each in ids] or [verify("?", [], receipt)]
    with log.reading() as connection:
        ids, problems = unlisted_ids(connection), archive_problems(connection)
    found = {game_id: _verify_by_id(log, game_id, "") for game_id in ids}
    numbers, results = all_numbers(log), []
    for some in workers.map(_verify_batch, batches(_with_caches(log, numbers), TASK)):
        results += [found.pop(result.id, result) for result in some]
        progress("Verifying games", len(results), len(numbers))
    results += found.values()
    others = problems.keys() - {result.id for result in results}
    results += [Verification(each, True, None, 0) for each in sorted(others)]
    return [failing(result, problems.get(result.id)) for result in results]


def failing(result: Verification, problem: str | None) -> Verification:
    """The result with a further problem, if there is one and it had none."""
    return replace(result, ok=False, problem=problem) if result.ok and problem else result


def _with_caches(log: Log, numbers: Sequence[int]) -> Iterator[tuple[StoredRows, Caches]]:
    """Read together, so that another program's write cannot make them seem to differ."""
    for some in batches(numbers, _READ_AT_ONCE):
        with log.reading() as connection:
            found = _stored_rows(connection, some)
            caches = caches_of(connection, [each.head.id for each in found])
        yield from ((each, caches[each.head.id]) for each in found)


def _verify_batch(some: list[tuple[StoredRows, Caches]]) -> list[Verification]:
    return [
        verify(
            head.id or "?",
            rows,
            noted=head.receipt,
            further=partial(cache_problem, number=head.number, caches=caches),
        )
        for (head, rows), caches in some
    ]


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
        caches = caches_of(connection, [str(game_id)])[str(game_id)]
    noted, number = heads[0] if heads else (None, 0)
    further = partial(cache_problem, number=number, caches=caches)
    result = verify(game_id or "?", [EventRow(*row[:6]) for row in rows], receipt, noted, further)
    strays = [seq for _, seq, *_, game_number in rows if game_number != number]
    if strays and result.seq is None:
        why = f"event {strays[0]} was not stored by the program, or the catalogue has lost it"
        return Verification(result.id, False, result.receipt, result.events, strays[0], why)
    return result


def unsound_among(log: Log, ids: Sequence[str]) -> set[str]:
    """Those of these games that have rows in the archive which are not as they were stored."""
    with log.reading() as connection:
        listed = comma_list(ids)
        query = f"SELECT DISTINCT game_number FROM catalogue WHERE game_id IN {LISTED} ORDER BY 1"
        numbers = [number for (number,) in connection.execute(query, [listed]).fetchall()]
        query = (
            f"SELECT DISTINCT game_id FROM (FROM events WHERE game_id IN {LISTED}) "
            "ANTI JOIN catalogue USING (game_id, game_number)"
        )
        unsound = {game_id for (game_id,) in connection.execute(query, [listed]).fetchall()}
    for head, rows in games_numbered(log, numbers):
        if not rows or rows[-1].hash != head.receipt or first_flaw(rows):
            unsound.add(head.id)
    return unsound
