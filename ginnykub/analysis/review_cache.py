"""Reviews of stored games, kept outside `events` by receipt, settings and engine version."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from pydantic import TypeAdapter

from ginnykub.analysis.results import Review
from ginnykub.archive import reviews
from ginnykub.archive.log import Log, StoredRows
from ginnykub.archive.scanning import games_numbered
from ginnykub.engine.effort import ENGINE, effort_named
from ginnykub.errors import ArchiveError, GinnykubError
from ginnykub.game.game import Game
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers

_JSON = TypeAdapter(Review)


def cached_review(
    game: Game,
    log: Log | None,
    seed: int = 0,
    effort: str = "normal",
    workers: Workers = ALONE,
    progress: Progress = silent,
) -> Review:
    """`log` is the archive that holds the game, if one does."""
    settings = reviews.Settings(ENGINE, effort, seed)
    if log and (text := reviews.find(log, game.receipt, settings)):
        return _JSON.validate_json(text)
    from ginnykub.analysis.review import review_of  # the kernel is loaded only to search

    review = review_of(game, seed, effort, workers, progress)
    if log:
        with suppress(ArchiveError):  # a read-only archive can still be analysed
            reviews.keep(log, game.receipt, settings, _JSON.dump_json(review).decode())
    return review


def review_all(
    log: Log, seed: int, effort: str, simulated: bool, workers: Workers, progress: Progress
) -> Iterator[Review | str]:
    """Review each game that has no review yet. A text is the problem with a game left out."""
    effort_named(effort)
    settings = reviews.Settings(ENGINE, effort, seed)
    numbers = reviews.lacking(log, settings, simulated)
    games = games_numbered(log, numbers)
    for done, result in enumerate(workers.map(partial(_review, seed, effort), games), 1):
        if isinstance(result, Review):
            reviews.keep(log, result.receipt, settings, _JSON.dump_json(result).decode())
        progress("Analysing games", done, len(numbers))
        yield result


def _review(seed: int, effort: str, found: StoredRows) -> Review | str:
    try:
        return cached_review(found.game(), None, seed, effort)
    except GinnykubError as error:
        return str(error)
