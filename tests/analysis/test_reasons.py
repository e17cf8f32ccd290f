"""What a review says of a turn is checked against the referee and the review's own figures."""

import re
from functools import cache
from itertools import combinations

import pytest

from ginnykub.analysis.hints import hint_from_search
from ginnykub.analysis.reasons import bonus_squares
from ginnykub.analysis.review import review_of
from ginnykub.analysis.situations import situations
from ginnykub.engine.effort import EFFORTS
from ginnykub.records.formats.typed_notation import read_rack
from ginnykub.rules.listing import legal_turns
from ginnykub.rules.notation import plays_from
from ginnykub.rules.scoring import rack_value, score_turn, total
from ginnykub.rules.squares import square_name
from ginnykub.rules.tiles import as_held
from ginnykub.rules.turns import lay_turn
from tests.helpers import OPENED, ROOT, case, read

DEMO = (ROOT / "ginnykub" / "app" / "storage" / "demo.txt").read_text(encoding="utf-8")


@pytest.fixture(scope="module")
def demo():
    game = read(DEMO)
    return list(zip(review_of(game, 0, "quick").turns, situations(game.audit), strict=True))


@cache
def ending(name):
    """Return the review of the first turn of one of the cases of endings."""
    return review_of(case(f"endings/{name}.txt"), 0, "normal", only=1).turns[0]


def after(position, play):
    return position if play.startswith("swap") else lay_turn(position, plays_from(play)).after


def test_a_joker_on_yellow_earns_no_bonus():
    verdict = read("Players: North, South\nNorth H8 across 5H 6H *7H").audit.verdict(1)
    assert list(map(square_name, bonus_squares(verdict.before, verdict.new))) == ["H8"]


@pytest.mark.parametrize(("rules", "squares"), [("none", []), ("old-line-bonus", ["L8"])])
def test_red_at_the_end_of_an_old_line_matters_only_with_its_house_rule(rules, squares):
    verdict = read(f"Rules: {rules}\n{OPENED}South K8 across 8H 9H").audit.verdict(2)
    assert list(map(square_name, bonus_squares(verdict.before, verdict.new))) == squares


def test_the_parts_of_a_gap_add_up_to_it(demo):
    compared = [turn for turn, _ in demo if turn.comparison]
    assert len(compared) >= 5
    for turn in compared:
        parts, options = turn.comparison, {option.play: option for option in turn.options}
        better, worse = options[parts.better], options[parts.worse]
        assert parts.now + parts.reply + parts.kept + parts.rest == pytest.approx(parts.gap)
        assert parts.gap == pytest.approx(better.margin - worse.margin, abs=0.11)
        assert parts.now == better.score - worse.score


def test_a_threat_scores_what_is_said_with_tiles_that_are_unseen(demo):
    threatened = [(t.comparison, s.view) for t, s in demo if t.comparison and t.comparison.threat]
    assert len(threatened) >= 2
    for parts, view in threatened:
        threat = parts.threat
        tiles = read_rack(threat.tiles)
        tops = [
            max((turn.score for turn in legal_turns(after(view.position, play), tiles)), default=0)
            for play in (parts.worse, parts.better)
        ]
        assert tops == [threat.score, threat.otherwise]
        assert set(tiles) <= set(view.unseen())
        assert 0 < threat.chance <= threat.chance_of_any <= 1


def test_the_options_shown_are_different_ideas():
    view = next(
        situations(read("North [5H 5S 5D 9C 10C JC 2H KD] swap 2H\nSouth swap 1").audit)
    ).view
    options = hint_from_search(("North", "South"), view, EFFORTS["quick"], 0).options
    assert len({frozenset(option.tiles.values()) for option in options}) == 2
    for one, other in combinations(options, 2):
        assert set(one.tiles.values()) != set(other.tiles.values())


def test_a_best_turn_that_gives_up_points_is_explained_as_a_hint_explains_it():
    lines = DEMO[: DEMO.index("16. ")].replace(
        "G10 across JS (JC) JD = 90", "F10 across JD JS (JC)"
    )
    game = read(lines)
    turn = review_of(game, 0, "quick", only=15).turns[0]
    hint = hint_from_search(
        game.heading.players, list(situations(game.audit))[14].view, EFFORTS["quick"], 0
    )
    assert (turn.grade, hint.options[0].play) == ("best", turn.played)
    for reason in (turn.reason, hint.reason):
        assert "gives up 10 points now" in reason and "Holding JH QH" in reason


@pytest.mark.parametrize("name", ["02", "04"])
def test_a_proven_line_is_legal_and_ends_at_its_margin(name):
    view = next(situations(case(f"endings/{name}.txt").audit)).view
    for option in ending(name).options:
        position, margin, left = view.position, 0, {}
        left["North"], left["South"] = list(view.rack), list(view.unseen())
        if len(option.tiles) > 1:  # then the mover draws the last tile
            left["North"] += read_rack(option.line_draw)
            left["South"].remove(left["North"][-1])
        for turn in option.line:
            if turn.play != "pass":
                laid = lay_turn(position, plays_from(turn.play))
                score = total(score_turn(laid.after, laid.new, laid.lines))
                assert (laid.breaches, score) == ((), turn.score)
                position = laid.after
                for tile in as_held(laid.new.values()):
                    left[turn.player].remove(tile)
            margin += turn.score if turn.player == "North" else -turn.score
        assert option.line[0].play == option.play
        assert option.line_margin == margin - rack_value(left["North"]) + rack_value(left["South"])


@pytest.mark.parametrize("name", ["02", "04"])
def test_the_parts_of_a_proven_gap_add_up_to_that_of_its_lines(name):
    turn = ending(name)
    gain, parts = re.search(
        r"gains (\d+) if both sides play perfectly: (.*?)\.", turn.reason
    ).groups()
    played = next(option for option in turn.options if option.play == turn.played)
    assert int(gain) == turn.options[0].line_margin - played.line_margin
    assert int(gain) == sum(map(int, re.findall(r"[+-]\d+", parts)))


def test_a_turn_that_gives_away_the_chance_of_winning_is_told_so():
    turn = ending("02")
    assert "The chance of winning falls to 25%, from 62%" in turn.reason


def test_a_hint_with_one_idea_does_not_say_that_there_is_no_choice():
    game = read("Rules: none\nNorth [7H 7S 7D 2C 4S 9D JC KH] H8 across 7H 7S 7D\nSouth swap")
    hint = hint_from_search(
        game.heading.players, next(situations(game.audit)).view, EFFORTS["quick"], 0
    )
    assert len(hint.options) == 1
    assert hint.reason == "No clearly different turn is worth showing."
