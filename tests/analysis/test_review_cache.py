"""A decision is searched once, and its grade counts for as long as it is the game's."""

import gzip
import json
import subprocess
import sys
from itertools import combinations

import duckdb
import pytest

from ginnykub.analysis.review import review_of
from ginnykub.analysis.review_cache import cached_review
from ginnykub.analysis.situations import decision_of, situations
from ginnykub.archive.log.store import Log
from ginnykub.errors import ArchiveError
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.board import STANDARD_LAYOUT, board_from
from tests.helpers import ROOT, read, stored
from tests.reviews import FINISHED, QUICK, WHOLE, replace_search
from tests.shared_archives import built_once

MISTAKE = {"grade": "mistake", "loss": 30.0, "causes": ("joker",)}
HARMLESS = [
    ("note", "last", "Well played."),
    ("dispute", "open", "last", "--turn", 2),
    ("amend", "last", "--turn", 2, "--score", 53),
    ("amend", "last", "--penalty", "North 20"),
    ("amend", "last", "--left", "North 30; South 41"),
]
OTHER_PLAY = ("amend", "last", "--turn", 3, "--play", "K8 across 8H")


@pytest.fixture
def searched(run, log, monkeypatch):
    built_once(log, lambda: run("import", "-", typed=FINISHED))
    return replace_search(monkeypatch, {2: MISTAKE})


@pytest.fixture
def analyze(run):
    return lambda *words: run("analyze", "last", *QUICK, "--json", *words).json


@pytest.fixture
def analysed(searched, analyze, run, log):
    """The first review of the game, and its grades in the view. `searched` then starts empty."""

    def build():
        first = analyze(), grades(run)
        assert searched == [1, 2, 3]
        searched.clear()
        return first

    return built_once(log, build)


@pytest.fixture
def execute(log):
    def execute(statement):
        with duckdb.connect(log.path) as connection:
            return connection.execute(statement).fetchall()

    return execute


def grades(run):
    rows = run("sql", "SELECT player, grade FROM reviews ORDER BY turn", "--json").json
    return [tuple(row.values()) for row in rows]


def accuracy(run):
    return {row["player"]: row["accuracy"] for row in run("stats", "--json").json["standings"]}


def test_every_field_of_the_view_is_part_of_the_decision():
    situation = list(situations(read(WHOLE).audit))[2]
    view, (seen,) = situation.view, situation.view.since
    other_board = board_from(STANDARD_LAYOUT.replace("B", "R"))
    positions = [
        seen.before._replace(board=other_board),
        seen.before._replace(rules=view.position.rules.toggled("high-ace")),
        seen.before._replace(tiles={}),
    ]
    others = [view._replace(**{name: "other"}) for name in SeatView._fields]
    others += [view._replace(since=(seen._replace(before=each),)) for each in positions]
    decisions = [decision_of(situation._replace(view=each)) for each in (view, *others)]
    assert all(one != other for one, other in combinations(decisions, 2))


def test_the_order_of_a_mapping_and_the_number_of_a_turn_are_not_part_of_the_decision():
    situation = list(situations(read(WHOLE).audit))[2]
    position = situation.view.position
    backwards = position._replace(tiles=dict(reversed(position.tiles.items())))
    same = situation._replace(
        view=situation.view._replace(position=backwards),
        verdict=situation.verdict._replace(number=9),
    )
    assert decision_of(same) == decision_of(situation)


def test_another_engine_effort_seed_or_name_needs_a_new_search(searched, log, run, monkeypatch):
    def review(seed=0, effort="quick"):
        cached_review(log.game("last"), log, seed, effort, only=1)
        return len(searched)

    assert [review(), review(), review(effort="deep"), review(seed=1)] == [1, 1, 2, 3]
    with monkeypatch.context() as older:
        older.setattr("ginnykub.analysis.review_cache.ENGINE", 1)
        assert review() == 4
    run("amend", "last", "--rename", "South=West")
    assert review() == 5


def test_a_decision_is_reused_under_another_turn_number(run, analyze, monkeypatch):
    searched = replace_search(monkeypatch)
    run("import", "-", typed="North ? = 10\nSouth ? = 20\nNorth ? = 30\nSouth ? = 40\n")
    analyze()
    run("record", "last", typed="? = 50\n")
    assert [(turn["turn"], turn["score"]) for turn in analyze()["turns"][2:]] == [
        (3, 30),
        (4, 40),
        (5, 50),
    ]
    assert searched == [1, 2, 3, 4]


def test_a_review_from_cached_decisions_is_the_one_that_a_search_gives(log):
    game = stored(log, read(FINISHED))
    cached_review(game, log, 1, "quick", only=2)
    assert cached_review(game, log, 1, "quick") == review_of(game, 1, "quick")
    assert cached_review(game, log, 1, "quick", before_search=pytest.fail).receipt == game.receipt


def test_one_turn_is_searched_alone_and_has_no_sums_until_all_are(searched, analyze, run):
    one = analyze("--turn", 2)
    assert (searched, [turn["turn"] for turn in one["turns"]], grades(run)) == ([2], [2], [])
    assert (one["players"][1]["player"], one["players"][1]["loss"]) == ("South", None)
    whole = analyze()
    assert analyze("--turn", 2) == whole | {"turns": one["turns"]}
    assert searched == [2, 1, 3]


@pytest.mark.parametrize("words", HARMLESS)
def test_an_event_that_changes_no_decision_costs_no_grade_and_no_search(
    searched, analysed, analyze, run, words
):
    first, before = analysed
    run(*words)
    assert (grades(run), accuracy(run)) == (before, {"North": 1, "South": 0})
    run("verify")
    assert analyze()["turns"] == first["turns"]
    assert (searched, grades(run)) == ([], before)


def test_the_sums_follow_an_amended_ending(analysed, analyze, run):
    assert analysed[0]["players"][0]["margin"] == 50
    run(*HARMLESS[-1])
    assert analyze()["players"][0]["margin"] == 61


def test_the_league_says_when_grades_are_an_older_engines(searched, analyze, run, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("ginnykub.analysis.review_cache.ENGINE", 1)
        analyze()
    assert "grades of 1 game come from an older release" in run("stats").out
    run("note", "last", "This carries them over.")
    assert "older release" in run("stats").out
    analyze()
    assert "older release" not in run("stats").out


def test_a_renamed_player_keeps_their_grades(analysed, analyze, run):
    run("amend", "last", "--rename", "South=West")
    assert accuracy(run) == {"North": 1, "West": 0}
    assert analyze()["turns"][1]["player"] == "West"


def test_an_amended_play_drops_the_grades_until_it_is_searched_or_undone(
    searched, analysed, analyze, run
):
    run(*HARMLESS[0])
    before = grades(run)
    run(*OTHER_PLAY)
    assert (grades(run), accuracy(run)) == ([], {"North": None, "South": None})
    run("undo", "last")
    assert grades(run) == before
    run("redo", "last")
    assert analyze()["turns"][2]["score"] == 26
    assert (searched, len(grades(run))) == ([3], 3)


def test_one_more_turn_is_one_more_search_also_among_all_games(run, monkeypatch):
    searched = replace_search(monkeypatch)
    run("import", "-", typed=WHOLE)
    run("analyze", "--all", *QUICK)
    run("record", "last", typed="swap 2\n")
    run("analyze", "--all", *QUICK)
    assert (searched, len(grades(run))) == ([1, 2, 3, 4], 4)


def test_an_interrupted_review_keeps_what_it_finished(searched, log):
    def interrupt(task, done, total):
        if done == 2:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        cached_review(log.game("last"), log, 0, "quick", progress=interrupt)
    cached_review(log.game("last"), log, 0, "quick")
    assert searched == [1, 2, 3]


def test_a_long_review_saves_as_it_goes(searched, log, execute, monkeypatch):
    monkeypatch.setattr("ginnykub.analysis.review_cache._SECONDS_BETWEEN_SAVES", 0)
    saved = []

    def count(*_):
        query = "FROM derived.partial_reviews UNION ALL FROM derived.reviews"
        saved.extend(len(json.loads(row[-1])["turns"]) for row in execute(query))

    cached_review(log.game("last"), log, 0, "quick", progress=count)
    assert saved == [1, 2, 3]


@pytest.mark.parametrize("change", ["review = replace(review, '30.0', '31.0')", "effort = NULL"])
def test_a_broken_partial_review_is_found_never_shown_and_dropped(
    searched, analyze, run, execute, change
):
    first = analyze("--turn", 2)
    execute(f"UPDATE derived.partial_reviews SET {change}")
    assert (analyze("--turn", 2), searched) == (first, [2, 2])
    execute(f"UPDATE derived.partial_reviews SET {change}")
    assert "review" in run("verify", status=1).out
    assert "dropped" in run("rebuild").err
    run("verify")
    assert execute("FROM derived.partial_reviews") == []


def test_grades_that_were_wrongly_carried_over_are_found(analysed, run, execute):
    _, before = analysed
    execute("CREATE TABLE earlier AS FROM derived.graded_turns")
    run(*OTHER_PLAY)
    assert grades(run) == []
    execute("INSERT INTO derived.graded_turns FROM earlier")
    assert grades(run) == before
    assert "review" in run("verify", status=1).out
    run("rebuild")
    run("verify")
    assert grades(run) == []


def test_a_deleted_review_leaves_the_view_and_a_broken_one_is_named(
    analysed, analyze, run, execute
):
    execute("DELETE FROM derived.reviews")
    assert grades(run) == []
    analyze()
    execute("UPDATE derived.reviews SET review = '{}'")
    for _ in range(2):
        ran = run("sql", "FROM reviews", "--json")
        assert (ran.json, "review is broken" in ran.err) == ([], True)
    analyze()
    assert (len(grades(run)), run("stats").err) == (3, "")


def test_a_review_of_release_1_1_0_counts_until_the_game_is_analysed_again(log, run, monkeypatch):
    log.path.write_bytes(gzip.decompress((ROOT / "replays/format-2.duckdb.gz").read_bytes()))
    searched = replace_search(monkeypatch)
    run("note", "8eeb2ff68fc4", "Added later.")
    assert (len(grades(run)), searched) == (2, [])
    assert len(run("analyze", "8eeb2ff68fc4", *QUICK, "--json").json["turns"]) == 2
    assert searched == [1, 2]


def test_an_archive_that_cannot_be_written_and_lacks_the_table_is_analysed(
    searched, analyze, execute, monkeypatch
):
    def refuse(self):
        raise ArchiveError("The archive is read-only.")

    execute("DROP TABLE derived.partial_reviews")
    monkeypatch.setattr(Log, "writing", refuse)
    assert [turn["grade"] for turn in analyze()["turns"]] == ["best", "mistake", "best"]


def test_the_decisions_of_a_secret_game_show_no_hidden_tile(run, app):
    typed = "hint\nswap all\nswap all\n"
    run("play", "--players", "North,South", "--seed", 2, "--rules", "free-swap", typed=typed)
    run("analyze", "last", *QUICK)
    (row,) = run(
        "sql", "FROM derived.reviews UNION ALL FROM derived.partial_reviews", "--json"
    ).json
    hidden = {tile for seat in (0, 1) for tile in app.playing.view("last", seat).rack.split()}
    assert len(json.loads(row["review"])["turns"]) == 2
    assert [tile for tile in hidden if tile in row["review"]] == []


def test_a_cached_review_does_not_load_the_kernel(analysed):
    program = (
        "import sys\n"
        "from ginnykub.app import App\n"
        "from ginnykub.app.analysis.reviews import SearchSettings\n"
        "search = SearchSettings(effort='quick')\n"
        "App(announce_compiling=True).analysis.review('last', search, turn=2)\n"
        "print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
