"""Building a board from a list of plays, which may repeat old tiles and come in any order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ginnykub.errors import RecordError
from ginnykub.records import limits
from ginnykub.records.formats.typed_notation import read_plays
from ginnykub.rules.board import Board
from ginnykub.rules.board_jokers import line_namings
from ginnykub.rules.plays import Play, squares_of
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import NAMED_JOKERS, Tile


class _TypedPlay(NamedTuple):
    line: int
    play: Play
    must_skip: bool = False  # the play was moved later, so it must skip a tile that is now there


class _Clash(Exception):
    """An error for two plays that put different tiles on one square, with their list indexes."""

    def __init__(self, message: str, earlier: int, later: int) -> None:
        super().__init__(message)
        self.earlier, self.later = earlier, later


def tiles_of_plays(lines: Mapping[int, str], name: str, board: Board) -> dict[Square, Tile]:
    """Return the tiles that the plays put on the board. `lines` maps line numbers to text.

    If two plays clash, the earlier one is tried again after the later one, since it may leave out a
    tile that the later one lays.
    """
    plays, problems = [], []
    for number, text in lines.items():
        try:
            found = read_plays(text.rstrip("."), limits.BOARD_PLAYS)
            plays += [_TypedPlay(number, play) for play in found]
        except RecordError as error:
            problems.append(f"{name}:{number}: {error}".replace("; or 'swap', 'pass' or '?'", ""))
    if len(plays) > limits.BOARD_PLAYS:
        problems.append(f"{name}: there are {len(plays)} plays; the limit is {limits.BOARD_PLAYS}.")
    if problems:
        raise RecordError("\n".join(problems))
    first_clash = ""
    while True:
        try:
            return _lay_plays(plays, name, board)
        except _Clash as clash:
            first_clash = first_clash or str(clash)
            if plays[clash.earlier].must_skip or plays[clash.later].must_skip:
                raise RecordError(first_clash) from None
            plays.insert(clash.later, plays.pop(clash.earlier)._replace(must_skip=True))
        except RecordError as error:
            raise RecordError(first_clash or str(error)) from None


def _lay_plays(plays: Sequence[_TypedPlay], name: str, board: Board) -> dict[Square, Tile]:
    tiles: dict[Square, Tile] = {}
    laid_by: dict[Square, int] = {}
    for index, (line, play, must_skip) in enumerate(plays):
        place = f"{name}:{line}"
        squares = _squares_for(play, tiles, place)
        if must_skip and squares == _consecutive_squares(play):
            raise _Clash("", index, index)
        for square, tile in zip(squares, play.tiles, strict=True):
            at = square_name(square)
            if square not in board.colours:
                raise RecordError(
                    f"{place}: {tile} would lie at {at}, off the board. "
                    "Check the play's square and direction."
                )
            earlier = laid_by.setdefault(square, index)
            there = tiles.get(square, tile)
            both, lays_it = _merged_tile(there, tile), play.bracketed == (False,)
            if not both or (lays_it and tile.joker != there.joker):
                message = (
                    f"{place}: this has {tile} at {at}, but line {plays[earlier].line} has "
                    f"{there} there. Correct one of the tiles, or a play's square."
                )
                raise _Clash(message, earlier, index)
            tiles[square] = both
    return tiles


def _consecutive_squares(play: Play) -> list[Square]:
    return [play.start + at * play.direction for at in range(len(play.tiles))]


def _squares_for(play: Play, tiles: Placements, place: str) -> list[Square]:
    """Return a play's squares, skipping covered ones only if that gives a possible line."""
    direct, skipping = _consecutive_squares(play), squares_of(play, tiles)
    if skipping == direct or not _is_possible_line(play, skipping, tiles):
        return direct
    if _is_possible_line(play, direct, tiles):
        at = next(one for one, other in zip(direct, skipping, strict=True) if one != other)
        raise RecordError(
            f"{place}: the joker at {square_name(at)} may be listed here as its card, or left out. "
            "Write it in this play as (*)."
        )
    return skipping


def _is_possible_line(play: Play, squares: Sequence[Square], tiles: Placements) -> bool:
    """Return whether a play on these squares agrees with the board and could be a legal line."""
    listed, line = dict(zip(squares, play.tiles, strict=True)), []
    for square in range(squares[0], squares[-1] + 1, play.direction):
        tile = listed.get(square) or tiles[square]
        if not (both := _merged_tile(tiles.get(square, tile), tile)):
            return False
        line.append(both)
    return len(line) < 3 or bool(line_namings(tuple(line), ace_wraps=True))


def _merged_tile(there: Tile, written: Tile) -> Tile | None:
    """Return the tile that both arguments can describe, or None if they conflict.

    A joker on the board may be written as just the card that it stands for.
    """
    if written.could_be(there):
        return written if written.joker and not there.joker else there
    if not there.suit and there.rank in (0, written.rank):
        return NAMED_JOKERS[written.card] if written.suit else written
    return None
