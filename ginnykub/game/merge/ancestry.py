"""Finding the point at which two copies of a game diverged."""

from collections.abc import Iterator
from typing import NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.game import GameState
from ginnykub.game.hash_chain import seal
from ginnykub.game.merge.replay import CopyHistory
from ginnykub.game.record import Record
from ginnykub.game.secrecy import as_seen_by


class Parting(NamedTuple):
    """The point at which two copies diverged, as the `seq` in each of the last shared event."""

    ours: int
    theirs: int
    by_export: bool = False  # true if one copy began as a text export, which has no disputes
    # If either copy could be the export of the other, this is the other possible parting. Nothing
    # between the two partings then counts as shared, so opposite corrections clash.
    rival: tuple[int, int] | None = None

    def swapped(self) -> "Parting":
        """Return the same parting as the other copy sees it."""
        rival = (self.rival[1], self.rival[0]) if self.rival else None
        return Parting(self.theirs, self.ours, self.by_export, rival)


def parting_of(ours: GameState, theirs: GameState) -> Parting | None:
    """Return where two copies diverged, or None if they are not copies of one game."""
    if ours.id == theirs.id:
        shared = 0
        for mine, other in zip(ours.events, theirs.events, strict=False):
            if mine != other:
                break
            shared += 1
        return Parting(shared, shared) if shared else None
    found = [*_exports(ours, theirs), *(each.swapped() for each in _exports(theirs, ours))]
    # A record that was imported whole never existed with only its first few turns, so a parting
    # within those turns is the last resort.
    lengths = imported_length(ours), imported_length(theirs)
    likely = [each for each in found if each.ours >= lengths[0] and each.theirs >= lengths[1]]
    if len(likely) < 2:
        return next(iter(likely or found), None)
    # Each copy has at some time had the record that the other began with. The copy that had it
    # earlier is the one that was exported.
    exported_after = ours.events[likely[0].ours - 1], theirs.events[likely[1].theirs - 1]
    here, there = (event.at if isinstance(event, ev.Signed) else "" for event in exported_after)
    if here and there and here != there:
        return likely[0] if here < there else likely[1]
    # Choose by id, so that both directions of the merge make the same choice.
    chosen, rival = likely if ours.id < theirs.id else likely[::-1]
    return chosen._replace(rival=(rival.ours, rival.theirs))


def imported_length(game: GameState) -> int:
    """Return how many of a game's first events came from an imported record, or 0 if none did.

    They are recognised by the fact that the game's id was derived from them.
    """
    if game.folded.start.at:
        return 0
    signed = (index for index, event in enumerate(game.events) if isinstance(event, ev.Signed))
    for length in range(next(signed, len(game.events)), 0, -1):
        if seal(game.events[:length])[0].game_id == game.id:
            return length
    return 0


def _exports(original: GameState, copy: GameState) -> Iterator[Parting]:
    """Yield the likeliest parting, if any, at which `copy` began as a text export of `original`."""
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
    """Return the record that an export just after event `seq` would have, for comparison.

    `under_way` is cleared, because release 1.1.0 did not export it.
    """
    return as_seen_by(game.as_of(seq)).record._replace(under_way=False)
