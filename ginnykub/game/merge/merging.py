"""The merge itself, which adds their changes to our copy and reports the clashes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from itertools import pairwise
from typing import Any, NamedTuple

from ginnykub.game import events as ev
from ginnykub.game.corrections import Signature
from ginnykub.game.game import GameState
from ginnykub.game.merge.ancestry import Parting
from ginnykub.game.merge.clashes import (
    Clash,
    clash_of_place,
    clash_over,
    clashes_of_awards,
    clashes_of_order,
)
from ginnykub.game.merge.comparing import CopyComparison, awarding_decisions
from ginnykub.game.merge.history import History
from ginnykub.game.merge.repeating import GROUPS, Repeater
from ginnykub.game.merge.subjects import PLAYERS, Subject, SubjectChange, award_of
from ginnykub.game.merge.versions import Outcome
from ginnykub.game.record import Record
from ginnykub.game.secrecy import unsalted
from ginnykub.game.tapped_turns import tapped_tiles, with_current_notation

_RANKS = {kind: rank for rank, kinds in enumerate(GROUPS) for kind in kinds}
_ONE_AT_A_TIME = ("dispute", "reply", "decision")


class Merge(NamedTuple):
    events: list[ev.Event]  # to add to our copy
    clashes: list[Clash]


def merge(ours: GameState, theirs: GameState, parting: Parting, signature: Signature) -> Merge:
    """Return the events that bring their changes into our copy, and the clashes left unmerged.

    Both games must be complete, with no tiles hidden. The clashes never reveal a secret tile.
    """
    played_on = ours.extended(_further_dealing(ours, theirs))
    comparison = CopyComparison(History(played_on, parting), History(theirs, parting.swapped()))
    repeater, clashing = _repeat_their_changes(comparison, signature)
    allowed = _out_of_turn(played_on.record) + _out_of_turn(theirs.record)
    if _out_of_turn(repeater.game.record) > allowed:
        # Each copy repaired the order of play in its own way, and both repairs together would break
        # it.
        comparison.reject_their_turns()
        repeater, clashing = _repeat_their_changes(comparison, signature)
    _keep_turns_tapped(comparison, repeater)
    clashing += _settle_totals(comparison, repeater)
    misplaced = _settle_disputes(comparison, repeater)
    _settle_awards(comparison, repeater)

    merged = repeater.game
    clashes = [clash_over(comparison, subject) for subject in clashing]
    clashes += [*clashes_of_awards(comparison), *misplaced]
    clashes += clashes_of_order(comparison, [repeater.turn_ids[k] for k in merged.folded.keys])
    return Merge(list(merged.events[len(ours.events) :]), clashes)


def _repeat_their_changes(
    comparison: CopyComparison, signature: Signature
) -> tuple[Repeater, list[Subject]]:
    """Repeat their changes in order, and return the `Repeater` and the subjects that clash."""
    repeater, changes = Repeater(comparison, signature), dict(comparison.changes_to_take())
    waiting = _repeat_entries(repeater, changes)
    # A change may depend on a later one, as when a player can be removed only after their turns
    # are. So retry the failed changes until no more succeed.
    while waiting:
        failed = _repeat_entries(repeater, {subject: changes[subject][-1:] for subject in waiting})
        if len(failed) == len(waiting):
            break
        waiting = failed
    clashing = [
        subject
        for subject, outcome in comparison.outcomes.items()
        if outcome is Outcome.CLASH and not comparison.is_doubly_changed_total(subject)
    ]
    return repeater, [*clashing, *waiting]


def _repeat_entries(
    repeater: Repeater, changes: Mapping[Subject, list[SubjectChange]]
) -> list[Subject]:
    """Repeat these changes, and return the subjects that could not be given their latest value."""
    groups: dict[tuple[int, int, object], tuple[SubjectChange, dict[Subject, Any]]] = {}
    for subject, entries in changes.items():
        which = subject.name if subject.kind in _ONE_AT_A_TIME else subject.turn
        for entry in entries:
            # A change of players goes first, because a player must exist before their turns do.
            when = 0 if subject == PLAYERS else entry.seq
            _, values = groups.setdefault((when, _RANKS[subject.kind], which), (entry, {}))
            values[subject] = entry.value
    succeeded: dict[Subject, bool] = {}
    for key in sorted(groups, key=lambda key: key[:2]):
        entry, values = groups[key]
        succeeded |= dict.fromkeys(values, repeater.repeat(entry, values))
    return [subject for subject, is_done in succeeded.items() if not is_done]


def _keep_turns_tapped(comparison: CopyComparison, repeater: Repeater) -> None:
    """Make a turn of ours tapped again if it is tapped in their copy and its brackets are stale.

    A text export turns a tapped turn into a typed one, whose brackets no longer follow the board.
    """
    theirs, ours = comparison.theirs, repeater.game.folded
    typed = {}
    for index, key in enumerate(ours.keys):
        their_key = theirs.keys.get(repeater.turn_ids[key])
        if their_key in theirs.last.tapped and key not in ours.tapped:
            entry = comparison.versions[Subject("turn", repeater.turn_ids[key])].theirs.latest
            their_tiles = tapped_tiles(entry.value.stored.turn.action)
            if their_tiles == tapped_tiles(ours.record.turns[index].action):
                typed[index] = entry
    if not typed:
        return
    tapped = {index for index, key in enumerate(ours.keys) if key in ours.tapped}
    turns = list(with_current_notation(ours.record.heading, ours.record.turns, {*tapped, *typed}))
    for index, entry in typed.items():
        if turns[index] != ours.record.turns[index]:
            repeater.make_tapped(ours.keys[index], turns[index], entry)


def _settle_totals(comparison: CopyComparison, repeater: Repeater) -> list[Subject]:
    """Merge each final total that both copies changed, and return those that clash.

    A player's written scores less their total give the value of their last rack, and a merge must
    not change that value silently.
    """
    subjects = list(filter(comparison.is_doubly_changed_total, comparison.versions))
    if not subjects:
        return []
    games = (comparison.ours.game, comparison.theirs.game, repeater.game)
    scores = [_written_scores(game, comparison) for game in games]
    clashing = []
    for subject in subjects:
        (ours, theirs), outcome = comparison.versions[subject], comparison.outcomes[subject]
        here, there, merged = (each[subject.name] for each in scores)
        # One copy's total wins over the other's change only if its last rack keeps its value.
        we_may_win = merged == here or theirs.now == theirs.last_shared.value
        they_may_win = merged == there or ours.now == ours.last_shared.value
        if here - ours.now == there - theirs.now:
            total = merged - (here - ours.now)
        elif outcome is Outcome.SAME or (outcome is Outcome.OURS and we_may_win):
            total = ours.now
        elif outcome is Outcome.THEIRS and they_may_win:
            total = theirs.now
        else:
            total = None
        if total == ours.now:
            continue
        is_new = total != theirs.now
        if total is None or not repeater.repeat(theirs.latest, {subject: total}, as_merger=is_new):
            clashing.append(subject)
    return clashing


def _written_scores(game: GameState, comparison: CopyComparison) -> Counter[str]:
    """Return each player's sum of written scores, using the right score where none was written."""
    by_rules = {verdict.number: verdict.score for verdict in game.audit.verdicts}
    totals = Counter[str]()
    for number, turn in enumerate(game.record.turns, 1):
        score = by_rules.get(number, 0) if turn.claimed is None else turn.claimed
        totals[comparison.name_of(game.heading.players[turn.seat])] += score
    return totals


def _settle_disputes(comparison: CopyComparison, repeater: Repeater) -> list[Clash]:
    """Move each dispute to the turn that it has in their copy, where that is possible.

    Return a clash for each award that is still on a different turn in the two copies.
    """
    theirs = comparison.theirs
    claims = [
        s.name for s, v in comparison.versions.items() if s.kind == "dispute" and v.theirs.now
    ]
    for claim in claims:
        repeater.follow_dispute(claim)
    awarding = {dispute.seq: dispute for dispute, _ in awarding_decisions(repeater.game.folded)}
    standing = {repeater.turn_ids[key] for key in repeater.game.folded.keys}
    clashes = []
    for claim in claims:
        ours, opened = (
            awarding.get(repeater.dispute_seq(claim) or 0),
            comparison.opening(theirs, claim),
        )
        if ours and opened and (number := theirs.numbers.get(opened.turn)):
            turn_id = theirs.turn_ids[opened.turn]
            if turn_id in standing and turn_id != repeater.turn_ids[ours.opened.turn]:
                clashes.append(clash_of_place(repeater.game, ours.opened, number))
    return clashes


def _settle_awards(comparison: CopyComparison, repeater: Repeater) -> None:
    """Repeat a turn's winning decision if the merge has added an older decision after it.

    Otherwise the older decision would be last in the log, and its award would replace the right
    one.
    """
    by_turn: dict[int, list[tuple[int, ev.DisputeResolved]]] = {}
    for dispute, decision in awarding_decisions(repeater.game.folded):
        turn_id = repeater.turn_ids[dispute.opened.turn]
        by_turn.setdefault(turn_id, []).append((dispute.resolved_seq, decision))
    for turn_id, decisions in by_turn.items():
        wanted = [each for each in decisions if award_of(each[1]) == comparison.awards.get(turn_id)]
        seq, best = max(wanted or decisions, key=lambda each: (each[1].at, str(award_of(each[1]))))
        if award_of(best) != award_of(decisions[-1][1]):
            repeater.restate(seq)


def _out_of_turn(record: Record) -> int:
    """Return the number of turns that were taken when another player was due."""
    pairs, count = pairwise(record.turns), len(record.heading.players)
    return sum(turn.seat != (before.seat + 1) % count for before, turn in pairs)


def _further_dealing(ours: GameState, theirs: GameState) -> Iterator[ev.Event]:
    """Yield the draws and turns that we lack, if only their copy of a dealt game was continued."""
    if not ours.is_dealt or ours.id != theirs.id:
        return

    def dealing(game: GameState) -> dict[int, ev.Event]:
        numbered = enumerate(game.events, 1)
        return {s: unsalted(e) for s, e in numbered if not isinstance(e, ev.Signed | ev.HintGiven)}

    mine, other = list(dealing(ours).values()), dealing(theirs)
    if len(other) <= len(mine) or list(other.values())[: len(mine)] != mine:
        return
    hints = {event for event in ours.events if isinstance(event, ev.HintGiven)}
    for event in theirs.events[list(other)[len(mine) - 1] :]:
        if not isinstance(event, ev.Signed) and event not in hints:
            yield event
