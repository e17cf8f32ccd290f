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
    """A game's event rows as they were read, not yet checked, together with its catalogue head."""

    head: Head
    rows: list[EventRow]

    def game(self) -> GameState:
        """Return the game as an onlooker may see it, with any secret tiles face down."""
        return as_seen_by(self.whole_game())

    def whole_game(self) -> GameState:
        """Return the game with all of its racks, even those that are still secret.

        Raise `DamagedError` if the rows fail their hashes, or do not end at the catalogue's
        receipt.
        """
        game = GameState.from_rows(self.rows) if self.rows else None
        if not game or game.receipt != self.head.receipt:
            raise DamagedError(
                f"Game {self.head.id} is damaged: its last event is not the one that was stored. "
                "A backup can be imported into a new database."
            )
        return game


@dataclass(frozen=True)
class ImportOutcome:
    """What happened to one game that was given to the archive.

    Attributes:
        id: The id of the stored game.
        name: The game's name, or an empty string if it has none.
        players: The players' names.
        status: "new", "known" (it was already stored), "extended" (later events were added),
            "amended" (an edited record changed it), "merged" (another copy's changes were added),
            "conflict" (it disagrees with the stored game) or "damaged" (the stored game is damaged,
            so nothing was stored).
        understood: A short summary of the turns and result that were read from a typed record.
        changes: The changes that were made to the stored game.
        only_there: In a conflict, the changes that only the incoming copy has, which a merge would
            add.
        only_here: In a conflict, the changes that only the stored game has.
        clashes: The things that both copies changed in different ways.
    """

    id: str
    name: str
    players: tuple[str, ...]
    status: str
    understood: str = ""
    changes: tuple[str, ...] = ()
    only_there: tuple[str, ...] = ()
    only_here: tuple[str, ...] = ()
    clashes: tuple[str, ...] = ()


class Log:
    """The archive's database file, with methods to read games and to append events.

    The path defaults to `GINNYKUB_DB`, or else to `games.duckdb` in the user's data folder.
    """

    def __init__(self, path: Path | None = None) -> None:
        usual = os.environ.get("GINNYKUB_DB") or data_folder() / "games.duckdb"
        self.path = Path(path or usual).expanduser()

    def reading(self) -> AbstractContextManager[Connection]:
        return connected(self.path)

    def writing(self) -> AbstractContextManager[Connection]:
        return connected(self.path, write=True)

    def game(self, reference: str) -> GameState:
        """Return a game, found by its id, name or other reference, as an onlooker may see it."""
        return self.rows_of(reference).game()

    def rows_of(self, reference: str) -> StoredRows:
        """Return the unchecked rows of a game that is found by its id, name or other reference."""
        with self.reading() as connection:
            head = head_of(connection, reference)
            query = f"SELECT {ROW} FROM events WHERE game_number = ? ORDER BY seq"
            rows = connection.execute(query, [head.number]).fetchall()
        return StoredRows(head, list(map(EventRow._make, rows)))

    def rows_of_all(self, ids: list[str]) -> list[StoredRows]:
        """Return the unchecked rows of each of these games that is stored."""
        with self.reading() as connection:
            heads = _heads(connection, ids).values()
            numbers = ", ".join(str(int(head.number)) for head in heads) or "NULL"
            query = f"SELECT {ROW} FROM events WHERE game_number IN ({numbers}) ORDER BY seq"
            rows = list(map(EventRow._make, connection.execute(query).fetchall()))
        return [StoredRows(head, [row for row in rows if row.game_id == head.id]) for head in heads]

    def games(self, limit: int | None = None, void: bool = False) -> list[GameSummary]:
        """Return the `limit` games that were most recently written to, oldest first."""
        with self.reading() as connection:
            return listing(connection, limit, void)

    def count(self, void: bool = True) -> int:
        """Return the number of stored games, including void ones if `void` is true."""
        with self.reading() as connection:
            query = "SELECT count(*) FROM heads WHERE ? OR kind != 'void'"
            return int(connection.execute(query, [void]).fetchall()[0][0])

    def seed_of(self, game: GameState) -> str:
        """Return a dealt game's secret seed. Raise `NotFoundError` if it is not stored here."""
        with self.reading() as connection:
            query = "SELECT seed FROM private.seeds WHERE game_id = ?"
            rows = connection.execute(query, [game.id]).fetchall()
        if not rows:
            raise NotFoundError(
                "This game's box is not in this database, so it cannot be resumed here."
            )
        return str(rows[0][0])

    def begin(self, game: GameState, seed: str = "") -> None:
        """Store a game that is just starting, with its secret seed if the program deals it."""
        with self.writing() as connection:
            _add(connection, [(prepare_to_store(game), None)])
            insert(connection, "private.seeds", [(game.id, seed)] if seed else [])

    def append(self, before: GameState, after: GameState) -> None:
        """Store the events that `after` adds to `before`.

        Raise `MovedOnError` if the stored game is no longer the same as `before`.
        """
        incoming = prepare_to_store(after)
        with self.writing() as connection:
            head = head_of(connection, before.id)
            if head.receipt != before.receipt:
                raise moved_on(before.id)
            _add(connection, [(incoming, head)])

    def store_all(
        self, prepared: Iterable[GameToStore], at_once: int = 1500
    ) -> Iterator[ImportOutcome]:
        """Store any number of games in batches, and yield the outcome for each game.

        Each batch is one transaction, and the file is released between batches.
        """
        for batch in batches(prepared, at_once):
            yield from self.store(batch)

    def store(self, prepared: Sequence[GameToStore], dry_run: bool = False) -> list[ImportOutcome]:
        """Store whole games in one transaction, and return the outcome for each.

        A game that is already stored gains any later events. If its history differs from the stored
        one, it is left out as a conflict.
        """
        outcomes, adding = [], dict[str, GameToStore]()
        with self.reading() if dry_run else self.writing() as connection:
            heads = _heads(connection, [incoming.id for incoming in prepared])
            for incoming in prepared:
                if earlier := adding.get(incoming.id):
                    status = _status_within_batch(incoming.rows, earlier.rows)
                else:
                    status = _status(connection, incoming, heads.get(incoming.id))
                if status in ("new", "extended"):
                    adding[incoming.id] = incoming
                outcomes.append(ImportOutcome(incoming.id, incoming.name, incoming.players, status))
            if not dry_run:
                _add(connection, [(game, heads.get(game.id)) for game in adding.values()])
        return outcomes


def moved_on(game_id: str) -> MovedOnError:
    """Return the error for a change to a game that someone else has added to in the meantime."""
    return MovedOnError(
        f"Game {game_id} has moved on: someone else added to it, so this was not stored. "
        "Look at it again, and repeat what still applies."
    )


def _heads(connection: Connection, ids: list[str]) -> dict[str, Head]:
    query = f"SELECT {HEAD} FROM catalogue WHERE game_id IN {LISTED} ORDER BY stamp"
    return {row[1]: Head(*row) for row in connection.execute(query, [comma_list(ids)]).fetchall()}


def _status(connection: Connection, incoming: GameToStore, head: Head | None) -> str:
    """Return "new", "known", "extended" or "conflict" for a game, compared with its stored head."""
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


def _status_within_batch(rows: Sequence[EventRow], waiting: Sequence[EventRow]) -> str:
    """Return the status of a game, compared with another copy that is earlier in the same batch."""
    shared = min(len(rows), len(waiting))
    if rows[shared - 1].hash != waiting[shared - 1].hash:
        return "conflict"
    return "extended" if len(rows) > shared else "known"


def _add(connection: Connection, adding: list[tuple[GameToStore, Head | None]]) -> None:
    """Insert each game's events that come after its stored head, and a catalogue row for it."""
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
