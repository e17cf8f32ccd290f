"""Which of a position's turns are worth simulating."""

from itertools import combinations

import numpy as np

from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.layout import CARD_BITS, IS_JOKER, Array
from ginnykub.engine.kernel.listing import Listing, top_scores
from ginnykub.engine.win_model import MODELS
from ginnykub.game.record import PASS, Action, swap_of
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.notation import plays_for
from ginnykub.rules.position import Position
from ginnykub.rules.tiles import JOKER, Tiles, in_order

_REPEAT_PENALTY = 48  # points, divided by the length of the shortlist


def action_for(position: Position, option: TurnOption) -> Action:
    """An option as it is written in a record."""
    if option.new:
        return Action("play", plays_for(position, option.new))
    return swap_of(option.swapped) if option.swapped else PASS


def shortlist(view: SeatView, unseen: Tiles, listing: Listing, most: int) -> list[TurnOption]:
    """Up to `most` plays, the top score first, and then any swaps or pass that are allowed."""
    options = [listing.turn(index) for index in _varied_plays(view, listing, most)]
    if not options or view.position.rules.free_swap:
        options += _promising_swaps(view, unseen) if view.box and view.rack else [TurnOption()]
    return options


def _varied_plays(view: SeatView, listing: Listing, most: int) -> list[int]:
    """The rows of the listing that are worth simulating.

    A play is worth its score less the jokers that it spends. Each better play of the same tiles
    counts against it, so that one set of tiles cannot fill the list.
    """
    if len(listing.rows) <= most:
        return list(range(len(listing.rows)))
    cells = listing.rows[:, 1:].astype(np.int64)
    jokers = np.count_nonzero(cells & IS_JOKER, axis=1)
    cards = np.where(cells & IS_JOKER, 0, (1 << (cells & CARD_BITS)) >> 1).sum(axis=1)
    joker_value = MODELS[len(view.totals)].joker * min(1.0, view.box / 8)
    worth = listing.rows[:, 0] - joker_value * jokers
    tiles_used = cards * 8 + jokers  # one number for each set of tiles
    order = np.lexsort((-worth, tiles_used))
    groups = tiles_used[order]
    place_in_group = np.arange(len(order)) - np.searchsorted(groups, groups)
    ranked = order[
        np.argsort(place_in_group * _REPEAT_PENALTY / most - worth[order], kind="stable")
    ]
    return list(dict.fromkeys([0, *ranked[:most].tolist()]))[:most]


def _promising_swaps(view: SeatView, unseen: Tiles) -> list[TurnOption]:
    """Swaps worth simulating: for each number of tiles kept, the two sets that draws help most."""
    rack, places = view.rack, range(len(view.rack))
    draws = cards_of(dict.fromkeys(tile for tile in unseen if tile is not JOKER) or [JOKER])
    cards = cards_of(rack)

    def scores_keeping(size: int) -> dict[tuple[int, ...], Array]:
        """For each set of `size` places on the rack, its top score with each possible draw."""
        sets = list(combinations(places, size))
        racks = np.empty((len(sets), len(draws), size + 1), np.int8)
        racks[:, :, :size] = cards[np.array(sets, np.intp).reshape(len(sets), 1, size)]
        racks[:, :, size] = draws
        scores = top_scores(view.position, racks.reshape(-1, size + 1))
        return dict(zip(sets, scores.reshape(len(sets), len(draws)), strict=True))

    alone, singles = scores_keeping(0)[()], scores_keeping(1)
    gains = {i: int((scores - alone).sum()) for (i,), scores in singles.items()}
    pair_gains = {
        (i, j): int((scores - np.maximum(singles[i,], singles[j,])).sum())
        for (i, j), scores in scores_keeping(2).items()
    }

    def expected_gain(kept: tuple[int, ...]) -> int:
        return sum(gains[i] for i in kept) + sum(pair_gains[pair] for pair in combinations(kept, 2))

    swaps = [
        in_order(rack[i] for i in places if i not in kept)
        for size in places
        for kept in sorted(combinations(places, size), key=expected_gain, reverse=True)[:2]
    ]
    return [TurnOption(swapped=tiles) for tiles in dict.fromkeys(swaps)]
