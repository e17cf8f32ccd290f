import random

import pytest

from ginnykub.reconstruction.board_check import check_board, unplaced
from ginnykub.records.boards.final_board import read_tiles
from ginnykub.rules.board import STANDARD
from ginnykub.rules.house import HouseRules, house_rules
from ginnykub.rules.lines import kind_of
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import by_name
from ginnykub.rules.squares import square_from, square_name
from ginnykub.rules.tiles import CARDS, JOKER, all_tiles, tiles_text
from tests.helpers import ROOT

CASES = ROOT / "tests" / "cases" / "reconstruct"


def tiles_of(text):
    return read_tiles(text.encode(), "tiles", STANDARD)


def check(text, rules=(), players=2, fixed=""):
    squares = map(square_from, fixed.split())
    return check_board(tiles_of(text), STANDARD, house_rules(rules), players, list(squares))


def jokers(checked):
    return [tiles_text(t for t in naming.values() if t.joker) for naming in checked.namings]


@pytest.mark.parametrize("path", sorted(CASES.glob("*-tiles.*")), ids=lambda path: path.name)
def test_a_played_board_has_no_fault_and_its_jokers_are_named_legally(path):
    tiles = read_tiles(path.read_bytes(), path.name, STANDARD)
    checked = check_board(tiles, STANDARD, HouseRules(), 4)
    assert checked.namings and not checked.faults
    for named in checked.namings:
        assert all(tile.could_be(named[square]) for square, tile in tiles.items())
        for line in lines_through(named, named):
            assert kind_of(tuple(named[square] for square in line), False)


@pytest.mark.parametrize(
    ("text", "code", "fix"),
    [
        ("H8 a 5H 6H 7S; J6 d 7S 7D", "bad-line", "Likely fix: change J8 to 7H."),
        ("H8 a 5H 6H 7H; J6 d 7S 8D; C3 a 5C 6C 7C", "bad-line", "Likely fix: change J7 to 7D."),
        ("H8 a 4H 5H; K8 a 7H 8H 9H", "bad-line", "Likely fix: fill J8 with 6H."),
        ("H8 a 4H 6H 5H 7H", "bad-line", "Likely fix: exchange I8 and J8."),
        ("H8 a KH AH 2H", "bad-line", "It is allowed if you play by the house rule ace-wraps."),
        ("H8 a 5H 6H *; J6 d 9S 9D", "bad-line", ""),
        ("H8 a 5H 6H 7H; A15 KS", "loose-tile", "Likely fix: take KS off A15."),
        ("H8 a 5H 6H 7H; B4 a 2S 3S 4S", "no-start", "Likely fix: move B4-D4 one square up."),
        (
            "G9 a 5H 6H 7H; B4 a 2S 3S 4S",
            "no-start",
            "Likely fix: move every tile one square up.",
        ),
        ("C3 a 5H 6H 7H", "centre-empty", ""),
        ("C3 a 2H 3H 4H 5H 6H 7H 8H 9H 10H JH QH; H8 a 2S 3S 4S", "two-starts", None),
        (
            "H8 a 5H 6H 7H; C3 a 5H 5S 5D",
            "too-many-copies",
            "Likely fix: change C3 to 5C or a joker; or change H8 to a joker.",
        ),
    ],
)
def test_one_slip_is_one_fault_with_its_fix(text, code, fix):
    (fault,) = check(text).faults
    assert fault.code == code
    assert fix in (None, fault.fix)


def test_any_one_tile_changed_or_left_out_is_one_fault_whose_fix_puts_it_back():
    tiles, chance, found = tiles_of((CASES / "01-tiles.txt").read_text()), random.Random(1), 0
    for square in chance.sample([s for s, tile in tiles.items() if not tile.joker], 15):
        without = {s: tile for s, tile in tiles.items() if s != square}
        for typed in (without, without | {square: chance.choice(CARDS)}):
            faults = check_board(typed, STANDARD, HouseRules(), 2).faults
            assert len(faults) <= 1
            for fault in faults:
                assert square_name(square) in fault.fix and tiles[square].text in fault.fix
                found += 1
    assert found > 20


def test_two_slips_are_two_faults_that_name_their_squares():
    faults = check("H8 a 5H 6H 7H 9D; C3 a 2S 3D 4S 5S").faults
    assert {fault.squares for fault in faults} == {
        ("H8", "I8", "J8", "K8"),
        ("C3", "D3", "E3", "F3"),
    }


def test_known_turns_are_not_judged_but_what_is_added_to_their_lines_is():
    board = "A1 a 5H 9S 5H; A2 d 5S 5D"
    assert not check(board, fixed="A1 B1 C1").faults
    assert [fault.code for fault in check(board + "; D1 6H", fixed="A1 B1 C1").faults] == [
        "bad-line"
    ]


@pytest.mark.parametrize(
    ("text", "rules", "names"),
    [
        ("H8 a 9H * 9S", (), ["*9C"]),
        ("H8 a 9H * 9S; I9 d 10D JD", (), ["*9D"]),
        ("H8 a * 9H *", (), ["*9C *9D"]),
        ("H8 a AH * *", (), ["*AC *AD", "*2H *3H", "*KH *QH"]),
        ("H8 a AH *K *", (), ["*KH *QH"]),
        ("H8 a * AH *", (), ["*AC *AD"]),
        ("H8 a * AH *", ["ace-wraps"], ["*AC *AD", "*2H *KH", "*KH *2H"]),
        ("H8 a * * *; H9 d * 5D", (), ["*5C *4C *3C *5H"]),
    ],
)
def test_jokers_are_named_once_for_each_way_that_could_score_differently(text, rules, names):
    assert jokers(check(text, rules, players=4)) == names


def test_a_board_of_jokers_is_refused_without_trying_their_names():
    checked = check(";".join(f"F{row} a * * * *" for row in range(6, 10)))
    assert [fault.code for fault in checked.faults] == ["too-many-copies"]
    assert not checked.namings


def test_the_unplaced_tiles_are_the_rest_of_the_sets():
    tiles = tiles_of("H8 a 5H *6H 7H")
    left = unplaced(tiles, 2)
    assert (len(left), left.count(JOKER)) == (51, 1)
    assert "6H" in tiles_text(left) and "5H" not in tiles_text(left)
    assert len(unplaced(tiles, 3)) == len(all_tiles(3)) - len(by_name(tiles))
