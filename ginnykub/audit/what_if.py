"""Alternative readings of a record: with another house rule, or with a play moved by one square."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ginnykub.audit.turn_numbers import turn_ranges
from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.judge import Verdict
from ginnykub.messages import FindingCode, Message, Notation, joined
from ginnykub.rules.house import HOUSE_RULES
from ginnykub.rules.notation import plays_text
from ginnykub.rules.scoring import score_turn, total
from ginnykub.rules.squares import SIDES
from ginnykub.rules.turns import lay_turn

_Found = set[tuple[int | None, str]]  # the turn and the code of each finding; None is the end


@dataclass(frozen=True)
class WhatIf:
    """The score and the findings that a turn would have with one house rule switched on or off."""

    rule: str
    on: bool
    score: int
    codes: tuple[str, ...]
    differs: bool  # always true, because a rule that changes nothing is left out
    text: str


def what_ifs(audit: Audit, number: int) -> tuple[WhatIf, ...]:
    """Return a `WhatIf` for each house rule that would change a turn's score or findings."""
    verdict, readings = audit.verdict(number), []
    for rule, on, other in _under_other_rules(audit):
        there = other.verdict(min(number, len(other.verdicts)))
        codes = tuple(breach.code for breach in there.breaches)
        if (there.score, codes) != (verdict.score, tuple(b.code for b in verdict.breaches)):
            found = joined(", ", map(FindingCode, codes))
            state = Message("but would be at fault (", found, ")") if codes else "and be right"
            scores = f"{_with(rule, on)}, the turn would score {there.score} "
            text = Message(scores, state, ". ", _meaning(rule))
            readings.append(WhatIf(rule, on, there.score, codes, differs=True, text=text))
    return tuple(readings)


def explanations(
    audit: Audit, number: int | None = None, already_shown: Collection[str] = ()
) -> Iterator[str]:
    """Yield sentences that say what would remove the findings of one turn, or of the whole game.

    The house rules in `already_shown` are left out, unless they would also cause new findings.
    """
    now = _found_in(audit)
    found = {(turn, code) for turn, code in now if number in (None, turn)}
    if not found:
        return
    for rule, on, other in _under_other_rules(audit):
        there = _found_in(other)
        if found - there and (there - now or rule not in already_shown):
            gain, cost = _gain(found - there, there), _cost(there - now, now)
            meaning = "" if rule in already_shown else f" {_meaning(rule)}"
            yield Message(f"{_with(rule, on)}, ", gain, cost, ".", meaning)
    for verdict in audit.verdicts:
        if verdict.breaches and not verdict.turn.mark and number in (None, verdict.number):
            yield from _moved_by_one(verdict)


def _found_in(audit: Audit) -> _Found:
    return {(finding.turn, finding.code) for finding in audit.findings}


def _gain(cleared: _Found, remaining: _Found) -> Message:
    """Say which turns would be right, and which would lose a finding but still have another."""
    right = {turn for turn, _ in cleared} - {turn for turn, _ in remaining}
    parts: list[str] = [f"{_places(right)} would be right"] if right else []
    for turn, code in sorted(cleared, key=lambda pair: (pair[0] or 0, pair[1])):
        if turn not in right:
            loses = f"{_places({turn})} would lose one finding ("
            parts.append(Message(loses, FindingCode(code), ")"))
    return joined(" and ", parts)


def _cost(added: _Found, now: _Found) -> str:
    """Say where there would be new findings, or return "" if there would be none."""
    if not (turns := {turn for turn, _ in added}):
        return ""
    were_right = turns.isdisjoint(turn for turn, _ in now)
    return f", but {_places(turns)} would then {'be wrong' if were_right else 'get a new finding'}"


def _places(turns: set[int | None]) -> str:
    numbers = sorted(turn for turn in turns if turn)
    named = [turn_ranges(numbers)] if numbers else []
    return " and ".join([*named, "the end of the game"] if None in turns else named)


def _under_other_rules(audit: Audit) -> Iterator[tuple[str, bool, Audit]]:
    """Yield each house rule, its state when toggled, and the game's audit with it toggled."""
    heading = audit.record.heading
    for rule in HOUSE_RULES:
        rules = heading.rules.toggled(rule)
        other = audit_of(audit.record._replace(heading=heading._replace(rules=rules)))
        yield rule, rule in rules.names, other


def _with(rule: str, on: bool) -> str:
    return f"{'With' if on else 'Without'} the house rule {rule}"


def _meaning(rule: str) -> str:
    effect = HOUSE_RULES[rule]
    return f"Under that rule, {effect[0].lower()}{effect[1:]}"


def _moved_by_one(verdict: Verdict) -> Iterator[str]:
    """Yield a sentence if moving a turn by one square makes it legal with its written score."""
    turn = verdict.turn
    if not verdict.before or not any(breach.squares for breach in verdict.breaches):
        return
    if not turn.action.plays or turn.claimed is None:
        return
    for side in SIDES:
        plays = [play._replace(start=play.start + side) for play in turn.action.plays]
        laid = lay_turn(verdict.before, plays)
        if (
            not laid.breaches
            and total(score_turn(laid.after, laid.new, laid.lines)) == turn.claimed
        ):
            yield Message(
                f"Turn {verdict.number} would be legal and score the written {turn.claimed} ",
                "if it was really played one square away: ",
                Notation(plays_text(plays)),
                ".",
            )
