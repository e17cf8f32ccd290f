"""Positions in the form that the board component shows."""

from typing import Any, NamedTuple

from ginnykub.game.judge import Verdict
from ginnykub.rules.board import COLOURS, Board
from ginnykub.rules.plays import squares_of
from ginnykub.rules.position import by_name
from ginnykub.rules.squares import Square, column_and_row, square_at, square_name

Picture = dict[str, Any]  # `colours` by row; `tiles` and `marks` by square
_MOST_BEYOND = 8  # rows or columns past the edge that are drawn, for tiles that lie there
_LAST_LETTER = 26


class StuckTile(NamedTuple):
    """One tile of a turn that cannot lie on the board."""

    square: Square
    tile: str
    is_off_board: bool
    in_the_way: str  # the tile that is there already

    @property
    def name(self) -> str:
        return square_name(self.square)


def colours_of(board: Board) -> list[list[str]]:
    return [[COLOURS[board.colours[square]] for square in row] for row in board.rows()]


def marks_of(verdict: Verdict) -> dict[str, str]:
    """The turn's own tiles, and the squares of any rule that it breaks."""
    marks = dict.fromkeys(by_name(verdict.new), "last")
    for breach in verdict.breaches:
        if breach.code != "wrong-score":
            marks |= dict.fromkeys(map(square_name, breach.squares), "fault")
    return marks


def stuck_tiles(verdict: Verdict) -> list[StuckTile]:
    """Where a turn that could not be laid would have had its tiles. Any other turn has none."""
    if not verdict.before or verdict.new:
        return []
    covered, stuck = dict(verdict.before.tiles), []
    for play in verdict.turn.action.plays:
        squares = squares_of(play, covered)
        lays_nothing = all(square in covered for square in squares)
        for square, tile, is_old in zip(squares, play.tiles, play.bracketed, strict=True):
            there = covered.get(square)
            if lays_nothing or not (is_old or (there and tile.could_be(there))):
                is_off_board = square not in verdict.before.board.colours
                stuck.append(
                    StuckTile(square, tile.text, is_off_board, there.text if there else "")
                )
                covered.setdefault(square, tile)
    return stuck


def picture_after(verdict: Verdict) -> Picture:
    """A turn that could not be laid is drawn as it was written, past the edge if need be."""
    assert verdict.after
    board, stuck = verdict.after.board, stuck_tiles(verdict)
    width, height = board.width, board.height
    tiles, marks = by_name(verdict.after.tiles), marks_of(verdict)
    for each in stuck:
        column, row = column_and_row(each.square)
        is_near = max(column - board.width, row - board.height) <= _MOST_BEYOND
        if is_near and column <= _LAST_LETTER:
            width, height = max(width, column), max(height, row)
        tiles.setdefault(each.name, each.tile)
        marks[each.name] = "fault" if each.is_off_board or each.in_the_way else "stuck"
    colours = [
        [
            COLOURS.get(board.colours.get(square_at(column, row), ""), "off")
            for column in range(1, width + 1)
        ]
        for row in range(1, height + 1)
    ]
    return {"colours": colours, "tiles": tiles, "marks": marks}
