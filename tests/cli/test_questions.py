"""Questions that are answered without a record: `score LINE`, `moves --on` and `advise`."""

import random

import pytest

import ginnykub
from docs import worth
from ginnykub.rules.house import HOUSE_RULES
from tests.helpers import ROOT

ON = ("--on", "H8 across 5H 6H 7H")
RACK = ("--rack", "2C 9C QD KD AS 3S 10S JH")
QUICK = ("--effort", "quick")
GAME = ROOT / "replays" / "two-players.txt"


@pytest.mark.parametrize(
    ("line", "rules", "score"),
    [
        ("5H:red 6H 7H:yellow", "none", 50),
        ("(5H 6H 7H) 8H 9H:red", "none", 35),
        ("(5H 6H 7H) 8H 9H:red", "old-line-bonus", 70),
        ("(5H) 6H:blue (7H)", "none", 54),
        ("(5H:red) 6H 7H", "none", 18),
        ("AS:blue *AD AH:red", "none", 180),
        ("7♠ : G, 7d (7h)", "none", 35),
        ("joker td jd:start", "none", 40),
        ("9H * 9S:centre", "plain-starts", 18),
        ("QH KH AH:y", "high-ace", 50),
        ("KH * 2H", "ace-wraps", 12),
        ("5H red 6H 7H Yellow", "none", 50),
    ],
)
def test_a_line_is_scored_with_no_board(line, rules, score):
    scored = ginnykub.score_line(line, rules=rules)
    assert (scored.score, scored.findings) == (score, ())


def test_a_line_scores_what_the_same_turn_scores_on_a_board():
    chance, colours = random.Random(1), {".": "plain", "Y": "y", "G": "g", "R": "r", "B": "b"}
    lines = ["AH 2H 3H 4H 5H", "JS *QS KS AS", "AC AD *AH AS", "9C 9D 9H", "QD KD AD"]
    for _ in range(200):
        tiles, rules = chance.choice(lines).split(), chance.sample(list(HOUSE_RULES), 2)
        row, old = chance.choices(list(colours), k=5), chance.sample(range(len(tiles)), 2)
        words = [f"({tile})" if at in old else tile for at, tile in enumerate(tiles)]
        setup = "; ".join(f"{'ABCDE'[at]}1 across {tiles[at]}" for at in old)
        board = f"{''.join(row)}/...../..C../...../....."
        turn = ginnykub.position(setup, board=board, rules=rules).score(f"A1 a {' '.join(words)}")
        line = " ".join(f"{word}:{colours[under]}" for word, under in zip(words, row, strict=False))
        assert ginnykub.score_line(line, rules=rules).score == turn.score, line


@pytest.mark.parametrize(
    ("line", "code", "basis"),
    [
        ("KH AH 2H", "bad-line", "ruling"),
        ("KH * 2H", "bad-line", "ruling"),
        ("5H 6H", "bad-line", "ruling"),
        ("5H", "bad-line", "published"),
        ("9H 9S 9D 9C *9", "bad-line", "published"),
        ("5H 6H 7H = 36", "wrong-score", "published"),
    ],
)
def test_a_line_that_breaks_a_rule_is_a_finding(run, line, code, basis):
    found = run("score", line, "--json", status=1).json
    assert [(each["code"], each["basis"]) for each in found["findings"]] == [(code, basis)]
    assert found["score"] == (0 if code == "bad-line" else 18)


@pytest.mark.parametrize(
    ("words", "says"),
    [
        (("score", "AH * *"), "depends on what the jokers are"),
        (("score", "5H:pink 6H 7H"), "'pink' is not a colour"),
        (("score", "5H:red:blue 6H 7H"), "one colour"),
        (("score", "8H across 5H 6H 7H"), "begins with its letter"),
        (("score", "(5H 6H 7H)"), "No tile is new"),
        (("score", "8H 9H", *ON), "starts with its square"),
        (("moves", *ON), "--rack"),
        (("moves", GAME, *ON), "Leave out --on"),
        (("advise", *ON, "--rack", "5H 2C"), "2 copies of 5H"),
        (("advise", *ON, *RACK, "--box", 37), "from 0 to 36"),
        (("advise", *ON, "--rack", "-"), "from 1 to 8 tiles"),
        (("advise", *ON, *RACK, "--try", "K8 across 8H"), "cannot hold"),
        (("advise", GAME), "Add --turn"),
        (("review",), "Give a GAME to review"),
    ],
)
def test_a_question_that_cannot_be_answered_says_why(run, words, says):
    assert says in run(*words, status=2).err


def test_the_answer_comes_first_and_the_standard_board_is_named_until_one_is_chosen(run):
    out = run("score", "K8 across 8H 9H", *ON).out
    assert out.startswith("The turn scores 35.") and "our standard board" in out
    assert "our standard" not in run("score", "K8 a 8H", *ON, "--board", "standard").out
    assert "our standard" not in run("score", "5H 6H 7H").out
    assert "our standard" in run("moves", GAME, "--turn", 2).err


def test_a_line_that_no_turn_could_lay_gets_a_remark():
    assert "two start squares" in ginnykub.score_line("5H:start 6H:centre 7H").assumptions[0]
    assert "at most 8" in ginnykub.score_line("2H 3H 4H 5H 6H 7H 8H 9H 10H").assumptions[0]


def test_moves_are_listed_on_a_typed_position(run):
    found = run("moves", *ON, "--rack", "8H 9H 2C", "--top", 1, "--json").json
    assert [move["score"] for move in found["moves"]] == [42]


def test_advice_keeps_a_promising_pair_and_lists_what_is_unseen(run):
    advice = run("advise", *ON, *RACK, *QUICK, "--try", "swap all", "--json").json
    best, *others = advice["options"]
    assert best["play"].startswith("swap") and "QD KD" in best["kept"] and best["worth"] > 0
    assert all(each["reason"] and each["margin"] <= best["margin"] for each in others)
    assert [(each["kept"], each["worth"]) for each in others if each["named"]] == [("", 0)]
    unseen = advice["unseen"].split()
    assert (advice["box"], len(unseen), unseen.count("*"), "5H" in unseen) == (36, 43, 2, False)


@pytest.mark.parametrize(
    ("rack", "more", "kind"),
    [
        ("2C KS", ("--box", 0), "pass"),
        ("8H *", ("--box", 1, "--players", 3), None),
        ("2C", (), "swap"),
    ],
)
def test_advice_on_a_short_rack_or_a_small_box_has_the_right_kind_of_turn(run, rack, more, kind):
    advice = run("advise", *ON, "--rack", rack, *more, *QUICK, "--json").json
    best = advice["options"][0]
    assert best["play"].startswith(kind) if kind else best["tiles"]
    assert ("only these" in advice["assumptions"][-1]) == (advice["box"] > 0)


def test_advice_on_a_turn_of_a_game_agrees_with_its_review(run):
    (turn,) = run("analyze", GAME, "--turn", 26, *QUICK, "--json").json["turns"]
    advice = run("advise", GAME, "--turn", 26, *QUICK, "--json").json
    assert (advice["certainty"], advice["rack"]) == ("proven", turn["rack"])
    assert advice["options"][0]["margin"] == turn["options"][0]["margin"]


def test_the_unseen_tiles_are_listed_while_playing(run):
    out = run("play", "--players", "North,South", "--seed", 1, typed="unseen\nquit\n").out
    assert "on other racks: 46 tiles" in out
    assert "rack is not known" in run("advise", "last", status=2).err  # it is still a secret


def test_the_manuals_table_of_worth_is_up_to_date():
    assert worth.table() in worth.PAGE.read_text("utf-8")


@pytest.mark.parametrize(("box", "has_worth"), [(0, False), (3, False), (34, True), (36, True)])
def test_kept_tiles_have_no_worth_on_a_board_that_is_mostly_left_out(run, box, has_worth):
    words = ("advise", *ON, "--rack", "8H 2C 9S 3D JS 6C 4S KD", "--box", box, *QUICK)
    assert (run(*words, "--json").json["options"][0]["worth"] is not None) == has_worth
    out = run(*words).out
    assert ("Worth" in out, f"leaves {36 - box} tiles" in out) == (has_worth, box < 36)


def test_kept_tiles_have_no_worth_when_none_can_be_drawn(run):
    advice = run("advise", GAME, "--turn", 26, *QUICK, "--json").json
    assert (advice["box"], advice["options"][0]["worth"]) == (0, None)


def test_a_line_under_whole_turn_bonus_names_the_rule_and_warns_against_adding_lines():
    scored = ginnykub.score_line("5H:red 6H 7H", rules="whole-turn-bonus")
    assert any(rule.startswith("House rule whole-turn-bonus") for rule in scored.rules)
    assert "only line" in scored.assumptions[0]
