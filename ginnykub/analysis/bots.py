"""The built-in bots. A bot is a function from what it can see to what it does."""

from collections.abc import Callable

from ginnykub.analysis.deciding import decide, seed_for
from ginnykub.analysis.effort import EFFORTS
from ginnykub.analysis.options import action_for
from ginnykub.game.dealer import Dealer, Sight
from ginnykub.game.record import Action
from ginnykub.search.games import Option
from ginnykub.search.listing import pick_turn

Strategy = Callable[[Sight, int], Action]  # the number is a seed for this turn


def random_bot(sight: Sight, seed: int) -> Action:
    """Any legal turn, each as likely as another. With none, it swaps its whole rack."""
    turn = pick_turn(sight.position, sight.rack, seed)
    option = Option(*turn) if turn else Option(swapped=sight.rack if sight.box else ())
    return action_for(sight.position, option)


def greedy_bot(sight: Sight, seed: int) -> Action:
    """The top score. With no play, it swaps its whole rack."""
    return random_bot(sight, 0)


def expert_bot(sight: Sight, seed: int) -> Action:
    """The best turn by simulation, and by the exact ending."""
    return action_for(sight.position, decide(sight, EFFORTS["quick"], seed).estimates[0].option)


BOTS: dict[str, Strategy] = {"random": random_bot, "greedy": greedy_bot, "expert": expert_bot}


def bots_seed(game_seed: str) -> int:
    """A hash of the game's seed, from which no bot can learn the order of the box."""
    return seed_for("bots", game_seed)


def choose(strategy: Strategy, dealer: Dealer) -> Action:
    return strategy(dealer.sight(), bots_seed(dealer.seed) + len(dealer.judge.verdicts))
