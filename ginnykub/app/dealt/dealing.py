"""Recreates the dealer of a stored game, and has it take a person's turn.

The dealer is made afresh from the log for each job and then thrown away, so a turn that fails to be
stored leaves no trace.
"""

from ginnykub.app.changes.entries import action_of
from ginnykub.app.changes.requests import AgreeToStop, DealtChange
from ginnykub.archive.log.store import Log
from ginnykub.errors import BadInputError, DamagedError, IllegalTurnError
from ginnykub.game.corrections import require_not_void
from ginnykub.game.dealer import Dealer
from ginnykub.game.events import Event
from ginnykub.game.game import GameState
from ginnykub.game.redealing import deal_again
from ginnykub.rules.wording import to_player


def dealer_of(log: Log, game: GameState) -> Dealer:
    """Return a dealer that can continue a dealt game. `game` must include its secret tiles.

    Raise `BadInputError` if it is a table game, or is void or over.
    """
    if not game.is_dealt:
        raise BadInputError("This is a table game.", "not-dealt", game=game.id)
    require_not_void(game)
    if not game.is_secret:
        raise BadInputError("This game is over.", "game-over", game=game.id)
    dealer, flaw = deal_again(game, log.seed_of(game))
    if flaw:
        raise DamagedError(f"Game {game.id} cannot be resumed: {flaw.message}.")
    return dealer


def events_of_move(log: Log, game: GameState, change: DealtChange) -> list[Event]:
    """Return the events of a person's turn, with its draws, or of an agreement to stop."""
    dealer = dealer_of(log, game)
    had = len(dealer.events)
    if isinstance(change, AgreeToStop):
        dealer.end(agreed=True)
    else:
        require_to_move(game, change.seat)
        dealer.take(action_of(change.action, dealer.position, dealer.rack_of(change.seat)))
    return dealer.events[had:]


def require_person(game: GameState, seat: int) -> None:
    """Raise `BadInputError` unless a person has this seat. Nobody may see or play a bot's rack."""
    players, bots = game.heading.players, game.folded.start.bots
    if seat not in range(len(players)):
        raise BadInputError(f"There is no seat {seat}: choose from 0 to {len(players) - 1}.")
    if bots and bots[seat]:
        raise BadInputError(f"{players[seat]} is a bot, and its rack is hidden.")


def require_to_move(game: GameState, seat: int) -> None:
    """Raise an error unless a person has this seat and it is their turn.

    Call this before judging their action, because a refusal could otherwise reveal something about
    the rack of the player who is due.
    """
    require_person(game, seat)
    if seat != game.seat_due:
        due = game.heading.players[game.seat_due]
        raise IllegalTurnError(to_player("out-of-turn", {"due": due}), "out-of-turn")
