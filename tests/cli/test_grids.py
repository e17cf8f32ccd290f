from pathlib import Path

import pytest

from ginnykub.records.boards.final_board import read_tiles_file
from ginnykub.rules.board import STANDARD
from ginnykub.rules.position import by_name
from tests.helpers import CASES, ROOT, TWO

GAME = ROOT / "replays" / "four-players.csv"


@pytest.mark.parametrize("turn", [(), ("--turn", 0), ("--turn", 9)])
def test_a_position_written_as_a_grid_reads_back_the_same(run, turn):
    tiles = run("replay", GAME, *turn, "--json").json["tiles"]
    run("replay", GAME, *turn, "--grid", "-o", "board.csv")
    run("replay", GAME, *turn, "--grid", "-o", "board.txt")
    assert Path("board.csv").read_text().startswith(",A,B,")
    assert Path("board.txt").read_text() == run("replay", GAME, *turn, "--grid").out
    for name in ("board.csv", "board.txt"):
        assert by_name(read_tiles_file(Path(name), STANDARD)) == tiles


@pytest.mark.parametrize(
    "turns", ["North ? = 50", "North O8 across 5H 6H 7H", "Final: North 5; South 9"]
)
def test_a_board_that_is_not_known_is_not_written(run, turns):
    Path("game.txt").write_text(TWO + turns)
    assert "not known" in run("replay", "game.txt", "--grid", status=2).err


def test_flags_that_do_not_go_together_are_refused(run):
    assert "Add --grid" in run("replay", GAME, "-o", "board.txt", status=2).err
    assert ".csv" in run("replay", GAME, "--grid", "-o", "board.xlsx", status=2).err
    assert "not both" in run("score", "H8 5H", "--on", "H7 5S", "--tiles", "x", status=2).err
    assert "no such file" in run("score", "H8 5H", "--tiles", "x", status=2).err


def test_a_play_is_scored_on_a_grid_with_bare_jokers(run):
    scored = run(
        "score",
        "G13 down 6H 5H",
        "--tiles",
        CASES / "reconstruct" / "02-tiles.txt",
        "--json",
        status=None,
    ).json
    assert (scored["tiles"]["C1"], scored["tiles"]["I8"]) == ("*2H", "*JD")
    assert (scored["score"], scored["findings"]) == (10 + 10 + 9 + 8 + 7 + 6 + 5 * 2, [])


def test_four_bare_jokers_in_columns_need_no_naming(run):
    Path("board.txt").write_text("H8 d 5H * 7H; C3 d 9S * 9D; M3 d 2C 3C *; C11 d * QD KD")
    scored = run("score", "H11 8H", "--tiles", "board.txt", "--json").json
    assert [scored["tiles"][s] for s in ("H9", "C4", "M5", "C11")] == ["*6H", "*9C", "*4C", "*JD"]


def test_a_slip_in_a_set_up_is_pointed_out_but_is_no_finding(run):
    setup = "A1 across 5H 6S 7H"
    Path("game.txt").write_text(f"{TWO}Setup: {setup}\nNorth C2 down 7S 7D")
    for words in (("audit", "game.txt"), ("score", "C2 down 7S 7D", "--on", setup)):
        (assumed,) = run(*words, "--json").json["assumptions"]
        assert assumed.endswith("Likely fix: change B1 to 6H.")
    assert not run("score", "D1 8H", "--on", "A1 across 5H 6H 7H", "--json").json["assumptions"]
