"""Comparing two copies of a game, to find which changes to take and which ones clash."""

from collections.abc import Iterable, Iterator, Mapping

from ginnykub.game import events as ev
from ginnykub.game.fold import Dispute, FoldedGame
from ginnykub.game.fold_state import GAME
from ginnykub.game.merge.history import History
from ginnykub.game.merge.subjects import (
    PLAYERS,
    Award,
    ClaimKey,
    Subject,
    SubjectChange,
    Subjects,
    Vocabulary,
    award_of,
    claim_of,
)
from ginnykub.game.merge.turn_matching import match_turns
from ginnykub.game.merge.versions import Outcome, Pair, Versions


class CopyComparison:
    """A comparison of two copies of a game, subject by subject.

    Attributes:
        versions: Both copies' versions of each subject.
        outcomes: Which version of each subject the merge should use.
        awards: The award that each turn should have after the merge, by turn id.
        contested: The ids of the turns whose awards differ, where neither can be preferred.
    """

    def __init__(self, ours: History, theirs: History) -> None:
        self.ours, self.theirs = ours, theirs
        self._matching = match_turns(ours, theirs)
        self._renamings = sorted({*ours.renamings(), *theirs.renamings()})
        self._compare(ours.last.record.heading.players)
        if self.outcomes[PLAYERS] is Outcome.THEIRS:
            self._compare(theirs.last.record.heading.players)  # compare again, using their names
        self._reject_removals_in_use()
        self._compare_gaps()
        self._exclude_dependants()
        self._reject_contradicted_totals()
        self._compare_awards()

    def changes_to_take(self) -> Iterator[tuple[Subject, list[SubjectChange]]]:
        """Yield each subject whose version we take from them, with the changes to repeat."""
        for subject, outcome in self.outcomes.items():
            if outcome is not Outcome.THEIRS or self.is_doubly_changed_total(subject):
                continue
            ours, theirs = self.versions[subject]
            if subject.kind == "turn" and subject.turn not in self.ours.keys and theirs.since:
                # The event that created a turn is always repeated, because that gives the turn its
                # lineage.
                made, *later = theirs.since
                rest = theirs._replace(last_shared=made, since=later)
                yield subject, [made, *rest.steps_from(made.value)]
            else:
                steps = theirs.steps_from(ours.now)
                yield subject, steps[-1:] if subject == PLAYERS else steps

    def is_doubly_changed_total(self, subject: Subject) -> bool:
        """Return whether this is a final total that both copies changed.

        Such a total can be settled only after the scores have been merged.
        """
        pair = self.versions[subject]
        return (
            subject.kind == "final"
            and pair.both_changed
            and None not in (pair.ours.now, pair.theirs.now)
        )

    def reject_their_turns(self) -> None:
        """Treat all of their changes to turns as clashes, so that none of them is merged."""
        self._set_clash(subject for subject in self.outcomes if subject.kind == "turn")
        self._exclude_dependants()

    def name_of(self, name: str) -> str:
        """Return a player's name after the merge."""
        names = [name]
        for known in names:
            if known in self._players:
                return known
            names += [
                n for pair in self._renamings if known in pair for n in pair if n not in names
            ]
        return name

    def opening(self, copy: History, claim: ClaimKey) -> ev.DisputeOpened | None:
        """Return the event that opened a dispute in one copy, if the copy ever had the dispute."""
        seq = self.subjects[copy].seqs.get(claim)
        event = copy.game.events[seq - 1] if seq else None
        return event if isinstance(event, ev.DisputeOpened) else None

    def _compare(self, players: tuple[str, ...]) -> None:
        self._players, copies = players, (self.ours, self.theirs)
        tapped = {copy.turn_ids[key] for copy in copies for key in copy.last.tapped}
        vocabulary = Vocabulary(self.name_of, _same_claims(*copies), tapped)
        self.subjects = {copy: Subjects(copy, vocabulary) for copy in copies}
        ours, theirs = (self.subjects[copy].entries for copy in copies)
        self.versions = {s: Pair.of(s, ours.get(s, []), theirs.get(s, [])) for s in theirs | ours}
        self.outcomes = {subject: pair.outcome(subject) for subject, pair in self.versions.items()}

    def _dependencies(self, subject: Subject, copy: History) -> Iterator[Subject]:
        """Yield the dispute and the turn that a subject depends on in one copy."""
        if subject.kind == "note" and subject.turn != GAME:
            yield Subject("turn", subject.turn)
        elif subject.kind in ("dispute", "decision", "reply"):
            claim = subject.name.claim if subject.kind == "reply" else subject.name
            if subject.kind != "dispute":
                yield Subject("dispute", name=claim)
            if (opened := self.opening(copy, claim)) and opened.turn in copy.numbers:
                yield Subject("turn", copy.turn_ids[opened.turn])

    def _reject_removals_in_use(self) -> None:
        """Make it a clash if one copy removed a turn or a dispute that the other has added to."""
        sides = {Outcome.OURS: (0, self.ours), Outcome.THEIRS: (1, self.theirs)}
        removals = []
        for subject, outcome in self.outcomes.items():
            if outcome not in sides:
                continue
            side, copy = sides[outcome]
            if self.versions[subject][side].now is None:
                continue
            for dependency in self._dependencies(subject, copy):
                is_lacking = self.versions[dependency][1 - side].now is None
                if is_lacking and self.outcomes[dependency] not in (outcome, Outcome.SAME):
                    removals.append(dependency)
        self.outcomes |= dict.fromkeys(removals, Outcome.CLASH)

    def _compare_gaps(self) -> None:
        """Where the copies have different turns at the same place, make theirs a clash."""

        def turns(ids: Iterable[int]) -> list[Subject]:
            return [Subject("turn", turn_id) for turn_id in ids]

        for gap in self._matching.gaps:
            if any(self.outcomes[turn] is Outcome.OURS for turn in turns(gap.ours)):
                self._set_clash(turns(gap.theirs))
        for gap in self._matching.wide_gaps:
            subjects = turns([*gap.ours, *gap.theirs])
            if any(self.outcomes[turn] is Outcome.CLASH for turn in subjects):
                self._set_clash(subjects)

    def _set_clash(self, subjects: Iterable[Subject]) -> None:
        """Change the outcome to a clash for each of these subjects that we would have taken."""
        for subject in subjects:
            if self.outcomes[subject] is Outcome.THEIRS:
                self.outcomes[subject] = Outcome.CLASH

    def _exclude_dependants(self) -> None:
        """Leave out their changes that depend on a clash, such as a clashing score's total."""
        one_sided, rescored = set(), set()
        for subject, (ours, theirs) in self.versions.items():
            if self.outcomes[subject] is not Outcome.CLASH:
                continue
            if ours.now is None or theirs.now is None:
                one_sided.add(subject)
            if subject.kind == "turn":
                values = filter(None, (ours.now, theirs.now))
                scores = [{(value.player, value.stored.turn.claimed)} for value in values]
                rescored |= {name for name, _ in scores[0] ^ set().union(*scores[1:])}
        for subject, outcome in self.outcomes.items():
            if outcome is not Outcome.THEIRS:
                continue
            if not one_sided.isdisjoint(self._dependencies(subject, self.theirs)):
                self.outcomes[subject] = Outcome.WAITING
            elif (
                subject.kind == "final"
                and subject.name in rescored
                and self.versions[subject].ours.now is not None
            ):
                self._set_clash([subject])

    def _reject_contradicted_totals(self) -> None:
        """Make a total a clash if both copies corrected a score alike, but only one moved it.

        The copy that left the total alone has said that it is right, as `--keep-total` does.
        """
        rescored = {
            ours.now.player
            for subject, (ours, theirs) in self.versions.items()
            if subject.kind == "turn"
            and self.outcomes[subject] is Outcome.SAME
            and _is_rescored(ours)
            and _is_rescored(theirs)
        }
        for name in rescored:
            subject = Subject("final", name=name)
            pair = self.versions.get(subject)
            if not pair or None in (pair.ours.now, pair.theirs.now) or pair.both_changed:
                continue
            if pair.ours.now != pair.theirs.now:
                self.outcomes[subject] = Outcome.CLASH

    def _compare_awards(self) -> None:
        """Fill in `awards` and `contested`.

        A turn's award comes from its latest decision, so it must end up the same in both copies.
        """
        # For each turn id, the decisions whose awards differ.
        decisions: dict[int, list[Subject]] = {}
        for subject, (ours, theirs) in self.versions.items():
            if subject.kind == "decision" and _award(ours.latest) != _award(theirs.latest):
                for copy in (self.ours, self.theirs):
                    if opened := self.opening(copy, subject.name):
                        decisions.setdefault(claim_of(copy, opened).turn, []).append(subject)
        here, there = (
            decisions_by_turn(copy.last, copy.turn_ids) for copy in (self.ours, self.theirs)
        )
        self.awards: dict[int, Award] = {}
        self.contested: list[int] = []
        for turn_id in here | there:
            mine, other = here.get(turn_id), there.get(turn_id)
            outcomes = {self.outcomes[subject] for subject in decisions.get(turn_id, ())}
            chosen = _preferred(mine, other, outcomes)
            if not chosen:
                for subject in decisions.get(turn_id, ()):
                    if self.outcomes[subject] is Outcome.THEIRS:
                        self.outcomes[subject] = Outcome.WAITING
                if Outcome.CLASH not in outcomes:
                    self.contested.append(turn_id)
            self.awards[turn_id] = award_of(chosen or mine)


def decisions_by_turn(
    folded: FoldedGame, turn_ids: Mapping[int, int]
) -> dict[int, ev.DisputeResolved]:
    """Return the decision that gives each turn its award, by the turn's id."""
    return {
        turn_ids[dispute.opened.turn]: decision for dispute, decision in awarding_decisions(folded)
    }


def awarding_decisions(folded: FoldedGame) -> Iterator[tuple[Dispute, ev.DisputeResolved]]:
    """Yield each dispute whose decision awards a score to an existing turn, the latest last."""
    for dispute in sorted(folded.disputes, key=lambda dispute: dispute.resolved_seq):
        if dispute.turn and dispute.resolved and award_of(dispute.resolved) is not None:
            yield dispute, dispute.resolved


def _preferred(
    ours: ev.DisputeResolved | None, theirs: ev.DisputeResolved | None, outcomes: set[Outcome]
) -> ev.DisputeResolved | None:
    """Return the decision whose award a turn should get, or None if neither can be preferred.

    `outcomes` has the outcomes of the turn's decisions that differ between the copies.
    """
    if not (ours and theirs) or award_of(ours) == award_of(theirs):
        return ours or theirs
    if not outcomes and ours.at != theirs.at:  # one copy has repeated an earlier decision
        return max(ours, theirs, key=lambda decision: decision.at)
    return ours if outcomes == {Outcome.OURS} else theirs if outcomes == {Outcome.THEIRS} else None


def _is_rescored(turn: Versions) -> bool:
    """Return whether a copy has changed a turn's written score since the copies last shared it."""
    was, now = turn.last_shared.value, turn.now
    return bool(was and now) and was.stored.turn.claimed != now.stored.turn.claimed


def _award(entry: SubjectChange) -> Award:
    return entry.value.award if entry.value else None


def _same_claims(ours: History, theirs: History) -> dict[ClaimKey, ClaimKey]:
    """Return a common key for each dispute that the copies have on turns with different ids."""
    by_origin: dict[str, ClaimKey] = {}
    groups: dict[ClaimKey, set[ClaimKey]] = {}
    for copy in (ours, theirs):
        for seq, event in enumerate(copy.game.events, 1):
            if isinstance(event, ev.DisputeOpened):
                claim = claim_of(copy, event)
                other = by_origin.setdefault(copy.origin(seq), claim)
                if other != claim and other[:3] == claim[:3]:
                    group = groups.get(claim, {claim}) | groups.get(other, {other})
                    groups |= dict.fromkeys(group, group)
    return {claim: min(group) for claim, group in groups.items()}
