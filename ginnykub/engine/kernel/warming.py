"""Compiling the whole kernel at once, so that only the first run waits for it."""

from collections.abc import Callable

from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.compiling import on_compiling
from ginnykub.engine.kernel.games import Playouts, Solver, top_scores, whole_games
from ginnykub.engine.kernel.listing import list_legal
from ginnykub.game.record import Heading
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import CARDS


def warm_up(notify: Callable[[], None]) -> None:
    """Calls each entry to the kernel once, and `notify` first if that means compiling."""
    position, rack = Heading(()).position(), CARDS[:1]
    view = SeatView(position, 0, rack, (1, 0), 0, (0, 0), 0, 0)
    with on_compiling(notify):
        list_legal(position, rack)
        top_scores(position, cards_of(rack).reshape(1, 1))
        whole_games(position, [""], [[0, 0]])
        Playouts(view, (), TurnOption()).sample(0, 1, 0)
        Solver(view, (), 1).value(TurnOption())
