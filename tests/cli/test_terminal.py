"""The interactive commands, run in a pseudo-terminal."""

import os
import re

import pytest

from ginnykub.app.dealt.dealing import dealer_of
from ginnykub.engine.bots import greedy_bot
from ginnykub.game.result import result_of
from tests.helpers import PROGRAM, ROOT

pexpect = pytest.importorskip("pexpect")
pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs a pseudo-terminal")


def start(*words):
    env = os.environ | {"TERM": "xterm", "NO_COLOR": "1", "PROMPT_TOOLKIT_NO_CPR": "1"}
    child = pexpect.spawn(
        PROGRAM[0],
        [*PROGRAM[1:], *map(str, words)],
        env=env,
        encoding="utf-8",
        timeout=120,
        dimensions=(40, 80),
    )
    child.delaybeforesend = 0.02
    return child


def view(log):
    return dealer_of(log, log.rows_of("last").whole_game()).view()


def rack_shown(child):
    child.expect_exact("North>")
    return re.sub(r"\x1b\[[0-9;?]*\w", "", child.before.rpartition("Box")[2]).split()[1:9]


def take_turn(child, log):
    child.sendline(str(greedy_bot(view(log), 0)))
    child.expect(r"scores \d+\.")
    child.sendline("")
    child.expect(r"\d+\. North")


def test_a_whole_game_with_a_refused_turn_and_a_resume(log):
    child = start("play", "--seed", 4)
    child.expect_exact("North>")
    child.send("pa\t")
    child.expect("ss")
    child.sendline("")
    child.expect("Refused: .*(must-play|box-not-empty)")
    child.expect_exact("North>")
    take_turn(child, log)
    rack, receipt = rack_shown(child), log.game("last").receipt
    child.sendintr()
    child.expect("Resume with")
    child.expect(pexpect.EOF)

    child = start("play", "last")
    assert (rack_shown(child), log.game("last").receipt) == (rack, receipt)
    assert len(rack) == 8
    take_turn(child, log)
    while child.expect_exact(["North>", "The game is over"]) == 0:
        take_turn(child, log)
    child.expect("By the rules, .* win")
    child.expect(pexpect.EOF)
    audit = log.game("last").audit
    assert (result_of(audit).finished, audit.findings) == (True, ())


def test_people_hand_the_keyboard_over_before_a_rack_is_shown(log):
    child = start("play", "--players", "North,South", "--seed", 4)
    child.expect("Pass the keyboard to North")
    child.sendline("")
    child.expect_exact("North>")
    child.sendline(str(greedy_bot(view(log), 0)))
    child.expect("Make this turn")
    child.sendline("")
    child.expect("Pass the keyboard to South")
    screen = child.before.rpartition("\x1b[2J")[2]
    assert "\x1b[3J" in child.before
    assert not re.search("[♣♦♥♠]", screen.rpartition("Box")[2])
    child.sendintr()
    child.expect(pexpect.EOF)


def test_record_lets_the_table_keep_or_drop_an_illegal_play(log):
    child = start("record")
    child.expect("Players")
    child.sendline("North, South")
    for answer, then in (("", "Not recorded"), ("y", "North 54")):
        child.expect_exact("1. North>")
        child.sendline("A1 across 5H 6H 7H")
        child.expect("centre-first")
        child.expect("Keep it")
        child.sendline(answer)
        child.expect(then)
    child.expect_exact("2. South>")
    child.sendeof()
    child.expect(pexpect.EOF)
    assert [finding.code for finding in log.game("last").audit.findings] == ["centre-first"]


@pytest.mark.parametrize(("answer", "totals"), [("y", (535, 540)), ("n", (545, 540))])
def test_a_corrected_score_under_a_total_asks_which_is_meant(run, log, answer, totals):
    run("import", ROOT / "replays" / "paper-sheet.csv")
    child = start("amend", "last", "--turn", 9, "--score", 39)
    child.expect(r"North\s+535,\s+South\s+540")
    child.expect(r"North\s+545,\s+South\s+540")
    child.expect_exact("Does the total change too?")
    child.sendline(answer)
    child.expect_exact("Store this?")
    child.sendline("y")
    child.expect_exact("Stored.")
    child.expect(pexpect.EOF)
    assert log.game("last").result.decided == totals


@pytest.mark.parametrize(
    ("answers", "totals"),
    [
        (["yes"], (212, 188)),
        (["2"], (200, 205)),
        (["c skip", "D scor", "rows turns", "d score, rows games", "y"], (200, 205)),
    ],
)
def test_an_unclear_sheet_is_shown_with_roles_that_can_be_changed(
    run, log, tmp_path, answers, totals
):
    sheet = tmp_path / "sheet.csv"
    sheet.write_text("game,who,runs,melds\n1,North,212,200\n1,South,188,205\n")
    child = start("import", sheet)
    child.expect(r"A +B +C +D\s+\[game\] +\[name\] +\[score\] +\[skip\]\s+game +who +runs +melds")
    child.expect(r"1 +North +212 +200")
    for answer in answers:
        child.expect_exact("Which is meant?")
        child.sendline(answer)
        if answer == "D scor":
            child.expect_exact("Did you mean score?")
        if answer == "rows turns":
            child.expect(r"(?s)\[skip\] +\[skip\].*Rows: turns")
    child.expect_exact("Stored:")
    child.expect(pexpect.EOF)
    assert log.game("last").result.decided == totals
    assert tuple(run("audit", sheet, "--json").json["totals"].values()) == totals
