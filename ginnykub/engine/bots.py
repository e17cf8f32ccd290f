"""The built-in bots. A bot is a function from what it can see to what it does."""

from collections.abc import Callable

from ginnykub.engine.best_turn import decide, seed_for
from ginnykub.engine.candidates import action_for
from ginnykub.engine.effort import EFFORTS
from ginnykub.engine.kernel.listing import pick_turn
from ginnykub.game.dealer import Dealer
from ginnykub.game.record import Action
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption

Strategy = Callable[[SeatView, int], Action]  # the number is a seed for this turn


def random_bot(view: SeatView, seed: int) -> Action:
    """Any legal turn, each as likely as another. With none, it swaps its whole rack."""
    turn = pick_turn(view.position, view.rack, seed)
    option = turn if turn else TurnOption(swapped=view.rack if view.box else ())
    return action_for(view.position, option)


def greedy_bot(view: SeatView, seed: int) -> Action:
    """The top score. With no play, it swaps its whole rack."""
    return random_bot(view, 0)


def expert_bot(view: SeatView, seed: int) -> Action:
    """The best turn by simulation, and by the exact ending."""
    return action_for(view.position, decide(view, EFFORTS["quick"], seed).estimates[0].option)


BOTS: dict[str, Strategy] = {"random": random_bot, "greedy": greedy_bot, "expert": expert_bot}


def bots_seed(game_seed: str) -> int:
    """A hash of the game's seed, from which no bot can learn the order of the box."""
    return seed_for("bots", game_seed)


def choose(strategy: Strategy, dealer: Dealer) -> Action:
    return strategy(dealer.view(), bots_seed(dealer.seed) + len(dealer.judge.verdicts))
