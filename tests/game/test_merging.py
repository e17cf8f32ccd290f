"""Merging two copies of a game: in random histories, and in cases that once went wrong."""

import random

import pytest
from hypothesis import given, settings

from ginnykub.audit.describe import describe_history
from ginnykub.game import corrections, disputes, events as ev
from ginnykub.game.event_codec import events_of, turn_event
from ginnykub.game.game import GameState
from ginnykub.game.merge.ancestry import parting_of
from ginnykub.game.record import Ending, Record, action_from
from ginnykub.messages import Notation, UserText
from tests.helpers import SLIP, read, seeds
from tests.random_changes import a_table_game, changed, edited, merged, signed_later, state, written

SHEET = "Players: North, South\n" + "".join(
    f"{'North' if number % 2 else 'South'} ? = {score}\n"
    for number, score in enumerate((60, 40, 49, 120, 84, 18, 87, 99), 1)
)
SHEET += "Final: North 260; South 259\n"


def exchanged(here, there):
    """Merge each copy into the other, and check that the direction does not matter."""
    (new_here, clashes), (new_there, others) = merged(here, there), merged(there, here)
    assert bool(clashes) == bool(others)
    assert merged(new_here, there)[0].receipt == new_here.receipt
    if not clashes:
        assert state(new_here) == state(new_there)
        assert merged(new_here, new_there)[1] == []
        assert state(merged(new_here, new_there)[0]) == state(new_here)
    return new_here, new_there, [*clashes, *others]


def check_random_copies(seed):
    chooser = random.Random(seed)
    here, pool = a_table_game()
    if chooser.random() < 0.5:
        here = GameState.from_record(here.record)
    one_moment = signed_later() if chooser.random() < 0.2 else None

    def after_changes(game, most):
        for _ in range(chooser.randint(0, most)):
            game = changed(game, pool, chooser, one_moment)
        return game

    there = here = after_changes(here, 3)
    if chooser.random() < 0.5 and here.record.turns:
        there = GameState.from_record(here.record)  # a text export
    for _ in range(4):
        here, there = after_changes(here, 2), after_changes(there, 3)
        if chooser.random() < 0.3:
            here = merged(here, there)[0]
            continue
        here, there, clashes = exchanged(here, there)
        if clashes:
            agreeing = corrections.amend_to(there, here.record, one_moment or signed_later())
            there, agreed = there.extended(agreeing), written(here)
            here, there, clashes = exchanged(here, there)
            assert written(here) == written(there) == agreed
            # A record holds no disputes, so only they can still differ.
            assert all(
                ("award" in c.subject or "decision" in c.subject)
                for c in clashes
                if "dispute" not in c.subject
            )
        if clashes:
            break
        here, there = there, here
    assert GameState.from_rows(here.rows).record == here.record


@settings(max_examples=40)
@given(seeds)
def test_the_direction_of_a_merge_does_not_matter_and_equal_records_never_clash(seed):
    check_random_copies(seed)


def with_turn(game, number, signed=None, **fields):
    turn = game.record.turns[number - 1]._replace(**fields)
    return game.extended(corrections.amend_turn(game, number, turn, signed or signed_later()))


def without_turn(game, number):
    return game.extended(corrections.amend_turn(game, number, None, signed_later()))


def with_total(game, total):
    record = game.record._replace(ending=Ending((None, None), (total, 259)))
    return game.extended(corrections.amend_to(game, record, signed_later()))


def agreed(here, there):
    """Return the record that both copies have after merging without a clash."""
    here, there, clashes = exchanged(here, there)
    assert not clashes
    return here.record


def test_a_score_that_is_changed_back_in_a_text_export_is_the_later_correction():
    here = with_turn(read(SLIP), 3, claimed=35)
    there = with_turn(GameState.from_record(here.record), 3, claimed=70)
    assert agreed(here, there).turns[2].claimed == 70


def test_opposite_corrections_in_the_same_second_clash():
    signed = signed_later()
    here = with_turn(read(SLIP), 3, signed, claimed=35)
    there = with_turn(GameState.from_record(here.record), 3, signed, claimed=70)
    assert exchanged(here, there)[2]


@settings(max_examples=30)
@given(seeds)
def test_any_edit_that_is_reversed_in_a_text_export_is_reversed_in_both_copies(seed):
    check_reversed_edit(seed)


def check_reversed_edit(seed):
    game, pool = a_table_game()
    game = GameState.from_record(game.record)
    record = edited(game.record, pool, random.Random(seed))
    here = game.extended(corrections.amend_to(game, record, signed_later()))
    there = GameState.from_record(here.record)
    there = there.extended(corrections.amend_to(there, game.record, signed_later()))
    assert agreed(here, there) == game.record


@pytest.mark.parametrize("score", [40, 70])
def test_a_correction_after_the_copies_agreed_by_hand_is_taken(score):
    here, there = with_turn(read(SLIP), 3, claimed=35), with_turn(read(SLIP), 3, claimed=36)
    there = with_turn(there, 3, claimed=35)
    assert agreed(with_turn(here, 3, claimed=score), there).turns[2].claimed == score


def test_turns_that_are_entered_again_to_agree_stay_the_same_turns():
    here, there = with_turn(read(SLIP), 3, claimed=35), without_turn(without_turn(read(SLIP), 4), 3)
    assert exchanged(here, there)[2]
    there = there.extended(corrections.amend_to(there, here.record, signed_later()))
    assert agreed(here, there) == here.record
    record = agreed(with_turn(here, 3, claimed=36), with_turn(there, 4, claimed=1))
    assert [turn.claimed for turn in record.turns] == [50, 35, 36, 1]


def test_a_turn_that_a_merge_brought_is_not_taken_for_its_withdrawn_twin():
    game = read(SLIP)
    here, there = without_turn(game, 4), game.extended([turn_event(game.record.turns[3])])
    here = merged(here, there)[0]
    assert agreed(here, there) == game.record


def test_two_corrections_under_one_total_keep_the_last_rack():
    here = with_total(with_turn(read(SHEET), 3, claimed=39), 250)
    there = with_total(with_turn(read(SHEET), 5, claimed=74), 250)
    assert agreed(here, there).ending.final == (240, 259)
    here = merged(here, there)[0]
    assert agreed(here, there).ending.final == (240, 259)


def test_a_total_that_one_copy_changed_is_taken_and_two_values_of_a_rack_clash():
    here, there = with_total(read(SHEET), 255), with_turn(read(SHEET), 5, claimed=74)
    assert agreed(here, there).ending.final == (255, 259)
    assert exchanged(here, with_total(there, 250))[2][0].subject == "North's total"


def test_a_total_does_not_come_without_the_clashing_score_that_it_followed():
    here = with_turn(read(SHEET), 3, claimed=40)
    there = with_total(with_turn(read(SHEET), 3, claimed=39), 250)
    assert merged(here, there)[0].record == here.record


@pytest.mark.parametrize("by_export", [False, True])
@pytest.mark.parametrize("corrected_there", [False, True])
def test_brackets_that_follow_an_earlier_correction_are_no_change(by_export, corrected_there):
    heading, turns, *_ = read(SLIP).record
    start = events_of(Record(heading), at="2026-01-01")
    turns = turns[:2]
    here = GameState(start).extended(turn_event(turn, tapped=True) for turn in turns)
    there = GameState.from_record(here.record) if by_export else here
    first, second = (there, here) if corrected_there else (here, there)
    first = with_turn(first, 1, action=action_from("H8 across 5C 6C 7C"))
    second = with_turn(second, 2, claimed=36)
    turn = agreed(first, second).turns[1]
    assert (str(turn.action), turn.claimed) == ("J6 down 7S 7D (7C)", 36)
    assert merged(first, second)[0].folded.tapped


def test_replies_and_decisions_by_the_rules_are_carried():
    game = read(SLIP)
    game = game.extended(disputes.open_dispute(game, 3, "Too much", signed_later()))
    seq = len(game.events)
    here = game.extended([ev.DisputeReplied(dispute=seq, text="No", **signed_later())])
    decision = ev.DisputeResolved(dispute=seq, decision="So", by_rules=True, **signed_later())
    for copy in exchanged(here, game.extended([decision]))[:2]:
        (dispute,) = copy.folded.disputes
        assert (dispute.resolved.by_rules, len(dispute.replies)) == (True, 1)


def test_an_export_that_does_not_say_that_it_is_under_way_is_recognised():
    record = read(SHEET).record._replace(ending=None)
    here = GameState(events_of(record, at="2026-01-01"))
    assert here.record.under_way
    assert parting_of(here, GameState.from_record(record)).by_export


def test_clashes_and_history_keep_what_people_typed_apart_from_notation():
    here, there = with_turn(read(SLIP), 3, claimed=35), with_turn(read(SLIP), 3, claimed=36)
    here = here.extended(corrections.note(here, 1, "25 * 2", signed_later(why="7H")))
    kinds = {part: type(part) for part in str(merged(here, there)[1][0]).parts}
    assert (kinds["North"], kinds[str(here.record.turns[2].action)]) == (UserText, Notation)
    parts = str(describe_history(here)[-1]).parts
    assert [part for part in parts if isinstance(part, UserText)] == ["25 * 2", "West", "7H"]
