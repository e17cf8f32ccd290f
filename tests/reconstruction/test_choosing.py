"""Choosing an explanation of a sheet, and searching again with what the players remember."""

from dataclasses import replace
from pathlib import Path

import pytest

import ginnykub
from ginnykub.app.analysis import reconstruction as job
from ginnykub.audit.outcomes import outcome_of
from ginnykub.game.record import UNKNOWN
from tests.helpers import ROOT

SHEET, BOARD = ROOT / "replays/paper-sheet.csv", ROOT / "replays/paper-board.txt"
SMALL_BOARD = "H8 across 5H 6H 7H 8H 9H\nJ6 down 7S 7D 7H\nL8 down 9H *9C 9S\nL10 across 9S 10S JS"
# Turn 1 scored 50, or 66 if it had the 8H. That decides who leads.
SMALL_SHEET = "North ? = 18\nSouth ? = 35\nNorth ? = 35\nSouth ? = 65\n"


@pytest.fixture
def small(run):
    """Store the small sheet, and return a function that reconstructs it."""
    Path("sheet.txt").write_text(SMALL_SHEET)
    Path("board.txt").write_text(SMALL_BOARD)
    run("import", "sheet.txt")
    return lambda *words, status=1: run(
        "reconstruct", "last", "--tiles", "board.txt", *words, status=status
    )


@pytest.mark.parametrize(("number", "totals"), [(1, (85, 100)), (2, (101, 100))])
def test_a_choice_is_stored_as_one_step(small, run, log, number, totals):
    before = log.game("last").record
    assert "--choose" in small("--store", status=2).err
    assert small("--choose", number, "--json").json["chosen"] == number
    game = log.game("last")
    assert (game.result.decided, game.result.written, game.audit.findings) == (totals, totals, ())
    assert all(turn.mark for turn in game.record.turns)
    assert "Events 6 to 10 were undone" in run("undo", "last").out
    assert log.game("last").record == before


@pytest.mark.parametrize(
    ("ending", "outcome"),
    [
        ("", "North wins by 1"),
        ("Final: North 43, South 90", "North wins by 1"),
        ("Final: North 85, South 100", "South wins by 15"),
        ("Penalty: South 20\nFinal: North 63, South 90", "South wins by 7"),
    ],
)
def test_an_explanation_gives_the_result_that_choosing_it_stores(run, log, ending, outcome):
    Path("sheet.txt").write_text(SMALL_SHEET + ending)
    Path("board.txt").write_text(SMALL_BOARD)
    ran = run("reconstruct", "sheet.txt", "--tiles", "board.txt", "--choose", 2, "--json", status=1)
    explanation, game = ran.json["explanations"][1], log.game("last")
    assert tuple(explanation["totals"].values()) == game.result.decided
    assert explanation["outcome"] == outcome_of(game) == outcome


@pytest.mark.parametrize(
    "words", [("--choose", 0), ("--choose", 3), ("--choose", 1, "--new"), ("--keep-total",)]
)
def test_a_choice_that_cannot_be_made_stores_nothing(small, log, words):
    receipt = log.game("last").receipt
    small(*words, status=2)
    assert (log.count(), log.game("last").receipt) == (1, receipt)


@pytest.mark.parametrize(
    ("flags", "totals", "said"),
    [
        ((), (535, 540), "repeat it with --keep-total"),
        (("--keep-total",), (545, 540), "North's last rack is now worth 10, not 20."),
    ],
)
def test_a_file_is_stored_first_and_its_total_is_corrected_as_amend_does(
    run, log, flags, totals, said
):
    ran = run("reconstruct", SHEET, "--tiles", BOARD, "--choose", 1, *flags, status=1)
    assert (log.game("last").result.decided, said in ran.out + ran.err) == (totals, True)
    chosen = log.game("last").record
    run("undo", "last")
    assert log.game("last").record.turns[8][1:4] == (UNKNOWN, (), 49)
    run("amend", "last", "--turn", 9, "--score", 39, *flags)
    assert log.game("last").record == chosen.without_inferences()


def test_a_total_that_fits_a_rack_only_after_the_correction_stays(run, log):
    Path("sheet.csv").write_text(SHEET.read_text().replace("5,49,", "5,69,").replace("545", "535"))
    ran = run("reconstruct", "sheet.csv", "--tiles", BOARD, "--choose", 1, status=1)
    game = log.game("last")
    assert (game.result.written, game.audit.findings, ran.err) == ((535, 540), (), "")


@pytest.mark.parametrize(("decision", "north"), [(("--score", 20), 55), (("--by-rules",), 101)])
def test_a_decision_stays_with_its_turn(small, run, log, decision, north):
    run("dispute", "open", "last", "--turn", 1, "--claim", "Too few.")
    run("dispute", "resolve", "last", "--decision", "Agreed.", *decision)
    said = small("--choose", 2).out
    assert ("The table decided that this turn counts 20" in said) == (north == 55)
    assert said.count(f"North {north}, South 100") >= 2
    assert log.game("last").result.decided == (north, 100)


def test_an_unfinished_search_is_never_shown_as_proven(small, run, monkeypatch):
    def unfinished(*arguments, search=job.reconstruct):
        found, records = search(*arguments)
        return replace(found, complete=False, likely=found.suspects), records

    monkeypatch.setattr(job, "reconstruct", unfinished)
    said = small("--choose", 1).out
    assert "likely slip, not proven" in said and "score may be wrong" not in said
    assert "Explanation 1 of 2 (not proven)" in said and "With explanation 1 (not proven)" in said
    assert "chosen, not proven" in run("log", "last").out


def test_a_recollection_narrows_the_explanations_and_is_stated(small, run, log):
    said = small("--remember", "TURN 1: k8", "--remember", "north laid 5h", "--choose", 1).out
    assert said.startswith("The scores do not fit the board.")
    assert "true that North laid 8H at K8 on turn 1.\nThis takes it as true that North" in said
    assert log.game("last").record.turns[0].claimed == 66
    assert "remembering that North laid 8H at K8" in run("log", "last").out


@pytest.mark.parametrize(
    ("texts", "problem"),
    [
        (["turn 5: H8"], "the game has 4 turns"),
        (["South laid H8 on turn 1"], "taken by North"),
        (["North laid 5H", "South laid 5H"], "about H8 cannot be right"),
    ],
)
def test_a_recollection_that_cannot_be_true_is_refused(small, texts, problem):
    assert problem in small(*(f"--remember={text}" for text in texts), status=2).err


def test_the_library_remembers_and_chooses(small):
    game = ginnykub.open_archive().game("last")
    assert len(game.reconstruct("board.txt").explanations) == 2
    assert len(game.reconstruct("board.txt", remember="turn 1: 8H").explanations) == 1
    chosen = game.choose_explanation("board.txt", 1, remember=["turn 1: 8H"])
    assert chosen.audit().totals == {"North": 101, "South": 100}
