"""What one phone has open stays with its turn, whatever another does to the game meanwhile."""

import pytest
from playwright.sync_api import expect

from tests.web.helpers import actions, change, new_game, play, says, stored, tiles_shown

SWAP = {"do": "turn", "entry": {"kind": "swap"}}
SECOND = [["J6", "7S"], ["J7", "7D"]]


@pytest.fixture
def game_id(keeper):
    game_id = new_game(keeper)
    play(keeper, game_id)
    play(keeper, game_id, SECOND)
    return game_id


@pytest.fixture
def opened(server, phones, game_id):
    return lambda place="": phones(server.link, f"/games/{game_id}{place}")


def call(phone, score):
    phone.press("Details")
    phone.page.get_by_label("The score that was called").fill(str(score))


def test_a_correction_follows_its_turn_and_outlasts_a_reload(keeper, game_id, opened):
    phone = opened("#correct-2")
    call(phone, 46)
    phone.answer("Done")
    phone.page.reload()
    says(phone, "called 46", "#panel")
    change(keeper, game_id, **SWAP, number=1, insert=True)
    says(phone, "turn 2 is now turn 3")
    phone.press("Confirm")
    phone.answer("Save")
    phone.answer("South")
    phone.page.wait_for_url("**#turn-3")
    assert [turn.claimed for turn in stored(game_id).record.turns] == [None, None, 46]


def test_a_cancelled_correction_is_gone_and_an_open_one_shows_anothers(keeper, game_id, opened):
    phone = opened("#correct-2")
    phone.lay("J5", "7C")
    phone.press("Cancel")
    phone.press("Correct")
    expect(phone.page.locator(".draft")).to_have_count(2)
    change(keeper, game_id, do="turn", number=2, entry={"tiles": [["K8", "8H"]]})
    expect(phone.page.locator(".draft")).to_have_count(1)
    assert tiles_shown(phone, ".draft") == [["K8", "8H"]]


def test_a_claim_follows_its_turn(keeper, game_id, opened):
    phone = opened("/turns/2/dispute")
    phone.page.get_by_label("What do you say is wrong?").fill("The green is spent.")
    phone.press("North")
    change(keeper, game_id, **SWAP, number=1, insert=True)
    says(phone, "turn 2 is now turn 3")
    phone.press("Open a dispute")
    says(phone, "The green is spent.", "#verdict")
    assert [dispute.turn for dispute in stored(game_id).folded.disputes] == [3]


def test_details_are_not_carried_over_to_the_next_turn_nor_dropped_in_silence(
    keeper, game_id, opened
):
    call(phone := opened(), 0)
    phone.page.get_by_label("A note").fill("All eight")
    change(keeper, game_id, **SWAP)
    phone.wait_for_turn(3)
    phone.page.keyboard.type(" tiles.")
    phone.answer("Done")
    phone.page.reload()
    says(phone, "turn 3: North, 0. Yours is not saved: called 0, “All eight tiles.”", "#panel")
    phone.press("Put it on turn 3")
    phone.press("Save")
    phone.answer("Save")
    phone.answer("North")
    phone.press("Back to the game")
    says(phone, "Turn 4: SouthDetails", "#panel")
    turn = stored(game_id).record.turns[2]
    assert (turn.action.kind, turn.claimed, turn.notes) == ("swap", 0, ("All eight tiles.",))


def test_a_note_is_stored_on_its_turn_whatever_is_saved_while_it_is_typed(keeper, game_id, opened):
    phone = opened("#turn-2")
    phone.press("Add a note")
    phone.page.keyboard.type("A fine")
    phone.page.route("**/live", lambda route: route.abort())
    phone.page.reload()
    phone.press("Finish my note")
    change(keeper, game_id, **SWAP, number=1, insert=True)
    phone.page.keyboard.type(" meld.")
    phone.answer("Add it")
    phone.answer("North")
    says(phone, "A fine meld.", "#panel")
    says(phone, "Add a note", "#panel")
    assert [turn.notes for turn in stored(game_id).record.turns] == [(), (), ("A fine meld.",)]


def test_confirm_stays_on_a_small_screen_under_the_notice_of_a_clash(keeper, game_id, opened):
    phone = opened()
    phone.page.set_viewport_size({"width": 360, "height": 640})
    phone.lay("K8", "8H")
    play(keeper, game_id, [["K8", "*8H"]])
    says(phone, "K8 has a tile now", "#panel")
    phone.tap(phone.square("C3"))
    phone.page.locator(".all-cards").wait_for()
    says(phone, "Your tiles are still here")
    expect(phone.page.locator("#confirm")).to_be_in_viewport(ratio=1)
    expect(phone.page.locator("#confirm")).to_have_text("Confirm")


def test_a_swap_just_after_anothers_is_asked_about(keeper, game_id, opened):
    phone = opened()
    change(keeper, game_id, **SWAP)
    phone.wait_for_turn(3)
    phone.press("Swap")
    says(phone, "Did South do that too?", "dialog")
    phone.answer("No")
    assert len(actions(game_id)) == 3
    phone.go(f"/games/{game_id}#correct-3")
    says(phone, "Correcting 3", "#panel")
    phone.press("Details")
    phone.page.get_by_label("Played by").select_option("South")
    phone.answer("Done")
    phone.press("Save")
    phone.answer("Save")
    phone.answer("North")
    phone.page.wait_for_url("**#turn-3")
    assert (stored(game_id).record.turns[2].seat, actions(game_id)[2]) == (1, "swap")


def test_each_player_may_enter_their_own_last_rack(keeper, game_id, opened):
    phone = opened("#end")
    phone.page.get_by_label("What North's last rack is worth").fill("12")
    change(keeper, game_id, do="end", left=[None, 30], final=[None, None], agreed=True)
    says(phone, "Someone else has entered the end")
    phone.press("See the result")
    phone.answer("Save the result")
    phone.answer("North")
    says(phone, "North wins by 33", "#outcome")
    assert stored(game_id).record.ending == ((12, 30), (None, None), True)
    assert "North wins by 33" in keeper.get("/", params={"find": game_id}).text
