"""A copy's changes grouped by subject: each turn, note, header, dispute and so on."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from heapq import heappop, heappush
from typing import Any, NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.fold_state import GAME
from ginnykub.game.merge.history import SHARED, History
from ginnykub.game.merge.replay import Change, Frame

BY_RULES = "by the rules"
Award = int | str | None  # a score, `BY_RULES` or no award
_HEADING_PARTS = ("name", "board", "rules", "setup", "box")


class Subject(NamedTuple):
    """A part of a game that a merge treats as a unit, such as one turn, note or header.

    The kinds are players, heading, header, turn, note, agreed, left, final, adjustment, dispute,
    decision, reply and void. A subject that a copy does not have has the value None there.
    """

    kind: str
    turn: int = GAME  # the id of a turn, or of the turn that a note is on
    name: Any = ""  # what distinguishes it from others of its kind, such as a header's key


PLAYERS = Subject("players")


class ClaimKey(NamedTuple):
    """A key that identifies the same dispute in both copies."""

    by: str
    at: str
    text: str
    turn: int
    duplicate: int = 0  # the number of earlier disputes that are otherwise identical


class ReplyKey(NamedTuple):
    """A key that identifies the same reply in both copies."""

    claim: ClaimKey
    by: str
    at: str
    text: str
    duplicate: int = 0


@dataclass(frozen=True)
class DisputeDecision:
    text: str
    award: Award
    event: ev.DisputeResolved = field(compare=False)


class SubjectChange(NamedTuple):
    """The value that one event gave to a subject, with the event's identity and time."""

    seq: int
    identity: str  # the same for an event and its repetition in another copy
    value: Any
    at: str = ""  # the event's time or, if it has none, the earliest time that it could have
    is_timed: bool = False
    is_undone: bool = False
    is_imported: bool = False  # true if a merge or an edited file brought it into this copy


class Vocabulary(NamedTuple):
    """The common names for players, disputes and turns that make two copies comparable."""

    name_of: Callable[[str], str]  # gives a player's name after the merge
    claims: Mapping[ClaimKey, ClaimKey]  # the common key of a dispute that is on different turns
    tapped: set[int]  # the ids of the turns that either copy has as tapped


def award_of(decision: ev.DisputeResolved | None) -> Award:
    if not decision:
        return None
    return BY_RULES if decision.by_rules else decision.score


def claim_of(copy: History, opened: ev.DisputeOpened) -> ClaimKey:
    return ClaimKey(opened.by, opened.at, opened.claim, copy.turn_ids.get(opened.turn, GAME))


class Subjects:
    """One copy's changes grouped by subject. `entries` lists each subject's changes in order."""

    def __init__(self, copy: History, vocabulary: Vocabulary) -> None:
        self.entries: dict[Subject, list[SubjectChange]] = {}
        # The `seq` of the latest event with each key.
        self.seqs: dict[ClaimKey | ReplyKey, int] = {}
        self._copy, self._vocabulary = copy, vocabulary
        self._names: dict[int, Any] = {}  # the key of each dispute and reply, by its `seq`
        self._duplicates = _DuplicateNumbers()
        self._frame: dict[Subject, Any] = {}
        for change in copy.replay.changes:
            for subject, value in self._values(change):
                self._add(change, subject, value)

    def _add(self, change: Change, subject: Subject, value: Any) -> None:
        entries, copy, seq = self.entries.setdefault(subject, []), self._copy, change.seq
        if entries and entries[-1].seq == seq:
            entries.pop()
        if value != (entries[-1].value if entries else None):
            identity = SHARED if copy.is_shared(seq, change.kind) else copy.identity(seq)
            signed = copy.signed(seq)
            at = signed.at if signed else copy.latest_times[seq - 1]
            is_imported = not signed or bool(signed.origin or signed.from_file)
            is_undone = seq in copy.undone
            entries.append(
                SubjectChange(seq, identity, value, at, bool(signed), is_undone, is_imported)
            )

    def _values(self, change: Change) -> Iterator[tuple[Subject, Any]]:
        value, vocabulary = change.value, self._vocabulary
        match change.kind:
            case "frame":
                was, self._frame = self._frame, _frame_values(value, vocabulary.name_of)
                yield from (dict.fromkeys(was) | self._frame).items()
            case "turn":
                turn_id = self._copy.turn_ids[change.key]
                if value:
                    notation = None if turn_id in vocabulary.tapped else value.notation
                    value = replace(
                        value, player=vocabulary.name_of(value.player), notation=notation
                    )
                yield Subject("turn", turn_id), value
            case "note":
                yield Subject("note", self._copy.turn_ids.get(change.key, GAME), change.text), value
            case "void":
                yield Subject("void"), value
            case "decision" if change.key in self._names:
                decision = value and DisputeDecision(value.decision, award_of(value), value)
                yield Subject("decision", name=self._names[change.key]), decision
            case "dispute" | "reply":
                if name := self._name(change):
                    yield Subject(change.kind, name=name), bool(value) or None

    def _name(self, change: Change) -> ClaimKey | ReplyKey | None:
        event, seq = change.value, change.key
        name: ClaimKey | ReplyKey | None
        if isinstance(event, ev.DisputeOpened):
            name = claim_of(self._copy, event)
            name = self._vocabulary.claims.get(name, name)
        elif event and event.dispute in self._names:
            name = ReplyKey(self._names[event.dispute], event.by, event.at, event.text)
        else:
            if name := self._names.get(seq):
                self._duplicates.give_back(name._replace(duplicate=0), name.duplicate)
            return name
        self._names[seq] = name = name._replace(duplicate=self._duplicates.take(name))
        self.seqs[name] = seq
        return name


class _DuplicateNumbers:
    """A source of numbers that distinguish equal values. Each gets the lowest one not in use."""

    def __init__(self) -> None:
        self._given = Counter[Hashable]()
        self._free: dict[Hashable, list[int]] = {}

    def take(self, thing: Hashable) -> int:
        if free := self._free.get(thing):
            return heappop(free)
        self._given[thing] += 1
        return self._given[thing] - 1

    def give_back(self, thing: Hashable, number: int) -> None:
        heappush(self._free.setdefault(thing, []), number)


def _frame_values(frame: Frame, name_of: Callable[[str], str]) -> dict[Subject, Any]:
    heading, ending, adjustments = frame
    names = list(map(name_of, heading.players))
    values: dict[Subject, Any] = {PLAYERS: heading.players}
    values |= {Subject("heading", name=part): getattr(heading, part) for part in _HEADING_PARTS}
    for key, text in heading.headers:
        subject = Subject("header", name=key.casefold())
        values[subject] = (*values.get(subject, ()), (key, text))
    if ending:
        values[Subject("agreed")] = ending.agreed or None
        # When two players are merged, the last rack and total of the one whose name stays are used.
        for seat in sorted(range(len(names)), key=lambda s: names[s] == heading.players[s]):
            for kind, value in (("left", ending.left[seat]), ("final", ending.final[seat])):
                if value is not None:
                    values[Subject(kind, name=names[seat])] = value
    duplicates = _DuplicateNumbers()
    for seat, points, reason in adjustments:
        adjustment = names[seat], points, reason
        values[Subject("adjustment", name=(adjustment, duplicates.take(adjustment)))] = True
    return values
