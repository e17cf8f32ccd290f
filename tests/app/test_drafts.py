"""Turns that are entered tile by tile, checked against the referee."""

import random

import pytest
from hypothesis import given, settings

from ginnykub.app import Upload
from ginnykub.app.changes.drafts import LoosePosition
from ginnykub.app.changes.requests import EnterTurn, TurnEntry
from ginnykub.errors import BadInputError
from ginnykub.rules.notation import plays_for, plays_from, plays_laying, plays_text
from ginnykub.rules.partial_turns import PartialTurn
from ginnykub.rules.plays import squares_of
from ginnykub.rules.squares import SIDES
from ginnykub.rules.tiles import CARDS
from ginnykub.rules.turns import lay_turn
from tests.helpers import OPENED, SLIP, headings, read, seeds, whole_game

HEARTS = LoosePosition("standard", "none", [("H8", "5H"), ("I8", "6H"), ("J8", "7H")], players=2)


@settings(max_examples=8)
@given(headings, seeds)
def test_a_legal_tile_is_offered_wherever_anything_is(heading, seed):
    for verdict in whole_game(heading, seed).audit.verdicts:
        laid = {}
        for play in plays_for(verdict.before, verdict.new):
            for square in squares_of(play, {**verdict.before.tiles, **laid}):
                if square in verdict.new and square not in laid:
                    cards = PartialTurn(verdict.before, laid).cards_for(square)
                    laid[square] = verdict.new[square]
                    touches = any(square + s in {**verdict.before.tiles, **laid} for s in SIDES)
                    assert CARDS[laid[square].card] in cards or not touches


@settings(max_examples=40)
@given(seeds)
def test_any_tiles_at_all_are_written_as_plays_that_lay_just_those(seed):
    chooser, before = random.Random(seed), read(SLIP).audit.judge.position
    near = {s + 2 * side for s in before.tiles for side in SIDES} | {s + 1 for s in before.tiles}
    squares = chooser.sample(
        sorted(near & before.board.colours.keys() - before.tiles.keys()), chooser.randint(1, 8)
    )
    new = {square: chooser.choice(CARDS) for square in squares}
    laid = lay_turn(before, plays_from(plays_text(plays_laying(before, new))))
    assert (laid.new, laid.is_placeable) == (new, True)


@pytest.mark.parametrize(
    ("square", "cards"),
    [("K8", "8H"), ("G8", "4H"), ("J7", "6H 7C 7D 7S 8H"), ("J6", "7C 7D 7S 9H"), ("N2", "")],
)
def test_the_cards_offered_fit_and_are_not_on_the_board(app, square, cards):
    offered = app.drafts.on_position(HEARTS, TurnEntry(), square).cards
    assert set(offered) == set(cards.split()) - {"6H"}


@pytest.mark.parametrize(
    ("tiles", "square"),
    [("J6 7S", "J7"), ("J9 7S", "J10"), ("J7 7S", "J9"), ("G8 4H", "F8"), ("C1 2S", "C2")],
)
def test_the_next_square_is_chosen(app, tiles, square):
    draft = app.drafts.on_position(HEARTS, TurnEntry(tiles=(tuple(tiles.split()),)))
    assert (draft.square, draft.is_unfinished) == (square, square != "F8")


def test_a_correction_keeps_what_it_does_not_touch(app):
    text = f"{OPENED}South [2C 3D 9S] swap 2C 3D\nNote: Slowly"
    (outcome,) = app.imports.import_games([Upload("game", text.encode())]).games
    entry = TurnEntry("swap", rack=("9S", "3D", "2C"))
    assert app.propose(outcome.id, EnterTurn(entry, 2), by="West").is_empty
    change = EnterTurn(TurnEntry("pass"), 2)
    with pytest.raises(BadInputError, match="who"):
        app.commit_once(outcome.id, change, by=" ", receipt=app.games.open("last").receipt)
    assert app.propose("last", change, by="West").after.turns[1].notes == ("Slowly",)
