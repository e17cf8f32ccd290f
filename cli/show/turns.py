"""Prints single turns and the players' totals."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from .output import say

if TYPE_CHECKING:
    from ginnykub.app import GameView, LineWorking, TurnView


def show_turn(turn: TurnView) -> None:
    say(f"{turn.number}. {turn.text}")


def show_working(working: Iterable[LineWorking]) -> None:
    """Print how each line of a turn was scored."""
    for line in working:
        say(f"  {line.line:<12} {line.sum}" + (f"   {line.bonuses}" if line.bonuses else ""))


def show_totals(totals: Mapping[str, int], box: int | None) -> None:
    parts = [_totals_text(totals)]
    if box is not None:
        parts.append(f"Box {box}")
    say("   ".join(parts), "bold")


def show_unseen(unseen: str) -> None:
    """Print the tiles that a player has not seen, with a line for each suit."""
    from ginnykub.reporting.unseen import unseen_rows, unseen_title  # `--help` does not need them.

    say(unseen_title(unseen), "bold")
    for row in unseen_rows(unseen):
        say(f"  {' '.join(row)}")


def show_other_counts(game: GameView) -> None:
    """Print the totals with the table's decisions, and the table's own count.

    Each is printed only where it differs from the totals by the rules, which come just before.
    """
    if game.decided_totals not in (game.totals, game.table_totals):
        say(f"With the table's decisions: {_totals_text(game.decided_totals)}")
    if game.table_totals != game.totals or game.decided_totals != game.totals:
        say(f"By the table's own count: {_totals_text(game.table_totals)}", "yellow")


def show_end(game: GameView) -> None:
    """Print the remarks on how a game ended, which follow the last totals of a replay."""
    if game.is_result_alone:
        say("Only the result of this game was recorded.")
    elif game.is_over and not any(game.end.rack_values if game.end else ()) and game.provisional:
        say("The game is over. Its last racks are not known, so the result is provisional.")
    elif game.finished:
        say("The game is over, and the last racks have been taken off the totals.")
    show_other_counts(game)


def _totals_text(totals: Mapping[str, int]) -> str:
    return "   ".join(f"{name} {total}" for name, total in totals.items())


def board_and_rules_text(board: str, rules: Sequence[str]) -> str:
    return f"Board: {board}. House rules: {', '.join(rules) or 'none'}."
