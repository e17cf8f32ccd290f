import pytest
from hypothesis import example, given, settings

from ginnykub.analysis.simulation import Match, play_game
from ginnykub.engine.bots import bots_seed, greedy_bot, random_bot
from ginnykub.engine.kernel.games import plays_of_games
from ginnykub.engine.kernel_events import events_of_plays
from ginnykub.game.record import Heading
from ginnykub.rules.board import board_from
from tests.helpers import NAMES, headings, seeds

CRAMPED = board_from("...../...../..C../...../.....")  # its games end in twenty idle rounds


def from_kernel(match, number):
    seed, order = match.seating(number)
    salts = [bots_seed(seed) if match.strategies[bot] is random_bot else 0 for bot in order]
    (totals, _, _), plays = plays_of_games(match.heading.position(), [seed], [salts])
    return match.heading_of(number), seed, plays[0], totals[0].tolist()


@settings(max_examples=60)
@given(headings, seeds)
@example(Heading(NAMES[:2], CRAMPED), 1)
@example(Heading(NAMES, CRAMPED), 2)
def test_the_kernel_gives_the_events_of_the_dealer_who_judges_every_turn(heading, seed):
    bots = (greedy_bot, random_bot, random_bot, greedy_bot)[: len(heading.players)]
    match, number = Match(heading, bots, seed), seed % 4
    assert events_of_plays(*from_kernel(match, number)) == play_game(match, number).events


def test_events_that_do_not_add_up_to_the_kernels_result_are_never_returned():
    *game, final = from_kernel(Match(Heading(NAMES[:2]), (greedy_bot, random_bot), 1), 0)
    with pytest.raises(AssertionError, match="not the dealer's"):
        events_of_plays(*game, [final[0] + 1, final[1]])
