"""The jobs that set a player the positions that they got wrong, and grade the answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

from ginnykub.analysis.causes import cause_named
from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.results import TurnReview
from ginnykub.analysis.situations import situations
from ginnykub.app.access import GameRef, Jobs, Snapshot
from ginnykub.app.analysis.insights import InsightJobs
from ginnykub.app.analysis.reviews import AnalysisJobs, SearchSettings
from ginnykub.app.storage.archive import LeagueChoice
from ginnykub.app.viewing.diagram import diagram_of
from ginnykub.archive.aliases import resolver
from ginnykub.audit.diagram import Diagram
from ginnykub.audit.outcomes import by_player
from ginnykub.errors import BadInputError
from ginnykub.progress import Progress, silent
from ginnykub.records.names import seat_of
from ginnykub.rules.tiles import in_order, tiles_text

_QUIZ_GAMES = 10  # when no game is named, a quiz draws on this many of the latest games
_Mistakes = Iterator[tuple[Snapshot, TurnReview]]


@dataclass(frozen=True)
class QuizChoice:
    """The options that say which mistakes a quiz is made of."""

    game: GameRef | None
    games: LeagueChoice  # names the player, and chooses the games if `game` is None
    cause: str | None = None
    last: int | None = None  # the number of the player's latest games to use

    @property
    def is_filtered(self) -> bool:
        """Return whether the games are chosen by more than their player and `simulated`."""
        plain = LeagueChoice(self.games.player, simulated=self.games.simulated)
        return bool(self.last) or self.games.filters != plain.filters


@dataclass(frozen=True)
class QuizQuestion:
    """A position that a player got wrong, and what they could see there."""

    game: Snapshot
    title: str
    search: SearchSettings
    played: TurnReview
    diagram: Diagram
    rack: str
    totals: dict[str, int]
    box: int


class QuizJobs(Jobs):
    """The jobs that make a quiz and grade its answers."""

    def questions(
        self, choice: QuizChoice, count: int, search: SearchSettings, progress: Progress = silent
    ) -> list[QuizQuestion]:
        """Return up to `count` questions made from the mistakes of a game, or of the latest games.

        Games are reviewed one at a time, and only until there are enough questions. With a cause
        and no game, the questions are instead the costliest turns of that habit in the reviews that
        exist, if there are any.
        """
        if choice.is_filtered and (choice.game or choice.cause is None):
            raise BadInputError("The filters choose a habit's games. Give a cause, and no game.")
        mistakes = self._of_habit(choice, progress) or self._of_games(choice, search, progress)
        questions = (self._question(game, turn, search) for game, turn in mistakes)
        return list(islice(filter(None, questions), count))

    def grade(self, question: QuizQuestion, answer: str) -> TurnReview:
        """Review an answer to a quiz question. Raise `IllegalTurnError` if it is illegal."""
        from ginnykub.analysis.practice import grade_answer  # avoids loading Numba

        game, search = self._access.game(question.game), question.search
        self._access.load_kernel()
        return grade_answer(game, question.played.turn, answer, search.effort, search.seed)

    def _of_habit(self, choice: QuizChoice, progress: Progress) -> _Mistakes | None:
        if choice.game or choice.cause is None:
            return None
        insights = InsightJobs(self._access)
        turns = insights.turns_to_practise(choice.games, choice.cause, choice.last, progress)
        if turns is None:
            return iter(()) if choice.is_filtered else None
        return (
            (self._access.open(turn.game_id), review.turns[turn.turn - 1])
            for turn in turns
            if (review := insights.review_of(turn.game_id))
        )

    def _of_games(
        self, choice: QuizChoice, search: SearchSettings, progress: Progress
    ) -> _Mistakes:
        cause = None if choice.cause is None else cause_named(choice.cause)
        for game in [choice.game] if choice.game else self._latest_games(choice.games):
            snapshot = self._access.open(game)
            players = self._access.game(snapshot).heading.players
            name = choice.games.player
            name = self._as_spelt_in(players, name) if name else None
            review = AnalysisJobs(self._access).review(snapshot, search, progress=progress)
            for turn in sorted(review.turns, key=lambda turn: -turn.loss):
                is_wanted = turn.causes[:1] == (cause,) if cause else turn.grade in FAULTS
                if is_wanted and turn.loss and name in (None, turn.player):
                    yield snapshot, turn

    def _as_spelt_in(self, players: Sequence[str], name: str) -> str:
        """Return the one of a game's players who has this name or an alias of it."""
        key = resolver(self._log)
        known = (player for player in players if key(player) == key(name))
        return next(known, None) or players[seat_of(name, players)]

    def _latest_games(self, choice: LeagueChoice) -> list[str]:
        key = resolver(self._log)
        theirs = [
            summary.id
            for summary in reversed(self._log.games())
            if (choice.simulated or summary.kind != "simulated")
            and (not choice.player or key(choice.player) in map(key, summary.players))
        ]
        return theirs[:_QUIZ_GAMES]

    def _question(
        self, snapshot: Snapshot, played: TurnReview, search: SearchSettings
    ) -> QuizQuestion | None:
        game = self._access.game(snapshot)
        if not (seen := list(situations(game.audit))[played.turn - 1].view):
            return None
        return QuizQuestion(
            game=snapshot,
            title=game.title,
            search=search,
            played=played,
            diagram=diagram_of(seen.position),
            rack=tiles_text(in_order(seen.rack)),
            totals=by_player(game.heading.players, seen.totals),
            box=seen.box,
        )
