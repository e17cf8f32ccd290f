"""Which of a position's turns are worth simulating."""

from itertools import combinations

import numpy as np

from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.layout import CARD_BITS, IS_JOKER
from ginnykub.engine.kernel.listing import Listing, top_scores
from ginnykub.engine.win_model import MODELS
from ginnykub.game.dealer import SeatView
from ginnykub.game.record import PASS, Action, swap_of
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.notation import plays_for
from ginnykub.rules.position import Position
from ginnykub.rules.tiles import JOKER, Tiles, in_order


def action_for(position: Position, option: TurnOption) -> Action:
    if option.new:
        return Action("play", plays_for(position, option.new))
    return swap_of(option.swapped) if option.swapped else PASS


def shortlist(view: SeatView, unseen: Tiles, listing: Listing, most: int) -> list[TurnOption]:
    """The top score comes first, if there is a play."""
    options = [listing.turn(index) for index in _varied(view, listing, most)]
    if not options or view.position.rules.free_swap:
        options += _swaps(view, unseen) if view.box and view.rack else [TurnOption()]
    return options


def _varied(view: SeatView, listing: Listing, most: int) -> list[int]:
    """High scores, counting jokers kept, without letting one set of tiles fill the list."""
    if len(listing.rows) <= most:
        return list(range(len(listing.rows)))
    cells = listing.rows[:, 1:].astype(np.int64)
    jokers = (cells & IS_JOKER > 0).sum(axis=1)
    cards = np.where(cells & IS_JOKER, 0, (1 << (cells & CARD_BITS)) >> 1).sum(axis=1)
    joker_value = MODELS[len(view.totals)].joker * min(1.0, view.box / 8)
    worth = listing.rows[:, 0] - joker_value * jokers
    tiles_used = cards * 8 + jokers
    order = np.lexsort((-worth, tiles_used))
    groups = tiles_used[order]
    place_in_group = np.arange(len(order)) - np.searchsorted(groups, groups)
    ranked = order[np.argsort(place_in_group * 48 / most - worth[order], kind="stable")]
    return list(dict.fromkeys([0, *ranked[:most].tolist()]))[:most]


def _swaps(view: SeatView, unseen: Tiles) -> list[TurnOption]:
    """For each number of tiles kept, the two sets that one more card would help the most."""
    rack, places = view.rack, range(len(view.rack))
    draws = cards_of(dict.fromkeys(tile for tile in unseen if tile is not JOKER) or [JOKER])
    cards = cards_of(rack)

    def scores_with(size: int) -> dict[tuple[int, ...], np.ndarray]:
        sets = list(combinations(places, size))
        racks = np.empty((len(sets), len(draws), size + 1), np.int8)
        racks[:, :, :size] = cards[np.array(sets, np.intp).reshape(len(sets), 1, size)]
        racks[:, :, size] = draws
        scores = top_scores(view.position, racks.reshape(-1, size + 1))
        return dict(zip(sets, scores.reshape(len(sets), len(draws)), strict=True))

    alone, singles = scores_with(0)[()], scores_with(1)
    gains = {i: int((scores - alone).sum()) for (i,), scores in singles.items()}
    pair_gains = {
        (i, j): int((scores - np.maximum(singles[i,], singles[j,])).sum())
        for (i, j), scores in scores_with(2).items()
    }

    def promise(kept: tuple[int, ...]) -> int:
        return sum(gains[i] for i in kept) + sum(pair_gains[pair] for pair in combinations(kept, 2))

    swaps = [
        in_order(rack[i] for i in places if i not in kept)
        for size in places
        for kept in sorted(combinations(places, size), key=promise, reverse=True)[:2]
    ]
    return [TurnOption(swapped=tiles) for tiles in dict.fromkeys(swaps)]
