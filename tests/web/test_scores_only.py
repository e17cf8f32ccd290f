"""Games that are kept as scores alone, in Chromium."""

from playwright.sync_api import expect

from tests.web.helpers import change, new_game, says, stored

COUNT_BLURS = "box => { window.blurs = 0; box.onblur = () => window.blurs++; }"


def score(client, game_id, points):
    change(client, game_id, do="turn", entry={"kind": "unknown", "score": points})


def scores(game_id):
    return [(turn.seat, turn.claimed) for turn in stored(game_id).record.turns]


def hold_next_save(page):
    """Keep the page's next change from the server, and return a function that lets it through."""
    held = []
    page.route("**/changes", lambda route: held.append(route), times=1)

    def release():
        while not held:
            page.wait_for_timeout(10)
        held[0].continue_()

    return release


def test_a_turn_is_its_digits_and_one_tap_and_the_next_game_starts_alike(server, phones):
    phone = phones(server.link, "/new")
    page, box = phone.page, phone.page.get_by_label("Score", exact=True)
    page.get_by_label("Scores only").check()
    for seat, player in enumerate(["North", "South & Co"]):
        page.fill(f"[name=seat-{seat}]", player)
    phone.press("Start")
    expect(box).to_be_focused()
    game_id = page.url.rpartition("/")[2]
    box.evaluate(COUNT_BLURS)
    phone.press("Swap")
    for number, digits in enumerate(["50", "35"], 2):
        says(phone, f"Turn {number}:", "#panel")
        page.keyboard.type(digits)
        expect(page.get_by_role("button", name="End")).to_be_disabled()
        phone.press("Save the score")
    says(phone, "Turn 4:", "#panel")
    assert page.evaluate("blurs") == 0

    phone.go(f"/games/{game_id}#correct-2")
    expect(box).to_have_value("50")
    page.keyboard.type("51")
    phone.press("Save the score")
    phone.answer("Save")
    phone.answer("North")
    phone.press("Back to the game")
    assert scores(game_id) == [(0, None), (1, 51), (0, 35)]
    phone.press("End")
    phone.press("See the result")
    phone.answer("Save the result")
    expect(page.get_by_role("link", name="Check the board")).to_be_in_viewport()
    phone.press("New game")
    expect(page.locator("[name=seat-1]")).to_have_value("South & Co")
    expect(page.get_by_label("Scores only")).to_be_checked()


def test_digits_stay_with_the_turn_that_they_were_typed_for(server, keeper, phones):
    phone = phones(server.link, f"/games/{(game_id := new_game(keeper))}")
    page, box = phone.page, phone.page.get_by_label("Score", exact=True)
    phone.press("Scores only")
    page.keyboard.type("3")
    score(keeper, game_id, 35)
    says(phone, "Someone else entered turn 1: North, 35.", "#panel")
    page.keyboard.type("5\n")
    expect(box).to_have_value("35")
    expect(page.get_by_role("button", name="Save the score")).to_be_disabled()
    phone.press("Discard it")

    release = hold_next_save(page)
    page.keyboard.type("20\n")
    says(phone, "Saving", "#panel")
    page.keyboard.type("4")
    release()
    says(phone, "Turn 3: North", "#panel")
    page.keyboard.type("1\n")
    says(phone, "Turn 4: South", "#panel")
    assert scores(game_id) == [(0, 35), (1, 20), (0, 41)]

    release = hold_next_save(page)
    page.keyboard.type("12\n6")
    change(keeper, game_id, do="note", number=1, text="A slow turn.")
    release()
    says(phone, "Turn 4 was not saved", "dialog")
    page.keyboard.type("7\n")
    phone.answer("OK")
    expect(box).to_have_value("12")
    page.keyboard.type("13\n")
    says(phone, "Turn 5: North", "#panel")
    expect(box).to_have_value("6")
    assert scores(game_id)[3:] == [(1, 13)]

    release = hold_next_save(page)
    page.keyboard.type("6\n35\n40\n7")
    says(phone, "and then 35, 40", "#panel")
    release()
    says(phone, "Turn 8: South", "#panel")
    expect(box).to_have_value("7")
    assert scores(game_id)[4:] == [(0, 6), (1, 35), (0, 40)]

    phone.go("/")
    says(phone, "a turn is not saved", f'[data-game="{game_id}"]')
    change(keeper, game_id, do="end", left=[0, 0], final=[None, None], agreed=True)
    phone.go(f"/games/{game_id}#sheet")
    says(phone, "The game has ended, so your turn was not saved: called 7.", "#notice")


def test_a_bare_score_is_not_decided_by_the_rules_and_a_late_reply_is_kept(server, keeper, phones):
    score(keeper, game_id := new_game(keeper), 35)
    change(keeper, game_id, do="claim", number=1, text="It was 25.")
    phone = phones(server.link, f"/games/{game_id}/turns/1/dispute")
    expect(phone.page.get_by_label("it stands as it was called")).to_be_visible()
    expect(phone.page.locator("[name=counts][value=rules]")).to_be_hidden()
    phone.page.get_by_label("A reply from the other side").fill("The red counts.")
    change(keeper, game_id, do="decide", dispute=1, text="Agreed.", score=25)
    says(phone, "The turn counts 25.", "#verdict")
    phone.press("North")
    phone.press("Add the reply")
    says(phone, "The red counts.", "#verdict")
