import numpy as np
import pytest

from ginnykub.analysis.intervals import mean_interval, rate_interval, share_interval, student_95


@pytest.mark.parametrize(
    ("freedom", "in_tables"),
    [(1, 12.7062), (2, 4.3027), (5, 2.5706), (30, 2.0423), (120, 1.9799), (10**8, 1.96)],
)
def test_students_t_is_as_in_the_tables(freedom, in_tables):
    assert student_95(freedom) == pytest.approx(in_tables, abs=1e-4)


def test_four_games_are_two_deals_and_so_have_one_degree_of_freedom():
    assert mean_interval(np.array([110, -90, 0, 60]), 2) == (-107.06, 147.06)  # 20 ± 12.706 * 10
    assert mean_interval(np.array([110, -90, 0]), 2) is None


def test_the_luck_of_an_unpaired_game_widens_the_interval():
    low, high = mean_interval(np.array([80, -80, 30, -30, 100]), 2)  # between equal bots
    assert low < 0 < 20 < high


@pytest.mark.parametrize(("games", "players"), [(4, 2), (5, 2), (10, 2), (8, 4), (40, 2)])
def test_the_intervals_cover_the_truth_95_times_in_100(games, players):
    chance, margins_held, rates_held = np.random.default_rng(1), [], []
    for _ in range(600):
        shared = chance.normal(0, 50, games).repeat(players)[:games]
        margins = shared + chance.normal(0, 100, games)
        low, high = mean_interval(margins, players)
        margins_held.append(low <= 0 <= high)
        low, high = rate_interval((margins > 0).astype(float), players)
        rates_held.append(low <= 0.5 <= high)
    assert 0.925 < np.mean(margins_held) < 0.975
    assert np.mean(rates_held) > 0.925


@pytest.mark.parametrize("games_per_deal", [1, 2])
def test_the_interval_of_a_share_allows_for_games_that_differ(games_per_deal):
    chance, held = np.random.default_rng(1), []
    for _ in range(600):
        turns = chance.integers(15, 35, 40)
        shares = chance.uniform(0.05, 0.35, 40 // games_per_deal).repeat(games_per_deal)
        low, high = share_interval(chance.binomial(turns, shares), turns, games_per_deal)
        held.append(low <= 0.2 <= high)
    assert 0.925 < np.mean(held) < 0.975
