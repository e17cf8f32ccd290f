"""Practice: hints, and positions that a player once got wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.results import Advice, Review, TurnReview
from ginnykub.analysis.review import advice_of, review_turn
from ginnykub.analysis.situations import situations
from ginnykub.engine.best_turn import decide, seed_for
from ginnykub.engine.effort import EFFORTS
from ginnykub.errors import IllegalTurnError, RecordError
from ginnykub.game.auditor import audit_of
from ginnykub.game.dealer import SeatView, require_tiles
from ginnykub.game.game import Game
from ginnykub.game.record import Action, Record, Turn


class Question(NamedTuple):
    game: Game
    review: Review
    turn: TurnReview
    view: SeatView


def hints(view: SeatView, count: int = 3) -> list[Advice]:
    estimates = decide(view, EFFORTS["normal"], seed_for("hint")).estimates
    return [advice_of(view, estimate) for estimate in estimates[:count]]


def questions(game: Game, review: Review, player: str | None) -> Iterator[Question]:
    """The faults of one player of a game, or of all, the worst first."""
    views = [situation.view for situation in situations(game.audit)]
    for turn in sorted(review.turns, key=lambda turn: -turn.loss):
        view = views[turn.turn - 1]
        if view and turn.grade in FAULTS and player in (None, turn.player):
            yield Question(game, review, turn, view)


def grade_answer(question: Question, answer: Action) -> TurnReview:
    """The answer, reviewed as if it had been played. An illegal one is refused."""
    require_tiles(answer)
    judge, view = question.game.audit.judge, question.view
    earlier = [verdict.turn for verdict in judge.verdicts[: question.turn.turn - 1]]
    audit = audit_of(Record(judge.heading, (*earlier, Turn(view.seat, answer, view.rack))))
    for _, text in audit.ambiguities:
        raise RecordError(text)
    situation = list(situations(audit))[-1]
    if len(situation.verdict.rack) > len(view.rack):
        raise IllegalTurnError("Use only the tiles shown.", "not-in-rack")
    for breach in situation.verdict.breaches:
        if breach.code not in ("out-of-turn", "too-many-copies", "rack-mismatch"):
            raise IllegalTurnError(breach.message, breach.code)
    review = question.review
    return review_turn(audit.players, EFFORTS[review.effort], review.seed, situation)
