"""Alternative readings of a record: with another house rule, or with a play moved by one square."""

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
            found = joined(", ", map(FindingCode, codes)) or "no finding"
            text = Message(f"{_with(rule, on)}: the turn scores {there.score}, with ", found, ".")
            readings.append(WhatIf(rule, on, there.score, codes, differs=True, text=text))
    return tuple(readings)


def explanations(
    audit: Audit, number: int | None = None, already_shown: Collection[str] = ()
) -> Iterator[str]:
    """Yield sentences that say what would remove the findings of one turn, or of the whole game.

    The house rules in `already_shown` are left out, unless they would also cause new findings.
    """
    found = {(f.turn, f.code) for f in audit.findings if number in (None, f.turn)}
    if not found:
        return
    for rule, on, other in _under_other_rules(audit):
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
            others = "another finding" if added == 1 else f"{added} other findings"
            cost = f", but {others} would appear" if added else ""
            if added or rule not in already_shown:
                no = Phrase("no ", on_page="no finding of ")
                yield Message(f"{_with(rule, on)}, there would be ", no, what, f"{cost}.")
    for verdict in audit.verdicts:
        if verdict.breaches and not verdict.turn.mark and number in (None, verdict.number):
            yield from _moved_by_one(verdict)


def _under_other_rules(audit: Audit) -> Iterator[tuple[str, bool, Audit]]:
    """Yield each house rule, its state when toggled, and the game's audit with it toggled."""
    heading = audit.record.heading
    for rule in HOUSE_RULES:
        rules = heading.rules.toggled(rule)
        other = audit_of(audit.record._replace(heading=heading._replace(rules=rules)))
        yield rule, rule in rules.names, other


def _with(rule: str, on: bool) -> str:
    return f"{'With' if on else 'Without'} the house rule {rule}"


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
                "one square away: ",
                Notation(plays_text(plays)),
                ".",
            )
