"""Choosing an explanation and entering recollections, in Chromium."""

import json
from pathlib import Path

from playwright.sync_api import expect

from ginnykub.records.boards.final_board import read_tiles
from ginnykub.rules.board import STANDARD
from ginnykub.rules.position import by_name
from tests.reconstruction.test_choosing import BOARD, SHEET, SMALL_BOARD, SMALL_SHEET
from tests.web.helpers import change, finished, says, stored


def checked(server, phones, run, sheet, board):
    """Import a sheet, and return its id and a phone that has checked it against the board."""
    Path("sheet.txt").write_text(sheet)
    game_id = run("import", "sheet.txt", "--new", "--json").json["games"][0]["id"]
    phone = phones(server.link)
    saved = [f"ginnykub:final-board:{game_id}", json.dumps({"tiles": pairs(board)})]
    phone.page.evaluate("([key, value]) => localStorage.setItem(key, value)", saved)
    phone.go(f"/games/{game_id}/rebuild")
    phone.press("Check the scores")
    says(phone, "do not fit", "#verdict")
    return game_id, phone


def pairs(board):
    return list(by_name(read_tiles(board.encode(), "board.txt", STANDARD)).items())


def test_a_recollection_settles_a_sheet_that_could_not_be_stored(server, phones, run):
    game_id, phone = checked(server, phones, run, SMALL_SHEET, SMALL_BOARD)
    page, before = phone.page, stored(game_id).record
    choices = page.get_by_role("button", name="This is what happened")
    expect(choices).to_have_count(2)
    expect(page.get_by_role("button", name="Store these turns")).to_have_count(0)
    phone.press("Say what you remember")
    phone.tap(phone.square("K8"))
    phone.press("North")
    page.get_by_label("On which turn").select_option("1")
    phone.press("Search again")
    says(phone, "takes it as true that", "#panel")
    expect(choices).to_have_count(1)
    page.reload()
    phone.press("Forget")
    expect(choices).to_have_count(2)
    phone.tap(choices.last)
    says(phone, "North 101, South 100", "dialog")
    phone.answer("Correct and store")
    phone.answer("South")
    says(phone, "101", "#totals")
    run("undo", game_id)
    assert stored(game_id).record == before
    phone.go(f"/games/{game_id}/rebuild")
    says(phone, "Tiles: 11", "#panel")


def test_choosing_asks_about_a_written_total(empty_server, phones, run):
    game_id, phone = checked(empty_server, phones, run, SHEET.read_text(), BOARD.read_text())
    says(phone, "It looks like ten too many.", "#panel")
    phone.press("See what went wrong")
    expect(phone.page.get_by_role("heading", name="The explanation")).to_be_in_viewport()
    phone.press("This is what happened")
    says(phone, "North 535, South 540", "dialog")
    says(phone, "North 545, South 540", "dialog")
    phone.answer("Keep the total")
    phone.answer("South")
    says(phone, "545", "#totals")
    assert stored(game_id).record.turns[8].claimed == 39


def test_a_verdict_is_dropped_when_its_game_changes(server, keeper, phones, run):
    game_id, phone = checked(server, phones, run, SMALL_SHEET, SMALL_BOARD)
    path = f"/games/{game_id}/rebuild"
    phone.go("/")
    run("amend", game_id, "--turn", 1, "--score", 50)
    phone.go(path)
    says(phone, "The game has changed")
    phone.press("Check the scores")
    says(phone, "Every score fits", "#verdict")
    change(keeper, game_id, do="undo").raise_for_status()
    says(phone, "The game has changed")
    expect(phone.page.locator("#verdict")).to_have_count(0)


def test_the_server_refuses_a_result_once_its_game_has_changed(server, keeper, run):
    Path("sheet.txt").write_text(SMALL_SHEET)
    game_id = run("import", "sheet.txt", "--new", "--json").json["games"][0]["id"]
    body = {"tiles": pairs(SMALL_BOARD)}
    started = keeper.post(f"/api/games/{game_id}/reconstructions", json=body).json()
    path = f"/api/searches/{started['id']}"
    assert not finished(keeper, path)["result"]["can_store"]
    run("note", game_id, "Checked.")
    assert keeper.get(path).json()["code"] == "out-of-date"
    assert keeper.post(f"{path}/store", json={"by": "West", "choice": 1}).status_code == 409
