"""Compiling the whole kernel at once, so that only the first run waits for it."""

from collections.abc import Callable

from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.compiling import on_compiling
from ginnykub.engine.kernel.games import Playouts, Solver, whole_games
from ginnykub.engine.kernel.listing import list_legal, top_scores
from ginnykub.game.record import Heading
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import CARDS


def warm_up(notify: Callable[[], None]) -> None:
    """Calls each entry to the kernel once, and `notify` first if that means compiling."""
    position, rack = Heading(()).position(), CARDS[:1]
    view = SeatView(
        position, seat=0, rack=rack, held=(1, 0), box=0, totals=(0, 0), passes=0, idle=0
    )
    with on_compiling(notify):
        list_legal(position, rack)
        top_scores(position, cards_of(rack).reshape(1, 1))
        whole_games(position, seeds=[""], salts=[[0, 0]])
        Playouts(view, unseen=(), option=TurnOption()).sample(seed=0, samples=1, turns=0)
        Solver(view, other_rack=(), budget=1).value(TurnOption())
