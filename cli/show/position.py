"""Prints the answers to questions about one position. The answer comes before the board."""

from __future__ import annotations

from typing import TYPE_CHECKING

from rich.text import Text

from .audit import show_findings
from .board import rack_text, show_board
from .output import percent, say, say_all, table
from .turns import board_and_rules_text, show_unseen, show_working

if TYPE_CHECKING:
    from ginnykub.app import AdvisedPosition, ScoredLine, TriedPlay

_WORTH = "Worth is what the kept tiles are likely to bring, against drawing new ones."


def show_scored_line(line: ScoredLine) -> None:
    say(f"The line scores {line.score}.", "bold")
    show_findings(line.findings, where=False)
    show_working(line.working)
    for sentence in (*line.assumptions, *line.rules):
        say(sentence)


def show_tried_play(tried: TriedPlay) -> None:
    scored = tried.scored
    say(f"The turn scores {scored.score}.", "bold")
    show_findings(scored.findings, where=False)
    show_working(scored.working)
    for assumption in scored.assumptions:
        say(assumption)
    say()
    show_board(tried.diagram)
    say(board_and_rules_text(tried.board, tried.rules))


def show_advice(advised: AdvisedPosition) -> None:
    from ginnykub.reporting.review_words import error_of  # `--help` does not need the library.

    from .decision import OPTIONS_LEGEND, show_comparison, show_lines

    advice, best = advised.advice, advised.advice.options[0]
    keeping = f", keeping {best.kept}" if best.kept else ""
    say(f"Best: {best.play}{f' for {best.score}' if best.tiles else ''}{keeping}", "bold")
    say(advice.reason + (" This is proven." if advice.certainty == "proven" else ""))
    say()
    worth = () if best.worth is None else (">Worth",)
    table(
        ("", "Option", ">Score", "Keeps", *worth, ">Final margin", ">Error", ">Win"),
        (
            (
                rank, o.play, o.score, o.kept or "nothing",
                *(() if o.worth is None else (f"{round(o.worth):+}",)),
                f"{o.margin:+.1f}", error_of(o), percent(o.win_chance),
            )
            for rank, o in enumerate(advice.options, 1)
        ),
    )  # fmt: skip
    say(f"{_WORTH} {OPTIONS_LEGEND}" if worth else OPTIONS_LEGEND, "dim")
    if advice.comparison:
        show_comparison(advice.comparison)
    reasons = (f"{rank}: {o.reason}" for rank, o in enumerate(advice.options, 1) if o.reason)
    say_all("The other options", reasons)
    show_lines(advice.options)
    say_all("Assumed", advice.assumptions)
    say()
    show_unseen(advice.unseen)
    say("\nThe board after the best turn" if best.tiles else "\nThe board", "bold")
    show_board(advised.diagram)
    say(Text.assemble("Your rack before the turn: ", rack_text(advice.rack)))
    say(board_and_rules_text(advised.board, advised.rules))
