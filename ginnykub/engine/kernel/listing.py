"""The legal turns of a rack, from the kernel."""

from typing import NamedTuple

import numpy as np

from ginnykub.engine.kernel.bridge import NOTHING, TURN_COLUMNS, cards_of, run, tables_for, unpacked
from ginnykub.engine.kernel.layout import LARGEST_RACK, Array
from ginnykub.engine.kernel.turns import list_turns
from ginnykub.errors import GinnykubError
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import Position
from ginnykub.rules.tiles import JOKER, Tiles, copies_of

_USUAL_ROWS = 1 << 17


class Listing(NamedTuple):
    total: int  # all legal turns, listed or not
    rows: Array  # a score and its placements, highest score first

    def turn(self, index: int) -> TurnOption:
        score, *placements = self.rows[index].tolist()
        return TurnOption(unpacked(placements), score)

    def turns(self) -> list[TurnOption]:
        return [self.turn(index) for index in range(len(self.rows))]


def can_search(rack: Tiles) -> bool:
    return len(rack) <= LARGEST_RACK and rack.count(JOKER) <= copies_of(JOKER, 4)


def list_legal(position: Position, rack: Tiles, top: int | None = None) -> Listing:
    """The `top` highest scores, or every turn."""
    if not can_search(rack):
        raise GinnykubError("No rack can hold these tiles. Give up to 8, with up to 4 jokers.")
    tables, cards = tables_for(position), cards_of(rack)
    found = np.empty((_USUAL_ROWS if JOKER in rack else 1 << 10, TURN_COLUMNS), np.int32)
    total = int(run(list_turns, tables, cards, found)[1]["count"])
    wanted = total if top is None else min(top, total)
    if total > len(found) and wanted:
        floor, ties = -1, 0
        if wanted < total:  # list the scores alone, to learn which are high enough to keep
            scores = np.empty((total, 1), np.int32)
            run(list_turns, tables, cards, scores)
            floor = int(np.partition(scores[:, 0], total - wanted)[total - wanted])
            ties = wanted - int((scores > floor).sum())
        found = np.empty((wanted, TURN_COLUMNS), np.int32)
        run(list_turns, tables, cards, found, floor=floor, ties=ties)
    found = found[:total]
    return Listing(total, found.take(np.argsort(-found[:, 0], kind="stable")[:wanted], axis=0))


def pick_turn(position: Position, rack: Tiles, salt: int = 0) -> TurnOption | None:
    """The highest score or, with a salt, a random turn."""
    search = run(list_turns, tables_for(position), cards_of(rack), NOTHING, salt=salt)[1]
    new = unpacked(search["best"][: search["best_size"]].tolist())
    return TurnOption(new, int(search["best_score"])) if new else None
