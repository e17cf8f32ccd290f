"""Each kind of report, in Chromium with the network off."""

import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from ginnykub.analysis.grades import FAULTS
from ginnykub.app import Upload
from ginnykub.app.viewing.detailed_view import points_by_source
from ginnykub.game.result import result_of
from ginnykub.rules.breaches import RULES
from tests.helpers import CASES, OPENED, SLIP, TWO, case

NAME = "<a href=x>S</a>%{x}"
NOTE = "</script><img src=x onerror=alert(1)>"
SCROLLS_SIDEWAYS = """() => [document.documentElement, ...document.querySelectorAll(".card")]
    .filter(each => each.scrollWidth > each.clientWidth).map(each => each.innerText)"""
STILL_TILES = """(board, selector) => {
    const target = use => document.querySelector(use.getAttribute("href"));
    const axes = [...target(board.querySelector("use")).querySelectorAll(".gk-axis text")];
    const label = (use, axis, offset) => axes.find(
        text => +text.getAttribute(axis) === +use.getAttribute(axis) + offset).textContent;
    return [...board.querySelectorAll(`.gk-tile use${selector}`)]
        .map(use => [label(use, "x", 20) + label(use, "y", 25), target(use).dataset.face]);
}"""
BIG_BOARD = "/".join(["." * 21] * 10 + ["." * 10 + "C" + "." * 10] + ["." * 21] * 10)
FEW_SENTENCES = (
    "The run was on the board before this turn, and two tiles were only added to its end. "
    "A red square multiplies a new line and nothing else, as the leaflet in the box says. "
    "We played it that way last week, when it cost the other side the game. "
    "So the score should be changed on the sheet before anybody draws again."
)


def tiles_on(page, board="#board", selector=""):
    cells = page.locator(f'{board} .square{selector}:not([data-tile=""])')
    return dict(cells.evaluate_all("all => all.map(c => [c.dataset.square, c.dataset.tile])"))


def still_tiles(page, within, selector=""):
    """Return the tiles of the visible SVG board in an element, by the square that it names."""
    board = page.locator(f"{within} .gk-board")
    assert board.is_visible() and board.bounding_box()["width"] > 250
    return dict(board.evaluate(STILL_TILES, selector))


def is_in_view(page, selector):
    box = page.locator(selector).first.bounding_box()
    return box["y"] > -1 and box["y"] + box["height"] <= page.viewport_size["height"]


@pytest.fixture
def hostile(run):
    """Store and review a disputed game whose names and notes all look like markup."""
    text = SLIP.replace("South", NAME).replace("Friday", NOTE)
    run("import", "-", typed=f"{text}Note: {NOTE}\nEnded: agreed")
    run("dispute", "open", "last", "--turn", 3, "--claim", NOTE, "--by", NAME)
    run("dispute", "reply", "last", "--text", NOTE, "--by", NAME)
    run("dispute", "resolve", "last", "--decision", NOTE, "--score", 35)
    run("analyze", "last", "--effort", "quick")


def point_at(page, selector):
    target = page.locator(selector).last
    target.scroll_into_view_if_needed()
    box = target.bounding_box()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.wait_for_selector(".hovertext")


def test_the_board_steps_as_replay_does(report, app):
    record = CASES / "games/two-a.txt"
    page = report(record, "--no-analysis", charts=False)
    game = app.games.view(app.games.read(Upload("record", record.read_bytes())))
    page.click("#first")
    for turn in range(31):
        assert tiles_on(page) == game.replay(turn).tiles
        page.click("#forward") if turn % 2 else page.keyboard.press("ArrowRight")
    page.fill("#slider", "9")
    assert page.url.endswith("#turn-9")
    assert page.inner_text("[data-panel]:visible").startswith("9. ")


def test_charts_rows_and_controls_lead_to_a_turn_and_back_returns(report, run):
    run("import", "-", typed=SLIP)
    page = report("last", link="#turn-2")
    turns = run("analyze", "last", "--effort", "quick", "--json").json["turns"]
    assert page.input_value("#slider") == "2"
    point_at(page, "#chart-turns .barlayer .point")
    page.mouse.down()
    page.mouse.up()
    page.wait_for_url("**#turn-4")
    page.click("#row-1")
    assert tiles_on(page) == {"H8": "5H", "I8": "6H", "J8": "7H"}
    assert page.evaluate("document.getElementById('chart-chances').layout.shapes[0].x0") == 1
    page.get_by_role("button", name="Next finding").click()
    assert page.input_value("#slider") == "3"
    page.get_by_role("button", name="Next mistake").click()
    faults = [turn["turn"] for turn in turns if turn["grade"] in FAULTS]
    assert int(page.input_value("#slider")) == next((n for n in faults if n > 3), faults[0])
    for earlier in ("3", "1", "4", "2"):
        page.go_back()
        expect(page.locator("#slider")).to_have_value(earlier)
    for seat, name in enumerate(("North", "South")):
        counts = page.locator("#players .card").nth(seat).locator("[data-count]")
        shown = counts.evaluate_all(
            "all => all.map(b => [b.dataset.count, +b.firstChild.innerText])"
        )
        assert +Counter(dict(shown)) == Counter(t["grade"] for t in turns if t["player"] == name)
    board, rows, chart = (
        page.locator(s).bounding_box() for s in ("#board", "#turns", "#chart-chances")
    )
    assert rows["x"] >= board["x"] + board["width"] and rows["y"] == board["y"]
    assert chart["x"] == board["x"] and chart["y"] > board["y"]


def test_on_a_phone_an_option_or_a_line_is_shown_with_its_control_in_view(report, run):
    run("demo")
    page = report("demo", width=360, link="#turn-19", charts=False)
    review = run("analyze", "demo", "--effort", "quick", "--json").json
    before = run("replay", "demo", "--turn", 18, "--json").json["tiles"]
    options = review["turns"][18]["options"]
    assert all(is_in_view(page, each) for each in ("h1", "#board", "#caption", "#variations"))
    page.locator("#variations").get_by_text("2nd").click()
    assert tiles_on(page) == before | options[1]["tiles"]
    assert "Not what was played" in page.inner_text("#caption")
    page.locator("#panel-19 .line-title button").first.click()
    assert all(is_in_view(page, each) for each in ("#board", "#caption", "#variations"))
    page.get_by_label("On in this line").click()
    first, second = (step["tiles"] for step in options[0]["line"][:2])
    assert (tiles_on(page), tiles_on(page, selector=".other")) == (before | first | second, second)
    page.get_by_label("Close this option").click()
    assert tiles_on(page) == run("replay", "demo", "--turn", 19, "--json").json["tiles"]
    assert not re.search("|".join(RULES), page.inner_text("main"))


def test_a_preview_with_no_scripts_has_the_boards_and_the_working_and_no_buttons(
    report, run, hostile
):
    tiles = {n: run("replay", "last", "--turn", n, "--json").json["tiles"] for n in range(1, 5)}
    game, sheet, player = (
        report(*words, width=360, scripts=False)
        for words in (["last"], ["last", "--turn", 3], ["--player", NAME])
    )
    assert "wins by" in game.inner_text("h1")
    assert still_tiles(game, "#stage") == tiles[4]
    assert {n: still_tiles(game, f"#panel-{n}") for n in tiles} == tiles
    assert still_tiles(game, "#panel-3", ".gk-last") == {"K8": "8H", "L8": "9H"}
    assert "(5 + 6 + 7×2) × 2 = 50" in game.locator("#panel-1 .working:visible").inner_text()
    game.click("#row-3")
    assert is_in_view(game, "#panel-3 h2")
    assert (still_tiles(sheet, "#before"), still_tiles(sheet, "#after")) == (tiles[2], tiles[3])
    for page in (game, sheet, player):
        assert page.locator(":is(button, input, .chart):visible").count() == 0
        assert page.evaluate(SCROLLS_SIDEWAYS) == []
    assert report("last", charts=False).locator(".still:visible").count() == 0


def test_a_large_board_can_be_read_on_a_phone(report, run):
    run("import", "-", typed=f"Board: {BIG_BOARD}\n{TWO}North K11 across 5H 6H 7H")
    for words, board in ((["--no-analysis"], "#board"), (["--turn", 1], "#after")):
        page = report("last", *words, width=360, charts=False)
        tile = page.locator(f"{board} [data-square=L11] .tile")
        assert tile.evaluate("tile => parseFloat(getComputedStyle(tile).fontSize)") >= 12
        assert 0 < tile.bounding_box()["x"] < 330
    cropped = report("last", "--turn", 1, width=360, scripts=False)
    assert still_tiles(cropped, "#after") == {"K11": "5H", "L11": "6H", "M11": "7H"}


def test_the_zoom_button_does_not_cover_the_tiles_of_the_turn_shown(report, run):
    turns = "North K11 down 2H 3H 4H 5H 6H 7H\nSouth K16 across (7H) 7S 7D 7C"
    run("import", "-", typed=f"Board: {BIG_BOARD}\n{TWO}{turns}")
    page = report("last", "--no-analysis", width=360, link="#turn-1", charts=False)
    page.wait_for_selector("#board .close")
    page.evaluate(
        """() => {
          const [tile, button] = ["[data-square=N16]", ".board-zoom"]
            .map(each => document.querySelector(each).getBoundingClientRect());
          const frame = document.querySelector(".board-frame");
          frame.scrollBy(tile.x - button.x + 8, tile.y - button.y + 8);
        }"""
    )
    page.keyboard.press("ArrowRight")
    tile = page.locator("[data-square=N16].last").bounding_box()
    assert tile["y"] + tile["height"] <= page.locator(".board-zoom").bounding_box()["y"]


def test_a_right_to_left_name_leaves_the_scores_in_their_places(report, run):
    run("import", "-", typed=SLIP.replace("North", "שרה").replace("South", "سارة"))
    page = report("last", "--no-analysis", charts=False)
    parts = page.locator("#headline .score-line :is(bdi, b)").all()
    assert [part.inner_text() for part in parts] == ["שרה", "85", "سارة", "100"]
    places = [part.bounding_box()["x"] for part in parts]
    assert places == sorted(places)
    assert page.inner_text("h1") == "\u2068سارة\u2069 leads by 15 provisional"


@pytest.mark.parametrize(
    "words", [["last"], ["last", "--turn", 3], ["--league"], ["--player", NAME]]
)
def test_users_text_stays_text_and_a_phone_does_not_scroll_sideways(report, hostile, words):
    page = report(*words, width=390)
    assert NAME in page.inner_text("body")
    if "--player" in words:  # the first chart there has no line for a player
        assert NAME[:17] + "…" in page.locator(".legendtext").all_text_contents()
    elif page.locator(".chart").count():
        names = page.locator(".chart >> nth=0 >> .legendtext").all_text_contents()
        line = names.index(NAME[:17] + "…")
        point_at(page, f".chart >> nth=0 >> .scatterlayer .trace >> nth={line} >> .point")
        assert NAME in page.text_content(".hovertext")
    assert page.locator("img, svg a, a[href='x']").count() == 0
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("table/scores-alone.txt", "the tiles laid, so those scores are as written"),
        ("table/no-racks.txt", "what was held on most turns"),
        ("table/no-last-racks.txt", "the last racks"),
        ("faults/off-board.txt", "which cannot lie on the board"),
        ("positions/16.txt", "the end of the game"),
    ],
)
def test_what_is_not_known_is_said_at_the_top(report, name, words):
    page = report(CASES / name, "--no-analysis", width=390, charts=False)
    assert words in page.inner_text("#headline")
    assert page.locator("#board").count() == (name != "table/scores-alone.txt")
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


@pytest.mark.parametrize(("turn", "after", "times"), [(3, 7, 1), (4, 11, 1), (4, 11, 3)])
def test_the_dispute_sheet_prints_on_one_page(report, run, turn, after, times):
    said = " ".join([FEW_SENTENCES] * times)
    run("import", "-", typed=SLIP)
    run("dispute", "open", "last", "--turn", turn, "--claim", said, "--by", "South")
    run("dispute", "reply", "last", "--text", said, "--by", "North")
    run("dispute", "resolve", "last", "--decision", said, "--score", 50, "--by", "West")
    page = report("last", "--turn", turn)
    page.evaluate("document.body.style.fontFamily = 'DejaVu Sans, Verdana'")  # These are wide.
    assert len(tiles_on(page, "#after")) == after > len(tiles_on(page, "#before"))
    text = page.inner_text("main")
    assert text.count(said) == 3
    assert re.search("(?s)Claim by South.*Reply by North.*Decision by West", text)
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1


@pytest.mark.parametrize(
    ("play", "stuck", "at_fault", "words"),
    [
        ("N8 across 2C 3C 4C", {"N8": "2C", "O8": "3C"}, {"P8": "4C"}, "P8 is off the board"),
        ("J8 down 2C 3C 4C", {"J9": "3C", "J10": "4C"}, {"J8": "7H"}, "J8 has 7♥\ufe0e already"),
    ],
)
def test_tiles_that_could_not_lie_on_the_board_are_highlighted(
    report, run, play, stuck, at_fault, words
):
    run("import", "-", typed=f"{OPENED}South {play}")
    for more, board in ((["--turn", 2], "#after"), (["--no-analysis"], "#board")):
        page = report("last", *more, charts=False)
        assert (tiles_on(page, board, ".stuck"), tiles_on(page, board, ".fault")) == (
            stuck,
            at_fault,
        )
        assert words in page.inner_text(".stuck-tiles")


def test_a_site_is_followed_from_disk_with_the_network_off(offline, run, hostile):
    for number in range(7):
        players = f"Players: Player number {number} of the long list, रवि, रवी"
        final = f"Final: Player number {number} of the long list 5; रवि 9; रवी {number}"
        run("import", "-", typed=f"Date: 2026-12-0{number + 1}\n{players}\n{final}")
    run("report", "--site", "club", "--effort", "quick")
    page = offline("club/index.html", width=420)
    assert page.evaluate(SCROLLS_SIDEWAYS) == []
    labels = page.locator("#head-to-head [scope=row]").all_inner_texts()
    assert len(set(labels)) == len(labels) == 11
    expect(page.locator(".slide-hint")).to_be_visible()
    page.set_viewport_size({"width": 1400, "height": 900})
    expect(page.locator(".slide-hint")).to_be_hidden()
    for name, won in (("रवि", "7"), ("रवी", "0")):
        page.locator("#standings").get_by_role("link", name=name, exact=True).click()
        assert (page.inner_text("h1"), page.inner_text("#own-games dd")) == (name, f"{won}of 7")
        page.get_by_role("link", name="‹ League").click()
    page.get_by_role("link", name=NOTE).click()
    page.click("#row-3")
    page.wait_for_selector("#chart-chances .main-svg")
    assert len(tiles_on(page)) == 7
    page.get_by_role("link", name="Dispute sheet").click()
    page.wait_for_selector("#after .square")
    assert len(tiles_on(page, "#after")) == 7
    page.get_by_role("link", name="‹ The game").click()
    expect(page.locator("#row-3")).to_have_attribute("aria-current", "true")
    page.locator("#headline").get_by_role("link", name=NAME).click()
    assert page.inner_text("h1") == NAME


@pytest.mark.parametrize(
    "name", ["games/four-a.txt", "table/scores-alone.txt", "faults/side-by-side.txt"]
)
def test_the_sources_of_points_add_up_to_the_total(name):
    audit = case(name).audit
    totals = tuple(
        sum(points_by_source(audit, result_of(audit), s)) for s in range(len(audit.players))
    )
    assert totals == result_of(audit).by_rules
