"""Describes the result of a reconstruction in sentences for the user."""

from collections.abc import Collection, Iterator, Sequence

from ginnykub.reconstruction.results import Reconstruction
from ginnykub.rules.house import HOUSE_RULES

_MOST_LIKELY = 3
_NO_PROOF = (
    "That does not prove that the scores are right. Even one wrong score can go unnoticed, if the "
    "same tiles would have given it in another order of play."
)


def verdict_of(found: Reconstruction, rules_on: Collection[str] = ()) -> list[str]:
    """Return the conclusions of a reconstruction, starting with whether the scores fit.

    `rules_on` names the house rules that the game was rebuilt with.
    """
    lines = [*_scores(found, rules_on), *_other_explanations(found), *_limits(found)]
    return [*lines, *found.board_doubts, *found.notices]


def _scores(found: Reconstruction, rules_on: Collection[str]) -> Iterator[str]:
    """Yield the sentences that say whether the scores fit, and if not, which may be wrong."""
    if found.fits:
        plays = [turn for turn in found.turns if turn.tiles]
        yield "Every score fits the board."
        certain = sum(turn.certain for turn in plays)
        yield _NO_PROOF
        yield f"If every score is right, {certain} of the {len(plays)} plays are certain."
        return
    if rules := found.rules_that_fit:
        changes = " or ".join(
            f"{'without' if r in rules_on else 'with'} the house rule {r}" for r in rules
        )
        yield f"Every score fits the board if the game was played {changes}."
        yield from (f"{rule}: {HOUSE_RULES[rule]}" for rule in rules)
        yield "That is another way to read the rules, and not a sign of cheating or of a mistake."
        return
    if not found.wrong_at_least:
        yield "It is not known whether the scores fit the board."
        yield from _likely(found)
        return
    if found.board_doubts:
        yield "The scores do not fit the board, but the board may be mistyped. Check that first."
        return
    if found.complete and not found.explanations:
        yield "The turns on the sheet cannot have laid all these tiles. Are some turns missing?"
        return
    scores = "one score is" if found.wrong_at_least == 1 else f"{found.wrong_at_least} scores are"
    unless = ", unless a turn was left off the sheet" if found.missing_turns else ""
    yield f"The scores do not fit the board. At least {scores} wrong{unless}."
    if not found.complete:
        yield from _likely(found)
        return
    if not found.suspects:
        return
    turns = _listed(found.suspects)
    if len(found.suspects) == found.wrong_at_least:
        condition = "If no turn was left off and" if unless else "If"
        which = "it is the score" if found.wrong_at_least == 1 else "they are the scores"
        yield f"{condition} only {scores} wrong, {which} of {turns}."
    else:
        yield f"The scores of {turns} are in doubt. The board does not show which are wrong."
    if found.explanations and found.winner_changes == (False,):
        yield "Correcting the sheet does not change the winner."
    elif found.explanations and found.winner_changes == (True,):
        yield "Correcting the sheet changes the winner."
    elif found.explanations:
        yield "Whether the winner changes may depend on which explanation is true."
    yield "A play is certain only on the assumption that no more scores are wrong than this."


def _likely(found: Reconstruction) -> Iterator[str]:
    """Yield a sentence about the likeliest wrong turns of a search that did not finish."""
    if found.likely:
        first, *others = found.likely[:_MOST_LIKELY]
        then = f", and then {' and '.join(f'turn {number}' for number in others)}" * bool(others)
        yield (
            f"The likeliest wrong score is that of turn {first}{then}. This is not proven: it "
            "could be a turn that the search did not reach."
        )


def _other_explanations(found: Reconstruction) -> Iterator[str]:
    """Yield a sentence about a turn that may have been left off the sheet, if there is one."""
    if found.missing_turns and not found.rules_that_fit:
        places = sorted({each.after_turn for each in found.missing_turns})
        points = " or ".join(map(str, sorted({each.score for each in found.missing_turns})))
        where = f"after {_listed(places, 'or')}" if places != [0] else "before turn 1"
        yield f"Every score would fit if a turn worth {points} was left off the sheet, {where}."


def _limits(found: Reconstruction) -> Iterator[str]:
    """Yield the sentences that say what the search did not have the budget to finish."""
    if not found.complete and not found.rules_that_fit:
        if found.fits or found.explanations:
            yield (
                "The search reached its limit. The game may have gone another way that fits as "
                "well, so no turn is certain."
            )
        else:
            yield "The search reached its limit before it found any way to lay these tiles."
    if found.untried:
        yield (
            f"The search could not finish checking whether {', or '.join(found.untried)} would "
            "explain the scores."
        )


def _listed(numbers: Sequence[int], last: str = "and") -> str:
    """Return turn numbers as a phrase, such as "turns 2, 5 and 7", with `last` before the last."""
    if len(numbers) > 3 and numbers[-1] - numbers[0] == len(numbers) - 1:
        return f"{'one of ' if last == 'or' else ''}turns {numbers[0]} to {numbers[-1]}"
    *others, final = map(str, numbers)
    return f"turns {', '.join(others)} {last} {final}" if others else f"turn {final}"
