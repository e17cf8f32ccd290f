"""Two copies' versions of one subject, and which of them a merge should keep."""

from enum import Enum, auto
from itertools import pairwise
from typing import Any, NamedTuple

from ginnykub.game.merge.history import SHARED
from ginnykub.game.merge.subjects import Subject, SubjectChange

_ABSENT = SubjectChange(0, SHARED, None)
# Both copies can only have one of these or lack it, so there is nothing to choose between.
_PRESENT_OR_ABSENT = ("note", "adjustment", "dispute", "reply", "void")


class Outcome(Enum):
    SAME = auto()
    OURS = auto()
    THEIRS = auto()
    CLASH = auto()
    WAITING = auto()  # their change is left out until the clash that it depends on is settled


class Versions(NamedTuple):
    """A subject in one copy: as the other last heard of it, and what has happened to it since."""

    heard: SubjectChange
    since: list[SubjectChange]

    @property
    def latest(self) -> SubjectChange:
        return self.since[-1] if self.since else self.heard

    @property
    def now(self) -> Any:
        return self.latest.value

    def has_moved_on_from(self, other: "Versions") -> bool:
        """Return whether this copy had the other's present value, and may have changed it since.

        A value that was undone does not count, as an undo takes nothing from another copy.
        """
        return any(
            after.at >= other.latest.at or not after.is_timed
            for entry, after in pairwise([self.heard, *self.since])
            if entry.value == other.now and (entry is self.heard or not entry.is_undone)
        )

    def steps_from(self, start: Any) -> list[SubjectChange]:
        """Return the entries that lead from a value to the present one, without any detour."""
        steps: list[SubjectChange] = []
        places = {start: 0}  # for each value on the way, how many steps lead to it
        for entry in self.since or [self.heard]:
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
            # If each copy wrote the same turn down, it is as if one had told the other.
            least = all(e.identity != SHARED and not e.is_undone for e in (ours[0], theirs[0]))

        def split(entries: list[SubjectChange]) -> Versions:
            heard = max([least, *(n for n, e in enumerate(entries, 1) if e.identity in both)])
            return Versions(entries[heard - 1] if heard else _ABSENT, entries[heard:])

        return cls(split(ours), split(theirs))

    @property
    def both_changed(self) -> bool:
        ours, theirs = self
        return bool(ours.since and theirs.since) or ours.heard.value != theirs.heard.value

    def outcome(self, subject: Subject) -> Outcome:
        """Decide between the versions. With the copies swapped, the answer is swapped too."""
        ours, theirs = self
        if ours.now == theirs.now:
            return Outcome.SAME
        if not self.both_changed:
            return Outcome.OURS if ours.since else Outcome.THEIRS
        keep, take = ours.has_moved_on_from(theirs), theirs.has_moved_on_from(ours)
        if not (keep or take) and ours.heard.value == theirs.heard.value:
            keep, take = theirs.now == theirs.heard.value, ours.now == ours.heard.value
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
