"""Adding drawn or remembered tiles to what a record already shows of a rack."""

from ginnykub.game.auditor import Audit
from ginnykub.game.judge import Judge
from ginnykub.rules.tiles import Tiles, copies_of, in_order, without


def with_added(audit: Audit, number: int, seat: int, recorded: Tiles, added: Tiles) -> Tiles:
    """Return a rack for turn `number`: the tiles known to be kept, `recorded` and `added`.

    If every copy of an added tile is on the rack already, it is not added again.
    """
    judge = Judge(audit.judge.heading)
    for verdict in audit.verdicts[: number - 1]:
        judge.take(verdict.turn)
    known = recorded + without(judge.racks.known[seat], recorded)
    players = len(audit.players)
    new = [tile for tile in added if known.count(tile) < copies_of(tile, players)]
    return in_order((*known, *new))
