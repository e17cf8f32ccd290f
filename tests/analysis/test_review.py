import re
import statistics
from functools import cache
from math import hypot
from string import ascii_uppercase

import pytest

from ginnykub.analysis.grades import FAULTS, grade_of
from ginnykub.analysis.luck import luck_of
from ginnykub.analysis.review import review_of
from ginnykub.analysis.situations import situations
from ginnykub.analysis.turn_review import review_turn
from ginnykub.engine.effort import EFFORTS
from ginnykub.workers import Workers
from tests.helpers import OPENED, ROOT, TWO, case, read, whole_game


@cache
def turns(text):
    return review_of(read(text), 1, "quick").turns


@cache
def review_of_case(name):
    return review_of(case(name), 1, "quick", Workers(2))


def one_turn(game, number):
    (turn,) = review_of(game, 1, "quick", only=number).turns
    return turn


def test_advice_does_not_depend_on_hidden_tiles():
    text = TWO + "North [5H 6H 7H 4H 7S 7D QD KD] H8 across 5H 6H 7H\nSouth [{}] K8 across 8H"
    one, other = (
        one_turn(read(text.format(rack)), 1) for rack in ("8H 9H 10H * *", "8H 2C 4D 9S JC")
    )
    assert one == other


def test_a_seed_gives_one_review_on_any_number_of_cores():
    game = case("analysis/opening.txt")
    alone = review_of(game, 5, "quick")
    assert alone == review_of(game, 5, "quick", Workers(3))
    assert alone.turns[:1] != review_of(game, 6, "quick", only=1).turns


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ("[8H 4H 2C JD 6S QS KC 9C] K8 across 8H", "second play"),
        ("[QS QD QC 2C 4D 6S 9C 10D] C1 down QS QD QC", "bonus missed"),
        ("[8H * 2C AD 3S 9C QS 10D] K8 across *8H", "joker"),
        ("[QS QD QC 2C 4D 6S 9C 10D] swap QS QD", "missed play"),
        ("[QS QD KD 2C 4D 6S 9C 10S] swap QS QD KD", "swap"),
    ],
)
def test_the_reason_is_drawn_from_the_figures(turn, cause):
    review = one_turn(read(f"{OPENED}South {turn}"), 2)
    assert cause in review.causes
    margins = {option.play: option.margin for option in review.options}
    assert review.loss == pytest.approx(margins[review.best] - margins[review.played], abs=0.11)


def test_a_partial_rack_gets_no_praise_and_its_faults_are_lower_bounds():
    review = review_of_case("table/no-racks.txt")
    partial = [turn for turn in review.turns if not turn.rack_known]
    assert {turn.grade for turn in partial} - set(FAULTS) == {"unjudged"}
    assert all(turn.at_least == (turn.grade in FAULTS) for turn in partial)
    assert [player.accuracy for player in review.players] == [None] * len(review.players)
    fault = one_turn(read(f"{OPENED}South [QS QD QC] C1 down QS QD QC"), 2)
    assert (fault.grade in FAULTS, fault.at_least) == (True, True)
    assert "The rest of the rack is not known" in fault.reason


def test_after_a_setup_the_tiles_laid_are_not_taken_for_the_whole_rack():
    turn = turns(f"{TWO}Setup: H8 across 5H 6H 7H\nNorth K8 across 8H")[0]
    assert (turn.rack_known, turn.grade) == (False, "unjudged")


def test_no_fault_is_found_on_part_of_a_rack_that_the_whole_rack_clears():
    text = (ROOT / "replays" / "two-players.txt").read_text(encoding="utf-8")
    for whole, part in zip(turns(text), turns(re.sub(r"\[.*?\]", "", text)), strict=True):
        assert part.loss <= whole.loss + 3 * whole.loss_error


def test_after_a_setup_a_short_rack_is_partial_unless_the_box_must_be_empty():
    turn = turns(f"{TWO}Setup: H8 across 5H 6H 7H\nNorth [8H 2C] K8 across 8H")[0]
    assert (turn.rack_known, turn.grade) == (False, "unjudged")


def test_an_illegal_turn_is_not_praised():
    text = f"{TWO}North [5H 6H 7H 8H 9H 2C QD KD] A1 across 5H 6H 7H 8H 9H"
    review = review_of(read(text), 1, "quick")
    assert (review.turns[0].grade, review.players[0].accuracy) == ("unjudged", None)
    assert "centre-first" in review.turns[0].reason


def test_what_cannot_be_judged_is_not():
    assert [turn.grade for turn in turns(OPENED + "South swap 2\nNorth ? = 9")[1:]] == [
        "unjudged"
    ] * 2


def test_a_two_player_ending_is_proven_and_a_forced_turn_is_named():
    game = case("games/two-a.txt")
    ending = [one_turn(game, verdict.number) for verdict in game.audit.verdicts[-3:]]
    assert [turn.certainty for turn in ending] == ["proven"] * 3
    assert (ending[-2].played, ending[-2].grade) == ("pass", "forced")
    assert ending[-1].options[0].margin >= 515 - 249


@pytest.mark.parametrize(
    "name",
    [
        "games/three.txt",
        "table/no-racks.txt",
        "faults/sections-join.txt",
        "table/set-up-position.txt",
    ],
)
def test_any_game_can_be_reviewed(name):
    review = review_of_case(name)
    assert len(review.turns) == len(case(name).record.turns)
    assert all(turn.loss >= 0 and 0 <= (turn.win_chance or 0) <= 1 for turn in review.turns)


def test_a_loss_within_the_noise_is_not_a_mistake():
    assert [grade_of(30, error) for error in (1, 16)] == ["mistake", "good"]


def test_luck_averages_nothing():
    lucks = [
        luck_of(view, kept, 50, 1)
        for seed in range(15)
        for _, view, kept, *_ in situations(whole_game(seed=seed).audit)
    ]
    assert abs(statistics.mean(lucks)) < 3 * statistics.stdev(lucks) / len(lucks) ** 0.5


def on_its_diagonal(text):
    """Return a record with rows and columns exchanged, which leaves the standard board the same."""

    def turned(play):
        column, row, way = play.groups()
        other_way = "down" if way == "across" else "across"
        return f"{ascii_uppercase[int(row) - 1]}{ascii_uppercase.index(column) + 1} {other_way}"

    return re.sub(r"\b([A-O])(\d+) (across|down)", turned, text)


def test_a_game_turned_on_its_diagonal_has_the_same_losses_within_their_errors():
    text = (ROOT / "replays" / "two-players.txt").read_text(encoding="utf-8")
    assert read(on_its_diagonal(text)).audit.findings == ()
    pairs = list(zip(turns(text), turns(on_its_diagonal(text)), strict=True))
    for one, other in pairs:
        assert abs(one.loss - other.loss) <= 3 * hypot(one.loss_error, other.loss_error)
        assert (one.loss_error == 0) == (one.certainty == "proven")
    assert [(turn.loss, turn.certainty) for turn in pairs[19]] == [(0, "proven")] * 2


def test_a_late_turn_is_no_mistake_because_a_narrow_ending_missed_the_reply():
    setup = (
        "E1 across 9D; E2 across 9H; A3 across 5C 6C 7C *8C 9C 10C; K3 across 3S 2S *AS; "
        "C4 across 7S; F4 across JC; M4 across AD; C5 across 7D; F5 across QC; M5 across AC; "
        "H8 across 8D; F9 across 6H 7H 8H; H10 across 8S; N11 across 2H; N12 across 2C; "
        "C13 across JD QD KD; K13 across 5D 4D 3D 2D; E14 across KH; K14 across 5S; "
        "E15 across KS QS JS; K15 across 5H"
    )
    turn = "North [3C KC 6D AH 4H AS 9S 10S] J13 across 6D"
    (situation,) = situations(read(f"{TWO}Setup: {setup}\nBox: 3\n{turn}").audit)
    efforts = (EFFORTS["normal"]._replace(second_width=0), EFFORTS["normal"])
    narrow, wide = (review_turn(("North", "South"), each, 0, situation) for each in efforts)
    assert (narrow.grade, wide.grade in ("best", "good")) == ("mistake", True)


def test_a_fault_of_the_record_is_said_beside_the_grade():
    game = read(f"{TWO}North H8 across 5H 6H 7H\nNorth [8H 2C 4C 6C 9D JD KS 2S] K8 across 8H")
    turn = review_turn(("North", "South"), EFFORTS["quick"], 0, list(situations(game.audit))[1])
    assert "The record has an error here (out-of-turn)" in turn.reason
