"""Verifying stored games: their events, and what the catalogue and the views say about them."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from ginnykub.archive.derived.cache_checks import Caches, archive_problems, cache_problem, caches_of
from ginnykub.archive.log.bulk_reading import (
    GAMES_PER_READ,
    GAMES_PER_TASK,
    all_numbers,
    read_games,
    uncatalogued_ids,
)
from ginnykub.archive.log.catalogue import head_of
from ginnykub.archive.log.store import ROW, Log, StoredRows
from ginnykub.audit.verification import Verification, verify
from ginnykub.game.hash_chain import EventRow
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers, batches


def verify_one(log: Log, reference: str, receipt: str = "") -> Verification:
    """Verify the stored game with this id, name or other reference."""
    with log.reading() as connection:
        head = head_of(connection, reference)
    return _verify_by_id(log, head.id, receipt)


def verify_all(
    log: Log, receipt: str = "", workers: Workers = ALONE, progress: Progress = silent
) -> list[Verification]:
    """Verify every stored game or, if a receipt is given, only the game that has had it."""
    if receipt:
        with log.reading() as connection:
            query = "SELECT DISTINCT game_id FROM events WHERE starts_with(hash, ?)"
            ids = [game_id for (game_id,) in connection.execute(query, [receipt]).fetchall()]
        return [_verify_by_id(log, each, receipt) for each in ids] or [verify("?", [], receipt)]
    with log.reading() as connection:
        ids, problems = uncatalogued_ids(connection), archive_problems(connection)
    found = {game_id: _verify_by_id(log, game_id, "") for game_id in ids}
    numbers, results = all_numbers(log), []
    for some in workers.map(_verify_batch, batches(_with_caches(log, numbers), GAMES_PER_TASK)):
        results += [found.pop(result.id, result) for result in some]
        progress("Verifying games", len(results), len(numbers))
    results += found.values()
    others = problems.keys() - {result.id for result in results}
    results += [Verification(each, True, None, 0) for each in sorted(others)]
    return [failing(result, problems.get(result.id)) for result in results]


def failing(result: Verification, problem: str | None) -> Verification:
    """Return `result` as a failure with this problem, if there is one and it has not failed."""
    return replace(result, ok=False, problem=problem) if result.ok and problem else result


def _with_caches(log: Log, numbers: Sequence[int]) -> Iterator[tuple[StoredRows, Caches]]:
    """Yield each game with its rows in the catalogue and the views.

    Both are read in one operation, so that another program's write cannot make them seem to differ.
    """
    for some in batches(numbers, GAMES_PER_READ):
        with log.reading() as connection:
            found = read_games(connection, some)
            caches = caches_of(connection, [each.head.id for each in found])
        yield from ((each, caches[each.head.id]) for each in found)


def _verify_batch(some: list[tuple[StoredRows, Caches]]) -> list[Verification]:
    return [
        verify(
            head.id or "?",
            rows,
            catalogue_hash=head.receipt,
            extra_check=partial(cache_problem, number=head.number, caches=caches),
        )
        for (head, rows), caches in some
    ]


def _verify_by_id(log: Log, game_id: str | None, receipt: str) -> Verification:
    """Verify one game. Its events are found by id, so rows with a wrong number are seen too."""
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
