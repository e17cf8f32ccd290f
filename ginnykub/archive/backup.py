"""A copy of the archive as JSON Lines, which does not depend on DuckDB's file format."""

import gzip
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ginnykub.archive.aliases import aliases
from ginnykub.archive.log import Log
from ginnykub.archive.scanning import all_numbers, games_numbered
from ginnykub.errors import DamagedError, NewerFormatError
from ginnykub.game.hash_chain import Row
from ginnykub.progress import Progress, silent
from ginnykub.records.atomic_write import saving
from ginnykub.records.event_file import Alias, Seed, backup_lines


@dataclass(frozen=True)
class Backup:
    path: str
    games: int
    left_out: tuple[str, ...]  # the problem with each game that could not be restored from it


def back_up(log: Log, path: Path, progress: Progress = silent) -> Backup:
    numbers, problems = all_numbers(log), []

    def sound_games() -> Iterator[list[Row]]:
        for done, found in enumerate(games_numbered(log, numbers), 1):
            try:
                found.whole_game()
                yield found.rows
            except (DamagedError, NewerFormatError) as error:
                problems.append(str(error))
            progress("Backing up games", done, len(numbers))

    with log.reading() as connection:
        query = "FROM private.seeds WHERE game_id IN (SELECT game_id FROM heads WHERE secret)"
        extras: list[Seed | Alias] = [Seed(*row) for row in connection.execute(query).fetchall()]
    lines = map(str.encode, backup_lines(sound_games(), [*extras, *aliases(log)]))
    with saving(path) as file:
        if path.suffix == ".gz":
            with gzip.GzipFile("", "wb", 3, file) as packed:
                packed.writelines(lines)
        else:
            file.writelines(lines)
    return Backup(str(path), len(numbers) - len(problems), tuple(problems))
