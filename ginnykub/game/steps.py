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
    """Return the `seq` of each event that an undo or a redo cancels, or () for other events."""
    if isinstance(event, ev.StepUndone):
        return event.seqs
    return (event.seq,) if isinstance(event, ev.EventUndone | ev.StepRedone) else ()


def undone(events: Sequence[ev.Event]) -> set[int]:
    """Return the `seq` of each event that is undone, including undos cancelled by a redo."""
    seqs: set[int] = set()
    for seq in range(len(events), 0, -1):
        if type(events[seq - 1]) in UNDOING and seq not in seqs:
            seqs.update(taken_back_by(events[seq - 1]))
    return seqs


def latest_step(events: Sequence[ev.Event]) -> tuple[int, ...]:
    """Return the `seq` of each event in the latest step that has not been undone.

    If there is no other such step, this is the event that started the game.
    """
    gone = undone(events)
    seqs = [s for s, e in enumerate(events, 1) if s not in gone and not _is_undo_command(e)]
    step = [seqs.pop()]
    while seqs and seqs[-1] == step[-1] - 1 and _in_same_step(*events[step[-1] - 2 : step[-1]]):
        step.append(seqs.pop())
    return tuple(reversed(step))


def latest_undo(events: Sequence[ev.Event]) -> int | None:
    """Return the `seq` of the undo that a redo would cancel, or None if there is none.

    An undo cannot be redone once any other kind of event has been added after it.
    """
    gone = undone(events)
    for seq in range(len(events), 0, -1):
        event = events[seq - 1]
        if not _is_undo_command(event):
            break
        if seq not in gone and not isinstance(event, ev.StepRedone):
            return seq
    return None


def as_one_step(earlier: Sequence[ev.Event], added: Sequence[ev.Event]) -> list[ev.Event]:
    """Return one command's events with their `step` set, so that they are undone together.

    A single event is left as it is, unless it could be mistaken for part of the previous step.
    """
    if not added or (len(added) == 1 and not _in_same_step(earlier[-1], added[0])):
        return list(added)
    update = {"step": len(earlier) + 1}
    return [e.model_copy(update=update) if isinstance(e, ev.Signed) else e for e in added]


def _is_undo_command(event: ev.Event) -> bool:
    """Return whether an event comes from an undo or redo command.

    A merge can also undo events, but does so as part of its own step.
    """
    return isinstance(event, UNDOING) and not event.origin


def _in_same_step(first: ev.Event, second: ev.Event) -> bool:
    """Return whether two consecutive events belong to the same step."""
    if not (isinstance(first, ev.Signed) and isinstance(second, ev.Signed)):
        return False
    if first.step or second.step:
        return first.step == second.step
    # Release 1.0.0 did not store steps, but gave all amendments of one edit the same signature.
    signed_alike = (first.by, first.at, first.why) == (second.by, second.at, second.why)
    return signed_alike and isinstance(first, AMENDING) and isinstance(second, AMENDING)
