"""The events that put reconstructed turns into a game, and correct the scores that were wrong."""

from ginnykub.app.changes.requests import StoreRebuilt
from ginnykub.game.consequences import with_consequences
from ginnykub.game.corrections import Signature, amend_to, amend_turn
from ginnykub.game.events import Event
from ginnykub.game.game import GameState


def rebuilt_turn_events(game: GameState, change: StoreRebuilt, signature: Signature) -> list[Event]:
    """Return the events that fill in the turns, followed by those that correct their scores.

    Each turn is amended in its place, so that its disputes and their awards stay with it. The
    scores come second, so that the board shows whether a written total fitted a last rack.
    """
    turns = dict(enumerate(change.record.turns, 1))
    filling = amend_to(game, game.record._replace(heading=change.record.heading), signature)
    for number, turn in turns.items():
        filling += amend_turn(game, number, turn, signature)
    filled, correcting = GameState([*game.events, *filling]), list[Event]()
    for number, score in change.scores:
        correcting += amend_turn(filled, number, turns[number]._replace(claimed=score), signature)
    return filling + with_consequences(filled, correcting, change.keep_total, signature)
