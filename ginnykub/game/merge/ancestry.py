"""Where two copies of a game parted."""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import seal
from ginnykub.game.merge.replay import CopyHistory
from ginnykub.game.record import Record
from ginnykub.game.secrecy import as_seen_by


class Parting(NamedTuple):
    """In each copy, the `seq` of the last event before they parted."""

    ours: int
    theirs: int
    by_export: bool = False  # one began as the other's text export, which holds no dispute
    # If either copy could be the export, this is the other possible parting. Nothing between the
    # two then counts as shared, so opposite corrections clash.
    rival: tuple[int, int] | None = None

    def turned(self) -> "Parting":
        """Return the same parting as the other copy sees it."""
        rival = (self.rival[1], self.rival[0]) if self.rival else None
        return Parting(self.theirs, self.ours, self.by_export, rival)


def parting_of(ours: GameState, theirs: GameState) -> Parting | None:
    """Find where two copies parted, or return None if they are not copies of one game."""
    if ours.id == theirs.id:
        shared = 0
        for mine, other in zip(ours.events, theirs.events, strict=False):
            if mine != other:
                break
            shared += 1
        return Parting(shared, shared) if shared else None
    found = [*_exports(ours, theirs), *(each.turned() for each in _exports(theirs, ours))]
    # A record that was imported whole never stood at its first few turns, so try those last.
    lengths = imported_length(ours), imported_length(theirs)
    likely = [each for each in found if each.ours >= lengths[0] and each.theirs >= lengths[1]]
    if len(likely) < 2:
        return next(iter(likely or found), None)
    # Each has had the record that the other began with, so the one that had it first was exported.
    exported_after = ours.events[likely[0].ours - 1], theirs.events[likely[1].theirs - 1]
    here, there = (event.at if isinstance(event, ev.Signed) else "" for event in exported_after)
    if here and there and here != there:
        return likely[0] if here < there else likely[1]
    # Choose by id, so that both directions of the merge make the same choice.
    chosen, rival = likely if ours.id < theirs.id else likely[::-1]
    return chosen._replace(rival=(rival.ours, rival.theirs))


def imported_length(game: GameState) -> int:
    """Count the events that came from the typed record which gave the game its id, if one did."""
    if game.folded.start.at:
        return 0
    signed = (index for index, event in enumerate(game.events) if isinstance(event, ev.Signed))
    for length in range(next(signed, len(game.events)), 0, -1):
        if seal(game.events[:length])[0].game_id == game.id:
            return length
    return 0


def _exports(original: GameState, copy: GameState) -> Iterator[Parting]:
    """Yield the likeliest event, if any, after which an export of `original` would be `copy`."""
    if (length := imported_length(copy)) < 2:  # headers alone are not a game
        return
    wanted, exported = (
        CopyHistory(copy.as_of(length)).record_hashes[-1],
        _export_after(copy, length),
    )
    replay, whole = CopyHistory(original), imported_length(original)
    changed = {change.seq for change in replay.changes if change.kind in ("frame", "turn", "note")}
    for seq in sorted(changed, key=lambda seq: (seq < whole, seq)):
        if replay.record_hashes[seq - 1] == wanted and _export_after(original, seq) == exported:
            yield Parting(seq, length, by_export=True)
            return


def _export_after(game: GameState, seq: int) -> Record:
    """Release 1.1.0 did not export that a game was under way, so that is left out."""
    return as_seen_by(game.as_of(seq)).record._replace(under_way=False)
