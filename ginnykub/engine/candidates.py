"""Chooses which of a position's turns are worth simulating."""

import numpy as np

from ginnykub.engine.kernel.layout import CELL_BITS, IS_JOKER, Array
from ginnykub.engine.kernel.listing import Listing, worth_by_places
from ginnykub.engine.kernel.weights import Use
from ginnykub.game.record import PASS, Action, swap_of
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.notation import plays_for
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.tiles import JOKER, Tiles, in_order

# The points that an option loses in `_varied` for each better one that is like it. They are divided
# by the length of the shortlist.
_REPEAT_PENALTY, _SWAP_REPEAT_PENALTY = 48, 8


def action_for(position: BoardPosition, option: TurnOption) -> Action:
    """Convert an option into the play, swap or pass that is written in a record."""
    if option.new:
        return Action("play", plays_for(position, option.new))
    return swap_of(option.swapped) if option.swapped else PASS


class Worth:
    """Estimates the mover's options quickly from the fitted model, without any search."""

    def __init__(self, view: SeatView) -> None:
        self._view, players = view, len(view.totals)
        for_swap = Use.KEPT_AFTER_PLAY if view.position.rules.free_swap else Use.KEPT_AFTER_SWAP
        self.after_play, self.after_swap = (
            worth_by_places(view.position, view.rack, players, view.box, use)
            for use in (Use.KEPT_AFTER_PLAY, for_swap)
        )

    def of(self, option: TurnOption) -> float:
        """Return an option's score plus the worth of the tiles that it leaves on the rack."""
        is_swap = self._view.box and not option.new
        table = self.after_swap if is_swap else self.after_play
        return option.score + float(table[self._places(option.rack_after(self._view.rack))])

    def of_listed(self, listing: Listing) -> tuple[Array, Array]:
        """Return two arrays with an element for each listed turn: its group, and its worth.

        Turns are in the same group if they lay the same tiles. The worth is what `of` returns.
        """
        codes = np.zeros(CELL_BITS + 1, np.int64)
        for place, tile in enumerate(self._view.rack):
            codes[slice(IS_JOKER, None) if tile is JOKER else tile.card + 1] = 8**place
        laid = codes[listing.rows[:, 1:] & CELL_BITS].sum(axis=1)
        _, firsts, sets = np.unique(laid, return_index=True, return_inverse=True)
        kept = np.array([self.of(listing.turn(row)._replace(score=0)) for row in firsts.tolist()])
        return sets, listing.rows[:, 0] + kept[sets]

    def _places(self, kept: Tiles) -> int:
        """Return the places of these tiles on the rack, as a bit mask."""
        places, wanted = 0, list(kept)
        for place, tile in enumerate(self._view.rack):
            if tile in wanted:
                wanted.remove(tile)
                places |= 1 << place
        return places


def worth_kept(view: SeatView, option: TurnOption) -> float:
    """Return how much more the tiles that an option keeps are worth than a whole new rack.

    They are valued on the board as the option leaves it.
    """
    position = view.position.with_tiles(option.new)
    worth = Worth(view._replace(position=position, rack=option.rack_after(view.rack)))
    table = worth.after_swap if option.swapped else worth.after_play
    return float(table[-1] - table[0])


def shortlist(view: SeatView, listing: Listing, worth: Worth, most: int) -> list[TurnOption]:
    """Return up to `most` promising plays, followed by some swaps or a pass if they are allowed.

    The first play is the one with the top score.
    """
    rows = list(range(len(listing.rows)))
    if len(rows) > most:
        rows = list(dict.fromkeys([0, *_varied(*worth.of_listed(listing), most)]))[:most]
    options = [listing.turn(row) for row in rows]
    if not options or view.position.rules.free_swap:
        options += _swaps(view, worth, most // 3) if view.box and view.rack else [TurnOption()]
    return options


def _swaps(view: SeatView, worth: Worth, most: int) -> list[TurnOption]:
    """Return up to `most` promising swaps, of varied sizes."""
    kept = range(len(worth.after_swap) - 1)  # every set of places except the whole rack
    sizes = np.array([places.bit_count() for places in kept])
    swaps = (
        in_order(tile for place, tile in enumerate(view.rack) if not places >> place & 1)
        for places in _varied(sizes, worth.after_swap[:-1], most, _SWAP_REPEAT_PENALTY)
    )
    return [TurnOption(swapped=tiles) for tiles in dict.fromkeys(swaps)]


def _varied(groups: Array, values: Array, most: int, penalty: int = _REPEAT_PENALTY) -> list[int]:
    """Return the indexes of the `most` highest values, favouring values from different groups.

    A value is penalised for each higher one in its group, so that one group cannot fill the list.
    """
    order = np.lexsort((-values, groups))
    place_in_group = np.arange(len(order)) - np.searchsorted(groups[order], groups[order])
    ranked = order[np.argsort(place_in_group * penalty / most - values[order], kind="stable")]
    indexes: list[int] = ranked[:most].tolist()
    return indexes
