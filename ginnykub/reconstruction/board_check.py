"""Checks a typed board for typing mistakes, and suggests a fix for each."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass

from ginnykub.messages import Message, Notation, joined
from ginnykub.reconstruction.board_repairs import HOUSE_RULE, Repair, repairs_of
from ginnykub.reconstruction.board_symptoms import (
    BoardSetting,
    Symptom,
    can_name,
    judged_lines,
    symptoms_of,
)
from ginnykub.rules.board import Board
from ginnykub.rules.board_jokers import board_namings
from ginnykub.rules.house import HouseRules
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import Placements
from ginnykub.rules.squares import Square, square_name
from ginnykub.rules.tiles import Tile, Tiles, all_tiles, as_held, without

_MOST_FIXES = 4  # the most fixes that are offered for one fault


@dataclass(frozen=True)
class BoardFault:
    """Something on a typed board that legal play cannot have produced, with its likely fix.

    `code` is bad-line, loose-tile, no-start, two-starts, centre-empty or too-many-copies.
    """

    code: str
    squares: tuple[str, ...]
    message: str
    fix: str  # the suggested fix, or empty if no single small change repairs the fault

    def __str__(self) -> str:
        return joined(" ", filter(None, (self.message, self.fix)))


@dataclass(frozen=True)
class BoardCheck:
    """The faults of a typed board, and the cards that its jokers may stand for.

    `namings` has a copy of the board with its jokers named for each legal naming that could score
    differently. It is empty if the board has a bad line or an impossible number of jokers.
    """

    faults: tuple[BoardFault, ...]
    namings: tuple[dict[Square, Tile], ...]


def check_board(
    tiles: Placements,
    board: Board,
    rules: HouseRules,
    players: int,
    fixed: Collection[Square] = (),
    *,
    whole: bool = True,
) -> BoardCheck:
    """Find the faults of a typed board, and the ways in which its jokers can be named.

    Tiles on the `fixed` squares are accepted as they lie. If `whole` is false, the tiles may be
    only a part of a board, so they need not be joined to a start square.
    """
    tiles = dict(sorted(tiles.items()))
    setting = BoardSetting(board, rules.ace_wraps, players, frozenset(fixed), whole)
    symptoms = symptoms_of(tiles, setting)
    faults = tuple(_faults(tiles, setting, symptoms)) if symptoms else ()
    if not can_name(tiles) or any(symptom.code == "bad-line" for symptom in symptoms):
        return BoardCheck(faults, ())
    judged = judged_lines(tiles, setting)
    others = [line for line in lines_through(tiles, tiles) if line not in judged]
    return BoardCheck(faults, board_namings(tiles, judged, others, rules.ace_wraps))


def unplaced(tiles: Placements, players: int) -> Tiles:
    """Return the game's tiles that are not on the board, in sorted order."""
    return without(all_tiles(players), as_held(tiles.values()))


def _faults(
    tiles: Placements, setting: BoardSetting, symptoms: Sequence[Symptom]
) -> Iterator[BoardFault]:
    """Yield the board's faults, treating all the symptoms that one repair removes as one fault."""
    repairs, left = list(repairs_of(tiles, setting, symptoms)), list(symptoms)
    while repairs := [(repair, removed) for repair, removed in repairs if removed <= set(left)]:
        best, most = min(repairs, key=lambda pair: (-len(pair[1]), pair[0].rank))
        as_good = [r for r, removed in repairs if removed == most and r.rank == best.rank]
        yield _fault([symptom for symptom in left if symptom in most], _fix(as_good))
        left = [symptom for symptom in left if symptom not in most]
    for symptom in left:
        yield _fault([symptom], "")


def _fault(symptoms: Sequence[Symptom], fix: str) -> BoardFault:
    """Combine symptoms into one fault, described only by those of the same kind as the first.

    One mistake often cuts off a whole group of tiles as well, which says little about where it is.
    """
    first = symptoms[0]
    main = [each for each in symptoms if each.code == first.code]
    squares = sorted({square for each in main for square in each.squares})
    message = joined(" ", (each.message for each in main))
    return BoardFault(first.code, tuple(map(square_name, squares)), message, fix)


def _fix(repairs: Sequence[Repair]) -> str:
    """Return the sentence that suggests these equally likely repairs."""
    if repairs[0].rank == HOUSE_RULE:
        return f"It is allowed if you {repairs[0].text}."
    cards: dict[str, list[str]] = {}
    for repair in repairs:
        cards.setdefault(repair.text, []).append(repair.card)
    ways = [f"{text} {' or '.join(each)}".rstrip() for text, each in cards.items()]
    more = len(ways) - _MOST_FIXES
    others = f"; or one of {more} more" if more > 1 else ""
    fixes = Notation("; or ".join(ways[:_MOST_FIXES] if others else ways))  # no user text
    return Message("Likely fix: ", fixes, f"{others}.")
