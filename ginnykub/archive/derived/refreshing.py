"""Keeping the views in step with the log, by folding again each game that has changed."""

from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from ginnykub.archive.derived.cache_checks import GONE, cut_short
from ginnykub.archive.derived.schema import FOLDED, FOLDS, misshapen_tables, repair_tables
from ginnykub.archive.derived.view_rows import REFEREE, ViewRows, rows_of_views
from ginnykub.archive.log.bulk_reading import GAMES_PER_TASK, games_numbered
from ginnykub.archive.log.connection import AMONG, Connection, insert, json_list
from ginnykub.archive.log.store import Log, StoredRows
from ginnykub.audit.verification import check_draws
from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game.secrecy import as_seen_by
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers, batches

# A checksum of the stored rows of each game in the log or the catalogue. Any edit changes it, and
# DuckDB works it out much faster than the events' hashes could be checked.
_STORED = f"""
    SELECT coalesce(game_id, '?') AS game_id, (sum(part) + {REFEREE})::VARCHAR AS checksum,
        CASE WHEN bool_or(listed) AND min(coalesce(game_number, 0)) = max(game_number)
            THEN max(game_number) END AS number
    FROM (
        SELECT game_id, game_number, false AS listed,
            hash(game_number, seq, type, version, payload, hash) AS part
        FROM (FROM events WHERE {{which}})
        UNION ALL SELECT game_id, game_number, true, hash(entry)
        FROM (FROM catalogue WHERE {{which}}) AS entry
    ) GROUP BY 1"""
_NOT_SIMULATED = """coalesce(game_id, '?') NOT IN (
    SELECT game_id FROM catalogue WHERE kind = 'simulated' AND game_id IS NOT NULL
    EXCEPT SELECT game_id FROM derived.games WHERE kind != 'simulated')"""
_LISTED_GAMES = f"coalesce(game_id, '?') IN {AMONG}"


class _FoldRow(NamedTuple):
    """A row of `derived.folds`."""

    game_id: str
    receipt: str | None
    checksum: str | None
    void: bool = False
    problem: str | None = None


class _StaleGame(NamedTuple):
    """A game whose rows in the views may be out of date.

    `number` is None unless the log and the catalogue agree on the game's number.
    """

    before: _FoldRow
    checksum: str | None
    number: int | None


def refresh(
    log: Log,
    workers: Workers = ALONE,
    progress: Progress = silent,
    simulated: bool = True,
    thorough: bool = False,
) -> list[str]:
    """Bring the views up to date, and return a message for each game that is left out of them.

    If `simulated` is false, simulated games are skipped, which saves time for a query that does not
    need them. The draws of simulated games are checked only if `thorough` is true.
    """
    stale, problems = _survey(log, simulated)
    done = 0
    results = workers.map(
        partial(_fold_all, thorough), batches(_with_rows(log, stale), GAMES_PER_TASK)
    )
    for several in batches(results, 4):
        folded = [each for some in several for each in some]
        problems += [_notice(fold) for fold, _ in folded if fold.problem]
        # Nothing is written for a game that is still left out for the same reason.
        if changed := [(f, rows) for f, rows in folded if rows or f != stale[f.game_id].before]:
            with log.writing() as connection:
                _replace(connection, _not_overtaken(connection, changed))
        done += len(folded)
        progress("Updating the views", done, len(stale))
    return problems


def leave_out(log: Log, problems: Mapping[str, str]) -> None:
    """Take games out of the views, until their stored rows change or the archive is rebuilt.

    `problems` gives the reason for each game, by its id.
    """
    with log.writing() as connection:
        repair_tables(connection)
        ids = json_list(list(problems))
        query = f"SELECT game_id, checksum FROM ({_STORED.format(which=_LISTED_GAMES)})"
        checksums = dict(connection.execute(query, [ids, ids]).fetchall())
        query = f"SELECT game_id, receipt FROM {FOLDS} WHERE {_LISTED_GAMES}"
        receipts = dict(connection.execute(query, [ids]).fetchall())
        folds = [
            _FoldRow(game_id, receipts.get(game_id), checksums.get(game_id), problem=problem)
            for game_id, problem in problems.items()
        ]
        _replace(connection, [(fold, {}) for fold in folds], everywhere=True)


def left_out(log: Log) -> dict[str, str]:
    """Return, by game id, why each game that is still out of the views was taken out."""
    with log.reading() as connection:
        if misshapen_tables(connection):
            return {}
        which = f"game_id IN (SELECT game_id FROM {FOLDS} WHERE problem IS NOT NULL)"
        query = (
            f"SELECT game_id, problem FROM {FOLDS} SEMI JOIN ({_STORED.format(which=which)}) "
            "USING (game_id, checksum) WHERE problem IS NOT NULL"
        )
        return dict(connection.execute(query).fetchall())


def forget_deleted_games(connection: Connection) -> list[str]:
    """Remove from the views the games that are in neither log nor catalogue. Return their ids."""
    gone = "game_id IS NULL OR NOT EXISTS (FROM {} AS s WHERE s.game_id = t.game_id)"
    gone = f"({gone.format('catalogue')}) AND ({gone.format('events')})"
    ids = set()
    for table in ("folds", *FOLDED):
        query = f"DELETE FROM derived.{table} AS t WHERE {gone} RETURNING game_id"
        ids |= {str(game_id) for (game_id,) in connection.execute(query).fetchall()}
    return sorted(ids)


def _survey(log: Log, simulated: bool) -> tuple[dict[str, _StaleGame], list[str]]:
    """Return the games to fold again, and a message for each unchanged game that stays left out."""
    which = "true" if simulated else _NOT_SIMULATED
    query = f"""
        SELECT game_id, f.receipt, f.checksum, f.void, problem, s.checksum, number
        FROM ({_STORED.format(which=which)}) AS s
        FULL JOIN (FROM {FOLDS} WHERE {which} AND game_id IS NOT NULL) AS f USING (game_id)
        LEFT JOIN (SELECT game_id, receipt, referee FROM derived.games) AS g USING (game_id)
        WHERE problem IS NOT NULL
            OR (s.checksum = f.checksum AND g.receipt = f.receipt AND referee = {REFEREE})
                IS NOT true
        ORDER BY number, game_id"""
    with log.reading() as connection:
        rows = None if misshapen_tables(connection) else connection.execute(query).fetchall()
    if rows is None:
        with log.writing() as connection:
            repair_tables(connection)
            rows = connection.execute(query).fetchall()
    stale, problems = {}, []
    for *fold, checksum, number in rows:
        before = _FoldRow(*fold)
        if before.problem and before.checksum and before.checksum == checksum:
            problems.append(_notice(before))
        else:
            stale[before.game_id] = _StaleGame(before, checksum, number)
    return stale, problems


def _notice(fold: _FoldRow) -> str:
    problem = str(fold.problem)
    return problem if problem.startswith("Game ") else f"Game {fold.game_id}: {problem}."


def _with_rows(
    log: Log, stale: dict[str, _StaleGame]
) -> Iterator[tuple[_StaleGame, StoredRows | None]]:
    """Yield each stale game with its stored rows, or with None if they cannot be found."""
    rest = dict(stale)
    for found in games_numbered(log, sorted({s.number for s in stale.values() if s.number})):
        if found.head.id in rest and rest[found.head.id].number:
            yield rest.pop(found.head.id), found
    yield from ((each, None) for each in rest.values())


def _fold_all(
    thorough: bool, some: list[tuple[_StaleGame, StoredRows | None]]
) -> list[tuple[_FoldRow, ViewRows]]:
    """Fold a batch of games. One that cannot be read gets a problem in place of rows."""
    results: list[tuple[_FoldRow, ViewRows]] = []
    for stale, found in some:
        game_id, receipt = stale.before.game_id, stale.before.receipt
        try:
            results.append(_fold(stale, found, thorough))
        except DamagedError as error:
            results.append((_FoldRow(game_id, receipt, stale.checksum, problem=str(error)), {}))
        except NewerFormatError as error:  # no checksum is stored, so every refresh tries again
            results.append((_FoldRow(game_id, receipt, None, problem=str(error)), {}))
    return results


def _fold(stale: _StaleGame, found: StoredRows | None, thorough: bool) -> tuple[_FoldRow, ViewRows]:
    """Check one game and return its rows for the views, or raise `DamagedError`."""
    before = stale.before
    if not found:
        why = "some of its events are not in the catalogue" if stale.checksum else GONE
        raise DamagedError(why)
    game = found.whole_game()
    problem = cut_short(game, before.receipt)
    if thorough or before.problem or not game.folded.start.simulated:
        flaw = check_draws(game)[0]
        problem = flaw.message if flaw else problem
    if problem:
        raise DamagedError(problem)
    fold = _FoldRow(game.id, game.receipt, stale.checksum, game.is_void)
    return fold, rows_of_views(as_seen_by(game), found.head.number)


def _not_overtaken(
    connection: Connection, folded: list[tuple[_FoldRow, ViewRows]]
) -> list[tuple[_FoldRow, ViewRows]]:
    """Return the folded games, less any for which a later state is already in the views.

    Another refresh may have just stored that later state, and may be about to read it.
    """
    query = (
        f"SELECT game_id, receipt FROM {FOLDS} WHERE {_LISTED_GAMES} AND receipt IN "
        f"(SELECT arg_max(receipt, stamp) FROM catalogue WHERE {_LISTED_GAMES} GROUP BY game_id)"
    )
    ids = json_list([fold.game_id for fold, _ in folded])
    latest = dict(connection.execute(query, [ids, ids]).fetchall())
    return [
        (fold, tables)
        for fold, tables in folded
        if fold.problem or latest.get(fold.game_id, fold.receipt) == fold.receipt
    ]


def _replace(
    connection: Connection, folded: Sequence[tuple[_FoldRow, ViewRows]], everywhere: bool = False
) -> None:
    """Replace these games' rows in the derived tables.

    Searching the large tables for old rows is slow, so that is done only for games that were folded
    before, unless `everywhere` is true.
    """
    old = [fold.game_id for fold, _ in folded]
    if not everywhere:
        query = (
            f"SELECT game_id FROM (SELECT game_id FROM {FOLDS} "
            f"UNION SELECT game_id FROM derived.games) WHERE {_LISTED_GAMES}"
        )
        old = [game_id for (game_id,) in connection.execute(query, [json_list(old)]).fetchall()]
    if old:
        for table in ("folds", *FOLDED):
            query = f"DELETE FROM derived.{table} WHERE {_LISTED_GAMES}"
            connection.execute(query, [json_list(old)])
    insert(connection, FOLDS, [fold for fold, _ in folded])
    for view in FOLDED:
        rows = [row for _, tables in folded for row in tables.get(view, ())]
        insert(connection, f"derived.{view}", rows)
