import statistics

import pytest

from ginnykub.analysis import review as reviewing
from ginnykub.analysis.grades import grade_of
from ginnykub.analysis.luck import luck_of
from ginnykub.analysis.review import review_of
from ginnykub.analysis.review_cache import cached_review
from ginnykub.analysis.situations import situations
from ginnykub.game import corrections
from ginnykub.workers import Workers
from tests.helpers import OPENED, SLIP, TWO, case, read, stored, whole_game


def turns(text):
    return review_of(read(text), 1, "quick").turns


def test_advice_does_not_depend_on_hidden_tiles():
    text = TWO + "North [5H 6H 7H 4H 7S 7D QD KD] H8 across 5H 6H 7H\nSouth [{}] K8 across 8H"
    one, other = (turns(text.format(rack))[0] for rack in ("8H 9H 10H * *", "8H 2C 4D 9S JC"))
    assert one == other


def test_a_seed_gives_one_review_on_any_number_of_cores():
    game = case("analysis/opening.txt")
    assert review_of(game, 5, "quick") == review_of(game, 5, "quick", Workers(3))
    assert review_of(game, 5, "quick").turns != review_of(game, 6, "quick").turns


@pytest.mark.parametrize(
    ("turn", "cause"),
    [
        ("[8H 4H 2C JD 6S QS KC 9C] K8 across 8H", "second play"),
        ("[QS QD QC 2C 4D 6S 9C 10D] C1 down QS QD QC", "bonus missed"),
        ("[8H * 2C 4D 6S 9C QS KD] K8 across *8H", "joker"),
        ("[QS QD QC 2C 4D 6S 9C 10D] swap QS QD", "missed play"),
        ("[QS QD KD 2C 4D 6S 9C 10S] swap QS QD KD", "swap"),
    ],
)
def test_the_reason_is_drawn_from_the_figures(turn, cause):
    review = turns(f"{OPENED}South {turn}")[1]
    assert cause in review.causes
    margins = {option.play: option.margin for option in review.options}
    assert review.loss == pytest.approx(margins[review.best] - margins[review.played], abs=0.11)


def test_a_partial_rack_is_judged_on_the_known_tiles_and_says_so():
    last = turns(SLIP)[3]
    assert (last.rack_known, last.luck, last.top_score >= 65) == (False, None, True)
    assert "4 of the rack's tiles" in last.reason


def test_what_cannot_be_judged_is_not():
    assert [turn.grade for turn in turns(OPENED + "South swap 2\nNorth ? = 9")[1:]] == [
        "unjudged"
    ] * 2


def test_a_two_player_ending_is_proven_and_a_forced_turn_is_named():
    review = review_of(case("games/two-a.txt"), 1, "quick")
    assert [turn.certainty for turn in review.turns[-3:]] == ["proven"] * 3
    assert (review.turns[-2].played, review.turns[-2].grade) == ("pass", "forced")
    assert review.turns[-1].options[0].margin >= 515 - 249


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
    game = case(name)
    review = review_of(game, 1, "quick", Workers(2))
    assert len(review.turns) == len(game.record.turns)
    assert all(turn.loss >= 0 and 0 <= (turn.win_chance or 0) <= 1 for turn in review.turns)


def test_a_loss_within_the_noise_is_not_a_mistake():
    assert [grade_of(30, error) for error in (1, 16)] == ["mistake", "good"]


def test_luck_averages_nothing():
    lucks = [
        luck_of(view, kept, 50, 1)
        for seed in range(40)
        for _, view, kept, _ in situations(whole_game(seed=seed).audit)
    ]
    assert abs(statistics.mean(lucks)) < 3 * statistics.stdev(lucks) / len(lucks) ** 0.5


def test_a_review_is_cached_until_the_game_is_amended(log, monkeypatch):
    game = stored(log, read(SLIP))
    first = cached_review(game, log, 1, "quick")
    amended = game.extended(corrections.amend_turn(game, 4, None, corrections.signed("West")))
    log.append(game, amended)
    assert len(cached_review(amended, log, 1, "quick").turns) == 3
    monkeypatch.delattr(reviewing, "review_of")
    assert cached_review(game, log, 1, "quick") == first
