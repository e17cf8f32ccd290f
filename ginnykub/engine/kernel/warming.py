"""Compiles the whole kernel at once, so that the user has to wait only once."""

from collections.abc import Callable

from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.compiling import on_compiling
from ginnykub.engine.kernel.games import whole_games
from ginnykub.engine.kernel.listing import list_legal, top_scores, worth_by_places
from ginnykub.engine.kernel.playouts import Horizon
from ginnykub.engine.kernel.sampling import Deals, Playouts
from ginnykub.engine.kernel.solver import EndingSolver
from ginnykub.engine.kernel.weights import Use
from ginnykub.game.record import Heading
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import CARDS


def warm_up(notify: Callable[[], None]) -> None:
    """Load every entry point of the kernel, calling `notify` first if any has to be compiled."""
    position, rack = Heading(()).position(), CARDS[:1]
    view = SeatView(
        position, seat=0, rack=rack, held=(1, 0), box=0, totals=(0, 0), passes=0, idle=0
    )
    with on_compiling(notify):
        list_legal(position, rack)
        top_scores(position, cards_of(rack).reshape(1, 1))
        worth_by_places(position, rack, players=2, box=0, use=Use.TO_MOVE)
        whole_games(position, seeds=[""], salts=[[0, 0]])
        Playouts(Deals(view, seed=0), TurnOption()).sample(range(1), Horizon(turns=0))
        EndingSolver(view, budget=10_000).value(TurnOption())
