"""A position: the tiles on a board, and the sections that they form."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ginnykub.rules.board import Board
from ginnykub.rules.house import HouseRules
from ginnykub.rules.squares import SIDES, Square, square_name
from ginnykub.rules.tiles import Tile

Placements = Mapping[Square, Tile]
Section = Square  # a section is known by one of its squares


class BoardPosition(NamedTuple):
    board: Board
    rules: HouseRules
    tiles: Placements = {}
    sections: Mapping[Square, Section] = {}

    def sections_beside(self, squares: Iterable[Square]) -> set[Section]:
        sections = self.sections
        return {sections[s + side] for s in squares for side in SIDES if s + side in sections}

    def starts_in(self, section: Section) -> list[Square]:
        """The start squares that a section covers."""
        return sorted(start for start in self.board.starts if self.sections.get(start) == section)

    def with_group(self, group: Placements, touched: set[Section]) -> "BoardPosition":
        """The position after laying tiles that form one section with the `touched` sections."""
        section = min(touched) if touched else min(group)
        sections = self.sections
        if len(touched) > 1:
            sections = {s: section if old in touched else old for s, old in sections.items()}
        sections = {**sections, **dict.fromkeys(group, section)}
        return BoardPosition(self.board, self.rules, {**self.tiles, **group}, sections)

    def with_tiles(self, placements: Placements) -> "BoardPosition":
        """The position with these tiles added, legal or not. Any with no free square is dropped."""
        position = self
        for square, tile in placements.items():
            if square in self.board.colours and square not in self.tiles:
                position = position.with_group({square: tile}, position.sections_beside([square]))
        return position


def by_name(placements: Placements) -> dict[str, str]:
    """Tiles by the names of their squares, in reading order: `{"H8": "5H"}`."""
    return {square_name(square): placements[square].text for square in sorted(placements)}
