"""A decision is searched once, and its grade counts for as long as it is the game's."""

import subprocess
import sys

import duckdb
import pytest

from ginnykub.analysis.decision_keys import digest_of, key_of
from ginnykub.analysis.review import review_of
from ginnykub.analysis.review_cache import cached_review
from ginnykub.analysis.situations import situations
from ginnykub.archive.derived.decisions import Settings
from ginnykub.archive.log.store import Log
from ginnykub.errors import ArchiveError
from ginnykub.game.secrecy import SeatView
from ginnykub.rules.board import STANDARD_LAYOUT, board_from
from tests.helpers import read, stored
from tests.reviews import FINISHED, QUICK, WHOLE, replace_search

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
def searched(run, monkeypatch):
    run("import", "-", typed=FINISHED)
    return replace_search(monkeypatch, {2: MISTAKE})


@pytest.fixture
def analyze(run):
    return lambda *words: run("analyze", "last", *QUICK, "--json", *words).json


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


def test_every_field_of_the_view_is_in_the_key():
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
    digests = {digest_of(situation._replace(view=each)) for each in (view, *others)}
    assert len(digests) == len(others) + 1


def test_the_order_of_a_mapping_and_the_number_of_a_turn_are_not_in_the_key():
    situation = list(situations(read(WHOLE).audit))[2]
    position = situation.view.position
    backwards = position._replace(tiles=dict(reversed(position.tiles.items())))
    same = situation._replace(
        view=situation.view._replace(position=backwards),
        verdict=situation.verdict._replace(number=9),
    )
    assert digest_of(same) == digest_of(situation)


def test_the_engine_the_effort_the_seed_and_the_names_are_in_the_key():
    situation, names = next(situations(read(WHOLE).audit)), ("North", "South")
    settings = [(1, "quick", 0), (2, "quick", 0), (1, "deep", 0), (1, "quick", 1)]
    keys = {key_of(situation, names, Settings(*each)) for each in settings}
    assert len(keys | {key_of(situation, ("East", "West"), Settings(*settings[0]))}) == 5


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
    searched, analyze, run, words
):
    first, before = analyze(), grades(run)
    run(*words)
    assert (grades(run), accuracy(run)) == (before, {"North": 1, "South": 0})
    run("verify")
    assert analyze()["turns"] == first["turns"]
    assert (searched, grades(run)) == ([1, 2, 3], before)


def test_the_sums_follow_an_amended_ending(searched, analyze, run):
    assert analyze()["players"][0]["margin"] == 50
    run(*HARMLESS[-1])
    assert analyze()["players"][0]["margin"] == 61


def test_the_league_says_when_grades_are_an_older_engines(searched, analyze, run, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("ginnykub.analysis.review_cache.ENGINE", 1)
        analyze()
    assert "grades of 1 game are an older release's" in run("stats").out
    run("note", "last", "This carries them over.")
    assert "older release" in run("stats").out
    analyze()
    assert "older release" not in run("stats").out


def test_a_renamed_player_keeps_their_grades(searched, analyze, run):
    analyze()
    run("amend", "last", "--rename", "South=West")
    assert accuracy(run) == {"North": 1, "West": 0}
    assert analyze()["turns"][1]["player"] == "West"


def test_an_amended_play_drops_the_grades_until_it_is_searched_or_undone(searched, analyze, run):
    analyze()
    run(*HARMLESS[0])
    before = grades(run)
    run(*OTHER_PLAY)
    assert (grades(run), accuracy(run)) == ([], {"North": None, "South": None})
    run("undo", "last")
    assert grades(run) == before
    run("redo", "last")
    assert analyze()["turns"][2]["score"] == 26
    assert (searched, len(grades(run))) == ([1, 2, 3, 3], 3)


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
    monkeypatch.setattr("ginnykub.analysis.decision_cache._SECONDS_BETWEEN_SAVES", 0)
    saved = []

    def count(*_):
        saved.append(len(execute("FROM derived.decisions")))

    cached_review(log.game("last"), log, 0, "quick", progress=count)
    assert saved == [1, 2, 3]


@pytest.mark.parametrize("change", ["decision = replace(decision, '30.0', '31.0')", "key = NULL"])
def test_a_broken_decision_is_found_never_shown_and_dropped(
    searched, analyze, run, execute, change
):
    first = analyze("--turn", 2)
    execute(f"UPDATE derived.decisions SET {change}")
    assert (analyze("--turn", 2), searched) == (first, [2, 2])
    execute(f"UPDATE derived.decisions SET {change}")
    assert "review" in run("verify", status=1).out
    assert "dropped" in run("rebuild").err
    run("verify")
    assert execute("FROM derived.decisions") == []


def test_grades_that_were_wrongly_carried_over_are_found(searched, analyze, run, execute):
    analyze()
    run(*OTHER_PLAY)
    assert grades(run) == []
    execute("UPDATE derived.carried SET source = (SELECT receipt FROM derived.reviews)")
    assert "review" in run("verify", status=1).out
    run("rebuild")
    run("verify")
    assert grades(run) == []


def test_an_archive_that_cannot_be_written_and_lacks_the_table_is_analysed(
    searched, analyze, execute, monkeypatch
):
    def refuse(self):
        raise ArchiveError("The archive is read-only.")

    execute("DROP TABLE derived.decisions")
    monkeypatch.setattr(Log, "writing", refuse)
    assert [turn["grade"] for turn in analyze()["turns"]] == ["best", "mistake", "best"]


def test_the_decisions_of_a_secret_game_show_no_hidden_tile(run, app):
    typed = "hint\nswap all\nswap all\n"
    run("play", "--players", "North,South", "--seed", 2, "--rules", "free-swap", typed=typed)
    run("analyze", "last", *QUICK)
    kept = [row["decision"] for row in run("sql", "FROM derived.decisions", "--json").json]
    hidden = {tile for seat in (0, 1) for tile in app.playing.view("last", seat).rack.split()}
    assert len(kept) == 2
    assert [tile for tile in hidden if tile in "".join(kept)] == []


def test_a_cached_review_does_not_load_the_kernel(searched, analyze):
    analyze()
    program = (
        "import sys\n"
        "from ginnykub.app import App\n"
        "from ginnykub.app.analysis.reviews import Search\n"
        "App(announce_compiling=True).analysis.review('last', Search(effort='quick'), turn=2)\n"
        "print('numba' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", program], text=True) == "False\n"
