"""Checking what the catalogue and the views say about a game against its events."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any, NamedTuple

from ginnykub.archive.derived.schema import CATALOGUE, FOLDED, FOLDS, edited_views, misshapen_tables
from ginnykub.archive.derived.view_rows import REFEREE, rows_of_views
from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.connection import AMONG, Connection, json_list
from ginnykub.game.game import GameState
from ginnykub.game.secrecy import as_seen_by

REPAIRABLE = "The log is undamaged, and a rebuild repairs this"
GONE = "it was deleted: it is in the views, but not in the log. Import it again, or rebuild"
ALL_VIEWS = "views"  # used in place of a game's id for a problem with the views as a whole
Caches = dict[str, list[tuple[Any, ...]]]  # one game's cached rows, by the name of their table


class CatalogueRow(NamedTuple):
    """A row of the catalogue. `described` has its remaining columns, from `name` onwards."""

    stamp: int
    number: int
    game_id: str
    seq: int
    receipt: str
    described: tuple[Any, ...]

    @classmethod
    def of(cls, row: Sequence[Any]) -> "CatalogueRow":
        return cls._make((*row[:5], tuple(row[5:])))


def caches_of(connection: Connection, ids: Sequence[str]) -> defaultdict[str, Caches]:
    """Return each of these games' rows in the catalogue and the derived tables, by game id.

    If any derived table is missing or altered, only the catalogue is read, since the others will be
    filled again before they are used.
    """
    tables = [] if misshapen_tables(connection) else [FOLDS, *(f"derived.{v}" for v in FOLDED)]
    found: defaultdict[str, Caches] = defaultdict(dict)
    for table in (CATALOGUE, *tables):
        query = f"SELECT game_id, * FROM {table} WHERE game_id IN {AMONG}"
        for game_id, *row in connection.execute(query, [json_list(ids)]).fetchall():
            found[game_id].setdefault(table, []).append(tuple(row))
    return found


def cache_problem(game: GameState, number: int, caches: Caches) -> str | None:
    """Return a message if a game's cached rows disagree with its events, and otherwise None.

    `game` must have all of its racks, and must end at the receipt that the catalogue has for it.
    """
    for _, receipt, *_ in caches.get(FOLDS, ()):
        if problem := cut_short(game, receipt):
            return problem
    if not _is_catalogued(
        game, number, [CatalogueRow.of(row) for row in caches.get(CATALOGUE, ())]
    ):
        return f"its entry in the catalogue was changed. {REPAIRABLE}"
    if view := _edited_view(game, number, caches):
        return f"its rows in the view {view!r} were changed. {REPAIRABLE}"
    return None


def cut_short(game: GameState, folded: str | None) -> str | None:
    """Return a message if the receipt that was last `folded` is no longer among a game's events.

    Events are only ever added, so that means that the log was cut short or rewritten. Return None
    if all is well.
    """
    if folded and all(row.hash != folded for row in game.rows):
        return (
            f"it was cut short or rewritten: no event has its earlier receipt {folded[:16]}. "
            "Import a backup"
        )
    return None


def archive_problems(connection: Connection) -> dict[str, str]:
    """Return the problems that checking each catalogued game by itself would not find.

    They are duplicate stamps, deleted games, and altered tables or views. The key of each is a
    game's id or `ALL_VIEWS`.
    """
    query = """
        SELECT DISTINCT game_id FROM catalogue WHERE stamp IS NULL
            OR stamp IN (SELECT stamp FROM catalogue GROUP BY 1 HAVING count(*) > 1)"""
    problems = {
        str(game_id): f"its entry in the catalogue was changed. {REPAIRABLE}"
        for (game_id,) in connection.execute(query).fetchall()
    }
    misshapen = misshapen_tables(connection)
    if {FOLDS, "derived.left_out"} & {*misshapen}:  # an earlier release made this archive
        return problems  # its views will be replaced before they are next read
    if wrong := misshapen or edited_views(connection):
        problems[ALL_VIEWS] = f"{', '.join(wrong)} was changed or dropped. {REPAIRABLE}"
    if not misshapen:
        known = " UNION ".join(f"SELECT game_id FROM derived.{t}" for t in ("folds", *FOLDED))
        query = f"({known}) EXCEPT SELECT game_id FROM catalogue EXCEPT SELECT game_id FROM events"
        problems |= {game_id or "?": GONE for (game_id,) in connection.execute(query).fetchall()}
    return problems


def _is_catalogued(game: GameState, number: int, entries: list[CatalogueRow]) -> bool:
    """Return whether a game's catalogue rows are those that storing its events would have made."""
    seqs = {row.hash: row.seq for row in game.rows}
    if not entries or any((e.number, e.seq) != (number, seqs.get(e.receipt)) for e in entries):
        return False
    head = max(entries, key=lambda entry: entry.seq)
    return head == CatalogueRow.of(prepare_to_store(game).entry(head.stamp, number))


def _edited_view(game: GameState, number: int, caches: Caches) -> str | None:
    """Return the name of the first view whose rows for a game are wrong, or None if none is."""
    folds = caches.get(FOLDS, [])
    if not folds:
        return None
    _, receipt, checksum, void, problem = folds[0]
    is_older = any(row[-1] in range(REFEREE) for row in caches.get("derived.games", ()))
    if problem or is_older or not checksum or receipt != game.receipt:
        return None  # these rows are replaced before the views are next read
    if len(folds) > 1 or void != game.is_void:
        return "games"
    for view, rows in rows_of_views(as_seen_by(game), number).items():
        if Counter(rows) != Counter(caches.get(f"derived.{view}", ())):
            return view
    return None
