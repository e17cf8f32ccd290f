import pytest

from ginnykub.engine.kernel.listing import list_legal
from ginnykub.rules.notation import plays_for, plays_text
from ginnykub.rules.tiles import tiles_from
from ginnykub.rules.turn_texts import turn_texts
from tests.helpers import CASES, case

FOUR_JOKERS = CASES / "slow/four-jokers.txt"


@pytest.mark.parametrize("turn", [0, 1, 6, 14])
def test_turns_on_the_same_squares_are_written_as_each_would_be_alone(turn):
    position = case("games/two-a.txt").audit.position_after(turn)
    turns = list_legal(position, tiles_from("* * 7S 8S 7D AH KH")).turns()
    turns = turns[:: len(turns) // 1000 + 1]
    alone = [(plays_text(plays_for(position, each.new)), each.score) for each in turns]
    assert list(turn_texts(position, turns)) == alone != []


def test_a_long_listing_is_one_json_value_and_the_same_as_text(run):
    moves = ("moves", FOUR_JOKERS, "--turn", 2, "--rack", "* * 7S 8S 7D 8D")
    found = run(*moves, "--json").json
    assert list(found) == ["rack", "count", "moves"]
    assert len({move["play"] for move in found["moves"]}) == found["count"] > 2000
    lines = [line.split(None, 1) for line in run(*moves, "--top", 10**9).out.splitlines()[2:]]
    assert [{"play": play, "score": int(score)} for score, play in lines] == found["moves"]
    assert run(*moves, "--top", 0, "--json").json == found | {"moves": []}
