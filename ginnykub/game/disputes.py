"""Disputes: a claim about a turn, and the table's decision."""

from ginnykub.errors import BadInputError, NotFoundError
from ginnykub.game.corrections import Signature, key_of, required
from ginnykub.game.events import DisputeOpened, DisputeResolved, Event
from ginnykub.game.fold import Dispute
from ginnykub.game.game import Game


def open_dispute(game: Game, number: int, claim: str, signature: Signature) -> list[Event]:
    game.audit.verdict(number)
    return [DisputeOpened(turn=key_of(game, number), claim=required(claim, "claim"), **signature)]


def resolve(dispute: Dispute, decision: str, score: int | None, signed: Signature) -> list[Event]:
    """A later decision replaces an earlier one."""
    decision = required(decision, "decision")
    return [DisputeResolved(dispute=dispute.seq, decision=decision, score=score, **signed)]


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


def awards(game: Game) -> dict[int, int]:
    """The scores that the table has decided on, by turn."""
    latest = {}
    for dispute in sorted(game.folded.disputes, key=lambda dispute: dispute.resolved_seq):
        if dispute.turn and dispute.resolved and dispute.resolved.score is not None:
            latest[dispute.turn] = dispute.resolved.score
    return latest


def decided_totals(game: Game) -> tuple[int, ...]:
    """The result by the rules, with the table's awards in place of scores, and its adjustments."""
    totals, verdicts = list(game.audit.result.by_rules), game.audit.verdicts
    for number, score in awards(game).items():
        if number <= len(verdicts):
            totals[verdicts[number - 1].turn.seat] += score - verdicts[number - 1].score
    for seat, points, _ in game.record.adjustments:
        totals[seat] += points
    return tuple(totals)
