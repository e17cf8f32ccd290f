"""Reviews of games in which nobody recorded a rack."""

from dataclasses import replace
from pathlib import Path

import pytest
from hypothesis import given, settings

import ginnykub
from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.possible_racks import possible_rests
from ginnykub.analysis.results import swings
from ginnykub.analysis.situations import situations
from ginnykub.analysis.summaries import summed_up
from ginnykub.analysis.turn_review import review_turn
from ginnykub.engine.effort import EFFORTS
from ginnykub.game.auditor import audit_of
from ginnykub.game.game import GameState
from ginnykub.game.record import PASS, Ending, Turn
from ginnykub.records.formats.export import as_record
from ginnykub.rules.listing import can_play
from ginnykub.rules.tiles import as_held, without
from tests.helpers import OPENED, ROOT, headings, read, seeds, text_of, whole_game, without_racks
from tests.reviews import QUICK, replace_search, reviewed as by_hand

DEMO = read((ROOT / "ginnykub" / "app" / "storage" / "demo.txt").read_text(encoding="utf-8"))
BARE = GameState.from_record(without_racks(DEMO.record))


def reviewed(game, number, effort="quick"):
    situation = list(situations(game.audit))[number - 1]
    return review_turn(game.heading.players, EFFORTS[effort], 0, situation)


def test_a_bad_place_for_the_top_score_is_found_with_no_rack():
    turn = reviewed(BARE, 15, "normal")
    assert (turn.grade in FAULTS, turn.placement, turn.at_least) == (True, "fault", True)
    assert (turn.score, turn.causes[0]) == (turn.top_score, "opening")
    assert sorted(turn.options[0].tiles.values()) == ["JD", "JS"]
    assert "chance that" not in turn.reason  # the unseen tiles cannot be counted without the rack


@given(headings, seeds)
@settings(max_examples=10)
def test_a_sampled_rack_has_only_tiles_that_its_player_later_laid_or_was_left_with(heading, seed):
    game = whole_game(heading, seed)
    real = game.audit.verdicts
    for situation in situations(audit_of(without_racks(game.record))):
        if situation.later:
            view, start = situation.view, situation.verdict.number
            own = [v for v in real[start:] if v.turn.seat == view.seat]
            future = [tile for verdict in own for tile in as_held(verdict.new.values())]
            future += game.record.ending.left[view.seat]
            for rest in possible_rests(view, situation.later, 2, seed):
                assert len(view.rack) + len(rest) == len(real[start - 1].rack)
                assert without(rest, view.unseen()) == ()
                assert any(v.turn.action.kind == "swap" for v in own) or not without(rest, future)


def test_a_turn_on_an_unknown_rack_is_not_said_to_have_decided_the_game():
    turns = [by_hand(verdict, rack_known=verdict.number > 18) for verdict in BARE.audit.verdicts]
    turns[4], turns[18] = replace(turns[4], win_chance=0.9), replace(turns[18], win_chance=0.1)
    assert [(turn.turn, round(by, 2)) for turn, by in swings(turns, 2)] == [(19, -0.4), (20, -0.4)]
    assert [player.deciding_turn for player in summed_up(BARE, 0, "quick", turns).players] == [
        None
    ] * 2


def test_the_best_place_is_named_but_the_turn_is_not_praised():
    turn = reviewed(read(f"{OPENED}South J6 down 7S 7D (7H)"), 2)
    again = reviewed(read(f"{OPENED}South {turn.best}"), 2)
    assert (again.grade, again.placement, again.loss) == ("unjudged", "best", 0)
    assert again.reason.startswith("This is the best place for these tiles.")


def test_a_place_that_depends_on_the_rest_of_the_rack_is_no_fault(monkeypatch):
    monkeypatch.setattr("ginnykub.analysis.placement.share_of_racks", lambda *_: 0.8)
    turn = reviewed(read(f"{OPENED}South C1 down QS QD QC"), 2)
    assert (turn.grade, turn.placement, turn.loss) == ("unjudged", "depends", 0)
    assert turn.best == turn.played


def test_a_deduced_rack_gets_the_review_of_the_recorded_one_and_is_labelled():
    whole, deduced = reviewed(DEMO, 20), reviewed(BARE, 20)
    assert (whole.rack_deduced, deduced.rack_deduced, deduced.rack) == (False, True, whole.rack)
    assert (deduced.options, deduced.certainty) == (whole.options, "proven")
    assert deduced.reason.endswith(f"The rack, {whole.rack}, is deduced from the rest of the game.")


def test_a_pass_with_a_play_on_a_deduced_rack_is_a_missed_play_and_no_finding():
    last = [verdict for verdict in DEMO.audit.verdicts if verdict.new][-1]
    left = list(BARE.record.ending.left)
    left[last.turn.seat] += as_held(last.new.values())
    turns = (*BARE.record.turns[: last.number - 1], Turn(last.turn.seat, PASS))
    record = BARE.record._replace(turns=turns, ending=Ending(tuple(left), (None, None), True))
    assert can_play(last.before, left[last.turn.seat])
    assert [f.code for f in audit_of(record).findings] == ["wrong-score"]  # the demo's own slip
    turn = reviewed(GameState.from_record(record), last.number)
    assert (turn.rack_deduced, turn.causes[0], turn.loss > 0) == (True, "missed play", True)
    assert "breaks a rule" not in turn.reason


def test_a_pass_that_would_have_paid_is_still_a_missed_play_and_is_not_praised():
    racks = (DEMO.audit.verdict(19).rack, DEMO.audit.verdict(20).rack)
    turns = (*BARE.record.turns[:18], Turn(0, PASS))
    record = BARE.record._replace(turns=turns, ending=Ending(racks, (None, None), True))
    turn = reviewed(GameState.from_record(record), 19)
    assert (turn.grade, turn.causes) == ("unjudged", ("missed play",))


def test_a_better_play_of_other_known_tiles_is_found_on_part_of_a_rack():
    turn = reviewed(read(f"{OPENED}South [* 3S 4D KH KD KS 9C] G8 across *4H"), 2)
    assert (turn.grade in FAULTS, turn.at_least, turn.rack_known) == (True, True, False)
    assert {"KH", "KD", "KS"} <= set(turn.options[0].tiles.values())


@pytest.fixture
def stored_ending(run):
    Path("game.txt").write_text(as_record(BARE), encoding="utf-8")
    run("import", "game.txt")


def test_a_deduced_rack_is_never_stored_or_exported(run, stored_ending):
    assert "is deduced" in run("analyze", "last", "--turn", 20, *QUICK).out
    assert "[" not in run("export", "last").out
    assert run("sql", "SELECT count(rack) AS racks FROM turns", "--json").json == [{"racks": 0}]


def test_another_turn_can_be_tried_with_a_deduced_rack(run, stored_ending):
    words = ("--turn", 20, "--try", "D13 down (4H) 5H 6H", *QUICK, "--json")
    (turn,) = run("analyze", "last", *words).json["turns"]
    assert [option["score"] for option in turn["options"] if option["named"]] == [15]


def test_the_page_labels_a_deduced_rack_and_charts_no_top_score_of_a_partial_one(
    run, stored_ending, monkeypatch
):
    partial = {"rack_known": False, "grade": "unjudged", "placement": "best"}
    changes = dict.fromkeys(range(1, 20), partial)
    replace_search(monkeypatch, changes | {20: {"rack": "3C 5H", "rack_deduced": True}})
    run("report", "last", "-o", "game.html")
    words = text_of(Path("game.html").read_text(encoding="utf-8"))
    assert words.count("Deduced rack") == 1
    assert "best place" in words and "placement 100% over 10 plays" in words
    game = ginnykub.open_archive().game("last")
    traces = [trace for figure in game.figures(game.analyze()).values() for trace in figure.data]
    assert [list(each.x) for each in traces if each.name == "Top score available"] == [[20]]
