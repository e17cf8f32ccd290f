"""Where two copies of a game parted."""

from typing import NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.game import Game
from ginnykub.game.hash_chain import seal
from ginnykub.game.record import Record
from ginnykub.game.secrecy import as_seen_by


class Parting(NamedTuple):
    """In each copy, the `seq` of the last event before they parted."""

    ours: int
    theirs: int
    by_export: bool = False  # one began as the other's text export, which holds no dispute


def parting_of(ours: Game, theirs: Game) -> Parting | None:
    """None if they are not copies of one game."""
    if ours.id == theirs.id:
        shared = 0
        for mine, other in zip(ours.events, theirs.events, strict=False):
            if mine != other:
                break
            shared += 1
        return Parting(shared, shared) if shared else None
    if found := _exported_from(ours, theirs):
        return Parting(found[0], found[1], by_export=True)
    if found := _exported_from(theirs, ours):
        return Parting(found[1], found[0], by_export=True)
    return None


def imported_length(game: Game) -> int:
    """How many events came from the typed record that gave the game its id; else 0."""
    if game.folded.start.at:
        return 0
    signed = (index for index, event in enumerate(game.events) if isinstance(event, ev.Signed))
    for length in range(next(signed, len(game.events)), 0, -1):
        if seal(game.events[:length])[0].game_id == game.id:
            return length
    return 0


def shown_record(game: Game, seq: int) -> Record:
    """The record as an export made just after an event would have it."""
    return as_seen_by(game.as_of(seq)).record


def _exported_from(original: Game, copy: Game) -> tuple[int, int] | None:
    if (length := imported_length(copy)) < 2:  # headers alone are not a game
        return None
    exported = copy.as_of(length).record
    for seq in range(1, len(original.events) + 1):
        if shown_record(original, seq) == exported:
            return seq, length
    return None
