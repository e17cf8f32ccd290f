"""Prints score sheets, findings and the evidence on a turn."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from .board import show_board
from .output import counted, receipt_text, say, say_all, table, table_by_columns, unless_repeated
from .turns import board_and_rules_text, show_working

if TYPE_CHECKING:
    from ginnykub.app import CaseFile, DisputeSummary, Finding, GameView, ScoreSheet

_NOTATION = (
    "A play gives its first square, its direction and its tiles. Tiles in brackets were already "
    "on the board, and * is a joker."
)


def show_sheet(
    sheet: ScoreSheet, in_game: GameView | None = None, note: str = "", full_receipt: bool = False
) -> None:
    """Print an audit: its turns, its findings and the result, with any `note` under the title.

    For the audit of a single turn, pass the game as `in_game`, and that turn's board is drawn too.
    """
    if not sheet.checked:
        say(_nothing_checked(sheet), "bold")
    _show_title(sheet, note)
    if sheet.turns:
        say()
        _show_turns(sheet)
    if in_game and sheet.turns[0].working:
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
    if in_game and in_game.turns[sheet.turns[0].turn - 1].board_known:
        say()
        show_board(in_game.diagram(sheet.turns[0].turn))
    say_all("Assumed", sheet.assumptions)
    say_all("Not checked", sheet.unchecked)
    say()
    show_result(sheet, full_receipt)


def _show_turns(sheet: ScoreSheet) -> None:
    turns, faulty = sheet.turns, {finding.turn for finding in sheet.findings}
    scores = [turn.score for turn in turns]
    plays = [f"{turn.play} [{turn.mark}]" if turn.mark else turn.play for turn in turns]
    table_by_columns(
        {
            ">Turn": [turn.turn for turn in turns],
            "Player": [turn.player for turn in turns],
            "Play": () if set(plays) == {"?"} else plays,
            ">Written": unless_repeated([turn.claimed for turn in turns], scores),
            ">Score": scores,
            ">Total": [turn.total for turn in turns],
            "": [Text("!" if turn.turn in faulty else "", "bold red") for turn in turns],
        }
    )
    if any(turn.working for turn in turns):
        say(_NOTATION, "dim")
    if any(turn.turn in faulty for turn in turns):
        say("! marks a finding, which is a wrong score or a broken rule.", "dim")


def _nothing_checked(sheet: ScoreSheet) -> str:
    if not sheet.turns:
        return "Nothing could be checked: this game has no turns."
    return "No play or score could be checked: the tiles that were laid are not known."


def show_result(sheet: ScoreSheet, full_receipt: bool = False) -> None:
    columns: dict[str, Mapping[str, int]] = {">By the rules": sheet.totals}
    if sheet.written_totals == sheet.totals and not sheet.checked:
        columns = {">As written": sheet.totals}
    elif sheet.written_totals != sheet.totals and not sheet.stops_short:
        # If the audit stops short, the written totals cover only a part of the game.
        columns = {">As written": sheet.written_totals} | columns
    if any(sheet.rack_values.values()):
        columns = {">Last rack": {n: -value for n, value in sheet.rack_values.items()}} | columns
    if sheet.decided_totals != sheet.totals:
        columns[">With decisions"] = sheet.decided_totals
    table(
        ("Result", *columns),
        ((name, *(c[name] for c in columns.values())) for name in sheet.totals),
    )
    if ">Last rack" in columns:
        say("Last rack: the tiles left at the end, which are already taken off the totals.", "dim")
    say_all(
        "Penalties and bonuses",
        (f"{each.player} {each.points:+} {each.reason}".rstrip() for each in sheet.adjustments),
    )
    say(f"\n{sheet.summary}", "bold")
    _show_receipt(sheet.receipt, full_receipt)


def show_findings(findings: Iterable[Finding], where: bool = True) -> None:
    """Print findings in red, each preceded by its turn and player if `where` is true."""
    for finding in findings:
        place = f"Turn {finding.turn}" if finding.turn else "The end"
        place += f", {finding.player}: " if finding.player else ": "
        text = f"{finding.message} ({finding.code}, {finding.basis_name})"
        say(place + text if where else text, "red")


def show_case(case: CaseFile, game: GameView, note: str = "", full_receipt: bool = False) -> None:
    """Print the evidence on one turn: the verdict, its disputes, the board and the rules."""
    turn = case.turn
    _show_title(case, note)
    say(f"\nTurn {turn.turn}, {turn.player}: {turn.play}", "bold")
    show_working(turn.working)
    say(case.verdict, "bold")
    show_findings(case.findings, where=False)
    for dispute in case.disputes:
        say_all(f"Dispute {dispute.dispute}, on turn {turn.turn}", dispute.lines())
    if case.after is not None:
        say("\nBefore", "bold")
        show_board(game.diagram(turn.turn - 1, highlighted_turns=0))
        say("\nAfter", "bold")
        show_board(game.diagram(turn.turn))
    for rule in case.rules_in_question:
        show_rule(
            f"The rule that applies ({rule.code})" if case.findings else "The rule that applies",
            rule.published,
        )
    say_all(
        "Our rulings, where the published rules leave a gap",
        (ruling.text for ruling in case.rulings),
    )
    if case.after is not None and not case.rulings:
        say("\nThis turn needs none of our rulings on gaps in the published rules.")
    readings = [*(reading.text for reading in case.readings), *case.explanations]
    say_all("Alternatives and assumptions", readings)
    say_all("Not checked", case.unchecked)
    say_all("History of the turn", case.history)
    say_all("Effect on the result", case.effect)
    say()
    _show_receipt(case.receipt, full_receipt)


def show_rule(code: str, published: str, ruling: str = "") -> None:
    lines = [f"Published rule: {published}"]
    if ruling:
        lines.append(f"Ruling: {ruling}")
    say_all(code, lines)


def show_disputes(disputes: Sequence[DisputeSummary]) -> None:
    rows = ((d.game, d.dispute, d.turn, d.by, d.claim, d.decision or "open") for d in disputes)
    table(("Game", ">Dispute", ">Turn", "By", "Claim", "Decision"), rows)


def _show_receipt(receipt: str, full: bool) -> None:
    shown = receipt_text(receipt, full)
    say(f"Receipt {shown} (a fingerprint of the record, for 'ginnykub verify')", "dim")


def _show_title(of: ScoreSheet | CaseFile, note: str) -> None:
    say(f"{of.name} ({of.id})", "bold")
    say(board_and_rules_text(of.board, of.rules))
    if note:
        say(note, "yellow")
