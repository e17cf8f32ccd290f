"""A review of a game: each decision that is wanted is found in the cache, or else searched."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from ginnykub.analysis.decision_cache import DecisionCache
from ginnykub.analysis.results import Review, TurnReview
from ginnykub.analysis.situations import Situation, situations
from ginnykub.analysis.summaries import summed_up
from ginnykub.engine.effort import Effort, effort_named
from ginnykub.game.game import GameState
from ginnykub.progress import Progress, silent
from ginnykub.workers import ALONE, Workers


def review_of(
    game: GameState,
    seed: int,
    effort: str,
    workers: Workers = ALONE,
    progress: Progress = silent,
    *,
    cache: DecisionCache | None = None,
    only: int | None = None,
    before_search: Callable[[], None] | None = None,
    on_turn: Callable[[TurnReview], None] | None = None,
) -> Review:
    """Review every turn, or `only` one and any that are cached.

    A seed gives the same review on any number of workers.
    """
    budget = effort_named(effort)
    turns: list[TurnReview] = []
    lacking: list[Situation] = []
    for situation in situations(game.audit):
        if cache and (turn := cache.get(situation)):
            turns.append(turn)
        elif only in (None, situation.verdict.number):
            lacking.append(situation)
    if on_turn:
        for turn in turns:
            on_turn(turn)
    if lacking and before_search:
        before_search()
    searched = _search(game.heading.players, budget, seed, lacking, workers) if lacking else ()
    try:
        for done, (situation, turn) in enumerate(zip(lacking, searched, strict=True), 1):
            turns.append(turn)
            if cache:
                cache.add(situation, turn)
            if on_turn:
                on_turn(turn)
            progress("Analysing turns", done, len(lacking))
    finally:  # so that an interrupted review keeps what it has finished
        if cache:
            cache.save()
    return summed_up(game, seed, effort, sorted(turns, key=lambda turn: turn.turn))


def _search(
    players: Sequence[str], effort: Effort, seed: int, some: Sequence[Situation], workers: Workers
) -> Iterator[TurnReview]:
    from ginnykub.analysis.turn_review import review_turn  # the kernel is loaded only to search

    return workers.map(partial(review_turn, players, effort, seed), some, threads=True)
