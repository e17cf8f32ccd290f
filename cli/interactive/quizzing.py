"""The questions of a quiz."""

from ginnykub import IllegalTurnError, RecordError
from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.practice import Question, grade_answer
from ginnykub.analysis.results import TurnReview
from ginnykub.audit.score_sheet import by_player
from ginnykub.records.typed_notation import read_turn

from ..prompting import Prompter
from ..show.board import rack_text, show_board
from ..show.output import say
from ..show.review import show_turn_review
from ..show.turns import show_totals


def ask_all(questions: list[Question]) -> list[TurnReview]:
    prompter, answers = Prompter(), []
    for number, question in enumerate(questions, 1):
        game, _, turn, sight = question
        say(
            f"\n{number} of {len(questions)}: {game.title}, turn {turn.turn}, {turn.player}", "bold"
        )
        show_board(sight.position)
        show_totals(by_player(game.heading.players, sight.totals), sight.box)
        say(rack_text(sight.rack))
        answer = _answer(question, prompter)
        if answer is None:
            break
        show_turn_review(answer)
        say(f"In the game: {turn.played} ({turn.grade}).")
        answers.append(answer)
    if questions:
        say(f"\n{sum(a.grade not in FAULTS for a in answers)} of {len(answers)} were best or good.")
    else:
        say("There is no mistake to practise. Play or import a game with its racks.")
    return answers


def _answer(question: Question, prompter: Prompter) -> TurnReview | None:
    words = ["across", "down", "swap", "skip", "quit", *(t.text for t in question.view.rack)]
    while (line := prompter.line("Your turn, or 'skip'> ", words)) is not None:
        try:
            return (
                question.turn
                if line.casefold() == "skip"
                else grade_answer(question, read_turn(line)[1])
            )
        except (IllegalTurnError, RecordError) as error:
            say(f"Refused: {error}", "red")
    return None
