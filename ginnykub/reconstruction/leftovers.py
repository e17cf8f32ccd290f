"""Checks the tiles that are not on the final board against the players' last racks."""

from collections.abc import Iterator

from ginnykub.game.auditor import Audit
from ginnykub.game.record import Record
from ginnykub.game.result import result_of
from ginnykub.messages import Message, Notation
from ginnykub.reconstruction.board_check import unplaced
from ginnykub.rules.position import Placements, by_name
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tiles, as_held, tiles_text, without

_MOST_MISSING = 3  # more missing tiles than this suggest an undrawn box or incomplete racks
_MISMATCH = "a rack or a total was added up wrongly, or a tile is missing from the board."


def board_doubts(record: Record, board: Placements) -> Iterator[str]:
    """Yield a sentence for each sign in the last racks that a legal board is mistyped."""
    racks = record.ending.left if record.ending else ()
    listed: Tiles = tuple(tile for rack in racks if isinstance(rack, tuple) for tile in rack)
    rest = unplaced(board, len(record.heading.players))
    for tile in dict.fromkeys(without(listed, rest)):
        places = by_name({s: t for s, t in board.items() if as_held([t]) == (tile,)})
        if places:
            also = f" is on a last rack, and also on the board at {' and '.join(places)}."
            yield Message(Notation(tile.text), also)
    is_all_listed = bool(racks) and all(isinstance(rack, tuple) for rack in racks)
    if is_all_listed and record.ending and not record.ending.agreed and not record.heading.setup:
        missing = without(rest, listed)
        if 0 < len(missing) <= _MOST_MISSING:
            tiles = Notation(tiles_text(missing))
            yield Message("Neither the board nor a last rack has ", tiles, ".")


def last_racks_checked(audit: Audit, board: Placements) -> Iterator[str]:
    """Yield a sentence that compares the tiles that are not on the board with the last racks.

    Every such tile must have been on a rack or still in the box.
    """
    rest, result = unplaced(board, len(audit.players)), result_of(audit)
    worth, cost = rack_value(rest), sum(result.rack_values)
    is_box_empty = audit.judge.racks.box in (0, 1)
    if not result.finished or audit.judge.position is None or result.unknown_racks:
        verdict = ". The last racks are not all known, so they could not be compared with that."
    elif cost == worth:
        verdict = ", which matches the last racks."
    elif is_box_empty or cost > worth:
        verdict = f". But the last racks come to {cost}: {_MISMATCH}"
    else:
        verdict = f". The last racks come to {cost}, and the other tiles may still be in the box."
    tiles = Notation(tiles_text(rest)) or "none"
    yield Message("The tiles that are not on the board (", tiles, f") are worth {worth}{verdict}")
