"""Properties of random whole games, on random boards with random house rules."""

from collections import Counter

from hypothesis import given, settings

from ginnykub.audit.verification import verify
from ginnykub.game.game import GameState
from ginnykub.game.result import result_of
from ginnykub.records.formats.export import FORMATS
from ginnykub.rules.tiles import all_tiles, as_held
from tests.helpers import headings, read, seeds, turns_of, whole_game


@settings(max_examples=25)
@given(headings, seeds)
def test_tiles_are_conserved(heading, seed):
    for dealer in turns_of(heading, seed):
        on_racks = [tile for rack in dealer.racks for tile in rack]
        everywhere = [*as_held(dealer.position.tiles.values()), *on_racks, *dealer.box.pile]
        assert Counter(everywhere) == Counter(all_tiles(len(heading.players)))
        assert dealer.judge.racks.box == len(dealer.box.pile)


@settings(max_examples=12)
@given(headings, seeds)
def test_the_replay_of_every_prefix_is_the_live_position(heading, seed):
    live = [(len(d.events), d.position.tiles, d.judge.totals) for d in turns_of(heading, seed)]
    rows = whole_game(heading, seed).rows
    for seq, tiles, totals in live:
        judge = GameState.from_rows(rows[:seq]).audit.judge
        assert (judge.position.tiles, judge.totals) == (tiles, totals)


@settings(max_examples=25)
@given(headings, seeds)
def test_export_then_import_changes_nothing(heading, seed):
    game = whole_game(heading, seed)
    assert (game.audit.findings, game.result.provisional) == ((), False)
    assert game.result.by_rules == game.record.ending.final
    assert verify(game.id, game.rows).draws_proven
    for write in FORMATS.values():
        again = read(write(game))
        assert (again.record, write(again)) == (game.record, write(game))


@settings(max_examples=25)
@given(headings, seeds, seeds)
def test_forgetting_racks_never_leads_to_an_accusation(heading, seed, forgotten):
    record, turns = whole_game(heading, seed).record, []
    for number, turn in enumerate(record.turns):
        choice = hash((forgotten, number))
        action = turn.action._replace(tiles=()) if choice % 3 == 0 else turn.action
        turns.append(turn._replace(rack=turn.rack[: choice % 11], action=action))
    while turns[-1].action.kind == "pass":
        turns.pop()
    audit = GameState.from_record(record._replace(turns=tuple(turns))).audit
    assert (audit.findings, result_of(audit).by_rules) == ((), record.ending.final)
