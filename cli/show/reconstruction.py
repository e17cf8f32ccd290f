"""Prints what a reconstruction found."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from .output import say, table_by_columns, unless_repeated
from .turns import board_and_rules_text, show_working

if TYPE_CHECKING:
    from ginnykub.app import Rebuilt, Reconstruction

_MOST_EXPLANATIONS = 6
_REMARKS = {
    "uncertain": "the player may have laid other tiles on this turn.",
    "in doubt": "the written score may be wrong.",
}


def show_reconstruction(rebuilt: Rebuilt, board_note: str = "") -> None:
    result = rebuilt.result
    say(board_and_rules_text(rebuilt.board, rebuilt.rules))
    if board_note:
        say(board_note, "yellow")
    if any(turn.tiles for turn in result.turns):
        say()
        _show_turns(result)
    if not (result.rules_that_fit or result.board_doubts):
        _show_explanations(result)
    headline, *rest = rebuilt.verdict
    say(f"\n{headline}", "bold")
    for line in rest:
        say(line)
    if not result.complete and not result.rules_that_fit:
        say("A larger --budget, such as 4, searches longer and needs more memory.", "dim")


def _show_turns(result: Reconstruction) -> None:
    turns = result.turns
    doubted = () if result.rules_that_fit or result.board_doubts else result.suspects
    remarks = [
        "in doubt" if turn.turn in doubted else "" if turn.certain else "uncertain"
        for turn in turns
    ]
    scores = [turn.score for turn in turns]
    table_by_columns(
        {
            ">Turn": [turn.turn for turn in turns],
            "Player": [turn.player for turn in turns],
            "Play": [turn.play for turn in turns],
            ">Written": unless_repeated([turn.claimed for turn in turns], scores),
            ">Score": scores,
            "": [Text(each, "bold red" if each == "in doubt" else "dim") for each in remarks],
        }
    )
    for remark, meaning in _REMARKS.items():
        if remark in remarks:
            say(f"{remark}: {meaning}", "dim")


def _show_explanations(result: Reconstruction) -> None:
    for number, explanation in enumerate(result.explanations[:_MOST_EXPLANATIONS], 1):
        count = result.explanation_count
        say(f"\nExplanation {number} of {count}" if count > 1 else "\nThe explanation", "bold")
        for turn in explanation.turns:
            scores = f"scores {turn.score}, not {turn.claimed}"
            say(f"Turn {turn.turn}, {turn.player}: {turn.play} {scores}.")
            show_working(turn.working)
        totals = ", ".join(f"{name} {total}" for name, total in explanation.totals.items())
        say(f"{totals}: {explanation.outcome}.")
    if (more := result.explanation_count - _MOST_EXPLANATIONS) > 0:
        say(f"\nThe other explanations ({more}) also concern only the turns that are in doubt.")
