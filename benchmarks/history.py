"""Check that loading, describing and merging a game take time in proportion to its events.

Each row compares two sizes of one kind of history, timed in turn in one run. Linear work gives a
ratio of about 10, and quadratic work about 100. Give other sizes as arguments, smallest first.
"""

import sys
from collections.abc import Callable
from functools import partial
from itertools import pairwise

from measuring import CASES, show, side_by_side

from ginnykub.archive.importing.reconciling import reconcile_copy
from ginnykub.audit.describe import describe_history
from ginnykub.game import events as ev
from ginnykub.game.corrections import signed
from ginnykub.game.event_codec import turn_fields
from ginnykub.game.game import GameState
from ginnykub.game.merge.ancestry import parting_of
from ginnykub.records.files import games_in, read_bytes

SIGNATURE = signed("West")
# A function that takes the original game and a sequence number, and makes the event to add there.
Grower = Callable[[GameState, int], ev.Event]


def note(game: GameState, seq: int) -> ev.Event:
    keys = game.folded.keys
    return ev.NoteAdded(turn=keys[seq % len(keys)], text=f"Note {seq}", **SIGNATURE)


def amendment(game: GameState, seq: int) -> ev.Event:
    index = seq % len(game.folded.keys)
    turn = game.record.turns[index]._replace(claimed=seq)
    key = game.folded.keys[index]
    return ev.TurnAmended(turn=key, action=str(turn.action), **turn_fields(turn), **SIGNATURE)


def dispute_or_decision(game: GameState, seq: int) -> ev.Event:
    if (seq - len(game.events)) % 2:
        return ev.DisputeOpened(turn=game.folded.keys[0], claim=f"Claim {seq}", **SIGNATURE)
    return ev.DisputeResolved(dispute=seq - 1, decision="Upheld", score=seq, **SIGNATURE)


def change_or_undo(game: GameState, seq: int) -> ev.Event:
    """Make a note, an amendment, an undo of the amendment, and then the same again."""
    place = (seq - len(game.events)) % 3
    if place == 0:
        return ev.EventUndone(seq=seq - 1, **SIGNATURE)
    return note(game, seq) if place == 1 else amendment(game, seq)


HISTORIES: dict[str, Grower] = {
    "notes": note,
    "amendments": amendment,
    "disputes": dispute_or_decision,
    "undos": change_or_undo,
}


def load(game: GameState, grown: GameState) -> None:
    GameState.from_rows(grown.rows)


def log(game: GameState, grown: GameState) -> None:
    describe_history(GameState(grown.events, grown.rows))


def merge_into(ours: GameState, theirs: GameState) -> None:
    """Do all that `import --merge` does for one game, short of reading and storing it."""
    parting = parting_of(ours, theirs)
    assert parting
    outcome = reconcile_copy(ours, theirs, parting, SIGNATURE, may_merge=True)
    assert outcome.status in ("merged", "known"), outcome.clashes


def merge(game: GameState, grown: GameState) -> None:
    merge_into(game.extended([ev.NoteAdded(text="Only here", **SIGNATURE)]), grown)


def merge_export(game: GameState, grown: GameState) -> None:
    """Merge a text export of the latest record, which has to be found among the earlier ones."""
    export = GameState.from_record(grown.record)
    merge_into(grown, export.extended([ev.NoteAdded(text="Only there", **SIGNATURE)]))


def main(sizes: list[int]) -> None:
    (game,) = games_in(read_bytes((CASES / "games" / "two-a.txt").read_bytes(), "two-a.txt"))
    first = len(game.events) + 1
    for name, grower in HISTORIES.items():
        grown = [game.extended(grower(game, first + n) for n in range(size)) for size in sizes]
        for job in (load, log, merge, merge_export):
            times = side_by_side(*(partial(job, game, each) for each in grown), rounds=3)
            for (few, short), (many, long) in pairwise(zip(sizes, times, strict=True)):
                what = f"{job.__name__}, {many:,} against {few:,} {name}"
                show(what, long * 1000, short * 1000, "ms")


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or [100, 1_000, 10_000])
