"""A fold that passes through every state that a game has had, undos included.

Folding each prefix of the log afresh would take quadratic time. A timeline instead remembers how to
reverse each event, so an undo or a redo costs only as much as the step that it concerns.
"""

from bisect import bisect_left, insort
from collections import Counter
from collections.abc import Callable, Iterable, Sequence

from ginnykub.errors import DamagedError, RecordError
from ginnykub.game import events as ev
from ginnykub.game.fold_state import REMARKS, FoldState
from ginnykub.game.steps import UNDOING, taken_back_by

# The errors that a `FoldState` raises for an invalid event.
INVALID_EVENT_ERRORS = (LookupError, ValueError, RecordError)


def start_of(events: Sequence[ev.Event]) -> ev.GameStarted:
    if not isinstance(start := events[0], ev.GameStarted):
        raise DamagedError("its first event does not start a game")
    return start


def invalid_event(seq: int, error: Exception) -> DamagedError:
    return DamagedError(f"event {seq} makes no sense ({error})")


class Timeline:
    """A game's events so far and the `state` that they give, updated one event at a time.

    It must be created with at least the event that starts the game.
    """

    def __init__(self, events: Sequence[ev.Event]) -> None:
        self.events: list[ev.Event] = [events[0]]
        try:
            self.state = FoldState(start_of(events))
        except INVALID_EVENT_ERRORS as error:
            raise invalid_event(1, error) from None
        self._in_force = [1]
        self._undos = Counter[int]()  # for each `seq`, the number of its undos that are in force
        self._reversals: list[tuple[int, Callable[[], None]]] = []
        for event in events[1:]:
            self.add(event)

    def counts(self, seq: int) -> bool:
        """Return whether an event is currently in force, which means that it is not undone."""
        return not self._undos[seq]

    def add(self, event: ev.Event) -> list[int]:
        """Add an event, and return the `seq` of each event that this applied or reversed.

        Raise `DamagedError` if the event is invalid at this point of the game.
        """
        self.events.append(event)
        seq = len(self.events)
        try:
            if isinstance(event, UNDOING):
                return self._undo(seq, event)
            self._in_force.append(seq)
            self._apply(seq)
        except INVALID_EVENT_ERRORS as error:
            raise invalid_event(seq, error) from None
        return [seq]

    def _apply(self, seq: int) -> None:
        if isinstance(event := self.events[seq - 1], REMARKS):
            self.state.apply(seq, event)
        else:
            self._reversals.append((seq, self.state.apply_reversibly(seq, event)))

    def _undo(self, seq: int, event: ev.Event) -> list[int]:
        if type(event) is ev.EventUndone and not 1 < event.seq == self._in_force[-1]:
            raise DamagedError(f"event {seq} undoes an event that was not the latest")
        if not all(1 < earlier < seq for earlier in taken_back_by(event)):
            raise DamagedError(f"event {seq} undoes an event that cannot be undone")
        self.state.require_fit()
        remarks, others = list[int](), list[int]()
        for earlier in sorted(self._switched_by(event), reverse=True):
            (remarks if isinstance(self.events[earlier - 1], REMARKS) else others).append(earlier)
            if self.counts(earlier):
                insort(self._in_force, earlier)
            else:
                del self._in_force[bisect_left(self._in_force, earlier)]
        for earlier in remarks:
            change = self.state.add_remark if self.counts(earlier) else self.state.remove_remark
            change(earlier, self.events[earlier - 1])
        replayed = self._replay(others)
        self.state.require_fit()
        return sorted([*remarks, *replayed])

    def _switched_by(self, undo: ev.Event) -> set[int]:
        """Record an undo or a redo, and return the events that it takes out of or puts into force.

        It may cancel another undo, in which case the events of that undo are in force again.
        """
        switched: set[int] = set()
        waiting = [(earlier, 1) for earlier in taken_back_by(undo)]
        while waiting:
            seq, change = waiting.pop()
            counted = self.counts(seq)
            self._undos[seq] += change
            if counted == self.counts(seq):
                continue
            if isinstance(event := self.events[seq - 1], UNDOING):
                waiting += [(earlier, -change) for earlier in taken_back_by(event)]
            else:
                switched ^= {seq}
        return switched

    def _replay(self, switched: Iterable[int]) -> set[int]:
        """Rewind to before the first of these events, and apply again those that are now in force.

        Return the `seq` of each event that was reversed or applied.
        """
        replayed = set(switched)
        first = min(replayed, default=len(self.events))
        while self._reversals and self._reversals[-1][0] >= first:
            seq, reverse = self._reversals.pop()
            reverse()
            replayed.add(seq)
        for seq in filter(self.counts, sorted(replayed)):
            self._apply(seq)
        return replayed
