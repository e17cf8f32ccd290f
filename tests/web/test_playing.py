"""Games that the program deals, played from seats in the browser."""

import json
import re

import pytest
from playwright.sync_api import expect

from ginnykub.engine.bots import greedy_bot
from ginnykub.rules.position import by_name
from ginnykub.rules.tiles import RANKS
from tests.helpers import OPENED, text_of
from tests.phones import DOUBLE_TAP, RETRY
from tests.web.helpers import (
    actions,
    change,
    client_of,
    dealer_of,
    finished,
    keyed,
    rack_shown,
    says,
    sit,
    stored,
    tiles_shown,
)

# With this seed, a greedy game has a swap, a pass and jokers, and is soon over.
SHORT_GAME = 31
TILE = re.compile(r"\b(10|[2-9AJQK])([CDHS]\b|[♣♦♥♠])")


@pytest.fixture
def deal(server, run):
    """Return a function that starts a dealt game with the `play` command and returns its id."""

    def deal(players="North,South", *more, typed=""):
        words = ("--players", players, "--seed", SHORT_GAME, "--board", "standard", *more)
        return run("play", *words, "--json", typed=typed).json["id"]

    return deal


class Traffic:
    """A recorder of everything that a phone is sent: pages, replies and server-sent events."""

    def __init__(self, phone):
        self._replies, self._events = [], []
        phone.page.on("requestfinished", lambda request: self._replies.append(request))
        devtools = phone.page.context.new_cdp_session(phone.page)
        devtools.send("Network.enable")
        devtools.on("Network.eventSourceMessageReceived", lambda e: self._events.append(e["data"]))

    def since_last_asked(self):
        texts, self._events = self._events, []
        replies, self._replies = self._replies, []
        for request in replies:
            if "/drafts/" in request.url:  # A draft offers every card that fits, whoever holds it.
                reply = request.response().json() | {"cards": [], "jokers": []}
                texts.append(json.dumps(reply, ensure_ascii=False))
            elif "/static/" not in request.url and not request.url.endswith("/live"):
                texts.append(request.response().text())
        # The unseen tiles are those of the box and the other racks together, in sorted order.
        sent = re.sub(r'"unseen": ?\[\[.*?\]\]', "", " ".join(texts))
        return re.sub(r"\\u(266.)", lambda code: chr(int(code[1], 16)), sent)


def cards_in(text):
    letters = str.maketrans("♣♦♥♠", "CDHS")
    return {(rank + suit).translate(letters) for rank, suit in TILE.findall(text)}


def take_turn(phone, dealer):
    action = greedy_bot(dealer.view(), 0)
    verdict = dealer.take(action)
    if action.kind == "play":
        for square, tile in by_name(verdict.new).items():
            phone.lay_from_rack(square, tile)
        phone.press(f"Confirm {verdict.score}")
    else:
        phone.press(action.kind.capitalize())
        if action.kind == "swap":
            phone.answer("Swap all")
    return verdict


def test_two_seats_play_a_whole_game_and_neither_is_sent_the_others_rack(server, phones, deal):
    game_id = deal()
    north = phones(server.link, f"/games/{game_id}/play")
    link = north.page.locator("[data-seat='1'] code").inner_text()
    south = phones(f"{server.root}/", link.removeprefix(server.root))
    south.press("Sit down")
    north.tap(north.page.locator("[data-seat='0'] button"))
    seats, dealer = (north, south), dealer_of(game_id)
    for phone in seats:
        phone.page.wait_for_selector(".rack")
    traffic = [Traffic(phone) for phone in seats]
    for phone in seats:
        phone.page.reload()
    may_know, withheld = [set(), set()], 0
    while not dealer.finished:
        for seat, phone in enumerate(seats):
            own, other = ([tile.text for tile in dealer.rack_of(s)] for s in (seat, 1 - seat))
            expect(phone.page.locator("#panel .rack .key")).to_have_count(len(own))
            assert sorted(rack_shown(phone)) == sorted(own)
            on_board = " ".join(by_name(dealer.position.tiles).values())
            may_know[seat] |= cards_in(f"{' '.join(own)} {on_board}")
            sent = traffic[seat].since_last_asked()
            assert cards_in(" ".join(own)) <= cards_in(sent) <= may_know[seat]
            assert dealer.seed not in sent
            withheld += len(set(other) - may_know[seat])
        verdict = take_turn(seats[dealer.seat], dealer)
        for phone in seats:
            phone.wait_for_turn(verdict.number)
    assert withheld > 100
    assert actions(game_id) == [str(verdict.turn.action) for verdict in dealer.judge.verdicts]
    assert stored(game_id).result.by_rules == dealer.final
    says(south, "wins by", "#outcome")
    south.press("Review")
    expect(south.page.locator("#turns .row")).to_have_count(len(dealer.judge.verdicts))


def test_a_bot_is_played_with_a_hint_and_the_game_goes_on_in_the_terminal(server, phones, run):
    phone = phones(server.link)
    phone.press("Play")
    phone.page.fill("[name=seat-0]", "North=East")
    phone.tap(phone.page.locator("[data-name=greedy]"))
    phone.page.select_option("[name=board]", "standard")
    phone.page.get_by_text("House rules").tap()
    phone.page.get_by_label("Free swap").check()
    phone.press("Start")
    phone.press("Box: 39")
    expect(phone.page.locator("dialog .unseen .tile")).to_have_count(46)
    phone.press("Close")
    phone.press("How to play")
    expect(phone.page.get_by_role("img", name="joker as king of clubs")).to_be_visible()
    expect(phone.page.locator(".board .tile")).to_have_count(11)
    phone.press("Back to the game")
    phone.press("Hint")
    best = phone.page.locator("dialog .option").first
    says(phone, re.compile(r"Lay .* on H8.* points\.|Swap .*\."), "dialog")
    assert not re.search("margin|±", phone.page.locator("dialog").text_content())
    phone.pause(DOUBLE_TAP)
    phone.tap(best)
    phone.page.locator("#confirm:enabled, dialog .rack").wait_for()
    if phone.page.locator("dialog").count():
        phone.answer("Swap these")
    else:
        phone.page.tap("#confirm")
    phone.wait_for_turn(2)
    game = stored("last")
    assert game.heading.players == ("North=East", "greedy")
    # The stored game is read as an onlooker sees it, so the hint's advice is hidden.
    assert [e.advice for e in game.events if e.type == "hint-given"] == [""]
    says(phone, "hint", "#sheet")
    run("play", "last", typed="swap all\n")
    phone.wait_for_turn(4)
    assert sorted(rack_shown(phone)) == sorted(t.text for t in dealer_of(game.id).rack_of(0))


def test_a_rack_is_sorted_and_its_tiles_are_tapped_or_dragged_to_the_board(server, phones, deal):
    game_id = deal("North,random")
    laptop = {"viewport": {"width": 1200, "height": 800}, "has_touch": False, "is_mobile": False}
    phone = phones(server.link, f"/games/{game_id}/play", **laptop)
    phone.page.get_by_role("button", name="Sit here").click()
    page = phone.page
    page.get_by_text("Sort by rank").click()
    by_rank = rack_shown(phone)
    ranks = [RANKS.index(tile[:-1]) for tile in by_rank if tile != "*"]
    assert ranks == sorted(ranks)
    keys = page.locator(".rack .key")
    keys.nth(0).drag_to(keys.nth(2))
    assert rack_shown(phone) == [*by_rank[1:3], by_rank[0], *by_rank[3:]]
    keys.nth(0).drag_to(phone.square("H8"))
    expect(phone.square("H8")).to_have_attribute("data-tile", by_rank[1])
    page.get_by_role("button", name="Clear").click()
    keys.nth(1).click()
    phone.square("A1").click()
    expect(phone.square("A1")).to_have_attribute("data-tile", by_rank[2])
    says(phone, "The first play must cover the centre", "#panel")
    page.reload()
    expect(page.locator("#confirm")).to_be_disabled()
    assert tiles_shown(phone) == [["A1", by_rank[2]]]
    assert rack_shown(phone) == [by_rank[1], by_rank[0], *by_rank[3:]]

    page.get_by_role("button", name="Clear").click()
    first = by_rank[0]
    odd, last = [t for t in by_rank if t != "*" and t[0] != first[0] and t[-1] != first[-1]][:2]
    laid = [["H8", first], ["I8", odd], ["J8", last]]
    words = ("needs three tiles", "makes no run or meld with what lies beside it", "H8-J8")
    for (square, tile), said in zip(laid, words, strict=True):
        phone.pause(DOUBLE_TAP)
        page.locator(f'.rack [data-tile="{tile}"]').click()
        phone.square(square).click()
        says(phone, said, "#panel .status")
    assert tiles_shown(phone) == laid


def test_a_seat_is_held_by_one_phone_whose_link_works_once(server, keeper, deal):
    game_id = deal()
    secret = keeper.get(f"/api/games/{game_id}/seats").json()["seats"][1]["secret"]
    own, other = f"/api/seats/{game_id}/1", f"/api/seats/{game_id}/0"
    with client_of(server, "") as south, client_of(server, "") as late:
        # A chat program fetches a link to preview it, which must not use the link up.
        assert south.get(f"/seat/{secret}").status_code == 200
        asked = keyed()
        for _ in ("the reply is lost", "it is asked for again"):
            south.cookies.clear()
            assert south.post(f"/api/invitations/{secret}", json=asked).status_code == 200
        assert late.post(f"/api/invitations/{secret}", json=keyed()).status_code == 403
        assert late.get(f"/seat/{secret}").status_code == 403
        assert south.get(f"/seat/{secret}").headers["location"] == f"/games/{game_id}/seats/1"
        assert len(south.get(own).json()["own"]["rack"]) == 7
        for client, path in ((keeper, own), (south, other), (late, own)):
            for method, end in (("GET", ""), ("GET", "/live"), ("POST", "/hints")):
                assert client.request(method, path + end, json={}).status_code == 403
        assert south.get(f"/api/games/{game_id}/seats").status_code == 403
        assert south.post(f"/api/games/{game_id}/seats/0/free", json={}).status_code == 403
        hint = keeper.post(f"{sit(keeper, game_id, 0)}/hints", json={}).json()["id"]
        for path in (f"{own}/hints", f"/api/reviews/{game_id}/evaluations", "/api/searches"):
            assert "result" not in finished(south, f"{path}/{hint}")
        assert "result" in finished(keeper, f"{other}/hints/{hint}")
        assert "result" not in finished(south, f"/api/reviews/{game_id}/evaluations/{hint}")
        with south.stream("GET", f"{own}/live") as following:
            keeper.post(f"/api/games/{game_id}/seats/1/free", json={})
            assert sum(line == "event: game" for line in following.iter_lines()) <= 1
        assert south.get(own).json()["code"] == "no-seat" and south.get("/").status_code == 403
        assert south.post(f"/api/invitations/{secret}", json=asked).status_code == 403


def test_a_turn_is_stored_once_and_a_wrong_one_is_refused_in_words(keeper, deal):
    game_id = deal("North,South", "--rules", "free-swap")
    north, south = sit(keeper, game_id, 0), sit(keeper, game_id, 1)
    game = keeper.get(north).json()

    def move(path, **change):
        return keeper.post(f"{path}/changes", json={"receipt": game["receipt"], "change": change})

    held = game["own"]["rack"][0]
    assert move(south, swapped=[held]).json()["error"] == "It is North's turn, not yours."
    assert "centre" in move(north, tiles=[["A1", held]]).json()["error"]
    assert move(north, swapped=["all"]).status_code == 400
    assert [move(north, swapped=[held]).json()["is_repeat"] for _ in range(2)] == [False, True]
    assert actions(game_id) == ["swap 1"]


def test_a_phone_is_asked_before_it_sits_and_told_of_any_other_in_its_seat(
    server, keeper, phones, deal
):
    game_id = deal("North,random")
    seats = f"/api/games/{game_id}/seats"
    phone = phones(server.link, f"/games/{game_id}/play")
    says(phone, "Are you North?", "#seats")
    assert keeper.get(seats).json()["seats"][0]["secret"]
    phone.press("Sit here")
    says(phone, "You have a play, so you may not swap.", "#panel")
    expect(phone.page.get_by_role("button", name="Swap")).to_be_disabled()
    keeper.post(f"{seats}/0/free", json={})
    says(phone, "Someone has freed it", "#panel")
    assert rack_shown(phone) == []
    sit(keeper, game_id, 0)
    phone.pause(RETRY)
    says(phone, "Another phone holds this seat now", "#panel")
    keeper.post(f"{seats}/0/free", json={})
    phone.press("Take a seat")
    phone.press("Sit here")
    says(phone, "Another phone held your seat until", "#panel")
    expect(phone.page.locator("#notice")).to_be_empty()
    phone.press("OK")
    phone.page.reload()
    says(phone, "Your turn", "#panel")
    expect(phone.page.locator(".seat-warning")).to_have_count(0)


def test_only_the_phone_that_starts_a_game_against_bots_is_seated_at_once(server, keeper):
    asked = keyed(players=["North", "random"])
    for _ in ("the reply is lost", "it is asked for again"):
        keeper.cookies.delete(f"ginnykub-seat-{server.port}")
        game_id = keeper.post("/api/deals", json=asked).json()["id"]
    own, free = f"/api/seats/{game_id}/0", f"/api/games/{game_id}/seats/0/free"
    assert keeper.get(own).status_code == 200
    keeper.post(free, json={})
    keeper.post("/api/deals", json=asked)
    assert keeper.get(own).status_code == 403
    # A phone that comes back to its own seat is not taken for another.
    assert keeper.get(sit(keeper, game_id, 0)).json()["own"]["held_by_another_until"] is None
    keeper.post(free, json={})
    with client_of(server) as other:
        assert other.get(sit(other, game_id, 0)).json()["own"]["held_by_another_until"]
    for_two = keeper.post("/api/deals", json=keyed(players=["North", "South"])).json()["id"]
    assert keeper.get(f"/api/seats/{for_two}/0").status_code == 403


def test_a_finished_game_offers_only_the_undo_and_the_redo_that_it_accepts(keeper, deal):
    game_id = deal()
    steps = (
        ({"do": "stop"}, []),
        ({"do": "note", "text": "A short game"}, ["undo"]),
        ({"do": "note", "text": "A lost one"}, ["undo"]),
        ({"do": "undo"}, ["undo", "redo"]),
        ({"do": "undo"}, ["redo"]),
        ({"do": "redo"}, ["undo", "redo"]),
        ({"do": "redo"}, ["undo"]),
    )
    for step, offered in steps:
        change(keeper, game_id, **step).raise_for_status()
        page = keeper.get(f"/games/{game_id}/more").text
        assert re.findall('data-step="(undo|redo)"', page) == offered


def test_the_player_and_date_of_a_dealt_game_can_be_corrected(server, phones, deal):
    game_id = deal("Nrth,greedy")
    phone = phones(server.link, f"/games/{game_id}/more")
    expect(phone.page.locator("[name=board]")).to_have_count(0)
    phone.page.get_by_label("Player 1").fill("North")
    phone.page.get_by_label("Date").fill("2026-01-02")
    phone.press("See what would change")
    says(phone, "Date now 2026-01-02.", "dialog")
    phone.answer("Save")
    phone.answer("Nrth")
    says(phone, "Nrth was renamed North", "#history")
    assert stored(game_id).heading.players == ("North", "greedy")


def test_a_bot_in_a_file_is_never_run_by_the_server(keeper, deal, tmp_path):
    (tmp_path / "own.py").write_text("class Own:\n    def choose(self, view): return 'pass'")
    path = sit(keeper, deal("North,own.py:Own"), 0)
    assert "go on in the terminal" in keeper.get(path).json()["own"]["waiting"]
    bots_alone = keeper.post("/api/deals", json=keyed(players=["greedy", "random"]))
    assert bots_alone.json()["error"] == "Put your own name in one of the seats."


def test_a_phone_that_is_passed_round_shows_no_rack_until_it_is_asked(server, phones, deal):
    game_id = deal("North,South", "--rules", "free-swap")
    phone = phones(server.link, f"/games/{game_id}/play")
    for seat in (0, 1):
        phone.tap(phone.page.locator(f"[data-seat='{seat}']").get_by_text("Sit here"))
    for seat, player in ((0, "North"), (1, "South"), (0, "North")):
        says(phone, f"Pass the phone to {player}", "#panel")
        assert rack_shown(phone) == []
        phone.pause(DOUBLE_TAP)
        phone.press("Show my tiles")
        assert sorted(rack_shown(phone)) == sorted(t.text for t in dealer_of(game_id).rack_of(seat))
        phone.pause(DOUBLE_TAP)
        phone.press("Swap")
        phone.answer("Swap all")
        phone.page.wait_for_url(f"**/seats/{1 - seat}")


def test_a_swap_that_was_chosen_for_an_earlier_turn_is_not_made(server, phones, deal, run):
    game_id = deal("North,random", "--rules", "free-swap")
    phone = phones(server.link, f"/games/{game_id}/play")
    phone.press("Sit here")
    phone.press("Swap")
    run("play", game_id, typed="swap all\n")
    phone.wait_for_turn(2)
    phone.answer("Swap all")
    says(phone, "taken meanwhile")
    assert len(actions(game_id)) == 2


def test_a_deal_or_a_fork_that_is_asked_for_twice_is_made_once(keeper, run):
    source = run("import", "-", "--json", typed=OPENED).json["games"][0]["id"]
    for path, body in (
        ("/api/deals", {"players": ["North", "greedy"]}),
        (f"/api/games/{source}/forks", {"number": 2, "bot": "greedy"}),
    ):
        first, other = keyed(**body), keyed(**body)
        ids = [keeper.post(path, json=each).json()["id"] for each in (first, first, other)]
        assert ids[0] == ids[1] != ids[2]
    assert "North (bot)" in text_of(keeper.get("/").text)
