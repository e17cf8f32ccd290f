"""The score of a turn, line by line, and the value of a rack at the end of the game."""

from collections.abc import Iterable
from itertools import pairwise
from math import prod
from typing import NamedTuple

from ginnykub.rules.board import BLUE, CENTRE, GREEN, RED, START, YELLOW
from ginnykub.rules.house import HouseRules
from ginnykub.rules.lines import Kind, Line, kind_of
from ginnykub.rules.position import BoardPosition, Placements
from ginnykub.rules.squares import Square
from ginnykub.rules.tiles import ACE, KING, TILES, Tile, Tiles

TILE_FACTORS = {YELLOW: 2, GREEN: 3}
_LINE_FACTORS = {RED: 2, BLUE: 3}
_WITH_STARTS = {**_LINE_FACTORS, START: _LINE_FACTORS[RED], CENTRE: _LINE_FACTORS[RED]}


class LineScore(NamedTuple):
    """How one line's score is calculated. An illegal line has no `kind` and scores nothing."""

    line: Line
    kind: Kind | None
    tiles: Tiles
    values: list[int]
    tile_bonuses: dict[Square, int]  # yellow and green squares covered in this turn
    line_bonuses: dict[Square, int]  # red and blue squares covered in this turn
    is_new: bool
    points: int  # the line's value before red and blue squares multiply it
    multipliers: dict[Square, int]  # the red and blue squares that do multiply this line

    @property
    def factor(self) -> int:
        return prod(self.multipliers.values())

    @property
    def score(self) -> int:
        return self.points * self.factor if self.multipliers else self.points


Working = list[LineScore]  # the calculation of a turn's score, with an item for each line


def line_factors(rules: HouseRules) -> dict[str, int]:
    """Return the factor by which each colour of square multiplies a new line."""
    return _LINE_FACTORS if rules.plain_starts else _WITH_STARTS


def value_of(tile: Tile, kind: Kind | None) -> int:
    """Return a tile's value in a run, in a meld or, if `kind` is None, on a rack."""
    if tile.joker:
        return 0
    if tile.rank == ACE and kind != "run":
        return 15
    return tile.rank if tile.rank < 10 else 10


_KINDS: tuple[Kind, ...] = ("meld", "run")
_VALUES = {kind: {tile: value_of(tile, kind) for tile in TILES.values()} for kind in _KINDS}


def rack_value(rack: Iterable[Tile]) -> int:
    return sum(value_of(tile, None) for tile in rack)


def score_line(after: BoardPosition, new: Placements, line: Line) -> LineScore:
    """Score one line of the position `after` a turn that laid the tiles `new`."""
    tiles = tuple(map(after.tiles.__getitem__, line))
    kind = kind_of(tiles, after.rules.ace_wraps)
    if not kind:
        return LineScore(
            line,
            kind=None,
            tiles=tiles,
            values=[0] * len(line),
            tile_bonuses={},
            line_bonuses={},
            is_new=False,
            points=0,
            multipliers={},
        )
    values = list(map(_VALUES[kind].__getitem__, tiles))
    if after.rules.high_ace and kind == "run":
        for first, second in pairwise(range(len(tiles))):
            for ace, king in ((first, second), (second, first)):
                if (tiles[ace].rank, tiles[king].rank) == (ACE, KING):
                    values[ace] = value_of(tiles[ace], None)
    points = sum(values)
    factors = line_factors(after.rules)
    tile_bonuses, line_bonuses = {}, {}
    is_new, follows_old = True, False
    for square, value in zip(line, values, strict=True):
        if square not in new:
            is_new = is_new and not follows_old  # two old tiles side by side were a line already
            follows_old = True
            continue
        follows_old = False
        colour = after.board.colours[square]
        if colour in TILE_FACTORS:
            tile_bonuses[square] = TILE_FACTORS[colour]
            points += value * (TILE_FACTORS[colour] - 1)
        elif colour in factors:
            line_bonuses[square] = factors[colour]
    multipliers = line_bonuses if is_new or after.rules.old_line_bonus else {}
    return LineScore(
        line, kind, tiles, values, tile_bonuses, line_bonuses, is_new, points, multipliers
    )


def score_turn(after: BoardPosition, new: Placements, lines: Iterable[Line]) -> Working:
    """Score a turn line by line, given each line that gained a tile, at its final length."""
    working = [score_line(after, new, line) for line in lines]
    if not after.rules.whole_turn_bonus:
        return working
    shared = {square: factor for line in working for square, factor in line.multipliers.items()}
    return [line._replace(multipliers=shared) if line.kind else line for line in working]


def total(working: Working) -> int:
    return sum([line.score for line in working])
