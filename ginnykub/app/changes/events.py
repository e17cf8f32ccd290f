"""Turns a requested change into the events that would store it."""

from typing import assert_never

from ginnykub.app.access import Access
from ginnykub.app.changes import requests
from ginnykub.app.changes.entries import (
    checked_score,
    corrected_turn,
    ending_of,
    rack_of,
    seat_due_at,
    taps_of,
    turn_from_entry,
)
from ginnykub.app.changes.headings import amend_heading
from ginnykub.app.changes.rebuilt_turns import rebuilt_turn_events
from ginnykub.app.dealt.dealing import events_of_move
from ginnykub.errors import BadInputError, RecordError
from ginnykub.game import corrections, disputes
from ginnykub.game.consequences import with_consequences
from ginnykub.game.corrections import Signature
from ginnykub.game.event_codec import ending_fields, turn_event
from ginnykub.game.events import Event, GameEnded, GameVoided
from ginnykub.game.game import GameState
from ginnykub.game.known_tiles import merged, with_drawn
from ginnykub.game.own_rack_amendments import own_rack_amendments, remembered_tile_amendments
from ginnykub.game.phone_tiles import giving_way
from ginnykub.game.record import Ending, Record, Turn, one_line, require_score
from ginnykub.records.formats.game_builder import read_adjustment_line
from ginnykub.records.formats.typed_lines import read_ending, read_one_turn
from ginnykub.records.formats.typed_notation import read_rack, read_turn, split_plus
from ginnykub.records.names import seat_of


def events_for(
    access: Access, game: GameState, change: requests.Change, signature: Signature
) -> list[Event]:
    """Return the events that would make a change, or raise if it does not fit the game."""
    events = _requested_events(access, game, change, signature)
    # An edited copy lists the racks that it wants, so they are stored as they stand.
    if isinstance(change, requests.RecordChange) and not isinstance(change, requests.ReplaceRecord):
        return giving_way(game, events, signature)
    return events


def _requested_events(
    access: Access, game: GameState, change: requests.Change, signature: Signature
) -> list[Event]:
    if not isinstance(change, requests.Undo | requests.Redo):
        corrections.require_not_void(game)
    match change:
        case requests.RecordTurn():
            return _as_next_turn(game, _typed_turn(game, change.text))
        case requests.EnterTurn(number=None):
            _require_under_way(game)
            position, players = game.audit.judge.position, len(game.heading.players)
            turn = turn_from_entry(change.entry, position, game.seat_due, players)
            return _as_next_turn(game, turn, tapped=bool(turn.action.plays))
        case (
            requests.EnterTurn()
            | requests.AmendTurn()
            | requests.InsertTurn()
            | requests.WithdrawTurn()
            | requests.ShiftTurns()
        ):
            events = _turn_correction(game, change, signature)
            return with_consequences(game, events, change.keep_total, signature)
        case requests.AddOwnRacks():
            return own_rack_amendments(game, change.seat, taps_of(change.taps), signature)
        case requests.AddRememberedTiles():
            return remembered_tile_amendments(game, change.number, rack_of(change.tiles), signature)
        case requests.EnterEnding():
            return _ended(game, ending_of(change, len(game.heading.players)), signature)
        case requests.RecordEnding():
            return _ended(game, _ending(game.record, change), signature)
        case requests.AmendGame():
            record, seats = amend_heading(game.record, change)
            record = record._replace(ending=_ending(record, change))
            return corrections.amend_to(game, record, signature, seats)
        case requests.ReplaceRecord():
            return corrections.amend_to(game, access.game(change.edited).record, signature)
        case requests.StoreRebuilt():
            return rebuilt_turn_events(game, change, signature)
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
            disputes.turn_of(game, dispute)  # This raises if the disputed turn was withdrawn.
            return disputes.reply(dispute, change.text, signature)
        case requests.ResolveDispute():
            return _decision(game, change, signature)
        case requests.PlayTurn() | requests.AgreeToStop():
            return events_of_move(access.log, game, change)
    assert_never(change)


def require_recorded(game: GameState) -> None:
    """Raise `BadInputError` if the game is dealt by the program, and so is not a table game."""
    if game.is_dealt:
        raise BadInputError("The program deals this game.", "not-recorded", game=game.id)


def _require_under_way(game: GameState) -> None:
    require_recorded(game)
    if game.record.ending:
        raise RecordError("The game has ended.", "cannot-go-on")
    if game.audit.judge.halted:
        raise RecordError("The game has a play that cannot lie on the board.", "cannot-go-on")


def _typed_turn(game: GameState, text: str) -> Turn:
    _require_under_way(game)
    return _read_turn_at(game, len(game.record.turns) + 1, text, game.seat_due)


def _read_turn_at(game: GameState, number: int, text: str, due: int) -> Turn:
    """Read a new turn that is to become turn `number`. Its rack may list only the drawn tiles."""
    text, is_added = split_plus(text)
    turn = read_one_turn(text, game.heading.players, due, game.record.turns[: number - 1])
    if not is_added:
        return turn
    return turn._replace(rack=with_drawn(game.audit, number, turn.seat, (), turn.rack))


def _as_next_turn(game: GameState, turn: Turn, tapped: bool = False) -> list[Event]:
    """Return the event that adds a turn, which also puts an imported game back under way."""
    return [turn_event(turn, tapped=tapped, live=not game.folded.start.at)]


def _turn_correction(
    game: GameState, change: requests.TurnCorrection, signature: Signature
) -> list[Event]:
    number = change.number or 0
    match change:
        case requests.EnterTurn(insert=True):
            before, players = game.audit.verdict(number).before, len(game.heading.players)
            turn = turn_from_entry(change.entry, before, seat_due_at(game, number), players)
            events = corrections.insert_turn(game, number, turn, signature, bool(turn.action.plays))
            return _then_shifted(game, events, number + 1, signature) if change.shift else events
        case requests.EnterTurn():
            judged, old = game.audit.verdict(number), game.record.turns[number - 1]
            turn = corrected_turn(old, judged, change.entry, len(game.heading.players))
            tapped = None if turn.action == old.action else bool(turn.action.plays)
            return corrections.amend_turn(game, number, turn, signature, tapped)
        case requests.AmendTurn():
            return corrections.amend_turn(game, number, _amended(game, change), signature)
        case requests.InsertTurn():
            events = corrections.insert_turn(game, number, _inserted(game, change), signature)
            return _then_shifted(game, events, number + 1, signature) if change.shift else events
        case requests.WithdrawTurn():
            events = corrections.amend_turn(game, number, None, signature)
            return _then_shifted(game, events, number, signature) if change.shift else events
        case requests.ShiftTurns():
            game.audit.check_turn(number, 1, len(game.record.turns))
            return corrections.shift_turns(game, number, signature)
    assert_never(change)


def _decision(
    game: GameState, change: requests.ResolveDispute, signature: Signature
) -> list[Event]:
    if change.stands + change.by_rules + (change.score is not None) > 1:
        raise BadInputError(
            "A turn counts its written score, its score by the rules, or a score that you give. "
            "Choose one of those."
        )
    if change.stands:
        return disputes.let_stand(game, change.dispute, change.turn, change.decision, signature)
    dispute = disputes.find_dispute(game, change.dispute, change.turn)
    if change.by_rules:
        return disputes.resolve_by_rules(dispute, change.decision, signature)
    return disputes.resolve(dispute, change.decision, checked_score(change.score), signature)


def _ended(game: GameState, ending: Ending | None, signature: Signature) -> list[Event]:
    """Return the events that end a table game, or that amend its ending if it has one."""
    require_recorded(game)
    if not ending:
        raise RecordError("Name the players, as in 'Left: North 2C 3D; South -'.")
    if not game.record.ending:
        return [GameEnded(**ending_fields(ending))]
    return corrections.amend_to(game, game.record._replace(ending=ending), signature)


def _ending(record: Record, change: requests.RecordEnding | requests.AmendGame) -> Ending | None:
    """Return the record's ending with the request's last racks, totals and agreement applied."""
    ended = "agreed" if change.agreed else None
    players = record.heading.players
    return read_ending(record.ending, players, left=change.left, final=change.final, ended=ended)


def _amended(game: GameState, change: requests.AmendTurn) -> Turn:
    game.audit.check_turn(change.number, 1, len(game.record.turns))
    turn = game.record.turns[change.number - 1]
    if change.player is not None:
        seat = seat_of(change.player, game.heading.players)
        turn = turn._replace(seat=seat, mark=turn.mark if seat == turn.seat else "")
    if change.action is not None:
        text, is_drawn = split_plus(change.action)
        rack, action, written = read_turn(text)
        if is_drawn:
            rack = with_drawn(game.audit, change.number, turn.seat, turn.rack, rack)
        claimed = turn.claimed if written is None else written
        turn = turn._replace(action=action, rack=rack or turn.rack, claimed=claimed, mark="")
    if change.rack is not None:
        text, is_remembered = split_plus(change.rack)
        rack = read_rack(text)
        turn = turn._replace(rack=merged(turn.rack, rack) if is_remembered else rack)
    if change.written_score is not requests.KEEP:
        turn = turn._replace(claimed=checked_score(change.written_score))
    return require_score(turn)


def _inserted(game: GameState, change: requests.InsertTurn) -> Turn:
    """Read a turn that is to be inserted. If it names no player, it goes to the one due there."""
    game.audit.check_turn(change.number, 1, len(game.record.turns) + 1)
    return _read_turn_at(game, change.number, change.text, seat_due_at(game, change.number))


def _then_shifted(
    game: GameState, events: list[Event], number: int, signature: Signature
) -> list[Event]:
    """Return the events, followed by those that give turns from `number` on to the players due."""
    return events + corrections.shift_turns(game.extended(events), number, signature)
