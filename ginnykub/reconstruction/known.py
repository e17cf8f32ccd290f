"""Works out what a record already says about a game, and checks it against the final board."""

from typing import NamedTuple

from ginnykub.errors import BadInputError
from ginnykub.game.auditor import audit_of
from ginnykub.game.judge import Judge
from ginnykub.game.record import UNKNOWN, Record, Turn
from ginnykub.reconstruction.puzzle import Clue
from ginnykub.reconstruction.shapes import Grid
from ginnykub.rules.plays import Play
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import Tile


class Recollection(NamedTuple):
    """Something that the players remember: these squares were covered on some of these turns."""

    squares: frozenset[Square]
    turns: frozenset[int]  # the numbers of one player's turns, or of one turn


class Known(NamedTuple):
    """A game's record, and its state just before the first turn whose play is unknown."""

    record: Record  # the record, with any previously inferred turns made unknown again
    judge: Judge  # the judge, having judged every turn before the first unknown one
    position: BoardPosition
    decisions: dict[int, int] = {}  # the scores that disputes have set, by turn number
    recollections: tuple[Recollection, ...] = ()

    @property
    def later_turns(self) -> tuple[Turn, ...]:
        """Return the turns from the first unknown one onwards, which the search must fit."""
        return self.record.turns[len(self.judge.verdicts) :]

    @property
    def wrong(self) -> list[int]:
        """Return the numbers of the already judged turns whose written score is wrong."""
        return [v.number for v in self.judge.verdicts if v.turn.claimed not in (None, v.score)]


def known_of(record: Record) -> Known:
    """Judge a record up to its first unknown turn.

    Raise `BadInputError` if one of those turns cannot lie on the board.
    """
    record = record.without_inferences()
    turns = record.turns
    count = next((at for at, turn in enumerate(turns) if turn.action == UNKNOWN), len(turns))
    judge = audit_of(Record(record.heading, turns[:count])).judge
    if judge.halted or not judge.position:
        number = len(judge.verdicts)
        raise BadInputError(
            f"The tiles of turn {number} cannot go where the record puts them. Correct it first."
        )
    return Known(record, judge, judge.position)


def with_known_tiles(tiles: Placements, known: Known) -> dict[Square, Tile]:
    """Return the final board with its unnamed jokers named wherever the record names them.

    Raise `BadInputError` if the record and the final board disagree about a tile.
    """
    plays = [play for turn in known.record.turns for play in turn.action.plays]
    written = {tile for play in (*plays, *known.record.heading.setup) for tile in play.tiles}
    named = dict(known.position.tiles)
    for number, turn in enumerate(known.later_turns, len(known.judge.verdicts) + 1):
        for play in turn.action.plays:
            named |= zip(_squares_of(play, tiles, number), play.tiles, strict=True)
    board = dict(tiles)
    for square, tile in named.items():
        there = tiles.get(square)
        is_assumed = tile.joker and tile not in written  # the referee chose its suit
        if there and not there.suit and there.could_be(tile) and not is_assumed:
            board[square] = tile
        elif not (there and (_is_same(tile, there) or (is_assumed and there.joker))):
            raise BadInputError(
                f"The record has {tile} at {square_name(square)}, but the final board has "
                f"{there or 'no tile'} there. Correct one of them."
            )
    return board


def clues_of(known: Known, tiles: Placements) -> list[Clue]:
    """Return what is known about each turn from the first unknown one onwards.

    Raise `BadInputError` if a recollection contradicts the board, the record or another one.
    """
    grid, clues = Grid(known.position.board), []
    laid_on = {square: {v.number} for v in known.judge.verdicts for square in v.new}
    laid_on = {square: laid_on.get(square, {0}) for square in known.position.tiles}
    later = set(range(len(known.judge.verdicts) + 1, len(known.record.turns) + 1))
    for squares, turns in known.recollections:
        for square in sorted(squares):
            laid_on[square] = laid_on.get(square, later if square in tiles else set()) & turns
            if not laid_on[square]:
                raise BadInputError(
                    f"What you remember about {square_name(square)} cannot be right. Either no "
                    "tile is there, or the record or another recollection puts it on another turn."
                )
    remembered = laid_on.keys() - known.position.tiles.keys()
    for number, turn in enumerate(known.later_turns, len(known.judge.verdicts) + 1):
        barred = grid.mask(s for s in remembered if number not in laid_on[s])
        if turn.action == UNKNOWN:
            clues.append(Clue(turn.claimed, ~barred))
            continue
        places = [
            pair
            for play in turn.action.plays
            for pair in zip(_squares_of(play, tiles, number), play.bracketed, strict=True)
        ]
        may_lay = grid.mask(square for square, is_old in places if not is_old)
        clues.append(Clue(turn.claimed, may_lay & ~barred, grid.mask(s for s, _ in places)))
    return clues


def _squares_of(play: Play, tiles: Placements, number: int) -> list[Square]:
    """Return the square of each of a play's tiles on the final board.

    The written play may skip tiles that were already there. Raise `BadInputError` if the board does
    not have its tiles.
    """
    squares, square = list[Square](), play.start
    for tile in play.tiles:
        while squares and square in tiles and not _is_same(tile, tiles[square]):
            square += play.direction
        if square not in tiles or not _is_same(tile, tiles[square]):
            raise BadInputError(
                f"Turn {number} has {tile} in a line from {square_name(play.start)}, but the final "
                "board does not. Correct one of them."
            )
        squares.append(square)
        square += play.direction
    return squares


def _is_same(one: Tile, other: Tile) -> bool:
    return one.could_be(other) or other.could_be(one)
