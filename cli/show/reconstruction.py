"""Prints what a reconstruction found."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from .output import say, table
from .turns import board_and_rules_text, show_working

if TYPE_CHECKING:
    from ginnykub.app import Rebuilt, Reconstruction

_MOST_EXPLANATIONS = 6


def show_reconstruction(rebuilt: Rebuilt) -> None:
    result = rebuilt.result
    say(board_and_rules_text(rebuilt.board, rebuilt.rules))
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
    rows = []
    for turn in result.turns:
        remark = Text("" if turn.certain else "uncertain", "dim")
        if turn.turn in result.suspects and not (result.rules_that_fit or result.board_doubts):
            remark = Text("in doubt", "bold red")
        rows.append((turn.turn, turn.player, turn.play, turn.claimed, turn.score, remark))
    table((">Turn", "Player", "Play", ">Written", ">Score", ""), rows)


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
        say(f"\nFurther explanations, which involve the turns in doubt: {more}.")
