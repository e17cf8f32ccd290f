"""Each kind of report, in Chromium with the network off."""

import re
from pathlib import Path

import pytest

from ginnykub.reporting.game_figures import points_by_source
from tests.helpers import CASES, SLIP, case

NAME = "<a href=x>S</a>%{x}"
NOTE = "</script><img src=x onerror=alert(1)>"
BOARD = """() => Object.fromEntries([...document.querySelectorAll("#replay [data-square]")]
    .filter(tile => !tile.closest(".off")).map(tile => [tile.dataset.square, tile.dataset.tile]))"""


@pytest.fixture
def report(browser, run):
    """Opens a report, and fails the test on any console error, dialog or request."""
    context, trouble = browser.new_context(offline=True), []

    def report(*words, width=1200, link=""):
        path = Path(run("report", *words, "--effort", "quick", "--json").json["path"])
        page = context.new_page()
        page.set_viewport_size({"width": width, "height": 900})
        page.on("console", lambda message: message.type == "error" and trouble.append(message.text))
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append("dialog"), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith("http") and trouble.append(r.url))
        page.goto(path.resolve().as_uri() + link)
        page.wait_for_function("() => !document.querySelector('.chart:not(:has(.main-svg))')")
        return page

    yield report
    context.close()
    assert trouble == []


@pytest.fixture
def hostile(run):
    text = SLIP.replace("South", NAME).replace("Friday", NOTE)
    run("import", "-", typed=f"{text}Note: {NOTE}\nEnded: agreed")
    run("dispute", "open", "last", "--turn", 3, "--claim", NOTE, "--by", NAME)
    run("dispute", "resolve", "last", "--decision", NOTE, "--score", 35)
    run("analyze", "last", "--effort", "quick")


def point_at(page, selector):
    target = page.locator(selector).last
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(".hovertext")


def test_the_board_steps_as_replay_does(report, run):
    record = CASES / "games/two-a.txt"
    page = report(record, "--no-analysis")
    page.click("#first")
    for turn in range(31):
        assert page.evaluate(BOARD) == run("replay", record, "--turn", turn, "--json").json["tiles"]
        page.click("#forward") if turn % 2 else page.keyboard.press("ArrowRight")
    page.fill("#slider", "9")
    assert page.url.endswith("#turn-9")
    assert "Turn 9" in page.inner_text("[data-panel]:visible")


def test_charts_rows_and_links_lead_to_a_turn(report, run):
    run("import", "-", typed=SLIP)
    page = report("last", link="#turn-2")
    assert page.input_value("#slider") == "2"
    point_at(page, "#chart-turns .barlayer .point")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_url("**#turn-4")
    page.click("tr[data-go='1'] code")
    assert page.evaluate(BOARD) == {"H8": "5H", "I8": "6H", "J8": "7H"}
    page.click("button.better:visible")
    best = run("analyze", "last", "--effort", "quick", "--json").json["turns"][0]["options"][0]
    assert page.evaluate(BOARD) == best["tiles"]


@pytest.mark.parametrize(
    "words", [["last"], ["last", "--turn", 3], ["--league"], ["--player", NAME]]
)
def test_users_text_stays_text_and_a_phone_does_not_scroll_sideways(report, hostile, words):
    page = report(*words, width=390)
    assert NAME in page.inner_text("body")
    if page.locator(".chart").count():
        line = (
            page.locator(".chart >> nth=0 >> .legendtext")
            .all_text_contents()
            .index(NAME[:17] + "…")
        )
        point_at(page, f".chart >> nth=0 >> .scatterlayer .trace >> nth={line} >> .point")
        assert page.text_content(".hovertext").startswith(NAME)
    assert page.locator("img, svg a, a[href='x']").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("table/scores-alone.txt", "The board is not known"),
        ("table/no-racks.txt", "not wholly known"),
        ("table/no-last-racks.txt", "provisional"),
        ("faults/off-board.txt", "nothing after it was judged"),
        ("positions/16.txt", "are level"),
    ],
)
def test_an_incomplete_game_says_what_is_not_known(report, name, words):
    page = report(CASES / name, width=390)
    assert words in page.inner_text("body")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_the_dispute_sheet_prints_on_one_page(report, hostile):
    page = report("last", "--turn", 3)
    assert (
        page.locator("#before [data-square]").count(),
        page.locator("#after [data-square]").count(),
    ) == (5, 7)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize(
    "name", ["games/four-a.txt", "table/scores-alone.txt", "faults/side-by-side.txt"]
)
def test_the_sources_of_points_add_up_to_the_total(name):
    audit = case(name).audit
    totals = tuple(sum(points_by_source(audit, seat)) for seat in range(len(audit.players)))
    assert totals == audit.result.by_rules
