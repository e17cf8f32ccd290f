from pathlib import Path

import pytest

from ginnykub.analysis.situations import situations
from tests.helpers import read

MARKED = """\
Game: Rebuilt
Source: generated as an example
Players: North, South
1. North H8 across 5H 6H 7H = 50
Note: [inferred]
2. South J6 down 7S 7D (7H) = 35
Note: [uncertain]
Note: a close call
3. North H8 across (5H 6H 7H) 8H 9H = 35
Note: [inferred]
4. South L8 down (9H) *9C 9S; L10 across (9S) 10S JS = 75
Note: [uncertain]
5. North C3 across QD KD AD = 46
Ended: agreed
Left: North 23; South 12
"""
MARKS = ["inferred", "uncertain", "inferred", "uncertain", ""]


@pytest.fixture
def marks(run):
    """Store the game, and return a function that gives the current marks of its turns."""
    Path("game.txt").write_text(MARKED)
    run("import", "game.txt")
    return lambda *more: [
        turn["mark"] for turn in run("audit", "last", "--json", *more, status=None).json["turns"]
    ]


@pytest.mark.parametrize("ending", ["txt", "csv", "jsonl"])
def test_an_export_keeps_the_marks_apart_from_the_notes(run, marks, ending):
    run("export", "last", "-o", f"out.{ending}")
    turns = run("audit", f"out.{ending}", "--json", status=1).json["turns"]
    assert [turn["mark"] for turn in turns] == MARKS
    assert [note for turn in turns for note in turn["notes"]] == ["a close call"]


def test_a_turn_with_no_mark_stores_none():
    assert ["mark" in row.payload for row in read(MARKED).rows[1:6]] == list(map(bool, MARKS))


def test_marks_are_shown_wherever_turns_are(run, marks):
    play = "J6 down 7S 7D (7H)"
    assert f"{play} = 35 [uncertain]" in run("replay", "last", "--turn", 2).out
    assert run("replay", "last", "--turn", 2, "--json").json["marks"] == {
        "1": "inferred",
        "2": "uncertain",
    }
    assert "may have been different: 2, 4." in run("replay", "last").out
    audit = run("audit", "last", status=1).out
    assert f"{play} [uncertain]" in audit and "fits as well: turns 1, 3." in audit
    assert f"{play} = 35 [uncertain]" in run("log", "last").out
    rows = run("sql", "SELECT mark FROM turns ORDER BY turn", "--json").json
    assert [row["mark"] for row in rows] == [mark or None for mark in MARKS]


def test_marks_are_shown_in_disputes_and_reports(app, run, marks):
    assert "Its play is uncertain" in run("dispute", "show", "last", "--turn", 2).out
    case = run("dispute", "show", "last", "--turn", 2, "--json").json
    assert case["turn"]["mark"] == "uncertain"
    run("report", "last", "--turn", 2, "-o", "sheet.html")
    assert "Its play is uncertain" in Path("sheet.html").read_text()
    page = app.reports.game_page("last", False)
    assert page.count('<span class="tag">uncertain</span>') == 4


@pytest.mark.parametrize(("mark", "in_doubt"), [("uncertain", True), ("inferred", False)])
def test_a_wrong_score_on_an_uncertain_turn_accuses_no_one_for_sure(run, mark, in_doubt):
    Path("game.txt").write_text(MARKED.replace("75\nNote: [uncertain]", f"75\nNote: [{mark}]"))
    sheet = run("audit", "game.txt", "--json", status=1).json
    (finding,) = sheet["findings"]
    assert ("another turn may be the wrong one" in finding["message"]) == in_doubt
    assert sheet["provisional"] == in_doubt
    assert not any("last racks are not" in line for line in sheet["unchecked"])


@pytest.mark.parametrize(
    ("change", "mark"),
    [
        (("--score", 36), "uncertain"),
        (("--rack", "7S 7D"), "uncertain"),
        (("--play", "J6 down 7D 7S"), ""),
        (("--player", "North"), ""),
    ],
)
def test_only_amending_the_play_or_the_player_clears_a_mark(run, marks, change, mark):
    out = run("amend", "last", "--turn", 2, *change, "--yes").out
    assert marks() == [MARKS[0], mark, *MARKS[2:]]
    assert ("mark from uncertain to none" in out) == (not mark)
    run("undo", "last", "--yes")
    assert marks() == MARKS


def test_a_merge_brings_the_marks_that_another_copy_gained(run):
    unmarked = "".join(line for line in MARKED.splitlines(True) if "[" not in line)
    Path("game.txt").write_text(unmarked)
    for db in ("ours.duckdb", "theirs.duckdb"):
        run("import", "game.txt", "--db", db)
    run("note", "last", "kept here", "--db", "ours.duckdb")
    Path("game.txt").write_text(MARKED)
    run("import", "game.txt", "--db", "theirs.duckdb")
    run("export", "last", "-o", "theirs.jsonl", "--db", "theirs.duckdb")
    run("import", "theirs.jsonl", "--merge", "--db", "ours.duckdb")
    turns = run("audit", "last", "--json", "--db", "ours.duckdb", status=1).json["turns"]
    assert [turn["mark"] for turn in turns] == MARKS


def test_a_review_grades_no_uncertain_turn_nor_one_between_two(run, marks):
    assert [bool(s.view) for s in situations(read(MARKED).audit)] == [1, 0, 0, 0, 1]
    turns = run("analyze", "last", "--effort", "quick", "--json").json["turns"]
    assert [turn["grade"] == "unjudged" and not turn["options"] for turn in turns] == [
        0,
        1,
        1,
        1,
        0,
    ]
    assert "uncertain" in turns[1]["reason"] and "in doubt" in turns[2]["reason"]
    run("verify")


def test_the_best_turns_of_the_league_leave_uncertain_ones_out(run, marks):
    assert [row["turn"] for row in run("stats", "--json").json["best_turns"]] == [1, 5, 3]
