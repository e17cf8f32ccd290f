"""Games recorded by touch in Chromium, checked against their records."""

import pytest
from playwright.sync_api import expect

from ginnykub.rules.position import by_name
from ginnykub.rules.tiles import in_order
from tests.helpers import SLIP, case
from tests.phones import DOUBLE_TAP, SETTLING
from tests.web.helpers import (
    OPENING,
    actions,
    change,
    lay,
    new_game,
    play,
    says,
    stored,
    tiles_shown,
)

SMALL = {"width": 360, "height": 640}
SECOND = [["J6", "7S"], ["J7", "7D"]]
THIRD = [["K8", "8H"], ["L8", "9H"]]


def turn_facts(game):
    return [(v.turn.seat, v.turn.action.kind, by_name(v.new), v.score) for v in game.audit.verdicts]


def pick(phone, tiles):
    phone.page.locator("dialog .all-cards").wait_for()
    phone.pause(DOUBLE_TAP)
    for tile in tiles:
        phone.tap(phone.page.locator(f'dialog .all-cards [data-tile="{tile}"]'))
    phone.answer("Done")


@pytest.mark.parametrize("name", ["two-a", "ace-wraps"])
def test_a_whole_game_is_stored_as_its_record_has_it(server, phones, run, name):
    game = case(f"games/{name}.txt")
    heading, ending = game.heading, game.record.ending
    phone = phones(server.link, "/new")
    page = phone.page
    assert page.evaluate("isSecureContext") is False
    for seat, player in enumerate(heading.players):
        page.fill(f"[name=seat-{seat}]", player)
    page.select_option("[name=board]", "standard")
    page.get_by_text("House rules").tap()
    for rule in heading.rules.names:
        page.check(f"[value={rule}]")
    phone.press("Start")
    for verdict in game.audit.verdicts:
        phone.enter(verdict)
        phone.wait_for_turn(verdict.number)
    phone.press("End")
    for player, rack in zip(heading.players, ending.left, strict=True):
        phone.press(f"{player}'s last tiles")
        pick(phone, rack)
    phone.press("See the result")
    phone.answer("Save the result")
    says(phone, "wins by", "#outcome")

    saved = stored(page.url.rstrip("#").rpartition("/")[2])
    assert [event.type for event in saved.events] == [event.type for event in game.events]
    assert turn_facts(saved) == turn_facts(game)
    assert list(map(in_order, saved.record.ending.left)) == list(map(in_order, ending.left))
    assert (saved.result.by_rules, saved.audit.findings) == (game.result.by_rules, ())
    says(phone, saved.receipt, "#panel")
    assert run("verify", saved.id, "--json").json["ok"]


def test_likely_cards_come_first_and_the_score_shows_as_tiles_go_down(server, keeper, phones):
    play(keeper, game_id := new_game(keeper))
    phone = phones(server.link, f"/games/{game_id}")
    phone.tap(phone.square("K8"))
    expect(phone.page.locator("#panel .key")).to_have_count(1)
    assert phone.square("K8").bounding_box()["width"] >= 43
    phone.lay("K8", "8H")
    says(phone, "5 + 6 + 7 + 8 = 26", "#panel")
    expect(phone.square("L8")).to_have_attribute("aria-selected", "true")
    phone.lay("L8", "*9H")
    phone.tap(phone.square("L8"))
    phone.lay("L8", "9H")
    says(phone, "Confirm 35", "#panel")
    assert len(actions(game_id)) == 1


def test_an_illegal_play_may_stand_with_its_called_score_rack_and_note(server, keeper, phones):
    play(keeper, game_id := new_game(keeper))
    phone = phones(server.link, f"/games/{game_id}")
    phone.lay("K8", "9S")
    phone.press("Details")
    phone.page.get_by_label("The score that was called").fill("27")
    phone.page.get_by_label("A note").fill("Nobody saw it.")
    phone.press("Choose its tiles")
    pick(phone, ["9S", "*"])
    expect(phone.page.locator("dialog")).to_have_count(1)
    phone.answer("Done")
    says(phone, "called 27", "#panel")
    phone.press("Confirm")
    says(phone, "neither a meld nor a run", "dialog")
    phone.answer("Save it")
    phone.wait_for_turn(2)
    turn = stored(game_id).record.turns[1]
    assert (turn.claimed, str(turn.rack), turn.notes) == (27, "(9S, *)", ("Nobody saw it.",))
    assert [finding.code for finding in stored(game_id).audit.findings] == ["bad-line"]


def test_turns_are_corrected_inserted_and_taken_out_under_a_name(server, keeper, phones):
    game_id = new_game(keeper)
    play(keeper, game_id, rack=["5H", "6H", "7H", "2C"], note="First")
    play(keeper, game_id, THIRD[:1])
    phone = phones(server.link, f"/games/{game_id}#turn-2")
    phone.press("Correct")
    phone.lay(*THIRD[1])
    phone.press("Confirm 35")
    says(phone, "Turn 2 now scores 35, not 26.", "dialog")
    phone.answer("Save")
    phone.answer("South")
    phone.press("Insert before")
    assert tiles_shown(phone) == OPENING
    lay(phone, SECOND)
    phone.press("Confirm 35")
    phone.answer("Put them in order")
    phone.wait_for_turn(3)
    game = stored(game_id)
    assert [(v.turn.seat, v.score) for v in game.audit.verdicts] == [(0, 50), (1, 35), (0, 35)]
    assert {event.by for event in game.events[3:]} == {"South"}
    phone.press("The turn after")
    phone.press("Take out")
    phone.answer("Take it out")
    expect(phone.page.locator("#sheet .row")).to_have_count(2)
    assert len(actions(game_id)) == 2


def test_missed_tiles_leave_a_game_of_scores(server, keeper, phones):
    phone = phones(server.link, f"/games/{(game_id := new_game(keeper))}")
    phone.press("Details")
    phone.page.get_by_label("The score that was called").fill("50")
    phone.answer("Done")
    phone.press("Save 50 with no tiles")
    phone.answer("Keep the score")
    phone.page.get_by_label("Score", exact=True).fill("35")
    phone.press("Save the score")
    phone.wait_for_turn(2)
    assert stored(game_id).audit.judge.totals == (50, 35)
    phone.go(f"/games/{game_id}#correct-1")
    phone.press("Tap the tiles")
    lay(phone)
    phone.press("Confirm 50")
    phone.answer("Save")
    phone.answer("North")
    phone.page.wait_for_url("**#turn-1")
    assert actions(game_id)[0] == "H8 across 5H 6H 7H"


def test_a_turn_is_entered_by_keyboard_with_labels_for_a_screen_reader(server, keeper, phones):
    laptop = {"viewport": {"width": 1280, "height": 760}, "has_touch": False, "is_mobile": False}
    phone = phones(server.link, f"/games/{(game_id := new_game(keeper))}", **laptop)
    page = phone.page
    page.get_by_role("gridcell", name="H8, centre").focus()
    for key in ("ArrowLeft", "Enter"):
        page.keyboard.press(key)
    expect(page.get_by_role("button", name="Clear")).to_be_visible()
    phone.pause(SETTLING)
    page.keyboard.type("9hth*jh")
    expect(
        page.get_by_role("gridcell", name="I8, joker as jack of hearts, not saved yet")
    ).to_be_visible()
    page.keyboard.press("Enter")
    says(phone, "Turn 1 saved: North, 38 points.", "#spoken")
    assert actions(game_id) == ["G8 across 9H 10H *JH"]


def test_other_phones_and_the_terminal_follow_each_other(server, keeper, phones, run):
    path = f"/games/{(game_id := new_game(keeper))}"
    scorer, watcher = phones(server.link, path), phones(server.watch_link, path)
    lay(scorer)
    scorer.press("Confirm 50")
    watcher.wait_for_turn(1)
    run("record", game_id, typed="J6 down 7S 7D\n")
    for phone in (scorer, watcher):
        phone.wait_for_turn(2)
        assert sorted(tiles_shown(phone)) == sorted(OPENING + SECOND)
    expect(watcher.page.get_by_role("button", name="Swap")).to_have_count(0)


def test_a_dispute_goes_from_claim_to_decision_with_no_code_in_sight(server, keeper, phones, run):
    game_id = run("import", "-", "--new", "--json", typed=SLIP).json["games"][0]["id"]
    path = f"/games/{game_id}/turns/3/dispute"
    claimant = phones(server.link, path, viewport=SMALL)
    judge = phones(server.link, f"/games/{game_id}", viewport=SMALL)
    says(claimant, "scores 35, not the written 70", "#verdict")
    says(claimant, "not the layout in the box. Colour in your own", "#verdict")
    claimant.page.get_by_label("What do you say is wrong?").fill("Red does not count.")
    claimant.press("South")
    claimant.press("Open a dispute")
    judge.press("South disputes turn 3. See the claim.")
    claimant.page.get_by_label("A reply from the other side").fill("It always has.")
    claimant.page.get_by_label("Who replies?").fill("North")
    claimant.press("Add the reply")
    says(judge, "Reply by North", "#verdict")
    says(judge, "Red does not count.", "#verdict")
    judge.page.get_by_label("it stands as it was called").check()
    judge.page.get_by_label("Who decides?").fill("West")
    judge.press("Decide")
    judge.answer("Decide")
    for phone in (claimant, judge):
        expect(
            phone.page.locator("#verdict").get_by_text("The turn counts 70.")
        ).to_be_in_viewport()
        expect(phone.page.locator("form:visible")).to_have_count(0)
    judge.press("Make another claim")
    expect(judge.page.get_by_label("What do you say is wrong?")).to_be_focused()
    judge.go(f"/games/{game_id}")
    change(keeper, game_id, do="end", left=[0, 0], final=[None, None], agreed=True)
    says(judge, "The table has decided turn 3", "#panel")
    assert "Something is wrong" not in judge.page.inner_text("#panel")
    (dispute,) = run("dispute", "list", game_id, "--all", "--json").json["disputes"]
    assert (dispute["by"], dispute["decided_by"], dispute["score"]) == ("South", "West", 70)
    text = claimant.page.inner_text("main")
    assert "wrong-score" not in text and "8H" not in text and "8♥" in text


def test_a_play_is_tried_on_a_position_or_an_empty_board_and_not_stored(server, keeper, phones):
    play(keeper, game_id := new_game(keeper))
    receipt = stored(game_id).receipt
    phone = phones(server.watch_link, f"/try?game={game_id}&after=1")
    lay(phone, THIRD)
    says(phone, "35", "[data-score]")
    phone.go(f"/try?game={game_id}&after=0")
    lay(phone)
    phone.press("Leave on the board")
    lay(phone, SECOND)
    says(phone, "7×3 + 7 + 7 = 35", "#panel")
    assert stored(game_id).receipt == receipt
