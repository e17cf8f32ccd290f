"""Finding the reply that one turn allows and another does not, and how likely that reply is."""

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

_DEALS = 1000  # the random deals from which the chance of holding some tiles is estimated
_MOST_RACKS = 60  # the most racks whose plays are compared, to find those that use the same squares


def main_threat(
    player: str, deals: Deals, worse: TurnOption, better: TurnOption
) -> tuple[Threat, TurnOption] | None:
    """Return the most dangerous reply that the worse turn allows, as a threat and as an option.

    Every reply with one or two unseen tiles is tried. The most dangerous has the greatest extra
    score multiplied by the chance that `player` holds its tiles. Return None if no reply gains
    anything.
    """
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
    """Return each rack's top score. The racks of one tile must come before the racks of two."""
    by_size = (
        np.array([cards_of(rack) for rack in racks if len(rack) == size], np.int8).reshape(-1, size)
        for size in (1, 2)
    )
    return np.concatenate([top_scores(position, some) for some in by_size])


def _holdings(deals: Deals) -> Array:
    """Return a table, by deal and card, of whether the next player holds that card.

    It includes the tile that they draw at the start of their turn.
    """
    view, dealt = deals.view, deals.first(_DEALS)
    places = list(range(min(view.held[(view.seat + 1) % len(view.held)], dealt.shape[1])))
    if view.box > 1:  # the last tile is as likely to be the mover's
        places.append(dealt.shape[1] - 1)
    holds = np.zeros((_DEALS, JOKER.card + 1), bool)
    np.put_along_axis(holds, dealt[:, places].astype(np.intp), True, axis=1)
    return holds
