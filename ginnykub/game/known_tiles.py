"""Adding drawn or remembered tiles to the rack that a record has for a turn.

The tiles that a player kept are not copied into the turn. The judge carries them over, so that a
correction of an earlier rack reaches the later ones.
"""

from ginnykub.game.auditor import Audit
from ginnykub.game.judge import Judge
from ginnykub.rules.tiles import Tiles, copies_of, in_order, without


def merged(first: Tiles, second: Tiles) -> Tiles:
    """Return the smallest rack that has the tiles of both lists."""
    return in_order(first + without(second, first))


def with_drawn(audit: Audit, number: int, seat: int, recorded: Tiles, drawn: Tiles) -> Tiles:
    """Return the rack to record for turn `number`: the `recorded` tiles and the `drawn` ones.

    If the player drew a second copy of a tile that they kept, the rack lists both, since one copy
    would be taken for the tile that they kept.
    """
    judge = Judge(audit.judge.heading)
    for verdict in audit.verdicts[: number - 1]:
        judge.take(verdict.turn)
    kept, players = judge.racks.known[seat], len(audit.players)
    repeated = (t for t in kept if t in drawn and kept.count(t) < copies_of(t, players))
    return merged(recorded, (*drawn, *repeated))
