"""Racks that are typed as the tiles to add to those that are known."""

import pytest

from ginnykub.archive.log.store import Log
from ginnykub.rules.tiles import tiles_text

OPENING = "[+5H 6H 7H 2C 9C KD 3S JS] H8 across 5H 6H 7H\nswap\n"


def racks():
    return [tiles_text(turn.rack) for turn in Log().game("last").record.turns]


def record(run, lines):
    return run("record", "--players", "North,South", typed=OPENING + lines)


@pytest.mark.parametrize(
    "lines",
    [
        "[+8H AC 4D] K8 across 8H\n",
        "3. North [ +8h, +a♣ +4d] K8 across 8H = 26\n",
        "K8 across 8H\nrack 3 +8H AC\nrack 3 +4D 2C\n",
        "swap\nfix 3 [+8H AC 4D] K8 across 8H\n",
        "insert 3 [+8H AC 4D] K8 across 8H\n",
    ],
)
def test_drawn_tiles_are_added_to_those_that_were_kept(run, lines):
    record(run, lines)
    assert racks() == ["2C 9C KD 5H 6H 7H 3S JS", "", "AC 2C 9C 4D KD 8H 3S JS"]


def test_after_a_swap_only_the_tiles_known_to_be_kept_carry_over(run):
    record(run, "[+AC] swap 2C KD\nswap\n[+4D] swap 3\nswap\n[+QC] swap\n")
    assert racks()[4::2] == ["AC 9C 4D 3S JS", "QC"]


def test_amend_adds_a_remembered_tile(run):
    record(run, "")
    for tile in ("+QC", "+*"):
        run("amend", "last", "--turn", 2, "--rack", tile)
    assert racks()[1] == "QC *"
