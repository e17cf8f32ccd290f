"""Prints score sheets, findings and the evidence on a turn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from .board import show_board
from .output import counted, say, say_all, table
from .turns import board_and_rules_text, show_working

if TYPE_CHECKING:
    from ginnykub.app import CaseFile, DisputeSummary, Finding, GameView, ScoreSheet


def show_sheet(sheet: ScoreSheet, in_game: GameView | None = None) -> None:
    """Print an audit: its turns, its findings and the result.

    For the audit of a single turn, pass the game as `in_game`, and that turn's board is drawn too.
    """
    if not sheet.checked:
        say(_nothing_checked(sheet), "bold")
    _show_title(sheet)
    say()
    if in_game and in_game.turns[sheet.turns[0].turn - 1].board_known:
        show_board(in_game.diagram(sheet.turns[0].turn))
    faulty = {finding.turn for finding in sheet.findings}
    rows = []
    for turn in sheet.turns:
        flag = Text("!" if turn.turn in faulty else "", "bold red")
        play = f"{turn.play} [{turn.mark}]" if turn.mark else turn.play
        rows.append((turn.turn, turn.player, play, turn.claimed, turn.score, turn.total, flag))
    if rows:
        table((">Turn", "Player", "Play", ">Written", ">Score", ">Total", ""), rows)
    if in_game:
        say()
        show_working(sheet.turns[0].working)
    say_all("Notes", (f"Turn {turn.turn}: {note}" for turn in sheet.turns for note in turn.notes))
    if sheet.findings or sheet.checked:
        found = counted(len(sheet.findings), "finding") if sheet.findings else "No findings"
        say(f"\n{found}", "bold")
    workings = {} if in_game else {turn.turn: turn.working for turn in sheet.turns}
    for finding in sheet.findings:
        show_findings([finding])
        if finding.code == "wrong-score" and finding.turn:
            show_working(workings.get(finding.turn, ()))
    say_all("What would explain it", sheet.explanations)
    say_all("Assumed", sheet.assumptions)
    say_all("Not checked", sheet.unchecked)
    say()
    show_result(sheet)


def _nothing_checked(sheet: ScoreSheet) -> str:
    if not sheet.turns:
        return "Nothing could be checked: this game has no turns."
    return "No play or score could be checked: the tiles that were laid are not known."


def show_result(sheet: ScoreSheet) -> None:
    columns: dict[str, Mapping[str, int]] = {">By the rules": sheet.totals}
    if not sheet.stops_short:  # Otherwise the written totals cover only a part of the game.
        columns = {">As written": sheet.written_totals} | columns
    if any(sheet.rack_values.values()):
        columns = {">Last rack": {n: -value for n, value in sheet.rack_values.items()}} | columns
    if sheet.decided_totals != sheet.totals:
        columns[">With decisions"] = sheet.decided_totals
    table(
        ("Result", *columns),
        ((name, *(c[name] for c in columns.values())) for name in sheet.totals),
    )
    say_all(
        "Penalties and bonuses",
        (f"{each.player} {each.points:+} {each.reason}".rstrip() for each in sheet.adjustments),
    )
    say(f"\n{sheet.summary}", "bold")
    say(f"Receipt {sheet.receipt}", "dim")


def show_findings(findings: Iterable[Finding], where: bool = True) -> None:
    """Print findings in red, each preceded by its turn and player if `where` is true."""
    for finding in findings:
        place = f"Turn {finding.turn}" if finding.turn else "The end"
        place += f", {finding.player}: " if finding.player else ": "
        text = f"{finding.message} ({finding.code}, {finding.basis_name})"
        say(place + text if where else text, "red")


def show_case(case: CaseFile, game: GameView) -> None:
    """Print the evidence on one turn: its disputes, the board, the scoring and the rules."""
    turn = case.turn
    _show_title(case)
    for dispute in case.disputes:
        say_all(f"Dispute {dispute.dispute}, on turn {turn.turn}", dispute.lines())
    if case.after is not None:
        say("\nBefore", "bold")
        show_board(game.diagram(turn.turn - 1, highlighted_turns=0))
        say("\nAfter", "bold")
        show_board(game.diagram(turn.turn))
    say(f"\nTurn {turn.turn}, {turn.player}: {turn.play}", "bold")
    show_working(turn.working)
    say(case.verdict, "bold")
    show_findings(case.findings, where=False)
    for rule in case.rules_in_question:
        show_rule(rule.code if case.findings else "The rule that applies", rule.published)
    say_all("Rulings that this turn rests on", (ruling.text for ruling in case.rulings))
    if case.after is not None and not case.rulings:
        say("\nThis turn rests on no ruling.")
    say_all("Other readings", [*(reading.text for reading in case.readings), *case.explanations])
    say_all("Not checked", case.unchecked)
    say_all("History of the turn", case.history)
    say_all("Effect on the result", case.effect)
    say(f"\nReceipt {case.receipt}", "dim")


def show_rule(code: str, published: str, ruling: str = "") -> None:
    lines = [f"Published rule: {published}"]
    if ruling:
        lines.append(f"Ruling: {ruling}")
    say_all(code, lines)


def show_disputes(disputes: Sequence[DisputeSummary]) -> None:
    rows = ((d.game, d.dispute, d.turn, d.by, d.claim, d.decision or "open") for d in disputes)
    table(("Game", ">Dispute", ">Turn", "By", "Claim", "Decision"), rows)


def _show_title(of: ScoreSheet | CaseFile) -> None:
    say(f"{of.name} ({of.id})", "bold")
    say(board_and_rules_text(of.board, of.rules))
