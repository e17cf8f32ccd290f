"""Backups of the archive as JSON Lines, which do not depend on DuckDB's file format."""

import gzip
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

from ginnykub.archive.aliases import aliases
from ginnykub.archive.log.bulk_reading import all_numbers, games_numbered, uncatalogued_ids
from ginnykub.archive.log.connection import files_of, require_archive
from ginnykub.archive.log.store import Log, StoredRows
from ginnykub.errors import BadInputError, DamagedError, NewerFormatError
from ginnykub.game.hash_chain import EventRow
from ginnykub.progress import Progress, silent
from ginnykub.records.atomic_write import atomic_writer
from ginnykub.records.backup_files import games_in_backup
from ginnykub.records.formats.event_file import Alias, Seed, backup_lines


@dataclass(frozen=True)
class Backup:
    """The result of writing a backup."""

    path: str
    games: int
    left_out: tuple[str, ...]  # a message for each game that is not in the backup


def back_up(
    log: Log,
    path: Path,
    notify: Callable[[str], None],
    progress: Progress = silent,
    replace: bool = False,
) -> Backup:
    """Write the archive's games, its aliases and the seeds of its dealt games under way to `path`.

    Damaged games are left out. An existing file may be the last good copy, so it is never replaced
    by a backup that is empty or had to leave a game out. A backup that has games which this archive
    lacks is replaced only if `replace` is true.
    """
    require_archive(log.path)
    with log.reading() as connection:
        uncatalogued = uncatalogued_ids(connection)
    numbers, problems = all_numbers(log), dict[str, str]()
    needs_seed: dict[str, bool] = {}  # an entry for each game that was written, by its id

    def undamaged_games() -> Iterator[list[EventRow]]:
        for done, found in enumerate(games_numbered(log, numbers), 1):
            try:
                is_needed = _needs_seed(found, notify)
                needs_seed[found.rows[0].game_id] = is_needed
                yield found.rows
            except DamagedError as error:
                problems[found.head.id] = str(error)
            progress("Backing up games", done, len(numbers))

    def extras() -> Iterator[Seed | Alias]:
        with log.reading() as connection:
            seeds = connection.execute("FROM private.seeds").fetchall()
        yield from (Seed(game_id, seed) for game_id, seed in seeds if needs_seed.get(game_id))
        yield from aliases(log)

    lines = map(str.encode, backup_lines(undamaged_games(), extras()))
    with atomic_writer(path, files_of(log.path)) as file:
        if path.suffix == ".gz":
            with gzip.GzipFile("", "wb", 3, file) as packed:
                packed.writelines(lines)
        else:
            file.writelines(lines)
        for game_id in sorted(set(uncatalogued) - needs_seed.keys() - problems.keys(), key=str):
            problems[game_id] = f"Game {game_id} is not in the catalogue. A rebuild repairs that."
        if (problems or not needs_seed) and path.is_file() and path.stat().st_size:
            raise _refusal_to_replace(path, log, list(problems.values()))
        if not replace and (lost := games_in_backup(path) - needs_seed.keys()):
            raise BadInputError(
                f"{path} was left as it is: {len(lost):,} of its games, such as {min(lost)}, "
                f"cannot be found in {log.path}.",
                "backup-has-more",
            )
    return Backup(str(path), len(needs_seed), tuple(problems.values()))


def _needs_seed(found: StoredRows, notify: Callable[[str], None]) -> bool:
    """Return whether a game's seed must be backed up too. Raise `DamagedError` if it is damaged.

    A game from a newer release cannot be read, so any seed that it has is included.
    """
    try:
        return found.whole_game().is_secret
    except NewerFormatError as error:  # raised only after the hashes were checked
        if found.rows[-1].hash != found.head.receipt:
            raise DamagedError(
                f"Game {found.head.id} is damaged: its last event is not the one that was stored."
            ) from None
        notify(f"{error} It is in the backup, which that release can restore.")
        return True


def _refusal_to_replace(path: Path, log: Log, problems: list[str]) -> Exception:
    advice = f"{path} was left as it is, since it may be the last good copy. Choose another name."
    if not problems:
        return BadInputError(f"{log.path} has no game. {advice}")
    return DamagedError("\n".join([*problems[:10], f"A backup would lack games, so {advice}"]))
