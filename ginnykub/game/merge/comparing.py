"""What the other copy has that ours lacks, and where the two cannot both be right."""

from typing import Any, NamedTuple

from ginnykub.game.events import Signed
from ginnykub.game.merge.history import SHARED, Entry, History, Subject

PLAYERS = Subject("players")


class Versions(NamedTuple):
    """A subject in one copy: as the other last heard of it, and what has happened to it since."""

    heard: Any
    since: list[Entry]

    @property
    def now(self) -> Any:
        return self.since[-1].value if self.since else self.heard


class Comparison:
    """`news` has their entries that we can follow; `clashes` the subjects that both changed."""

    def __init__(self, ours: History, theirs: History) -> None:
        self.ours, self.theirs = ours, theirs
        self._renamings = [*ours.renamings(), *theirs.renamings()]
        self._paired: set[str] = set()
        unsure = self._pair_added_turns()
        self.players = ours.last.record.heading.players
        self._compare()
        if PLAYERS in self.news:
            self.players = theirs.last.record.heading.players
            self._compare()  # again, with everyone under their new name
        for turn_ids in unsure:
            if any(Subject("turn", turn_id) in self.clashes for turn_id in turn_ids):
                self._hold([s for s in self.news if s.kind == "turn" and s.turn in turn_ids])
        self._hold([subject for subject in self.news if self._undercuts_ours(subject)])

    def hold_turns(self) -> None:
        """Leave all their changes of turns out."""
        self._hold([subject for subject in self.news if subject.kind == "turn"])

    def name_of(self, name: str) -> str:
        """The player's name after the merge."""
        names = [name]
        for known in names:
            if known in self.players:
                return known
            names += [
                n for pair in self._renamings if known in pair for n in pair if n not in names
            ]
        return name

    def _compare(self) -> None:
        ours, theirs = self.ours.entries(self.name_of), self.theirs.entries(self.name_of)
        self.news: dict[Subject, list[Entry]] = {}
        self.clashes: list[Subject] = []
        self.versions: dict[Subject, tuple[Versions, Versions]] = {}
        for subject in theirs | ours:
            mine, other = self._versions(subject, ours.get(subject, []), theirs.get(subject, []))
            self.versions[subject] = mine, other
            if mine.now == other.now or other.now == other.heard == mine.heard:
                continue
            if mine.now == mine.heard == other.heard:
                self.news[subject] = _without_detours(other)
            elif subject.kind == "decision" and _award(mine.now) == _award(other.now) is not None:
                if self._is_later(other.since, mine.since):  # other words for one award
                    self.news[subject] = other.since[-1:]
            else:
                self.clashes.append(subject)

    def _is_later(self, theirs: list[Entry], ours: list[Entry]) -> bool:
        def signed(copy: History, entries: list[Entry]) -> tuple[str, str]:
            event = copy.game.events[entries[-1].seq - 1] if entries else None
            return (event.at, str(entries[-1].value)) if isinstance(event, Signed) else ("", "")

        return signed(self.theirs, theirs) > signed(self.ours, ours)

    def _versions(
        self, subject: Subject, ours: list[Entry], theirs: list[Entry]
    ) -> tuple[Versions, Versions]:
        both = {SHARED} | ({e.identity for e in ours} & {e.identity for e in theirs})
        is_paired = subject.kind == "turn" and subject.turn in self._paired
        if is_paired and ours[0].value == theirs[0].value:  # each wrote the same turn down
            both |= {ours[0].identity, theirs[0].identity}

        def split(entries: list[Entry]) -> Versions:
            heard = max((n for n, e in enumerate(entries, 1) if e.identity in both), default=0)
            return Versions(entries[heard - 1].value if heard else None, entries[heard:])

        return split(ours), split(theirs)

    def _pair_added_turns(self) -> list[list[str]]:
        """Turns that each copy added at one place are taken for the same turns, in their order.

        Returns the ids of their added turns, for each place where both added some.
        """
        ours, theirs = _added(self.ours, self.theirs), _added(self.theirs, self.ours)
        for place in ours.keys() & theirs.keys():
            for my_key, their_key in zip(ours[place], theirs[place], strict=False):
                self.theirs.turn_ids[their_key] = self.ours.turn_id(my_key)
                self._paired.add(self.ours.turn_id(my_key))
        return [list(map(self.theirs.turn_id, theirs[place])) for place in theirs if place in ours]

    def _undercuts_ours(self, subject: Subject) -> bool:
        """Whether it takes away what we have built on, or awards a turn that we have awarded."""
        value = self.versions[subject][1].now
        for other, (mine, theirs) in self.versions.items():
            if other.turn != subject.turn or mine.now in (None, mine.heard, theirs.now):
                continue
            if subject.kind == "turn" and value is None:
                return True
            if subject.kind == "dispute" and value is None and other.name == subject.name:
                return True
            is_award = subject.kind == other.kind == "decision" and _award(value) is not None
            if is_award and _award(mine.now) is not None:
                return self.ours.awards().get(subject.turn) != self.theirs.awards().get(
                    subject.turn
                )
        return False

    def _hold(self, subjects: list[Subject]) -> None:
        """With a turn that they took out, its notes stay too."""
        gone = {s.turn for s in subjects if s.kind == "turn" and not self.versions[s][1].now}
        for subject in list(self.news):
            if subject in subjects or (subject.kind == "note" and subject.turn in gone):
                del self.news[subject]
        self.clashes += subjects


def _award(decision: tuple[str, int | None] | None) -> int | None:
    return decision[1] if decision else None


def _added(copy: History, other: History) -> dict[str, list[int]]:
    """The keys of the turns that the other never had, by the id of the turn that they follow."""
    known, standing = other.every_turn_id(), set(map(other.turn_id, other.last.keys))
    added: dict[str, list[int]] = {}
    place = ""
    for key in copy.last.keys:
        turn_id = copy.turn_id(key)
        if turn_id in standing:
            place = turn_id
        elif turn_id not in known:
            added.setdefault(place, []).append(key)
    return added


def _without_detours(versions: Versions) -> list[Entry]:
    """Changes that were later taken back are not worth repeating."""
    entries: list[Entry] = []
    for entry in versions.since:
        values = [versions.heard, *(each.value for each in entries)]
        if entry.value in values:
            del entries[values.index(entry.value) :]
        else:
            entries.append(entry)
    return entries
