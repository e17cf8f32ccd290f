"""Finding the reply that one turn allows and another does not, and how likely that reply is."""

from collections import Counter
from collections.abc import Sequence
from itertools import combinations
from math import comb
from statistics import fmean

import numpy as np

from ginnykub.analysis.results import Threat
from ginnykub.engine.candidates import action_for
from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.layout import Array
from ginnykub.engine.kernel.listing import top_scores, top_turn
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.flow import refill
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.tiles import JOKER, Tiles, in_order, tiles_text, without

_SAMPLED_RACKS = 4000  # from which the chance of holding any of several threats is estimated
_MOST_VIEWS = 12  # of the sampled racks, when the mover's own is partly unknown
_MOST_RACKS = 60  # the most racks whose plays are compared, to find those that use the same squares


class NextRack:
    """The rack with which the next player would reply, if all unseen tiles are equally likely.

    It includes the tile that they draw first, unless the turn has emptied the box.
    """

    def __init__(self, view: SeatView, option: TurnOption) -> None:
        self._unseen, self._returned = view.unseen(), option.swapped
        self._copies = Counter(self._unseen)
        self._held = min(view.held[(view.seat + 1) % len(view.held)], len(self._unseen))
        self._box = view.box
        kept = view.held[view.seat] - len(option.new) - len(option.swapped)
        box = view.box + len(option.swapped)
        self._draws = box > refill(kept, box)

    def chance_of(self, tiles: Tiles) -> float:
        """Return the exact chance that the rack has each of these different tiles."""
        if not self._draws:
            return self._among_unseen(tiles, self._held)
        by_draw = self._box * self._among_unseen(tiles, self._held + 1)
        by_draw += sum(self._among_unseen(without(tiles, [t]), self._held) for t in self._returned)
        return by_draw / (self._box + len(self._returned))

    def chance_of_any(self, sets: list[Tiles]) -> float:
        """Estimate the chance that the rack has all the tiles of at least one of these sets."""
        chooser = np.random.default_rng(0)
        pools = np.tile(cards_of(self._unseen), (_SAMPLED_RACKS, 1))
        racks = chooser.permuted(pools, axis=1)[:, : self._held + self._draws].astype(np.intp)
        if self._draws and self._returned:
            drawn = chooser.integers(-self._box, len(self._returned), _SAMPLED_RACKS)
            racks[drawn >= 0, -1] = cards_of(self._returned)[drawn[drawn >= 0]]
        holds = np.zeros((_SAMPLED_RACKS, JOKER.card + 1), bool)
        np.put_along_axis(holds, racks, True, axis=1)
        return float(np.any([holds[:, cards_of(each)].all(axis=1) for each in sets], axis=0).mean())

    def _among_unseen(self, tiles: Tiles, size: int) -> float:
        """Return the chance that `size` random unseen tiles include each of `tiles`."""
        unseen, size = len(self._unseen), min(size, len(self._unseen))
        racks = sum(  # by inclusion and exclusion of the racks that lack some of the tiles
            (-1) ** count * comb(unseen - sum(self._copies[tile] for tile in lacking), size)
            for count in range(len(tiles) + 1)
            for lacking in combinations(tiles, count)
        )
        return float(racks / comb(unseen, size))


def main_threat(
    player: str, views: Sequence[SeatView], worse: TurnOption, better: TurnOption
) -> tuple[Threat, TurnOption] | None:
    """Return the most dangerous reply that the worse turn allows, as a threat and as an option.

    Every reply with one or two unseen tiles is tried. The most dangerous has the greatest extra
    score multiplied by the chance that `player` holds its tiles. Return None if no reply gains
    anything. `views` has the mover's view or, if their rack is partly unknown, a view for each
    sampled rack, over which the chances are averaged.
    """
    view = views[0]
    allowed, denied = (view.position.with_tiles(option.new) for option in (worse, better))
    cards = in_order({tile for each in views for tile in each.unseen() if tile is not JOKER})
    racks: list[Tiles] = [*combinations(cards, 1), *combinations(cards, 2)]
    scores, otherwise = (_top_scores(position, racks) for position in (allowed, denied))
    alone = dict(zip(cards, scores.tolist(), strict=False))
    needs_all = [
        len(rack) == 1 or score > max(alone[tile] for tile in rack)
        for rack, score in zip(racks, scores.tolist(), strict=True)
    ]
    gaining = np.flatnonzero((scores > otherwise) & np.array(needs_all, bool)).tolist()
    next_racks = [NextRack(each, worse) for each in views[:_MOST_VIEWS]]
    chances = {at: fmean(each.chance_of(racks[at]) for each in next_racks) for at in gaining}
    gaining.sort(key=lambda at: -(scores[at] - otherwise[at]) * chances[at])
    if not gaining or not chances[first := gaining[0]]:
        return None
    plays = {at: top_turn(allowed, racks[at]) or TurnOption() for at in gaining[:_MOST_RACKS]}
    alike = [racks[at] for at in plays if plays[at].new.keys() & plays[first].new.keys()]
    of_any = fmean(each.chance_of_any(alike) for each in next_racks) if len(alike) > 1 else 0
    threat = Threat(
        player=player,
        tiles=tiles_text(racks[first]),
        play=str(action_for(allowed, plays[first])),
        score=int(scores[first]),
        otherwise=int(otherwise[first]),
        chance=round(chances[first], 3),
        chance_of_any=round(max(chances[first], of_any), 3),
    )
    return threat, plays[first]


def _top_scores(position: BoardPosition, racks: list[Tiles]) -> Array:
    """Return each rack's top score. The racks of one tile must come before the racks of two."""
    by_size = (
        np.array([cards_of(rack) for rack in racks if len(rack) == size], np.int8).reshape(-1, size)
        for size in (1, 2)
    )
    return np.concatenate([top_scores(position, some) for some in by_size])
