"""Tests of the result when last racks are given as points, inferred from totals, or unknown."""

import pytest

from ginnykub.audit.score_sheet import score_sheet_of
from ginnykub.errors import RecordError
from ginnykub.game.events import GameStarted
from ginnykub.game.game import GameState
from ginnykub.game.result import result_of
from ginnykub.records.formats.export import FORMATS
from ginnykub.rules.board import STANDARD
from tests.helpers import CASES, TWO, found, read, stored

SCORES = TWO + "North ? = 200\nSouth ? = 190\n"
PLAYED = (CASES / "paper/final-but-no-last-racks.txt").read_text()


@pytest.mark.parametrize(
    ("ending", "totals", "codes", "provisional"),
    [
        ("Final: North 160; South 188", (160, 188), [], False),
        ("Left: North 40; South -", (160, 190), [], False),
        ("Left: North -40\nFinal: South 188", (160, 188), [], False),
        ("Final: North 160", (160, 190), [], True),
        ("Left: North 40; South 2\nFinal: North 161", (160, 188), ["wrong-total"], False),
        ("Final: North 201; South 188", (200, 188), ["wrong-total"], True),
        ("Final: North 199; South 188", (200, 188), ["wrong-total"], True),  # no tile is worth 1
        ("Final: North 100; South 89", (100, 190), ["wrong-total"], True),  # four aces, four tens
        ("Left: North 1; South 0", (199, 190), ["rack-mismatch"], False),
    ],
)
def test_the_totals_subtract_what_is_known_of_the_last_racks(ending, totals, codes, provisional):
    audit = read(SCORES + ending).audit
    assert [finding.code for finding in audit.findings] == codes
    assert (result_of(audit).by_rules, result_of(audit).provisional) == (totals, provisional)


def test_the_tiles_that_are_not_on_the_board_bound_a_last_rack():
    assert found(PLAYED) == []
    assert found(PLAYED.replace("North 364", "North 306")) == [(None, "wrong-total")]


def test_a_wrong_score_moves_the_total_but_not_the_rack():
    sheet = score_sheet_of(read(PLAYED.replace("= 64", "= 74").replace("North 364", "North 374")))
    assert (sheet.totals["North"], sheet.written_totals["North"]) == (364, 374)
    assert sheet.rack_values == {"North": 42, "South": 52}


def test_a_result_alone_needs_every_total():
    with pytest.raises(RecordError, match="no total for South"):
        read(TWO + "Final: North 364")


def test_an_audit_that_could_check_nothing_says_that_first(run, log):
    stored(log, read(SCORES))
    said = run("audit", "last").out
    assert (said.startswith("No play or score could be checked"), "No findings" in said) == (
        True,
        False,
    )


def test_adjustments_count_as_decisions_and_come_back_from_every_export():
    game = read(
        SCORES
        + "Left: North 5; South 2C\nBonus: south +15; North 1\nPenalty: North -20, too slow; again"
    )
    sheet = score_sheet_of(game)
    assert (sheet.totals, sheet.decided_totals) == (
        {"North": 195, "South": 188},
        {"North": 176, "South": 203},
    )
    assert sheet.adjustments[-1].reason == "too slow; again"
    assert [read(write(game)).record for write in FORMATS.values()] == [game.record] * 3


def test_a_penalty_that_the_first_release_stored_as_a_header_counts(run, log):
    start = GameStarted(
        players=("North", "South"), board=STANDARD.layout, headers=(("Penalty", "North 20"),)
    )
    stored(log, GameState.from_events([start, *read(SCORES).events[1:]]))
    run("amend", "last", "--name", "Friday")
    run("amend", "last", "--bonus", "South 5")
    assert run("audit", "last", "--json").json["decided_totals"] == {"North": 180, "South": 195}
