import random

import pytest
from hypothesis import given, settings

from ginnykub.audit.case_file import case_file
from ginnykub.audit.changes import changes_between
from ginnykub.audit.describe import describe_history
from ginnykub.audit.score_sheet import score_sheet_of
from ginnykub.errors import GinnykubError
from ginnykub.game import corrections, disputes
from ginnykub.game.game import GameState
from ginnykub.game.steps import UNDOING
from ginnykub.game.timeline import Timeline
from ginnykub.records.formats.export import as_record
from tests.helpers import SLIP, case, read, seeds, whole_game
from tests.random_changes import SIGNED, a_table_game, changed, merged, state


@settings(max_examples=25)
@given(seeds)
def test_each_as_of_view_is_what_was_seen_at_the_time(seed):
    chooser = random.Random(seed)
    (game, pool), seen = a_table_game(), {}
    other = game
    for _ in range(20):
        if chooser.random() < 0.2:
            other = changed(changed(merged(other, game)[0], pool, chooser), pool, chooser)
            game = merged(game, other)[0]
        else:
            game = changed(game, pool, chooser)
        seen[len(game.rows)] = (score_sheet_of(game), as_record(game), game.folded.disputes)
    reread = GameState.from_rows(game.rows)
    assert len(describe_history(reread)) == len(game.rows)
    timeline = Timeline(game.events[:1])
    for seq, event in enumerate(game.events[1:], 2):
        timeline.add(event)
        assert timeline.state.record() == game.as_of(seq).record
    assert len(seen) > 5
    for seq, view in seen.items():
        then = reread.as_of(seq)
        assert (score_sheet_of(then), as_record(then), then.folded.disputes) == view


@settings(max_examples=40)
@given(seeds)
def test_undo_takes_back_exactly_one_command_and_redo_brings_it_back(seed):
    chooser = random.Random(seed)
    game, pool = a_table_game()
    for _ in range(10):
        after = changed(game, pool, chooser)
        is_step = after.events[len(game.events) :] and not isinstance(after.events[-1], UNDOING)
        if is_step and not game.is_void:
            undone = corrections.apply_events(after, corrections.undo(after, SIGNED))
            redone = corrections.apply_events(undone, corrections.redo(undone, SIGNED))
            assert (state(undone), state(redone)) == (state(game), state(after))
        game = after


@settings(max_examples=60)
@given(seeds)
def test_an_edited_record_comes_back_as_amendments(seed):
    chooser, game = random.Random(seed), case("games/two-a.txt")
    turns = list(game.record.turns)
    for _ in range(chooser.randint(1, 5)):
        at = chooser.randrange(len(turns))
        turns[at : at + chooser.randint(0, 2)] = chooser.sample(
            game.record.turns, chooser.randint(0, 2)
        )
    edited = game.record._replace(turns=tuple(turns), ending=None)
    assert game.extended(corrections.amend_to(game, edited, SIGNED)).record == edited


def test_an_amendment_judges_later_turns_again():
    game = read(SLIP)
    after = game.extended(corrections.amend_turn(game, 3, None, SIGNED))
    said = "\n".join(changes_between(game, after).lines())
    assert "Turn 3 has a new finding, out-of-turn" in said
    assert "North's total goes from 85 to 50." in said
    assert after.extended(corrections.undo(after, SIGNED)).record == game.record


def test_a_dispute_follows_its_turn_when_turns_are_renumbered():
    game = read(SLIP)
    game = game.extended(disputes.open_dispute(game, 3, "Too much", SIGNED))
    game = game.extended(disputes.resolve(disputes.find_dispute(game), "Half", 50, SIGNED))
    game = game.extended(corrections.amend_turn(game, 2, None, SIGNED))
    sheet = score_sheet_of(game)
    assert [turn.awarded for turn in sheet.turns] == [None, 50, None]
    assert (sheet.totals["North"], sheet.decided_totals["North"]) == (85, 100)


def test_the_evidence_says_which_house_rule_would_change_the_verdict():
    readings = case_file(case("faults/ace-in-the-middle.txt"), 1).readings
    assert [reading.rule for reading in readings if reading.differs] == ["ace-wraps"]


def test_the_turns_of_a_dealt_game_cannot_be_changed():
    with pytest.raises(GinnykubError, match="cannot be changed"):
        corrections.undo(whole_game(), SIGNED)
