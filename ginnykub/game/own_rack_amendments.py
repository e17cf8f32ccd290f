"""Adding the racks that a player kept on their phone to a game that has ended.

A slip in tapping must not accuse anyone or change the result. We cannot distinguish a slip from a
real breach, so any tile that would change the audit is left out.
"""

from collections.abc import Collection, Iterable, Sequence

from ginnykub.errors import BadInputError
from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.corrections import Signature, amend_turn, require_table_game
from ginnykub.game.events import Event, GameEnded, TurnAmended
from ginnykub.game.game import GameState
from ginnykub.game.own_rack import HeldTile, TurnRack, own_rack
from ginnykub.game.rack_taps import Tap
from ginnykub.game.record import Record, swap_of
from ginnykub.game.steps import undone
from ginnykub.rules.tiles import in_order, without


def own_rack_amendments(
    game: GameState, seat: int, taps: Sequence[Tap], signature: Signature
) -> list[Event]:
    """Return the amendments that give a player's turns the racks that follow from their taps.

    A turn that has a recorded rack is left as it is. None is returned for a repeated request: one
    whose author and reason have amended the game since it ended, or whose amendments were undone.
    Raise `BadInputError` unless this is a table game that has ended.
    """
    require_table_game(game)
    if not game.record.ending:
        raise BadInputError("Racks are added only once the game has ended.", "not-ended")
    ended = max((i for i, e in enumerate(game.events) if isinstance(e, GameEnded)), default=0)
    earlier = {
        seq: event
        for seq, event in enumerate(game.events[ended:], ended + 1)
        if isinstance(event, TurnAmended)
        and (event.by, event.why) == (signature["by"], signature["why"])
    }
    if earlier.keys() - undone(game.events):
        return []
    record = _fitted(game.audit, own_rack(game, seat, taps).turns)
    events = [
        event
        for number, turn in enumerate(record.turns, 1)
        for event in amend_turn(game, number, turn, signature)
    ]
    return [] if _racks_in(events) == _racks_in(earlier.values()) else events


def _racks_in(events: Iterable[Event]) -> set[tuple[int, str]]:
    return {(event.turn, event.rack) for event in events if isinstance(event, TurnAmended)}


def _fitted(audit: Audit, racks: list[TurnRack]) -> Record:
    """Return the record with as many of the racks' tiles as leave its audit the same.

    If some must be left out, the tiles that the player went on to lay have priority.
    """
    tiles = list(dict.fromkeys(each for rack in racks for each in rack.held if not each.is_doubted))
    outcome = _outcome(audit)

    def fits(chosen: Collection[HeldTile]) -> bool:
        return _outcome(audit_of(_with_racks(audit.record, racks, chosen))) == outcome

    if fits(set(tiles)):
        return _with_racks(audit.record, racks, set(tiles))
    accepted: set[HeldTile] = set()
    for tile in sorted(tiles, key=lambda each: not each.is_laid):
        if fits(accepted | {tile}):
            accepted.add(tile)
    return _with_racks(audit.record, racks, accepted)


def _with_racks(record: Record, racks: list[TurnRack], chosen: Collection[HeldTile]) -> Record:
    """Return the record with the chosen tiles on the racks of the turns that had none."""
    turns = list(record.turns)
    for verdict, held, swapped in racks:
        turn = turns[verdict.number - 1]
        rack = in_order(each.tile for each in held if each in chosen)
        if turn.rack or not without(rack, verdict.rack):
            continue
        # If the number of swapped tiles was not recorded, only a whole rack shows it.
        needed = swapped if turn.action.number else held
        if swapped and not turn.action.tiles and all(each in chosen for each in needed):
            turn = turn._replace(action=swap_of(in_order(each.tile for each in swapped)))
        turns[verdict.number - 1] = turn._replace(rack=rack + without(verdict.rack, rack))
    return record._replace(turns=tuple(turns))


def _outcome(audit: Audit) -> object:
    """Return the parts of an audit that added racks must not change."""
    return (
        [(each.turn, each.player, each.code, each.reason) for each in audit.findings],
        [(verdict.new, verdict.score) for verdict in audit.verdicts],
        [(tally.rack_value, tally.rack_source) for tally in audit.end.tallies],
    )
