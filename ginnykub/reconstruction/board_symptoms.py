"""Everything on a board that legal play cannot have left. One slip often shows in several ways."""

from collections.abc import Collection, Iterator
from typing import NamedTuple

from ginnykub.messages import Message, Notation
from ginnykub.rules.board import Board
from ginnykub.rules.board_jokers import joint_namings, line_namings, tied_lines
from ginnykub.rules.lines import Line, line_name
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import SIDES, Square, square_name
from ginnykub.rules.tiles import JOKER, Tile, copies_of, tiles_text

MOST_JOKERS = copies_of(JOKER, players=4)


class BoardSetting(NamedTuple):
    """What a board is held against."""

    board: Board
    ace_wraps: bool
    players: int
    fixed: frozenset[Square]  # taken as they lie
    whole: bool  # False if the tiles may be only a part of the board


class Symptom(NamedTuple):
    code: str
    squares: tuple[Square, ...]
    message: str
    tile: Tile | None = None  # of which there are too many


def symptoms_of(tiles: Placements, table: BoardSetting) -> list[Symptom]:
    """Those that point most closely to a slip come first."""
    return [*_of_lines(tiles, table), *_of_groups(tiles, table), *_of_copies(tiles, table)]


def groups_of(squares: Collection[Square]) -> list[set[Square]]:
    """Squares that are joined by their edges."""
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


def judged_lines(tiles: Placements, table: BoardSetting) -> list[Line]:
    return [line for line in lines_through(tiles, tiles) if not table.fixed.issuperset(line)]


def can_name(tiles: Placements) -> bool:
    """With more jokers than any game has, the ways to name them are past counting."""
    return sum(not tile.suit for tile in tiles.values()) <= MOST_JOKERS


def names_of(squares: Collection[Square]) -> str:
    *others, last = map(square_name, sorted(squares))
    return f"{', '.join(others)} and {last}" if others else last


def _of_lines(tiles: Placements, table: BoardSetting) -> Iterator[Symptom]:
    sound = []
    for line in judged_lines(tiles, table):
        laid = tuple(tiles[square] for square in line)
        if line_namings(laid, table.ace_wraps):
            sound.append(line)
        else:
            why = "a line of only two" if len(line) == 2 else "neither a meld nor a run"
            text: str = Message(Notation(tiles_text(laid)), f" at {line_name(line)} is {why}.")
            yield Symptom("bad-line", tuple(line), text)
    for tie in tied_lines(tiles, sound) if can_name(tiles) else ():
        if not any(joint_namings(tiles, tie, table.ace_wraps)):
            squares = sorted({square for line in tie for square in line})
            jokers = names_of([square for square in squares if not tiles[square].suit])
            lines = " and ".join(map(line_name, tie))
            text = f"No card for the joker at {jokers} makes melds or runs of {lines} at once."
            yield Symptom("bad-line", tuple(squares), text)


def _of_groups(tiles: Placements, table: BoardSetting) -> Iterator[Symptom]:
    board, fixed = table.board, table.fixed
    for group in groups_of(tiles):
        squares, starts = tuple(sorted(group)), group & board.starts
        if group <= fixed:
            continue
        if len(group) == 1:
            tile = Notation(tiles[squares[0]].text)
            text: str = Message(tile, f" at {names_of(group)} lies alone, in no line.")
            yield Symptom("loose-tile", squares, text)
        elif not starts and table.whole and group.isdisjoint(fixed):
            text = f"The tiles at {names_of(group)} are joined to no start square."
            yield Symptom("no-start", squares, text)
        elif len(starts) > 1 and not any(starts <= part for part in groups_of(group & fixed)):
            text = f"One group of tiles covers the start squares {names_of(starts)}."
            yield Symptom("two-starts", squares, text)
    if tiles and table.whole and not fixed and board.centre not in tiles:
        text = f"The centre, {square_name(board.centre)}, is empty, but the first play covers it."
        yield Symptom("centre-empty", (board.centre,), text)


def _of_copies(tiles: Placements, table: BoardSetting) -> Iterator[Symptom]:
    places: dict[Tile, list[Square]] = {}
    for square in sorted(tiles):
        places.setdefault(JOKER if tiles[square].joker else tiles[square], []).append(square)
    for tile, squares in places.items():
        most = copies_of(tile, table.players)
        if len(squares) > most and not table.fixed.issuperset(squares):
            what = "A joker" if tile.joker else Notation(tile.text)
            text = Message(what, f" lies at {names_of(squares)}, but this game has only {most}.")
            yield Symptom("too-many-copies", tuple(squares), text, tile)
