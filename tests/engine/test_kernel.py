"""The kernel is held to the referee."""

import random

import pytest
from hypothesis import given, settings

from ginnykub.analysis.simulation import Match, simulate
from ginnykub.archive.log import Log
from ginnykub.engine.bots import BOTS
from ginnykub.engine.kernel import bridge, listing
from ginnykub.engine.kernel.listing import list_legal, top_turn
from ginnykub.records.typed_notation import read_rack
from ginnykub.rules.listing import legal_turns
from ginnykub.rules.position import Position
from ginnykub.rules.tiles import CARDS, JOKER
from tests.helpers import case, headings, seeds, turns_of


def as_set(turns):
    return {(frozenset(new.items()), score) for new, score, _ in turns}


def assert_agreement(position, rack):
    """Larger listings are left to the known counts: the referee would be slow."""
    found = list_legal(position, rack, 1500)
    if found.total <= 1500:
        expected = legal_turns(position, rack)
        assert (found.total, as_set(found.turns())) == (len(expected), as_set(expected))


@settings(max_examples=30)
@given(headings, seeds)
def test_it_lists_the_referees_turns_throughout_random_games(heading, seed):
    for dealer in turns_of(heading, seed):
        assert_agreement(dealer.position, dealer.view().rack)


@settings(max_examples=300)
@given(headings, seeds)
def test_it_agrees_on_crowded_boards_with_unlawful_tiles(heading, seed):
    """Islands, joined sections and bad lines, from few cards so that much fits."""
    chooser, low = random.Random(seed), seed % 13
    cards = [card for card in CARDS if (card.rank - low) % 13 < 4]
    near = sorted(heading.board.colours, key=lambda s: max(divmod(s, 128)))[:49]
    tiles = {
        square: chooser.choice(cards) for square in chooser.sample(near, chooser.randint(1, 18))
    }
    position = Position(heading.board, heading.rules).with_tiles(tiles)
    assert_agreement(position, tuple(chooser.choices([*cards, JOKER], k=chooser.randint(1, 6))))


@settings(max_examples=12)
@given(headings, seeds)
def test_whole_games_in_the_kernel_are_the_dealers_games(tmp_path_factory, heading, seed):
    bots = tuple(BOTS[name] for name in ("greedy", "random", "random", "greedy"))
    match = Match(heading, bots[: len(heading.players)], seed)
    by_dealer = simulate(match, 4, Log(tmp_path_factory.mktemp("log") / "games.duckdb"))
    assert simulate(match, 4, None).bots == by_dealer.bots


@pytest.mark.parametrize("top", [None, 0, 7, 3000])
def test_no_buffer_limits_the_listing(monkeypatch, top):
    position, rack = case("positions/16.txt").heading.position(), read_rack("7C AD JD KD 2H 3H * *")
    scores = [turn.score for turn in list_legal(position, rack).turns()]
    monkeypatch.setattr(listing, "_ROWS_WITH_JOKERS", 10)
    monkeypatch.setattr(bridge, "_USUAL_SLOTS", 16)
    monkeypatch.setattr(bridge, "_this_thread", bridge._PerThread())
    found = list_legal(position, rack, top)
    assert (found.total, [turn.score for turn in found.turns()]) == (4855, scores[:top])
    assert top_turn(position, rack).score == 112
