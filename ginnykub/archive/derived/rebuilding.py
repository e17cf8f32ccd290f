"""Rebuilding the catalogue from the log, except for rows which show that events were lost."""

import re
from collections import defaultdict
from itertools import count

from ginnykub.archive.derived.cache_checks import CatalogueRow
from ginnykub.archive.derived.refreshing import forget_deleted_games
from ginnykub.archive.derived.schema import FOLDS, repair_tables
from ginnykub.archive.log.bulk_reading import read_events
from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.connection import AMONG, LISTED, Connection, comma_list, insert, json_list
from ginnykub.archive.log.store import Log
from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import seal
from ginnykub.progress import Progress, silent
from ginnykub.workers import batches

_AT_ONCE = 200  # the number of games that are checked before the file is released again


def rebuild(log: Log, progress: Progress = silent) -> list[str]:
    """Repair the catalogue and the derived tables, and return notices for the user.

    The views are not filled here. Every game is folded again at the next refresh.
    """
    with log.writing() as connection:
        repair_tables(connection, rebuilding=True)
        query = "SELECT DISTINCT game_number FROM events WHERE game_number IS NOT NULL ORDER BY 1"
        numbers = [number for (number,) in connection.execute(query).fetchall()]
    notices, done = [], 0
    for some in batches(numbers, _AT_ONCE):
        with log.writing() as connection:
            notices += _repair_catalogue(connection, some)
        done += len(some)
        progress("Checking the catalogue", done, len(numbers))
    with log.writing() as connection:
        gone = forget_deleted_games(connection)
    return notices + [f"Game {each} is not in the log, and has left the views." for each in gone]


def _repair_catalogue(connection: Connection, numbers: list[int]) -> list[str]:
    """Rewrite these games' catalogue rows where they differ from the log, and return notices."""
    games = {}
    for number, rows in read_events(connection, numbers).items():
        try:
            games[number] = GameState.from_rows(rows)
        except (DamagedError, NewerFormatError):
            continue  # its entries stay as they are, and the next refresh reports it
    number_of = {game.id: number for number, game in games.items()}
    theirs = f"game_id IN {AMONG} OR game_number::VARCHAR IN {LISTED}"
    values = [json_list(list(number_of)), comma_list(list(games))]
    entries = defaultdict(list)
    for row in connection.execute(f"FROM catalogue WHERE {theirs}", values).fetchall():
        entry = CatalogueRow.of(row)
        entries[number_of.get(entry.game_id, entry.number)].append(entry)
    query = f"SELECT game_id, receipt FROM {FOLDS} WHERE game_id IN {AMONG}"
    folded = dict(connection.execute(query, values[:1]).fetchall())
    query = "SELECT stamp FROM catalogue GROUP BY 1 HAVING count(*) > 1 OR stamp IS NULL"
    unusable = {stamp for (stamp,) in connection.execute(query).fetchall()}
    # A new game's number is the next stamp, so new stamps must exceed every game number too.
    query = "SELECT greatest(max(stamp), (SELECT max(game_number) FROM events)) FROM catalogue"
    fresh = count(connection.execute(query).fetchall()[0][0] + 1)

    notices, repaired, rows_to_add = [], [], []
    for number, game in games.items():
        old = entries[number]
        if not all(_may_replace(entry, game, folded.get(game.id)) for entry in old):
            continue
        seq_of = {row.hash: row.seq for row in game.rows}
        catalogued = {seq_of.get(entry.receipt, entry.seq) for entry in old} & set(seq_of.values())
        seqs = sorted(catalogued | {len(game.rows)})
        stamps = sorted({entry.stamp for entry in old} - unusable)[-len(seqs) :]
        stamps += [next(fresh) for _ in seqs[len(stamps) :]]
        new = [
            prepare_to_store(game if seq == seqs[-1] else game.as_of(seq)).entry(stamp, number)
            for seq, stamp in zip(seqs, stamps, strict=True)
        ]
        if len(new) != len(old) or set(map(CatalogueRow.of, new)) != set(old):
            repaired.append(number)
            rows_to_add += new
            if catalogued and max(catalogued) < seqs[-1]:
                notices.append(
                    f"Game {game.id}: the catalogue ended at event {max(catalogued)}, and now goes "
                    f"on to event {seqs[-1]}. Check that the later events are genuine."
                )
    if repaired:
        values = [json_list([games[number].id for number in repaired]), comma_list(repaired)]
        connection.execute(f"DELETE FROM catalogue WHERE {theirs}", values)
        insert(connection, "catalogue", rows_to_add)
    if uncatalogued := sum(not entries[number] for number in repaired):
        notices.append(
            f"The catalogue had lost {uncatalogued:,} of the games, which are now listed as the "
            "log has them. A receipt or a backup will show whether one was cut short."
        )
    return notices


def _may_replace(entry: CatalogueRow, game: GameState, folded: str | None) -> bool:
    """Return whether a catalogue row can be rewritten without hiding a loss of events.

    A row whose receipt is not in the log is evidence of such a loss, unless something else shows
    that the log is complete. `folded` is the receipt that the views last had for the game.
    """
    if any(row.hash == entry.receipt for row in game.rows):
        return True
    if (entry.seq or 0) > len(game.rows):
        return False
    is_no_receipt = not re.fullmatch("[0-9a-f]{64}", entry.receipt or "")
    # An imported record's id comes from all of its events, so sealing them anew proves them.
    return is_no_receipt or folded == game.receipt or seal(game.events)[-1].hash == game.receipt
