"""Reviewing a game turn by turn. `review_cache` adds caching to this."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial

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
    known: Mapping[int, TurnReview] | None = None,
    only: int | None = None,
    before_search: Callable[[], None] | None = None,
    on_turn: Callable[[TurnReview], None] | None = None,
) -> Review:
    """Review a game by searching each turn that is not in `known`, or else just turn `only`.

    `known` has the turns that were reviewed earlier, by number, and they are all in the result.
    `before_search` is called once if anything has to be searched, and `on_turn` is called with each
    turn of the result. A seed gives the same review on any number of workers.
    """
    budget, turns = effort_named(effort), dict(known or {})
    to_search = [
        situation
        for situation in situations(game.audit)
        if situation.verdict.number not in turns and only in (None, situation.verdict.number)
    ]
    if on_turn:
        for number in sorted(turns):
            on_turn(turns[number])
    if to_search:
        if before_search:
            before_search()
        searched = _search(game.heading.players, budget, seed, to_search, workers)
        for done, turn in enumerate(searched, 1):
            turns[turn.turn] = turn
            if on_turn:
                on_turn(turn)
            progress("Analysing turns", done, len(to_search))
    return summed_up(game, seed, effort, [turns[number] for number in sorted(turns)])


def _search(
    players: Sequence[str], effort: Effort, seed: int, some: Sequence[Situation], workers: Workers
) -> Iterator[TurnReview]:
    from ginnykub.analysis.turn_review import review_turn  # avoids loading Numba

    return workers.map(partial(review_turn, players, effort, seed), some, threads=True)
