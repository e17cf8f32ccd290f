"""Practice: hints, and positions that a player once got wrong."""

from collections.abc import Iterator

from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.results import Advice, Review, TurnReview
from ginnykub.analysis.situations import situations
from ginnykub.analysis.turn_review import counsel, review_turn
from ginnykub.engine.effort import EFFORTS
from ginnykub.errors import IllegalTurnError, RecordError
from ginnykub.game.auditor import audit_of
from ginnykub.game.dealer import require_tiles
from ginnykub.game.game import Game
from ginnykub.game.record import Action, Record, Turn
from ginnykub.game.secrecy import SeatView

_FAULTS_OF_THE_RECORD = ("out-of-turn", "too-many-copies", "rack-mismatch")  # not of an answer


def hints(view: SeatView, count: int = 3) -> list[Advice]:
    """The best options of the player to move."""
    return list(counsel("ABCD"[: len(view.totals)], view, EFFORTS["normal"], 0).options)


def mistakes(
    game: Game, review: Review, player: str | None
) -> Iterator[tuple[TurnReview, SeatView]]:
    """The faults of one player of a game, or of all, the worst first, with what they could see."""
    views = [situation.view for situation in situations(game.audit)]
    for turn in sorted(review.turns, key=lambda turn: -turn.loss):
        view = views[turn.turn - 1]
        if view and turn.grade in FAULTS and player in (None, turn.player):
            yield turn, view


def grade_answer(game: Game, number: int, answer: Action, effort: str, seed: int) -> TurnReview:
    """An action, reviewed as if it had been that turn of the game. An illegal one is refused."""
    require_tiles(answer)
    judge, original = game.audit.judge, game.audit.verdict(number)
    earlier = [verdict.turn for verdict in judge.verdicts[: number - 1]]
    instead = Turn(original.turn.seat, answer, original.rack)
    audit = audit_of(Record(judge.heading, (*earlier, instead)))
    if audit.ambiguities:
        raise RecordError(audit.ambiguities[0].text)
    situation = list(situations(audit))[-1]
    if len(situation.verdict.rack) > len(original.rack):
        raise IllegalTurnError("Use only the tiles shown.", "not-in-rack")
    for breach in situation.verdict.breaches:
        if breach.code not in _FAULTS_OF_THE_RECORD:
            raise IllegalTurnError(breach.to_player(), breach.code)
    return review_turn(audit.players, EFFORTS[effort], seed, situation)
