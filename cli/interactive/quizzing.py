"""The prompt at which the questions of a quiz are answered."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ginnykub.app import FAULTS, App, QuizQuestion
from ginnykub.errors import IllegalTurnError, RecordError
from ginnykub.reporting.review_words import grade_with_loss

from ..prompting import Prompter
from ..show.board import rack_text, show_board
from ..show.decision import show_turn_review
from ..show.output import say
from ..show.turns import show_totals

if TYPE_CHECKING:
    from ginnykub.app import TurnReview


def ask_all(app: App, questions: list[QuizQuestion]) -> list[TurnReview]:
    """Ask each question until the player quits, and return the review of each answer.

    A question that was skipped gives the review of the turn that was played in the game.
    """
    prompter, answers, tried = Prompter(), [], []
    for number, question in enumerate(questions, 1):
        turn = question.played
        where = f"{question.title}, turn {turn.turn}, {turn.player}"
        say(f"\n{number} of {len(questions)}: {where}", "bold")
        show_board(question.diagram)
        show_totals(question.totals, question.box)
        say(rack_text(question.rack))
        if not turn.rack_known:
            say("Only these tiles of the rack are known. Find the best place for them.", "dim")
        elif turn.rack_deduced:
            say("This rack is deduced from the rest of the game.", "dim")
        answer = _answer(app, question, prompter)
        if answer is None:
            break
        show_turn_review(answer)
        say(f"\nIn the game: {turn.played}: {grade_with_loss(turn)}.")
        if answer.played != turn.played:
            say(turn.reason)
        answers.append(answer)
        tried += [] if answer is turn else [answer]
    if questions:
        say(f"\n{_tally(tried, skipped=len(answers) - len(tried))}")
    return answers


def _tally(answers: list[TurnReview], skipped: int) -> str:
    judged = [a for a in answers if a.grade != "unjudged" or a.placement in ("best", "good")]
    tally = f"{sum(a.grade not in FAULTS for a in judged)} of {len(judged)} were best or good."
    if unjudged := len(answers) - len(judged):
        tally += f" In {unjudged} more, the rack was only partly known and no fault was found."
    return f"{tally} {skipped} skipped." if skipped else tally


def _answer(app: App, question: QuizQuestion, prompter: Prompter) -> TurnReview | None:
    """Prompt until a legal turn or `skip` is typed, and return its review, or None at `quit`."""
    words = ["across", "down", "swap", "skip", "quit", *question.rack.split()]
    while (line := prompter.line("Your turn, or 'skip'> ", words)) is not None:
        if line.casefold() == "skip":
            return question.played
        try:
            return app.quizzes.grade(question, line)
        except (IllegalTurnError, RecordError) as error:
            say(f"Refused: {error}", "red")
    return None
