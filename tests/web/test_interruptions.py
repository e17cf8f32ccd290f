"""Whatever comes between a tap and its answer, a turn is stored once or is still on the phone."""

import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from ginnykub.archive.log.store import Log
from tests.phones import RETRY, SETTLING
from tests.web.helpers import (
    OPENING,
    actions,
    change,
    client_of,
    lay,
    new_game,
    play,
    says,
    stored,
    tiles_shown,
)

PLAYED = "H8 across 5H 6H 7H"
HIDE = """hidden => {
    Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
}"""
# This script taps one spot repeatedly. It runs in the page, so a busy machine cannot stretch gaps.
TAPS = """async (key, [times, gap]) => {
    const at = key.getBoundingClientRect();
    const tap = { bubbles: true, detail: 1, clientX: at.x + 20, clientY: at.y + 20 };
    for (let done = 0; done < times; done++) {
        const under = document.elementFromPoint(tap.clientX, tap.clientY);
        if (!under.closest(":disabled")) under.dispatchEvent(new MouseEvent("click", tap));
        await new Promise(go => setTimeout(go, gap));
    }
}"""
HOLD = "import duckdb, sys; held = duckdb.connect(sys.argv[1]); print(flush=True); input()"


@pytest.fixture
def game_id(keeper):
    return new_game(keeper)


@pytest.fixture
def phone(server, phones, game_id):
    return phones(server.link, f"/games/{game_id}")


def settled(phone):
    """Wait until the phone is ready for the next turn and has nothing left to save."""
    phone.pause(SETTLING)
    expect(phone.page.get_by_role("button", name="Swap")).to_be_enabled()


@pytest.mark.parametrize("gap", [0, 250])
@pytest.mark.parametrize("label", ["Confirm 50", "Swap"])
def test_a_double_tap(phone, game_id, label, gap):
    lay(phone, [] if label == "Swap" else OPENING)
    phone.pause(SETTLING)
    expect(key := phone.page.get_by_role("button", name=label)).to_be_enabled()
    key.evaluate(TAPS, [2, gap])
    phone.wait_for_turn(1)
    settled(phone)
    assert actions(game_id) == ["swap" if label == "Swap" else PLAYED]


def test_one_tap_too_many_in_taking_tiles_back_is_no_swap(phone, game_id):
    lay(phone, OPENING[:1])
    phone.page.get_by_role("button", name="Take back").evaluate(TAPS, [3, 200])
    settled(phone)
    assert actions(game_id) == []


def test_a_double_tap_on_a_card_lays_one_tile(keeper, phone, game_id):
    play(keeper, game_id)
    phone.wait_for_turn(1)
    phone.tap(phone.square("K8"))
    phone.page.locator('.key[data-tile="8H"]').evaluate(TAPS, [2, 100])
    says(phone, "Confirm 26", "#panel")
    assert tiles_shown(phone, ".draft") == [["K8", "8H"]]


def lose_replies(phone, server, arrives):
    """Make the phone's changes go unanswered. With `arrives`, the server still receives them.

    The live stream is cut too, because it would tell the phone what became of its request.
    """

    def lose(route):
        if arrives:
            with client_of(server) as client:
                path = route.request.url.removeprefix(server.root)
                client.post(path, json=route.request.post_data_json).raise_for_status()
        route.abort()

    phone.page.route("**/changes", lose)
    phone.page.route("**/live", lambda route: route.abort())
    phone.page.reload()


@pytest.mark.parametrize("arrives", [True, False])
@pytest.mark.parametrize("reloads", [True, False])
@pytest.mark.parametrize("label", ["Confirm 50", "Swap"])
def test_a_lost_request_or_reply(server, phone, game_id, label, reloads, arrives):
    lose_replies(phone, server, arrives)
    lay(phone, [] if label == "Swap" else OPENING)
    phone.pause(SETTLING)
    phone.press(label)
    says(phone, "Not saved yet")
    assert phone.page.locator("#sheet .row").count() == 0
    phone.page.unroute_all(behavior="ignoreErrors")
    if reloads:
        phone.page.reload()
    else:
        phone.pause(RETRY)
    phone.wait_for_turn(1)
    settled(phone)
    assert actions(game_id) == ["swap" if label == "Swap" else PLAYED]
    assert tiles_shown(phone, ".draft") == []


def test_a_reload_and_back_keep_the_tiles_and_store_nothing_twice(phone, game_id):
    page = phone.page
    lay(phone, OPENING[:2])
    page.reload()
    phone.press("Sheet")
    page.go_back()
    phone.press("All games")
    page.get_by_role("search").wait_for()
    page.go_back()
    expect(page.locator(".draft")).to_have_count(2)
    phone.lay(*OPENING[2])
    phone.press("Confirm 50")
    phone.wait_for_turn(1)
    page.go_back()
    page.go_forward()
    settled(phone)
    assert (actions(game_id), tiles_shown(phone, ".draft")) == ([PLAYED], [])


def test_a_phone_that_slept_catches_up_and_keeps_its_tiles(keeper, phone, game_id):
    lay(phone)
    phone.page.evaluate(HIDE, True)
    change(keeper, game_id, do="turn", entry={"kind": "swap"})
    phone.page.evaluate(HIDE, False)
    says(phone, "Someone else entered turn 1. Your tiles are still here, now as turn 2.")
    assert (actions(game_id), tiles_shown(phone, ".draft")) == (["swap"], OPENING)
    phone.press("Confirm 50")
    phone.wait_for_turn(2)


@pytest.mark.parametrize("hears", [True, False])
@pytest.mark.parametrize("theirs", [OPENING, [["H6", "5S"], ["H7", "5D"], ["H8", "5C"]]])
def test_two_people_entering_one_turn(keeper, phone, game_id, theirs, hears):
    lay(phone)
    phone.page.evaluate(HIDE, not hears)
    play(keeper, game_id, theirs)
    if not hears:
        phone.press("Confirm 50")
    phone.wait_for_turn(1)
    assert len(actions(game_id)) == 1
    if theirs is OPENING:
        settled(phone)
        assert tiles_shown(phone, ".draft") == []
    else:
        says(phone, "Your tiles are still here")
        says(phone, "H8 has a tile now", "#panel")
        assert tiles_shown(phone, ".draft") == OPENING[1:]
        expect(phone.page.locator("#confirm")).to_be_disabled()


def test_requests_at_the_same_moment_store_one_turn_and_start_one_game(keeper, game_id):
    receipt = stored(game_id).receipt
    with ThreadPoolExecutor(6) as pool:
        answers = list(pool.map(lambda _: play(keeper, game_id, receipt=receipt), range(6)))
        started = set(pool.map(lambda _: new_game(keeper, key=game_id), range(6)))
    assert sorted(answer.json()["is_repeat"] for answer in answers) == [False] + [True] * 5
    assert (actions(game_id), len(started)) == ([PLAYED], 1)


def test_a_repeat_of_what_was_undone_meanwhile_is_not_called_saved(keeper, game_id):
    receipt = stored(game_id).receipt
    play(keeper, game_id)
    change(keeper, game_id, do="undo")
    assert play(keeper, game_id, receipt=receipt).json()["code"] == "moved-on"


@pytest.mark.parametrize("share", [False, True])
def test_a_restarted_server(own_server, phones, share):
    server = own_server(share=share)
    with client_of(server) as client:
        game_id = new_game(client)
    phone = phones(server.link, f"/games/{game_id}")
    lay(phone)
    server.kill()
    phone.press("Confirm 50")
    says(phone, "Not saved yet")
    assert (actions(game_id), tiles_shown(phone, ".draft")) == ([], OPENING)
    again = own_server(share=share, port=server.port)
    phone.pause(RETRY)
    if share:
        says(phone, "Scan its new code")
        phone.page.goto(again.link)
        phone.press("Save it")
    phone.wait_for_turn(1)
    assert actions(game_id) == [PLAYED]


def test_a_locked_archive_is_a_message(phone, game_id):
    words = [sys.executable, "-c", HOLD, Log().path]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as holder:
        holder.stdout.readline()
        lay(phone)
        phone.press("Confirm 50")
        says(phone, "Another program is using the archive")
        assert tiles_shown(phone, ".draft") == OPENING
        holder.communicate(b"\n")
    phone.press("Confirm 50")
    phone.wait_for_turn(1)
    assert actions(game_id) == [PLAYED]
