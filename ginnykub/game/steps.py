"""Steps: the events of one command, which are undone and redone together."""

from collections.abc import Sequence

from ginnykub.game import events as ev

UNDOING = (ev.EventUndone, ev.StepUndone, ev.StepRedone)
AMENDING = (
    ev.TurnAmended,
    ev.TurnInserted,
    ev.TurnWithdrawn,
    ev.HeadingAmended,
    ev.PlayersAmended,
    ev.EndingAmended,
    ev.AdjustmentsAmended,
)


def taken_back_by(event: ev.Event) -> tuple[int, ...]:
    if isinstance(event, ev.StepUndone):
        return event.seqs
    return (event.seq,) if isinstance(event, ev.EventUndone | ev.StepRedone) else ()


def undone(events: Sequence[ev.Event]) -> set[int]:
    """The `seq` of each event that does not count. An undo that was itself taken back is one."""
    seqs: set[int] = set()
    for seq in range(len(events), 0, -1):
        if type(events[seq - 1]) in UNDOING and seq not in seqs:
            seqs.update(taken_back_by(events[seq - 1]))
    return seqs


def latest_step(events: Sequence[ev.Event]) -> tuple[int, ...]:
    """The latest step that still counts, which at the least is the start of the game."""
    gone = undone(events)
    seqs = [s for s, e in enumerate(events, 1) if s not in gone and not _is_undo_command(e)]
    step = [seqs.pop()]
    while seqs and seqs[-1] == step[-1] - 1 and _go_together(*events[step[-1] - 2 : step[-1]]):
        step.append(seqs.pop())
    return tuple(reversed(step))


def latest_undo(events: Sequence[ev.Event]) -> int | None:
    """The undo that a redo would take back. There is none once anything else has been added."""
    gone = undone(events)
    for seq in range(len(events), 0, -1):
        event = events[seq - 1]
        if not _is_undo_command(event):
            break
        if seq not in gone and not isinstance(event, ev.StepRedone):
            return seq
    return None


def as_one_step(earlier: Sequence[ev.Event], added: Sequence[ev.Event]) -> list[ev.Event]:
    """Mark one command's events, unless it is plain without that where the step begins."""
    if not added or (len(added) == 1 and not _go_together(earlier[-1], added[0])):
        return list(added)
    mark = {"step": len(earlier) + 1}
    return [e.model_copy(update=mark) if isinstance(e, ev.Signed) else e for e in added]


def _is_undo_command(event: ev.Event) -> bool:
    """A merge also takes events back, but as part of its own step."""
    return isinstance(event, UNDOING) and not event.origin


def _go_together(first: ev.Event, second: ev.Event) -> bool:
    if not (isinstance(first, ev.Signed) and isinstance(second, ev.Signed)):
        return False
    if first.step or second.step:
        return first.step == second.step
    # Release 1.0.0 marked no steps, but signed all amendments of one edit alike.
    signed_alike = (first.by, first.at, first.why) == (second.by, second.at, second.why)
    return signed_alike and isinstance(first, AMENDING) and isinstance(second, AMENDING)
