"""Compiling the whole kernel at once, so that only the first run waits for it."""

from collections.abc import Callable

from ginnykub.game.dealer import Sight
from ginnykub.game.record import Heading
from ginnykub.rules.tiles import CARDS
from ginnykub.search.bridge import cards_of
from ginnykub.search.compiling import on_compiling
from ginnykub.search.games import Option, Playouts, Solver, top_scores, whole_games
from ginnykub.search.listing import list_legal


def warm_up(notify: Callable[[], None]) -> None:
    """Calls each entry to the kernel once, and `notify` first if that means compiling."""
    position, rack = Heading(()).position(), CARDS[:1]
    sight = Sight(position, 0, rack, (1, 0), 0, (0, 0), 0, 0)
    with on_compiling(notify):
        list_legal(position, rack)
        top_scores(position, cards_of(rack).reshape(1, 1))
        whole_games(position, [""], [[0, 0]])
        Playouts(sight, (), Option()).sample(0, 1, 0)
        Solver(sight, (), 1).value(Option())
