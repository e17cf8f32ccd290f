"""Reviews of stored games, kept outside `events`: whole by receipt, and decision by decision."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial

from ginnykub.analysis.results import Review, TurnReview
from ginnykub.analysis.review_checks import grades_of, review_from, text_of
from ginnykub.archive.derived import decisions, reviews
from ginnykub.archive.derived.decisions import Decisions, Settings
from ginnykub.archive.log.store import Log, StoredRows
from ginnykub.archive.scanning import games_numbered
from ginnykub.engine.effort import ENGINE, deeper_than, effort_named
from ginnykub.errors import ArchiveError, GinnykubError
from ginnykub.game.game import GameState
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers


def cached_review(
    game: GameState,
    log: Log | None,
    seed: int = 0,
    effort: str = "normal",
    workers: Workers = ALONE,
    progress: Progress = silent,
    *,
    only: int | None = None,
    before_search: Callable[[], None] | None = None,
    on_turn: Callable[[TurnReview], None] | None = None,
) -> Review:
    """`log` is the archive that holds the game, if one does. What is broken there is made again.

    With `only`, no other turn is searched or returned.
    """
    effort_named(effort)
    settings = Settings(ENGINE, effort, seed)
    review = kept_review(game, log, seed, effort) if log else None
    if not review:
        from ginnykub.analysis.decision_cache import DecisionCache  # these are slow to import
        from ginnykub.analysis.review import review_of

        cache = None
        if log:
            cache = DecisionCache(game.heading.players, decisions.find(log, game.id, settings), log)
        review = review_of(
            game, seed, effort, workers, progress,
            cache=cache, only=only, before_search=before_search, on_turn=on_turn,
        )  # fmt: skip
        if log and len(review.turns) == len(game.audit.verdicts):
            with suppress(ArchiveError):  # a read-only archive can still be analysed
                _keep(log, review, settings)
    return replace(review, turns=tuple(t for t in review.turns if only in (None, t.turn)))


def kept_review(game: GameState, log: Log, seed: int, effort: str) -> Review | None:
    """The whole review of a game as it stands, if that needs no search."""
    settings = Settings(ENGINE, effort, seed)
    text = reviews.find(log, game.receipt, settings)
    return review_from(text, game.receipt, settings, game) if text else None


def review_all(
    log: Log, seed: int, effort: str, simulated: bool, workers: Workers, progress: Progress
) -> Iterator[Review | str]:
    """Review each game that has no review yet. A text is the problem with a game left out."""
    effort_named(effort)
    settings = Settings(ENGINE, effort, seed)
    numbers = reviews.lacking(log, settings, simulated)
    tasks = (
        (found, decisions.find(log, found.head.id, settings))
        for found in games_numbered(log, numbers)
    )
    for done, result in enumerate(workers.map(partial(_review, seed, effort), tasks), 1):
        if not isinstance(result, str):
            review, new = result
            _keep(log, review, settings, new)
        progress("Analysing games", done, len(numbers))
        yield result if isinstance(result, str) else review


def _keep(log: Log, review: Review, settings: Settings, new: Decisions | None = None) -> None:
    text, grades, deeper = text_of(review), grades_of(review), deeper_than(settings.effort)
    reviews.keep(log, review.receipt, settings, text, grades, new, deeper)


def _review(
    seed: int, effort: str, task: tuple[StoredRows, Decisions]
) -> tuple[Review, Decisions] | str:
    """A game's review, and the decisions that had to be searched for it."""
    from ginnykub.analysis.decision_cache import DecisionCache
    from ginnykub.analysis.review import review_of

    found, known = task
    try:
        game = found.game()
        cache = DecisionCache(game.heading.players, known)
        return review_of(game, seed, effort, cache=cache), cache.unsaved
    except GinnykubError as error:
        return str(error)
