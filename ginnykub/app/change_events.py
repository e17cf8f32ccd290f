"""A requested change, made into the events that would store it."""

from typing import assert_never

from ginnykub.app import requests
from ginnykub.app.access import Access
from ginnykub.app.dealing import events_of_move
from ginnykub.app.entries import corrected, ending_of, points, seat_due_at, turn_of
from ginnykub.app.heading_changes import with_heading
from ginnykub.errors import BadInputError, RecordError
from ginnykub.game import corrections, disputes
from ginnykub.game.corrections import Signature
from ginnykub.game.event_codec import ending_fields, turn_event
from ginnykub.game.events import Event, GameEnded, GameVoided
from ginnykub.game.game import Game
from ginnykub.game.record import Ending, Record, Turn, one_line, require_score
from ginnykub.records.draft import read_adjustment_line
from ginnykub.records.names import seat_of
from ginnykub.records.typed_lines import read_ending, read_one_turn
from ginnykub.records.typed_notation import read_rack, read_turn


def events_for(
    access: Access, game: Game, change: requests.Change, signature: Signature
) -> list[Event]:
    if not isinstance(change, requests.Undo | requests.Redo):
        corrections.require_not_void(game)
    match change:
        case requests.RecordTurn():
            return [turn_event(_next_turn(game, change.text))]
        case requests.EnterTurn():
            return _entered(game, change, signature)
        case requests.EnterEnding():
            return _ended(game, ending_of(change, len(game.heading.players)), signature)
        case requests.RecordEnding():
            return _ended(game, _ending(game.record, change), signature)
        case requests.AmendTurn():
            return corrections.amend_turn(game, change.number, _amended(game, change), signature)
        case requests.InsertTurn():
            return _put_in(game, change.number, _inserted(game, change), change.shift, signature)
        case requests.WithdrawTurn():
            events = corrections.amend_turn(game, change.number, None, signature)
            return _then_shifted(game, events, change.number, signature) if change.shift else events
        case requests.ShiftTurns():
            game.audit.check_turn(change.number, 1, len(game.record.turns))
            return corrections.shift_turns(game, change.number, signature)
        case requests.AmendGame():
            record, seats = with_heading(game.record, change)
            record = record._replace(ending=_ending(record, change))
            return corrections.amend_to(game, record, signature, seats)
        case requests.ReplaceRecord():
            return corrections.amend_to(game, access.game(change.edited).record, signature)
        case requests.AddNote():
            return corrections.note(game, change.turn, change.text, signature)
        case requests.Adjust():
            added = read_adjustment_line(change.kind, one_line(change.text), game.heading.players)
            record = game.record._replace(adjustments=(*game.record.adjustments, *added))
            return corrections.amend_to(game, record, signature)
        case requests.Undo():
            return corrections.undo(game, signature)
        case requests.Redo():
            return corrections.redo(game, signature)
        case requests.Void():
            return [GameVoided(**signature)]
        case requests.OpenDispute():
            return disputes.open_dispute(game, change.turn, change.claim, signature)
        case requests.ReplyToDispute():
            dispute = disputes.find_dispute(game, change.dispute, change.turn)
            return corrections.note(game, disputes.turn_of(game, dispute), change.text, signature)
        case requests.ResolveDispute(stands=True):
            if change.score is not None:
                raise BadInputError("A turn that stands counts its written score. Give no other.")
            return disputes.let_stand(game, change.dispute, change.turn, change.decision, signature)
        case requests.ResolveDispute():
            dispute = disputes.find_dispute(game, change.dispute, change.turn)
            return disputes.resolve(dispute, change.decision, points(change.score), signature)
        case requests.PlayTurn() | requests.AgreeToStop():
            return events_of_move(access.log, game, change)
    assert_never(change)


def require_recorded(game: Game) -> None:
    if game.is_dealt:
        raise BadInputError("The program deals this game.", "not-recorded", game=game.id)


def _require_under_way(game: Game) -> None:
    require_recorded(game)
    if game.record.ending:
        raise RecordError("The game has ended.", "cannot-go-on")
    if game.audit.judge.halted:
        raise RecordError("The game has a play that cannot lie on the board.", "cannot-go-on")


def _next_turn(game: Game, text: str) -> Turn:
    _require_under_way(game)
    return read_one_turn(text, game.heading.players, game.seat_due, game.record.turns)


def _entered(game: Game, change: requests.EnterTurn, signature: Signature) -> list[Event]:
    audit, players, number = game.audit, len(game.heading.players), change.number
    if number is None:
        _require_under_way(game)
        return [turn_event(turn_of(change.entry, audit.judge.position, game.seat_due, players))]
    judged = audit.verdict(number)
    if change.insert:
        turn = turn_of(change.entry, judged.before, seat_due_at(game, number), players)
        return _put_in(game, number, turn, change.shift, signature)
    turn = corrected(game.record.turns[number - 1], judged, change.entry, players)
    return corrections.amend_turn(game, number, turn, signature)


def _ended(game: Game, ending: Ending | None, signature: Signature) -> list[Event]:
    require_recorded(game)
    if not ending:
        raise RecordError("Name the players, as in 'Left: North 2C 3D; South -'.")
    if not game.record.ending:
        return [GameEnded(**ending_fields(ending))]
    return corrections.amend_to(game, game.record._replace(ending=ending), signature)


def _ending(record: Record, change: requests.RecordEnding | requests.AmendGame) -> Ending | None:
    ended = "agreed" if change.agreed else None
    players = record.heading.players
    return read_ending(record.ending, players, left=change.left, final=change.final, ended=ended)


def _amended(game: Game, change: requests.AmendTurn) -> Turn:
    game.audit.check_turn(change.number, 1, len(game.record.turns))
    turn = game.record.turns[change.number - 1]
    if change.action is not None:
        rack, action, written = read_turn(change.action)
        claimed = turn.claimed if written is None else written
        turn = turn._replace(action=action, rack=rack or turn.rack, claimed=claimed, mark="")
    if change.rack is not None:
        turn = turn._replace(rack=read_rack(change.rack))
    if change.written_score is not requests.KEEP:
        turn = turn._replace(claimed=points(change.written_score))
    if change.player is not None:
        seat = seat_of(change.player, game.heading.players)
        turn = turn._replace(seat=seat, mark=turn.mark if seat == turn.seat else "")
    return require_score(turn)


def _inserted(game: Game, change: requests.InsertTurn) -> Turn:
    """With no name, it is the turn of the player who was due at that place."""
    turns, players = game.record.turns, game.heading.players
    game.audit.check_turn(change.number, 1, len(turns) + 1)
    due = seat_due_at(game, change.number)
    return read_one_turn(change.text, players, due, turns[: change.number - 1])


def _put_in(game: Game, number: int, turn: Turn, shift: bool, signature: Signature) -> list[Event]:
    events = corrections.insert_turn(game, number, turn, signature)
    return _then_shifted(game, events, number + 1, signature) if shift else events


def _then_shifted(
    game: Game, events: list[Event], number: int, signature: Signature
) -> list[Event]:
    return events + corrections.shift_turns(game.extended(events), number, signature)
