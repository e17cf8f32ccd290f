"""What a reconstruction shows, in plain words."""

from collections.abc import Iterator, Sequence

from ginnykub.reconstruction.result import Reconstruction

_NO_PROOF = "A fit is not proof: the turns may have gone another way, with errors that cancel."


def verdict_of(found: Reconstruction) -> list[str]:
    lines = [*_scores(found), *_other_explanations(found), *_limits(found)]
    return [*lines, *found.board_doubts, *found.notices]


def _scores(found: Reconstruction) -> Iterator[str]:
    if found.fits:
        plays = [turn for turn in found.turns if turn.tiles]
        yield "Every score fits the board."
        certain = sum(turn.certain for turn in plays)
        yield f"{certain} of {len(plays)} plays are certain. {_NO_PROOF}"
        return
    if rules := found.rules_that_fit:
        yield f"Every score fits the board if the house rule {' or '.join(rules)} is switched."
        yield "That is another reading of the rules, and no sign of cheating or of a slip."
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
        rival = "If none was, and no more are wrong" if unless else "With no more than that"
        yield f"{rival}, it must be {turns}."
    elif not found.complete:
        yield f"It could be {turns}, or a turn that the search did not come to."
        return
    else:
        yield f"In doubt: {turns}. The board does not say which."
    if found.explanations and found.winner_changes == (False,):
        yield "The winner does not change."
    elif found.explanations and found.winner_changes == (True,):
        yield "The winner changes."
    elif found.explanations:
        yield "Whether the winner changes may depend on which explanation is true."


def _other_explanations(found: Reconstruction) -> Iterator[str]:
    if found.missing_turns and not found.rules_that_fit:
        places = sorted({each.after_turn for each in found.missing_turns})
        points = " or ".join(map(str, sorted({each.score for each in found.missing_turns})))
        where = f"after {_listed(places, 'or')}" if places != [0] else "before turn 1"
        yield f"Every score would fit if a turn of {points} was left off the sheet, {where}."


def _limits(found: Reconstruction) -> Iterator[str]:
    if not found.complete and not found.rules_that_fit:
        if found.fits or found.explanations:
            yield "The search stopped short. Other orders may fit as well, so no turn is certain."
        else:
            yield "The search stopped short, before it found any order."
    if found.untried:
        yield f"It could not finish trying {', or '.join(found.untried)}."


def _listed(numbers: Sequence[int], last: str = "and") -> str:
    if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{'one of ' if last == 'or' else ''}turns {numbers[0]} to {numbers[-1]}"
    *others, final = map(str, numbers)
    return f"turns {', '.join(others)} {last} {final}" if others else f"turn {final}"
