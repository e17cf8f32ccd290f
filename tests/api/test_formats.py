"""Data stored in each past format still opens in full. Never change the samples or the figures."""

import gzip
import shutil

import pytest

from ginnykub.archive.verification import verify_all
from ginnykub.audit.describe import describe_history
from ginnykub.game.events import EVENTS
from ginnykub.records.files import games_in, read_path
from tests.helpers import ROOT

SAMPLES = ROOT / "replays"
FINISHED = {
    "01ef91b1c953e380de363b5a5946a31f619fbd4155a7b29808ab2bfa2782c8c4": (83, 97),
    "936b371db12965eb23a0e9ccd862c0c361e0c0163738d3df9ea5de9534b09ea3": (20, 0, 31),
    "3cded386434eb90b539de61aae38a4799a82220d83e24d992b8544b781fec9a7": (-62, -2),
    "d72e0dfcac94f59a66542c8a6a55773c916eef46419d127ee1575e5a3fea1d62": (-1, -12),
}
UNDER_WAY = {"65b873fb46d7977d5a955a43c512e096c6eb9f71f31d6bc1209b468ea50d154c": (0, 0)}
FORMAT_1_TYPES = {
    *("game-started", "tiles-dealt", "tiles-drawn", "hint-given", "game-ended"),
    *("tiles-played", "tiles-swapped", "turn-passed", "score-written"),
    *("turn-amended", "turn-inserted", "turn-withdrawn", "heading-amended", "ending-amended"),
    *("note-added", "event-undone", "dispute-opened", "dispute-resolved"),
}


def test_some_frozen_sample_has_each_type_and_version_of_event_and_it_is_put_in_words():
    games = [game for path in SAMPLES.glob("format-*.jsonl") for game in games_in(read_path(path))]
    sampled = {(row.type, row.version) for game in games for row in game.rows}
    assert {(model.type, model.version) for model in EVENTS.values()} <= sampled
    assert all(entry.text for game in games for entry in describe_history(game))


def restore(name, log, run):
    if "duckdb" in name:
        log.path.write_bytes(gzip.decompress((SAMPLES / name).read_bytes()))
    else:
        run("import", SAMPLES / name)


@pytest.mark.parametrize("name", ["format-1.duckdb.gz", "format-1-backup.jsonl", "format-1.jsonl"])
def test_a_frozen_sample_opens_with_its_receipts_and_totals(log, run, name):
    restore(name, log, run)
    games = [log.game(listed.id) for listed in log.games()]
    expected = FINISHED if name == "format-1.jsonl" else FINISHED | UNDER_WAY
    assert {game.receipt: game.result.by_rules for game in games} == expected
    assert {row.type for game in games for row in game.rows} == FORMAT_1_TYPES
    results = verify_all(log)
    assert (all(r.ok for r in results), sum(r.draws_proven for r in results)) == (True, 2)
    assert run("sql", "SELECT score FROM disputes", "--json").json == [{"score": 50}]
    if name != "format-1.jsonl":
        assert run("play", "last", "--json", typed="swap all\nend").json["finished"]
        assert run("alias").out == "Nord is North\n"


@pytest.mark.parametrize(
    ("name", "expected"),
    [
        (
            "format-2-corrections.jsonl",
            {"baa64d3f426dc171": ((85, 100), True), "269a955e0c8936ee": ((-65, -45), False)},
        ),
        ("format-2-results.jsonl", {"88dba8c9cff1225d": ((38, 33), False)}),
        ("format-2-marks.jsonl", {"a490a1477f8306e2": ((108, 88), False)}),
    ],
)
def test_a_sample_of_format_2_opens_with_its_receipts_and_totals(log, run, name, expected):
    run("import", SAMPLES / name)
    run("verify")
    games = [log.game(listed.id) for listed in log.games(void=True)]
    assert {g.receipt[:16]: (g.result.by_rules, g.is_void) for g in games} == expected


@pytest.mark.parametrize("name", ["format-2.duckdb.gz", "format-2-backup.jsonl"])
def test_an_archive_of_format_2_opens_whole_and_its_dealt_game_goes_on(log, run, name):
    restore(name, log, run)
    run("verify")
    assert sorted(listed.receipt[:16] for listed in log.games(void=True)) == [
        *("269a955e0c8936ee", "55c6d6687250e5b5", "88dba8c9cff1225d"),
        *("a490a1477f8306e2", "baa64d3f426dc171", "bc462237de8d7911"),
    ]
    assert "The line was new." in run("dispute", "show", "8eeb2ff68fc4").out
    standings = run("stats", "--json").json["standings"]
    assert [(row["player"], row["mean_score"], row["accuracy_games"]) for row in standings] == [
        ("South", 29, 0),
        ("North", 27.8, int("duckdb" in name)),  # a backup has no reviews
    ]
    assert log.game("0dc2fc2f672f").hinted_turns == {1}
    assert run("play", "0dc2fc2f672f", "--json", typed="swap all\nend").json["finished"]
    assert run("alias").out == "Nord is North\n"


def test_the_sample_of_format_3_opens_with_its_receipts_and_results(log, run):
    run("import", SAMPLES / "format-3.jsonl")
    run("verify")
    tapped, scores = (log.game(listed.id) for listed in log.games())
    assert (tapped.receipt[:16], tapped.result.decided) == ("023dc5077ff376d3", (50, 35))
    assert str(tapped.record.turns[1].action) == "H8 across (5H 6H 7H) 8H 9H"
    assert "Reply by South" in run("dispute", "show", tapped.id).out
    assert (scores.receipt[:16], scores.result.stage) == ("7bf9781c6d81b6f3", "under way")


def test_the_saved_boards_and_defaults_of_format_2_still_apply(run, tmp_path):
    shutil.copytree(SAMPLES / "format-2-home", tmp_path / "home")
    run("import", "-", typed="North A3 across 5H 6H 7H\nSouth swap")
    sheet = run("audit", "last", "--json").json
    assert (sheet["board"], sheet["rules"]) == ("small", ["free-swap"])
    assert run("board", "show", "small", "--json").json["layout"] == "R...R/.Y.Y./..C../.Y.Y./R...R"


def test_the_remembered_columns_of_format_3_still_apply(run, tmp_path):
    shutil.copytree(SAMPLES / "format-3-home", tmp_path / "home")
    run("import", "-", typed="Game,Who,Runs,Melds\n1,North,212,200\n1,South,188,205\n")
    assert run("audit", "last", "--json").json["totals"] == {"North": 200, "South": 205}


def test_the_sample_of_marks_keeps_them():
    (game,) = games_in(read_path(SAMPLES / "format-2-marks.jsonl"))
    assert [turn.mark for turn in game.record.turns] == ["inferred", "uncertain"] * 2 + ["inferred"]


@pytest.mark.parametrize("name", ["two-players.txt", "four-players.csv"])
def test_the_example_games_have_no_findings_and_say_that_they_are_generated(run, name):
    assert run("audit", SAMPLES / name, "--json").json["finished"]
    assert "Source: generated" in run("export", SAMPLES / name).out
