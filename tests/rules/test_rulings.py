"""Tests that findings, disputes and the rule book distinguish rulings from published rules."""

from pathlib import Path

import pytest
from hypothesis import given, settings

from ginnykub.audit.case_file import case_file
from ginnykub.audit.turn_rulings import rulings_of
from ginnykub.rules.breaches import RULES
from ginnykub.rules.house import HOUSE_RULES
from ginnykub.rules.rulings import RULINGS
from tests.helpers import OPENED, SLIP, TWO, headings, read, seeds, text_of, whole_game

HUNG = OPENED + "South K8 down 8H 8C 8S"  # 24 down and 26 across, all on plain squares
ON_RED = TWO + "Setup: H8 across 5H 6H 7H 8H\nNorth L8 down 9H 9C 9S"  # 72 down, 35 across
CORNER = "Board: C..../...../...../...../.....\n" + TWO
JOKER_MELD = TWO + "Setup: H8 across 9H *9C 9S\n"
PLAIN = "Board: ......./......./C....../......./.......\nRules: plain-starts\n" + TWO
NEW_ON_RED = "Board: C..../...../..R../...../.....\n" + TWO + "Setup: A1 across 5H 6H 7H\n"
SPADES = "Board: C" + "." * 14 + ("/" + "." * 15) * 4 + "\n" + TWO + "North A1 across "
SPADES += "AS 2S 3S 4S 5S 6S 7S 8S\nSouth I1 across 9S 10S JS QS KS "


def last_rulings(text):
    audit = read(text).audit
    return {ruling.name for ruling in rulings_of(audit, len(audit.verdicts))}


@pytest.mark.parametrize(
    ("text", "names"),
    [
        (OPENED + "South K8 across 8H", ""),
        (OPENED + "South K8 down 8H", ""),
        (OPENED + "South K8 across 8H 9H = 70", ""),
        (OPENED, "own-layout start-doubles"),
        (PLAIN + "North A3 across 5H 6H 7H", ""),
        (HUNG, "hung-line line-across two-lines"),
        (OPENED + "South K8 across 8H; K8 down (8H) 8C 8S", "two-lines"),
        (ON_RED, "hung-line line-across two-lines own-layout own-line"),
        ("Rules: whole-turn-bonus\n" + ON_RED, "hung-line line-across two-lines own-layout"),
        (NEW_ON_RED + "North C1 down (7H) 7C 7S", "new-line"),
        (PLAIN + "North A3 across 5H 6H 7H; D3 across 8H", "scored-once"),
        (PLAIN + "North A3 across 5H *5C 5S", "joker-suit"),
        (PLAIN + "North A3 across 5H 6H 7H\nSouth C3 down (7H) *6H *5H", "joker-copy"),
        (PLAIN + "North [5H 6H 7H 8H] A3 across 5H 6H 7H", "keep-tiles"),
        (PLAIN + "North [5H 6H 7H] swap", "lay-something"),
        (PLAIN + "North A3 across 5H 6H", "no-pairs"),
        (PLAIN + "Setup: A3 across 5H 6H 7H\nBox: 1\nNorth pass", "last-tile"),
        (PLAIN + "Setup: A3 across 5H 6H 7H\nBox: 0\nNorth pass", ""),
        (TWO + "North ? = 30", ""),
    ],
)
def test_a_turn_rests_on_just_these_rulings(text, names):
    assert last_rulings(text) == set(names.split())


@pytest.mark.parametrize(
    ("text", "code", "ruling"),
    [
        (TWO + "North H8 across 5H 6H; J8 across 7H 8H", "bad-line", "legal-when-made"),
        (TWO + "North H8 across 9H *9H 9S", "bad-line", "joker-suit"),
        (JOKER_MELD + "North I7 down 8D (*9C) 10D", "bad-line", "joker-suit"),
        (JOKER_MELD + "North I7 down 8D (*9C) JD", "bad-line", None),
        (JOKER_MELD + "North I8 across 9C", "square-taken", "joker-stays"),
        (JOKER_MELD + "North H8 across 9H", "square-taken", None),
        (SPADES + "*AS", "bad-line", "longest-run"),
        (SPADES + "4D", "bad-line", None),
        (OPENED + "South J9 across 2C 9D KS", "bad-line", None),
        (OPENED + "South J9 across 2C 3C 4C", "bad-line", "no-pairs"),
        (OPENED + "South [8H] swap", "must-play", None),
        (OPENED + "South [*] swap", "must-play", None),
        (
            CORNER + "Setup: A1 across 2H 3H 4H 5H; E5 across 6H\nNorth [*] swap",
            "must-play",
            "joker-copy",
        ),
    ],
)
def test_a_finding_is_a_ruling_only_if_one_decides_it(text, code, ruling):
    (finding,) = read(text).audit.findings
    basis = "ruling" if ruling else "published"
    assert (finding.code, finding.basis) == (code, basis)
    assert not ruling or ruling in last_rulings(text)


@pytest.mark.parametrize(("left", "basis"), [("-", "ruling"), ("2C", "published")])
def test_stopping_when_a_player_goes_out_breaks_only_a_ruling(left, basis):
    text = f"{TWO}Setup: H8 across 5H 6H 7H\nBox: 0\nNorth K8 across 8H\n"
    text += f"Left: North {left}; South 9H"
    assert [(f.code, f.basis) for f in read(text).audit.findings] == [("ended-early", basis)]


@pytest.mark.parametrize(
    ("text", "basis", "words"),
    [
        (HUNG + " = 24", "ruling", "across the play also scores: here, H8-K8"),
        (HUNG + " = 42", "ruling", "counts in both"),
        (HUNG + " = 51", "published", "the turn scores 50."),
        (ON_RED + " = 142", "ruling", "not the whole turn"),
        (ON_RED + " = 71", "published", "L8 is red, which multiplies the line by 2."),
        (NEW_ON_RED + "North C1 down (7H) 7C 7S = 21", "ruling", "through one old tile is new"),
        (PLAIN + "North A3 across 5H 6H 7H; D3 across 8H = 44", "ruling", "scored once"),
        (TWO + "North H8 across 5H 6H 7H = 36", "published", "J8 is yellow"),
        (PLAIN + "North A3 across QH KH AH = 35", "published", "An ace is worth 1 in a run"),
        (PLAIN + "North A3 across 5H 6H 7H = 36", "ruling", "house rule plain-starts"),
        ("Rules: high-ace\n" + TWO + "North H8 across AH KH QH = 62", "ruling", "high-ace"),
        ("Rules: old-line-bonus\n" + OPENED + "South K8 across 8H 9H = 35", "ruling", "old-line"),
        ("Rules: whole-turn-bonus\n" + ON_RED + " = 107", "ruling", "rule whole-turn-bonus"),
        ("Rules: whole-turn-bonus\n" + ON_RED + " = 71", "published", "the whole turn by 2"),
    ],
)
def test_a_slip_is_named_under_the_games_own_rules(text, basis, words):
    (finding,) = read(text).audit.findings
    assert (finding.code, finding.basis) == ("wrong-score", basis)
    assert words in finding.message


@pytest.mark.parametrize(
    ("text", "working"),
    [
        (
            "Rules: whole-turn-bonus\n" + ON_RED,
            [
                ("(5 + 6 + 7 + 8 + 9) × 2 = 70", "L8 red (whole-turn-bonus)"),
                ("(9 + 9 + 9×2) × 2 = 72", "L10 yellow, L8 red (whole-turn-bonus)"),
            ],
        ),
        (
            "Rules: old-line-bonus\n" + OPENED + "South K8 across 8H 9H",
            [("(5 + 6 + 7 + 8 + 9) × 2 = 70", "L8 red (old-line-bonus)")],
        ),
        (
            "Rules: high-ace\n" + TWO + "North H8 across QH *KH AH",
            [("(10 + 0 + 15×2) × 2 = 80", "J8 yellow, H8 centre, J8 ace (high-ace)")],
        ),
    ],
)
def test_the_working_names_the_house_rule_that_it_uses(text, working):
    game = read(text)
    lines = case_file(game, len(game.audit.verdicts)).turn.working
    assert [(line.sum, line.bonuses) for line in lines] == working


@settings(max_examples=6)
@given(headings, seeds)
def test_no_turn_rests_on_a_ruling_that_a_house_rule_replaces(heading, seed):
    audit = whole_game(heading, seed).audit
    replaced = {
        "plain-starts": "start-doubles",
        "whole-turn-bonus": "own-line",
        "old-line-bonus": "new-line",
        "going-out": "empty-rack",
    }
    used = {r.name for verdict in audit.verdicts for r in rulings_of(audit, verdict.number)}
    assert used.isdisjoint(replaced.get(name) for name in heading.rules.names)
    assert ("start-doubles" in used) != heading.rules.plain_starts


def test_a_dispute_names_its_rulings_in_the_terminal_the_json_and_the_sheet(run):
    Path("hung.txt").write_text(HUNG + " = 24", encoding="utf-8")
    run("import", "hung.txt")
    run("dispute", "open", "last", "--turn", 2, "--claim", "That only touches.")
    case = run("dispute", "show", "last", "--json").json
    assert [r["name"] for r in case["rulings"]] == ["hung-line", "line-across", "two-lines"]
    (rule,) = case["rules_in_question"]
    assert rule["ruling"] == f"{RULINGS['line-across']} {RULINGS['two-lines']}"
    assert "across" not in rule["published"] and case["readings"] == []
    run("report", "last", "--turn", 2, "-o", "sheet.html")
    for text in (
        run("dispute", "show", "last").out,
        text_of(Path("sheet.html").read_text("utf-8")),
    ):
        text = " ".join(text.split())
        assert RULINGS["hung-line"] in text
        assert "start square" not in text.replace(RULES["not-connected"].published, "")
        assert "Alternatives and assumptions" not in text


def test_a_dispute_lists_only_the_readings_that_change_its_turn():
    readings = case_file(read(SLIP), 3).readings
    assert [(r.rule, r.score, r.codes) for r in readings] == [("old-line-bonus", 70, ())]


@pytest.mark.parametrize(
    ("topic", "names"),
    [
        ("ace", "bad-line wrong-score wrong-total ace-wraps high-ace"),
        ("Jokers", "wrong-score wrong-total wrong-tile too-many-copies high-ace"),
        ("red", "wrong-score old-line-bonus whole-turn-bonus"),
        ("swapping", "must-play box-empty not-in-rack rack-mismatch free-swap"),
        ("pair", "bad-line"),
        ("tie", "ended-early"),
        ("High Ace", "high-ace"),
        ("hung-line", "not-connected"),
        ("house rules", " ".join(HOUSE_RULES)),
        *((name, name) for name in (*RULES, *HOUSE_RULES)),
    ],
)
def test_a_word_finds_its_rules(app, topic, names):
    book = app.rules.rule_book(topic)
    assert [*(rule["code"] for rule in book.rules), *book.house_rules] == names.split()


@pytest.mark.parametrize("topic", ["bad-lien", "?", "zebra"])
def test_a_word_that_no_rule_has_is_refused(run, topic):
    assert "There is no rule about" in run("rules", topic, status=2).err
