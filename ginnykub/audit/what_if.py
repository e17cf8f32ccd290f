"""Other readings of a record: another house rule, or a play one square from where it is written."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from ginnykub.game.auditor import Audit, audit_of
from ginnykub.game.judge import Verdict
from ginnykub.messages import FindingCode, Message, Notation, Phrase, joined
from ginnykub.rules.house import HOUSE_RULES
from ginnykub.rules.notation import plays_text
from ginnykub.rules.scoring import score_turn, total
from ginnykub.rules.squares import SIDES
from ginnykub.rules.turns import lay_turn


@dataclass(frozen=True)
class WhatIf:
    """A turn with one house rule switched."""

    rule: str
    on: bool
    score: int
    codes: tuple[str, ...]
    differs: bool  # always, as a reading that changes nothing is left out
    text: str


def what_ifs(audit: Audit, number: int) -> tuple[WhatIf, ...]:
    """The house rules that, switched alone, change a turn's score or findings."""
    verdict, readings = audit.verdict(number), []
    for rule, on, other in _under_other_rules(audit):
        there = other.verdict(min(number, len(other.verdicts)))
        codes = tuple(breach.code for breach in there.breaches)
        if (there.score, codes) != (verdict.score, tuple(b.code for b in verdict.breaches)):
            found = joined(", ", map(FindingCode, codes)) or "no finding"
            text = Message(f"{_with(rule, on)}: the turn scores {there.score}, with ", found, ".")
            readings.append(WhatIf(rule, on, there.score, codes, differs=True, text=text))
    return tuple(readings)


def explanations(
    audit: Audit, number: int | None = None, told: Collection[str] = ()
) -> Iterator[str]:
    """Say what would clear the findings of one turn, or of the whole game.

    The house rules in `told` are left out, unless they would also cause findings elsewhere.
    """
    found = {(f.turn, f.code) for f in audit.findings if number in (None, f.turn)}
    for rule, on, other in _under_other_rules(audit) if found else ():
        there = {(finding.turn, finding.code) for finding in other.findings}
        if cleared := sorted(found - there, key=lambda pair: pair[0] or len(audit.verdicts) + 1):
            what = joined(
                ", ",
                (
                    Message(FindingCode(c), f" on turn {turn}" if turn else "")
                    for turn, c in cleared
                ),
            )
            added = len(there - {(f.turn, f.code) for f in audit.findings})
            cost = f", but {added} more would be found" if added else ""
            if added or rule not in told:
                no = Phrase("no ", on_page="no finding of ")
                yield Message(f"{_with(rule, on)}, there would be ", no, what, f"{cost}.")
    for verdict in audit.verdicts:
        if verdict.breaches and not verdict.turn.mark and number in (None, verdict.number):
            yield from _moved_by_one(verdict)


def _under_other_rules(audit: Audit) -> Iterator[tuple[str, bool, Audit]]:
    heading = audit.record.heading
    for rule in HOUSE_RULES:
        rules = heading.rules.toggled(rule)
        other = audit_of(audit.record._replace(heading=heading._replace(rules=rules)))
        yield rule, rule in rules.names, other


def _with(rule: str, on: bool) -> str:
    return f"{'With' if on else 'Without'} the house rule {rule}"


def _moved_by_one(verdict: Verdict) -> Iterator[str]:
    turn = verdict.turn
    if not verdict.before or not any(breach.squares for breach in verdict.breaches):
        return
    for side in SIDES if turn.action.plays and turn.claimed is not None else ():
        plays = [play._replace(start=play.start + side) for play in turn.action.plays]
        laid = lay_turn(verdict.before, plays)
        if (
            not laid.breaches
            and total(score_turn(laid.after, laid.new, laid.lines)) == turn.claimed
        ):
            yield Message(
                f"Turn {verdict.number} would be legal and score the written {turn.claimed} ",
                "one square away: ",
                Notation(plays_text(plays)),
                ".",
            )
