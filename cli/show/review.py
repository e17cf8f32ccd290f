"""Prints the review of a whole game: its turns, the notable ones, and each player's summary."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from ginnykub.app import FAULTS, NOTABLE_CHANCE_LOST
from ginnykub.reporting.review_words import LEGEND, grade_name, parts_of

from .decision import headline
from .output import Cell, counted, percent, say, say_all, table_by_columns, unless_repeated

if TYPE_CHECKING:
    from ginnykub.app import PlayerReview, Review, TurnReview

# A best turn is explained if it scored at least this many points less than the top score.
_NOTABLE_SACRIFICE = 10


def show_review(review: Review) -> None:
    if not review.turns:
        say("There is nothing to analyse: this game has no turns.")
        return
    _show_turns(review.turns)
    for turn in review.turns:
        if turn.grade in FAULTS or (turn.chance_lost or 0) >= NOTABLE_CHANCE_LOST:
            say_all(headline(turn), [f"Better: {turn.best}", turn.reason, *_gains(turn)])
        elif turn.grade == "best" and turn.top_score - turn.score >= _NOTABLE_SACRIFICE:
            say_all(headline(turn), [turn.reason, *_gains(turn)])
    if partial := sum(not turn.rack_known for turn in review.turns):
        say(
            f"\nThe whole rack is not known on {counted(partial, 'turn')}. Only the known tiles "
            "could be compared, so the loss may be greater than is shown. Such a turn is never "
            "graded best or good, but it may say how good a place its tiles were put in. Its "
            "chance of winning is an average over the racks that the player may have had."
        )
    say()
    _show_players(review.players)
    _show_split(review)


def _show_table(columns: Mapping[str, Sequence[Cell]]) -> None:
    """Print a table, and then what its columns mean."""
    for heading in table_by_columns(columns):
        if heading in LEGEND:
            say(f"{heading}: {LEGEND[heading]}", "dim")


def _show_turns(turns: Sequence[TurnReview]) -> None:
    scores = [t.score for t in turns]
    tops = [t.top_score if t.rack_known and t.top_score >= t.score else None for t in turns]
    _show_table(
        {
            ">Turn": [t.turn for t in turns],
            "Player": [t.player for t in turns],
            "Played": [t.played for t in turns],
            ">Score": scores,
            ">Top": unless_repeated(tops, scores),
            ">Loss": [_bounded(t.loss, t.at_least) if t.loss >= 0.5 else "" for t in turns],
            "Grade": [Text(_grade(t), "red" if t.grade in FAULTS else "") for t in turns],
            ">Win": [None if t.win_chance is None else percent(t.win_chance) for t in turns],
            ">Draw luck": [_signed(t.luck) for t in turns],
        }
    )
    if any(turn.certainty == "proven" for turn in turns):
        say(
            "* marks a grade that is proven by trying every ending. The others are estimates.",
            "dim",
        )
    if any(turn.rack_deduced for turn in turns):
        say(
            "† marks a rack that was not recorded, but is deduced from the rest of the game.", "dim"
        )
    if any(turn.placement == "depends" for turn in turns):
        say("unclear place: another place may be better, depending on the unknown tiles.", "dim")
    if any(turn.at_least for turn in turns):
        say("≥ means at least: the loss may be greater.", "dim")
    unjudged = (t for t in turns if t.grade == "unjudged" and (t.rack_known or not t.options))
    for reason in dict.fromkeys(turn.reason for turn in unjudged if turn.reason):
        say(f"unjudged: {reason}", "dim")


def _gains(turn: TurnReview) -> list[str]:
    """Return a line that splits up what the better turn gains, or no line if none was compared."""
    if not turn.comparison:
        return []
    *parts, (_, gap) = parts_of(turn.comparison)
    which = "The turn played" if turn.comparison.better == turn.played else "The better turn"
    listed = ", ".join(f"{name.lower()} {points}" for name, points in parts)
    return [f"{which} gains {gap} in all: {listed}."]


def _show_players(players: Sequence[PlayerReview]) -> None:
    _show_table(
        {
            "Player": [p.player for p in players],
            ">Accuracy": [_share(p.accuracy, p.unforced_turns) for p in players],
            ">Placement": [_share(p.placement, p.placed_turns) for p in players],
            ">Total loss": [_total(p.loss, p.at_least) for p in players],
            ">Points left": [_total(p.points_left, p.at_least) for p in players],
            ">Deciding turn": [p.deciding_turn for p in players],
        }
    )


def _share(share: float | None, among: int | None) -> str:
    return "" if share is None else f"{percent(share)} of {among}"


def _show_split(review: Review) -> None:
    players = review.players
    if any(player.margin is not None for player in players):
        say()
        _show_table(
            {
                "Player": [p.player for p in players],
                ">Skill": [_signed(p.skill) for p in players],
                ">Luck": [_signed(p.luck) for p in players],
                ">Final margin": [_signed(p.margin) for p in players],
            }
        )
    if review.split_note:
        say(review.split_note, "dim")


def _bounded(points: float, at_least: bool) -> str:
    return f"{'≥' if at_least else ''}{points:.0f}"


def _total(points: float | None, at_least: bool) -> str:
    """Format a total of points. It is "-" if it is unknown, or only known to be at least 0."""
    if points is None or (at_least and not round(points)):
        return "-"
    return f"{'at least ' if at_least else ''}{points:.0f}"


def _grade(turn: TurnReview) -> str:
    """Return a turn's grade, followed by the signs that the notes under the table explain."""
    return grade_name(turn) + "*" * (turn.certainty == "proven") + "†" * turn.rack_deduced


def _signed(points: float | None) -> str:
    return "" if points is None else f"{round(points):+d}"
