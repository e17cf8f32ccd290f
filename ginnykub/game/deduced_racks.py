"""Working out the racks at the end of a table game from the tiles that were laid afterwards.

After a player's last draw, their rack is the tiles that they laid later plus their last rack. These
racks are never stored and never audited, because nobody recorded them.
"""

from collections.abc import Sequence

from ginnykub.game.auditor import Audit
from ginnykub.game.judge import Judge
from ginnykub.game.record import UNCERTAIN
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import Tiles, all_tiles, as_held, in_order, without


def last_racks(judge: Judge, left: Sequence[Tiles | int | None]) -> list[Tiles | None]:
    """Return each seat's whole rack after the last turn, or None where it cannot be known.

    `left` has what was written down for each seat: tiles, a value or nothing. If the box is empty
    and only one rack is unknown, that rack is the tiles that appear nowhere else. If the tiles do
    not add up, something is mistyped, and no rack is returned at all.
    """
    racks, nothing = judge.racks, list[Tiles | None]([None] * len(left))
    if not (judge.position and racks.counted) or judge.halted:
        return nothing
    known = [
        written + without(seen, written) if isinstance(written, tuple) else seen
        for written, seen in zip(left, racks.known, strict=True)
    ]
    placed = (*as_held(judge.position.tiles.values()), *(tile for rack in known for tile in rack))
    tiles = all_tiles(len(left))
    if without(placed, tiles):
        return nothing
    unknown = [seat for seat, rack in enumerate(known) if len(rack) != racks.held[seat]]
    if len(unknown) == 1 and racks.box == 0:
        known[unknown[0]] += without(tiles, placed)
    whole = [in_order(r) if len(r) == n else None for r, n in zip(known, racks.held, strict=True)]
    # A last pass may have been left out of the record, though its player drew the last tile.
    spare = 1 if racks.box == 1 else 0
    for rack, held, written in zip(whole, racks.held, left, strict=True):
        if isinstance(written, tuple) and not held <= len(written) <= held + spare:
            return nothing
        if isinstance(written, int) and rack is not None and written != rack_value(rack):
            return nothing
    return whole


def written_last_racks(audit: Audit) -> list[Tiles | int | None]:
    """Return what the record says of each last rack, with any value that follows from a total."""
    left = list(audit.record.ending.left if audit.record.ending else [None] * len(audit.players))
    for seat, tally in enumerate(audit.end.tallies):
        if left[seat] is None and tally.rack_source == "total":
            left[seat] = tally.rack_value
    return left


def deduced_racks(audit: Audit) -> dict[int, Tiles]:
    """Return, by turn number, each whole rack that was not recorded but follows from the rest."""
    racks = last_racks(audit.judge, written_last_racks(audit))
    found = {}
    for verdict in reversed(audit.verdicts):
        seat = verdict.turn.seat
        if verdict.turn.mark == UNCERTAIN:  # its tiles may have been laid by someone else
            break
        following = audit.verdicts[verdict.number : verdict.number + 1]
        if verdict.box and any(b.code == "out-of-turn" for v in following for b in v.breaches):
            break  # a turn that drew tiles may be missing from the record here
        if (later := racks[seat]) is None:
            continue
        rack = in_order((*later, *as_held(verdict.new.values())))
        # If the player drew after this turn began, there are too many tiles here for one rack.
        has_drawn = len(rack) != verdict.held or verdict.turn.action.kind == "swap"
        racks[seat] = None if has_drawn or without(verdict.rack, rack) else rack
        if racks[seat] is not None and not verdict.rack_is_whole:
            found[verdict.number] = rack
    return found
