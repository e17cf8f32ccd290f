"""Practice: hints, and the grades of turns that the user tries."""

from collections.abc import Sequence

from ginnykub.analysis.hints import advice_from_search, hint_from_search
from ginnykub.analysis.position_advice import PositionAdvice
from ginnykub.analysis.questions import PositionQuestion
from ginnykub.analysis.results import Hint, TurnReview
from ginnykub.analysis.situations import Situation, known_rack, situations
from ginnykub.analysis.turn_review import FAULTS_OF_THE_RECORD, review_turn
from ginnykub.engine.effort import EFFORTS, effort_named
from ginnykub.errors import BadInputError, IllegalTurnError, RecordError
from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.dealer import require_tiles
from ginnykub.game.game import GameState
from ginnykub.game.judge import Verdict
from ginnykub.game.record import Action, Heading, Record, Turn
from ginnykub.game.secrecy import SeatView
from ginnykub.messages import Message, Notation
from ginnykub.records.formats.typed_notation import read_move
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.notation import plays_showing
from ginnykub.rules.tiles import Tiles, in_order, tiles_text


def hint_for(players: Sequence[str], view: SeatView, tried: Sequence[Verdict] = ()) -> Hint:
    """Return the best options of the player to move, and any legal turns that they `tried`."""
    return hint_from_search(players, view, EFFORTS["normal"], 0, _options_of(tried))


def advice_on(
    question: PositionQuestion, effort: str, seed: int, tries: Sequence[str] = ()
) -> PositionAdvice:
    """Return the best options of a position. Raise `IllegalTurnError` if a try is illegal."""
    named = _options_of([_tried_on(question, typed) for typed in tries])
    return advice_from_search(question, effort_named(effort), seed, named)


def _tried_on(question: PositionQuestion, typed: str) -> Verdict:
    players, view, _ = question
    action, position = read_move(typed, view.rack), view.position
    require_tiles(action)
    setup, box_before_draw = plays_showing(position.tiles), view.box + bool(view.box)
    heading = Heading(players, position.board, position.rules, setup=setup, box=box_before_draw)
    return _legal_last_turn(Record(heading, (Turn(view.seat, action, view.rack),)), ()).verdicts[-1]


def _legal_last_turn(record: Record, excused: Sequence[str]) -> Audit:
    """Audit a record, and raise an error unless its last turn is legal and uses only its rack."""
    audit, rack = audit_of(record), record.turns[-1].rack
    if audit.ambiguities:
        raise RecordError(audit.ambiguities[0].text)
    if len(audit.verdicts[-1].rack) > len(rack):
        known = Notation(tiles_text(in_order(rack))) or "none"
        message = Message("Use only the tiles known to be on the rack: ", known, ".")
        raise IllegalTurnError(message, "not-in-rack")
    for breach in audit.verdicts[-1].breaches:
        if breach.code not in excused:
            raise IllegalTurnError(breach.to_player(), breach.code)
    return audit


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
    audit = _legal_last_turn(Record(judge.heading, (*earlier, instead)), excused)
    situation = list(situations(audit, deduce=False))[-1]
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
