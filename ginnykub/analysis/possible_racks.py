"""Sampling the unknown part of a rack, from what its player laid afterwards.

A tile that stayed on a rack was later laid by the same player, swapped, or left at the end. So a
rack is sampled by going backwards from the end of the record: put back the tiles of each turn, and
take away as many random tiles as were drawn. The player could see their own rack, so this gives the
search nothing that they did not know.
"""

import random
from collections.abc import Sequence
from typing import NamedTuple

from ginnykub.game.judge import Verdict
from ginnykub.game.record import UNCERTAIN
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tiles, all_tiles, as_held, without

_TRIES = 60  # for a last rack of the right value, after which any is accepted


class LaterRack(NamedTuple):
    """What is known of a player's rack at one of their later turns, or at the end of the record."""

    board: BoardPosition
    known: Tiles  # the tiles known to be on the rack, including those laid or swapped
    size: int
    used: Tiles = ()  # the tiles known to have been laid or swapped in that turn
    leaving: int | None = 0  # the number of tiles laid or swapped, or None if it is unknown
    value: int | None = None  # what a last rack is worth, if that was written down


def later_racks(verdicts: Sequence[Verdict], last: LaterRack | None) -> tuple[LaterRack, ...]:
    """Return what one player's turns show of their rack, as far as those turns are certain."""
    found: list[LaterRack] = []
    for verdict in verdicts:
        if not (verdict.before and verdict.after) or verdict.turn.mark == UNCERTAIN:
            return tuple(found)
        action = verdict.turn.action
        used = as_held(verdict.new.values()) or action.tiles
        leaving = len(used) or (action.number if action.kind == "swap" else 0)
        size = max(len(verdict.rack), FULL_RACK if verdict.held is None else verdict.held)
        found.append(LaterRack(verdict.before, verdict.rack, size, used, leaving))
    return (*found, last) if last else tuple(found)


def possible_rests(
    view: SeatView, racks: Sequence[LaterRack], count: int, seed: int
) -> list[Tiles]:
    """Return `count` samples of the tiles that complete the view's rack.

    `racks` starts with the turn of the view itself, and may be empty if nothing more is known.
    """
    chooser, tiles, unseen = random.Random(seed), all_tiles(len(view.totals)), view.unseen()
    pools = [without(tiles, (*as_held(each.board.tiles.values()), *each.known)) for each in racks]
    rests = []
    for _ in range(count):
        rack: Tiles = ()
        for each, pool in zip(reversed(racks), reversed(pools), strict=True):
            leaving = chooser.randint(1, each.size) if each.leaving is None else each.leaving
            surely_kept = without(each.known, each.used)
            room = each.size - max(leaving, len(each.used)) - len(surely_kept)
            kept = _drawn(without(rack, surely_kept), pool, room, chooser)
            for _ in range(_TRIES):
                rack = (*each.known, *_filled(kept, pool, each.size - len(each.known), chooser))
                if each.value in (None, rack_value(rack)):
                    break
        lacking = view.held[view.seat] - len(view.rack)
        rest = _drawn(without(rack, view.rack), unseen, lacking, chooser)
        rests.append(_filled(rest, unseen, lacking, chooser))
    return rests


def _drawn(tiles: Tiles, pool: Tiles, most: int, chooser: random.Random) -> Tiles:
    """Choose at random up to `most` of those tiles that the pool has."""
    possible = without(tiles, without(tiles, pool))
    return tuple(chooser.sample(possible, max(0, min(most, len(possible)))))


def _filled(tiles: Tiles, pool: Tiles, size: int, chooser: random.Random) -> Tiles:
    """Add random tiles of the pool until there are `size` in all, or the pool is used up."""
    others = without(pool, tiles) if len(tiles) < size else ()
    return (*tiles, *chooser.sample(others, max(0, min(size - len(tiles), len(others)))))
