"""The questions that "Try a play" answers with no game."""

from tests.web.helpers import says


def tap_card(phone, tile):
    phone.tap(phone.page.locator(f'.all-cards [data-tile="{tile}"]').last)


def test_a_line_is_scored_with_a_colour_tapped_under_a_tile(server, phones):
    phone = phones(server.watch_link, "/")
    phone.page.get_by_text("Try a play").click()
    for tile in ("5H", "6H", "7H", "8H"):
        tap_card(phone, tile)
    phone.page.get_by_label("red, double line").click()
    says(phone, "52", "[data-score]")
    for at in (0, 1):
        phone.page.locator(".on-square").nth(at).click()
        phone.page.get_by_role("button", name="Old", exact=True).click()
    says(phone, "26", "[data-score]")
    says(phone, "only lengthened", "#verdict")
    assert phone.page.evaluate("document.documentElement.scrollWidth") <= 360


def test_advice_is_given_on_a_position_and_shown_on_the_board(server, phones):
    phone = phones(server.watch_link, "/try")
    says(phone, "our standard board", "#panel")
    phone.press("What should I play?")
    phone.pause(500)  # a dialog ignores taps for a moment, in case of a double tap
    for tile in ("5H", "6H", "7H", "KS"):
        tap_card(phone, tile)
    phone.answer("Done")
    phone.page.wait_for_selector(".unseen", timeout=60_000)
    says(phone, "on other racks: 50", "dialog")
    phone.pause(500)
    phone.page.get_by_text("Show it on the board").first.click()
    says(phone, "50", "[data-score]")
