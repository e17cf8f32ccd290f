"""Practice: hints, and positions that a player once got wrong."""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.analysis.deciding import decide, seed_for
from ginnykub.analysis.effort import EFFORTS
from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.results import Advice, Review, TurnReview
from ginnykub.analysis.review import advice_of, review_turn
from ginnykub.analysis.situations import situations
from ginnykub.errors import IllegalTurnError, RecordError
from ginnykub.game.audit import audit_of
from ginnykub.game.dealer import Sight, require_tiles
from ginnykub.game.game import Game
from ginnykub.game.record import Action, Record, Turn


class Question(NamedTuple):
    game: Game
    review: Review
    turn: TurnReview
    sight: Sight


def hints(sight: Sight, count: int = 3) -> list[Advice]:
    estimates = decide(sight, EFFORTS["normal"], seed_for("hint")).estimates
    return [advice_of(sight, estimate) for estimate in estimates[:count]]


def questions(game: Game, review: Review, player: str | None) -> Iterator[Question]:
    """The faults of one player of a game, or of all, the worst first."""
    sights = [situation.sight for situation in situations(game.audit)]
    for turn in sorted(review.turns, key=lambda turn: -turn.loss):
        sight = sights[turn.turn - 1]
        if sight and turn.grade in FAULTS and player in (None, turn.player):
            yield Question(game, review, turn, sight)


def marked(question: Question, answer: Action) -> TurnReview:
    """The answer, reviewed as if it had been played. An illegal one is refused."""
    require_tiles(answer)
    judge, sight = question.game.audit.judge, question.sight
    earlier = [verdict.turn for verdict in judge.verdicts[: question.turn.turn - 1]]
    audit = audit_of(Record(judge.heading, (*earlier, Turn(sight.seat, answer, sight.rack))))
    for _, text in audit.ambiguities:
        raise RecordError(text)
    situation = list(situations(audit))[-1]
    if len(situation.verdict.rack) > len(sight.rack):
        raise IllegalTurnError("Use only the tiles shown.", "not-in-rack")
    for breach in situation.verdict.breaches:
        if breach.code not in ("out-of-turn", "too-many-copies", "rack-mismatch"):
            raise IllegalTurnError(breach.message, breach.code)
    review = question.review
    return review_turn(audit.players, EFFORTS[review.effort], review.seed, situation)
