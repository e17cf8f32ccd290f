"""The evidence on one turn, gathered so that someone who was not there can judge it."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass

from ginnykub.audit.describe import HistoryEntry, describe_history, time_text
from ginnykub.audit.score_sheet import (
    AuditedTurn,
    by_player,
    score_sheet_of,
    spans,
    standing,
    stops_short,
)
from ginnykub.audit.turn_rulings import Ruling, rulings_of
from ginnykub.audit.what_if import WhatIf, what_ifs
from ginnykub.game.auditor import Finding
from ginnykub.game.corrections import key_of
from ginnykub.game.disputes import awards, decided_totals, decisions, loose_ends, table_totals
from ginnykub.game.events import NoteAdded
from ginnykub.game.fold import Dispute
from ginnykub.game.game import Game
from ginnykub.rules.breaches import RULES
from ginnykub.rules.position import by_name
from ginnykub.rules.rulings import rulings_under


@dataclass(frozen=True)
class DisputeSummary:
    """A claim and, once it is no longer open, the table's decision."""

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

    def lines(self) -> list[str]:
        """The claim and the decision, in words."""
        claim = f"Claim by {self.by}, {time_text(self.at)}: '{self.claim}'"
        if self.open:
            return [claim, "No decision yet."]
        award = "" if self.score is None else f" The turn counts {self.score}."
        signed = f"{self.decided_by}, {time_text(self.decided_at)}"
        return [claim, f"Decision by {signed}: '{self.decision}'{award}"]


@dataclass(frozen=True)
class Reply:
    """A note on a turn that was made once the turn was in dispute."""

    text: str
    by: str
    at: str
    seq: int


@dataclass(frozen=True)
class RuleInQuestion:
    code: str
    published: str
    ruling: str  # those of its rulings that the turn rests on


@dataclass(frozen=True)
class CaseFile:
    """Everything that bears on one turn."""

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
    rulings: tuple[Ruling, ...] = ()  # all that the turn rests on, under whichever rule
    replies: tuple[Reply, ...] = ()


def summary_of_dispute(game: Game, dispute: Dispute) -> DisputeSummary:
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
        score=resolved.score if resolved else None,
        decided_by=resolved.by if resolved else None,
        decided_at=resolved.at if resolved else None,
    )


def case_file(game: Game, number: int) -> CaseFile:
    sheet, verdict = score_sheet_of(game, number), game.audit.verdict(number)
    turn, kind = sheet.turns[0], verdict.turn.action.kind
    usual = "must-play" if kind in ("swap", "pass") else "wrong-score"
    codes = dict.fromkeys([finding.code for finding in sheet.findings] or [usual])
    unlawful = ", ".join(f.code for f in sheet.findings if f.code != "wrong-score")
    if not verdict.after:
        words = f"The board is not known here, so {turn.player}'s {turn.score} cannot be checked."
    else:
        if unlawful:
            state = f"breaks a rule ({unlawful})"
        elif verdict.new or verdict.rack_is_whole:
            state = "is legal"
        else:
            state = "is legal as far as is known"
        wrong = "" if turn.claimed in (None, turn.score) else f", not the written {turn.claimed}"
        words = f"{turn.player}'s turn {state} and scores {turn.score}{wrong}."
    if turn.mark:
        words = f"{words} Its play is {turn.mark}: it was worked out from the final board."
    rulings, readings = rulings_of(game.audit, number), what_ifs(game.audit, number)
    told = tuple(reading.text.partition(":")[0] + "," for reading in readings)
    # One that also says what else the rule would find in the game is worth repeating.
    explanations = [e for e in sheet.explanations if not e.startswith(told) or ", but " in e]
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
        explanations=(*explanations, *sheet.assumptions),
        unchecked=sheet.unchecked,
        history=tuple(entry for entry in describe_history(game) if entry.turn == number),
        effect=_effect(game, turn, bool(unlawful)),
        disputes=tuple(
            summary_of_dispute(game, d) for d in game.folded.disputes if d.turn == number
        ),
        receipt=game.receipt,
        rulings=rulings,
        replies=replies_on(game, number),
    )


def replies_on(game: Game, number: int) -> tuple[Reply, ...]:
    claims = [dispute.seq for dispute in game.folded.disputes if dispute.turn == number]
    later = {s: game.events[s - 1] for s in game.folded.in_force if claims and s > min(claims)}
    return tuple(
        Reply(event.text, event.by, event.at, seq)
        for seq, event in sorted(later.items())
        if isinstance(event, NoteAdded) and event.turn == key_of(game, number)
    )


def _in_question(code: str, rulings: tuple[Ruling, ...]) -> RuleInQuestion:
    own = [ruling.text for ruling in rulings if ruling.name in rulings_under(code)]
    return RuleInQuestion(code, RULES[code].published, " ".join(own))


def _effect(game: Game, turn: AuditedTurn, unlawful: bool) -> tuple[str, ...]:
    """The result with each score that the turn might be given, and all else as it now counts."""
    players, finished = game.heading.players, game.audit.result.finished
    others = {number: score for number, score in decisions(game).items() if number != turn.turn}
    scores = {
        "By the rules" if game.audit.verdict(turn.turn).after else "As it is": turn.score,
        "As written": None if turn.claimed == turn.score else turn.claimed,
        "If the turn is disallowed": 0 if unlawful and turn.score else None,
        "As the table decided": turn.awarded,
    }

    def result(totals: tuple[int, ...]) -> str:
        listed = ", ".join(f"{name} {n}" for name, n in by_player(players, totals).items())
        return f"{listed}. {standing(players, totals, finished)}."

    lines, shown, anyway = [], [], awards(game, others).keys() | {turn.turn}
    named = {turn.turn}
    for label, score in scores.items():
        if score is not None:
            decided = others | {turn.turn: score}
            shown.append(decided_totals(game, decided))
            lines.append(f"{label} ({score}): {result(shown[-1])}")
            if later := sorted(awards(game, decided).keys() - anyway):
                named.update(later)
                listed = ", ".join(map(str, later))
                lines[-1] += f" Turns that lengthen its line then count as written too: {listed}."
    if rest := _how_the_rest_counts(game, named, others):
        lines.append(rest)
    if (own := table_totals(game)) not in shown and not stops_short(game.audit):
        lines.append(f"The table's own result: {result(own)}")
    return (*lines, *(text for _, text in loose_ends(game)))


def _how_the_rest_counts(game: Game, named: set[int], decided: Mapping[int, int]) -> str:
    """Of the turns not yet `named`, it names each that is not both by the rules and as written."""
    awarded = awards(game, decided)
    turns = defaultdict(list)
    for verdict in game.audit.verdicts:
        if verdict.number in named:
            continue
        if verdict.number in decided:
            how = "as the table decided"
        elif verdict.number in awarded or not verdict.after:
            how = "as written"
        elif verdict.turn.claimed not in (None, verdict.score):
            how = "by the rules, though written otherwise"
        else:
            how = ""
        turns[how].append(verdict.number)
    parts = [f"Counted {how}: {spans(numbers)}." for how, numbers in turns.items() if how]
    if stops_short(game.audit):
        last = len(game.audit.verdicts)
        parts.append(f"Nothing after turn {last} is counted, as it cannot lie on the board.")
    if "" in turns:
        parts.append(f"{'Any' if parts else 'Every'} other turn counts by the rules.")
    if game.record.adjustments:
        parts.append("The table's penalties and bonuses are included.")
    return " ".join(parts)
