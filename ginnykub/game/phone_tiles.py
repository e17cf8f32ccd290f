"""The tiles that players added to racks from their phones, which rank below the rest of a record.

A slip in tapping must not accuse anyone or change the result. We cannot distinguish a slip from a
real breach, so such a tile is in the record only for as long as it leaves the audit as it would be
without it. The reason that an amendment gives shows whether its tiles are of this kind.
"""

from collections import defaultdict
from collections.abc import Collection

from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.corrections import Signature, amend_turn, signed
from ginnykub.game.events import Event, StepUndone, TurnAmended
from ginnykub.game.game import GameState
from ginnykub.game.known_tiles import merged
from ginnykub.game.own_rack import HeldTile, TurnRack, matching, tiles_of
from ginnykub.game.record import Record, swap_of
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.tiles import as_held, without

# These sentences are stored in logs and recognised there, so they must not be reworded.
KEPT = "The player kept this rack on a phone."
REMEMBERED = "Someone remembered this after the game."
GAVE_WAY = "A tile from a phone disagreed with this correction."


def without_phone_tiles(game: GameState) -> GameState:
    """Return the game as it would be if no phone had added tiles. It is not for storing.

    A turn that was corrected afterwards keeps its rack, since the correction repeats that rack.
    """
    seqs = tuple(
        seq
        for seq, event in enumerate(game.events, 1)
        if isinstance(event, TurnAmended) and event.why in (KEPT, REMEMBERED, GAVE_WAY)
    )
    return GameState([*game.events, StepUndone(seqs=seqs, **signed(""))]) if seqs else game


def giving_way(game: GameState, events: list[Event], signature: Signature) -> list[Event]:
    """Return a correction's events, followed by any that remove the phone tiles it contradicts."""
    after = GameState([*game.events, *events])
    recorded = without_phone_tiles(after)
    if not events or recorded is after or outcome(recorded.audit) == outcome(after.audit):
        return events
    record = fitted(recorded.audit, _stored_racks(after.audit))
    return events + rack_amendments(after, record, signature, GAVE_WAY)


def rack_amendments(game: GameState, record: Record, signature: Signature, why: str) -> list[Event]:
    """Return the amendments that give a game's turns the racks and swaps that `record` has."""
    signature, events = Signature(by=signature["by"], at=signature["at"], why=why), []
    for verdict, old, new in zip(
        game.audit.verdicts, game.record.turns, record.turns, strict=False
    ):
        turn = old._replace(rack=new.rack, action=new.action)
        events += amend_turn(game, verdict.number, turn, signature)
    return events


def fitted(audit: Audit, racks: list[TurnRack]) -> Record:
    """Return the record with as many of the racks' tiles as leave its audit the same.

    A turn is left as it is if its known tiles and the new ones are too many for one rack. If other
    tiles must be left out, those that the player went on to lay have priority.
    """
    racks = [rack for rack in racks if agrees(audit, rack)]
    tiles = list(dict.fromkeys(each for rack in racks for each in rack.held if not each.is_doubted))
    wanted = outcome(audit)

    def fits(chosen: Collection[HeldTile]) -> bool:
        return outcome(audit_of(_with_racks(audit, racks, chosen))) == wanted

    if fits(set(tiles)):
        return _with_racks(audit, racks, set(tiles))
    accepted: set[HeldTile] = set()
    for tile in sorted(tiles, key=lambda each: not each.is_laid):
        if fits(accepted | {tile}):
            accepted.add(tile)
    return _with_racks(audit, racks, accepted)


def outcome(audit: Audit) -> object:
    """Return the parts of an audit that tiles from a phone must not change."""
    return (
        [(each.turn, each.player, each.code, each.reason) for each in audit.findings],
        [(verdict.new, verdict.score) for verdict in audit.verdicts],
        [(tally.rack_value, tally.rack_source) for tally in audit.end.tallies],
    )


def agrees(audit: Audit, rack: TurnRack) -> bool:
    """Return whether a turn's tapped tiles and its known tiles could all be on one rack."""
    verdict = audit.verdict(rack.verdict.number)
    tiles = tiles_of(each for each in rack.held if not each.is_doubted)
    return len(merged(tiles, verdict.rack)) <= (verdict.held or FULL_RACK)


def _with_racks(audit: Audit, racks: list[TurnRack], chosen: Collection[HeldTile]) -> Record:
    """Return the audited record with the chosen tiles added to the racks of their turns."""
    turns = list(audit.record.turns)
    for each_rack in racks:
        verdict, swapped = audit.verdict(each_rack.verdict.number), each_rack.swapped
        turn = turns[verdict.number - 1]
        rack = tiles_of(each for each in each_rack.held if each in chosen)
        if not without(rack, verdict.rack):
            continue
        # If the number of swapped tiles was not recorded, only a whole rack shows it.
        needed = swapped if turn.action.number else each_rack.held
        if swapped and not turn.action.tiles and all(each in chosen for each in needed):
            turn = turn._replace(action=swap_of(tiles_of(swapped)))
        rack = merged(rack, merged(turn.rack, verdict.rack))
        turns[verdict.number - 1] = turn._replace(rack=rack)
    return audit.record._replace(turns=tuple(turns))


def _stored_racks(audit: Audit) -> list[TurnRack]:
    """Return the racks of a record, with one object for a tile for as long as it was held."""
    racks, kept = [], defaultdict[int, list[HeldTile]](list)
    for verdict in audit.verdicts:
        turn = verdict.turn
        tiles = merged(turn.rack, verdict.rack)
        held = matching(kept[turn.seat], tiles)
        held += map(HeldTile, without(tiles, tiles_of(held)))
        laid = matching(held, as_held(verdict.new.values()))
        swapped = matching(held, turn.action.tiles)
        for each in laid:
            each.is_laid = True
        kept[turn.seat] = [each for each in held if each not in laid + swapped]
        racks.append(TurnRack(verdict, held, swapped))
    return racks
