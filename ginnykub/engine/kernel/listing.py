"""The Python interface for listing and scoring the legal turns of a rack in the kernel."""

from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.bridge import cards_of, packed, run, tables_for, unpacked
from ginnykub.engine.kernel.layout import CELL_BITS, IS_JOKER, TURN_COLUMNS, Array
from ginnykub.engine.kernel.limits import LARGEST_RACK, can_search
from ginnykub.engine.kernel.rack_worth import evaluate_rack
from ginnykub.engine.kernel.turns import Selection, list_turns, score_racks
from ginnykub.engine.kernel.weights import STAGE, WEIGHTS, Use
from ginnykub.errors import BadInputError
from ginnykub.progress import Progress, silent
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.tiles import JOKER, Tiles

_ROWS_WITH_JOKERS, _ROWS_WITHOUT = 1 << 17, 1 << 10  # room for the usual number of turns
_NO_ROWS = np.zeros((0, TURN_COLUMNS), np.int32)


class Listing(NamedTuple):
    """Legal turns in the kernel's compact form, each unpacked only when it is asked for."""

    total: int  # the number of legal turns, including any that are not in `rows`
    rows: Array  # each listed turn's score and placements, highest score first

    def turn(self, index: int) -> TurnOption:
        """Return the turn in one row as the referee's object."""
        score, *placements = self.rows[index].tolist()
        return TurnOption(unpacked(placements), score)

    def has(self, option: TurnOption) -> bool:
        """Return whether a turn with these placements and this score is listed."""
        placements = sorted([0] * LARGEST_RACK + packed(option.new))[-LARGEST_RACK:]
        rows = self.rows[self.rows[:, 0] == option.score, 1:]
        return bool((np.sort(rows, axis=1) == placements).all(axis=1).any())

    def laying(self, tiles: Tiles, or_more: bool) -> "Listing":
        """Return the listed turns that lay exactly these tiles, or these and possibly others."""
        cells = self.rows[:, 1:] & CELL_BITS
        fits = (cells != 0).sum(axis=1) == len(tiles) if not or_more else np.ones(len(cells), bool)
        for tile in set(tiles):
            is_tile = cells >= IS_JOKER if tile is JOKER else cells == tile.card + 1
            fits &= is_tile.sum(axis=1) >= tiles.count(tile)
        return Listing(int(fits.sum()), self.rows[fits])

    def turns(self) -> list[TurnOption]:
        return [self.turn(index) for index in range(len(self.rows))]


def list_legal(
    position: BoardPosition, rack: Tiles, top: int | None = None, progress: Progress = silent
) -> Listing:
    """List every legal turn of a rack, or only the `top` ones with the highest scores.

    Raise `BadInputError` if the rack is impossible, or has too many turns to search.
    """
    if not can_search(rack):
        raise BadInputError("No rack can hold these tiles. Give up to 8, with up to 4 jokers.")
    tables, cards = tables_for(position), cards_of(rack)
    room = _ROWS_WITH_JOKERS if JOKER in rack else _ROWS_WITHOUT
    found = np.empty((room, TURN_COLUMNS), np.int32)
    _, search = run(list_turns, tables, cards, found, Selection())
    total = int(search["count"])
    wanted = total if top is None else min(top, total)
    if total > room and wanted:
        progress("Collecting turns", 0, wanted)
        selection = _highest(tables, cards, total, wanted) if wanted < total else Selection()
        found = np.empty((wanted, TURN_COLUMNS), np.int32)
        run(list_turns, tables, cards, found, selection)
    found = found[:total]
    highest_first = np.argsort(-found[:, 0], kind="stable")
    return Listing(total, found.take(highest_first[:wanted], axis=0))


def _highest(tables: Array, cards: Array, total: int, wanted: int) -> Selection:
    """Return the selection that lists only the `wanted` turns with the highest scores.

    To find the cut-off, the rack is searched once more for its scores alone.
    """
    scores = np.empty((total, 1), np.int32)
    run(list_turns, tables, cards, scores, Selection())
    floor = int(np.partition(scores[:, 0], total - wanted)[total - wanted])
    return Selection(floor=floor, ties=wanted - int(np.count_nonzero(scores > floor)))


def top_turn(position: BoardPosition, rack: Tiles) -> TurnOption | None:
    """Return the turn with the highest score, or None if the rack cannot play."""
    return _picked_turn(position, rack, Selection())


def random_turn(position: BoardPosition, rack: Tiles, seed: int) -> TurnOption | None:
    """Return a legal turn chosen uniformly at random, or None if the rack cannot play."""
    return _picked_turn(position, rack, Selection(at_random=True, salt=seed))


def _picked_turn(position: BoardPosition, rack: Tiles, selection: Selection) -> TurnOption | None:
    _, search = run(list_turns, tables_for(position), cards_of(rack), _NO_ROWS, selection)
    new = unpacked(search["best"][: search["best_size"]].tolist())
    return TurnOption(new, int(search["best_score"])) if new else None


def top_scores(position: BoardPosition, racks: Array) -> Array:
    """Return the top score of the rack in each row, laying at most `USUAL_JOKERS` jokers."""
    scores = np.zeros(len(racks), np.int64)
    run(score_racks, tables_for(position), racks, scores)
    return scores


def worth_by_places(
    position: BoardPosition, rack: Tiles, players: int, box: int, use: Use
) -> Array:
    """Return the estimated worth of keeping each subset of a rack's tiles.

    The array is indexed by a bit mask of the tiles' places on the rack.
    """
    weights = WEIGHTS[players - 2, use, STAGE[min(box, len(STAGE) - 1)]]
    _, search = run(evaluate_rack, tables_for(position), cards_of(rack), players, weights)
    worth: Array = search["worth"][: 1 << len(rack)].astype(float)
    return worth
