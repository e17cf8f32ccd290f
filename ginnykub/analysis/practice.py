"""Practice: hints, and the grades of turns that the user tries."""

from collections.abc import Sequence

from ginnykub.analysis.results import Hint, TurnReview
from ginnykub.analysis.situations import Situation, known_rack, situations
from ginnykub.analysis.turn_review import FAULTS_OF_THE_RECORD, hint_from_search, review_turn
from ginnykub.engine.effort import EFFORTS, effort_named
from ginnykub.errors import BadInputError, IllegalTurnError, RecordError
from ginnykub.game.auditor import audit_of
from ginnykub.game.dealer import require_tiles
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.game.record import Action, Record, Turn
from ginnykub.game.secrecy import SeatView
from ginnykub.messages import Message, Notation
from ginnykub.records.formats.typed_notation import read_move
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import Tiles, in_order, tiles_text


def hint_for(players: Sequence[str], view: SeatView, tried: Sequence[Verdict] = ()) -> Hint:
    """Return the best options of the player to move, and any legal turns that they `tried`."""
    return hint_from_search(players, view, EFFORTS["normal"], 0, _options_of(tried))


def grade_answer(
    game: GameState, number: int, answer: str | Action, effort: str, seed: int, rack: Tiles = ()
) -> TurnReview:
    """Review `answer` as if it had been played as turn `number` of the game.

    If `rack` is given, it replaces the recorded rack. Raise `IllegalTurnError` if the answer is
    illegal.
    """
    situation = _instead_of(game, number, answer, rack)
    return review_turn(
        game.heading.players, effort_named(effort), seed, situation, called="your turn"
    )


def review_with_tries(
    game: GameState, number: int, tries: Sequence[str], effort: str, seed: int
) -> TurnReview:
    """Review turn `number`, with the turns in `tries` evaluated among its options.

    Raise `IllegalTurnError` if a try is illegal, and `BadInputError` if too little is known about
    the turn to search it.
    """
    situation = list(situations(game.audit))[number - 1]
    named = []
    if situation.view:
        named = _options_of([_instead_of(game, number, typed).verdict for typed in tries])
    turn = review_turn(game.heading.players, effort_named(effort), seed, situation, named)
    if not turn.options:
        raise BadInputError(f"No other turn can be compared with turn {number}. {turn.reason}")
    return turn


def _instead_of(game: GameState, number: int, answer: str | Action, rack: Tiles = ()) -> Situation:
    """Return the situation at turn `number` with `answer` in place of the turn that was played.

    Raise `IllegalTurnError` if the answer breaks a rule, or uses tiles that are not known to be on
    the rack.
    """
    judge, original = game.audit.judge, game.audit.verdict(number)
    known_tiles = known_rack(game.audit, number)
    rack = rack or known_tiles
    is_as_recorded = in_order(rack) == in_order(known_tiles)
    # A recorded rack is accepted even if it is impossible, but one that the user gives is not.
    excused = FAULTS_OF_THE_RECORD if is_as_recorded else ("out-of-turn", "wrong-score")
    action = read_move(answer, rack) if isinstance(answer, str) else answer
    require_tiles(action)
    earlier = [verdict.turn for verdict in judge.verdicts[: number - 1]]
    instead = Turn(original.turn.seat, action, rack)
    audit = audit_of(Record(judge.heading, (*earlier, instead)))
    if audit.ambiguities:
        raise RecordError(audit.ambiguities[0].text)
    situation = list(situations(audit, deduce=False))[-1]
    if len(situation.verdict.rack) > len(rack):
        known = Notation(tiles_text(in_order(rack))) or "none"
        message = Message("Use only the tiles known to be on the rack: ", known, ".")
        raise IllegalTurnError(message, "not-in-rack")
    for breach in situation.verdict.breaches:
        if breach.code not in excused:
            raise IllegalTurnError(breach.to_player(), breach.code)
    if not is_as_recorded:
        return situation
    recorded = list(situations(game.audit))[number - 1]
    return situation._replace(is_deduced=recorded.is_deduced, later=recorded.later)


def _options_of(verdicts: Sequence[Verdict]) -> list[TurnOption]:
    """Return the turns of these verdicts as options for a search, without duplicates."""
    options = []
    for verdict in verdicts:
        option = TurnOption(verdict.new, verdict.score, in_order(verdict.turn.action.tiles))
        if option not in options:
            options.append(option)
    return options
