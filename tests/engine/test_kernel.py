"""The kernel is checked against the referee."""

import random
from itertools import combinations

import numpy as np
import pytest
from hypothesis import given, settings

from ginnykub.analysis.simulation import Match, play_game, simulate
from ginnykub.archive.log.store import Log
from ginnykub.engine.bots import BOTS
from ginnykub.engine.kernel import bridge, listing
from ginnykub.engine.kernel.listing import Listing, list_legal, top_turn
from ginnykub.records.formats.typed_notation import read_rack
from ginnykub.rules.board import board_from
from ginnykub.rules.house import house_rules
from ginnykub.rules.listing import legal_steps, legal_turns
from ginnykub.rules.notation import plays_for
from ginnykub.rules.plays import lines_through
from ginnykub.rules.position import BoardPosition
from ginnykub.rules.scoring import score_turn, total
from ginnykub.rules.tiles import CARDS, JOKER, as_held, without
from ginnykub.rules.turns import lay_turn
from tests.helpers import TWO, case, headings, read, seeds, turns_of

MOST_COMPARED_IN_FULL = 1500  # the referee would be slow to list more
MOST_LISTED = 200_000
SAMPLED = 20


def as_set(turns):
    return {(frozenset(new.items()), score) for new, score, _ in turns}


def assert_agreement(position, rack):
    found = list_legal(position, rack, MOST_LISTED)
    if found.total <= MOST_COMPARED_IN_FULL:
        expected = legal_turns(position, rack)
        assert (found.total, as_set(found.turns())) == (len(expected), as_set(expected))
    else:
        assert_agreement_on_samples(position, rack, found)


def assert_agreement_on_samples(position, rack, found):
    """Check that the referee accepts a sample of the kernel's turns, and the other way round."""
    chooser = random.Random(found.total)
    keys = row_keys(found.rows)
    assert len(np.unique(keys)) == len(keys) == min(found.total, MOST_LISTED), "listed twice"

    for index in [*range(5), *chooser.sample(range(len(keys)), SAMPLED)]:
        new, score, _ = found.turn(index)
        assert len(without(rack, as_held(new.values()))) == len(rack) - len(new), "not in the rack"
        laid = lay_turn(position, plays_for(position, new))
        assert (laid.new, laid.breaches) == (new, ()), "not legal"
        assert score == referees_score(laid.after, new), "wrong score"

    cut_off = found.rows[-1, 0] if found.total > len(keys) else -1
    for new, score in referees_sample(position, rack, chooser):
        if score > cut_off:
            assert row_keys(np.array([[score, *bridge.packed(new)]]))[0] in keys, "not listed"


def row_keys(rows):
    """Return a hash of each row's placements, which ignores their order and any padding."""
    placements = rows[:, 1:].astype(np.uint64) * np.uint64(0x9E3779B97F4A7C15)
    return ((placements ^ placements >> np.uint64(29)) ** np.uint64(3)).sum(axis=1)


def referees_score(after, new):
    return total(score_turn(after, new, lines_through(new, after.tiles)))


def referees_sample(position, rack, chooser):
    """Yield legal turns of all lengths and their scores, grown by the referee at random."""
    first_steps = steps_in_order(position, rack)
    for _ in range(SAMPLED):
        steps, new = first_steps, {}
        while steps:
            step = chooser.choice(steps)
            new = {**new, **step.new}
            yield new, referees_score(step.after, new)
            left = without(rack, as_held(new.values()))
            steps = steps_in_order(step.after, left, step.after.sections[min(new)])


def steps_in_order(position, rack, section=None):
    """Return the legal steps sorted, because the referee's own order differs from run to run."""
    return sorted(legal_steps(position, rack, section), key=lambda step: bridge.packed(step.new))


def large_case():
    return case("positions/16.txt").heading.position(), read_rack("7C AD JD KD 2H 3H * *")


def with_top_score_raised(rows):
    rows[0, 0] += 1
    return rows


def with_a_turn_twice(rows):
    rows[-1] = rows[-2]
    return rows


def without_long_turns(rows):
    return rows[np.count_nonzero(rows[:, 1:], axis=1) < 4]


@pytest.mark.parametrize(
    ("spoil", "complaint"),
    [
        (with_top_score_raised, "wrong score"),
        (with_a_turn_twice, "listed twice"),
        (without_long_turns, "not listed"),
    ],
)
def test_the_comparison_on_samples_notices_a_wrong_listing(spoil, complaint):
    position, rack = large_case()
    found = list_legal(position, rack)
    assert_agreement_on_samples(position, rack, found)
    rows = spoil(found.rows)
    with pytest.raises(AssertionError, match=complaint):
        assert_agreement_on_samples(position, rack, Listing(len(rows), rows))


@settings(max_examples=30)
@given(headings, seeds)
def test_it_lists_the_referees_turns_throughout_random_games(heading, seed):
    for dealer in turns_of(heading, seed):
        assert_agreement(dealer.position, dealer.view().rack)


@settings(max_examples=300)
@given(headings, seeds)
def test_it_agrees_on_crowded_boards_with_unlawful_tiles(heading, seed):
    """The boards have loose tiles, joined sections and bad lines. Few cards make many fit."""
    chooser, low = random.Random(seed), seed % 13
    cards = [card for card in CARDS if (card.rank - low) % 13 < 4]
    near = sorted(heading.board.colours, key=lambda s: max(divmod(s, 128)))[:49]
    tiles = {
        square: chooser.choice(cards) for square in chooser.sample(near, chooser.randint(1, 18))
    }
    position = BoardPosition(heading.board, heading.rules).with_tiles(tiles)
    assert_agreement(position, tuple(chooser.choices([*cards, JOKER], k=chooser.randint(1, 6))))


SCORING_RULES = ("high-ace", "old-line-bonus", "whole-turn-bonus")


@pytest.mark.parametrize("wraps", [(), ("ace-wraps",)], ids=["", "ace-wraps"])
@pytest.mark.parametrize(
    "names", [names for size in (1, 2, 3) for names in combinations(SCORING_RULES, size)], ids=str
)
def test_it_scores_each_mix_of_house_rules_with_aces_on_a_board_full_of_bonuses(names, wraps):
    chooser, changed = random.Random(str(names)), set()
    cards = [card for card in CARDS if card.rank in (12, 13, 1, 2) and card.suit != "C"]
    for _ in range(8):
        rows = ["".join(chooser.choices(".YGRB", k=7)) for _ in range(7)]
        rows[3] = f"{rows[3][:3]}C{rows[3][4:]}"
        position = BoardPosition(board_from("/".join(rows)), house_rules(names + wraps))
        for _ in range(6):
            rack = tuple(chooser.sample([*cards, JOKER], 5))
            assert_agreement(position, rack)
            if turn := top_turn(position, rack):
                position = position.with_tiles(turn.new)
                for name in names:
                    without_it = position._replace(rules=position.rules.toggled(name))
                    if referees_score(without_it, turn.new) != turn.score:
                        changed.add(name)
    assert changed == set(names), "some rule was never put to the test"


def test_a_new_line_that_joins_an_old_one_later_in_the_turn_loses_its_whole_turn_bonus():
    heading = read(
        "Board: C...R../......./......./......./.......\nRules: whole-turn-bonus\n"
        f"{TWO}Setup: A1 across 2H 3H 4H; A2 down 2C 2S; B3 across 3S 4S 5S 6S 7S 8S; G1 down 8H 8C"
    ).heading
    position, rack = heading.position(), read_rack("5H 6H 7H")
    assert_agreement(position, rack)
    scores = {len(turn.new): turn.score for turn in reversed(list_legal(position, rack).turns())}
    assert (scores[2], scores[3]) == ((6 + 7 + 8) * 2, sum(range(2, 9)))


@settings(max_examples=12)
@given(headings, seeds)
def test_whole_games_in_the_kernel_are_the_dealers_games(tmp_path_factory, heading, seed):
    bots = tuple(BOTS[name] for name in ("greedy", "random", "random", "greedy"))
    match = Match(heading, bots[: len(heading.players)], seed)
    by_dealer = simulate(match, 4, Log(tmp_path_factory.mktemp("log") / "games.duckdb"))
    assert simulate(match, 4, None).rows() == by_dealer.rows()
    for number, row in enumerate(by_dealer.rows()):
        dealer = play_game(match, number)
        kinds = [verdict.turn.action.kind for verdict in dealer.judge.verdicts]
        assert (row["players"], row["totals"]) == (dealer.players, dealer.final)
        assert (row["turns"], row["swaps"]) == (len(kinds), kinds.count("swap"))


@pytest.mark.parametrize("top", [None, 0, 7, 3000])
def test_no_buffer_limits_the_listing(monkeypatch, top):
    position, rack = large_case()
    scores = [turn.score for turn in list_legal(position, rack).turns()]
    monkeypatch.setattr(listing, "_ROWS_WITH_JOKERS", 10)
    monkeypatch.setattr(bridge, "_USUAL_SLOTS", 16)
    monkeypatch.setattr(bridge, "_this_thread", bridge._PerThread())
    found = list_legal(position, rack, top)
    assert (found.total, [turn.score for turn in found.turns()]) == (4855, scores[:top])
    assert top_turn(position, rack).score == 112
