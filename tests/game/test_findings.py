import pytest

from ginnykub.audit.score_sheet import score_sheet_of
from tests.helpers import CASES, OPENED, TWO, found, read

DEAD = "[2C 4D 6S 8C 10D QS KC 3S]"
TWO_A = (CASES / "games/two-a.txt").read_text()


@pytest.mark.parametrize(
    ("text", "findings"),
    [
        (f"{TWO}North {DEAD} swap 2C = 5", [(1, "wrong-score")]),
        (f"{TWO}North swap 9", [(1, "not-in-rack")]),
        (f"{TWO}North {DEAD} swap AH", [(1, "not-in-rack")]),
        (f"{TWO}North [2C 4D 6S 8C 10D QS KC 3S 9H] swap 2C", [(1, "rack-mismatch")]),
        (f"{TWO}North swap 5H 6H 7H", [(1, "must-play")]),
        (f"{TWO}Rules: free-swap\nNorth swap 5H 6H 7H", []),
        (f"{TWO}North {DEAD} swap 1\nSouth swap\nNorth [AH 3H 9H JD] swap", [(3, "rack-mismatch")]),
        (f"{TWO}North {DEAD} swap 2C\nSouth swap\nNorth H8 across 5H 6H 7H", [(3, "not-in-rack")]),
        (f"{TWO}North {DEAD} swap 2C\nSouth [4D] swap\nNorth swap", [(2, "too-many-copies")]),
        (f"{TWO}North {DEAD} swap 4D\nSouth [4D] swap", []),
        (f"{TWO}North H8 across *5H *6H *7H", [(1, "too-many-copies")]),
        (f"{OPENED}South ? = 20\nNorth A1 across 2C 9D = 11\nNorth pass", [(4, "out-of-turn")]),
        (f"{OPENED}South N8 across 2C 3C 4C\nSouth pass", [(2, "off-board")]),
        (f"{TWO}Setup: H8 across 5H 6H 7H\nNorth {DEAD} pass", []),
        (
            f"{TWO}Setup: H8 across 5H 6H 7H\nBox: 0\nLeft: North 8H; South 2C",
            [(None, "ended-early")],
        ),
        (f"{TWO}Setup: H8 across 5H 6H 7H\nBox: 1\nLeft: North {DEAD[1:-1]}; South 2D", []),
    ],
)
def test_one_breach_gives_one_finding(text, findings):
    assert found(text) == findings


@pytest.mark.parametrize(
    ("slip", "code"), [("[2D 8C", "rack-mismatch"), ("[4C 2D", "too-many-copies")]
)
def test_a_slip_of_the_pen_in_one_rack_leaves_no_trail(slip, code):
    assert found(TWO_A.replace("17. North [4C 8C", f"17. North {slip}")) == [(17, code)]


def test_a_last_rack_that_cannot_be_is_found():
    assert (None, "rack-mismatch") in found(TWO_A.replace("Left: North 6C", "Left: North 2C"))


def test_the_audit_says_what_it_could_not_check():
    assert "on turn 2, so only the known tiles" in " ".join(
        score_sheet_of(read(OPENED + "South swap")).unchecked
    )


def test_a_house_rule_that_explains_the_scores_is_named():
    (text,) = score_sheet_of(read(TWO + "North H8 across 5H 6H 7H = 25")).explanations
    assert text == (
        "With the house rule plain-starts, turn 1 would be right. Under that rule, start squares "
        "give no bonus."
    )


@pytest.mark.parametrize(
    ("turns", "words"),
    [
        (
            "H8 across 5H 6H 7H = 25\nSouth C3 down 2C 2D 2S = 20",
            "be right, but turn 2 would then be wrong.",
        ),
        ("H8 across KH AH 2H = 99", "lose one finding (bad-line), but turn 1 would then get a new"),
    ],
)
def test_a_house_rule_is_not_said_to_put_right_more_than_it_does(turns, words):
    explained = " ".join(score_sheet_of(read(f"{TWO}North {turns}")).explanations)
    assert f"turn 1 would {words}" in explained


def test_a_play_one_square_off_is_noticed():
    (text,) = score_sheet_of(read(TWO + "North G8 across 5H 6H 7H = 50")).explanations
    assert text.endswith("one square away: H8 across 5H 6H 7H.")


def test_the_audit_says_when_the_winner_changes():
    sheet = score_sheet_of(read(OPENED + "South K8 across 8H = 62"))
    assert (sheet.winners, sheet.winner_changes) == (("North",), True)
    assert sheet.written_totals == {"North": 50, "South": 62}
