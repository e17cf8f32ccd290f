"""A served game's page, what can be tried on it, and the league."""

import re

import pytest
from playwright.sync_api import expect

from tests.helpers import OPENED, text_of
from tests.reviews import FINISHED
from tests.web.helpers import PATIENCE, client_of, finished, says, stored, tiles_shown


def shared_words(page):
    """Return a page's words, without a served page's buttons or what is shown with no script."""
    apart = r'(?s)<a class="button.*?</a>|<(\w+) class="still.*?</\1>|<(noscript|svg).*?</\2>'
    return text_of(re.sub(apart, "", page))


def test_a_review_fills_in_and_leads_to_practice_and_to_playing_on(server, keeper, phones, run):
    game_id = run("demo", "--json").json["id"]
    phone = phones(server.link, f"/games/{game_id}")
    page = phone.page
    phone.press("Review")
    says(phone, re.compile(r"reviewing, 1?[1-9] of 20"), "#review-state")
    phone.tap(page.locator("#row-15"))
    page.wait_for_selector("#moments a", timeout=3 * PATIENCE)
    review = run("analyze", game_id, "--json").json["turns"]
    rows = page.locator("#turns .row")
    assert rows.evaluate_all("all => all.map(row => row.dataset.grade)") == [
        turn["grade"] for turn in review
    ]
    expect(page.locator("#row-15")).to_have_attribute("aria-current", "true")
    page.wait_for_selector("#chart-chances .point")
    served, saved = (keeper.get(f"/games/{game_id}/{end}") for end in ("review", "report"))
    assert shared_words(served.text) == shared_words(saved.text)
    assert f"2026-12-18-demo-{game_id}.html" in saved.headers["content-disposition"]

    phone.tap(page.get_by_role("link", name="Practise these mistakes").first)
    worst = max((turn for turn in review if turn["player"] == "North"), key=lambda t: t["loss"])
    says(phone, f"Turn {worst['turn']}: North", "#panel")
    phone.press("Swap")
    phone.answer("Swap all")
    says(phone, "You can play, so you must")
    for square, tile in worst["options"][0]["tiles"].items():
        phone.lay_from_rack(square, tile)
    phone.press("Grade it")
    says(phone, "Best", "#grade")
    expect(page.locator("#notice")).to_be_empty()
    says(phone, f"losing {worst['loss']}", "#panel")
    phone.press("Next mistake")
    says(phone, "Mistake 2 of", "h1")
    phone.press("Show the answer")
    says(phone, "Best", "#caption")
    better = page.locator("#board .square.other").all()
    assert len(better) > 1
    for square in better:
        expect(square).to_be_in_viewport(ratio=0.9)
        assert square.bounding_box()["width"] >= 25

    phone.go(f"/games/{game_id}/review#turn-15")
    phone.press("Play on from here")
    page.get_by_label("greedy").check()
    phone.press("Start")
    says(phone, "Your turn", "#panel")
    assert dict(tiles_shown(phone)) == run("replay", game_id, "--turn", 14, "--json").json["tiles"]
    assert stored("last").heading.header("fork") == f"{game_id} at turn 15"


def test_a_turn_is_weighed_from_a_rack_that_was_not_recorded(server, run):
    game_id = run("import", "-", "--json", typed=OPENED).json["games"][0]["id"]
    receipt, path = stored(game_id).receipt, f"/api/reviews/{game_id}/evaluations"
    laid = {"tiles": [["H8", "7H"], ["I8", "8H"], ["J8", "9H"]]}
    with client_of(server, server.watch_link) as watcher:

        def weigh(rack):
            body = {"receipt": receipt, "number": 1, "turn": laid, "rack": rack}
            return finished(watcher, f"{path}/{watcher.post(path, json=body).json()['id']}")

        assert "Use only the tiles known" in weigh([])["refusal"]["error"]
        assert "only 1" in weigh(["7H", "7H", "8H", "9H"])["refusal"]["error"]
        weighed = weigh(["5H", "6H", "7H", "8H", "9H", "2C", "QD", "KD"])["result"]
        assert weighed["score"] == 66 and "losing" in weighed["grade"]
        assert "Play on from here" not in watcher.get(f"/games/{game_id}/review").text
    assert stored(game_id).receipt == receipt


def test_an_impossible_rack_is_refused_as_it_is_given(server, phones, run):
    game_id = run("import", "-", "--json", typed=f"{OPENED}South swap").json["games"][0]["id"]
    phone = phones(server.watch_link, f"/games/{game_id}/turns/2/evaluate")
    phone.press("Give the rack")
    for tile in ("2 of clubs", "7 of hearts"):
        phone.press(tile)
    phone.press("Done")
    says(phone, "this game has only 1", "dialog")
    phone.press("Remove 7 of hearts")
    phone.press("Done")
    expect(phone.page.locator("#panel .rack .key")).to_have_attribute("data-tile", "2C")


@pytest.mark.parametrize("end", ["turns/2/evaluate", "turns/9/evaluate", "turns/9/sheet", "seats"])
def test_a_page_that_a_game_does_not_have_is_refused_in_words(keeper, run, end):
    game_id = run("import", "-", "--json", typed="North ? = 3\nSouth ? = 4").json["games"][0]["id"]
    answer = keeper.get(f"/games/{game_id}/{end}")
    assert answer.status_code in (400, 404) and "That did not work" in answer.text


def test_the_league_leads_to_each_player_and_each_game(server, phones, run):
    run("import", "-", typed=f"Game: The final\nDate: 2030-01-01\n{OPENED}Ended: agreed")
    phone = phones(server.link)
    phone.press("League")
    phone.page.wait_for_selector("#chart-squares image")
    phone.press("Scores as written")
    phone.tap(phone.page.locator("#standings").get_by_role("link", name="South", exact=True))
    says(phone, "scores that were written down", ".headline")
    phone.tap(phone.page.get_by_role("link", name="The final"))
    says(phone, "North wins by 50", "h1")


def test_a_players_page_reviews_what_is_missing_and_leads_to_practice(empty_server, phones, run):
    run("import", "-", typed=FINISHED.replace("(5H 6H 7H) 8H 9H = 35", "(5H 6H 7H) 8H"))
    phone = phones(empty_server.link, "/league?player=north")
    phone.press("Review 1 game")
    phone.page.wait_for_selector("#chart-habits .point", timeout=3 * PATIENCE)
    (habit, *_) = run("insights", "--player", "North", "--json").json["habits"]
    expect(phone.page.locator(".habit[open] .board").first).to_be_visible()
    assert phone.page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    phone.tap(phone.page.get_by_role("link", name="Practise this").first)
    for place, turn in enumerate(habit["turns"], 1):
        says(phone, f"Turn {turn['turn']}: North", "#panel")
        phone.press("Show the answer")
        phone.press("Next mistake" if place < len(habit["turns"]) else "That was the last")
    says(phone, "What your games say", "#findings")
