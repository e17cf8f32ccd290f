"""The warning that a verdict rests on our standard board, with the commands that change it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ginnykub.reporting.board_note import STANDARD_BOARD_WARNING

if TYPE_CHECKING:
    from ginnykub.app import CaseFile, ScoreSheet, Snapshot

STANDARD_BOARD_NOTE = f"{STANDARD_BOARD_WARNING} To enter your own, run 'ginnykub board new NAME'."


def board_note(of: ScoreSheet | CaseFile, game: Snapshot) -> str:
    """Return the warning and how to put the game on another board, or "" if none is needed."""
    if not of.assumes_standard_board:
        return ""
    if game.stored:
        return f"{STANDARD_BOARD_NOTE} Then run 'ginnykub amend {game.id} --board NAME'."
    return f"{STANDARD_BOARD_NOTE} Then put 'Board: NAME' in the record, or make it your default."
