"""Tries small changes to a mistyped board, and finds which symptoms each one removes."""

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

HOUSE_RULE, LIKELY, LESS_LIKELY = range(3)  # the ranks of repairs, with the preferred one first
_MOST_SYMPTOMS = 24  # with more symptoms than this, only moving the whole board is tried
_STEPS = {-ACROSS: "left", ACROSS: "right", -DOWN: "up", DOWN: "down"}
_DIAGONALS = {
    down + across: f"{_STEPS[down]} and one {_STEPS[across]}"
    for down in (-DOWN, DOWN)
    for across in (-ACROSS, ACROSS)
}
_GROUP_CODES = ("no-start", "two-starts")


class Repair(NamedTuple):
    """A small change to a typed board. Its description is `text`, followed by any `card`."""

    text: str
    tiles: Placements  # the board after the change
    rank: int = LIKELY
    card: str = ""
    came_from: Mapping[Square, Square] = {}  # the old square of each moved tile, by its new square


def repairs_of(
    tiles: Placements, setting: BoardSetting, symptoms: Sequence[Symptom]
) -> Iterator[tuple[Repair, set[Symptom]]]:
    """Yield each repair that removes symptoms and adds none, with the symptoms that it removes."""
    if not setting.ace_wraps:
        left = symptoms_of(tiles, setting._replace(ace_wraps=True))
        if removed := set(symptoms) - set(left):
            yield Repair("play by the house rule ace-wraps", tiles, HOUSE_RULE), removed
    for repair in _candidates(tiles, setting, symptoms):
        left = symptoms_of(repair.tiles, setting)
        same = [{old for old in symptoms if _is_same(old, new, repair)} for new in left]
        if all(same) and (removed := set(symptoms).difference(*same)):
            yield repair, removed


def _is_same(old: Symptom, new: Symptom, repair: Repair) -> bool:
    """Return whether a symptom seen after a repair is one that was already there before it."""
    if old.code != new.code:
        return False
    if old.code in ("too-many-copies", "centre-empty"):
        return old.tile is new.tile and len(new.squares) <= len(old.squares)
    squares = {repair.came_from.get(square, square) for square in new.squares}
    if old.code in _GROUP_CODES:
        return not squares.isdisjoint(old.squares)
    return squares == set(old.squares)


def _candidates(
    tiles: Placements, setting: BoardSetting, symptoms: Sequence[Symptom]
) -> Iterator[Repair]:
    """Yield the changes that are worth trying near the symptoms, whether or not they help."""
    groups = groups_of(tiles)
    if len(groups) > 1:
        yield from _moves(tiles, setting, set(tiles), "every tile", _STEPS | _DIAGONALS)
    if len(symptoms) > _MOST_SYMPTOMS:
        return
    suspect = {square for symptom in symptoms for square in symptom.squares}
    loose = sorted((suspect & tiles.keys()) - setting.fixed)
    beside = {square + side for square in suspect for side in (0, *SIDES)}
    for square in loose:
        yield from _placings(tiles, setting, square, f"change {square_name(square)} to")
        rest = {other: tile for other, tile in tiles.items() if other != square}
        yield Repair(f"take {tiles[square]} off {square_name(square)}", rest, LESS_LIKELY)
        for other in (square + ACROSS, square + DOWN):
            if other in loose:
                swapped = {**tiles, square: tiles[other], other: tiles[square]}
                yield Repair(f"exchange {names_of((square, other))}", swapped)
    for square in sorted((beside & setting.board.colours.keys()) - tiles.keys()):
        yield from _placings(tiles, setting, square, f"fill {square_name(square)} with")
    parts = {frozenset([square]): f"{tiles[square]} at {square_name(square)}" for square in loose}
    for line in lines_through({square: tiles[square] for square in loose}, tiles):
        parts.setdefault(frozenset(line), line_name(line))
    for row in sorted({column_and_row(square)[1] for square in loose}):
        in_row = frozenset(square for square in tiles if column_and_row(square)[1] == row)
        parts.setdefault(in_row, f"the tiles of row {row}")
    for group in groups:
        if not group.isdisjoint(loose):
            name = parts.pop(frozenset(group), f"the group at {square_name(min(group))}")
            yield from _moves(tiles, setting, group, name, _STEPS | _DIAGONALS)
    for part, name in parts.items():
        yield from _moves(tiles, setting, part, name, _STEPS)


def _placings(
    tiles: Placements, setting: BoardSetting, square: Square, text: str
) -> Iterator[Repair]:
    """Yield a repair for each tile that would make the lines through a square legal."""
    covered = {*tiles, square}
    lines = [line_through(square, direction, covered) for direction in (ACROSS, DOWN)]

    def fits(tile: Tile) -> bool:
        return all(
            line_namings(tuple(tile if s == square else tiles[s] for s in line), setting.ace_wraps)
            for line in lines
            if len(line) > 1
        )

    if max(map(len, lines)) == 1 or not fits(JOKER):
        return
    for card in filter(fits, CARDS):
        yield Repair(text, {**tiles, square: card}, LIKELY, card.text)
    # If the typed card fits its lines and is only a surplus copy, it may well be a joker.
    rank = LIKELY if square in tiles and fits(tiles[square]) else LESS_LIKELY
    yield Repair(text, {**tiles, square: JOKER}, rank, "a joker")


def _moves(
    tiles: Placements,
    setting: BoardSetting,
    part: Collection[Square],
    name: str,
    steps: Mapping[int, str],
) -> Iterator[Repair]:
    """Yield a repair for each of the `steps` by which these tiles can move onto free squares."""
    if not setting.fixed.isdisjoint(part):
        return
    rest = {square: tile for square, tile in tiles.items() if square not in part}
    for step, way in steps.items():
        came_from = {square + step: square for square in part}
        if all(square in setting.board.colours and square not in rest for square in came_from):
            moved = rest | {square: tiles[old] for square, old in came_from.items()}
            rank = LIKELY if step in _STEPS else LESS_LIKELY
            yield Repair(f"move {name} one square {way}", moved, rank, came_from=came_from)
