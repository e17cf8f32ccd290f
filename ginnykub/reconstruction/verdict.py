"""Describes the result of a reconstruction in sentences for the user."""

from collections.abc import Iterator, Sequence

from ginnykub.reconstruction.result import Reconstruction

_NO_PROOF = "A fit is not proof: the turns may have gone another way, with errors that cancel."


def verdict_of(found: Reconstruction) -> list[str]:
    """Return the conclusions of a reconstruction, starting with whether the scores fit."""
    lines = [*_scores(found), *_other_explanations(found), *_limits(found)]
    return [*lines, *found.board_doubts, *found.notices]


def _scores(found: Reconstruction) -> Iterator[str]:
    """Yield the sentences that say whether the scores fit, and if not, which may be wrong."""
    if found.fits:
        plays = [turn for turn in found.turns if turn.tiles]
        yield "Every score fits the board."
        certain = sum(turn.certain for turn in plays)
        yield f"{certain} of {len(plays)} plays are certain. {_NO_PROOF}"
        return
    if rules := found.rules_that_fit:
        yield f"Every score fits the board if the house rule {' or '.join(rules)} is switched."
        yield "That is another reading of the rules, and no sign of cheating or of a mistake."
        return
    if not found.wrong_at_least:
        yield "It is not known whether the scores fit the board."
        return
    if found.board_doubts:
        yield "The scores do not fit the board, but it may be mistyped. Check that first."
        return
    if found.complete and not found.explanations:
        yield "No order of the sheet's turns can lay all these tiles. Are turns missing?"
        return
    scores = "one score is" if found.wrong_at_least == 1 else f"{found.wrong_at_least} scores are"
    unless = ", unless a turn was left off the sheet" if found.missing_turns else ""
    yield f"The scores do not fit the board. At least {scores} wrong{unless}."
    if not found.suspects:
        return
    turns = _listed(found.suspects)
    if len(found.suspects) == found.wrong_at_least and found.complete:
        condition = "If no turn was left off and" if unless else "If"
        which = "it is the score" if found.wrong_at_least == 1 else "they are the scores"
        yield f"{condition} only {scores} wrong, {which} of {turns}."
    elif not found.complete:
        yield f"It could be {turns}, or a turn that the search did not reach."
        return
    else:
        yield f"The scores of {turns} are in doubt. The board does not show which are wrong."
    if found.explanations and found.winner_changes == (False,):
        yield "The winner does not change."
    elif found.explanations and found.winner_changes == (True,):
        yield "The winner changes."
    elif found.explanations:
        yield "Whether the winner changes may depend on which explanation is true."


def _other_explanations(found: Reconstruction) -> Iterator[str]:
    """Yield a sentence about a turn that may have been left off the sheet, if there is one."""
    if found.missing_turns and not found.rules_that_fit:
        places = sorted({each.after_turn for each in found.missing_turns})
        points = " or ".join(map(str, sorted({each.score for each in found.missing_turns})))
        where = f"after {_listed(places, 'or')}" if places != [0] else "before turn 1"
        yield f"Every score would fit if a turn of {points} was left off the sheet, {where}."


def _limits(found: Reconstruction) -> Iterator[str]:
    """Yield the sentences that say what the search did not have the budget to finish."""
    if not found.complete and not found.rules_that_fit:
        if found.fits or found.explanations:
            yield "The search stopped short. Other orders may fit as well, so no turn is certain."
        else:
            yield "The search stopped short, before it found any order."
    if found.untried:
        yield f"It could not finish trying {', or '.join(found.untried)}."


def _listed(numbers: Sequence[int], last: str = "and") -> str:
    """Return turn numbers as a phrase, such as "turns 2, 5 and 7", with `last` before the last."""
    if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{'one of ' if last == 'or' else ''}turns {numbers[0]} to {numbers[-1]}"
    *others, final = map(str, numbers)
    return f"turns {', '.join(others)} {last} {final}" if others else f"turn {final}"
