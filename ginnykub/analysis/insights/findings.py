"""Choosing and wording the few findings with which a player's insights open."""

from collections.abc import Iterator, Sequence
from itertools import islice

from ginnykub.analysis.causes import CAUSES
from ginnykub.analysis.insights.results import Habit, Losses, Measure
from ginnykub.messages import counted

_MOST = 3
_WORTH_SAYING = 5  # in points a game; a smaller habit is not mentioned
_SCORING = {
    "points": "You score {own} points a turn, and the other players {others}",
    "tiles": "You lay {own} tiles a turn, and the other players {others}",
    "swaps": "You swap in {own} of your turns, and the other players in {others}",
    "bonus": "You get {own} of your points from bonus squares, and the other players {others}",
    "joker": "Your plays with a joker score {own} points, and the other players' {others}",
    "no joker": "Your plays without a joker score {own} points, and the other players' {others}",
    "reply": "The next player scores {own} points after your turns, and {others} after the others'",
    "last rack": "Your last rack costs {own} points, and the other players' {others}",
}


def findings_from(losses: Sequence[Losses], scoring: Sequence[Measure]) -> tuple[str, ...]:
    """Return at most three sentences, starting with what to work on and whether it gets better."""
    return tuple(islice(_candidates(losses, scoring), _MOST))


def _candidates(losses: Sequence[Losses], scoring: Sequence[Measure]) -> Iterator[str]:
    """Yield everything that is worth saying, with the most useful first."""
    for each in losses:
        if each.habits and each.habits[0].points_per_game >= _WORTH_SAYING:
            yield _about_habit(each, each.habits[0])
        else:
            none = f"No habit costs you as much as {_WORTH_SAYING} points a game"
            yield _with_basis(none, _games_of(each))
        if each.trend != "unclear":
            yield _with_basis(each.verdict.removesuffix("."), _games_of(each))
    for each in losses[:1]:
        rest = sorted(each.habits[1:], key=_excess, reverse=True)
        if rest and _excess(rest[0]) >= _WORTH_SAYING:
            yield _about_habit(each, rest[0])
    yield from (_about_scoring(measure) for measure in scoring if measure.stands_out)
    if losses and losses[0].trend == "unclear":
        yield _with_basis("It is too early to tell whether you are improving", _games_of(losses[0]))
    if not losses and not any(measure.stands_out for measure in scoring):
        yield from map(_about_scoring, scoring[:1])


def _excess(habit: Habit) -> float:
    """Return how much more a habit costs this player than it costs the others."""
    return habit.points_per_game - (habit.others or 0)


def _about_habit(losses: Losses, habit: Habit) -> str:
    text = f"{CAUSES[habit.cause].costs} {habit.points_per_game:,.0f} points a game"
    if habit.others is not None:
        text += f", {_against_the_others(habit.points_per_game, habit.others)}"
    return _with_basis(text, _games_of(losses))


def _against_the_others(own: float, others: float) -> str:
    """Compare two costs in words, using a multiple only where it is close to the truth."""
    multiples = {0.5: "half", 1: "about the same as", 2: "twice", 3: "three times", 4: "four times"}
    for multiple, words in multiples.items():
        if others >= 1 and abs(own / others / multiple - 1) <= 0.1:
            return f"{words} the other players' average"
    return f"against {others:.0f} for the other players"


def _about_scoring(measure: Measure) -> str:
    sentence = _SCORING[measure.key]
    if measure.others is None:
        sentence = sentence.partition(", and")[0]
    own, others = map(measure.text_of, (measure.value, measure.others))
    return _with_basis(sentence.format(own=own, others=others), counted(measure.games, "game"))


def _games_of(losses: Losses) -> str:
    return f"{counted(losses.games, 'game')} {losses.with_or_without}"


def _with_basis(sentence: str, games: str) -> str:
    return f"{sentence} (from {games})."
