"""Finds everything on a board that legal play cannot have produced."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ginnykub.messages import Message, Notation
from ginnykub.rules.board import Board
from ginnykub.rules.board_jokers import joint_namings, line_namings, lines_sharing_jokers
from ginnykub.rules.lines import Line, line_name
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import SIDES, Square, square_name
from ginnykub.rules.tiles import JOKER, Tile, copies_of, tiles_text

MOST_JOKERS = copies_of(JOKER, players=4)


class BoardSetting(NamedTuple):
    """The layout, rules and other facts that a typed board is checked against."""

    board: Board
    ace_wraps: bool
    players: int
    fixed: frozenset[Square]  # the squares whose tiles are accepted without being checked
    whole: bool  # False if the tiles may be only a part of the board


class Symptom(NamedTuple):
    """One thing that is impossible on a board. A single typing mistake often causes several."""

    code: str
    squares: tuple[Square, ...]
    message: str
    tile: Tile | None = None  # for too-many-copies, the tile of which there are too many


def symptoms_of(tiles: Placements, setting: BoardSetting) -> list[Symptom]:
    """Return all the symptoms of a board, starting with those that best locate a mistake."""
    return [
        *_line_symptoms(tiles, setting),
        *_group_symptoms(tiles, setting),
        *_copy_symptoms(tiles, setting),
    ]


def groups_of(squares: Collection[Square]) -> list[set[Square]]:
    """Split squares into groups that are connected by their edges."""
    groups, waiting = [], set(squares)
    while waiting:
        group = [min(waiting)]
        waiting.remove(group[0])
        for square in group:
            beside = waiting.intersection([square + side for side in SIDES])
            waiting -= beside
            group += beside
        groups.append(set(group))
    return groups


def judged_lines(tiles: Placements, setting: BoardSetting) -> list[Line]:
    """Return the lines that must be legal, which are those with a tile that is not fixed."""
    return [line for line in lines_through(tiles, tiles) if not setting.fixed.issuperset(line)]


def can_name(tiles: Placements) -> bool:
    """Return whether the board has few enough unnamed jokers to try all their possible cards.

    With more jokers than any game has, there would be far too many combinations.
    """
    return sum(not tile.suit for tile in tiles.values()) <= MOST_JOKERS


def names_of(squares: Collection[Square]) -> str:
    """Return the names of squares as a phrase, such as "H8, I8 and J8"."""
    *others, last = map(square_name, sorted(squares))
    return f"{', '.join(others)} and {last}" if others else last


def _line_symptoms(tiles: Placements, setting: BoardSetting) -> Iterator[Symptom]:
    legal = []
    for line in judged_lines(tiles, setting):
        laid = tuple(tiles[square] for square in line)
        if line_namings(laid, setting.ace_wraps):
            legal.append(line)
        else:
            why = "a line of only two tiles" if len(line) == 2 else "neither a meld nor a run"
            text: str = Message(Notation(tiles_text(laid)), f" at {line_name(line)} is {why}.")
            yield Symptom("bad-line", tuple(line), text)
    if not can_name(tiles):
        return
    for tie in lines_sharing_jokers(tiles, legal):
        if not any(joint_namings(tiles, tie, setting.ace_wraps)):
            squares = sorted({square for line in tie for square in line})
            jokers = names_of([square for square in squares if not tiles[square].suit])
            lines = " and ".join(map(line_name, tie))
            text = f"The joker at {jokers} cannot stand for a card that fits {lines} together."
            yield Symptom("bad-line", tuple(squares), text)


def _group_symptoms(tiles: Placements, setting: BoardSetting) -> Iterator[Symptom]:
    board, fixed = setting.board, setting.fixed
    for group in groups_of(tiles):
        squares, starts = tuple(sorted(group)), group & board.starts
        if group <= fixed:
            continue
        if len(group) == 1:
            tile = Notation(tiles[squares[0]].text)
            text: str = Message(
                tile, f" at {names_of(group)} lies alone, and is not part of any meld or run."
            )
            yield Symptom("loose-tile", squares, text)
        elif not starts and setting.whole and group.isdisjoint(fixed):
            text = f"The tiles at {names_of(group)} are not connected to any start square."
            yield Symptom("no-start", squares, text)
        elif len(starts) > 1 and not any(starts <= part for part in groups_of(group & fixed)):
            text = (
                f"One group of tiles covers the start squares {names_of(starts)}, but a group may "
                "cover only one."
            )
            yield Symptom("two-starts", squares, text)
    if tiles and setting.whole and not fixed and board.centre not in tiles:
        text = (
            f"The centre, {square_name(board.centre)}, is empty, but the first play must cover it."
        )
        yield Symptom("centre-empty", (board.centre,), text)


def _copy_symptoms(tiles: Placements, setting: BoardSetting) -> Iterator[Symptom]:
    places: dict[Tile, list[Square]] = {}
    for square in sorted(tiles):
        places.setdefault(JOKER if tiles[square].joker else tiles[square], []).append(square)
    for tile, squares in places.items():
        most = copies_of(tile, setting.players)
        if len(squares) > most and not setting.fixed.issuperset(squares):
            what = "A joker" if tile.joker else Notation(tile.text)
            text = Message(what, f" lies at {names_of(squares)}, but this game has only {most}.")
            yield Symptom("too-many-copies", tuple(squares), text, tile)
