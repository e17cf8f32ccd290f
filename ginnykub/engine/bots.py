"""The built-in bots. A bot is a function from what it can see to what it does."""

from collections.abc import Callable

from ginnykub.engine.best_turn import decide, seed_for
from ginnykub.engine.candidates import action_for
from ginnykub.engine.effort import EFFORTS
from ginnykub.engine.kernel.listing import random_turn, top_turn
from ginnykub.game.dealer import Dealer
from ginnykub.game.record import PASS, Action, swap_of
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption

Strategy = Callable[[SeatView, int], Action]  # the second argument is a random seed for this turn
# As strong as "quick", and a tenth faster.
_EXPERT = EFFORTS["quick"]._replace(options=16, work=900_000)


def random_bot(view: SeatView, seed: int) -> Action:
    """Play a legal turn chosen at random. If there is none, swap the whole rack or pass."""
    return _play_or_swap_all(view, random_turn(view.position, view.rack, seed))


def greedy_bot(view: SeatView, seed: int) -> Action:
    """Play the turn with the top score. If there is none, swap the whole rack or pass."""
    return _play_or_swap_all(view, top_turn(view.position, view.rack))


def expert_bot(view: SeatView, seed: int) -> Action:
    """Play the turn that does best in playouts or, near the end, in a search of the ending."""
    best = decide(view, _EXPERT, seed).estimates[0]
    return action_for(view.position, best.option)


def _play_or_swap_all(view: SeatView, turn: TurnOption | None) -> Action:
    if turn is not None:
        return action_for(view.position, turn)
    return swap_of(view.rack) if view.box and view.rack else PASS


BOTS: dict[str, Strategy] = {"random": random_bot, "greedy": greedy_bot, "expert": expert_bot}


def bots_seed(game_seed: str) -> int:
    """Return the bots' seed for a game. It is a hash, so it reveals nothing about the box."""
    return seed_for("bots", game_seed)


def choose(strategy: Strategy, dealer: Dealer) -> Action:
    """Return a bot's action as the player to move, which is always the same in the same game."""
    return strategy(dealer.view(), bots_seed(dealer.seed) + len(dealer.judge.verdicts))
