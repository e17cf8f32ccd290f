"""Each seat of a game in the kernel follows the policy chosen for it, under the game's rules."""

import numba
import numpy as np
import pytest

from ginnykub.engine.kernel import flow
from ginnykub.engine.kernel.bridge import cards_of, games_for, set_rack, tables_for
from ginnykub.engine.kernel.games import whole_games
from ginnykub.engine.kernel.playouts import Horizon
from ginnykub.engine.kernel.policies import Policy
from ginnykub.engine.kernel.sampling import Deals, Playouts
from ginnykub.game.box import Box, block_of_numbers
from ginnykub.game.record import Heading
from ginnykub.records.formats.typed_notation import read_rack
from ginnykub.rules.board import STANDARD
from ginnykub.rules.house import SWITCHES, house_rules
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.position import BoardPosition
from tests.helpers import NAMES, turns_of

HEADING = Heading(("North", "South"))
SEEDS = [f"deal {number}" for number in range(20)]


def test_a_policy_is_chosen_for_each_seat_of_a_whole_game():
    def totals(salts, policies=None):
        rows = policies and [policies] * len(SEEDS)
        return whole_games(
            HEADING.position(), SEEDS, [salts] * len(SEEDS), policies=rows
        ).totals.tolist()

    assert totals([5, 7], [Policy.GREEDY, Policy.RANDOM]) == totals([0, 7])
    assert totals([5, 7], [Policy.RANDOM, Policy.GREEDY]) == totals([5, 0]) != totals([0, 7])


def test_a_policy_is_chosen_for_each_seat_of_a_playout():
    view = next(turns_of(HEADING, 1)).view()

    def replies(policies):
        playouts = Playouts(Deals(view, seed=1), TurnOption(swapped=view.rack), policies)
        return playouts.sample(range(100), Horizon(turns=1))[0]["reply"]

    greedy = replies([Policy.GREEDY, Policy.GREEDY])
    assert (replies([Policy.RANDOM, Policy.GREEDY]) == greedy).all()
    at_random = replies([Policy.GREEDY, Policy.RANDOM])
    assert (at_random <= greedy).all()
    assert at_random.mean() < greedy.mean()


@pytest.mark.parametrize("players", [2, 3, 4])
def test_the_careful_policy_beats_greed(players):
    seeds, start = [f"game {number}" for number in range(300)], Heading(NAMES[:players]).position()

    def mean_total(policy):
        rows = [[policy] + [Policy.GREEDY] * (players - 1)] * len(seeds)
        totals = whole_games(start, seeds, [[0] * players] * len(seeds), policies=rows).totals
        return (totals[:, 0] - totals[:, 1:].mean(axis=1)).mean()

    assert mean_total(Policy.CAREFUL) > mean_total(Policy.GREEDY) + 20


@numba.njit(_nrt=False)
def swap(games, places, numbers):
    flow.swap(games[0], places, numbers)


def test_a_policy_may_swap_part_of_the_rack():
    rack, games = read_rack("KS 2C 9H * 5D"), games_for(players=2)
    set_rack(games[0], 0, rack)
    swap(games, 0b11001, np.frombuffer(block_of_numbers("seed", 0), "<u4"))
    box = Box([rack[0], rack[3], rack[4]], "seed")
    game = games[0]
    assert game["racks"][0, : game["held"][0]].tolist() == cards_of(rack[1:3]).tolist()
    assert game["pile"][: game["box"]].tolist() == cards_of(box.pile).tolist()


@pytest.mark.parametrize("name", SWITCHES)
def test_every_declared_house_rule_reaches_the_kernel(name):
    rules = tables_for(BoardPosition(STANDARD, house_rules([name])))[0]["rules"]
    assert [switch for switch in rules.dtype.names if rules[switch]] == [SWITCHES[name]]
