import pytest

from ginnykub.errors import RecordError
from ginnykub.rules.position import by_name
from tests.helpers import OPENED, TWO, read


@pytest.mark.parametrize(
    ("text", "square", "joker", "assumed"),
    [
        (TWO + "North H8 across 9H * 9S", "I8", "*9C", True),
        (TWO + "North H8 across 9H *9 9S\nSouth I8 down (*) 10D JD", "I8", "*9D", True),
        (TWO + "North H8 across 9H * 9S\nSouth [9D] swap 1", "I8", "*9D", True),
        (TWO + "North H8 across 9H * 9S 9C", "I8", "*9D", False),
        (TWO + "Setup: H8 across 9H * 9S\nNorth K8 across 9C", "I8", "*9D", True),
        (OPENED + "South K8 across jk", "K8", "*8H", False),
        (OPENED + "South J8 down (7H) * 7S; J9 across * 8D 9D", "J9", "*7D", False),
    ],
)
def test_a_joker_gets_the_card_that_the_record_needs(text, square, joker, assumed):
    audit = read(text).audit
    assert (by_name(audit.judge.position.tiles)[square], audit.findings) == (joker, ())
    assert bool(audit.assumed) == assumed


def test_a_bare_joker_in_an_illegal_play_is_still_read():
    audit = read(TWO + "North A1 across 5H * 7H").audit
    assert [finding.code for finding in audit.findings] == ["centre-first"]
    assert by_name(audit.judge.position.tiles)["B1"] == "*6H"


@pytest.mark.parametrize("play", ["H8 across 9H * *", "H8 across * * * *; H9 down * * * *"])
def test_a_joker_that_could_be_several_ranks_is_refused(play):
    with pytest.raises(RecordError, match=r"record:2: .*joker"):
        read(f"{TWO}North {play}")
