"""Habits and trends that are planted in bots' games, and found again by real reviews."""

from datetime import date

import numpy as np
import pytest

from ginnykub import open_archive
from ginnykub.analysis.insights.progress import trend_of
from ginnykub.analysis.review_cache import cached_review
from ginnykub.archive.log.store import Log
from ginnykub.engine.best_turn import decide
from ginnykub.engine.bots import greedy_bot
from ginnykub.engine.candidates import action_for
from ginnykub.engine.effort import EFFORTS
from ginnykub.engine.kernel.listing import list_legal
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.game import GameState
from ginnykub.game.record import Heading, Record
from tests.helpers import stored

HASTY = EFFORTS["quick"]._replace(options=6, work=40_000, ending_work=40_000, luck_samples=4)


def strong(view, seed):
    return action_for(view.position, decide(view, HASTY, seed).estimates[0].option)


def swaps_everything(view, seed):
    action = strong(view, seed)
    return greedy_bot(view, seed) if action.kind == "swap" else action


def takes_low_scores(view, seed):
    listing = list_legal(view.position, view.rack)
    if not listing.total:
        return strong(view, seed)
    return action_for(view.position, listing.turn(listing.total - 1))


@pytest.fixture(scope="module")
def insights(tmp_path_factory):
    """Review eight games. North is weak in the first four, and South always swaps everything."""
    log = Log(tmp_path_factory.mktemp("planted") / "games.duckdb")
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(EFFORTS, "quick", HASTY)
        for number, north in enumerate([takes_low_scores] * 4 + [strong] * 4):
            heading = Heading(("North", "South"), headers=(("Date", f"2026-01-0{number + 1}"),))
            dealer = Dealer(Record(heading), new_seed(number))
            while not dealer.finished:
                view = dealer.view()
                dealer.take((north, swaps_everything)[view.seat](view, number))
            cached_review(stored(log, GameState.from_events(dealer.events)), log, effort="quick")
    return open_archive(log.path).insights


def test_real_reviews_find_the_planted_habits_and_trends(insights):
    south = insights("South")
    assert (south.habits[0].cause, south.trend) == ("swap", "unclear")
    assert south.findings[0].startswith("Your swaps cost ")

    weak = insights("North", until=date(2026, 1, 4))
    low_scores = {"lower score", "bonus missed", "second play"}
    assert {habit.cause for habit in weak.habits[:2]} <= low_scores
    assert insights("North").trend == "improving"

    # South never changes, so any order of South's games, drawn again and again, has no trend.
    losses = [game.loss for game in south.losses[0].progress]
    for games in (6, 10, 30):
        trials = np.random.default_rng(games).choice(losses, (300, games))
        assert np.mean([trend_of(trial).name != "unclear" for trial in trials]) <= 0.1
