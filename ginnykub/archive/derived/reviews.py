"""The cache of reviews. It is outside `events`, and can be lost without harm."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from ginnykub.archive.derived import carried, decisions
from ginnykub.archive.derived.decisions import Decisions, Settings
from ginnykub.archive.derived.schema import FOLDS, mend_tables, misshapen_tables
from ginnykub.archive.log.connection import AMONG, Connection, insert, json_list
from ginnykub.archive.log.store import Log
from ginnykub.workers import batches

_REVIEWS, _GRADES = "derived.reviews", "derived.grades"
_SAME = "engine = ? AND effort = ? AND seed = ?::VARCHAR"
_AT_ONCE = 200  # receipts whose whole reviews are in memory


class Grade(NamedTuple):
    """What the `reviews` view has of one turn."""

    turn: int
    player: str
    grade: str
    cause: str | None
    loss: float
    rack_known: bool
    at_least: bool


class Kept(NamedTuple):
    """All that the cache has for one receipt."""

    receipt: str
    reviews: list[tuple[Settings, str]]  # the latest last
    grades: list[tuple[Settings, Grade]]


def find(log: Log, receipt: str, settings: Settings) -> str | None:
    with log.reading() as connection:
        if _REVIEWS in misshapen_tables(connection):
            return None
        kept = _kept(connection, [receipt], with_grades=False)[0]
    return dict(kept.reviews).get(settings._replace(seed=str(settings.seed)))


def keep(
    log: Log,
    receipt: str,
    settings: Settings,
    review: str,
    grades: Sequence[Grade],
    searched: Decisions | None = None,
    deeper: Sequence[str] = (),
) -> None:
    """Keep a whole review, with any decisions that were `searched` for it and are not yet kept.

    Its grades replace the game's, unless this engine made those at one of the `deeper` efforts.
    """
    with log.writing() as connection:
        mend_tables(connection)
        carried.forget_game_of(connection, receipt)
        if searched:
            decisions.put(connection, searched)
        values = [receipt, *settings]
        connection.execute(f"DELETE FROM {_REVIEWS} WHERE receipt = ? AND {_SAME}", values)
        connection.execute(f"INSERT INTO {_REVIEWS} VALUES (?, ?, ?, ?, ?)", [*values, review])
        query = (
            f"FROM {_GRADES} SEMI JOIN {_REVIEWS} USING (receipt, engine, effort, seed) "
            f"WHERE receipt = ? AND engine = ? AND effort IN {AMONG} LIMIT 1"
        )
        if not connection.execute(query, [receipt, settings.engine, json_list(deeper)]).fetchall():
            _set_grades(connection, [Kept(receipt, [], [(settings, grade) for grade in grades])])


def efforts_kept(log: Log, engine: int, seed: int) -> dict[str, list[str]]:
    """By receipt, the efforts at which it has been reviewed."""
    with log.reading() as connection:
        query = (
            f"SELECT receipt, list(effort) FROM {_REVIEWS} "
            "WHERE engine = ? AND seed = ?::VARCHAR GROUP BY receipt"
        )
        return dict(connection.execute(query, [engine, seed]).fetchall())


def lacking(log: Log, settings: Settings, simulated: bool) -> list[int]:
    """The numbers of the games that have no review as they now stand, and are not void."""
    with log.reading() as connection:
        rows = connection.execute(
            f"SELECT game_number FROM heads ANTI JOIN (FROM {_REVIEWS} WHERE {_SAME}) "
            "USING (receipt) WHERE kind != 'void' AND (kind != 'simulated' OR ?) ORDER BY 1",
            [*settings, simulated],
        ).fetchall()
    return [number for (number,) in rows]


def ungraded(log: Log) -> list[str]:
    """The reviewed receipts that should give rows to the `reviews` view, but have no grades."""
    with log.reading() as connection:
        query = f"""
            WITH shown AS (SELECT receipt FROM {FOLDS} WHERE problem IS NULL AND NOT void)
            SELECT receipt FROM (
                FROM shown UNION ALL SELECT source FROM {carried.CARRIED} JOIN shown USING (receipt)
            ) SEMI JOIN {_REVIEWS} USING (receipt) ANTI JOIN {_GRADES} USING (receipt)"""
        return [receipt for (receipt,) in connection.execute(query).fetchall()]


def reviewed(log: Log, game_id: str | None = None) -> dict[str, int]:
    """The number of the game that each reviewed receipt is of, in rising order."""
    with log.reading() as connection:
        if _REVIEWS in misshapen_tables(connection):
            return {}
        query = (
            f"SELECT hash, game_number FROM events WHERE hash IN (SELECT receipt FROM {_REVIEWS}) "
            "AND game_number IS NOT NULL AND ($1::VARCHAR IS NULL OR game_id = $1) ORDER BY 2"
        )
        return dict(connection.execute(query, [game_id]).fetchall())


def kept_for(log: Log, receipts: Sequence[str]) -> Iterator[list[Kept]]:
    """A few at a time, since whole reviews are large."""
    for some in batches(receipts, _AT_ONCE):
        with log.reading() as connection:
            kept = _kept(connection, some, _GRADES not in misshapen_tables(connection))
        yield kept


def revise(log: Log, graded: Sequence[Kept], broken: Sequence[tuple[str, str]] = ()) -> None:
    """Set the grades of some receipts, and drop each broken review, given by receipt and text."""
    with log.writing() as connection:
        for receipt, text in broken:
            query = (
                f"DELETE FROM {_REVIEWS} WHERE receipt = ? AND coalesce(review::VARCHAR, '') = ?"
            )
            connection.execute(query, [receipt, text])
        _set_grades(connection, graded)


def _set_grades(connection: Connection, graded: Sequence[Kept]) -> None:
    receipts = json_list([kept.receipt for kept in graded])
    connection.execute(f"DELETE FROM {_GRADES} WHERE receipt IN {AMONG}", [receipts])
    rows = [(kept.receipt, *made, *grade) for kept in graded for made, grade in kept.grades]
    insert(connection, _GRADES, rows)


def _kept(connection: Connection, receipts: Sequence[str], with_grades: bool) -> list[Kept]:
    wanted, reviews, grades = [json_list(receipts)], defaultdict(list), defaultdict(list)
    connection.execute("SET memory_limit = '640MB'")  # DuckDB reads 2,048 reviews at a time
    query = f"FROM {_REVIEWS} WHERE receipt IN {AMONG} ORDER BY rowid"
    for receipt, engine, effort, seed, text in connection.execute(query, wanted).fetchall():
        reviews[receipt].append((Settings(engine, effort, seed), text or ""))
    if with_grades:
        query = f"FROM {_GRADES} WHERE receipt IN {AMONG} ORDER BY turn"
        for receipt, engine, effort, seed, *grade in connection.execute(query, wanted).fetchall():
            grades[receipt].append((Settings(engine, effort, seed), Grade(*grade)))
    return [Kept(receipt, reviews[receipt], grades[receipt]) for receipt in receipts]
