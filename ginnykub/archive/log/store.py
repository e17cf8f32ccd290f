"""The log of events. Rows are only ever added, and the file is held only for one operation."""

import os
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from ginnykub.archive.log.catalogue import (
    HEAD,
    GameSummary,
    GameToStore,
    Head,
    head_of,
    listing,
    prepare_to_store,
)
from ginnykub.archive.log.connection import LISTED, Connection, comma_list, connected, insert
from ginnykub.archive.settings import data_folder
from ginnykub.errors import DamagedError, MovedOnError, NotFoundError
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import EventRow
from ginnykub.game.secrecy import as_seen_by
from ginnykub.workers import batches

ROW = "game_id, seq, type, version, payload, hash"


class StoredRows(NamedTuple):
    """A game's rows as they were found, beside what the catalogue says of them."""

    head: Head
    rows: list[EventRow]

    def game(self) -> GameState:
        """As an onlooker may see it."""
        return as_seen_by(self.whole_game())

    def whole_game(self) -> GameState:
        """With every rack, even while they are secret."""
        game = GameState.from_rows(self.rows) if self.rows else None
        if not game or game.receipt != self.head.receipt:
            raise DamagedError(
                f"Game {self.head.id} is damaged: its last event is not the one that was stored. "
                "A backup can be imported into a new database."
            )
        return game


@dataclass(frozen=True)
class ImportOutcome:
    """What became of a game given to the archive.

    It is `new`, `known`, `extended` by later events, `amended` from an edited record, `merged`
    with another copy, in `conflict` with the stored game, or not stored as that is `damaged`.
    """

    id: str
    name: str
    players: tuple[str, ...]
    status: str
    understood: str = ""  # of a typed record: its turns and result
    changes: tuple[str, ...] = ()  # made to the stored game
    only_there: tuple[str, ...] = ()  # what a merge would add
    only_here: tuple[str, ...] = ()
    clashes: tuple[str, ...] = ()  # what both copies changed


class Log:
    def __init__(self, path: Path | None = None) -> None:
        usual = os.environ.get("GINNYKUB_DB") or data_folder() / "games.duckdb"
        self.path = Path(path or usual).expanduser()

    def reading(self) -> AbstractContextManager[Connection]:
        return connected(self.path)

    def writing(self) -> AbstractContextManager[Connection]:
        return connected(self.path, write=True)

    def game(self, reference: str) -> GameState:
        """As an onlooker may see it."""
        return self.rows_of(reference).game()

    def rows_of(self, reference: str) -> StoredRows:
        with self.reading() as connection:
            head = head_of(connection, reference)
            query = f"SELECT {ROW} FROM events WHERE game_number = ? ORDER BY seq"
            rows = connection.execute(query, [head.number]).fetchall()
        return StoredRows(head, list(map(EventRow._make, rows)))

    def rows_of_all(self, ids: list[str]) -> list[StoredRows]:
        with self.reading() as connection:
            heads = _heads(connection, ids).values()
            numbers = ", ".join(str(int(head.number)) for head in heads) or "NULL"
            query = f"SELECT {ROW} FROM events WHERE game_number IN ({numbers}) ORDER BY seq"
            rows = list(map(EventRow._make, connection.execute(query).fetchall()))
        return [StoredRows(head, [row for row in rows if row.game_id == head.id]) for head in heads]

    def games(self, limit: int | None = None, void: bool = False) -> list[GameSummary]:
        with self.reading() as connection:
            return listing(connection, limit, void)

    def count(self, void: bool = True) -> int:
        with self.reading() as connection:
            query = "SELECT count(*) FROM heads WHERE ? OR kind != 'void'"
            return int(connection.execute(query, [void]).fetchall()[0][0])

    def seed_of(self, game: GameState) -> str:
        with self.reading() as connection:
            query = "SELECT seed FROM private.seeds WHERE game_id = ?"
            rows = connection.execute(query, [game.id]).fetchall()
        if not rows:
            raise NotFoundError(
                "This game's box is not in this database, so it cannot be resumed here."
            )
        return str(rows[0][0])

    def begin(self, game: GameState, seed: str = "") -> None:
        """Store a game that starts now, with its secret seed if the program deals it."""
        with self.writing() as connection:
            _add(connection, [(prepare_to_store(game), None)])
            insert(connection, "private.seeds", [(game.id, seed)] if seed else [])

    def append(self, before: GameState, after: GameState) -> None:
        """Add what `after` has beyond `before`, if the stored game is still `before`."""
        incoming = prepare_to_store(after)
        with self.writing() as connection:
            head = head_of(connection, before.id)
            if head.receipt != before.receipt:
                raise moved_on(before.id)
            _add(connection, [(incoming, head)])

    def store_all(
        self, prepared: Iterable[GameToStore], at_once: int = 1500
    ) -> Iterator[ImportOutcome]:
        """Any number of games, a transaction for each batch, with the file let go in between."""
        for batch in batches(prepared, at_once):
            yield from self.store(batch)

    def store(self, prepared: Sequence[GameToStore], dry_run: bool = False) -> list[ImportOutcome]:
        """Whole games, in one transaction. One that is stored with another history is left out."""
        outcomes, adding = [], dict[str, GameToStore]()
        with self.reading() if dry_run else self.writing() as connection:
            heads = _heads(connection, [incoming.id for incoming in prepared])
            for incoming in prepared:
                if twin := adding.get(incoming.id):
                    status = _status_beside(incoming.rows, twin.rows)
                else:
                    status = _status(connection, incoming, heads.get(incoming.id))
                if status in ("new", "extended"):
                    adding[incoming.id] = incoming
                outcomes.append(ImportOutcome(incoming.id, incoming.name, incoming.players, status))
            if not dry_run:
                _add(connection, [(game, heads.get(game.id)) for game in adding.values()])
        return outcomes


def moved_on(game_id: str) -> MovedOnError:
    return MovedOnError(
        f"Game {game_id} has moved on: someone else added to it, so this was not stored. "
        "Look at it again, and repeat what still applies."
    )


def _heads(connection: Connection, ids: list[str]) -> dict[str, Head]:
    query = f"SELECT {HEAD} FROM catalogue WHERE game_id IN {LISTED} ORDER BY stamp"
    return {row[1]: Head(*row) for row in connection.execute(query, [comma_list(ids)]).fetchall()}


def _status(connection: Connection, incoming: GameToStore, head: Head | None) -> str:
    if not head:
        return "new"
    rows = incoming.rows
    if head.receipt == rows[-1].hash:
        return "known"
    if head.seq < len(rows) and rows[head.seq - 1].hash == head.receipt:
        return "extended"
    query = "SELECT 1 FROM events WHERE game_number = ? AND hash = ?"
    is_earlier = connection.execute(query, [head.number, rows[-1].hash]).fetchall()
    return "known" if is_earlier else "conflict"


def _status_beside(rows: Sequence[EventRow], waiting: Sequence[EventRow]) -> str:
    """Of a game of which another state is about to be stored."""
    shared = min(len(rows), len(waiting))
    if rows[shared - 1].hash != waiting[shared - 1].hash:
        return "conflict"
    return "extended" if len(rows) > shared else "known"


def _add(connection: Connection, adding: list[tuple[GameToStore, Head | None]]) -> None:
    # Neither stamps nor numbers are ever reused, so a game's first stamp serves as its number.
    query = "SELECT greatest((SELECT max(stamp) FROM catalogue), max(game_number)) FROM events"
    stamp = connection.execute(query).fetchall()[0][0] or 0
    events, entries = [], []
    for incoming, head in adding:
        stamp += 1
        number = head.number if head else stamp
        events += [(*row, number) for row in incoming.rows[head.seq if head else 0 :]]
        entries.append(incoming.entry(stamp, number))
    insert(connection, "events", events)
    insert(connection, "catalogue", entries)
