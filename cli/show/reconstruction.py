"""Prints what a reconstruction found."""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING

from rich.text import Text

from .output import say, table_by_columns, unless_repeated
from .turns import board_and_rules_text, show_working

if TYPE_CHECKING:
    from ginnykub.app import Explanation, Proposal, Rebuilt

_MOST_IN_FULL = 6  # later explanations get one line each
# The style and the meaning of each `TurnTag`, by its name.
_TAGS = {
    "SUSPECT": ("bold red", "the written score is wrong in at least one explanation."),
    "LIKELY": ("yellow", "the search did not finish, and this is one of its best guesses."),
    "UNCERTAIN": ("dim", "the player may have laid other tiles on this turn."),
}


def show_reconstruction(rebuilt: Rebuilt, board_note: str = "") -> None:
    """Print the verdict, then the explanations, and then every turn."""
    result = rebuilt.result
    headline, *rest = rebuilt.verdict
    say(headline, "bold")
    for line in rest:
        say(line)
    if not result.complete and not result.rules_that_fit:
        say("A larger --budget, such as 4, searches longer and needs more memory.", "dim")
    say(board_and_rules_text(rebuilt.board, rebuilt.rules))
    if board_note:
        say(board_note, "yellow")
    _show_explanations(rebuilt)
    if any(turn.tiles for turn in result.turns):
        say()
        _show_turns(rebuilt)


def show_choices(rebuilt: Rebuilt, first: int = 1) -> None:
    """Print one line for each explanation from number `first` on."""
    for number, explanation in enumerate(rebuilt.explanations[first - 1 :], first):
        slips = "; ".join(
            f"turn {turn.turn}, {turn.player}, scores {turn.score}, not {turn.claimed}"
            for turn in explanation.turns
        )
        say(f"{number}{_proof(rebuilt)}: {slips}. Then {explanation.outcome}.")


def choice_summary(rebuilt: Rebuilt, number: int, proposal: Proposal) -> list[str]:
    """Return what choosing an explanation changes, without a line for every turn that it stores."""
    after = proposal.after
    return [
        f"\nWith explanation {number}{_proof(rebuilt)}:",
        *(
            f"The written score of turn {turn.turn} goes from {turn.claimed} to {turn.score}."
            for turn in rebuilt.explanations[number - 1].turns
        ),
        *replace(proposal.changes, events=(), turns=()).lines(),
        f"{after.totals_text}: {after.outcome}.",
    ]


def _proof(rebuilt: Rebuilt) -> str:
    return "" if rebuilt.result.complete else " (not proven)"


def _show_turns(rebuilt: Rebuilt) -> None:
    turns, tags = rebuilt.result.turns, rebuilt.tags
    scores = [turn.score for turn in turns]
    cells = {number: Text(tag.value, _TAGS[tag.name][0]) for number, tag in tags.items()}
    table_by_columns(
        {
            ">Turn": [turn.turn for turn in turns],
            "Player": [turn.player for turn in turns],
            "Play": [turn.play for turn in turns],
            ">Written": unless_repeated([turn.claimed for turn in turns], scores),
            ">Score": scores,
            "": [cells.get(turn.turn) for turn in turns],
        }
    )
    for tag in dict.fromkeys(tags.values()):
        say(f"{tag.value}: {_TAGS[tag.name][1]}", "dim")


def _show_explanations(rebuilt: Rebuilt) -> None:
    explanations, count = rebuilt.explanations, rebuilt.result.explanation_count
    for number, explanation in enumerate(explanations[:_MOST_IN_FULL], 1):
        is_only = count == 1 and rebuilt.result.complete
        title = "The explanation" if is_only else f"Explanation {number} of {count}"
        say(f"\n{title}{_proof(rebuilt)}", "bold")
        _show_explanation(rebuilt, explanation)
    if len(explanations) > _MOST_IN_FULL:
        say("\nFurther explanations", "bold")
        show_choices(rebuilt, _MOST_IN_FULL + 1)
        if more := count - len(explanations):
            say(f"The less likely explanations ({more}) are not listed.")


def _show_explanation(rebuilt: Rebuilt, explanation: Explanation) -> None:
    remarks = rebuilt.remarks_on(explanation)
    for turn in explanation.turns:
        scores = f"scores {turn.score}, not {turn.claimed}"
        say(f"Turn {turn.turn}, {turn.player}: {turn.play} {scores}.")
        show_working(turn.working)
        for remark in remarks[turn.turn]:
            say(remark)
    totals = ", ".join(f"{name} {total}" for name, total in explanation.totals.items())
    say(f"{totals}: {explanation.outcome}.")
