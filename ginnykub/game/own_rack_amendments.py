"""Adding the racks that a player kept, or tiles that someone remembers, to a game that has ended.

A watcher may do both, so neither removes a tile or changes the audit. See `phone_tiles.py`.
"""

from collections.abc import Sequence

from ginnykub.errors import BadInputError
from ginnykub.game import phone_tiles
from ginnykub.game.corrections import Signature, amend_turn, require_table_game
from ginnykub.game.events import Event
from ginnykub.game.game import GameState
from ginnykub.game.known_tiles import merged
from ginnykub.game.own_rack import own_rack
from ginnykub.game.rack_taps import Tap
from ginnykub.rules.tiles import Tiles


def own_rack_amendments(
    game: GameState, seat: int, taps: Sequence[Tap], signature: Signature
) -> list[Event]:
    """Return the amendments that add to a player's racks the tiles that follow from their taps.

    Raise `BadInputError` unless this is a table game that has ended, or if the taps contradict more
    of the player's plays than they agree with.
    """
    _require_ended(game)
    # The taps are checked against what the table recorded, and not against another phone's taps.
    rack = own_rack(phone_tiles.without_phone_tiles(game), seat, taps)
    if rack.contradicted_plays > rack.confirmed_plays:
        raise BadInputError(
            f"These tiles do not fit the plays of {game.heading.players[seat]}, so nothing was "
            "added. Check that you chose the right player.",
            "wrong-player",
        )
    turns = rack.turns
    if not rack.confirmed_plays and any(turn.verdict.new for turn in turns):
        # Nothing shows that these are the player's tiles, so the swaps stay as they were recorded.
        turns = [turn._replace(swapped=[]) for turn in turns]
    record = phone_tiles.fitted(game.audit, turns)
    return phone_tiles.rack_amendments(game, record, signature, phone_tiles.KEPT)


def disagreeing_turns(game: GameState, seat: int, taps: Sequence[Tap]) -> tuple[int, ...]:
    """Return the numbers of a player's turns to which another phone gave a different rack."""
    turns = own_rack(phone_tiles.without_phone_tiles(game), seat, taps).turns
    return tuple(t.verdict.number for t in turns if not phone_tiles.agrees(game.audit, t))


def remembered_tile_amendments(
    game: GameState, number: int, tiles: Tiles, signature: Signature
) -> list[Event]:
    """Return the amendment that adds tiles to the rack of turn `number`, unless it has them.

    Raise `BadInputError` unless this is a table game that has ended, or if its audit would change.
    """
    _require_ended(game)
    game.audit.check_turn(number, 1, len(game.audit.verdicts))
    turn = game.record.turns[number - 1]
    if (rack := merged(turn.rack, tiles)) == merged(turn.rack, ()):
        return []
    signature = Signature(by=signature["by"], at=signature["at"], why=phone_tiles.REMEMBERED)
    events = amend_turn(game, number, turn._replace(rack=rack), signature)
    if phone_tiles.outcome(game.extended(events).audit) != phone_tiles.outcome(game.audit):
        raise BadInputError(
            "That would add a finding or change the result, so it was not added. "
            "If you are sure, ask the scorekeeper to add it.",
            "changes-audit",
        )
    return events


def _require_ended(game: GameState) -> None:
    require_table_game(game)
    if not game.record.ending:
        raise BadInputError("Racks are added only once the game has ended.", "not-ended")
