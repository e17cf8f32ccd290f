"""Manages the user's saved boards, and the default board and house rules."""

import os
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from ginnykub.app.access import Jobs
from ginnykub.archive import settings
from ginnykub.archive.settings import Defaults
from ginnykub.errors import BadInputError
from ginnykub.records.boards.layouts import (
    BoardFacts,
    board_facts,
    mirrored,
    read_layout,
    read_layout_file,
    read_row,
)
from ginnykub.rules.board import COLOURS, Board

__all__ = [
    "BoardFacts",
    "BoardJobs",
    "SavedBoards",
    "layout_from_colours",
    "layout_from_rows",
    "read_row",
]


@dataclass(frozen=True)
class SavedBoards:
    """The names of the available boards, and the user's default board and house rules."""

    boards: tuple[str, ...]
    default: Defaults


class BoardJobs(Jobs):
    """The jobs that read, check and save boards.

    A `source` is a saved board's name, a layout with rows separated by "/", or a path if the app
    may use files.
    """

    def facts(self, source: str) -> BoardFacts:
        """Read a board, and return its size, its counts of squares and any that are asymmetric."""
        return board_facts(self._read(source))

    def saved(self) -> SavedBoards:
        return SavedBoards(tuple(settings.board_names()), settings.defaults())

    def is_assumed(self, board: str | None) -> bool:
        """Return whether the standard board is used only because the user has chosen none."""
        return not board and settings.defaults().board == "standard"

    def usual_rules(self) -> tuple[str, ...]:
        """Return the names of the user's default house rules."""
        return settings.board_and_rules("standard", None)[1].names

    def check_name(self, name: str, replace: bool = False) -> None:
        """Raise an error if `save` would refuse this name, before the user types in a board."""
        settings.savable_name(name, replace)

    def save(self, name: str, source: str, replace: bool = False) -> tuple[str, BoardFacts]:
        """Save a board, and return the name that it was saved under with the board's facts."""
        board = self._read(source)
        return settings.save_board(name, board, replace), board_facts(board)

    def delete(self, name: str) -> SavedBoards:
        """Delete a saved board. If it was the default, the standard board takes its place."""
        settings.delete_board(name)
        return self.saved()

    def set_defaults(self, board: str | None = None, rules: str | None = None) -> SavedBoards:
        settings.save_defaults(board, rules)
        return self.saved()

    def _read(self, source: str) -> Board:
        if self._access.use_files and (os.path.isfile(source) or source.lower().endswith(".txt")):
            return read_layout_file(Path(source))
        return settings.read_board(source)


def layout_from_rows(rows: list[str], mirror: bool = False) -> str:
    """Check a board's rows, and return its layout.

    With `mirror`, the rows go down only to the middle one, and the rest are their reflection.
    """
    return read_layout("/".join(mirrored(rows) if mirror else rows)).layout


def layout_from_colours(rows: Sequence[Sequence[str]]) -> str:
    """Check a board that is given as rows of a `Diagram`'s colour names, and return its layout."""
    letters = {colour: letter for letter, colour in COLOURS.items()}
    if (centres := sum(row.count("centre") for row in rows)) != 1:
        raise BadInputError(f"A board needs exactly one centre, and this has {centres}.")
    return layout_from_rows(["".join(letters.get(colour, "?") for colour in row) for row in rows])
