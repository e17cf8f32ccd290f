"""Disputes: a claim about a turn, the replies to it, and the table's decision."""

from collections.abc import Iterator

from ginnykub.errors import BadInputError, NotFoundError
from ginnykub.game.bad_lines import lengthenings
from ginnykub.game.corrections import Signature, key_of, required
from ginnykub.game.events import DisputeOpened, DisputeReplied, DisputeResolved, Event
from ginnykub.game.fold import Dispute
from ginnykub.game.game import GameState


def open_dispute(game: GameState, number: int, claim: str, signature: Signature) -> list[Event]:
    game.audit.verdict(number)
    return [DisputeOpened(turn=key_of(game, number), claim=required(claim, "claim"), **signature)]


def resolve(dispute: Dispute, decision: str, score: int | None, signed: Signature) -> list[Event]:
    """Return the event that decides a dispute, which replaces any earlier decision on it."""
    decision = required(decision, "decision")
    return [DisputeResolved(dispute=dispute.seq, decision=decision, score=score, **signed)]


def resolve_by_rules(dispute: Dispute, decision: str, signed: Signature) -> list[Event]:
    """Return a decision that a turn counts its score by the rules, even after corrections."""
    decision = required(decision.strip() or "It counts by the rules.", "decision")
    return [DisputeResolved(dispute=dispute.seq, decision=decision, by_rules=True, **signed)]


def reply(dispute: Dispute, text: str, signed: Signature) -> list[Event]:
    return [DisputeReplied(dispute=dispute.seq, text=required(text, "reply"), **signed)]


def let_stand(
    game: GameState, number: int | None, turn: int | None, decision: str, signed: Signature
) -> list[Event]:
    """Return the events that award a turn its written score.

    Name either the dispute's `number` or the `turn`. If the turn has no dispute, one is opened.
    """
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
    decision = decision.strip() or "It stands."
    return events + resolve(dispute, decision, verdict.written_score, signed)


def find_dispute(game: GameState, number: int | None = None, turn: int | None = None) -> Dispute:
    """Return the dispute with this number, or else the open dispute, or else the latest one.

    `turn` limits the search to one turn. Raise `NotFoundError` if there is no such dispute, and
    `BadInputError` if several are open.
    """
    found = [
        dispute
        for dispute in game.folded.disputes
        if number in (None, dispute.number) and turn in (None, dispute.turn)
    ]
    if not found:
        which = "such dispute" if game.folded.disputes else "dispute"
        raise NotFoundError(f"Game {game.id} has no {which}.", "no-dispute")
    waiting = [dispute for dispute in found if not dispute.resolved]
    if len(waiting) > 1:
        numbers = ", ".join(str(dispute.number) for dispute in waiting)
        raise BadInputError(f"Disputes {numbers} are all open.", "several-disputes")
    return (waiting or found)[-1]


def turn_of(game: GameState, dispute: Dispute) -> int:
    if dispute.turn is None:
        raise NotFoundError("The disputed turn was withdrawn.", "turn-withdrawn", game=game.id)
    return dispute.turn


def turns_needing_decision(game: GameState) -> Iterator[tuple[int, str]]:
    """Yield the number of each turn that still needs a decision, with an explanation.

    Such a turn scores nothing for lengthening an illegal line, although the table awarded points to
    the earlier turn that made the line.
    """
    awarded = game.result.awards
    for verdict, earlier_turns in lengthenings(game.audit.verdicts if awarded else []):
        paid = [number for numbers in earlier_turns for number in numbers if awarded.get(number)]
        claimed = verdict.turn.claimed
        if paid and verdict.number not in awarded and claimed != verdict.score:
            written = "as none was written" if claimed is None else f"not the written {claimed}"
            text = (
                f"Turn {verdict.number} lengthens the illegal line of turn {paid[0]}, and needs "
                f"its own decision. Until then it counts {verdict.score} by the rules, {written}."
            )
            yield verdict.number, text


def notices_of_change(before: GameState, after: GameState) -> Iterator[str]:
    """Yield a warning for each turn that, after a change, counts a score that may be unexpected."""
    if not after.folded.disputes:
        return
    known = set(turns_needing_decision(before))
    yield from (
        text for number, text in turns_needing_decision(after) if (number, text) not in known
    )
    was_written = dict(zip(before.folded.keys, before.record.turns, strict=True))
    awarded = after.result.awards
    fixed = {d.turn for d in after.folded.disputes if d.resolved and d.resolved.score is not None}
    just_resolved = {d.turn for d in after.folded.disputes if d.resolved_seq > len(before.events)}
    for verdict, key in zip(after.audit.verdicts, after.folded.keys, strict=False):
        number, claimed = verdict.number, verdict.turn.claimed
        counts = awarded.get(number, verdict.score)
        stood = number in fixed and key in was_written and was_written[key].claimed == counts
        is_unchanged = number in just_resolved and number not in awarded
        if (stood or is_unchanged) and claimed not in (None, counts):
            yield f"Turn {number} still counts {counts}, not the written {claimed}."
