"""Prints the review of one decision: its options, what the best one gains, and any proof."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ginnykub.reporting import review_words as words

from .output import percent, say, table

if TYPE_CHECKING:
    from ginnykub.app import Advice, Comparison, Hint, TurnReview

OPTIONS_LEGEND = (
    "Final margin is the lead to expect over the best opponent at the end of the game, Error is "
    "how far out that may be, and Win is the chance of winning."
)


def headline(turn: TurnReview) -> str:
    return f"Turn {turn.turn}, {turn.player}: {words.grade_with_loss(turn)}"


def show_turn_review(turn: TurnReview) -> None:
    say(headline(turn), "bold")
    counts = f" Legal turns: {turn.legal_turns:,}. Top score: {turn.top_score}."
    say(turn.reason + (counts if turn.options and turn.rack_known else ""))
    _show_options(turn.options, turn.comparison, turn.played)
    if turn.options and not turn.rack_known:
        say("These figures are averages over the racks that the player may have had.", "dim")


def show_hint(hint: Hint) -> None:
    say(f"Best: {hint.options[0].play} ({hint.certainty})", "bold")
    if hint.reason:
        say(hint.reason)
    _show_options(hint.options, hint.comparison)


def show_comparison(comparison: Comparison) -> None:
    say(f"\nWhat {comparison.better} gains over {comparison.worse}:")
    parts = words.parts_of(comparison)
    table([f">{name}" for name, _ in parts], [[points for _, points in parts]])


def _show_options(
    options: Sequence[Advice], comparison: Comparison | None, played: str = ""
) -> None:
    if not options:
        return
    say()
    table(
        ("Option", ">Score", ">Final margin", ">Error", ">Win", ""),
        (
            (
                o.play, o.score, f"{o.margin:+.1f}", words.error_of(o), percent(o.win_chance),
                ", ".join(words.tags_of(o, played)),
            )
            for o in options
        ),
    )  # fmt: skip
    say(OPTIONS_LEGEND, "dim")
    if comparison:
        show_comparison(comparison)
    for option in options:
        if option.named and option.reason:
            say(f"\nTried: {option.play}", "bold")
            say(option.reason)
    show_lines(options, played)


def show_lines(options: Sequence[Advice], played: str = "") -> None:
    """Print the lines of best play to the end of the game, if the options have any."""
    for title, option in words.lines_of(options, played):
        say(f"\n{title}:")
        table(("Player", "Turn", ">Score"), ((t.player, t.play, t.score) for t in option.line))
