import pytest

from tests.reviews import replace_search
from tests.shared_archives import built_once

END = "Ended: agreed\n"


@pytest.fixture
def league(run, log):
    games = {
        "2026-01-05": "North ? = 50\nSouth ? = 20\n",
        "2026-02-05": "north ? = 10\nSOUTH ? = 30\nEast ? = 30\n",
        "2026-03-05": "Nord [5H 6H 7H 8H 9H 2C QD KD] H8 across 5H 6H 7H\nSouth K8 across 8H\n"
        + END,
        "2026-04-05": "North H8 across 5H 6H 7H\nSouth swap\n",
    }

    def build():
        text = "".join(f"Game: {day}\nDate: {day}\n{turns}" for day, turns in games.items())
        run("import", "-", typed=text)
        run("alias", "nord", "NORTH")
        run("simulate", "--games", 2)
        run("sql", "SELECT 1")  # this brings the views up to date

    built_once(log, build)
    return lambda *options: run("stats", "--json", *options).json


def table(league):
    return [(row["player"], row["games"], row["wins"]) for row in league["standings"]]


def test_names_match_by_case_and_alias_and_bots_stay_out(league):
    usual = league()
    assert table(usual) == [("North", 3, 2), ("East", 1, 0.5), ("South", 3, 0.5)]
    assert (usual["left_out"], league("--simulated")["games"]) == (1, 5)


def test_dates_and_players_filter(league):
    assert league("--since", "2026-02-05", "--until", "2026-02-28")["games"] == 1
    mine = league("--player", "nord")
    assert [(row["opponent"], row["ahead"], row["behind"]) for row in mine["head_to_head"]] == [
        ("South", 2, 1),
        ("East", 0, 1),
    ]
    assert sum(row["points"] for row in mine["squares"]) == pytest.approx(50, abs=2)


def test_a_win_raises_a_rating_and_a_loss_lowers_it(league):
    first, second, third = (rating for _, rating in league()["ratings"]["North"])
    assert 1500 < first > second < third


def test_a_decision_shows_apart_from_the_score_by_the_rules(league, run):
    run("dispute", "open", "2026-01-05", "--turn", 2)
    run("dispute", "resolve", "2026-01-05", "--decision", "Misread", "--score", 80)
    south = league("--until", "2026-01-31")["standings"][0]
    assert (south["player"], south["mean_score"], south["mean_by_rules"]) == ("South", 80, 20)


def test_accuracy_appears_once_games_are_analysed(league, run):
    assert league()["form"] == []
    run("analyze", "--all", "--effort", "quick", "--jobs", 1)
    assert [(row["player"], row["month"]) for row in league()["form"]] == [("North", "2026-03")]
    assert "Head to head" in run("stats").out


def test_a_tie_moves_equal_players_alike(run):
    run("import", "-", typed="North ? = 30\nSouth ? = 30\n")
    run("import", "-", typed="East ? = 40\nWest ? = 40\nNord ? = 10\n")
    rating = {name: line[-1][1] for name, line in run("stats", "--json").json["ratings"].items()}
    assert rating["North"] == rating["South"] == 1500
    assert rating["East"] == rating["West"] > 1500 > rating["Nord"]


def test_tied_players_of_unequal_strength_move_towards_each_other(run):
    run("import", "-", typed="Date: 2026-01-01\nNorth ? = 50\nSouth ? = 20\n")
    run("import", "-", typed="Date: 2026-01-02\nNorth ? = 30\nSouth ? = 30\n")
    ratings = run("stats", "--json").json["ratings"]
    north, south = ([rating for _, rating in ratings[name]] for name in ("North", "South"))
    assert north[0] >= north[1] > 1500 > south[1] >= south[0]
    assert north[1] + south[1] == pytest.approx(3000, abs=0.2)


def test_a_quicker_review_does_not_replace_the_grades_of_a_deeper_one(league, run, monkeypatch):
    replace_search(monkeypatch)
    for step in (["--effort", "normal"], ["--effort", "quick"], None):
        run("analyze", "2026-03-05", *step) if step else run("rebuild")
        efforts = run("sql", "SELECT DISTINCT effort FROM reviews", "--json").json
        assert efforts == [{"effort": "normal"}]
    run("verify")


@pytest.mark.parametrize(("asked", "counted"), [("", 1), ("hint\n", 0)])
def test_a_turn_taken_with_a_hint_is_not_the_players_own(run, app, asked, counted):
    run("play", "--players", "North,South", "--seed", 31, typed="")
    view = app.playing.view_to_move("last", 0)
    best = view.position.moves(view.rack).moves[0].play
    run("play", "last", typed=f"{asked}{best}\nend")
    run("analyze", "last", "--effort", "quick")
    league = run("stats", "--json").json
    assert len(league["best_turns"]) == counted
    assert sum(row["accuracy_games"] for row in league["standings"]) == counted
