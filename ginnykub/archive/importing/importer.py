"""Files into the archive. A file with any problem stores nothing; the other files go on."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from dataclasses import dataclass, field
from itertools import pairwise
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple

from ginnykub.archive import aliases
from ginnykub.archive.importing.matching import ImportChoices, Incoming, Placer
from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.store import ImportOutcome, Log
from ginnykub.archive.remembered_columns import Confirmed, RememberedColumns
from ginnykub.archive.settings import data_folder
from ginnykub.audit.outcomes import in_brief
from ginnykub.audit.score_sheet import assumptions_of
from ginnykub.errors import GinnykubError, RecordError
from ginnykub.messages import Message, UserText
from ginnykub.progress import Progress, silent
from ginnykub.records.files import Item
from ginnykub.records.formats.event_file import Alias, Seed
from ginnykub.records.names import name_key
from ginnykub.records.source import ParsedGame
from ginnykub.workers import batches

_AT_ONCE = 1500  # games in a transaction


class ImportResult(NamedTuple):
    games: list[ImportOutcome]
    notices: list[str]
    errors: list[RecordError]  # one for each file that stored nothing
    remembering: str = ""  # the last notice, if it says whether columns were remembered


@dataclass
class ReadFile:
    """A file that was read to its end without a problem. Nothing of it is stored yet."""

    games: Iterable[Incoming] = ()
    count: int = 0  # of the games
    notices: list[str] = field(default_factory=list)
    extras: list[Seed | Alias] = field(default_factory=list)
    confirmed: dict[int, Confirmed] = field(default_factory=dict)  # by its first game's place


def import_all(
    log: Log,
    sources: Iterable[Iterable[Item] | ReadFile],
    choices: ImportChoices,
    progress: Progress = silent,
) -> ImportResult:
    """Store the games of each source that has no problem, and remember any confirmed columns."""
    result, files = ImportResult([], [], []), list[ReadFile]()

    def incoming_games() -> Iterator[Incoming]:
        for source in sources:
            try:
                file = source if isinstance(source, ReadFile) else read_whole(source, progress)
            except RecordError as error:
                result.errors.append(error)
                continue
            files.append(file)
            result.notices.extend(file.notices)
            yield from file.games

    marked = (
        game._replace(is_separate=choices.new or place in choices.separate)
        for place, game in enumerate(incoming_games())
    )
    placer = None
    for batch in batches(marked, _AT_ONCE):
        placer = placer or Placer(log, choices, result.notices.append)
        result.games.extend(placer.place(batch))
        progress("Importing games", len(result.games), None)
    if choices.dry_run:
        return result
    _restore(log, [extra for file in files for extra in file.extras])
    if notice := _remember_columns(files, result.games):
        result.notices.append(notice)
    return result._replace(remembering=notice)


def read_whole(items: Iterable[Item], progress: Progress = silent) -> ReadFile:
    """Read a file to its end, or raise `RecordError`. The games of a large one wait on disk."""
    file, twins = ReadFile(), Counter[str]()
    with ExitStack() as stack:
        spool = stack.enter_context(SpooledTemporaryFile(16 * 2**20))
        for item in items:
            if not isinstance(item, ParsedGame):
                file.extras.append(item)
                continue
            game = prepare_to_store(item.game)
            understood = in_brief(item.game) if item.typed else ""
            pickle.dump(Incoming(game, item.typed, twins[game.id], understood), spool)
            if item.typed:
                twins[game.id] += 1
                texts = (*item.notices, *assumptions_of(item.game))
                file.notices += [Message(UserText(item.game.title), ": ", text) for text in texts]
            if item.confirmed:
                file.confirmed[file.count] = item.confirmed
            file.count += 1
            progress("Reading a file's games", file.count, None)
        stack.pop_all()  # from here on, `_unspooled` closes it
    file.games = _unspooled(spool, file.count)
    return file


def _unspooled(spool: IO[bytes], count: int) -> Iterator[Incoming]:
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
    """What a backup has besides games. Whatever this archive already says is kept."""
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
