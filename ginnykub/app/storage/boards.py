"""The user's own boards, and the board and house rules for games that name none."""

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
    boards: tuple[str, ...]
    default: Defaults


class BoardJobs(Jobs):
    """A `source` is a saved board, rows separated by "/" or, where files are allowed, a file."""

    def facts(self, source: str) -> BoardFacts:
        return board_facts(self._read(source))

    def saved(self) -> SavedBoards:
        return SavedBoards(tuple(settings.board_names()), settings.defaults())

    def usual_rules(self) -> tuple[str, ...]:
        return settings.board_and_rules("standard", None)[1].names

    def check_name(self, name: str, replace: bool = False) -> None:
        """Refuse a name that `save` would, before the board is typed in."""
        settings.savable_name(name, replace)

    def save(self, name: str, source: str, replace: bool = False) -> tuple[str, BoardFacts]:
        """Returns the name as it is saved, and the board."""
        board = self._read(source)
        return settings.save_board(name, board, replace), board_facts(board)

    def set_defaults(self, board: str | None = None, rules: str | None = None) -> SavedBoards:
        settings.save_defaults(board, rules)
        return self.saved()

    def _read(self, source: str) -> Board:
        if self._access.use_files and (os.path.isfile(source) or source.lower().endswith(".txt")):
            return read_layout_file(Path(source))
        return settings.read_board(source)


def layout_from_rows(rows: list[str], mirror: bool = False) -> str:
    """A checked layout. With `mirror`, the rows go down only to the middle one."""
    return read_layout("/".join(mirrored(rows) if mirror else rows)).layout


def layout_from_colours(rows: Sequence[Sequence[str]]) -> str:
    """A checked layout, from each square's colour as a `Diagram` names it."""
    letters = {colour: letter for letter, colour in COLOURS.items()}
    if (centres := sum(row.count("centre") for row in rows)) != 1:
        raise BadInputError(f"A board needs exactly one centre, and this has {centres}.")
    return layout_from_rows(["".join(letters.get(colour, "?") for colour in row) for row in rows])
