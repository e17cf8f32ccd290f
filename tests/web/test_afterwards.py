"""Paper sheets, final boards, the list of games and one's own board, in Chromium."""

import json

import pytest
from playwright.sync_api import expect

from ginnykub.archive.log.store import Log
from tests.helpers import ROOT, read
from tests.phones import DOUBLE_TAP
from tests.web.helpers import (
    OPENING,
    change,
    client_of,
    lay,
    new_game,
    play,
    says,
    stored,
    tiles_shown,
)

NAME = "<a href=x>S</a>{{7*7}}"
NOTE = "</script><img src=x onerror=alert(1)> AS wrong-score"


def game_on(phone):
    phone.page.wait_for_url("**/games/*")
    return stored(phone.page.url.rpartition("/")[2])


def test_a_typed_sheet_is_shown_before_it_is_stored_and_rebuilt_from_its_board(server, phones):
    phone, before = phones(server.link, "/import"), Log().count()
    page = phone.page
    fields = {"seat-0": "North", "seat-1": "South, Jr", "date": "2026-12-18", "left-0": "12"}
    fields |= {"score-1-0": "50", "score-1-1": "35", "score-2-0": "70", "left-1": "30"}
    for name, value in fields.items():
        page.fill(f"[name={name}]", value)
    page.reload()
    phone.press("Read it")
    says(phone, "North 108, South, Jr 5", "#understood")
    assert Log().count() == before
    phone.press("Store")
    game = game_on(phone)
    assert (game.heading.header("date"), game.record.ending.left) == ("2026-12-18", (12, 30))

    phone.press("Check the board")
    lay(phone, [*OPENING, ["K8", "8H"], ["L8", "9S"], ["J6", "7S"], ["J7", "7D"]])
    phone.press("Check the scores")
    says(phone, "Likely fix", "#panel")
    assert ["L8", "9S"] in tiles_shown(phone, ".fault")
    phone.tap(phone.square("L8"))
    phone.lay("L8", "9H")
    phone.press("Check the scores")
    says(phone, "old-line-bonus", "#panel")
    assert stored(game.id).receipt == game.receipt


def test_a_typed_sheet_keeps_its_rounds_after_one_that_was_left_empty(server, phones):
    page = phones(server.link, "/import").page
    scores = {"score-4-1": "41", "score-5-1": "51", "score-6-1": "61"}
    for name, value in ({"seat-0": "North", "seat-1": "South"} | scores).items():
        page.fill(f"[name={name}]", value)
    page.reload()
    expect(page.locator("[name=score-6-1]")).to_have_value("61")


def test_an_uploaded_sheet_has_its_wrong_score_found_and_its_turns_stored(server, phones, run):
    phone = phones(server.link, "/import")
    phone.page.set_input_files("#file", ROOT / "replays" / "paper-sheet.csv")
    phone.press("Store")
    game = game_on(phone)
    words = ("reconstruct", game.id, "--tiles", ROOT / "replays" / "paper-board.txt", "--json")
    tiles = [pair for turn in run(*words, status=1).json["turns"] for pair in turn["tiles"].items()]
    saved = [f"ginnykub:final-board:{game.id}", json.dumps({"tiles": tiles})]
    phone.page.evaluate("([key, value]) => localStorage.setItem(key, value)", saved)
    phone.press("Check the board")
    phone.press("Check the scores")
    says(phone, "That is 39, not 49.", "#panel")
    phone.page.reload()
    phone.press("Store these turns")
    phone.answer("South")
    says(phone, "the winner changes", "#panel")
    assert [(f.turn, f.code) for f in stored(game.id).audit.findings] == [(9, "wrong-score")]


def test_a_sheet_that_cannot_be_read_says_where(server, phones):
    phone = phones(server.link, "/import")
    phone.page.get_by_label("Or paste it here").fill("North H8 across 5H 6H 7H\nSouth J6 down 7X")
    phone.press("Read the text")
    says(phone, "Line 2:", "#understood")
    expect(phone.page.get_by_role("button", name="Store")).to_have_count(0)


def test_a_game_is_found_exported_voided_and_brought_back(server, keeper, phones):
    play(keeper, game_id := new_game(keeper, ["Ærø", "South"], name="By the lake"))
    phone = phones(server.link)
    page = phone.page
    page.get_by_role("searchbox").fill("LAKE ærø")
    phone.press("Find")
    page.get_by_role("link", name="By the lake").tap()
    phone.press("More")
    with page.expect_download() as download:
        phone.press("As text")
    assert read(download.value.path().read_text("utf-8")).record == stored(game_id).record
    page.get_by_label("Player 1").fill("North")
    page.get_by_label("Date").fill("2026-02-03")
    phone.press("See what would change")
    phone.answer("Save")
    with page.expect_event("load"):
        page.locator("dialog .chips").wait_for()
        phone.pause(DOUBLE_TAP)
        phone.tap(page.locator("dialog").get_by_role("button", name="South"))
    heading = stored(game_id).heading
    assert (heading.players, heading.header("date")) == (("North", "South"), "2026-02-03")
    for wrong in ({"date": "2026-02-30"}, {"rename": [["North", " "]]}, {"rename": [["X", "Y"]]}):
        assert change(keeper, game_id, do="heading", **wrong).is_client_error
    page.get_by_label("Player 2").fill("West")
    change(keeper, game_id, do="undo")
    expect(page.get_by_label("Player 1")).to_have_value("Ærø")
    expect(page.get_by_label("Player 2")).to_have_value("West")
    phone.press("Void the game")
    phone.answer("Void it")
    says(phone, "This game is void.", "#facts")
    assert game_id not in keeper.get("/").text and game_id in keeper.get("/?find=void").text
    phone.press("Bring this game back")
    phone.answer("Undo")
    expect(page.locator("#facts")).not_to_contain_text("is void")


def test_a_first_time_user_is_led_to_colour_in_their_board(empty_server, phones, run):
    phone = phones(empty_server.link)
    says(phone, "not the layout in the box", "#own-board")
    phone.press("Keep score")
    phone.page.wait_for_url("**/new")
    phone.page.fill("[name=seat-0]", "North")
    phone.press("Colour in your own")
    phone.press("Size")
    for label in ("Squares across", "Squares down"):
        phone.page.get_by_label(label).fill("5")
    phone.answer("Start")
    expect(phone.page.locator("#board .square")).to_have_count(25)
    phone.tap(phone.square("B1"))
    phone.press("blue, triple line")
    phone.tap(phone.square("E5"))
    phone.page.reload()
    phone.press("Save")
    name = phone.page.get_by_label("Its name")
    name.fill("boxed?")
    phone.answer("Save")
    says(phone, "cannot be called 'boxed?'", "dialog")
    name.press("End")
    name.press("Backspace")
    phone.answer("Save")
    phone.page.wait_for_url("**/boards")
    assert run("board", "show", "boxed", "--json").json["layout"] == "BY.YB/...../..C../...../BY.YB"
    phone.go("/new")
    expect(phone.page.locator("[name=seat-0]")).to_have_value("North")
    expect(phone.page.locator("[name=board]")).to_have_value("boxed")
    expect(phone.page.locator(".if-standard")).to_be_hidden()
    phone.page.select_option("[name=board]", "standard")
    expect(phone.page.locator(".if-standard")).to_be_visible()

    phone.go("/boards/edit?name=boxed")
    phone.tap(phone.square("B2"))
    phone.press("Back")
    expect(phone.page.locator("[data-draft]:visible")).to_contain_text("did not save it")
    phone.press("Change it")
    says(phone, "did not save")
    phone.press("Discard")
    phone.press("Back")
    phone.page.locator("[data-board-name] .square").first.wait_for()
    expect(phone.page.locator("[data-draft]:visible")).to_have_count(0)
    phone.press("Delete")
    says(phone, "New games will use the standard board", "dialog")
    phone.pause(DOUBLE_TAP)
    phone.tap(phone.page.get_by_role("button", name="Delete it"))
    expect(phone.page.locator("main h2")).to_have_text(["standard for new games"])


def test_deleting_a_board_leaves_its_games_and_the_other_boards(empty_server):
    colours = [["plain"] * 5] * 4 + [["centre"] + ["plain"] * 4]
    with client_of(empty_server) as client:
        for name in ("old", "boxed"):
            client.post("/api/boards", json={"name": name, "colours": colours})
        game_id = new_game(client, board="old")
        assert client.post("/api/boards/delete", json={"name": "Old"}).json() == {"name": "boxed"}
        for name in ("old", "standard", "../boards/boxed"):
            assert client.post("/api/boards/delete", json={"name": name}).status_code == 400
        assert client.get(f"/api/games/{game_id}").json()["colours"] == colours


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_on_every_screen_text_stays_text_and_all_fits_a_thumb(server, keeper, phones, scheme):
    game_id = new_game(keeper, [NAME, "W" * 90, "שרה", "West"], name=NOTE)
    play(keeper, game_id, note=NOTE, score=7)
    change(keeper, game_id, by=NAME, do="claim", number=1, text=NOTE)
    phone, game = phones(server.link, color_scheme=scheme), f"/games/{game_id}"
    places = [
        "",
        "#sheet",
        "#turn-1",
        "#correct-1",
        "#end",
        "/more",
        "/rebuild",
        "/turns/1/play-on",
        "/turns/1/dispute",
    ]
    pages = ["/", "/new", "/import", "/try", "/boards", "/boards/edit", "/share", "/play"]
    for path in [*pages, *(game + place for place in places)]:
        phone.go(path)
        phone.page.wait_for_timeout(200)
        faults = phone.page.evaluate(
            """() => [
              document.documentElement.scrollWidth > 360 && "too wide",
              document.querySelector("[href=x], [src=x]") && "markup",
              ...[...document.querySelectorAll("button, .button, select, textarea, input")]
                .filter(each => each.offsetParent).map(each => {
                  const at = (each.closest(".tick") ?? each).getBoundingClientRect();
                  const label = each.ariaLabel || each.labels?.length || each.textContent.trim();
                  return (Math.min(at.width, at.height) < 43.5 || !label) && each.outerHTML;
                }),
            ].filter(Boolean)"""
        )
        assert faults == [], path
    assert phone.page.inner_text("main").count(NOTE) >= 2


def test_correcting_a_slip_asks_about_the_total_and_gives_the_league_the_right_winner(
    empty_server, phones
):
    phone = phones(empty_server.link, "/import")
    phone.page.set_input_files("#file", ROOT / "replays" / "paper-sheet.csv")
    phone.press("Store")
    game = game_on(phone)
    phone.go(f"/games/{game.id}#correct-9")
    phone.page.get_by_label("Score", exact=True).fill("39")
    phone.press("Save the score")
    choices = phone.page.locator("dialog .way")
    expect(choices.first).to_contain_text("North 535, South 540: South wins by 5.")
    expect(choices.last).to_contain_text("North 545, South 540: North wins by 5.")
    expect(choices.last).to_contain_text("North's last rack is now worth 10, not 20.")
    for choice in choices.all():
        expect(choice.get_by_role("button")).to_be_in_viewport()
    phone.answer("Change the total too")
    phone.answer("South")
    says(phone, "535", "#totals")
    phone.go("/")
    says(phone, "South wins by 5", "nav.list")
    phone.go("/league")
    says(phone, "South\xa0540, won North\xa0535", "#results")


def test_a_decision_by_the_rules_is_stored_as_that(server, keeper, phones):
    game_id = new_game(keeper)
    play(keeper, game_id, score=60)
    change(keeper, game_id, do="claim", number=1, text="Too many.")
    phone = phones(server.link, f"/games/{game_id}/turns/1/dispute")
    phone.page.check("[name=counts][value=rules]")
    phone.page.fill("#decision [name=by]", "West")
    phone.press("Decide")
    phone.answer("Decide")
    says(phone, "The turn counts 50, by the rules.", "#verdict")
    change(keeper, game_id, do="turn", number=1, entry={"tiles": [*OPENING, ["K8", "8H"]]})
    assert stored(game_id).result.decided == (66, 0)
