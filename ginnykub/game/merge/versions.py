"""The two copies' versions of one subject, and the choice of which one a merge uses."""

from enum import Enum, auto
from itertools import pairwise
from typing import Any, NamedTuple

from ginnykub.game.merge.history import SHARED
from ginnykub.game.merge.subjects import Subject, SubjectChange

_ABSENT = SubjectChange(0, SHARED, None)
# A subject of these kinds is either present or absent, so two copies cannot have rival values.
_PRESENT_OR_ABSENT = ("note", "adjustment", "dispute", "reply", "void")


class Outcome(Enum):
    """The result of comparing two copies' versions of a subject."""

    SAME = auto()
    OURS = auto()
    THEIRS = auto()
    CLASH = auto()
    WAITING = auto()  # their change is left out until the clash that it depends on is settled


class Versions(NamedTuple):
    """The history of a subject in one copy.

    `last_shared` is its latest change that the other copy also knows, and `since` has the rest.
    """

    last_shared: SubjectChange
    since: list[SubjectChange]

    @property
    def latest(self) -> SubjectChange:
        return self.since[-1] if self.since else self.last_shared

    @property
    def now(self) -> Any:
        return self.latest.value

    def supersedes(self, other: "Versions") -> bool:
        """Return whether this copy once had the other's current value, and then changed it.

        The change must be no older than the other copy's latest change, or have no time. An
        imported value that was undone does not count, because undoing a merge does not remove its
        changes from the copy that they came from.
        """
        return any(
            after.at >= other.latest.at or not after.is_timed
            for entry, after in pairwise([self.last_shared, *self.since])
            if entry.value == other.now
            and (entry is self.last_shared or not (entry.is_undone and entry.is_imported))
        )

    def steps_from(self, start: Any) -> list[SubjectChange]:
        """Return the changes that lead from the value `start` to the current one, without loops."""
        steps: list[SubjectChange] = []
        places = {start: 0}  # for each value on the way, how many steps lead to it
        for entry in self.since or [self.last_shared]:
            if entry.value in places:
                while len(steps) > places[entry.value]:
                    del places[steps.pop().value]
            else:
                steps.append(entry)
                places[entry.value] = len(steps)
        return steps


class Pair(NamedTuple):
    """Both copies' versions of a subject."""

    ours: Versions
    theirs: Versions

    @classmethod
    def of(cls, subject: Subject, ours: list[SubjectChange], theirs: list[SubjectChange]) -> "Pair":
        both = {SHARED} | ({e.identity for e in ours} & {e.identity for e in theirs})
        least = 0
        if subject.kind == "turn" and ours and theirs and ours[0].value == theirs[0].value:
            # If both copies recorded the same turn independently, treat that as a shared change.
            least = all(e.identity != SHARED and not e.is_undone for e in (ours[0], theirs[0]))

        def split(entries: list[SubjectChange]) -> Versions:
            last_shared = max([least, *(n for n, e in enumerate(entries, 1) if e.identity in both)])
            return Versions(
                entries[last_shared - 1] if last_shared else _ABSENT, entries[last_shared:]
            )

        return cls(split(ours), split(theirs))

    @property
    def both_changed(self) -> bool:
        ours, theirs = self
        return (
            bool(ours.since and theirs.since) or ours.last_shared.value != theirs.last_shared.value
        )

    def outcome(self, subject: Subject) -> Outcome:
        """Return which copy's version to use. Swapping the two copies swaps the answer too."""
        ours, theirs = self
        if ours.now == theirs.now:
            return Outcome.SAME
        if not self.both_changed:
            return Outcome.OURS if ours.since else Outcome.THEIRS
        keep, take = ours.supersedes(theirs), theirs.supersedes(ours)
        if not (keep or take) and ours.last_shared.value == theirs.last_shared.value:
            keep, take = theirs.now == theirs.last_shared.value, ours.now == ours.last_shared.value
        if keep == take and subject.kind in _PRESENT_OR_ABSENT:
            keep, take = bool(ours.now), bool(theirs.now)
        if keep == take and subject.kind == "decision" and self._award_alike():
            keep = (ours.latest.at, ours.now.text) > (theirs.latest.at, theirs.now.text)
            take = not keep
        if keep == take:
            return Outcome.CLASH
        return Outcome.OURS if keep else Outcome.THEIRS

    def _award_alike(self) -> bool:
        ours, theirs = self.ours.now, self.theirs.now
        return bool(ours and theirs) and ours.award == theirs.award is not None
