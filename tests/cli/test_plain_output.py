"""What the terminal shows, leaves out and warns of in audits, disputes and the league."""

from pathlib import Path

import pytest

from ginnykub.reporting.board_note import STANDARD_BOARD_WARNING
from ginnykub.rules.board import STANDARD
from tests.helpers import OPENED, ROOT, SLIP, TWO, text_of

SCORES_ALONE = TWO + "North ? = 50\nSouth ? = 35"
OWN_LAYOUT = "." + STANDARD.layout[1:]


def words_of(text):
    return " ".join(text.replace("─", "").split())


def verdicts(run, game="last"):
    run("report", game, "--turn", 1, "-o", "sheet.html")
    return [
        run("audit", game, status=None).out,
        run("audit", game, "--turn", 1, status=None).out,
        run("dispute", "show", game, "--turn", 1).out,
        text_of(Path("sheet.html").read_text("utf-8")),
    ]


@pytest.mark.parametrize(
    ("record", "notes"), [(SLIP, 1), (SCORES_ALONE, 0), (f"Board: {OWN_LAYOUT}\n{OPENED}", 0)]
)
def test_a_verdict_says_once_if_it_rests_on_the_standard_board(run, record, notes):
    run("import", "-", typed=record)
    assert [text.count(STANDARD_BOARD_WARNING) for text in verdicts(run)] == [notes] * 4
    sheet = run("audit", "last", "--json", status=None).json
    assert sheet["assumes_standard_board"] == bool(notes)


def test_a_dealt_game_needs_no_note_on_the_board(run):
    run("simulate", "--games", 1, "--bots", "greedy,greedy", "--jobs", 1)
    assert not any(STANDARD_BOARD_WARNING in text for text in verdicts(run))


def test_the_note_says_how_to_move_the_game_to_another_board(run):
    Path("game.txt").write_text(OPENED)
    assert all("'Board: NAME'" in text for text in verdicts(run, "game.txt")[:3])
    game = run("import", "game.txt", "--json").json["games"][0]["id"]
    assert all(f"amend {game} --board NAME" in text for text in verdicts(run)[:3])
    assert "correct the game's board" in verdicts(run)[3]
    run("board", "save", "boxed", OWN_LAYOUT)
    run("amend", game, "--board", "boxed")
    assert STANDARD_BOARD_WARNING not in run("audit", game).out


@pytest.mark.parametrize(("options", "noted"), [((), True), (("--board", "standard"), False)])
def test_a_reconstruction_has_the_note_unless_a_board_is_chosen(run, options, noted):
    Path("sheet.txt").write_text(TWO + "North ? = 50")
    Path("tiles.txt").write_text("H8 across 5H 6H 7H")
    words = ("reconstruct", "sheet.txt", "--tiles", "tiles.txt", *options)
    assert (STANDARD_BOARD_WARNING in run(*words).out) == noted
    Path("tiles.txt").write_text("H8 across 5H 6H 7H\nA1 across 2C 3C 4C")
    assert (STANDARD_BOARD_WARNING in run(*words, status=2).err) == noted


@pytest.mark.parametrize("command", [("audit",), ("dispute", "show")])
def test_the_answer_comes_before_the_board(run, command):
    run("import", "-", typed=SLIP)
    text = words_of(run(*command, "last", "--turn", 3, status=None).out)
    assert text.index("but the turn scores 35") < text.index("A B C D")


@pytest.mark.parametrize(
    ("record", "headings", "totals"),
    [
        (SLIP, "Play Written Score Total", "Result As written By the rules North"),
        (SLIP.replace("= 70", "= 35"), "Play Score Total", "Result By the rules North"),
        (SCORES_ALONE, "Player Score Total", "Result As written North"),
    ],
)
def test_an_audit_hides_a_column_that_repeats_its_neighbour(run, record, headings, totals):
    run("import", "-", typed=record)
    text = words_of(run("audit", "last", status=None).out)
    assert headings in text and totals in text


def test_the_league_shows_the_score_by_the_rules_only_if_it_differs(run):
    run("import", ROOT / "replays/two-players.txt")
    assert "Average score Rating" in words_of(run("stats").out)
    run("amend", "last", "--penalty", "North 20")
    text = words_of(run("stats").out)
    assert "Average score By the rules Rating" in text and "By the rules: the average" in text


@pytest.mark.parametrize(
    "words", [("audit", "last"), ("dispute", "show", "--turn", 1), ("log", "last"), ("verify",)]
)
def test_a_receipt_is_shortened_to_what_verify_accepts(run, words):
    run("import", "-", typed=OPENED)
    whole = run("audit", "last", "--json").json["receipt"]
    shown = run(*words).out.split("Receipt ")[1].split()[0]
    assert (len(whole), shown) == (64, whole[:16])
    assert whole in run(*words, "--full-receipt").out
    assert len(run("note", "last", "Checked.").out.split()[-1]) == 16
    assert "your receipt matches" in run("verify", "last", "--receipt", shown).out
