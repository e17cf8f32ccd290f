import pytest

from ginnykub.rules.working import sum_of
from tests.helpers import OPENED, TWO, case, read


def sums(text):
    return [sum_of(line) for line in read(text).audit.verdicts[-1].working]


def test_the_worked_example_shows_its_working():
    verdicts = case("games/worked-example.txt").audit.verdicts
    assert [[sum_of(line) for line in verdict.working] for verdict in verdicts] == [
        ["(5 + 6 + 7×2) × 2 = 50"],
        ["7×3 + 7 + 7 = 35"],
        ["5 + 6 + 7 + 8 + 9 = 35"],
        ["9×2 + 10 + 10 = 38", "9 + 0 + 9×2 = 27"],
        ["(10 + 10 + 1×3) × 2 = 46"],
        ["15 + 15 + 15 = 45"],
    ]


def test_line_bonuses_multiply_each_other():
    board = "Board: CBR../...../...../...../.....\n"
    assert sums(TWO + board + "North A1 across 2C 3C 4C") == ["(2 + 3 + 4) × 2 × 3 × 2 = 108"]


def test_plain_starts_give_no_bonus():
    assert sums("Rules: plain-starts\n" + OPENED) == ["5 + 6 + 7×2 = 25"]


@pytest.mark.parametrize(
    ("turn", "basis", "words"),
    [
        ("K8 across 8H 9H = 70", "published", "L8 is red"),
        ("C3 down 2C 2D 2S = 10", "ruling", "C3 is a start square"),
        ("K8 across 8H = 8", "published", "old and new"),
    ],
)
def test_a_wrong_score_names_the_likely_slip(turn, basis, words):
    (finding,) = read(f"{OPENED}South {turn}").audit.findings
    assert (finding.code, finding.basis) == ("wrong-score", basis)
    assert words in finding.message


@pytest.mark.parametrize(
    ("play", "basis", "squares"),
    [
        ("H8 across KH AH 2H", "ruling", ("H8", "I8", "J8")),
        ("H8 across 5H 6H", "ruling", ("H8", "I8")),
        ("H8 across 5H 6H 9S", "published", ("H8", "I8", "J8")),
    ],
)
def test_a_bad_line_says_whether_it_rests_on_a_ruling(play, basis, squares):
    (finding,) = read(f"{TWO}North {play}").audit.findings
    assert (finding.code, finding.basis, finding.squares) == ("bad-line", basis, squares)
