"""Calls the kernel, and converts the referee's objects to the kernel's arrays and back."""

import threading
from collections.abc import Callable, Iterable
from functools import cache, lru_cache
from typing import Concatenate, ParamSpec, TypeVar

import numpy as np

from ginnykub.engine.kernel import endings, layout
from ginnykub.engine.kernel.endings import SearchTree
from ginnykub.engine.kernel.layout import (
    CLOSED,
    IS_JOKER,
    ROW,
    SQUARE_SHIFT,
    Array,
    Struct,
    Workspace,
)
from ginnykub.engine.kernel.turns import place_tiles
from ginnykub.engine.kernel.weights import WEIGHTS
from ginnykub.errors import BadInputError
from ginnykub.rules.board import Board
from ginnykub.rules.house import SWITCHES, HouseRules
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.scoring import TILE_FACTORS, line_factors
from ginnykub.rules.squares import Square, column_and_row, square_at
from ginnykub.rules.tiles import CARDS, JOKER, NAMED_JOKERS, Tile, copies_of

P = ParamSpec("P")
T = TypeVar("T")
_USUAL_SLOTS, _MOST_SLOTS = 1 << 20, 1 << 29


class _PerThread(threading.local):
    """Holds a separate workspace for each thread, so that threads can search at the same time."""

    def __init__(self) -> None:
        self.workspace = Workspace(
            searches=np.zeros(1, layout.SEARCH),
            seen=np.zeros(_USUAL_SLOTS, np.int64),
            no_rows=np.zeros((0, layout.TURN_COLUMNS), np.int32),
            no_numbers=np.zeros(0, np.uint32),
            weights=WEIGHTS,
        )


_this_thread = _PerThread()


def run(
    function: Callable[Concatenate[Workspace, P], T], *arguments: P.args, **named: P.kwargs
) -> tuple[T, Struct]:
    """Call a kernel function with this thread's workspace, enlarging it until the search fits.

    Return the function's result and the SEARCH record, which is valid until this thread's next
    call. Raise `BadInputError` if even the largest workspace is too small.
    """
    usual = workspace = _this_thread.workspace
    search = workspace.searches[0]
    while True:
        search["at_random"] = search["adds_worth"] = search["out_of_room"] = False
        search["work"] = search["ties"] = 0
        search["floor"] = -1
        result = function(workspace, *arguments, **named)
        if workspace is not usual:
            # The stamp counter may have wrapped around without clearing this table.
            usual.seen[:] = 0
        if not search["out_of_room"]:
            return result, search
        if len(workspace.seen) >= _MOST_SLOTS:
            raise BadInputError("This rack has too many legal turns to search. Leave out a joker.")
        workspace = workspace._replace(seen=np.zeros(len(workspace.seen) * 8, np.int64))


def tables_for(position: BoardPosition, spares: int = 0) -> Array:
    """Return an array of TABLE records: the position, then `spares` for the kernel's own copies."""
    tables = np.empty(1 + spares, layout.TABLE)
    tables[:1].view(np.uint8)[:] = _empty_table(position.board, position.rules)
    numbers: dict[Square, int] = {}  # the kernel numbers sections from 1
    sections = [numbers.setdefault(position.sections[s], len(numbers) + 1) for s in position.tiles]
    place_tiles(tables, np.array(packed(position.tiles), np.int64), np.array(sections, np.int64))
    return tables


def games_for(players: int, count: int = 1) -> Array:
    """Return an array of `count` GAME records with empty racks and an empty box."""
    games = np.zeros(count, layout.GAME)
    games["players"] = players
    games["from_bottom"] = -1
    games["most_jokers"] = copies_of(JOKER, players=4)
    return games


def tree_for(rows: int, remembered: int) -> SearchTree:
    """Allocate the memory for searching endings.

    It has room for `rows` listed turns and for `remembered` positions, which must be a power of 2.
    """
    depths = endings.DEEPEST + 1
    return SearchTree(
        tables=np.empty(depths, layout.TABLE),
        games=games_for(players=2, count=depths),
        frames=np.zeros(depths, endings.FRAME),
        found=np.empty((rows, layout.TURN_COLUMNS), np.int32),
        promise=np.empty(rows, np.float32),
        remembered=np.zeros(remembered, endings.BOUNDS),
    )


def set_rack(game: Struct, seat: int, tiles: Iterable[Tile]) -> None:
    """Put these tiles on one seat's rack in a GAME record."""
    rack = cards_of(tiles)
    game["racks"][seat, : len(rack)] = rack
    game["held"][seat] = len(rack)


def cards_of(tiles: Iterable[Tile]) -> Array:
    """Return tiles as the array of card numbers that the kernel uses for a rack or the box."""
    return np.array([tile.card for tile in tiles], np.int8)


def packed(placements: Placements) -> list[int]:
    """Convert the referee's placements to the kernel's, which are one number each."""
    return [
        (_index(square) << SQUARE_SHIFT) | (tile.card + 1) | (IS_JOKER if tile.joker else 0)
        for square, tile in placements.items()
    ]


def unpacked(placements: Iterable[int]) -> Placements:
    """Convert the kernel's placements to the referee's, ignoring the zeros that pad a row."""
    new = {}
    for placement in sorted(filter(None, placements)):
        row, column = divmod(placement >> SQUARE_SHIFT, ROW)
        tiles = NAMED_JOKERS if placement & IS_JOKER else CARDS
        new[square_at(column - 1, row - 1)] = tiles[(placement & layout.CARD_BITS) - 1]
    return new


@cache
def _index(square: Square) -> int:
    """Return a square's index in the kernel's padded grid."""
    column, row = column_and_row(square)
    return (row + 1) * ROW + column + 1


@lru_cache(maxsize=64)
def _empty_table(board: Board, rules: HouseRules) -> Array:
    """Return the bytes of a TABLE record for this board and these rules, with no tiles on it."""
    tables = np.zeros(1, layout.TABLE)
    table = tables[0]
    table["reach"] = CLOSED
    for square, colour in board.colours.items():
        index = _index(square)
        table["reach"][index] = 0
        table["is_start"][index] = square in board.starts
        table["tile_factor"][index] = TILE_FACTORS.get(colour, 1)
        table["line_factor"][index] = line_factors(rules).get(colour, 1)
    starts = [board.centre, *sorted(board.starts - {board.centre})]
    table["start_square"][: len(starts)] = [_index(start) for start in starts]
    table["starts"] = len(starts)
    for switch in SWITCHES.values():
        table["rules"][switch] = getattr(rules, switch)
    return tables.view(np.uint8)
