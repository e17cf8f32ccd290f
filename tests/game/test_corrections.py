import random

import pytest
from hypothesis import given, settings

from ginnykub.audit.case_file import case_file
from ginnykub.audit.changes import changes_between
from ginnykub.audit.describe import describe_history
from ginnykub.audit.score_sheet import score_sheet_of
from ginnykub.errors import GinnykubError
from ginnykub.game import corrections, disputes
from ginnykub.game.event_codec import turn_event
from ginnykub.game.events import GameVoided
from ginnykub.game.game import Game
from ginnykub.game.merge.ancestry import parting_of
from ginnykub.game.merge.merging import merge
from ginnykub.game.record import Ending, Record
from ginnykub.game.steps import UNDOING, as_one_step
from ginnykub.records.export import as_record
from tests.helpers import NAMES, SLIP, case, read, seeds, whole_game

SIGNED = corrections.signed("West", "as agreed")


def edited(record, pool, chooser):
    """As someone might edit the exported file."""
    heading, turns, ending = record.heading, list(record.turns), record.ending
    for _ in range(chooser.randint(1, 3)):
        at = chooser.randint(0, len(turns))
        turns[at : at + chooser.randint(0, 1)] = chooser.sample(pool, chooser.randint(0, 1))
    if chooser.random() < 0.2:
        heading = heading._replace(name=chooser.choice(["Friday", "Saturday"]))
    if chooser.random() < 0.2:
        players = chooser.choice([heading.players[::-1], ("North", "East"), ("North", "South")])
        heading = heading._replace(players=players)
    if chooser.random() < 0.2:
        ending = chooser.choice([None, Ending((None, None), (chooser.randint(1, 2), None), True)])
    return Record(heading, tuple(turns), ending)


def changed(game, pool, chooser):
    """The game after one random command, which may be refused."""
    turns = game.record.turns
    number, turn = chooser.randint(1, len(turns) or 1), chooser.choice(pool)
    signed = corrections.signed(chooser.choice(NAMES), f"reason {chooser.random()}")
    dispute = chooser.randint(1, len(game.folded.disputes) or 1)
    change = chooser.choice(
        [
            lambda: [turn_event(pool[len(turns) % len(pool)])],
            lambda: corrections.amend_turn(game, number, turn, signed),
            lambda: corrections.amend_turn(game, number, None, signed),
            lambda: corrections.insert_turn(game, number, turn, signed),
            lambda: corrections.amend_to(game, edited(game.record, pool, chooser), signed),
            lambda: corrections.undo(game, signed),
            lambda: corrections.undo(game, signed),
            lambda: corrections.redo(game, signed),
            lambda: [] if game.is_void else [GameVoided(**signed)],
            lambda: corrections.note(game, number, f"note {chooser.randint(1, 3)}", signed),
            lambda: disputes.open_dispute(game, number, f"claim {chooser.random()}", signed),
            lambda: disputes.resolve(disputes.find_dispute(game, dispute), "so", number, signed),
        ]
    )
    try:
        return corrections.apply_events(game, change())
    except GinnykubError:
        return game


def merged(ours, theirs):
    result = merge(ours, theirs, parting_of(ours, theirs), SIGNED)
    return ours.extended(as_one_step(ours.events, result.events)), result.clashes


def state(game):
    """All that two merged copies must agree on. Notes come in the order in which they arrived."""
    heading, turns, ending, *_ = game.record
    claims = {
        (d.turn, d.opened.claim, d.resolved and d.resolved.score) for d in game.folded.disputes
    }
    turns = [turn._replace(notes=set(turn.notes)) for turn in turns]
    return heading, turns, ending, claims, disputes.awards(game), game.is_void


def a_table_game():
    source = case("games/two-a.txt").record
    game = Game.begun_now(source.heading).extended(map(turn_event, source.turns[:6]))
    return game, source.turns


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
    reread = Game.from_rows(game.rows)
    assert len(describe_history(reread)) == len(game.rows)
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


@settings(max_examples=150)
@given(seeds)
def test_two_copies_merge_either_way_without_duplicates_and_agree_or_say_that_they_do_not(seed):
    chooser = random.Random(seed)
    here, pool = a_table_game()
    there = Game.from_record(here.record) if chooser.random() < 0.3 else here
    for _ in range(4):
        for _ in range(chooser.randint(0, 2)):
            here = changed(here, pool, chooser)
        for _ in range(chooser.randint(0, 3)):
            there = changed(there, pool, chooser)
        before = here
        here, clashes = merged(here, there)
        assert merged(here, there)[0].receipt == here.receipt
        assert Game.from_rows(here.rows).as_of(len(before.rows)).receipt == before.receipt
        there, more = merged(there, here)
        agree = not clashes and not more
        assert state(here) == state(there) or not agree
        if not agree:
            break
        here, there = there, here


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
