"""The evidence on one turn, gathered so that someone who was not there can judge it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ginnykub.audit.describe import HistoryEntry, describe_history, time_text
from ginnykub.audit.outcomes import standing, totals_text
from ginnykub.audit.score_sheet import AuditedTurn, score_sheet_of
from ginnykub.audit.turn_numbers import turn_ranges
from ginnykub.audit.turn_rulings import Ruling, rulings_of
from ginnykub.audit.what_if import WhatIf, explanations, what_ifs
from ginnykub.game.auditor import Finding
from ginnykub.game.disputes import turns_needing_decision
from ginnykub.game.fold import Dispute
from ginnykub.game.game import GameState
from ginnykub.game.result import awards_of, result_of
from ginnykub.messages import FindingCode, Message, UserText, joined
from ginnykub.rules.breaches import RULES
from ginnykub.rules.position import by_name
from ginnykub.rules.rulings import rulings_under


@dataclass(frozen=True)
class Reply:
    """An answer to the claim of a dispute.

    Attributes:
        text: What was said.
        by: Who said it.
        at: When it was recorded, in ISO 8601 form.
        seq: The sequence number of its event in the game's log.
    """

    text: str
    by: str
    at: str
    seq: int


@dataclass(frozen=True)
class DisputeSummary:
    """A dispute as plain data: its claim, its replies and, once it is resolved, the decision.

    Attributes:
        game: The game's id.
        dispute: The number of the dispute within its game.
        turn: The present number of the disputed turn, or None if that turn is no longer in the
            game.
        open: Whether the dispute still awaits a decision.
        claim: What is claimed about the turn.
        by: Who made the claim.
        at: When the claim was recorded, in ISO 8601 form.
        decision: What the table decided, in words, or None while the dispute is open.
        score: The score that the decision gives the turn, or None if it gives none.
        decided_by: Who recorded the decision, or None while the dispute is open.
        decided_at: When the decision was recorded, or None while the dispute is open.
        by_rules: Whether the decision follows the rules, so that `score` is what they now give.
        replies: The answers to the claim, oldest first.
    """

    game: str
    dispute: int
    turn: int | None
    open: bool
    claim: str
    by: str
    at: str
    decision: str | None
    score: int | None
    decided_by: str | None
    decided_at: str | None
    by_rules: bool = False
    replies: tuple[Reply, ...] = ()

    def lines(self) -> list[str]:
        """Return the claim, the replies and the decision in words."""
        lines = [f"Claim by {self.by}, {time_text(self.at)}: '{self.claim}'"]
        lines += [f"Reply by {r.by}, {time_text(r.at)}: '{r.text}'" for r in self.replies]
        if self.open:
            return [*lines, "No decision yet."]
        signed = f"{self.decided_by}, {time_text(self.decided_at)}"
        return [*lines, f"Decision by {signed}: '{self.decision}' {self.award_text()}".rstrip()]

    def award_text(self) -> str:
        """Return a sentence with the score that the decision awards, or "" if it awards none."""
        if self.score is None:
            return ""
        return f"The turn counts {self.score}{', by the rules' if self.by_rules else ''}."


@dataclass(frozen=True)
class RuleInQuestion:
    """A rule that a disputed turn is judged by, with its published text."""

    code: str
    published: str
    ruling: str  # the text of this rule's rulings that the turn depends on


@dataclass(frozen=True)
class CaseFile:
    """All the evidence on one turn, gathered so that a dispute about it can be decided."""

    id: str
    name: str
    board: str
    rules: tuple[str, ...]
    turn: AuditedTurn
    before: dict[str, str] | None
    after: dict[str, str] | None
    verdict: str
    findings: tuple[Finding, ...]
    rules_in_question: tuple[RuleInQuestion, ...]
    readings: tuple[WhatIf, ...]
    explanations: tuple[str, ...]
    unchecked: tuple[str, ...]
    history: tuple[HistoryEntry, ...]
    effect: tuple[str, ...]
    disputes: tuple[DisputeSummary, ...]
    receipt: str
    rulings: tuple[Ruling, ...] = ()  # every ruling that the turn depends on, under any rule
    replies: tuple[Reply, ...] = ()  # the replies in all of the turn's disputes
    assumes_standard_board: bool = False  # as in `ScoreSheet`


def summary_of_dispute(game: GameState, dispute: Dispute) -> DisputeSummary:
    opened, resolved = dispute.opened, dispute.resolved
    return DisputeSummary(
        game=game.id,
        dispute=dispute.number,
        turn=dispute.turn,
        open=not resolved,
        claim=opened.claim,
        by=opened.by,
        at=opened.at,
        decision=resolved.decision if resolved else None,
        score=game.score_decided_in(dispute),
        decided_by=resolved.by if resolved else None,
        decided_at=resolved.at if resolved else None,
        by_rules=bool(resolved and resolved.by_rules),
        replies=tuple(Reply(each.text, each.by, each.at, seq) for seq, each in dispute.replies),
    )


def case_file(game: GameState, number: int) -> CaseFile:
    """Gather the evidence on turn `number`."""
    sheet, verdict = score_sheet_of(game, number), game.audit.verdict(number)
    turn, kind = sheet.turns[0], verdict.turn.action.kind
    usual = "must-play" if kind in ("swap", "pass") else "wrong-score"
    codes = dict.fromkeys([finding.code for finding in sheet.findings] or [usual])
    illegal = joined(", ", (FindingCode(f.code) for f in sheet.findings if f.code != "wrong-score"))
    player = UserText(turn.player)
    if not verdict.after:
        words = Message(
            "The tiles on the board are not known at this turn, so ",
            player,
            f"'s score of {turn.score} cannot be checked.",
        )
    else:
        if illegal:
            state: str = Message("breaks a rule (", illegal, ")")
        elif verdict.new or verdict.rack_is_whole:
            state = "is legal"
        else:
            state = "is legal as far as is known"
        wrong = "" if turn.claimed in (None, turn.score) else f", not the written {turn.claimed}"
        words = Message(player, "'s turn ", state, f" and scores {turn.score}{wrong}.")
    if turn.mark:
        words = Message(words, f" Its play is {turn.mark}: it was worked out from the final board.")
    rulings, readings = rulings_of(game.audit, number), what_ifs(game.audit, number)
    explained = explanations(
        game.audit, number, already_shown=[reading.rule for reading in readings]
    )
    disputes = [summary_of_dispute(game, d) for d in game.folded.disputes if d.turn == number]
    return CaseFile(
        id=game.id,
        name=game.title,
        board=sheet.board,
        rules=sheet.rules,
        turn=turn,
        before=by_name(verdict.before.tiles) if verdict.before else None,
        after=by_name(verdict.after.tiles) if verdict.after else None,
        verdict=words,
        findings=sheet.findings,
        rules_in_question=tuple(_in_question(code, rulings) for code in codes),
        readings=readings,
        explanations=(*explained, *sheet.assumptions),
        unchecked=sheet.unchecked,
        history=tuple(entry for entry in describe_history(game) if entry.turn == number),
        effect=_effect(game, turn, bool(illegal)),
        disputes=tuple(disputes),
        receipt=game.receipt,
        rulings=rulings,
        replies=tuple(reply for dispute in disputes for reply in dispute.replies),
        assumes_standard_board=sheet.assumes_standard_board,
    )


def _in_question(code: str, rulings: tuple[Ruling, ...]) -> RuleInQuestion:
    own = [ruling.text for ruling in rulings if ruling.name in rulings_under(code)]
    return RuleInQuestion(code, RULES[code].published, " ".join(own))


def _effect(game: GameState, turn: AuditedTurn, illegal: bool) -> tuple[str, ...]:
    """Return lines that give the game's result for each score that this turn might be awarded.

    All other turns count as they do now.
    """
    players, verdicts = game.heading.players, game.audit.verdicts
    others = {number: score for number, score in game.decisions.items() if number != turn.turn}
    scores = {
        "By the rules" if game.audit.verdict(turn.turn).after else "As it was recorded": turn.score,
        "As written": None if turn.claimed == turn.score else turn.claimed,
        "If the turn is disallowed": 0 if illegal and turn.score else None,
        "As the table decided": turn.awarded,
    }

    def result(totals: tuple[int, ...]) -> str:
        outcome = standing(players, totals, game.result.is_over)
        return Message(totals_text(players, totals), ". ", outcome, ".")

    lines: list[str] = []
    shown, anyway = [], awards_of(verdicts, others).keys() | {turn.turn}
    named = {turn.turn}
    for label, score in scores.items():
        if score is not None:
            then = result_of(game.audit, others | {turn.turn: score})
            shown.append(then.decided)
            lines.append(Message(f"{label} ({score}): ", result(then.decided)))
            if later := sorted(then.awards.keys() - anyway):
                named.update(later)
                listed = turn_ranges(later)
                also = f" The written score then also counts for {listed}, which added to its line."
                lines[-1] = Message(lines[-1], also)
    if rest := _how_the_rest_counts(game, named, others):
        lines.append(rest)
    if game.result.table not in shown and not game.audit.stops_short:
        lines.append(
            Message(
                "By the table's own count, which uses the written scores: ",
                result(game.result.table),
            )
        )
    return (*lines, *(text for _, text in turns_needing_decision(game)))


def _how_the_rest_counts(game: GameState, named: set[int], decided: Mapping[int, int]) -> str:
    """Explain how the turns other than those in `named` are counted.

    A turn is listed by number unless it counts by the rules and was written down that way too.
    """
    awarded = awards_of(game.audit.verdicts, decided)
    turns = defaultdict(list)
    for verdict in game.audit.verdicts:
        if verdict.number in named:
            continue
        if verdict.number in decided:
            how = "what the table decided"
        elif verdict.is_estimate:
            how = "the score of the tiles that are known"
        elif verdict.number in awarded or not verdict.after:
            how = "the written score"
        elif verdict.turn.claimed not in (None, verdict.score):
            how = "the score by the rules, and not the written one,"
        else:
            how = ""
        turns[how].append(verdict.number)
    parts = [
        f"These totals count {how} for {turn_ranges(numbers)}."
        for how, numbers in turns.items()
        if how
    ]
    if game.audit.stops_short:
        last = len(game.audit.verdicts)
        parts.append(f"Nothing after turn {last} is counted, as its tiles cannot be laid.")
    if "" in turns:
        parts.append(f"{'Any' if parts else 'Every'} other turn counts by the rules.")
    if game.record.adjustments:
        parts.append("The table's penalties and bonuses are included.")
    return " ".join(parts)
