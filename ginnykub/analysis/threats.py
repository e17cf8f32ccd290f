"""The reply that one turn allows and another does not, and how likely it is."""

from itertools import combinations

import numpy as np

from ginnykub.analysis.results import Threat
from ginnykub.engine.candidates import action_for
from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.kernel.listing import top_scores, top_turn
from ginnykub.engine.kernel.sampling import Deals
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.tiles import JOKER, Tiles, in_order, tiles_text

_DEALS = 1000
_MOST_RACKS = 60  # whose plays are looked at, to see which are in the same place


def main_threat(
    player: str, deals: Deals, worse: TurnOption, better: TurnOption
) -> tuple[Threat, TurnOption] | None:
    """Of the one or two tiles that the next player may hold: those that gain most, on average."""
    view = deals.view
    allowed, denied = (view.position.with_tiles(option.new) for option in (worse, better))
    cards = in_order({tile for tile in view.unseen() if tile is not JOKER})
    racks: list[Tiles] = [*combinations(cards, 1), *combinations(cards, 2)]
    scores, otherwise = (_top_scores(position, racks) for position in (allowed, denied))
    alone = dict(zip(cards, scores.tolist(), strict=False))
    needs_all = [
        len(rack) == 1 or score > max(alone[tile] for tile in rack)
        for rack, score in zip(racks, scores.tolist(), strict=True)
    ]
    gaining = np.flatnonzero((scores > otherwise) & np.array(needs_all, bool)).tolist()
    if not gaining:
        return None
    holds = _holdings(deals)
    held = {at: holds[:, cards_of(racks[at])].all(axis=1) for at in gaining}
    gaining.sort(key=lambda at: -(scores[at] - otherwise[at]) * held[at].mean())
    plays = {at: top_turn(allowed, racks[at]) or TurnOption() for at in gaining[:_MOST_RACKS]}
    first = gaining[0]
    if not held[first].any():
        return None
    alike = [held[at] for at in plays if plays[at].new.keys() & plays[first].new.keys()]
    threat = Threat(
        player=player,
        tiles=tiles_text(racks[first]),
        play=str(action_for(allowed, plays[first])),
        score=int(scores[first]),
        otherwise=int(otherwise[first]),
        chance=round(float(held[first].mean()), 3),
        chance_of_any=round(float(np.any(alike, axis=0).mean()), 3),
    )
    return threat, plays[first]


def _top_scores(position: BoardPosition, racks: list[Tiles]) -> Array:
    """The racks of one tile come first, and then those of two."""
    by_size = (
        np.array([cards_of(rack) for rack in racks if len(rack) == size], np.int8).reshape(-1, size)
        for size in (1, 2)
    )
    return np.concatenate([top_scores(position, some) for some in by_size])


def _holdings(deals: Deals) -> Array:
    """By deal and by card: whether the next player has it, after the draw that opens their turn."""
    view, dealt = deals.view, deals.first(_DEALS)
    places = list(range(min(view.held[(view.seat + 1) % len(view.held)], dealt.shape[1])))
    if view.box > 1:  # the last tile is as likely to be the mover's
        places.append(dealt.shape[1] - 1)
    holds = np.zeros((_DEALS, JOKER.card + 1), bool)
    np.put_along_axis(holds, dealt[:, places].astype(np.intp), True, axis=1)
    return holds
