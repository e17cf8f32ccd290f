"""Describes the result of a reconstruction in sentences for the user."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from enum import Enum

from ginnykub.messages import Message
from ginnykub.reconstruction.results import Explanation, Reconstruction
from ginnykub.rules.house import HOUSE_RULES

_MOST_LIKELY = 3
_NO_PROOF = (
    "That does not prove that the scores are right. Even one wrong score can go unnoticed, if the "
    "same tiles would have given it in another order of play."
)


class TurnTag(Enum):
    """A warning about a rebuilt turn. Its value is the words that are shown beside the turn."""

    SUSPECT = "score may be wrong"
    LIKELY = "likely slip, not proven"
    UNCERTAIN = "tiles not certain"


def verdict_of(
    found: Reconstruction, rules_on: Collection[str] = (), remembered: Sequence[str] = ()
) -> list[str]:
    """Return the conclusions of a reconstruction, starting with whether the scores fit.

    `rules_on` names the house rules that the game was rebuilt with, and `remembered` has the
    recollections that it took as true, in words.
    """
    headline, *scores = _scores(found, rules_on)
    taken = [Message("This takes it as true that ", each, ".") for each in remembered]
    if taken and not found.fits:
        taken.append(Message("A mistaken recollection can make a true sheet look wrong."))
    lines = [headline, *taken, *scores, *_other_explanations(found), *_limits(found)]
    return [*lines, *found.board_doubts, *found.notices]


def blames_scores(found: Reconstruction) -> bool:
    """Return whether a score may be called wrong, as no house rule or mistyped tile is at fault."""
    return not (found.rules_that_fit or found.board_doubts)


def tags_of(found: Reconstruction) -> dict[int, TurnTag]:
    """Return the most serious warning about each turn that has one, by turn number."""
    tags = {turn.turn: TurnTag.UNCERTAIN for turn in found.turns if not turn.certain}
    if blames_scores(found):
        tags |= dict.fromkeys(found.likely[:_MOST_LIKELY], TurnTag.LIKELY)
        tags |= dict.fromkeys(set(found.suspects) - set(found.likely), TurnTag.SUSPECT)
    return tags


def remarks_on(explanation: Explanation, decisions: Mapping[int, int]) -> dict[int, list[str]]:
    """Return what each wrong turn's slip looks like, and any decision on it, by turn number."""
    remarks = {}
    for turn, slip in zip(explanation.turns, explanation.looks_like, strict=True):
        remarks[turn.turn] = [f"It looks like {slip}."] if slip else []
        if (award := decisions.get(turn.turn)) is not None:
            remarks[turn.turn].append(
                f"The table decided that this turn counts {award}, and that still holds if its "
                "written score is corrected."
            )
    return remarks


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
        yield f"The scores of {turns} may be wrong. The board does not show which of them are."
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
