"""Pages that follow a game stay up to date, and cost the server and the browser little."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from unittest import mock

from playwright.sync_api import expect

from ginnykub.app import AddNote
from ginnykub.archive.log.store import Log
from ginnykub.web.open_games import FollowedGames, OpenGames
from tests.phones import RETRY
from tests.web.helpers import new_game, play

RESTORE = "dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }))"
OPEN_HIDDEN = """
Object.defineProperty(document, "hidden", { value: true });
window.streams = 0;
window.EventSource = class extends EventSource {
    constructor(path) { super(path); streams += 1; }
};
"""


def test_only_a_game_that_changed_is_read_again(app):
    games = OpenGames(app)
    ids = [app.recording.start(["North", "South"], board="standard").id for _ in range(3)]
    games.refresh(ids)

    def add_note(game_id):
        return app.commit(app.propose(game_id, AddNote("Tea."), by="West")).game

    saved, changed_elsewhere = games.cache(add_note(ids[0])).snapshot, add_note(ids[1])
    with mock.patch.object(Log, "rows_of", autospec=True, side_effect=Log.rows_of) as reads:
        games.refresh(ids)
    assert [call.args[1] for call in reads.call_args_list] == [ids[1]]
    with mock.patch.object(Log, "reading", side_effect=AssertionError):
        games.refresh(ids)
        receipts = [games.current(game_id).snapshot.receipt for game_id in ids]
    assert receipts[:2] == [saved.receipt, changed_elsewhere.receipt]


def test_all_streams_share_one_look_at_the_archive():
    followed = FollowedGames(games := mock.Mock())

    async def poll_together():
        await asyncio.gather(*(followed.refresh_if_due() for _ in range(30)))

    with followed.following("left"):
        pass
    with followed.following("a"), followed.following("a"), followed.following("b"):
        with ThreadPoolExecutor(1) as thread:  # Playwright may be running a loop in this one
            thread.submit(asyncio.run, poll_together()).result()
        assert followed.streams == 3
    games.refresh.assert_called_once_with(["a", "b"])


def test_the_list_of_games_is_fresh_when_safari_restores_it(server, keeper, phones):
    page = phones(server.link).page
    game_id = new_game(keeper)
    page.evaluate(RESTORE)
    expect(page.locator(f'[data-game="{game_id}"]')).to_be_visible(timeout=20_000)


def test_seven_tabs_all_follow_a_game_and_a_hidden_one_has_no_stream(server, keeper, phones):
    game_id = new_game(keeper)
    phone = phones(server.link, f"/games/{game_id}")
    tabs = [phone.page.context.new_page() for _ in range(7)]
    tabs[0].add_init_script(OPEN_HIDDEN)
    for tab in tabs:
        tab.goto(phone.page.url)
    play(keeper, game_id)
    phone.pause(RETRY)
    for tab in (phone.page, *tabs[1:]):
        tab.locator('#sheet [href="#turn-1"]').wait_for(state="attached")
    assert tabs[0].evaluate("streams") == 0


def test_a_name_can_be_chosen_in_safari_15(server, phones):
    phone = phones(server.link)
    phone.page.evaluate("""async () => {
        delete HTMLFormElement.prototype.requestSubmit;
        const { askName } = await import("/static/messages.js");
        askName(["North", "South"]).then((name) => { document.body.dataset.signer = name; });
    }""")
    phone.answer("South")
    expect(phone.page.locator("body")).to_have_attribute("data-signer", "South", timeout=20_000)
