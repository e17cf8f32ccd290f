"""Forms, arguments and tapped tiles become games without being turned into text."""

import datetime

import pytest

from ginnykub.app import Upload
from ginnykub.app.changes.requests import PlayTurn, RackMove
from ginnykub.app.storage.score_form import ScoreForm, record_of
from ginnykub.errors import BadInputError, RecordError

TWO = ("North", "South")


def scores(record):
    return [(turn.seat, turn.claimed) for turn in record.turns]


def test_rising_scores_stay_scores_and_a_last_round_is_never_the_total():
    rising = record_of(ScoreForm(TWO, [(0, 5), (20, 25), (35, 40), (50, 61), (72, 80)]))
    assert [score for seat, score in scores(rising) if seat == 0] == [0, 20, 35, 50, 72]
    summing = record_of(ScoreForm(TWO, [(10, 5), (20, 15), (30, 25), (60, 45)]))
    assert (scores(summing)[-2:], summing.ending) == ([(0, 60), (1, 45)], None)


@pytest.mark.parametrize(
    ("form", "rows"),
    [
        ({"rounds": [(50, 35), (70, None)], "left": (12, 30)}, "1,50,35\n2,70,\nLeft,12,30"),
        ({"rounds": [(50, None), (None, None), (21, 9)]}, "1,50,\n3,21,9"),
        ({"rounds": [(None, 35), (20, 9)], "final": (20, 44)}, "1,,35\n2,20,9\nTotal,20,44"),
        (
            {"rounds": [(50, 35), (21, 9)], "left": (None, 4), "final": (71, 40)},
            "1,50,35\n2,21,9\nLeft,,4\nTotal,71,40",
        ),
    ],
)
def test_a_form_gives_the_receipt_of_the_same_sheet_in_a_file(app, form, rows):
    text = f"Date: 2026-12-18\nBoard: standard\nRules: free-swap\nRound,North,South\n{rows}"
    typed = ScoreForm(TWO, date=datetime.date(2026, 12, 18), rules=("free-swap",), **form)
    read = app.games.read(Upload("sheet", text.encode()))
    assert app.imports.game_of_form(typed).receipt == read.receipt


def test_totals_alone_make_a_result():
    record = record_of(ScoreForm(TWO, [(None, None)], final=(412, 388)))
    assert (record.turns, record.ending.final, record.heading.name) == ((), (412, 388), "")


def test_an_unused_seat_is_passed_over_and_any_word_can_be_a_name():
    record = record_of(ScoreForm(("Total", "", "Mano", ""), [(50, None, 35, None)]))
    assert (record.heading.players, scores(record)) == (("Total", "Mano"), [(0, 50), (1, 35)])


@pytest.mark.parametrize(
    ("form", "problem"),
    [
        (ScoreForm((*TWO, " "), [(50, 35, 0)]), "Player 3 has scores but no name"),
        (ScoreForm((*TWO, "East"), [(50, 35, None)]), "East has no scores"),
        (ScoreForm(("North", ""), [(50, None)]), "at least two players"),
        (ScoreForm(("North", "north"), [(50, 35)]), "same name"),
        (ScoreForm(TWO, final=(412, None)), "a final total for every player"),
        (ScoreForm(TWO, [(50,)]), "one box for each player"),
    ],
)
def test_a_form_that_is_no_game_is_refused(form, problem):
    with pytest.raises(BadInputError, match=problem):
        record_of(form)


@pytest.mark.parametrize("headers", [(), ("Venue: the lake", "Box: 40 # counted")])
def test_the_arguments_of_a_recording_are_taken_as_they_are(app, log, headers):
    players = ["Table # one", "South; West"]
    app.recording.start(players, name="1. Final", rules=("free-swap",), headers=headers)
    heading = log.game("last").heading
    assert (list(heading.players), heading.name) == (players, "1. Final")
    assert heading.rules.names == ("free-swap",)
    assert (heading.header("venue"), heading.box) == (("the lake", 40) if headers else ("", None))


def test_a_piped_header_may_not_contradict_an_argument(app):
    with pytest.raises(RecordError, match="Headers:2: 'Rules' is given twice"):
        app.recording.start(TWO, rules="none", headers=["Venue: home", "Rules: free-swap"])


def test_a_tapped_swap_returns_just_those_tiles(app, log):
    game = app.playing.start(TWO, rules=("free-swap",), seed=4)
    tiles = tuple(app.playing.view(game, 0).rack.split()[:2])
    app.commit(app.propose(game, PlayTurn(0, RackMove(swapped=tiles)), by="North"))
    (turn,) = log.rows_of(game.id).whole_game().record.turns
    assert sorted(tile.text for tile in turn.action.tiles) == sorted(tiles)
