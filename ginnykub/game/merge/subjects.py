"""A copy's history told subject by subject: each turn, note, header, dispute and so on."""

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
    """Something that a copy can change on its own. Where it is absent, its value is None.

    The kinds are players, heading, header, turn, note, agreed, left, final, adjustment, dispute,
    decision, reply and void.
    """

    kind: str
    turn: int = GAME  # the id of a turn, or of the turn that a note is on
    name: Any = ""  # which one of its kind


PLAYERS = Subject("players")


class ClaimKey(NamedTuple):
    """What both copies call a dispute."""

    by: str
    at: str
    text: str
    turn: int
    twin: int = 0  # how many just like it there were already


class ReplyKey(NamedTuple):
    """What both copies call a reply."""

    claim: ClaimKey
    by: str
    at: str
    text: str
    twin: int = 0


@dataclass(frozen=True)
class DisputeDecision:
    text: str
    award: Award
    event: ev.DisputeResolved = field(compare=False)


class SubjectChange(NamedTuple):
    """An event gave a subject a value."""

    seq: int
    identity: str  # the same for an event and its repetition in another copy
    value: Any
    at: str = ""  # if the event is not timed, the earliest time that it can have had
    is_timed: bool = False
    is_undone: bool = False


class Vocabulary(NamedTuple):
    """What the two copies must call by the same names if their subjects are to be compared."""

    name_of: Callable[[str], str]  # gives a player's name after the merge
    claims: Mapping[ClaimKey, ClaimKey]  # for a dispute that the copies have on different turns
    tapped: set[int]  # the ids of the turns that either copy has as tapped


def award_of(decision: ev.DisputeResolved | None) -> Award:
    if not decision:
        return None
    return BY_RULES if decision.by_rules else decision.score


def claim_of(copy: History, opened: ev.DisputeOpened) -> ClaimKey:
    return ClaimKey(opened.by, opened.at, opened.claim, copy.turn_ids.get(opened.turn, GAME))


class Subjects:
    """For each subject of one copy, `entries` has the events that changed it."""

    def __init__(self, copy: History, vocabulary: Vocabulary) -> None:
        self.entries: dict[Subject, list[SubjectChange]] = {}
        self.seqs: dict[ClaimKey | ReplyKey, int] = {}  # of the latest event with each name
        self._copy, self._vocabulary = copy, vocabulary
        self._names: dict[int, Any] = {}  # of disputes and replies, by their `seq`
        self._twins = _Twins()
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
            entries.append(
                SubjectChange(seq, identity, value, at, bool(signed), seq in copy.undone)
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
                self._twins.give_back(name._replace(twin=0), name.twin)
            return name
        self._names[seq] = name = name._replace(twin=self._twins.take(name))
        self.seqs[name] = seq
        return name


class _Twins:
    """Numbers that tell equal things apart. Each gets the lowest that is not in use."""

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
        # Of two players who are being joined, the one who keeps their name keeps their result.
        for seat in sorted(range(len(names)), key=lambda s: names[s] == heading.players[s]):
            for kind, value in (("left", ending.left[seat]), ("final", ending.final[seat])):
                if value is not None:
                    values[Subject(kind, name=names[seat])] = value
    twins = _Twins()
    for seat, points, reason in adjustments:
        adjustment = names[seat], points, reason
        values[Subject("adjustment", name=(adjustment, twins.take(adjustment)))] = True
    return values
