"""Prints the review of a whole game: its turns, the notable ones, and each player's summary."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from rich.text import Text

from ginnykub.app import FAULTS, NOTABLE_CHANCE_LOST
from ginnykub.reporting.review_words import grade_name, parts_of

from .decision import headline
from .output import Cell, counted, percent, say, say_all, table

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
            f"\nOn {counted(partial, 'turn')} the rack is not wholly known. Only the known tiles "
            "could be compared, so the loss may be greater than is shown. Such a turn is never "
            "graded best or good, though its tiles may be in the best place. Its chance of winning "
            "is an average over the racks that the player may have had."
        )
    say()
    _show_players(review.players)
    _show_split(review)


def _show_turns(turns: Sequence[TurnReview]) -> None:
    table(
        (">Turn", "Player", "Played", ">Score", ">Top", ">Loss", "Grade", ">Win", ">Draw"),
        (
            (
                t.turn, t.player, t.played, t.score,
                t.top_score if t.rack_known and t.top_score >= t.score else None,
                _bounded(t.loss, t.at_least) if t.loss >= 0.5 else "",
                Text(_grade(t), "red" if t.grade in FAULTS else ""),
                percent(t.win_chance), _signed(t.luck),
            )
            for t in turns
        ),
    )  # fmt: skip
    if any(turn.certainty == "proven" for turn in turns):
        say("* proven by the exact ending; the rest are estimated", "dim")
    if any(turn.rack_deduced for turn in turns):
        say("† the rack was not recorded, and is deduced from the rest of the game", "dim")
    if any(turn.placement == "depends" for turn in turns):
        say("unclear place: another place may be better, depending on the unknown tiles", "dim")
    if any(turn.at_least for turn in turns):
        say("≥ at least: the loss may be greater", "dim")
    unjudged = (t for t in turns if t.grade == "unjudged" and (t.rack_known or not t.options))
    for reason in dict.fromkeys(turn.reason for turn in unjudged if turn.reason):
        say(f"unjudged: {reason}", "dim")


def _gains(turn: TurnReview) -> list[str]:
    """Return a line that splits up what the better turn gains, or no line if none was compared."""
    if not turn.comparison:
        return []
    *parts, (_, gap) = parts_of(turn.comparison)
    return [f"{gap} = " + ", ".join(f"{name.lower()} {points}" for name, points in parts)]


def _show_players(players: Sequence[PlayerReview]) -> None:
    columns: dict[str, list[Cell]] = {"Player": [p.player for p in players]}
    if any(p.accuracy is not None for p in players):
        columns[">Accuracy"] = [percent(p.accuracy) for p in players]
        columns[">Unforced"] = [p.unforced_turns for p in players]
    if any(p.placement is not None for p in players):
        columns[">Placement"] = [percent(p.placement) for p in players]
        columns[">Placed"] = [p.placed_turns for p in players]
    columns[">Loss"] = [_total(p.loss, p.at_least) for p in players]
    columns[">Points left"] = [_total(p.points_left, p.at_least) for p in players]
    columns[">Deciding turn"] = [p.deciding_turn for p in players]
    table(list(columns), zip(*columns.values(), strict=True))
    if ">Placement" in columns:
        say(
            "Placement is the share of plays whose tiles went to the best or a good place, among "
            "the plays that had a choice of place (Placed).",
            "dim",
        )


def _show_split(review: Review) -> None:
    if any(player.margin is not None for player in review.players):
        say()
        table(
            ("Player", ">Skill", ">Luck", ">Final margin"),
            (
                (p.player, _signed(p.skill), _signed(p.luck), _signed(p.margin))
                for p in review.players
            ),
        )
        say(
            "Skill is the best rival's loss minus the player's own loss. "
            "Luck is the rest of the margin.",
            "dim",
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
