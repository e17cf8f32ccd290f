"""A typed board checked for slips: what cannot be so, and the likely fix."""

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

_MOST_FIXES = 4  # offered for one fault


@dataclass(frozen=True)
class BoardFault:
    """`code` is bad-line, loose-tile, no-start, two-starts, centre-empty or too-many-copies."""

    code: str
    squares: tuple[str, ...]
    message: str
    fix: str  # empty if no one small change mends it

    def __str__(self) -> str:
        return joined(" ", filter(None, (self.message, self.fix)))


@dataclass(frozen=True)
class BoardCheck:
    """`namings` has the board with its jokers named, once for each way that could score otherwise.

    They are legal by the rules that were given. A board with a bad line has none.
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
    """What lies on `fixed` squares is not judged. Unless `whole`, no start square is needed."""
    tiles = dict(sorted(tiles.items()))
    table = BoardSetting(board, rules.ace_wraps, players, frozenset(fixed), whole)
    symptoms = symptoms_of(tiles, table)
    faults = tuple(_faults(tiles, table, symptoms)) if symptoms else ()
    if not can_name(tiles) or any(symptom.code == "bad-line" for symptom in symptoms):
        return BoardCheck(faults, ())
    judged = judged_lines(tiles, table)
    others = [line for line in lines_through(tiles, tiles) if line not in judged]
    return BoardCheck(faults, board_namings(tiles, judged, others, rules.ace_wraps))


def unplaced(tiles: Placements, players: int) -> Tiles:
    """The tiles of the game that are not on the board, in order."""
    return without(all_tiles(players), as_held(tiles.values()))


def _faults(
    tiles: Placements, table: BoardSetting, symptoms: Sequence[Symptom]
) -> Iterator[BoardFault]:
    """The symptoms that one repair removes are one fault."""
    repairs, left = list(repairs_of(tiles, table, symptoms)), list(symptoms)
    while repairs := [(repair, cured) for repair, cured in repairs if cured <= set(left)]:
        best, most = min(repairs, key=lambda pair: (-len(pair[1]), pair[0].rank))
        as_good = [r for r, cured in repairs if cured == most and r.rank == best.rank]
        yield _fault([symptom for symptom in left if symptom in most], _fix(as_good))
        left = [symptom for symptom in left if symptom not in most]
    for symptom in left:
        yield _fault([symptom], "")


def _fault(symptoms: Sequence[Symptom], fix: str) -> BoardFault:
    """A slip often cuts a whole group off, which says little about where it is."""
    first = symptoms[0]
    telling = [each for each in symptoms if each.code == first.code]
    squares = sorted({square for each in telling for square in each.squares})
    message = joined(" ", (each.message for each in telling))
    return BoardFault(first.code, tuple(map(square_name, squares)), message, fix)


def _fix(repairs: Sequence[Repair]) -> str:
    if repairs[0].rank == HOUSE_RULE:
        return f"It is allowed if you {repairs[0].text}."
    cards: dict[str, list[str]] = {}
    for repair in repairs:
        cards.setdefault(repair.text, []).append(repair.card)
    ways = [f"{text} {' or '.join(each)}".rstrip() for text, each in cards.items()]
    more = len(ways) - _MOST_FIXES
    others = f"; or one of {more} more" if more > 1 else ""
    fixes = Notation("; or ".join(ways[:_MOST_FIXES] if others else ways))  # all of it is ours
    return Message("Likely fix: ", fixes, f"{others}.")
