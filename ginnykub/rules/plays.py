"""A single play: the squares on which its tiles land, and whether it is legal."""

from functools import lru_cache
from typing import NamedTuple

from ginnykub.rules.breaches import UNPLACEABLE_CODES, Breach
from ginnykub.rules.lines import (
    LONGEST_RUN,
    SHORTEST,
    Line,
    is_run,
    kind_of,
    line_name,
    line_through,
)
from ginnykub.rules.position import BoardPosition, Placements, Section
from ginnykub.rules.squares import ACROSS, DOWN, Direction, Square, square_name
from ginnykub.rules.tiles import CARDS, SUITS, Tile, Tiles, tiles_text


class Play(NamedTuple):
    """A play as it is written: the square of its first tile, its direction, and its tiles."""

    start: Square
    direction: Direction
    tiles: Tiles
    bracketed: tuple[bool, ...]  # for each tile, whether it is written as already on the board


class PlayResult(NamedTuple):
    """The result of making a play: the new position, the tiles laid, and any broken rule."""

    after: BoardPosition
    new: Placements
    lines: list[Line]  # every line through a new tile
    breach: Breach | None


def squares_of(play: Play, covered: Placements) -> list[Square]:
    """Return the square of each tile that is written in a play.

    A play may leave out tiles that are already on the board. So when an unbracketed tile falls on a
    covered square, it refers to the tile there if that is the same card, and otherwise moves on to
    the next empty square. The first tile never moves.
    """
    squares: list[Square] = []
    square = play.start
    for tile, bracketed in zip(play.tiles, play.bracketed, strict=True):
        if square in covered and squares and not bracketed and not tile.could_be(covered[square]):
            while square in covered:
                square += play.direction
        squares.append(square)
        square += play.direction
    return squares


def make_play(position: BoardPosition, play: Play) -> PlayResult:
    """Make a play as it is written, and check it against the rules.

    The tiles of an illegal play stay on the board, unless a square is taken or off the board.
    """
    new = {}
    misnamed = None
    squares = squares_of(play, position.tiles)
    for square, tile, bracketed in zip(squares, play.tiles, play.bracketed, strict=True):
        there = position.tiles.get(square)
        if there and tile.could_be(there):
            continue
        if not bracketed:
            new[square] = tile
        elif not misnamed:
            misnamed = _wrong_tile(square, tile, there)
    if not new:
        facts = {"square": square_name(play.start)}
        rests_on = ("joker-stays",) if _replaces_a_joker(position, play, squares) else ()
        breach = Breach("square-taken", "nothing-laid", facts, rests_on, tuple(squares))
        return PlayResult(position, {}, [], breach)
    if not misnamed:
        return lay(position, new)
    result = lay(position, new)
    if result.breach and result.breach.code in UNPLACEABLE_CODES:
        return result
    # Whatever else is wrong follows from the misnamed tile, which may even leave a gap.
    return PlayResult(position.with_tiles(new), new, result.lines, misnamed)


def lay(position: BoardPosition, new: Placements) -> PlayResult:
    """Lay tiles and return the result, with the first rule that they break, if any.

    The tiles must be in one row or column, with no empty square between them.
    """
    if breach := _unplaceable(position, new):
        return PlayResult(position, {}, [], breach)
    touched = position.sections_beside(new)
    after = position.with_group(new, touched)
    lines = lines_through(new, after.tiles)
    breach = _badly_placed(position, new, touched) or _bad_line(after, new, lines)
    return PlayResult(after, new, lines, breach)


def lines_through(new: Placements, covered: Placements) -> list[Line]:
    """Return each line of two or more tiles, across or down, that contains a new tile."""
    lines: list[Line] = []
    for direction in (ACROSS, DOWN):
        line = range(0)
        for square in new:
            if square not in line and (
                square - direction in covered or square + direction in covered
            ):
                line = line_through(square, direction, covered)
                if line not in lines:
                    lines.append(line)
    return lines


def _replaces_a_joker(position: BoardPosition, play: Play, squares: list[Square]) -> bool:
    """Return whether a play tries to lay a real card on a square that holds a joker."""
    return any(
        not bracketed and not tile.joker and position.tiles[square].joker
        for square, tile, bracketed in zip(squares, play.tiles, play.bracketed, strict=True)
    )


def _wrong_tile(square: Square, written: Tile, there: Tile | None) -> Breach:
    facts = {
        "tile": written.text,
        "square": square_name(square),
        "there": there.text if there else "no tile",
    }
    only_the_suit = there and there.joker and there.rank == written.rank
    rests_on = ("joker-suit",) if only_the_suit else ()
    return Breach("wrong-tile", "wrong-tile", facts, rests_on, (square,))


def _unplaceable(position: BoardPosition, new: Placements) -> Breach | None:
    """Return a breach if a tile is off the board or on a square that is already taken."""
    for square, tile in new.items():
        if square not in position.board.colours:
            facts = {"tile": tile.text, "square": square_name(square)}
            return Breach("off-board", "off-board", facts, squares=(square,))
    for square, tile in new.items():
        if square in position.tiles:
            there = position.tiles[square]
            facts = {"tile": tile.text, "square": square_name(square), "there": there.text}
            return Breach("square-taken", "square-taken", facts, squares=(square,))
    return None


def _badly_placed(position: BoardPosition, new: Placements, touched: set[Section]) -> Breach | None:
    """Return a breach if the tiles break a rule about the centre, start squares or sections."""
    board = position.board
    starts = [] if board.starts.isdisjoint(new) else sorted(board.starts.intersection(new))
    if not position.tiles and board.centre not in new:
        facts = {"square": square_name(board.centre)}
        return Breach("centre-first", "centre-first", facts, squares=tuple(new))
    if not touched and not starts:
        return Breach("not-connected", "not-connected", squares=tuple(new))
    if len(touched) > 1:
        return Breach("sections-join", "sections-join", squares=tuple(new))
    if starts and (len(starts) > 1 or any(map(position.starts_in, touched))):
        facts = {"square": square_name(starts[-1])}
        return Breach("covers-start", "covers-start", facts, squares=tuple(starts))
    return None


def _bad_line(after: BoardPosition, new: Placements, lines: list[Line]) -> Breach | None:
    """Return a breach if a new tile is in no line, or in a line that is not a meld or a run.

    A line that breaks a published rule is reported in preference to one that only a ruling forbids.
    """
    if not lines:
        return Breach("bad-line", "lone-tile", squares=tuple(new))
    first = None
    for line in lines:
        tiles = tuple(map(after.tiles.__getitem__, line))
        if kind_of(tiles, after.rules.ace_wraps):
            continue
        why, rests_on = what_is_wrong(tiles)
        facts = {"tiles": tiles_text(tiles), "line": line_name(line), "why": why}
        breach = Breach("bad-line", "bad-line", facts, rests_on, tuple(line))
        if not rests_on:
            return breach
        first = first or breach
    return first


@lru_cache(maxsize=1 << 12)
def what_is_wrong(tiles: Tiles) -> tuple[str, tuple[str, ...]]:
    """Return why these tiles are not a meld or a run, and the ruling that says so, if any."""
    if len(tiles) == 2:
        return "a line of two is never legal", ("no-pairs",)
    if is_run(tiles, ace_wraps=True):
        return "an ace is never in the middle of a run", ("ace-at-end",)
    if all(is_run(tiles[at : at + SHORTEST], True) for at in range(len(tiles) - 2)):
        return f"a run has at most {LONGEST_RUN} tiles", ("longest-run",)
    if _fits_but_for_jokers_suits(tiles):
        return "a joker has the suit that was named for it", ("joker-suit",)
    return "that is neither a meld nor a run", ()


def _fits_but_for_jokers_suits(tiles: Tiles) -> bool:
    """Return whether these tiles would be a meld or a run if their jokers named other suits."""
    suits = [tile.suit for tile in tiles if not tile.joker]
    if len(suits) == len(tiles) or not all(tile.suit for tile in tiles):
        return False
    if len({tile.rank for tile in tiles}) == 1:
        return len(set(suits)) == len(suits) and len(tiles) <= len(SUITS)
    in_one_suit = tuple(CARDS[tile.rank - 1] for tile in tiles)
    return len(set(suits)) <= 1 and is_run(in_one_suit, ace_wraps=False)
