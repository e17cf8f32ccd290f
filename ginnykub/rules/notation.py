"""Writing and parsing plays in the program's own exact notation.

The looser spellings that people type are parsed in the `records` package.
"""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from ginnykub.rules.lines import Line, line_through
from ginnykub.rules.plays import Play, lay, lines_through
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.squares import (
    ACROSS,
    DIRECTION_NAMES,
    DIRECTIONS,
    Direction,
    Square,
    square_from,
    square_name,
)
from ginnykub.rules.tiles import TILES


def play_text(play: Play) -> str:
    words = [tile.text for tile in play.tiles]
    if any(play.bracketed):
        pairs = zip(words, play.bracketed, strict=True)
        words = [f"({word})" if bracketed else word for word, bracketed in pairs]
    tiles = " ".join(words).replace(") (", " ")  # neighbours share one pair of brackets
    return f"{square_name(play.start)} {DIRECTION_NAMES[play.direction]} {tiles}"


def plays_text(plays: Iterable[Play]) -> str:
    return "; ".join(map(play_text, plays))


@lru_cache(maxsize=256)
def plays_from(text: str) -> tuple[Play, ...]:
    """Parse a text that `plays_text` wrote."""
    if not text:
        return ()
    plays = []
    for part in text.split("; "):
        start, direction, *words = part.split()
        if "(" in part:
            tiles, bracketed = (
                tuple([TILES[word.strip("()")] for word in words]),
                _bracket_flags(words),
            )
        else:
            tiles, bracketed = tuple([TILES[word] for word in words]), (False,) * len(words)
        plays.append(Play(square_from(start), DIRECTIONS[direction], tiles, bracketed))
    return tuple(plays)


def _bracket_flags(words: list[str]) -> tuple[bool, ...]:
    """Return a flag for each word that says whether it is inside brackets."""
    flags, is_open = [], False
    for word in words:
        is_open = is_open or word[0] == "("
        flags.append(is_open)
        is_open = is_open and word[-1] != ")"
    return tuple(flags)


def plays_for(position: BoardPosition, new: Placements) -> tuple[Play, ...]:
    """Split the tiles of a legal turn into a few long plays, ordered so that each is legal.

    Raise `ValueError` if there is no such order.
    """
    plays = _legal_order(position, new, set())
    if plays is None:
        raise ValueError(f"no legal plays lay {new}")
    return plays


def plays_laying(position: BoardPosition, new: Placements) -> tuple[Play, ...]:
    """Split tiles on empty squares into plays, even if they do not make a legal turn.

    If the plays cannot all be legal, the legal ones come first.
    """
    if (plays := _legal_order(position, new, set())) is not None:
        return plays
    groups = sorted(_groups(position, new), key=lambda pair: -len(pair[1]))
    legal = [pair for pair in groups if not lay(position, pair[1]).breach]
    direction, group = next(iter(legal + groups), (ACROSS, {min(new): new[min(new)]}))
    after = position.with_tiles(group)
    rest = {square: tile for square, tile in new.items() if square not in group}
    first = _play_of(line_through(min(group), direction, after.tiles), after, group)
    return (first, *plays_laying(after, rest))


def plays_showing(tiles: Placements) -> tuple[Play, ...]:
    """Return plays that describe all the tiles on a board, row by row, for a `Setup:` header."""
    plays = []
    for square in sorted(tiles):
        if square - ACROSS not in tiles:
            row = tuple(tiles[s] for s in line_through(square, ACROSS, tiles))
            plays.append(Play(square, ACROSS, row, bracketed=(False,) * len(row)))
    return tuple(plays)


def _legal_order(
    position: BoardPosition, new: Placements, hopeless: set[frozenset[Square]]
) -> tuple[Play, ...] | None:
    """Return legal plays that lay all of `new`, trying the longest first, or None if none do.

    `hopeless` collects the sets of remaining squares that have already failed.
    """
    if not new:
        return ()
    if frozenset(new) in hopeless:
        return None
    for direction, group in sorted(_groups(position, new), key=lambda pair: -len(pair[1])):
        made = lay(position, group)
        if made.breach:
            continue
        left = {square: tile for square, tile in new.items() if square not in group}
        if (rest := _legal_order(made.after, left, hopeless)) is not None:
            line = line_through(min(group), direction, made.after.tiles)
            return (_play_of(line if len(line) > 1 else made.lines[0], made.after, group), *rest)
    hopeless.add(frozenset(new))
    return None


def _play_of(line: Line, after: BoardPosition, group: Placements) -> Play:
    tiles = tuple(after.tiles[square] for square in line)
    return Play(line[0], line.step, tiles, tuple(square not in group for square in line))


def _groups(position: BoardPosition, new: Placements) -> Iterator[tuple[Direction, Placements]]:
    """Yield each group of new tiles that could be one play, in one line with no gap."""
    for line in lines_through(new, {**position.tiles, **new}):
        squares = [square for square in line if square in new]
        for first in range(len(squares)):
            for last in range(first, len(squares)):
                yield line.step, {square: new[square] for square in squares[first : last + 1]}
