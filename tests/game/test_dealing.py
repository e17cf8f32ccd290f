import pytest

from ginnykub.audit.verification import verify
from ginnykub.engine.bots import choose, greedy_bot
from ginnykub.errors import GinnykubError, IllegalTurnError
from ginnykub.game import events as ev
from ginnykub.game.box import Box, new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.game import GameState
from ginnykub.game.record import Heading, Record
from ginnykub.game.redealing import deal_again, fork
from ginnykub.records.formats.typed_notation import read_action
from ginnykub.rules.tiles import all_tiles
from tests.helpers import SLIP, case, read, turns_of, whole_game

HEADING = Heading(("North", "South"))


def test_each_tile_is_as_likely_as_another_to_be_drawn_first():
    firsts = [Box(all_tiles(2)[:4], str(seed)).draw(1) for seed in range(4000)]
    assert all(900 < firsts.count(tile) < 1100 for tile in set(firsts))


@pytest.mark.parametrize("typed", ["pass", "A1 across 5H 6H 7H", "swap AH AH"])
def test_a_refused_turn_changes_nothing(typed):
    dealer = Dealer(Record(HEADING), new_seed(1))
    before = (dealer.view(), list(dealer.events))
    with pytest.raises(IllegalTurnError):
        dealer.take(read_action(typed))
    assert (dealer.view(), dealer.events) == before


def test_a_resumed_game_has_the_same_racks_and_box():
    for dealer in turns_of(HEADING, 3):
        again, flaw = deal_again(GameState.from_events(dealer.events), dealer.seed)
        assert (flaw, again.view(), again.box.pile) == (None, dealer.view(), dealer.box.pile)


def test_a_rigged_draw_is_found_even_with_every_hash_made_again():
    events = list(whole_game().events)
    at = next(i for i, event in enumerate(events) if isinstance(event, ev.TilesDrawn))
    events[at] = ev.TilesDrawn(seat=0, tiles="*" if events[at].tiles != "*" else "AS")
    rigged = GameState.from_events(events)
    result = verify(rigged.id, rigged.rows)
    assert (result.ok, result.seq) == (False, at + 1)


def test_another_seed_is_found():
    *events, end = whole_game().events
    rigged = GameState.from_events([*events, end.model_copy(update={"seed": new_seed(99)})])
    assert "commits" in verify(rigged.id, rigged.rows).problem


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("games/two-a.txt", 1),
        ("games/two-a.txt", 18),
        ("games/two-a.txt", 28),
        ("games/south-goes-first.txt", 1),
        ("table/no-racks.txt", 20),
        ("table/set-up-position.txt", 1),
    ],
)
def test_a_fork_starts_from_the_position_and_can_be_played_out(name, number):
    source = case(name)
    dealer, verdict = fork(source, number, new_seed(1), "greedy"), source.audit.verdict(number)
    assert (dealer.position.tiles, dealer.seat) == (verdict.before.tiles, verdict.turn.seat)
    assert set(verdict.rack) <= set(dealer.view().rack)
    while not dealer.finished:
        dealer.take(choose(greedy_bot, dealer))
    game = GameState.from_events(dealer.events)
    assert (game.audit.findings, verify(game.id, game.rows).draws_proven) == ((), True)


def test_there_is_no_fork_where_the_board_is_not_known():
    with pytest.raises(GinnykubError, match="not known"):
        fork(read(SLIP + "5. North ? = 10"), 6, new_seed(1), "greedy")
