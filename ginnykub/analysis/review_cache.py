"""Reviewing stored games, with cached turns reused and new ones saved."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from time import monotonic

from ginnykub.analysis.results import Review, TurnReview
from ginnykub.analysis.review import review_of
from ginnykub.analysis.review_history import ReviewHistory, decode, encode
from ginnykub.analysis.summaries import summed_up
from ginnykub.archive.derived import reviews
from ginnykub.archive.derived.reviews import GameReviews, ReviewRow, ReviewSettings
from ginnykub.archive.log.store import Log
from ginnykub.engine.effort import ENGINE, effort_named
from ginnykub.errors import ArchiveError, GinnykubError
from ginnykub.game.game import GameState
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers

_SECONDS_BETWEEN_SAVES = 3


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
    """Review a game, searching only the turns that are not cached in `log`, and cache the result.

    `log` is None for a game that is not stored. With `only`, no other turn is searched or returned.
    The other arguments are those of `review_of`.
    """
    stored = next(reviews.load(log, [game.id]), None) if log else None
    review = _whole_review(game, stored, seed, effort)
    if not review:
        settings = _settings(seed, effort)
        known = ReviewHistory(stored).reusable_turns(game, settings) if stored else {}
        saver = _Saver(game, log, seed, effort, known)
        try:
            review = review_of(
                game, seed, effort, workers, progress, known=known, only=only,
                before_search=before_search, on_turn=partial(saver.add, then=on_turn),
            )  # fmt: skip
        finally:  # an interrupted review is saved too, so that it can be resumed
            saver.save()
    return replace(review, turns=tuple(t for t in review.turns if only in (None, t.turn)))


def find_review(game: GameState, log: Log, seed: int, effort: str) -> Review | None:
    """Return the cached whole review of a game's present state, or None. Nothing is searched."""
    return _whole_review(game, next(reviews.load(log, [game.id]), None), seed, effort)


def unreviewed_ids(log: Log, seed: int, effort: str, simulated: bool) -> list[str]:
    """Return the ids of the stored games that have no review with this seed and effort yet."""
    return reviews.unreviewed_ids(log, _settings(seed, effort), simulated)


def review_all(
    log: Log, seed: int, effort: str, ids: Sequence[str], workers: Workers, progress: Progress
) -> Iterator[Review | str]:
    """Review and cache each of these stored games.

    Yield each review, or an error message for a game that could not be reviewed.
    """
    results = workers.map(partial(_review_stored, seed, effort), reviews.load(log, ids))
    for done, result in enumerate(results, 1):
        if isinstance(result, Review):
            _save(log, result, is_whole=True)
        progress("Analysing games", done, len(ids))
        yield result


class _Saver:
    """Collects the turns of a review as they are finished, and caches them every few seconds."""

    def __init__(
        self, game: GameState, log: Log | None, seed: int, effort: str, known: dict[int, TurnReview]
    ) -> None:
        self._game, self._log, self._seed, self._effort = game, log, seed, effort
        self._turns, self._saved_at = dict(known), monotonic()
        self._needs_saving = self._is_whole()  # earlier reviews can add up to a new whole one

    def add(self, turn: TurnReview, then: Callable[[TurnReview], None] | None) -> None:
        """Take a finished turn, and pass it on to the caller's own callback, `then`."""
        if turn.turn not in self._turns:
            self._turns[turn.turn], self._needs_saving = turn, True
            if monotonic() - self._saved_at >= _SECONDS_BETWEEN_SAVES:
                self.save()
        if then:
            then(turn)

    def save(self) -> None:
        if not self._log or not self._needs_saving:
            return
        turns = [self._turns[number] for number in sorted(self._turns)]
        review = summed_up(self._game, self._seed, self._effort, turns)
        try:
            _save(self._log, review, self._is_whole())
        except ArchiveError:  # a game in a read-only or busy archive can still be analysed
            self._log = None
        self._needs_saving, self._saved_at = False, monotonic()

    def _is_whole(self) -> bool:
        return len(self._turns) == len(self._game.audit.verdicts)


def _settings(seed: int, effort: str) -> ReviewSettings:
    effort_named(effort)  # this refuses an unknown name
    return ReviewSettings(ENGINE, effort, str(seed))


def _whole_review(
    game: GameState, stored: GameReviews | None, seed: int, effort: str
) -> Review | None:
    wanted = (game.receipt, _settings(seed, effort), True)
    row = next((row for row in stored.reviews if row[:3] == wanted), None) if stored else None
    turns = decode(row, game) if row else None
    return None if turns is None else summed_up(game, seed, effort, turns)


def _save(log: Log, review: Review, is_whole: bool) -> None:
    settings = _settings(review.seed, review.effort)
    reviews.save(log, review.id, ReviewRow(review.receipt, settings, is_whole, encode(review)))


def _review_stored(seed: int, effort: str, stored: GameReviews) -> Review | str:
    """Review one game in a worker. An error is returned as text, so that the others go on."""
    try:
        history = ReviewHistory(stored)
        game = history.game_at(history.receipt)
        known = history.reusable_turns(game, _settings(seed, effort))
        return review_of(game, seed, effort, known=known)
    except GinnykubError as error:
        return str(error)
