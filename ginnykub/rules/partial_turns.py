"""Suggestions for a turn that is being entered one tile at a time.

They say which cards could lie on a square, and which square is likely to be next. They are only
suggestions, and the referee still judges whatever is laid.
"""

from collections.abc import Iterator

from ginnykub.rules.lines import SHORTEST, cards_beside, kind_of, line_through
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.squares import ACROSS, DOWN, Direction, Square
from ginnykub.rules.tiles import CARDS, Tile

_READING_ORDER = (ACROSS, DOWN, -ACROSS, -DOWN)


class PartialTurn:
    """A partly entered turn. `laid` has its tiles in the order in which they were entered."""

    def __init__(self, before: BoardPosition, laid: Placements) -> None:
        self._before, self._laid = before, laid
        self._tiles = {**before.tiles, **laid}

    def cards_for(self, square: Square) -> set[Tile]:
        """Return the cards that could become part of a meld or a run on this square."""
        tiles = self._tiles
        if not self._is_open(square):
            return set()
        if any(square + side in tiles for side in _READING_ORDER):
            return self._fitting(square, tiles)
        cards: set[Tile] = set()
        if square not in self._before.board.starts:
            for side in _READING_ORDER:
                if square + 2 * side in tiles and self._is_open(square + side):
                    for middle in self._fitting(square + side, tiles):
                        cards |= self._fitting(square, {**tiles, square + side: middle})
        return cards or (set(CARDS) if any(self._ways_to_a_start(square)) else set())

    def next_square(self) -> Square | None:
        """Return the likeliest square for the next tile, or None if no line can be continued."""
        return next((square for square in self._likely_squares() if self.cards_for(square)), None)

    def is_unfinished(self) -> bool:
        """Return whether any new tile is still alone or in a line of two."""
        lines = lines_through(self._laid, self._tiles)
        return any(len(line) < SHORTEST for line in lines) or not all(
            any(square in line for line in lines) for square in self._laid
        )

    def _likely_squares(self) -> Iterator[Square]:
        if not self._laid:
            return
        *_, last = self._laid
        lines = lines_through(self._laid, self._tiles)
        if not any(last in line for line in lines):
            yield from (last + side for side in _READING_ORDER if last + 2 * side in self._tiles)
            yield from (last + side for side in self._ways_to_a_start(last))
            yield from (last + side for side in _READING_ORDER)
        for line in sorted(lines, key=lambda line: (len(line) >= SHORTEST, last not in line)):
            ends = (line[-1] + line.step, line[0] - line.step)
            if len(line) < SHORTEST:
                yield from ends
            elif last in line:
                yield from reversed(ends) if last == line[0] else ends

    def _ways_to_a_start(self, square: Square) -> Iterator[Direction]:
        """Yield each direction in which a line of three from here covers a free start square."""
        board = self._before.board
        free = board.starts.difference(self._before.tiles) if self._before.tiles else {board.centre}
        for side in _READING_ORDER:
            if any(square + distance * side in free for distance in range(SHORTEST)):
                yield side

    def _is_open(self, square: Square) -> bool:
        """Return whether a square is empty, and a tile there would not link two start squares."""
        board, touched = self._before.board, self._before.sections_beside([square])
        is_empty = square in board.colours and square not in self._tiles
        return is_empty and len(touched) + (square in board.starts) <= 1

    def _fitting(self, square: Square, tiles: Placements) -> set[Tile]:
        """Return the cards that fit both the row and the column through this square."""
        cards, wraps = set(CARDS), self._before.rules.ace_wraps
        for direction in (ACROSS, DOWN):
            line = line_through(square, direction, tiles)
            if len(line) >= SHORTEST:
                cards = {c for c in cards if kind_of(tuple(tiles.get(s, c) for s in line), wraps)}
            elif len(line) > 1:
                has_room = any(map(self._is_open, (line[0] - direction, line[-1] + direction)))
                other = tiles[line[0] if line[0] != square else line[1]]
                cards &= cards_beside(other) if has_room else set()
        return cards
