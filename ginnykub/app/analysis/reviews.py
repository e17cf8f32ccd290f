"""Jobs that search: reviews and simulation."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ginnykub.analysis.grades import FAULTS, NOTABLE_CHANCE_LOST
from ginnykub.analysis.results import PlayerReview, Review, TurnReview
from ginnykub.analysis.review_cache import cached_review, find_review, review_all, unreviewed_ids
from ginnykub.analysis.situations import known_rack, require_possible_rack, situations
from ginnykub.analysis.summaries import without_sums
from ginnykub.app.access import GameRef, Jobs
from ginnykub.app.changes.entries import action_of, rack_of
from ginnykub.app.changes.requests import RackMove
from ginnykub.archive.settings import board_and_rules
from ginnykub.audit.outcomes import by_player
from ginnykub.errors import BadInputError
from ginnykub.game.game import GameState
from ginnykub.game.record import Heading
from ginnykub.progress import Progress, silent
from ginnykub.rules.tiles import in_order
from ginnykub.workers import Workers

if TYPE_CHECKING:  # importing these loads Numba, which a cached review does not need
    from ginnykub.app.dealt.bots import Bot
    from ginnykub.app.results.simulation import Simulation

__all__ = [
    "FAULTS",
    "NOTABLE_CHANCE_LOST",
    "AnalysisJobs",
    "ReviewedGame",
    "SearchSettings",
]


@dataclass(frozen=True)
class SearchSettings:
    """Settings for a search. The seed and effort decide its result, and the rest only its speed."""

    seed: int = 0
    effort: str = "normal"
    jobs: int | None = None  # the number of workers, or None for one on each core
    cluster: str | None = None  # the address of a Dask scheduler


@dataclass(frozen=True)
class ReviewedGame:
    """The players' figures from one of the games that `review_all` reviewed."""

    id: str
    players: tuple[PlayerReview, ...]


@dataclass(frozen=True)
class PlayerPosition:
    """What a player could see, besides the board, before one of their turns."""

    turn: int
    seat: int
    rack: tuple[str, ...]  # the tiles that are known, which may be fewer than `rack_size`
    rack_size: int
    totals: dict[str, int]
    box: int


class AnalysisJobs(Jobs):
    """The jobs that use the engine's search: reviews and simulations."""

    def review(
        self,
        game: GameRef,
        search: SearchSettings,
        turn: int | None = None,
        progress: Progress = silent,
        tries: Sequence[str] = (),
        on_turn: Callable[[TurnReview], None] | None = None,
    ) -> Review:
        """Review every turn of a game, or only `turn`, using the cache if the game is stored.

        `tries` are other turns to evaluate beside the one played, and need `turn`. In a review of
        one turn the players' figures are None, unless every other turn is cached and there are no
        tries. `on_turn` is called with each turn as it is finished, but not if the whole review is
        already cached.
        """
        snapshot = self._access.open(game)
        found = self._access.game(snapshot)
        if turn is not None:
            found.audit.verdict(turn)
        if tries:
            return self._review_with_tries(found, search, turn, tries)
        log, workers = self._log if snapshot.stored else None, Workers(search.jobs, search.cluster)
        return cached_review(
            found, log, search.seed, search.effort, workers, progress,
            only=turn, before_search=self._access.load_kernel, on_turn=on_turn,
        )  # fmt: skip

    def cached_review_of(self, game: GameRef, search: SearchSettings) -> Review | None:
        """Return a stored game's whole review if it is cached, and otherwise None."""
        return find_review(self._access.game(game), self._log, search.seed, search.effort)

    def position_before(self, game: GameRef, turn: int) -> PlayerPosition:
        """Return what the player of a turn could see, so that another turn can be tried there.

        Raise `BadInputError` if the position before that turn is not known.
        """
        audit = self._access.game(game).audit
        audit.verdict(turn)  # this refuses a turn that the game does not have
        verdict, seen, *_, doubt = list(situations(audit))[turn - 1]
        if not seen:
            why = doubt or "The board or the rack is not known there."
            raise BadInputError(f"No other turn can be tried at turn {turn}. {why}")
        return PlayerPosition(
            turn=turn,
            seat=seen.seat,
            rack=tuple(tile.text for tile in in_order(verdict.rack)),
            rack_size=seen.held[seen.seat],
            totals=by_player(audit.players, seen.totals),
            box=seen.box,
        )

    def check_rack(self, game: GameRef, turn: int, rack: Sequence[str]) -> None:
        """Raise `IllegalTurnError` if the player of a turn cannot have held this rack."""
        require_possible_rack(self._access.game(game).audit, turn, rack_of(rack))

    def review_alternative(
        self,
        game: GameRef,
        turn: int,
        move: str | RackMove,
        rack: Sequence[str],
        search: SearchSettings,
    ) -> TurnReview:
        """Review `move` as if it had been played in place of a turn of the game.

        It is played from `rack`, or from the recorded rack if that is empty.
        """
        from ginnykub.analysis.practice import grade_answer  # avoids loading Numba

        found = self._access.game(game)
        played, tiles = found.audit.verdict(turn), rack_of(rack)
        action = action_of(move, played.before, tiles or known_rack(found.audit, turn))
        self._access.load_kernel()
        return grade_answer(found, turn, action, search.effort, search.seed, tiles)

    def compile(self) -> None:
        """Compile the whole kernel now, unless it is cached, so that no later search waits."""
        from ginnykub.engine.kernel.warming import warm_up  # avoids loading Numba

        warm_up(lambda: None)

    def review_all(
        self,
        search: SearchSettings,
        simulated: bool = False,
        progress: Progress = silent,
        ids: Sequence[str] = (),
    ) -> list[ReviewedGame]:
        """Review the games in `ids`, or else each that has no review with this seed and effort."""
        ids = ids or unreviewed_ids(self._log, search.seed, search.effort, simulated)
        self._access.load_kernel()
        workers, done = Workers(search.jobs, search.cluster), []
        for result in review_all(self._log, search.seed, search.effort, ids, workers, progress):
            if isinstance(result, str):
                self._access.notify(f"Left out: {result}")
            else:
                done.append(ReviewedGame(result.id, result.players))
        return done

    def simulate(
        self,
        bots: "Sequence[Bot | str]",
        games: int,
        search: SearchSettings,
        *,
        board: str | None = None,
        rules: str | None = None,
        store: bool = False,
        progress: Progress = silent,
    ) -> "Simulation":
        """Play bots against each other, using each deal once for every different seating."""
        from ginnykub.analysis.simulation import Match, simulate  # these avoid loading Numba
        from ginnykub.app.dealt.bots import bot_seat, kinds_of_bots, with_distinct_names
        from ginnykub.app.results.simulation import simulation_of

        if games < 1 or (search.jobs is not None and search.jobs < 1):
            raise BadInputError("games and jobs must each be at least 1.")
        seats = with_distinct_names([bot_seat(bot, self._access.load_bots) for bot in bots])
        heading = Heading(tuple(seat.name for seat in seats), *board_and_rules(board, rules))
        strategies = tuple(seat.strategy for seat in seats if seat.strategy)
        match = Match(heading, strategies, search.seed, kinds_of_bots(strategies))
        self._access.load_kernel()
        workers = Workers(search.jobs, search.cluster)
        log = self._log if store else None
        return simulation_of(simulate(match, games, log, workers, progress))

    def _review_with_tries(
        self, game: GameState, search: SearchSettings, turn: int | None, tries: Sequence[str]
    ) -> Review:
        from ginnykub.analysis.practice import review_with_tries  # avoids loading Numba

        if turn is None:
            raise BadInputError("Say at which turn of the game to try that.", "try-needs-turn")
        self._access.load_kernel()
        reviewed = review_with_tries(game, turn, tries, search.effort, search.seed)
        return without_sums(game, search.seed, search.effort, [reviewed])
