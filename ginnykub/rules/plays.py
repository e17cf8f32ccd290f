"""One play: where its tiles land, and whether it is legal."""

from typing import NamedTuple

from ginnykub.rules.breaches import CANNOT_LIE, Breach
from ginnykub.rules.lines import LONGEST_RUN, Line, is_run, kind_of, line_name, line_through
from ginnykub.rules.position import Placements, Position, Section
from ginnykub.rules.squares import ACROSS, DOWN, Direction, Square, square_name
from ginnykub.rules.tiles import Tiles, tiles_text


class Play(NamedTuple):
    """A play as it is written: the square of its first tile, its direction, and its tiles."""

    start: Square
    direction: Direction
    tiles: Tiles
    bracketed: tuple[bool, ...]  # for each tile, whether it is said to be on the board already


class PlayResult(NamedTuple):
    """What came of a play."""

    after: Position
    new: Placements
    lines: list[Line]  # every line through a new tile
    breach: Breach | None


def squares_of(play: Play, covered: Placements) -> list[Square]:
    """The square that each written tile means.

    An unbracketed tile that meets a covered square is the tile there, if it is the same card.
    Otherwise it moves on to the next empty square, except at the play's first square.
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


def make_play(position: Position, play: Play) -> PlayResult:
    """Lay a play as written. An illegal one stays on the board, if it can lie there at all."""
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
            found = there.text if there else "no tile"
            message = f"You count on {tile} at {square_name(square)}, but {found} lies there."
            suit_alone = there and there.joker and there.rank == tile.rank
            misnamed = Breach(
                "wrong-tile", message, "ruling" if suit_alone else "published", (square,)
            )
    if not new:
        message = f"All those tiles lie at {square_name(play.start)} already: you lay nothing."
        return PlayResult(position, {}, [], Breach("square-taken", message, squares=tuple(squares)))
    if not misnamed:
        return lay(position, new)
    made = lay(position, new)
    if made.breach and made.breach.code in CANNOT_LIE:
        return made
    # Whatever else is wrong follows from the misnamed tile, which may even leave a gap.
    return PlayResult(position.with_tiles(new), new, made.lines, misnamed)


def lay(position: Position, new: Placements) -> PlayResult:
    """Lay tiles in one row or column with no gap, and find the first condition that fails."""
    if breach := _without_room(position, new):
        return PlayResult(position, {}, [], breach)
    touched = position.sections_beside(new)
    after = position.with_group(new, touched)
    lines = lines_through(new, after.tiles)
    breach = _badly_placed(position, new, touched) or _bad_line(after, new, lines)
    return PlayResult(after, new, lines, breach)


def lines_through(new: Placements, covered: Placements) -> list[Line]:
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


def _without_room(position: Position, new: Placements) -> Breach | None:
    for square, tile in new.items():
        if square not in position.board.colours:
            message = f"Your {tile} would lie at {square_name(square)}, off the board."
            return Breach("off-board", message, squares=(square,))
    for square, tile in new.items():
        if square in position.tiles:
            there = position.tiles[square]
            message = f"Your {tile} cannot lie at {square_name(square)}: {there} is there."
            return Breach("square-taken", message, squares=(square,))
    return None


def _badly_placed(position: Position, new: Placements, touched: set[Section]) -> Breach | None:
    board = position.board
    starts = [] if board.starts.isdisjoint(new) else sorted(board.starts.intersection(new))
    if not position.tiles and board.centre not in new:
        message = (
            f"Your play is the first, so it must cover the centre, {square_name(board.centre)}."
        )
        return Breach("centre-first", message, squares=tuple(new))
    if not touched and not starts:
        message = "Your play touches no section and covers no free start square."
        return Breach("not-connected", message, squares=tuple(new))
    if len(touched) > 1:
        message = "Your play joins two sections, which must stay apart."
        return Breach("sections-join", message, squares=tuple(new))
    if starts and (len(starts) > 1 or any(map(position.starts_in, touched))):
        message = f"Your play puts a second start square, {square_name(starts[-1])}, in a section."
        return Breach("covers-start", message, squares=tuple(starts))
    return None


def _bad_line(after: Position, new: Placements, lines: list[Line]) -> Breach | None:
    if not lines:
        message = "Your tile lies alone. It must be part of a meld or a run."
        return Breach("bad-line", message, squares=tuple(new))
    for line in lines:
        tiles = tuple(map(after.tiles.__getitem__, line))
        if kind_of(tiles, after.rules.ace_wraps):
            continue
        if len(tiles) == 2:
            ruling = "a line of two is never legal"
        elif is_run(tiles, ace_wraps=True):
            ruling = "an ace is never in the middle of a run"
        elif is_run(tiles[:LONGEST_RUN], ace_wraps=True):
            ruling = f"a run has at most {LONGEST_RUN} tiles"
        else:
            ruling = ""
        why = ruling or "that is neither a meld nor a run"
        message = f"Your play makes {tiles_text(tiles)} at {line_name(line)}, and {why}."
        return Breach("bad-line", message, "ruling" if ruling else "published", tuple(line))
    return None
