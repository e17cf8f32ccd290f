"""Reads what the players remember of a game, such as "North laid the three queens"."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from itertools import chain, combinations, product
from typing import NamedTuple

from ginnykub.errors import RecordError
from ginnykub.game.record import Record, one_line
from ginnykub.messages import Message, Notation, UserText, joined
from ginnykub.records.formats.typed_notation import normalised, read_tiles
from ginnykub.records.names import leading_names
from ginnykub.rules.flow import FULL_RACK
from ginnykub.rules.lines import Line, line_through
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import ACROSS, DOWN, Square, square_from, square_name
from ginnykub.rules.tiles import RANKS, Tile, Tiles

_Group = frozenset[Square]
_MOST_OFFERED = 6  # the most groups of tiles that a question lists
_NUMBERS = ("TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT", "NINE", "TEN")
_RANKS = {
    word: rank
    for rank, words in enumerate(
        zip(("ACE", *_NUMBERS, "JACK", "QUEEN", "KING"), RANKS, strict=True), 1
    )
    for word in words
}
_COUNTS = {"A": 1, "AN": 1, "ONE": 1} | {w: n for w, n in _RANKS.items() if 1 < n <= FULL_RACK}
_TURN_FIRST = re.compile(r"(?:on )?turn ?([0-9]{1,6})\b[ :,]*", re.IGNORECASE)
_TILES_AND_TURN = re.compile(
    r"[ :,]*(?:(?:LAID|PLAYED) )?(?:THE )?(.*?)(?: (?:ON|IN) TURN ?([0-9]{1,6}))?\.?"
)
_OF_A_RANK = re.compile(rf"(?:({'|'.join(_COUNTS)}) )?({'|'.join(_RANKS)})('?S|ES)?")
_SQUARE = re.compile(r"[A-Z][0-9]{1,2}")
_HOW = (
    "Say who laid which tiles, or on which turn, as in 'North laid the three queens', "
    "'North laid QD QS QH' or 'turn 9: H8 I8'."
)


class Remembered(NamedTuple):
    """Squares that are remembered to have been covered by one player, or on one turn."""

    squares: tuple[str, ...]
    seat: int | None = None
    turn: int | None = None


def read_recollection(text: str, players: tuple[str, ...], board: Placements) -> Remembered:
    """Read a recollection, and find the tiles that it names on the final board.

    Raise `RecordError` if it cannot be read, or if it fits several groups of tiles or none.
    """
    text = one_line(text)
    first = None if any(leading_names(text, players)) else _TURN_FIRST.match(text)
    rest = text[first.end() :] if first else text
    seat, rest = next(leading_names(rest, players), (None, rest))
    said = _TILES_AND_TURN.fullmatch(normalised(rest))
    if seat is None and not first:
        names = joined(" or ", map(UserText, players))
        raise RecordError(Message(f"{text!r} does not start with a turn or ", names, f". {_HOW}"))
    if not said or (first and said[2]) or (groups := _groups_for(said[1], board)) is None:
        raise RecordError(f"It is not clear which tiles {text!r} means. {_HOW}")
    if not groups:
        raise RecordError(
            f"The final board has no tiles that fit {text!r}. Which squares do you mean? Name "
            "them, as in 'North laid H8 I8'."
        )
    if len(groups) > 1:
        offered = [Message("  ", _tiles_at(each, board)) for each in groups[:_MOST_OFFERED]]
        more = ["  There are more."] if len(groups) > _MOST_OFFERED else []
        question = f"{text!r} fits several groups of tiles. Which do you mean?"
        example = " ".join(map(square_name, sorted(groups[0])))
        how = f"Say it again with their squares, such as {example}."
        raise RecordError(joined("\n", [question, *offered, *more, how]))
    turn = first[1] if first else said[2]
    return Remembered(tuple(map(square_name, sorted(groups[0]))), seat, int(turn) if turn else None)


def squares_meant(remembered: Remembered, board: Placements) -> frozenset[Square]:
    """Return a recollection's squares, or raise `RecordError` unless each has a tile."""
    if not remembered.squares:
        raise RecordError("Say which tiles you remember.")
    if empty := sorted(set(remembered.squares) - set(map(square_name, board))):
        raise RecordError(f"You remember a tile at {empty[0]}, but the final board has none there.")
    return frozenset(map(square_from, remembered.squares))


def turns_meant(remembered: Remembered, record: Record) -> frozenset[int]:
    """Return the turns that a recollection may be about, or raise `RecordError` if none can be."""
    _, seat, number = remembered
    turns, players = dict(enumerate(record.turns, 1)), record.heading.players
    if number is None:
        if seat not in range(len(players)):
            raise RecordError("Say who laid the tiles that you remember, or on which turn.")
        return frozenset(each for each, turn in turns.items() if turn.seat == seat)
    if number not in turns:
        raise RecordError(f"You remember turn {number}, but the game has {len(turns)} turns.")
    if seat not in (None, turns[number].seat):
        player = UserText(players[turns[number].seat])
        raise RecordError(Message(f"On the sheet, turn {number} was taken by ", player, "."))
    return frozenset([number])


def recollection_text(remembered: Remembered, record: Record, board: Placements) -> Message:
    """Return a recollection in words that name each of its tiles and squares."""
    seat = record.turns[remembered.turn - 1].seat if remembered.turn else remembered.seat
    player = UserText(record.heading.players[seat or 0])
    when = f" on turn {remembered.turn}" if remembered.turn else ""
    return Message(player, " laid ", _tiles_at(squares_meant(remembered, board), board), when)


def _tiles_at(squares: Iterable[Square], board: Placements) -> Message:
    return joined(
        ", ", (Message(Notation(board[s].text), f" at {square_name(s)}") for s in sorted(squares))
    )


def _groups_for(words: str, board: Placements) -> list[_Group] | None:
    """Return each group of squares that the words can mean, or None if they cannot be read."""
    items = [item for item in re.split("[ ,]+", words) if item not in ("", "AND")]
    if not items:
        return None
    if all(map(_SQUARE.fullmatch, items)):
        is_covered = set(items) <= set(map(square_name, board))
        return [frozenset(map(square_from, items))] if is_covered else []
    named = _OF_A_RANK.fullmatch(words)
    # With no count, `7S` and `2 7S` are spades. Only a spelt count or rank makes them sevens.
    if named and (named[2] not in RANKS or ((named[1] or "").isalpha() and named[3])):
        squares = _of_rank(_RANKS[named[2]], board)
        if named[3] and not named[1]:
            melds = (squares.intersection(line) for line in _lines(board))
            return [frozenset(meld) for meld in melds if len(meld) > 1]
        return _groups([(squares, _COUNTS.get(named[1], 1))], board)
    try:
        tiles = read_tiles(" ".join(items))
    except RecordError:
        return None
    return _groups_of_tiles(tiles, board) if len(tiles) <= FULL_RACK else None


def _groups_of_tiles(tiles: Tiles, board: Placements) -> list[_Group]:
    def fits(typed: Tile, laid: Tile) -> bool:
        return typed.joker == laid.joker and (typed.could_be(laid) or laid.could_be(typed))

    wanted = [
        ({square for square, laid in board.items() if fits(tile, laid)}, count)
        for tile, count in Counter(tiles).items()
    ]
    return _groups(wanted, board)


def _of_rank(rank: int, board: Placements) -> set[Square]:
    """Return the squares of a rank's tiles, and of the unnamed jokers in a meld of that rank."""
    squares = {square for square, tile in board.items() if tile.rank == rank}
    melds = [line for line in _lines(board) if len(squares.intersection(line)) > 1]
    return squares.union(*melds)


def _groups(wanted: list[tuple[set[Square], int]], board: Placements) -> list[_Group]:
    """Return the ways to take so many squares from each set, or those within a line if any are."""

    def within(allowed: Collection[Square]) -> Iterator[_Group]:
        choices = (combinations(squares.intersection(allowed), n) for squares, n in wanted)
        groups = (frozenset(chain(*choice)) for choice in product(*choices))
        return (group for group in groups if len(group) == sum(n for _, n in wanted))

    in_lines = {group for line in _lines(board) for group in within(line)}
    return sorted(in_lines or set(within(board)), key=sorted)


def _lines(board: Placements) -> list[Line]:
    return [
        line_through(square, step, board)
        for square in sorted(board)
        for step in (ACROSS, DOWN)
        if square - step not in board
    ]
