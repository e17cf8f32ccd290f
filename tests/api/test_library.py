from pathlib import Path
from xml.etree import ElementTree

import pytest

import ginnykub
from tests.helpers import OPENED, SLIP

BOT = """
class Top:
    def choose(self, view):
        moves = view.position.moves(view.rack, top=1).moves
        return moves[0].play if moves else f"swap {view.rack}" if view.box else "pass"
"""


def test_a_position_draws_itself_as_svg():
    drawing = ElementTree.fromstring(ginnykub.parse_record(SLIP).position()._repr_svg_())
    tiles = {g.get("data-square"): g.get("data-tile") for g in drawing.iter() if g.get("data-tile")}
    assert (len(tiles), tiles["L9"]) == (11, "*9C")


def test_errors_are_the_librarys_own():
    game = ginnykub.parse_record(SLIP)
    with pytest.raises(ginnykub.RecordError, match="11H"):
        game.position().moves("11H")
    with pytest.raises(ginnykub.GinnykubError, match="another game"):
        game.figures(ginnykub.parse_record(OPENED).analyze(effort="quick"))


def test_a_bot_that_breaks_a_rule_is_stopped():
    class Idle:
        def choose(self, view):
            return "pass"

    with pytest.raises(ginnykub.IllegalTurnError) as error:
        ginnykub.simulate([Idle(), "greedy"], 2)
    assert error.value.code in ("must-play", "box-not-empty")


def test_a_bot_in_a_file_plays_and_is_never_run_unasked(run):
    Path("mine.py").write_text(BOT)
    result = run(
        "simulate", "--games", 6, "--bots", "mine.py:Top,random", "--jobs", 2, "--json"
    ).json
    assert (result["bots"][0]["name"], result["bots"][0]["mean_margin"] > 0) == ("Top", True)
    assert "1. Top" in run("play", "--players", "mine.py:Top,South", "--seed", 1).out
    assert "--bot mine.py:Top" in run("play", "last", status=2).err
    assert "South>" in run("play", "last", "--bot", "mine.py:Top").out
