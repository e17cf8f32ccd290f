from itertools import permutations

import pytest

from ginnykub.records.formats.typed_notation import read_rack
from ginnykub.rules.listing import legal_turns
from ginnykub.rules.notation import plays_for
from ginnykub.rules.plays import lay
from ginnykub.rules.squares import ACROSS, DOWN
from ginnykub.rules.tiles import without
from ginnykub.rules.turns import lay_turn
from tests.helpers import TWO, read

BOARD = "Board: ....../....../.C..../....../.....S/......\n"


def every_turn(position, rack, laid=frozenset(), seen=None):
    """Find every legal turn by brute force, trying all tiles in all orders on all squares."""
    seen = set() if seen is None else seen
    for size in range(1, len(rack) + 1):
        for tiles in permutations(rack, size):
            for start in position.board.colours.keys() - position.tiles.keys():
                for step in (ACROSS, DOWN):
                    squares = [
                        s for s in range(start, start + 7 * step, step) if s not in position.tiles
                    ]
                    made = lay(position, dict(zip(squares, tiles, strict=False)))
                    turn = laid | set(made.new.items())
                    one_section = len({made.after.sections[square] for square, _ in turn}) == 1
                    if not made.breach and one_section and turn not in seen:
                        seen.add(turn)
                        every_turn(made.after, without(rack, tiles), turn, seen)
    return seen


@pytest.mark.parametrize(
    ("setup", "rack"),
    [
        ("", "5H 6H 7H 7S 7D"),
        ("Setup: B3 across 5H 6H 7H", "4H 8H 7S 7D 7C"),
        ("Setup: B3 across 5H 6H 7H; B3 down 5H 5S 5C; D3 down 7H 7S 7C", "6S 6C 4S 8C"),
    ],
)
def test_steps_of_three_find_what_whole_plays_find(setup, rack):
    position, rack = read(TWO + BOARD + setup).heading.position(), read_rack(rack)
    turns = legal_turns(position, rack)
    assert len(turns) > 3
    assert {frozenset(turn.new.items()) for turn in turns} == every_turn(position, rack)
    for new, _, _ in turns:
        again = lay_turn(position, plays_for(position, new))
        assert (again.new, again.breaches) == (new, ())
