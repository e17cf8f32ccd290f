"""One turn, and how the game stands."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import TYPE_CHECKING

from .output import say

if TYPE_CHECKING:
    from ginnykub.app.game_view import TurnView
    from ginnykub.app.results import LineWorking


def show_turn(turn: TurnView) -> None:
    say(f"{turn.number}. {turn.text}")


def show_working(working: Iterable[LineWorking]) -> None:
    for line in working:
        say(f"  {line.line:<12} {line.sum}" + (f"   {line.bonuses}" if line.bonuses else ""))


def show_totals(totals: Mapping[str, int], box: int | None) -> None:
    parts = [f"{name} {total}" for name, total in totals.items()]
    if box is not None:
        parts.append(f"Box {box}")
    say("   ".join(parts), "bold")


def board_and_rules_text(board: str, rules: Sequence[str]) -> str:
    return f"Board: {board}. House rules: {', '.join(rules) or 'none'}."
