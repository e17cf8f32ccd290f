"""Insights over small games whose reviews are made up, so that every figure can be checked."""

import re
from pathlib import Path

import numpy as np
import pytest

import ginnykub
from ginnykub.analysis.causes import CAUSES, cause_named
from ginnykub.analysis.insights.progress import trend_of
from ginnykub.analysis.reasons import GapExplanation
from ginnykub.analysis.results import Comparison
from tests.helpers import ROOT, text_of
from tests.reviews import FINISHED, QUICK, replace_search
from tests.shared_archives import built_once

NO_RACKS = re.sub(r"\[.*?\] ", "", FINISHED)
SCORES = "Players: North, South\nNorth swap\nSouth ? = 40\nNorth ? = 30\nSouth ? = 0\n"
NAME = "<b>O'North</b>"


def fault(loss, cause, **changes):
    return {"loss": loss, "grade": "mistake", "causes": (cause, "follow-up"), **changes}


@pytest.fixture
def insights(run, log, monkeypatch):
    """North has two reviewed games with racks, one without, one unreviewed, and one of scores."""
    unseen = {"rack_known": False}
    unjudged = {**unseen, "grade": "unjudged"}
    games = {
        "2026-01-01": (
            FINISHED,
            {1: fault(30, "swap"), 2: fault(20, "swap"), 3: fault(6, "joker")},
        ),
        "2026-01-02": (FINISHED, {3: fault(50, "swap")}),
        "2026-01-03": (NO_RACKS, {1: fault(14, "opening", **unseen), 2: unjudged, 3: unjudged}),
        "2026-01-04": (FINISHED, None),
        "2026-01-05": (SCORES, None),
    }

    def build():
        for day, (record, changes) in games.items():
            run("import", "-", "--new", typed=f"Game: {day}\nDate: {day}\n{record}")
            if changes:
                replace_search(monkeypatch, changes)
                run("analyze", day, "--effort", "quick", "--jobs", 1)
        run("sql", "SELECT 1")  # this brings the views up to date

    built_once(log, build)
    return lambda *options: run("insights", "--player", "north", "--json", *options).json


def costs(losses):
    return [(h["cause"], h["points_per_game"], h["others"]) for h in losses["habits"]]


def test_habits_are_costed_and_games_with_and_without_racks_stay_apart(insights):
    found = insights()
    with_racks, without = found["losses"]
    assert (found["games"], found["trend"], found["habits"]) == (5, "unclear", with_racks["habits"])
    assert (with_racks["games"], costs(with_racks)) == (2, [("swap", 40, 10), ("joker", 3, 0)])
    assert (without["games"], costs(without)) == (1, [("opening", 14, None)])
    assert [(t["turn"], t["loss"]) for t in found["habits"][0]["turns"]] == [(3, 50), (1, 30)]
    stages = [(s["points_per_game"], s["others"]) for s in with_racks["stages"]]
    assert stages == [(15, 0), (0, 10), (28, 0)]
    assert [game["loss"] for game in with_racks["progress"]] == [18, 25]
    assert [game["loss"] for game in without["progress"]] == [14]  # turn 3 shows nothing
    assert found["findings"][0] == (
        "Your swaps cost 40 points a game, four times the other players' average "
        "(from 2 games with racks)."
    )
    assert len(found["findings"]) == 3


def test_each_scoring_figure_rests_on_the_games_that_show_it(insights):
    scoring = {m["key"]: (m["value"], m["games"], m["others"]) for m in insights()["scoring"]}
    assert scoring == {
        "points": (37, 5, 30),
        "tiles": (2.5, 4, 2),
        "swaps": (0, 4, 0),
        "bonus": (round(32 / 85, 3), 4, 0.4),
        "no joker": (42.5, 4, 35),
        "reply": (30, 5, 34),
        "last rack": (41, 4, 41),
    }


def test_luck_and_skill_are_those_of_the_reviews(insights, run):
    luck = insights()["luck"]
    review = run("analyze", "2026-01-01", "--effort", "quick", "--json").json
    assert (luck["games"], luck["skill"], luck["luck"]) == (2, -33, 83)
    assert luck["by_game"][0] == {
        "game_id": review["id"],
        **{part: review["players"][0][part] for part in ("skill", "luck")},
    }


def test_filters_and_last_choose_the_games(insights):
    assert costs(insights("--until", "2026-01-01")) == [("swap", 30, 20), ("joker", 6, 0)]
    latest = insights("--last", 4)
    assert (latest["games"], costs(latest)) == (4, [("swap", 50, 10)])
    only_scores = insights("--last", 1)
    assert (only_scores["losses"], only_scores["unreviewed"], only_scores["luck"]) == ([], [], None)
    assert only_scores["findings"] == [
        "You score 15.0 points a turn, and the other players 30.0 (from 1 game)."
    ]


def test_only_the_games_that_lack_a_review_are_reviewed(insights, run, monkeypatch):
    searched = replace_search(monkeypatch)
    assert "1 game has no review yet" in run("insights", "--player", "North").out
    assert (len(insights()["unreviewed"]), searched) == (1, [])
    found = insights("--review", "--jobs", 1)
    assert (found["unreviewed"], found["losses"][0]["games"], searched) == ([], 3, [1, 2, 3])


def test_a_corrected_game_leaves_the_habits_until_it_is_reviewed_again(insights, run):
    run("amend", "2026-01-02", "--turn", 3, "--play", "K8 across 8H", "--yes")
    found = insights()
    assert (costs(found)[0], len(found["unreviewed"])) == (("swap", 30, 20), 2)


def test_the_quiz_sets_a_habits_costliest_turns_without_searching(insights, run, monkeypatch):
    searched = replace_search(monkeypatch)
    quiz = ("quiz", "--player", "North", "--json", "--cause")
    answers = run(*quiz, "Swaps", typed="skip\n" * 5).json["answers"]
    assert ([answer["loss"] for answer in answers], searched) == ([50, 30], [])
    in_one_game = run(*quiz, "joker", "2026-01-01", "--effort", "quick", typed="skip\n" * 5).json
    assert [answer["loss"] for answer in in_one_game["answers"]] == [6]
    assert "Did you mean joker?" in run(*quiz, "jokr", status=2).json["error"]


def test_the_page_has_the_findings_and_the_positions(insights, run, tmp_path):
    run("alias", "North", NAME)
    run("report", "--player", "North", "-o", "page.html")
    run("report", "--site", "site", "--no-analysis")
    (in_site,) = (tmp_path / "site" / "players").glob("*north*")
    for page in (path.read_text(encoding="utf-8") for path in (tmp_path / "page.html", in_site)):
        assert NAME not in page
        assert all(finding in text_of(page) for finding in insights()["findings"])
        assert "50 points lost · 2026-01-02 (2026-01-02), turn 3" in text_of(page)
        assert page.count("data-picture='") == 4
        assert page.count('class="gk-board"') == (4 if 'class="no-script"' in page else 0)
    assert 'class="no-script"' in (tmp_path / "page.html").read_text(encoding="utf-8")


def test_the_api_draws_and_displays(insights):
    archive = ginnykub.open_archive()
    archive._app.archive.add_alias("North", NAME)
    found, league = archive.insights("North", last=5), archive.league()
    sorts = ("", "_without_racks")
    charts = [kind + sort for sort in sorts for kind in ("progress", "habits", "stages")]
    assert list(found.figures()) == [*charts, "luck"]
    assert list(league.figures()) == ["ratings", "squares", "costs", "costs_without_racks"]
    assert [(row["cause"], row["points_per_game"]) for row in league.costs[:1]] == [("swap", 25)]
    for each in (found, league):
        assert NAME in str(each)
        assert NAME in text_of(each._repr_html_())
        assert NAME not in each._repr_html_()
    with pytest.raises(ginnykub.BadInputError, match="1 or more"):
        archive.insights("North", last=0)
    with pytest.raises(ginnykub.NotFoundError, match="Did you mean South"):
        archive.insights("Souht")


def test_the_views_have_the_box_the_colour_and_the_best_turn(insights, run):
    sql, game = ginnykub.open_archive().sql, "game_id = (SELECT game_id FROM games WHERE name = ?)"
    first = ["2026-01-01"]
    boxes = [row["box"] for row in sql(f"FROM turns WHERE {game} ORDER BY turn", first)]
    assert boxes == [run("replay", *first, "--turn", n, "--json").json["box"] for n in (1, 2, 3)]
    query = f"SELECT square, colour FROM placements WHERE {game} AND turn = 1 ORDER BY 1"
    assert [row["colour"] for row in sql(query, first)] == ["centre", "plain", "yellow"]
    query = f"SELECT best, win_chance, luck FROM reviews WHERE {game} AND turn = 1"
    assert sql(query, first) == [{"best": "H8 across 5H 6H 7H", "win_chance": 0.5, "luck": None}]


def test_a_players_heat_map_has_their_usual_board_alone(run):
    small = "Board: ...../..R../..C../...../.....\n"
    for day, (board, players, square) in enumerate(
        [("", "North, South", "H8")] * 3
        + [(small, "East, South", "C3")] * 2
        + [("", "East, West", "H8")]
    ):
        turn = f"{players.partition(',')[0]} {square} across 5H 6H 7H"
        run(
            "import",
            "-",
            "--new",
            typed=f"Game: {day}\nPlayers: {players}\n{board}{turn}\nEnded: agreed",
        )
    league = ginnykub.open_archive().league(player="East")
    assert [row["square"] for row in league.squares] == ["C3", "D3", "E3"]
    figure = league.figures()["squares"]
    assert "2 of 3 games" in figure.layout.title.text
    assert [trace.name for trace in figure.data[1:]] == ["Line ×2", "Start"]


@pytest.mark.parametrize(
    ("losses", "trend"),
    [
        ([30, 25, 20, 10, 5], "unclear"),
        ([30, 25, 28, 10, 5, 8], "improving"),
        ([5, 8, 6, 20, 30, 25], "worsening"),
        ([9, 9, 9, 9, 9, 9], "unclear"),
        ([0, 0, 0, 0, 0, 0], "unclear"),
        ([10, 10, 10, 10, 10, 10, 10, 90], "unclear"),
    ],
)
def test_a_trend_needs_enough_games_and_a_clear_slope(losses, trend):
    assert trend_of(np.array(losses, float)).name == trend


def test_every_cause_has_a_name_and_a_row_in_the_manual():
    source = (ROOT / "ginnykub" / "analysis" / "reasons.py").read_text(encoding="utf-8")
    assert set(re.findall(r'(?:yield \(?\s*|append\(\()"([a-z -]+)",', source)) == set(CAUSES)
    manual = (ROOT / "docs" / "insights.md").read_text(encoding="utf-8")
    for key, cause in CAUSES.items():
        assert f"| {cause.name} | `{key}` | {cause.meaning} |" in manual
        assert cause_named(key.upper()) == cause_named(cause.name) == key


def test_the_suggested_commands_keep_the_filters(insights, run):
    options = "--player North --last 4 --until 2026-01-01 --kind table"
    assert f"quiz {options} --cause swap" in run("insights", *options.split()).out
    asked = run("quiz", *options.split(), "--cause", "swap", typed="skip\nskip\n").out
    assert re.findall(r"of \d: ([\d-]+), turn (\d)", asked) == [("2026-01-01", "1")]
    run("report", *options.split(), "-o", "page.html")
    assert f"quiz {options} --cause swap" in Path("page.html").read_text("utf-8")
    assert "Give a cause" in run("quiz", "--last", 1, status=2).err
    assert "Widen" in run("insights", "--player", "North", "--since", "2027-01-01", status=2).err


def test_a_quiz_on_one_game_follows_an_alias(insights, run):
    run("alias", "North", "East")
    asked = run("quiz", "2026-01-02", "--player", "East", *QUICK[:2], typed="skip\n").out
    assert "turn 3, North" in asked


def test_games_on_other_terms_get_a_remark(insights, run):
    assert "differ" not in insights()["basis"]
    run("import", "-", "--new", typed=f"Rules: high-ace\n{FINISHED}")
    assert "The games differ in board, house rules" in insights()["basis"]


def test_the_main_cause_is_the_one_that_explains_the_most_points():
    gap = GapExplanation.__new__(GapExplanation)
    gap.causes = dict.fromkeys(("second play", "opening", "tiles kept"), "")
    gap.comparison = Comparison("", "", gap=40, now=15, reply=4, kept=35, rest=-14)
    assert gap.causes_by_cost() == ("tiles kept", "second play", "opening")
