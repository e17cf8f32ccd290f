"""Reviews of stored games, kept outside `events` by receipt, settings and engine version."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from ginnykub.analysis.results import Review
from ginnykub.analysis.review_checks import grades_of, review_from, text_of
from ginnykub.archive import reviews
from ginnykub.archive.log import Log, StoredRows
from ginnykub.archive.scanning import games_numbered
from ginnykub.engine.effort import ENGINE, effort_named
from ginnykub.errors import ArchiveError, GinnykubError
from ginnykub.game.game import Game
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers


def cached_review(
    game: Game,
    log: Log | None,
    seed: int = 0,
    effort: str = "normal",
    workers: Workers = ALONE,
    progress: Progress = silent,
) -> Review:
    """`log` is the archive that holds the game, if one does. A broken review is made again."""
    settings = reviews.Settings(ENGINE, effort, seed)
    text = reviews.find(log, game.receipt, settings) if log else None
    if text and (review := review_from(text, game.receipt, settings, game)):
        return review
    from ginnykub.analysis.review import review_of  # the kernel is loaded only to search

    review = review_of(game, seed, effort, workers, progress)
    if log:
        with suppress(ArchiveError):  # a read-only archive can still be analysed
            reviews.keep(log, game.receipt, settings, text_of(review), grades_of(review))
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
            reviews.keep(log, result.receipt, settings, text_of(result), grades_of(result))
        progress("Analysing games", done, len(numbers))
        yield result


def _review(seed: int, effort: str, found: StoredRows) -> Review | str:
    try:
        return cached_review(found.game(), None, seed, effort)
    except GinnykubError as error:
        return str(error)
