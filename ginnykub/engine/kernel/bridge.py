"""Between the referee's objects and the kernel's arrays."""

import threading
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, TypeVar

import numpy as np

from ginnykub.engine.kernel import layout
from ginnykub.engine.kernel.layout import CLOSED, IS_JOKER, ROW, SQUARE_SHIFT, Array
from ginnykub.engine.kernel.turns import settle_all
from ginnykub.errors import GinnykubError
from ginnykub.rules.board import Board
from ginnykub.rules.house import SWITCHES, HouseRules
from ginnykub.rules.position import Placements, Position
from ginnykub.rules.scoring import TILE_FACTORS, line_factors
from ginnykub.rules.squares import Square, column_and_row, square_at
from ginnykub.rules.tiles import CARDS, NAMED_JOKERS, Tile

T = TypeVar("T")
TURN_COLUMNS = 1 + layout.LARGEST_RACK  # the score, then the placements
NOTHING = np.zeros((0, TURN_COLUMNS), np.int32)  # for a search that lists no turns
_USUAL_SLOTS, _MOST_SLOTS = 1 << 20, 1 << 29


class _Workspace(threading.local):
    def __init__(self) -> None:
        self.searches = np.zeros(1, layout.SEARCH)
        self.seen = np.zeros(_USUAL_SLOTS, np.int64)


_workspace = _Workspace()


def run(function: Callable[..., T], *arguments: Any, **fields: int) -> tuple[T, Any]:
    """Call the kernel with this thread's workspace, enlarged until the search fits.

    Returns the result and the search record, whose `fields` are set first.
    """
    searches, seen = _workspace.searches, _workspace.seen
    search = searches[0]
    while True:
        for name, value in ({"salt": 0, "floor": -1, "ties": 0, "work": 0} | fields).items():
            search[name] = value
        search["out_of_room"] = False
        result = function(searches, seen, *arguments)
        if seen is not _workspace.seen:
            _workspace.seen[:] = 0  # its stamps may have come round meanwhile
        if not search["out_of_room"]:
            return result, search
        if len(seen) >= _MOST_SLOTS:
            raise GinnykubError("This rack has too many legal turns to search. Leave out a joker.")
        seen = np.zeros(len(seen) * 8, np.int64)


def tables_for(position: Position, spares: int = 0) -> Array:
    """The position, followed by room for the kernel to work on copies of it."""
    tables = np.empty(1 + spares, layout.TABLE)
    tables[:1].view(np.uint8)[:] = _empty_table(position.board, position.rules)
    numbers: dict[Square, int] = {}
    sections = [numbers.setdefault(position.sections[s], len(numbers) + 1) for s in position.tiles]
    settle_all(tables, np.array(packed(position.tiles), np.int64), np.array(sections, np.int64))
    return tables


def game_for(players: int, spares: int = 0) -> Array:
    games = np.zeros(1 + spares, layout.GAME)
    games["players"], games["from_bottom"], games["most_jokers"] = players, -1, 4
    return games


def hand(game: Any, seat: int, tiles: Iterable[Tile]) -> None:
    rack = cards_of(tiles)
    game["racks"][seat, : len(rack)], game["held"][seat] = rack, len(rack)


def cards_of(tiles: Iterable[Tile]) -> Array:
    return np.array([tile.card for tile in tiles], np.int8)


def packed(placements: Placements) -> list[int]:
    return [
        _index(square) << SQUARE_SHIFT | tile.card + 1 | IS_JOKER * tile.joker
        for square, tile in placements.items()
    ]


def unpacked(placements: Iterable[int]) -> Placements:
    new = {}
    for placement in sorted(filter(None, placements)):
        row, column = divmod(placement >> SQUARE_SHIFT, ROW)
        tiles = NAMED_JOKERS if placement & IS_JOKER else CARDS
        new[square_at(column - 1, row - 1)] = tiles[(placement & layout.CARD_BITS) - 1]
    return new


def _index(square: Square) -> int:
    column, row = column_and_row(square)
    return (row + 1) * ROW + column + 1


@lru_cache(maxsize=64)
def _empty_table(board: Board, rules: HouseRules) -> Array:
    tables = np.zeros(1, layout.TABLE)
    table = tables[0]
    table["reach"] = CLOSED
    for square, colour in board.colours.items():
        index = _index(square)
        table["reach"][index], table["is_start"][index] = 0, square in board.starts
        table["tile_factor"][index] = TILE_FACTORS.get(colour, 1)
        table["line_factor"][index] = line_factors(rules).get(colour, 1)
    starts = [board.centre, *sorted(board.starts - {board.centre})]
    table["start_square"][: len(starts)], table["starts"] = list(map(_index, starts)), len(starts)
    for switch in SWITCHES.values():
        table["rules"][switch] = getattr(rules, switch)
    return tables.view(np.uint8)
