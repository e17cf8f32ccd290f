"""Prints one moment of a game's replay."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .board import rack_text, show_board
from .output import say
from .turns import show_end, show_totals, show_turn

if TYPE_CHECKING:
    from ginnykub.app import GameView


def show_replay(game: GameView, number: int | None) -> None:
    """Print the board and the totals after turn `number`, or at the end if that is None."""
    state = game.replay(number)
    moment = f"after turn {state.turn} of {len(game.turns)}" if state.turn else "the deal"
    moment = "the result" if number is None and game.is_result_alone else moment
    say(f"{game.name}: {moment}", "bold")
    show_board(game.diagram(state.turn))
    if state.turn:
        turn = game.turns[state.turn - 1]
        if turn.rack:
            say(rack_text(turn.sorted_rack))
        show_turn(turn)
        for line in (*(finding.message for finding in turn.findings), *turn.notes):
            say(f"  {line}")
    if state.turn and not state.board_known:
        say("The tiles of a turn were not recorded, so this is the last board that is known.")
    if uncertain := [str(at) for at, mark in state.marks.items() if mark == "uncertain"]:
        say(f"These turns are uncertain, and may have been different: {', '.join(uncertain)}.")
    show_totals(state.totals, state.box)
    if number is None:
        show_end(game)
