"""Racks that are typed as the tiles to add to those that are known."""

import pytest

from ginnykub.archive.log.store import Log
from ginnykub.rules.tiles import in_order, tiles_text

OPENING = "[+5H 6H 7H 2C 9C KD 3S JS] H8 across 5H 6H 7H\nswap\n"


def racks():
    return [tiles_text(in_order(each.rack)) for each in Log().game("last").audit.verdicts]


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


def test_a_correction_of_an_earlier_rack_reaches_the_tiles_that_were_kept(run):
    corrected = "rack 1 5H 6H 7H 2C 9C KH 3S JS\n"
    record(run, f"[+8H 2D 4S] K8 across 8H\n{corrected}swap\n[+9H] L8 across 9H\n")
    assert racks()[2::2] == ["2C 9C 2D 8H KH 3S 4S JS", "2C 9C 2D 9H KH 3S 4S JS"]
    assert Log().game("last").audit.findings == ()


@pytest.mark.parametrize(
    ("lines", "copies"),
    [
        ("swap\nrack 4 +KD\nrack 4 +KD\n", 1),
        ("swap\nrack 4 +KD KD\n", 2),
        ("[+KD] swap\n", 2),
    ],
)
def test_a_drawn_tile_may_be_a_second_copy_but_a_remembered_one_is_not(run, lines, copies):
    run("record", "--players", "North,East,South", typed=OPENING + "swap\n" + lines)
    assert racks()[3].split().count("KD") == copies
