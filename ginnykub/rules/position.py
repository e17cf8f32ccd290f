"""A position: the tiles on a board, and the sections that they form."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ginnykub.rules.board import Board
from ginnykub.rules.house import HouseRules
from ginnykub.rules.squares import SIDES, Square, square_name
from ginnykub.rules.tiles import Tile

Placements = Mapping[Square, Tile]
Section = Square  # a section is identified by one of its squares


class BoardPosition(NamedTuple):
    """The tiles on a board and the section that each belongs to, with the game's house rules."""

    board: Board
    rules: HouseRules
    tiles: Placements = {}
    sections: Mapping[Square, Section] = {}

    def sections_beside(self, squares: Iterable[Square]) -> set[Section]:
        sections = self.sections
        return {sections[s + side] for s in squares for side in SIDES if s + side in sections}

    def starts_in(self, section: Section) -> list[Square]:
        """Return the start squares that a section covers."""
        return sorted(start for start in self.board.starts if self.sections.get(start) == section)

    def with_group(self, group: Placements, touched: set[Section]) -> "BoardPosition":
        """Return the position after adding tiles that form one section with the `touched` ones."""
        section = min(touched) if touched else min(group)
        sections = self.sections
        if len(touched) > 1:
            sections = {s: section if old in touched else old for s, old in sections.items()}
        sections = {**sections, **dict.fromkeys(group, section)}
        return BoardPosition(self.board, self.rules, {**self.tiles, **group}, sections)

    def with_tiles(self, placements: Placements) -> "BoardPosition":
        """Return the position with these tiles added, without checking the rules.

        A tile is left out if its square is taken or off the board.
        """
        position = self
        for square, tile in placements.items():
            if square in self.board.colours and square not in self.tiles:
                position = position.with_group({square: tile}, position.sections_beside([square]))
        return position


def by_name(placements: Placements) -> dict[str, str]:
    """Return tiles as text by the names of their squares, in reading order: `{"H8": "5H"}`."""
    return {square_name(square): placements[square].text for square in sorted(placements)}
