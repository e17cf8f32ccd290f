"""The jobs that set a player the positions that they got wrong, and grade the answers."""

from collections.abc import Iterator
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
from ginnykub.audit.diagram import Diagram
from ginnykub.audit.outcomes import by_player
from ginnykub.progress import Progress, silent
from ginnykub.records.names import name_key, seat_of
from ginnykub.rules.tiles import in_order, tiles_text

_QUIZ_GAMES = 10  # when no game is named, a quiz draws on this many of the latest games
_Mistakes = Iterator[tuple[Snapshot, TurnReview]]


@dataclass(frozen=True)
class QuizChoice:
    """The options that say which mistakes a quiz is made of."""

    game: GameRef | None = None
    player: str | None = None
    cause: str | None = None
    simulated: bool = False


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
        insights, games = (
            InsightJobs(self._access),
            LeagueChoice(choice.player, simulated=choice.simulated),
        )
        turns = insights.turns_to_practise(games, choice.cause, progress=progress)
        if turns is None:
            return None
        return (
            (self._access.open(turn.game_id), review.turns[turn.turn - 1])
            for turn in turns
            if (review := insights.review_of(turn.game_id))
        )

    def _of_games(
        self, choice: QuizChoice, search: SearchSettings, progress: Progress
    ) -> _Mistakes:
        cause = None if choice.cause is None else cause_named(choice.cause)
        for game in [choice.game] if choice.game else self._latest_games(choice):
            snapshot = self._access.open(game)
            players = self._access.game(snapshot).heading.players
            name = players[seat_of(choice.player, players)] if choice.player else None
            review = AnalysisJobs(self._access).review(snapshot, search, progress=progress)
            for turn in sorted(review.turns, key=lambda turn: -turn.loss):
                is_wanted = turn.causes[:1] == (cause,) if cause else turn.grade in FAULTS
                if is_wanted and turn.loss and name in (None, turn.player):
                    yield snapshot, turn

    def _latest_games(self, choice: QuizChoice) -> list[str]:
        theirs = [
            summary.id
            for summary in reversed(self._log.games())
            if (choice.simulated or summary.kind != "simulated")
            and (not choice.player or name_key(choice.player) in map(name_key, summary.players))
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
