"""A game stores its layout, and is shown with the name that the layout is saved under."""

from pathlib import Path

import pytest

from ginnykub.app.access import Snapshot
from ginnykub.archive import settings
from ginnykub.rules.board import board_from
from tests.helpers import OPENED, TWO, read, text_of

LAYOUT = "B...B/.Y.Y./..C../.Y.Y./B...B"


@pytest.fixture
def stored(run):
    run("import", "-", typed=f"Board: {LAYOUT}\n{TWO}North B3 across 5H 6H 7H = 1")
    return run("audit", "last", "--json", status=1).json


def save(name):
    settings.save_board(name, board_from(LAYOUT), replace=False)


def test_a_board_saved_after_the_game_names_it_everywhere(run, stored):
    assert stored["board"] == "custom 5x5"
    save("boxed")
    assert run("audit", "last", "--json", status=1).json == stored | {"board": "boxed"}
    assert run("audit", "--all", "--json", status=1).json["games"][0]["board"] == "boxed"
    run("report", "last", "--turn", 1, "-o", "sheet.html")
    for text in (
        run("audit", "last", status=1).out,
        run("log", "last").out,
        run("dispute", "show", "last", "--turn", 1).out,
        run("score", "B3 across 5H 6H 7H", "--board", LAYOUT).out,
        text_of(Path("sheet.html").read_text("utf-8")),
    ):
        assert "Board: boxed" in " ".join(text.split()) and "custom" not in text
    run("verify")


def test_the_game_page_and_view_name_it(app, run, stored):
    save("boxed")
    game = Snapshot(read(run("export", "last").out), stored=False)
    assert app.games.view(game).board == "boxed"
    assert "Board: boxed" in app.reports.game_page(game)


def test_a_change_of_board_names_it(run):
    save("boxed")
    run("import", "-", typed=OPENED)
    assert "board now boxed" in run("amend", "last", "--board", "boxed", "--yes").out


def test_of_two_names_the_default_is_taken_and_a_damaged_board_is_passed_over(run, stored):
    save("attic")
    save("club")
    (settings.data_folder() / "boards" / "a.txt").write_bytes(b"\xff\x00 no board")
    assert run("audit", "last", "--json", status=1).json["board"] == "attic"
    run("board", "default", "club")
    assert run("audit", "last", "--json", status=1).json["board"] == "club"
