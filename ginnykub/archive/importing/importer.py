"""Importing files into the archive.

Nothing is stored from a file that has any problem, but the other files are still imported.
"""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import pairwise
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from ginnykub.archive import aliases
from ginnykub.archive.importing.matching import GameMatcher, ImportChoices, IncomingGame
from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.store import ImportOutcome, Log
from ginnykub.archive.remembered_columns import Confirmed, RememberedColumns
from ginnykub.archive.settings import data_folder
from ginnykub.audit.outcomes import in_brief
from ginnykub.audit.score_sheet import assumptions_of
from ginnykub.errors import GinnykubError, RecordError
from ginnykub.messages import Message, UserText
from ginnykub.progress import Progress, silent
from ginnykub.records.files import FileItem
from ginnykub.records.formats.event_file import Alias, Seed
from ginnykub.records.names import name_key
from ginnykub.records.source import ParsedGame
from ginnykub.workers import batches

_AT_ONCE = 1500  # the number of games that are stored in one transaction


class ImportResult(NamedTuple):
    """The outcome for each game of an import, with the notices and errors to show the user."""

    games: list[ImportOutcome]
    notices: list[str]
    errors: list[RecordError]  # an error for each file that could not be read
    remembering: str = ""  # the last notice, if it says whether columns were remembered


@dataclass
class ReadFile:
    """A file that was read to its end without a problem. Nothing of it is stored yet."""

    games: Iterable[IncomingGame] = ()
    count: int = 0  # the number of games
    notices: list[str] = field(default_factory=list)
    extras: list[Seed | Alias] = field(default_factory=list)
    # Each choice of columns that the user confirmed, by the index of the first game that used it.
    confirmed: dict[int, Confirmed] = field(default_factory=dict)


def import_all(
    log: Log,
    sources: Iterable[Iterable[FileItem] | ReadFile],
    choices: ImportChoices,
    progress: Progress = silent,
) -> ImportResult:
    """Store the games of each source that has no problem, and remember any confirmed columns."""
    result, files = ImportResult([], [], []), list[ReadFile]()

    def incoming_games() -> Iterator[IncomingGame]:
        for source in sources:
            try:
                file = source if isinstance(source, ReadFile) else read_whole(source, progress)
            except RecordError as error:
                result.errors.append(error)
                continue
            files.append(file)
            result.notices.extend(file.notices)
            yield from file.games

    flagged = (
        game._replace(is_separate=choices.new or place in choices.separate)
        for place, game in enumerate(incoming_games())
    )
    matcher = None
    for batch in batches(flagged, _AT_ONCE):
        matcher = matcher or GameMatcher(log, choices, result.notices.append)
        result.games.extend(matcher.store(batch))
        progress("Importing games", len(result.games), None)
    if choices.dry_run:
        return result
    _restore(log, [extra for file in files for extra in file.extras])
    if notice := _remember_columns(files, result.games):
        result.notices.append(notice)
    return result._replace(remembering=notice)


def read_whole(items: Iterable[FileItem], progress: Progress = silent) -> ReadFile:
    """Read all of a file's items before any is stored. Raise `RecordError` if one has a problem.

    The games of a large file are held in a temporary file to save memory.
    """
    file, identical = ReadFile(), Counter[str]()
    with ExitStack() as stack:
        spool = stack.enter_context(SpooledTemporaryFile(16 * 2**20))
        for item in items:
            if not isinstance(item, ParsedGame):
                file.extras.append(item)
                continue
            game = prepare_to_store(item.game)
            understood = in_brief(item.game) if item.typed else ""
            pickle.dump(IncomingGame(game, item.typed, identical[game.id], understood), spool)
            if item.typed:
                identical[game.id] += 1
                texts = (*item.notices, *assumptions_of(item.game))
                file.notices += [Message(UserText(item.game.title), ": ", text) for text in texts]
            if item.confirmed:
                file.confirmed[file.count] = item.confirmed
            file.count += 1
            progress("Reading a file's games", file.count, None)
        stack.pop_all()  # from here on, `_unspooled` closes it
    file.games = _unspooled(spool, file.count)
    return file


def _unspooled(spool: IO[bytes], count: int) -> Iterator[IncomingGame]:
    with spool:
        spool.seek(0)
        for _ in range(count):
            yield pickle.load(spool)


def _remember_columns(files: list[ReadFile], games: list[ImportOutcome]) -> str:
    """Remember each confirmed choice whose games are now in the archive, and return a notice."""
    confirmed, start = [], 0
    for file in files:
        for first, end in pairwise([*file.confirmed, file.count]):
            outcomes = games[start + first : start + end]
            if any(each.status not in ("conflict", "damaged") for each in outcomes):
                confirmed.append(file.confirmed[first])
        start += file.count
    if not confirmed:
        return ""
    try:
        RememberedColumns(data_folder()).save(confirmed)
    except GinnykubError as error:  # the games are stored, so this must not look like a failure
        return f"The columns could not be remembered. {error}"
    return "The columns are remembered for the next sheet with the same headings."


def _restore(log: Log, extras: list[Seed | Alias]) -> None:
    """Store a backup's seeds and aliases, without changing any that the archive already has."""
    for extra in extras:
        if isinstance(extra, Seed):
            with log.writing() as connection:
                query = "INSERT INTO private.seeds SELECT ?, ? EXCEPT FROM private.seeds"
                connection.execute(query, extra)
        elif (
            name_key(extra.alias)
            == aliases.resolver(log)(extra.alias)
            != aliases.resolver(log)(extra.player)
        ):
            aliases.declare(log, *extra)
