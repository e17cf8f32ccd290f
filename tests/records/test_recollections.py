"""Reading what the players remember against a final board."""

import pytest

from ginnykub.errors import RecordError
from ginnykub.records.boards.final_board import read_tiles
from ginnykub.records.recollections import read_recollection
from ginnykub.rules.board import STANDARD

PLAYERS = ("North", "North East", "Turn 2")
PLAYS = b"""H8 across QD QS QH; H8 down QD KD AD; B2 across 7C 7D 7H 7S
B13 across 6C * 6S; K2 across 9C 9D 9H; K13 across 9C 9D 9S; E5 down JS QS KS"""
BOARD = read_tiles(PLAYS, "board.txt", STANDARD)


@pytest.mark.parametrize(
    ("text", "squares", "seat", "turn"),
    [
        ("North laid the three queens", "H8 I8 J8", 0, None),
        ("north  east played 3 Queens.", "H8 I8 J8", 1, None),
        ("North: qd, q♠ and QH", "H8 I8 J8", 0, None),
        ("turn 9: H8 i8", "H8 I8", None, 9),
        ("On turn 4, North laid the sevens", "B2 C2 D2 E2", 0, 4),
        ("North laid the sixes on turn 7", "B13 C13 D13", 0, 7),
        ("North laid the joker", "C13", 0, None),
        ("North laid the ace", "H10", 0, None),
        ("North laid 7s", "E2", 0, None),
        ("North laid four 7s", "B2 C2 D2 E2", 0, None),
        ("Turn 2 laid AD 7C", "B2 H10", 2, None),
    ],
)
def test_the_words_name_squares(text, squares, seat, turn):
    assert read_recollection(text, PLAYERS, BOARD) == (tuple(squares.split()), seat, turn)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("North laid the nines", "9C at K2, 9D at L2, 9H at M2\n  9C at K13"),
        ("North laid three sevens", "Which do you mean?"),
        ("North laid QS", "Which do you mean?"),
        ("North laid the three fives", "no tiles that fit"),
        ("North laid A1", "no tiles that fit"),
        ("North laid QH QH", "no tiles that fit"),
        ("West laid QH", "does not start with a turn or North"),
        ("", "does not start with"),
        ("North never laid QH", "not clear"),
        ("North laid", "not clear"),
        ("turn 1: QH on turn 2", "not clear"),
    ],
)
def test_nothing_is_guessed(text, problem):
    with pytest.raises(RecordError) as raised:
        read_recollection(text, PLAYERS, BOARD)
    assert problem in str(raised.value)
