"""A player's racks, worked out from the tiles that they tap and the public record."""

import random

import pytest
from hypothesis import given, settings

from ginnykub.engine.bots import greedy_bot
from ginnykub.errors import BadInputError
from ginnykub.game import corrections
from ginnykub.game.box import new_seed
from ginnykub.game.dealer import Dealer
from ginnykub.game.event_codec import turn_event
from ginnykub.game.game import GameState
from ginnykub.game.own_rack import own_rack
from ginnykub.game.own_rack_amendments import (
    disagreeing_turns,
    own_rack_amendments,
    remembered_tile_amendments,
)
from ginnykub.game.phone_tiles import giving_way
from ginnykub.game.rack_taps import Tap
from ginnykub.game.record import Record, swap_of
from ginnykub.rules.tiles import CARDS, as_held, in_order, tiles_from, tiles_text, without
from tests.helpers import OPENED, TWO, headings, read, seeds, without_racks

SIGNED = corrections.signed("North")
FIRST = "5H 6H 7H 2C 9C KD 3S JS"
SWAPPED = OPENED + "South swap\nNorth swap\n"
STOPPED = "Ended: agreed\n"


def played(heading, seed):
    """Return a whole game in which each swap returns a random part of the rack."""
    dealer, chooser = Dealer(Record(heading), new_seed(seed)), random.Random(seed)
    while not dealer.finished:
        action = greedy_bot(dealer.view(), seed)
        if action.kind == "swap":
            rack = dealer.view().rack
            action = swap_of(tuple(chooser.sample(rack, chooser.randint(1, len(rack)))))
        dealer.take(action)
    return GameState.from_events(dealer.events)


def true_taps(full, table, seat, chooser):
    """Return a player's taps, each made before or after the scorekeeper enters their turn."""
    taps, kept, earlier, latest = [], (), 0, 0
    for key, verdict in zip(table.folded.keys, full.audit.verdicts, strict=True):
        if verdict.turn.seat != seat:
            continue
        drawn = without(verdict.rack, kept)
        early = chooser.randint(0, len(drawn)) if latest else 0
        taps += [Tap("drew", (t,), earlier if i < early else latest) for i, t in enumerate(drawn)]
        if swapped := verdict.turn.action.tiles:
            taps.append(
                chooser.choice([Tap("swapping", swapped, latest), Tap("swapped", swapped, key)])
            )
        kept = without(verdict.rack, swapped or as_held(verdict.new.values()))
        earlier, latest = latest, key
    return taps


def with_answers(full, table, seat, taps):
    """Return the taps with the player's answer for each tile that may have been drawn later."""
    for turn in own_rack(table, seat, taps).turns:
        number, held = turn.verdict.number, [each.tile for each in turn.held]
        if lacking := without(full.audit.verdict(number).rack, held):
            assert (len(lacking), bool(turn.verdict.new)) == (1, True)
            taps = [*taps, Tap("held", lacking, table.folded.keys[number - 1])]
    return taps


def with_slips(taps, chooser):
    """Return the taps with some forgotten, some mistapped and some followed by a stray tap."""
    slipped = []
    for tap in taps:
        wrong = tap._replace(tiles=(*tap.tiles[1:], chooser.choice(CARDS)))
        slipped += chooser.choices([[tap], [], [wrong], [tap, wrong]], (20, 2, 2, 1))[0]
    return slipped


def table_game(full, chooser):
    """Return a game as a table records it, where a swap may lack even its number of tiles."""
    record = without_racks(full.record)
    turns = [
        turn._replace(action=turn.action._replace(number=None)) if chooser.random() < 0.5 else turn
        for turn in record.turns
    ]
    return GameState.from_record(record._replace(turns=tuple(turns)))


def amendments(game, seat, taps):
    return own_rack_amendments(game, seat, taps, corrections.signed(game.heading.players[seat]))


def stored(game, taps, seat=0):
    return corrections.apply_events(game, amendments(game, seat, taps))


def drew(tiles, after=0):
    return [Tap("drew", (tile,), after) for tile in tiles_from(tiles)]


def tap(kind, tiles, after=0):
    return [Tap(kind, tiles_from(tiles), after)]


def racks(game):
    return [tiles_text(turn.rack) for turn in game.record.turns]


def now(game, taps):
    rack = own_rack(game, 0, taps)
    return tiles_text(rack.tiles), tiles_text(rack.early), rack.to_tap


def past(game, taps):
    turns = own_rack(game, 0, taps).turns
    return [tiles_text(in_order(t.tile for t in turn.held if not t.is_doubted)) for turn in turns]


@settings(max_examples=20)
@given(headings, seeds)
def test_true_taps_give_the_true_racks_and_swaps(heading, seed):
    full, chooser = played(heading, seed), random.Random(seed)
    game = table = table_game(full, chooser)
    for seat in range(len(heading.players)):
        taps = true_taps(full, table, seat, chooser)
        game = stored(game, with_answers(full, table, seat, taps), seat)
    for ours, real in zip(game.audit.verdicts, full.audit.verdicts, strict=True):
        assert in_order(ours.rack) == in_order(real.rack)
        assert ours.turn.action.tiles == in_order(real.turn.action.tiles)
    assert game.audit.findings == ()


@settings(max_examples=12)
@given(headings, seeds)
def test_slips_add_no_finding_and_no_tile_that_contradicts_the_record(heading, seed):
    full, chooser = played(heading, seed), random.Random(seed)
    game = table = table_game(full, chooser)
    for seat in range(len(heading.players)):
        taps = with_slips(true_taps(full, table, seat, chooser), chooser)
        game = stored(game, taps, seat)
        assert amendments(game, seat, taps) == []
    assert (game.audit.findings, game.result) == ((), table.result)
    for ours, real in zip(game.audit.verdicts, full.audit.verdicts, strict=True):
        assert len(ours.rack) <= real.held
        assert ours.turn.action.number in (None, real.turn.action.number) or ours.rack_is_whole


@settings(max_examples=12)
@given(headings, seeds)
def test_skipped_draws_leave_racks_partial_but_true(heading, seed):
    full, chooser = played(heading, seed), random.Random(seed)
    table = table_game(full, chooser)
    chooser.randint = lambda least, most: least  # every draw is tapped after the turn is entered
    taps = [each for each in true_taps(full, table, 0, chooser) if chooser.random() < 0.8]
    for ours, real in zip(stored(table, taps).audit.verdicts, full.audit.verdicts, strict=True):
        assert without(ours.rack, real.rack) == ()


def test_the_tiles_that_are_kept_carry_over_and_the_rest_are_counted():
    assert now(read(TWO), drew("5H 6H")) == ("5H 6H", "", 6)
    assert now(read(OPENED), drew(FIRST)) == ("2C 9C KD 3S JS", "", 2)
    assert now(read(OPENED + "South swap\n"), drew(FIRST) + drew("AC", 2))[2] == 2


@pytest.mark.parametrize("taken_off", [[], tap("removed", "5H 6H 7H")])
def test_a_draw_may_be_tapped_before_the_turn_is_entered(taken_off):
    taps = drew(FIRST) + taken_off + drew("AC 4D")
    assert now(read(OPENED), taps) == ("AC 2C 9C 4D KD 3S JS", "", 0)
    assert past(read(OPENED), taps) == ["2C 9C KD 5H 6H 7H 3S JS"]


def test_an_opening_draw_that_is_tapped_late_counts_once_the_player_says_which_it_was():
    game, taps = read(OPENED), drew("5H 6H 7H 2C 9C KD 3S") + drew("AC * 4D", 2)
    assert past(game, taps) == ["2C 9C KD 5H 6H 7H 3S"]
    assert own_rack(game, 0, taps).question == ("held", 1, tiles_from("AC 4D *"))
    taps += tap("held", "*", 2)
    assert past(game, taps) == ["2C 9C KD 5H 6H 7H 3S *"]
    assert now(game, taps) == ("AC 2C 9C 4D KD 3S *", "", 0)


def test_a_laid_tile_that_was_not_tapped_repairs_the_rack():
    game, taps = read(OPENED), drew(FIRST.replace("7H", "7D"))
    assert (past(game, taps), now(game, taps)) == (["5H 6H 7H"], ("", "", 7))
    assert own_rack(game, 0, taps).question == ("wrong", 1, tiles_from("2C 9C 7D KD 3S JS"))
    assert past(game, taps + tap("wrong", "7D", 2)) == past(game, drew(FIRST))
    assert past(game, drew(FIRST.replace("7H", ""))) == past(game, drew(FIRST))


def test_a_tile_that_is_removed_or_that_someone_else_lays_leaves_the_earlier_racks_too():
    assert past(read(OPENED), drew(FIRST) + tap("removed", "JS", 2)) == ["2C 9C KD 5H 6H 7H 3S"]
    game, taps = read(OPENED + "South K8 across 8H\n"), drew(FIRST.replace("JS", "8H"))
    assert past(game, taps) == ["2C 9C KD 5H 6H 7H 3S"]
    assert own_rack(game, 0, taps).impossible == tiles_from("8H")


def test_a_swap_empties_the_rack_until_the_player_says_which_tiles_went():
    game, taps = read(SWAPPED), drew(FIRST) + drew("AC 4D QH", 2)
    assert now(game, taps) == ("", "", 7)
    assert own_rack(game, 0, taps).question[:2] == ("swapped", 3)
    taps += tap("swapped", "AC 2C", 4)
    assert now(game, taps) == ("9C 4D KD QH 3S JS", "", 1)
    assert own_rack(read(SWAPPED.rstrip() + " 3\n"), 0, taps).question[0] == "swapped"


def test_taps_follow_their_turn_when_it_is_undone_and_entered_again():
    game, taps = read(OPENED), drew("5H 6H 7H 2C") + drew("AC 4D", 2)
    undone = game.extended(corrections.undo(game, SIGNED))
    again = undone.extended([turn_event(game.record.turns[0])])
    assert past(again, taps) == ["2C 5H 6H 7H"]
    assert now(again, taps) == now(game, taps) == ("AC 2C 4D", "", 4)


def test_taps_follow_their_turn_when_turns_are_inserted_or_withdrawn():
    whole = read(SWAPPED + "South swap\nNorth K8 across 8H\n")
    swap, play = whole.record.turns[2], whole.record.turns[4]
    game = read(OPENED + "South swap\n").extended([turn_event(play)])
    taps = drew(FIRST) + drew("AC 4D QH", 2) + tap("swapping", "AC 2C", 2)
    taps += drew("8H 10S", 2) + drew("5C", 4)
    game = game.extended(corrections.insert_turn(game, 3, swap, SIGNED))
    racks = ["2C 9C KD 5H 6H 7H 3S JS", "AC 2C 9C 4D KD QH 3S JS", "9C 4D KD 8H QH 3S 10S JS"]
    assert past(game, taps) == racks
    assert now(game, taps)[0] == "5C 9C 4D KD QH 3S 10S JS"
    taps = drew(FIRST) + drew("AC 4D", 2) + drew("8H", 4)
    game = whole.extended(corrections.amend_turn(whole, 3, None, SIGNED))
    assert past(game, taps)[1] == "AC 2C 9C 4D KD 8H 3S JS"


def test_a_tile_that_would_make_a_swap_illegal_is_left_out():
    game = stored(read(SWAPPED + STOPPED), drew(FIRST) + drew("AC 4D 8H", 2))
    assert tiles_text(game.record.turns[2].rack) == "AC 2C 9C 4D KD 3S JS"
    assert game.audit.findings == ()


def test_two_phones_cannot_both_hold_one_tile():
    game = stored(read(SWAPPED + STOPPED), drew(FIRST))
    game = stored(game, drew("JS QC"), seat=1)
    assert (tiles_text(game.record.turns[1].rack), game.audit.findings) == ("QC", ())


def test_racks_are_one_step_that_keeps_marks_and_can_be_undone_and_added_again():
    record = read(OPENED + "South swap\nNorth [2C] swap\n" + STOPPED).record
    turns = (record.turns[0]._replace(mark="inferred", claimed=50), *record.turns[1:])
    before, taps = GameState.from_record(record._replace(turns=turns)), drew(FIRST) + drew("AC", 2)
    game = stored(before, taps)
    assert [(len(turn.rack), turn.mark) for turn in game.record.turns] == [
        (8, "inferred"),
        (0, ""),
        (6, ""),
    ]
    undone = game.extended(corrections.undo(game, SIGNED))
    assert (undone.record, stored(undone, taps).record) == (before.record, game.record)


def test_racks_are_refused_until_the_game_has_ended():
    with pytest.raises(BadInputError, match="once the game has ended"):
        stored(read(OPENED), drew(FIRST))


def test_a_tapped_tile_gives_way_to_a_last_rack_that_is_entered_later():
    before = stored(read(OPENED + STOPPED), drew(FIRST))
    ending = before.record.ending._replace(left=(tiles_from("2C 9C KH 3S JS AC 4D"), None))
    events = corrections.amend_to(before, before.record._replace(ending=ending), SIGNED)
    assert [each.code for each in before.extended(events).audit.findings] == ["rack-mismatch"]
    game = corrections.apply_events(before, giving_way(before, events, SIGNED))
    assert (racks(game), game.audit.findings) == (["2C 9C 5H 6H 7H 3S JS"], ())
    assert game.extended(corrections.undo(game, SIGNED)).record == before.record
    typed = GameState.from_record(before.record)
    assert giving_way(typed, events, SIGNED) == events


@settings(max_examples=6)
@given(headings, seeds)
def test_slips_give_way_to_the_true_last_racks(heading, seed):
    full, chooser = played(heading, seed), random.Random(seed)
    table = table_game(full, chooser)
    blank = table.record.ending._replace(left=(None,) * len(heading.players))
    game = GameState.from_record(table.record._replace(ending=blank))
    game = stored(game, with_slips(true_taps(full, table, 0, chooser), chooser))
    events = corrections.amend_to(game, game.record._replace(ending=table.record.ending), SIGNED)
    game = corrections.apply_events(game, giving_way(game, events, SIGNED))
    assert (game.audit.findings, game.result) == ((), table.result)


def test_a_replacement_is_not_taken_for_a_forgotten_opening_draw():
    game, taps = read(OPENED), drew(FIRST.replace("JS", "")) + drew("AC 4D")
    assert past(game, taps) == ["2C 9C KD 5H 6H 7H 3S"]
    assert now(game, taps) == ("AC 2C 9C 4D KD 3S", "", 1)
    taps += drew("JS", 2) + tap("held", "JS", 2)
    assert past(game, taps) == past(game, drew(FIRST))


def test_a_player_can_say_that_a_tile_was_drawn_after_the_turn():
    game, taps = read(OPENED), drew(FIRST.replace("7H", "")) + drew("AC 4D")
    assert own_rack(game, 0, taps).question.kind == "wrong"
    taps += tap("later", "AC", 2)
    assert past(game, taps) == past(game, drew(FIRST))
    assert now(game, taps) == ("AC 2C 9C 4D KD 3S JS", "", 0)


def test_the_new_tiles_are_asked_for_after_a_swap_that_is_not_entered_yet():
    taps = drew(FIRST) + tap("swapping", "2C 9C KD") + drew("AC")
    assert now(read(TWO), taps) == ("5H 6H 7H 3S JS", "AC", 1)


@pytest.mark.parametrize("seed", range(4))
def test_the_taps_of_another_player_are_refused(seed):
    full, chooser = played(read(TWO).heading, seed), random.Random(seed)
    table = table_game(full, chooser)
    with pytest.raises(BadInputError, match="do not fit the plays of North"):
        stored(table, true_taps(full, table, 1, chooser))


def test_taps_that_no_play_confirms_rewrite_no_swap_and_lock_nobody_out():
    game = read(TWO + "North swap\nSouth swap\nNorth H8 across 5H 6H 7H\n" + STOPPED)
    invented = "2C 4C 9S JD KH 5D 10S QC"
    after = stored(game, drew(invented) + tap("swapped", invented, 2))
    assert after.record.turns[0].action == game.record.turns[0].action
    assert racks(stored(after, drew(FIRST, 2)))[2] == "2C 9C KD 5H 6H 7H 3S JS"
    assert disagreeing_turns(after, 0, drew(FIRST)) == (1,)


@pytest.mark.parametrize(("tile", "rack"), [("KD", "2C 9C KD 5H 6H 7H 3S JS"), ("QC", "QC")])
def test_taps_are_merged_into_a_remembered_rack_if_they_agree(tile, rack):
    game = read(OPENED + STOPPED)
    game = game.extended(remembered_tile_amendments(game, 1, tiles_from(tile), SIGNED))
    for each in (game, GameState.from_record(game.record)):
        assert racks(stored(each, drew(FIRST))) == [rack]
