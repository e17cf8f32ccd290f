"""Score sheets, findings and the evidence on a turn."""

from collections.abc import Iterable, Mapping, Sequence

from rich.text import Text

from ginnykub.audit.case_file import CaseFile, DisputeSummary
from ginnykub.audit.describe import time_text
from ginnykub.audit.score_sheet import ScoreSheet
from ginnykub.game.auditor import Finding
from ginnykub.game.judge import Verdict
from ginnykub.rules.breaches import BASIS_NAMES

from .board import show_board
from .output import counted, say, say_all, table
from .turns import show_working


def show_sheet(sheet: ScoreSheet, verdict: Verdict | None = None) -> None:
    """With a verdict, the sheet has that turn alone, and its board is drawn."""
    _show_title(sheet)
    say()
    if verdict and verdict.after:
        show_board(verdict.after, verdict.new)
    faulty = {finding.turn for finding in sheet.findings}
    table(
        (">Turn", "Player", "Play", ">Written", ">Score", ">Total", ""),
        (
            (
                t.turn,
                t.player,
                t.play,
                t.claimed,
                t.score,
                t.total,
                Text("!" * (t.turn in faulty), "bold red"),
            )
            for t in sheet.turns
        ),
    )
    if verdict:
        say()
        show_working(sheet.turns[0].working)
    say_all("Notes", (f"Turn {turn.turn}: {note}" for turn in sheet.turns for note in turn.notes))
    say(f"\n{counted(len(sheet.findings), 'finding') if sheet.findings else 'No findings'}", "bold")
    workings = {} if verdict else {turn.turn: turn.working for turn in sheet.turns}
    for finding in sheet.findings:
        show_findings([finding])
        if finding.code == "wrong-score" and finding.turn:
            show_working(workings.get(finding.turn, ()))
    say_all("What would explain it", sheet.explanations)
    say_all("Assumed", sheet.assumptions)
    say_all("Not checked", sheet.unchecked)
    say()
    show_result(sheet)


def show_result(sheet: ScoreSheet) -> None:
    columns: dict[str, Mapping[str, int]] = {
        ">As written": sheet.written_totals,
        ">By the rules": sheet.totals,
    }
    if sheet.decided_totals != sheet.totals:
        columns[">As decided"] = sheet.decided_totals
    table(
        ("Result", *columns),
        ((name, *(c[name] for c in columns.values())) for name in sheet.totals),
    )
    say(f"\n{sheet.summary}", "bold")
    say(f"Receipt {sheet.receipt}", "dim")


def show_findings(findings: Iterable[Finding], where: bool = True) -> None:
    for finding in findings:
        place = f"Turn {finding.turn}" if finding.turn else "The end"
        place += f", {finding.player}: " if finding.player else ": "
        say(
            f"{place * where}{finding.message} ({finding.code}, {BASIS_NAMES[finding.basis]})",
            "red",
        )


def show_case(case: CaseFile, verdict: Verdict) -> None:
    turn = case.turn
    _show_title(case)
    for dispute in case.disputes:
        say_all(f"Dispute {dispute.dispute}, on turn {turn.turn}", _dispute_lines(dispute))
    if verdict.before and verdict.after:
        say("\nBefore", "bold")
        show_board(verdict.before)
        say("\nAfter", "bold")
        show_board(verdict.after, verdict.new)
    say(f"\nTurn {turn.turn}, {turn.player}: {turn.play}", "bold")
    show_working(turn.working)
    say(case.verdict, "bold")
    show_findings(case.findings, where=False)
    for rule in case.rules_in_question:
        show_rule(rule.code, rule.published, rule.ruling)
    say_all("Other readings", [*(reading.text for reading in case.readings), *case.explanations])
    say_all("Not checked", case.unchecked)
    say_all("History of the turn", case.history)
    say_all("Effect on the result", case.effect)
    say(f"\nReceipt {case.receipt}", "dim")


def show_rule(code: str, published: str, ruling: str) -> None:
    say_all(code, [f"Published rule: {published}", *[f"Ruling: {ruling}"] * bool(ruling)])


def show_disputes(disputes: Sequence[DisputeSummary]) -> None:
    rows = ((d.game, d.dispute, d.turn, d.by, d.claim, d.decision or "open") for d in disputes)
    table(("Game", ">Dispute", ">Turn", "By", "Claim", "Decision"), rows)


def _dispute_lines(dispute: DisputeSummary) -> list[str]:
    award = "" if dispute.score is None else f" The turn counts {dispute.score}."
    decision = (
        f"Decision by {dispute.decided_by}, {time_text(dispute.decided_at)}: '{dispute.decision}'"
    )
    claim = f"Claim by {dispute.by}, {time_text(dispute.at)}: '{dispute.claim}'"
    return [claim, "No decision yet." if dispute.open else decision + award]


def _show_title(of: ScoreSheet | CaseFile) -> None:
    say(f"{of.name} ({of.id})", "bold")
    say(f"Board: {of.board}. House rules: {', '.join(of.rules) or 'none'}.")
