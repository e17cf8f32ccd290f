"""One turn, and how the game stands."""

from collections.abc import Iterable, Mapping, Sequence

from ginnykub.audit.score_sheet import LineWorking
from ginnykub.game.game import face_down
from ginnykub.game.judge import Verdict

from .output import say


def show_working(working: Iterable[LineWorking]) -> None:
    for line in working:
        say(f"  {line.line:<12} {line.sum}" + (f"   {line.bonuses}" if line.bonuses else ""))


def turn_line(verdict: Verdict, players: Sequence[str], hide_swap: bool = False) -> str:
    action = face_down(verdict.turn.action) if hide_swap else verdict.turn.action
    score = "" if action.kind in ("swap", "pass") else f" = {verdict.score}"
    return f"{verdict.number}. {players[verdict.turn.seat]} {action}{score}"


def show_totals(totals: Mapping[str, int], box: int | None) -> None:
    parts = [f"{name} {total}" for name, total in totals.items()]
    say("   ".join(parts + [f"Box {box}"] * (box is not None)), "bold")
