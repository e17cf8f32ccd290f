"""Deals of the unseen tiles are consistent with what the players have been seen to do."""

import numpy as np
from hypothesis import given, settings

from ginnykub.analysis.situations import situations
from ginnykub.engine.kernel.bridge import cards_of
from ginnykub.engine.kernel.listing import top_scores
from ginnykub.engine.kernel.sampling import Deals
from ginnykub.records.formats.typed_notation import read_rack
from tests.helpers import OPENED, headings, read, seeds, turns_of

THIRD_TURN = "\nNorth [2C 4D 6S 9C QS KD AH 10D] swap 2C"


def last_view(text):
    return list(situations(read(text).audit))[-1].view


def share_holding(view, tiles):
    racks = Deals(view, seed=1).first(2000)[:, :7]
    return np.isin(racks, cards_of(read_rack(tiles))).any(axis=1).mean()


@settings(max_examples=15)
@given(headings, seeds)
def test_every_deal_is_the_unseen_tiles_and_does_not_depend_on_how_many_are_asked(heading, seed):
    for dealer in turns_of(heading, seed):
        if not dealer.finished:
            view = dealer.view()
            deals, in_steps = Deals(view, seed).first(6), Deals(view, seed)
            in_steps.first(2)
            assert (np.sort(deals) == np.sort(cards_of(view.unseen()))).all()
            assert (in_steps.first(6) == deals).all()


def test_a_player_who_swapped_kept_no_tiles_that_could_play():
    view = last_view(f"{OPENED}South swap 2{THIRD_TURN}")
    kept = np.ascontiguousarray(Deals(view, seed=1).first(500)[:, :6])
    uninformed = np.ascontiguousarray(Deals(view._replace(since=()), seed=1).first(500)[:, :6])
    assert np.count_nonzero(top_scores(view.position, kept)) <= 1  # a swap may be unlawful
    assert np.count_nonzero(top_scores(view.position, uninformed)) > 200


def test_a_swap_reveals_little_where_anyone_may_swap():
    usual, free = (
        last_view(f"Rules: {rules}\n{OPENED}South swap 2{THIRD_TURN}")
        for rules in ("none", "free-swap")
    )
    assert share_holding(usual, "4H 8H") < 0.1 < 0.2 < share_holding(free, "4H 8H")


def test_a_player_is_unlikely_to_have_kept_a_tile_that_would_have_scored():
    view = last_view(f"{OPENED}South K8 across 8H{THIRD_TURN}")
    assert share_holding(view, "9H") < 0.7 * share_holding(view._replace(since=()), "9H")
