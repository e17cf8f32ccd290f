"""Racks that nobody recorded, but that follow from the rest of the game."""

import pytest
from hypothesis import example, given, settings

from ginnykub.game.auditor import audit_of
from ginnykub.game.deduced_racks import deduced_racks, last_racks
from ginnykub.game.record import UNCERTAIN, Heading
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import in_order
from tests.helpers import NAMES, headings, seeds, whole_game, without_racks

GAME = whole_game()
BARE = without_racks(GAME.record)


def with_left(record, *left):
    return record._replace(ending=record.ending._replace(left=left))


@settings(max_examples=25)
@given(headings, seeds)
def test_every_rack_after_the_last_draw_is_deduced_and_is_the_real_one(heading, seed):
    game = whole_game(heading, seed)
    bare, real = without_racks(game.record), game.audit.verdicts
    deduced = deduced_racks(audit_of(bare))
    assert all(rack == in_order(real[number - 1].rack) for number, rack in deduced.items())
    for before, verdict in zip(real, audit_of(bare).verdicts[1:], strict=False):
        if before.box <= 1 and game.audit.judge.racks.box == 0:
            assert verdict.rack_is_whole or verdict.number in deduced
    if real[-1].box == 0:
        one_unknown = with_left(bare, None, *bare.ending.left[1:])
        assert deduced_racks(audit_of(one_unknown)) == deduced


def test_two_unknown_last_racks_give_nothing():
    assert deduced_racks(audit_of(BARE))
    assert deduced_racks(audit_of(with_left(BARE, None, None))) == {}


@pytest.mark.parametrize(("slip", "is_deduced"), [(0, True), (1, False)])
def test_a_deduced_last_rack_must_have_the_value_that_was_written(slip, is_deduced):
    north, south = BARE.ending.left
    found = last_racks(audit_of(BARE).judge, (rack_value(north) + slip, south))
    assert found == ([north, south] if is_deduced else [None, None])


def test_nothing_is_deduced_from_a_last_rack_that_lacks_a_tile_or_repeats_one():
    north, south = BARE.ending.left
    judge = audit_of(BARE).judge
    assert last_racks(judge, (north[1:], None)) == [None, None]
    assert last_racks(judge, ((*north[1:], south[0]), south)) == [None, None]


def test_a_last_rack_that_a_written_total_contradicts_is_not_deduced():
    one_unknown = with_left(BARE, None, BARE.ending.left[1])
    north, south = BARE.ending.final
    mistaken = one_unknown._replace(ending=one_unknown.ending._replace(final=(north - 5, south)))
    assert deduced_racks(audit_of(one_unknown)) and not deduced_racks(audit_of(mistaken))


@settings(max_examples=10)
@given(headings, seeds)
@example(Heading(NAMES[:2]), 11)
@example(Heading(NAMES[:3]), 8)
def test_a_turn_that_is_missing_from_the_record_never_gives_a_wrong_rack(heading, seed):
    game = whole_game(heading, seed)
    bare = without_racks(game.record)
    for gap in range(len(bare.turns))[-10:-1]:
        real = [*game.audit.verdicts[:gap], *game.audit.verdicts[gap + 1 :]]
        short = bare._replace(turns=bare.turns[:gap] + bare.turns[gap + 1 :])
        for number, rack in deduced_racks(audit_of(short)).items():
            assert rack == in_order(real[number - 1].rack)


def test_no_rack_is_deduced_up_to_an_uncertain_turn():
    first, *later = sorted(deduced_racks(audit_of(BARE)))
    turns = list(BARE.turns)
    turns[first - 1] = turns[first - 1]._replace(mark=UNCERTAIN)
    assert sorted(deduced_racks(audit_of(BARE._replace(turns=tuple(turns))))) == later
