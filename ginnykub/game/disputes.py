"""Disputes: a claim about a turn, and the table's decision."""

from collections.abc import Iterator, Mapping

from ginnykub.errors import BadInputError, NotFoundError
from ginnykub.game.bad_lines import lengthenings
from ginnykub.game.corrections import Signature, key_of, required
from ginnykub.game.events import DisputeOpened, DisputeResolved, Event
from ginnykub.game.fold import Dispute
from ginnykub.game.game import Game
from ginnykub.game.judge import Verdict


def open_dispute(game: Game, number: int, claim: str, signature: Signature) -> list[Event]:
    game.audit.verdict(number)
    return [DisputeOpened(turn=key_of(game, number), claim=required(claim, "claim"), **signature)]


def resolve(dispute: Dispute, decision: str, score: int | None, signed: Signature) -> list[Event]:
    """A later decision replaces an earlier one."""
    decision = required(decision, "decision")
    return [DisputeResolved(dispute=dispute.seq, decision=decision, score=score, **signed)]


def let_stand(
    game: Game, number: int | None, turn: int | None, decision: str, signed: Signature
) -> list[Event]:
    """Award a turn its written score. A turn that nobody has disputed gets a dispute for it."""
    events: list[Event] = []
    if number is None and turn is not None and all(d.turn != turn for d in game.folded.disputes):
        events = open_dispute(game, turn, "The turn is contested.", signed)
        game = game.extended(events)
    dispute = find_dispute(game, number, turn)
    verdict = game.audit.verdict(turn_of(game, dispute))
    if verdict.turn.claimed is None and verdict.turn.action.plays:
        raise BadInputError(
            f"Turn {verdict.number} has no written score that could stand. By the rules it "
            f"scores {verdict.score}. Say what it is to count.",
            "no-written-score",
            turn=verdict.number,
        )
    return events + resolve(dispute, decision.strip() or "It stands.", _written(verdict), signed)


def find_dispute(game: Game, number: int | None = None, turn: int | None = None) -> Dispute:
    """By its number; else the only open one, or the latest, of the game or of one turn."""
    found = [
        dispute
        for dispute in game.folded.disputes
        if number in (None, dispute.number) and turn in (None, dispute.turn)
    ]
    if not found:
        raise NotFoundError(f"Game {game.id} has no such dispute.", "no-dispute")
    waiting = [dispute for dispute in found if not dispute.resolved]
    if len(waiting) > 1:
        numbers = ", ".join(str(dispute.number) for dispute in waiting)
        raise BadInputError(f"Disputes {numbers} are all open.", "several-disputes")
    return (waiting or found)[-1]


def turn_of(game: Game, dispute: Dispute) -> int:
    if dispute.turn is None:
        raise NotFoundError("The disputed turn was withdrawn.", "turn-withdrawn", game=game.id)
    return dispute.turn


def decisions(game: Game) -> dict[int, int]:
    """The scores that disputes were resolved with, by turn."""
    latest = {}
    for dispute in sorted(game.folded.disputes, key=lambda dispute: dispute.resolved_seq):
        if dispute.turn and dispute.resolved and dispute.resolved.score is not None:
            latest[dispute.turn] = dispute.resolved.score
    return latest


def awards(game: Game, decided: Mapping[int, int] | None = None) -> dict[int, int]:
    """What turns count by the table's `decisions`, or by others that it might make.

    Where an illegal line stands, a turn that lengthens it counts its written score too, unless it
    has a decision of its own or makes another illegal line.
    """
    awarded = dict(decisions(game) if decided is None else decided)
    verdicts = game.audit.verdicts if awarded else []
    standing = {v.number for v in verdicts if _stands(v, awarded.get(v.number))}
    for verdict, makers in lengthenings(verdicts):
        if verdict.turn.claimed is not None and all(map(standing.intersection, makers)):
            awarded.setdefault(verdict.number, verdict.turn.claimed)
    return awarded


def decided_totals(game: Game, decided: Mapping[int, int] | None = None) -> tuple[int, ...]:
    """The result by the rules, with the table's awards in place of scores, and its adjustments."""
    totals, verdicts = list(game.audit.result.by_rules), game.audit.verdicts
    for number, score in awards(game, decided).items():
        if number <= len(verdicts):
            totals[verdicts[number - 1].turn.seat] += score - verdicts[number - 1].score
    for seat, points, _ in game.record.adjustments:
        totals[seat] += points
    return tuple(totals)


def table_totals(game: Game) -> tuple[int, ...]:
    """The table's own result: as written, with awards in place of written scores, and adjustments.

    A written total whose arithmetic shows that it has these in it already does not get them twice.
    """
    result, awarded, totals = game.audit.result, awards(game), []
    for seat, total in enumerate(result.as_written):
        own = [verdict for verdict in game.audit.verdicts if verdict.turn.seat == seat]
        by_awards = sum(awarded[v.number] - _written(v) for v in own if v.number in awarded)
        adjusted = sum(each.points for each in game.record.adjustments if each.seat == seat)
        if result.rack_values and (by_awards or adjusted):
            beyond_the_scores = total - (sum(map(_written, own)) - result.rack_values[seat])
            if beyond_the_scores in (by_awards, adjusted, by_awards + adjusted):
                total -= beyond_the_scores
        totals.append(total + by_awards + adjusted)
    return tuple(totals)


def loose_ends(game: Game) -> Iterator[tuple[int, str]]:
    """Each turn that gets nothing for an illegal line for which an earlier turn was awarded."""
    awarded = awards(game)
    for verdict, makers in lengthenings(game.audit.verdicts if awarded else []):
        paid = [number for numbers in makers for number in numbers if awarded.get(number)]
        claimed = verdict.turn.claimed
        if paid and verdict.number not in awarded and claimed != verdict.score:
            written = "as none was written" if claimed is None else f"not the written {claimed}"
            text = (
                f"Turn {verdict.number} lengthens the illegal line of turn {paid[0]}, and needs "
                f"its own decision: it counts its score by the rules, {verdict.score}, {written}."
            )
            yield verdict.number, text


def notices_of_change(before: Game, after: Game) -> Iterator[str]:
    """Where a change leaves a turn counting what the table may not expect."""
    if not after.folded.disputes:
        return
    known = set(loose_ends(before))
    yield from (text for number, text in loose_ends(after) if (number, text) not in known)
    was_written = dict(zip(before.folded.keys, before.record.turns, strict=True))
    awarded, decided = awards(after), decisions(after)
    just_resolved = {d.turn for d in after.folded.disputes if d.resolved_seq > len(before.events)}
    for verdict, key in zip(after.audit.verdicts, after.folded.keys, strict=False):
        number, claimed = verdict.number, verdict.turn.claimed
        counts = awarded.get(number, verdict.score)
        stood = number in decided and key in was_written and was_written[key].claimed == counts
        is_unchanged = number in just_resolved and number not in awarded
        if (stood or is_unchanged) and claimed not in (None, counts):
            yield f"Turn {number} still counts {counts}, not the written {claimed}."


def _written(verdict: Verdict) -> int:
    """A score that was not written down counts as the right one."""
    return verdict.score if verdict.turn.claimed is None else verdict.turn.claimed


def _stands(verdict: Verdict, award: int | None) -> bool:
    """The table gave the turn what it had written or, if it wrote nothing, more than the rules."""
    if award is None or award <= verdict.score:
        return False
    return verdict.turn.claimed in (None, award)
