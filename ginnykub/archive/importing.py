"""Files into the archive. A file with any problem stores nothing; the other files go on."""

import pickle
from collections import Counter
from collections.abc import Iterable, Iterator
from tempfile import SpooledTemporaryFile
from typing import NamedTuple

from ginnykub.archive import aliases
from ginnykub.archive.catalogue import prepare_to_store
from ginnykub.archive.log import ImportOutcome, Log
from ginnykub.archive.placing import ImportChoices, Incoming, Placer
from ginnykub.audit.outcomes import in_brief
from ginnykub.audit.score_sheet import assumptions_of
from ginnykub.errors import RecordError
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


def import_all(
    log: Log, sources: Iterable[Iterable[Item]], choices: ImportChoices, progress: Progress = silent
) -> ImportResult:
    result, extras = ImportResult([], [], []), list[Seed | Alias]()
    sound = (game for items in sources for game in _if_sound(items, result, extras, progress))
    placer = None
    for batch in batches(sound, _AT_ONCE):
        placer = placer or Placer(log, choices, result.notices.append)
        result.games.extend(placer.place(batch))
        progress("Importing games", len(result.games), None)
    if not choices.dry_run:
        _restore(log, extras)
    return result


def _if_sound(
    items: Iterable[Item], result: ImportResult, extras: list[Seed | Alias], progress: Progress
) -> Iterator[Incoming]:
    """A file is read to its end before any of it is stored. A large one waits on disk."""
    count, notices, found, twins = 0, [], [], Counter[str]()
    with SpooledTemporaryFile(16 * 2**20) as spool:
        try:
            for item in items:
                if isinstance(item, ParsedGame):
                    count += 1
                    game = prepare_to_store(item.game)
                    understood = in_brief(item.game) if item.typed else ""
                    pickle.dump(Incoming(game, item.typed, twins[game.id], understood), spool)
                    if item.typed:
                        twins[game.id] += 1
                        texts = (*item.notices, *assumptions_of(item.game))
                        notices += [
                            Message(UserText(item.game.title), ": ", text) for text in texts
                        ]
                    progress("Reading a file's games", count, None)
                else:
                    found.append(item)
        except RecordError as error:
            result.errors.append(error)
            return
        result.notices.extend(notices)
        extras += found
        spool.seek(0)
        for _ in range(count):
            yield pickle.load(spool)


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
