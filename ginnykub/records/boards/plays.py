"""A board from a list of plays, which may repeat old tiles and come in any order."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from ginnykub.errors import RecordError
from ginnykub.records.formats.typed_notation import read_plays
from ginnykub.rules.board import Board
from ginnykub.rules.board_jokers import line_namings
from ginnykub.rules.plays import Play, squares_of
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import NAMED_JOKERS, Tile

_MOST_PLAYS = 400


class _Typed(NamedTuple):
    line: int
    play: Play
    must_skip: bool = False  # it was put off, as it may leave out a tile that a later play lays


class _Clash(Exception):
    """Two plays, by their places in the list, have different tiles on one square."""

    def __init__(self, message: str, earlier: int, later: int) -> None:
        super().__init__(message)
        self.earlier, self.later = earlier, later


def tiles_of_plays(lines: Mapping[int, str], name: str, board: Board) -> dict[Square, Tile]:
    plays, problems = [], []
    for number, text in lines.items():
        try:
            plays += [_Typed(number, play) for play in read_plays(text.rstrip("."), _MOST_PLAYS)]
        except RecordError as error:
            problems.append(f"{name}:{number}: {error}".replace("; or 'swap', 'pass' or '?'", ""))
    if len(plays) > _MOST_PLAYS:
        problems.append(f"{name}: there are {len(plays)} plays; the limit is {_MOST_PLAYS}.")
    if problems:
        raise RecordError("\n".join(problems))
    first_clash = ""
    while True:
        try:
            return _laid(plays, name, board)
        except _Clash as clash:
            first_clash = first_clash or str(clash)
            if plays[clash.earlier].must_skip or plays[clash.later].must_skip:
                raise RecordError(first_clash) from None
            plays.insert(clash.later, plays.pop(clash.earlier)._replace(must_skip=True))
        except RecordError as error:
            raise RecordError(first_clash or str(error)) from None


def _laid(plays: Sequence[_Typed], name: str, board: Board) -> dict[Square, Tile]:
    tiles: dict[Square, Tile] = {}
    laid_by: dict[Square, int] = {}
    for index, (line, play, must_skip) in enumerate(plays):
        place = f"{name}:{line}"
        squares = _squares(play, tiles, place)
        if must_skip and squares == _in_a_row(play):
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
            both, lays_it = _as_one(there, tile), play.bracketed == (False,)
            if not both or (lays_it and tile.joker != there.joker):
                message = (
                    f"{place}: this has {tile} at {at}, but line {plays[earlier].line} has "
                    f"{there} there. Correct one of the tiles, or a play's square."
                )
                raise _Clash(message, earlier, index)
            tiles[square] = both
    return tiles


def _in_a_row(play: Play) -> list[Square]:
    return [play.start + at * play.direction for at in range(len(play.tiles))]


def _squares(play: Play, tiles: Placements, place: str) -> list[Square]:
    """Old tiles are taken to be left out only if the play then makes sense."""
    direct, skipping = _in_a_row(play), squares_of(play, tiles)
    if skipping == direct or not _makes_sense(play, skipping, tiles):
        return direct
    if _makes_sense(play, direct, tiles):
        at = next(one for one, other in zip(direct, skipping, strict=True) if one != other)
        raise RecordError(
            f"{place}: the joker at {square_name(at)} may be listed here as its card, or left out. "
            "Write it in this play as (*)."
        )
    return skipping


def _makes_sense(play: Play, squares: Sequence[Square], tiles: Placements) -> bool:
    listed, line = dict(zip(squares, play.tiles, strict=True)), []
    for square in range(squares[0], squares[-1] + 1, play.direction):
        tile = listed.get(square) or tiles[square]
        if not (both := _as_one(tiles.get(square, tile), tile)):
            return False
        line.append(both)
    return len(line) < 3 or bool(line_namings(tuple(line), ace_wraps=True))


def _as_one(there: Tile, written: Tile) -> Tile | None:
    """The tile that both describe. A joker on the board may be called by its card alone."""
    if written.could_be(there):
        return written if written.joker and not there.joker else there
    if not there.suit and there.rank in (0, written.rank):
        return NAMED_JOKERS[written.card] if written.suit else written
    return None
