"""Accuracy, lower bounds, and the split of a margin into skill and luck."""

import json
from dataclasses import asdict

import duckdb
import pytest

from ginnykub.analysis.results import swings
from ginnykub.analysis.summaries import summed_up
from tests.helpers import OPENED, case, read
from tests.reviews import FINISHED, QUICK, WHOLE, option, replace_search, reviewed

PARTIAL_FAULT = {"rack_known": False, "at_least": True, "grade": "mistake", "loss": 30.0}
UNJUDGED = {"grade": "unjudged"}


def review(game, changes=None):
    players = game.heading.players
    turns = [reviewed(v, players, **(changes or {}).get(v.number, {})) for v in game.audit.verdicts]
    return summed_up(game, 0, "quick", turns)


def test_a_fault_on_part_of_a_rack_is_in_the_loss_and_not_in_accuracy():
    north, south = review(read(FINISHED), {1: PARTIAL_FAULT}).players
    assert (north.accuracy, north.unforced_turns, north.loss, north.at_least) == (1, 1, 30, True)
    assert not south.at_least


def test_an_unjudged_turn_makes_the_loss_a_lower_bound():
    south = review(read(FINISHED), {2: UNJUDGED}).players[1]
    assert (south.accuracy, south.unforced_turns, south.at_least) == (None, 0, True)


def test_skill_and_luck_add_up_to_the_margin():
    changes = {1: {"loss": 2.4}, 2: {"loss": 30.6}, 3: {"grade": "forced"}}
    whole = review(read(FINISHED), changes)
    assert [(p.margin, p.skill, p.luck) for p in whole.players] == [(50, 29, 21), (-50, -29, -21)]
    assert whole.split_note == ""


def test_among_four_the_rival_is_the_best_other_player():
    game = case("games/four-a.txt")
    players = review(game, {n: {"loss": 10.3 * n} for n in (1, 2, 3, 4)}).players
    totals = dict(zip(players, game.result.by_rules, strict=True))
    first, second, *rest = sorted(players, key=totals.get, reverse=True)
    for player, rival in [(first, second), *((each, first) for each in (second, *rest))]:
        assert player.margin == totals[player] - totals[rival] == player.skill + player.luck
        assert player.skill == round(rival.loss) - round(player.loss)


@pytest.mark.parametrize(
    ("text", "changes", "why"),
    [
        (WHOLE, {}, "not finished"),
        (WHOLE + "Ended: agreed", {}, "provisional"),
        (FINISHED, {2: UNJUDGED}, "turn 2 could not be judged"),
        (FINISHED, {1: PARTIAL_FAULT, 3: UNJUDGED}, "turns 1 and 3 could not be judged"),
        ("Players: North, South\nFinal: North 9; South 3", {}, "no turns"),
    ],
)
def test_where_there_is_no_split_the_review_says_why(text, changes, why):
    whole = review(read(text), changes)
    assert {(p.margin, p.skill, p.luck) for p in whole.players} == {(None, None, None)}
    assert why in whole.split_note


def test_an_ending_that_stopped_short_qualifies_the_split():
    whole = review(read(FINISHED), {3: {"loss": 14.0, "at_least": True}})
    assert (whole.players[0].skill, "turn 3" in whole.split_note) == (-14, True)


def test_an_unjudged_turn_throws_no_chance_away():
    changes = {1: UNJUDGED | {"options": (option("pass", win_chance=0.9),)}}
    assert swings(review(read(WHOLE), changes).turns, 2)[0][1] == 0


def test_the_league_counts_a_fault_on_part_of_a_rack_as_a_mistake_alone(run, monkeypatch):
    replace_search(monkeypatch, {1: PARTIAL_FAULT | {"causes": ("joker",)}})
    run("import", "-", typed=FINISHED)
    run("analyze", "last", *QUICK)
    league = run("stats", "--json").json
    assert [(row["accuracy"], row["unforced_turns"]) for row in league["form"]] == [(1, 1)] * 2
    assert [(row["cause"], row["turns"]) for row in league["mistakes"]] == [("joker", 1)]
    assert run("sql", "SELECT turn FROM reviews WHERE at_least", "--json").json == [{"turn": 1}]


def test_the_first_engines_praise_on_part_of_a_rack_does_not_count(run, log):
    run("import", "-", typed=FINISHED)
    changes = {1: {"rack_known": False}, 3: {"grade": "blunder", "loss": 60.0}}
    old = review(log.game("last"), changes)
    with duckdb.connect(log.path) as connection:
        query = "INSERT INTO derived.reviews VALUES (?, 1, 'quick', '0', ?)"
        connection.execute(query, [old.receipt, json.dumps(asdict(old))])
    run("note", "last", "Added later.")
    assert [row["accuracy"] for row in run("stats", "--json").json["standings"]] == [0, 1]
    rows = run("sql", "SELECT grade FROM reviews ORDER BY turn", "--json").json
    assert [row["grade"] for row in rows] == ["unjudged", "best", "blunder"]
    run("verify")


def test_with_no_racks_recorded_no_accuracy_is_printed(run, monkeypatch, tmp_path):
    replace_search(monkeypatch, {1: PARTIAL_FAULT})  # turn 2 stands for a rack laid out whole
    run("import", "-", typed=OPENED + "South K8 across 8H\nEnded: agreed")
    said = [run("analyze", "last", *QUICK).out, run("stats").out]
    assert ["Accuracy" in text for text in said] == [False, False]
    run("report", "last", "--effort", "quick", "-o", "game.html")
    run("report", "--league", "-o", "league.html")
    assert "accuracy 100%" not in (tmp_path / "game.html").read_text(encoding="utf-8")
    assert ">Accuracy</th>" not in (tmp_path / "league.html").read_text(encoding="utf-8")
