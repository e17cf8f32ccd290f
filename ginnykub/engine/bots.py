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

Strategy = Callable[[SeatView, int], Action]  # the number is a seed for this turn
_EXPERT = EFFORTS["quick"]._replace(options=16, work=900_000)  # as strong, and a tenth quicker


def random_bot(view: SeatView, seed: int) -> Action:
    """Any legal turn, each as likely as another. With none, it swaps its whole rack."""
    return _play_or_swap_all(view, random_turn(view.position, view.rack, seed))


def greedy_bot(view: SeatView, seed: int) -> Action:
    """The top score. With no play, it swaps its whole rack."""
    return _play_or_swap_all(view, top_turn(view.position, view.rack))


def expert_bot(view: SeatView, seed: int) -> Action:
    """The best turn by simulation, and by the exact ending."""
    best = decide(view, _EXPERT, seed).estimates[0]
    return action_for(view.position, best.option)


def _play_or_swap_all(view: SeatView, turn: TurnOption | None) -> Action:
    if turn is not None:
        return action_for(view.position, turn)
    return swap_of(view.rack) if view.box and view.rack else PASS


BOTS: dict[str, Strategy] = {"random": random_bot, "greedy": greedy_bot, "expert": expert_bot}


def bots_seed(game_seed: str) -> int:
    """A hash of the game's seed, from which no bot can learn the order of the box."""
    return seed_for("bots", game_seed)


def choose(strategy: Strategy, dealer: Dealer) -> Action:
    """What a bot does as the player to move. The same game always gets the same answer."""
    return strategy(dealer.view(), bots_seed(dealer.seed) + len(dealer.judge.verdicts))
