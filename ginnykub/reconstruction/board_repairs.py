"""The small changes to a mistyped board that might mend it, and what each does mend."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import NamedTuple

from ginnykub.reconstruction.board_symptoms import (
    BoardSetting,
    Symptom,
    groups_of,
    names_of,
    symptoms_of,
)
from ginnykub.rules.board_jokers import line_namings
from ginnykub.rules.lines import line_name, line_through
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import ACROSS, DOWN, SIDES, Square, column_and_row, square_name
from ginnykub.rules.tiles import CARDS, JOKER, Tile

HOUSE_RULE, LIKELY, LESS_LIKELY = range(3)
_MOST_SEARCHED = 24  # symptoms; a board with more is tried only in other places as a whole
_STEPS = {-ACROSS: "left", ACROSS: "right", -DOWN: "up", DOWN: "down"}
_DIAGONALS = {
    down + across: f"{_STEPS[down]} and one {_STEPS[across]}"
    for down in (-DOWN, DOWN)
    for across in (-ACROSS, ACROSS)
}
_OF_GROUPS = ("no-start", "two-starts")


class Repair(NamedTuple):
    """In words it is `text`, followed by the `card` if it has one."""

    text: str
    tiles: Placements  # the board after it
    rank: int = LIKELY
    card: str = ""
    came_from: Mapping[Square, Square] = {}  # for the tiles that it moves


def repairs_of(
    tiles: Placements, table: BoardSetting, symptoms: Sequence[Symptom]
) -> Iterator[tuple[Repair, set[Symptom]]]:
    """Each repair that makes nothing worse, with the symptoms that it removes."""
    if not table.ace_wraps:
        left = symptoms_of(tiles, table._replace(ace_wraps=True))
        if cured := set(symptoms) - set(left):
            yield Repair("play by the house rule ace-wraps", tiles, HOUSE_RULE), cured
    for repair in _candidates(tiles, table, symptoms):
        left = symptoms_of(repair.tiles, table)
        same = [{old for old in symptoms if _is_same(old, new, repair)} for new in left]
        if all(same) and (cured := set(symptoms).difference(*same)):
            yield repair, cured


def _is_same(old: Symptom, new: Symptom, repair: Repair) -> bool:
    if old.code != new.code:
        return False
    if old.code in ("too-many-copies", "centre-empty"):
        return old.tile is new.tile and len(new.squares) <= len(old.squares)
    squares = {repair.came_from.get(square, square) for square in new.squares}
    if old.code in _OF_GROUPS:
        return not squares.isdisjoint(old.squares)
    return squares == set(old.squares)


def _candidates(
    tiles: Placements, table: BoardSetting, symptoms: Sequence[Symptom]
) -> Iterator[Repair]:
    groups = groups_of(tiles)
    if len(groups) > 1:
        yield from _moves(tiles, table, set(tiles), "every tile", _STEPS | _DIAGONALS)
    if len(symptoms) > _MOST_SEARCHED:
        return
    suspect = {square for symptom in symptoms for square in symptom.squares}
    loose = sorted((suspect & tiles.keys()) - table.fixed)
    beside = {square + side for square in suspect for side in (0, *SIDES)}
    for square in loose:
        yield from _placings(tiles, table, square, f"change {square_name(square)} to")
        rest = {other: tile for other, tile in tiles.items() if other != square}
        yield Repair(f"take {tiles[square]} off {square_name(square)}", rest, LESS_LIKELY)
        for other in (square + ACROSS, square + DOWN):
            if other in loose:
                swapped = {**tiles, square: tiles[other], other: tiles[square]}
                yield Repair(f"exchange {names_of((square, other))}", swapped)
    for square in sorted((beside & table.board.colours.keys()) - tiles.keys()):
        yield from _placings(tiles, table, square, f"fill {square_name(square)} with")
    parts = {frozenset([square]): f"{tiles[square]} at {square_name(square)}" for square in loose}
    for line in lines_through({square: tiles[square] for square in loose}, tiles):
        parts.setdefault(frozenset(line), line_name(line))
    for row in sorted({column_and_row(square)[1] for square in loose}):
        in_row = frozenset(square for square in tiles if column_and_row(square)[1] == row)
        parts.setdefault(in_row, f"the tiles of row {row}")
    for group in groups:
        if not group.isdisjoint(loose):
            name = parts.pop(frozenset(group), f"the group at {square_name(min(group))}")
            yield from _moves(tiles, table, group, name, _STEPS | _DIAGONALS)
    for part, name in parts.items():
        yield from _moves(tiles, table, part, name, _STEPS)


def _placings(
    tiles: Placements, table: BoardSetting, square: Square, text: str
) -> Iterator[Repair]:
    """Each tile that suits the lines through a square."""
    covered = {*tiles, square}
    lines = [line_through(square, direction, covered) for direction in (ACROSS, DOWN)]

    def suits(tile: Tile) -> bool:
        return all(
            line_namings(tuple(tile if s == square else tiles[s] for s in line), table.ace_wraps)
            for line in lines
            if len(line) > 1
        )

    if max(map(len, lines)) == 1 or not suits(JOKER):
        return
    for card in filter(suits, CARDS):
        yield Repair(text, {**tiles, square: card}, LIKELY, card.text)
    # Where the card suits its lines and is only one too many, it may well be a joker's name.
    rank = LIKELY if square in tiles and suits(tiles[square]) else LESS_LIKELY
    yield Repair(text, {**tiles, square: JOKER}, rank, "a joker")


def _moves(
    tiles: Placements,
    table: BoardSetting,
    part: Collection[Square],
    name: str,
    steps: Mapping[int, str],
) -> Iterator[Repair]:
    rest = {square: tile for square, tile in tiles.items() if square not in part}
    for step, way in steps.items() if table.fixed.isdisjoint(part) else ():
        came_from = {square + step: square for square in part}
        if all(square in table.board.colours and square not in rest for square in came_from):
            moved = rest | {square: tiles[old] for square, old in came_from.items()}
            rank = LIKELY if step in _STEPS else LESS_LIKELY
            yield Repair(f"move {name} one square {way}", moved, rank, came_from=came_from)
