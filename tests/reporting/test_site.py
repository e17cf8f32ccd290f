"""The league's figures as they are ranked, and the folder of pages that holds them."""

import re
from pathlib import Path
from urllib.parse import unquote, urlsplit

import pytest

from tests.helpers import SLIP, text_of

SITE = Path("club")
RESULTS = [
    ("2026-12-01", "North 300; South 200"),
    ("2026-12-08", "North 100; East 250"),
    ("2026-12-15", "South 300; East 200"),
    ("2026-12-22", "North 310; South 300; East 100"),
    ("2026-12-23", "West 400; South 100"),
]


@pytest.fixture
def club(run):
    for number, (day, final) in enumerate(RESULTS, 1):
        run("import", "-", typed=f"Game: Round {number}\nDate: {day}\nFinal: {final}")


@pytest.fixture
def publish(run):
    def publish(*more):
        return run("report", "--site", SITE, "--no-analysis", "--json", *more).json

    return publish


def pages():
    return {path: path.stat().st_mtime_ns for path in SITE.rglob("*.html")}


def ranks(run, *options):
    return {
        row["player"]: row["rank"] for row in run("stats", "--json", *options).json["standings"]
    }


def test_a_rank_needs_a_least_number_of_games(club, run):
    assert ranks(run) == {"North": 1, "East": 2, "South": 3, "West": None}
    assert ranks(run, "--min-games", 1) == {"West": 1, "North": 2, "East": 3, "South": 4}
    assert ranks(run, "--since", "2026-12-23") == {"West": 1, "South": 2}


def test_a_players_page_keeps_the_league_apart_from_their_own_games(club, run):
    run("import", "-", typed=SLIP)
    league = run("stats", "--player", "West", "--json").json
    assert (league["games"], league["left_out"], len(league["results"])) == (1, 0, 1)
    run("report", "--player", "South", "-o", "south.html")
    text = text_of(Path("south.html").read_text(encoding="utf-8"))
    assert re.search(r"whole league Rank 3 of 3 Rating \d+ In their own games Won 1 of 4", text)
    assert "North 2 0–2 −55" in text and "Round 2" not in text


def test_an_accuracy_says_how_many_games_it_rests_on(club, run):
    run("demo")
    run("analyze", "demo", "--effort", "quick")
    rows = run("stats", "--json").json["standings"]
    assert {row["player"]: (row["games"], row["accuracy_games"]) for row in rows} == {
        "North": (4, 1),
        "South": (5, 1),
        "East": (3, 0),
        "West": (1, 0),
    }


def test_every_link_leads_to_a_page_and_plotly_is_there_once(club, run, publish):
    run("import", "-", typed=SLIP.replace("South", "Süd #1?") + "Ended: agreed")
    run("alias", "Süd #1?", "South")
    run("dispute", "open", "last", "--turn", 3)
    assert publish() == {
        "path": str(SITE / "index.html"),
        "games": 6,
        "games_written": 6,
        "players": 4,
        "removed": 0,
    }
    reached, waiting = set(), [(SITE / "index.html").resolve()]
    while waiting:
        reached.add(page := waiting.pop())
        for link in re.findall(r'(?:href|src|data-plotly)="([^"#][^"]*)"', page.read_text("utf-8")):
            target = (page.parent / unquote(urlsplit(link).path)).resolve()
            assert link == "data:," or target.is_file(), (page, link)
            waiting += [target] if target.suffix == ".html" and target not in reached else []
    assert reached | {(SITE / "games.html").resolve()} == {page.resolve() for page in pages()}
    assert [path.name for path in SITE.rglob("*") if path.stat().st_size > 200_000] == ["plotly.js"]
    index = text_of((SITE / "index.html").read_text("utf-8"))
    assert "2026-12-22 · Round 4 › North 310 , won South 300 East 100" in index


def test_another_run_does_only_the_games_that_changed(club, run, publish):
    publish()
    before = pages()
    assert publish()["games_written"] == 0 and pages() == before
    run("note", "Round 2", "A close one.")
    assert publish()["games_written"] == 1
    assert [path.name[:18] for path, at in pages().items() if at != before[path]] == [
        "2026-12-08-round-2"
    ]
    run("alias", "West", "East")
    assert [publish()[key] for key in ("games_written", "players")] == [1, 3]
    assert not (SITE / "players" / "west.html").exists()


def test_pages_that_have_left_are_removed_and_no_other_file_is_touched(club, run, publish):
    (SITE / "games").mkdir(parents=True)
    (own := SITE / "games" / "rules.html").write_text("Our own page")
    publish()
    run("void", "Round 5")
    assert publish()["removed"] == 2  # the game, and its only player
    assert own.read_text() == "Our own page" and not list(SITE.rglob("*round-5*"))
    (SITE / "index.html").write_text("Welcome")
    assert "left as it is" in run("report", "--site", SITE, status=2).err
    assert "is a file" in run("report", "--site", own, status=2).err
    assert (SITE / "index.html").read_text() == "Welcome"


def test_a_games_page_leads_with_the_count_that_its_site_has(run, publish):
    run("import", "-", typed=f"{SLIP}Ended: agreed")
    for options, headline in (([], "South wins by 15"), (["--as-written"], "North wins by 20")):
        assert publish(*options)["games_written"] == 1
        assert f"<h1>{headline}" in next(SITE.glob("games/*")).read_text("utf-8")


def test_a_published_review_outlasts_a_run_without_analysis(run, publish):
    run("import", "-", typed=f"{SLIP}Ended: agreed")
    publish()
    assert run("report", "--site", SITE, "--effort", "quick", "--json").json["games_written"] == 1
    assert publish()["games_written"] == 0


def test_nobody_plays_themselves_through_an_alias(club, run):
    run("alias", "West", "South")
    league = run("stats", "--json").json
    assert league["games"] == len(league["results"]) == 4
    assert "appears under two names" in league["basis"]


def test_a_games_page_shows_the_deeper_review_that_the_league_counts(run):
    run("import", "-", typed=f"{SLIP}Ended: agreed")

    def written(effort):
        return run("report", "--site", SITE, "--effort", effort, "--json").json["games_written"]

    assert written("quick") == 1
    run("analyze", "last")
    assert [written("quick"), written("normal")] == [1, 0]


def test_the_map_of_squares_says_when_it_has_only_some_of_the_games(run):
    play = "North H8 across 5H 6H 7H\nSouth swap\nEnded: agreed\n"
    small = (
        "Board: ...../...../..C../...../.....\nNorth A3 across 5H 6H 7H\nSouth swap\nEnded: agreed"
    )
    run("import", "-", typed=f"Game: A\n{play}Game: B\n{play}Game: C\n{small}")
    run("report", "--league", "-o", "league.html")
    assert "the 2 of 3 games on the usual board" in Path("league.html").read_text("utf-8")
