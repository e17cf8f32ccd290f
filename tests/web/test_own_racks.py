"""Players who keep their own racks on their phones during a table game."""

import re
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect

from ginnykub.analysis.situations import decision_of, situations
from ginnykub.game.auditor import audit_of
from ginnykub.records.formats.export import as_record
from ginnykub.rules.position import by_name
from ginnykub.rules.scoring import rack_value
from ginnykub.rules.tiles import as_held, in_order, without
from tests.helpers import OPENED, whole_game
from tests.phones import DOUBLE_TAP
from tests.reviews import QUICK
from tests.web.helpers import change, client_of, new_game, play, says, stored
from tests.web.test_recording import pick

FIRST = ["5H", "6H", "7H", "2C", "9C", "KD", "3S", "JS"]
ADD = "Add my racks to the game"
SMALL = {"viewport": {"width": 360, "height": 640}}


def taps_of(tiles):
    return [{"kind": "drew", "tiles": [tile], "after": 0} for tile in tiles]


def stop(keeper, game_id):
    change(keeper, game_id, do="end", left=[None, None], final=[None, None], agreed=True)


def keep_rack(phone, player):
    phone.press("Keep my rack")
    says(phone, "saved only on this phone", "#panel")
    phone.press(player)
    says(phone, "Tap the", "#panel")


def tap_tiles(phone, tiles, where=".all-cards"):
    for tile in tiles:
        phone.pause(DOUBLE_TAP)
        phone.tap(
            phone.page.locator(
                f'#panel {where} [data-tile="{tile}"]:not([aria-pressed=true])'
            ).first
        )


def shows(phone, tiles):
    """Wait until the phone's row has exactly these tiles."""
    phone.page.wait_for_function(
        "tiles => [...document.querySelectorAll('#panel .rack .key')]"
        ".map(key => key.dataset.tile).sort().join() === tiles",
        arg=",".join(sorted(map(str, tiles))),
    )


def watch_traffic(phone):
    """Return a list that collects the body of every request, reply and live event of a phone."""
    seen, session = [], phone.page.context.new_cdp_session(phone.page)
    session.send("Network.enable")
    session.on("Network.eventSourceMessageReceived", lambda event: seen.append(event["data"]))
    phone.page.on("request", lambda request: seen.append(request.post_data or request.url))
    phone.page.on(
        "requestfinished", lambda request: "/static/" in request.url or seen.append(request)
    )
    return seen


def tiles_in(traffic):
    """Return every tile that is named in some traffic, and empty its list."""
    bodies = [each if isinstance(each, str) else each.response().text() for each in traffic[:]]
    del traffic[: len(bodies)]
    text = re.sub(r'"(layout|receipt|id)": ?"[^"]*"', "", " ".join(bodies))
    return set(re.findall(r"\b(?:10|[2-9AJQK])[CDHS]\b", text))


def as_tapped(record):
    """Return a record with its racks and swaps sorted, as a phone stores them."""
    turns = (
        turn._replace(
            rack=in_order(turn.rack), action=turn.action._replace(tiles=in_order(turn.action.tiles))
        )
        for turn in record.turns
    )
    return record._replace(turns=tuple(turns))


def comparable(audit):
    """Return each turn's decision, with a play given by its tiles and not by its notation."""
    for situation in situations(audit):
        verdict = situation.verdict
        turn = verdict.turn._replace(action=verdict.turn.action._replace(plays=()))
        yield decision_of(situation._replace(verdict=verdict._replace(turn=turn)))


def grades(review):
    return [(turn["grade"], turn["loss"]) for turn in review["turns"] if turn["rack_known"]]


def test_two_phones_keep_secret_racks_and_get_the_review_of_the_full_record(
    server, keeper, phones, run, tmp_path
):
    full, game_id = whole_game(), new_game(keeper)
    verdicts, path = full.audit.verdicts, f"/games/{game_id}"
    assert {"play", "swap"} <= {verdict.turn.action.kind for verdict in verdicts}
    both = [phones(link, **SMALL) for link in (server.link, server.watch_link)]
    traffic = [watch_traffic(phone) for phone in both]
    for phone, player in zip(both, full.heading.players, strict=True):
        phone.go(path)
        keep_rack(phone, player)
    kept, may_see, drawn = [(), ()], [set(), set()], [0, 0]
    for verdict in verdicts:
        seat, action = verdict.turn.seat, verdict.turn.action
        phone, receipt = both[seat], stored(game_id).receipt
        tap_tiles(phone, new := without(verdict.rack, kept[seat]))
        shows(phone, verdict.rack)
        drawn[seat] += len(new)
        may_see[seat] |= set(map(str, new))
        assert stored(game_id).receipt == receipt
        laid = by_name(verdict.new)
        play(keeper, game_id, list(laid.items()), kind=action.kind, seat=seat).raise_for_status()
        kept[seat] = without(verdict.rack, action.tiles or as_held(verdict.new.values()))
        if action.kind == "swap":
            says(phone, f"Which tiles did you swap in turn {verdict.number}?", "#panel")
            tap_tiles(phone, action.tiles if kept[seat] else (), ".rack")
            phone.press("Swapped" if kept[seat] else "All")
        shows(phone, kept[seat])
        for at, (own, bodies) in enumerate(zip(may_see, traffic, strict=True)):
            own |= {tile.lstrip("*") for tile in laid.values()}
            assert (seen := tiles_in(bodies)) <= own
            assert at != seat or seen >= set(map(str, new)) - {"*"}  # the watching does work
    assert all(phone.taps <= 2 * tiles for phone, tiles in zip(both, drawn, strict=True))
    assert not any(turn.rack or turn.action.tiles for turn in stored(game_id).record.turns)

    left = [list(map(str, rack)) for rack in full.record.ending.left]
    change(keeper, game_id, do="end", left=left, final=[None, None]).raise_for_status()
    for phone in both:
        says(phone, "Everyone can see your racks once they are added", "#panel")
    assert not any(turn.rack for turn in stored(game_id).record.turns)
    for seat, phone in enumerate(both):
        phone.press(ADD)
        own = sum(verdict.turn.seat == seat for verdict in verdicts)
        says(phone, f"{full.heading.players[seat]}'s whole rack is known in {own} of {own} turns")
    game = stored(game_id)
    assert list(comparable(game.audit)) == list(comparable(audit_of(as_tapped(full.record))))
    assert game.audit.findings == ()
    assert game.folded.tapped == {
        k for k, v in zip(game.folded.keys, verdicts, strict=True) if v.new
    }
    assert len({(e.by, e.step) for e in game.events if e.type == "turn-amended"}) == 2
    (record := tmp_path / "full.txt").write_text(as_record(full), encoding="utf-8")
    swap = next(verdict.number for verdict in verdicts[1:] if verdict.turn.action.tiles)
    ours, real = (
        run("analyze", g, "--turn", swap, *QUICK, "--json").json for g in (game_id, record)
    )
    assert grades(ours) == grades(real) != []


def test_a_slip_is_put_right_and_the_other_pages_offer_to_add_the_racks(server, keeper, phones):
    phone = phones(server.watch_link, f"/games/{(game_id := new_game(keeper))}", **SMALL)
    keep_rack(phone, "North")
    tap_tiles(phone, ["5H", "6H", "7D", "2C", "9C", "KD", "3S", "QS"])
    tap_tiles(phone, ["QS"], ".rack")
    phone.press("Remove")
    tap_tiles(phone, ["JS"])
    play(keeper, game_id)
    says(phone, "Which of these did you not have then?", "#panel")
    tap_tiles(phone, ["7D"], ".rack")
    phone.press("Remove")
    phone.page.reload()
    shows(phone, FIRST[3:])
    says(phone, "Tap the 2 tiles that you drew.", "#panel")
    phone.go("/boards")
    stop(keeper, game_id)
    for path in (f"/games/{game_id}", f"/games/{game_id}/review", "/"):
        phone.go(path)
        phone.press(ADD)
        says(phone, "Wait until the game is really over", "#panel")
    assert stored(game_id).record.turns[0].rack == ()
    phone.press(ADD)
    says(phone, "added to 1 turn. North's whole rack is known in 1 of 1 turns")
    assert sorted(map(str, stored(game_id).record.turns[0].rack)) == sorted(FIRST)
    left = [["2C", "9C", "KH", "3S", "JS", "AC", "4D"], None]
    change(keeper, game_id, do="end", left=left, final=[None, None], agreed=True)
    game = stored(game_id)
    assert (len(game.record.turns[0].rack), game.audit.findings) == (7, ())


def test_a_player_changes_seat_and_answers_questions_without_losing_taps(server, keeper, phones):
    phone = phones(server.watch_link, f"/games/{(game_id := new_game(keeper))}", **SMALL)
    keep_rack(phone, "South")
    tap_tiles(phone, ["5H", "6H", *FIRST[3:], "AC"])  # the opening draw, 7H, is forgotten
    play(keeper, game_id)
    shows(phone, [*FIRST[3:], "AC"])
    phone.press("About")
    phone.answer("Change player")
    phone.answer("North")
    says(phone, "Which of these did you not have then?", "#panel")
    tap_tiles(phone, ["4D"])
    says(phone, "You also hold", "#panel")
    tap_tiles(phone, ["AC"], ".rack")
    phone.pause(DOUBLE_TAP)
    phone.press("I drew this after the turn")
    shows(phone, [*FIRST[3:], "AC", "4D"])
    for _ in range(2):
        change(keeper, game_id, do="turn", entry={"kind": "swap"})
    phone.press("Not sure")
    phone.page.reload()
    says(phone, "Tap the 7 tiles that you drew.", "#panel")


def test_a_watcher_adds_a_remembered_tile_that_changes_no_finding(server, keeper, phones):
    play(keeper, game_id := new_game(keeper), rack=["2C"])

    def add(*tiles):
        body = {"receipt": stored(game_id).receipt, "number": 1, "tiles": tiles, "by": "South"}
        with client_of(server, server.watch_link) as watcher:
            return watcher.post(f"/api/racks/{game_id}/remembered", json=body).json()

    assert add("KD")["code"] == "not-ended"
    stop(keeper, game_id)
    assert add("KD", "KD")["code"] == "changes-audit"
    phone = phones(server.watch_link, f"/games/{game_id}#turn-1", **SMALL)
    phone.press("Add a tile to the rack")
    pick(phone, ["KD"])
    phone.answer("South")
    expect(phone.page.locator("#panel .status .tiles").last.locator(".tile")).to_have_count(2)
    game = stored(game_id)
    assert (str(game.record.turns[0].rack), game.events[-1].by) == ("(2C, KD)", "South")


def test_a_watcher_adds_racks_only_to_a_recent_game_that_has_ended(server, keeper, run):
    play(keeper, game_id := new_game(keeper))
    change(keeper, game_id, do="turn", entry={"kind": "swap"})
    bodies = [{"seat": 0, "taps": taps_of(FIRST)}, {"seat": 1, "taps": taps_of(["QC"])}]
    path = f"/api/racks/{game_id}"
    with client_of(server, server.watch_link) as watcher, ThreadPoolExecutor() as pool:
        assert watcher.post(path, json=bodies[0]).json()["code"] == "not-ended"
        stop(keeper, game_id)
        assert watcher.post(path, json={"seat": 2, "taps": []}).status_code == 400
        replies = pool.map(lambda body: watcher.post(path, json=body).json(), bodies * 2)
        counts = sorted((reply["added"], reply["whole"], reply["turns"]) for reply in replies)
        assert counts == [(0, 0, 1), (0, 1, 1), (1, 0, 1), (1, 1, 1)]
        assert sorted(event.by for event in stored(game_id).events[4:]) == ["North", "South"]
        old = "Date: 2020-01-01\n" + OPENED + "Ended: agreed\n"
        old_id = run("import", "-", "--new", "--json", typed=old).json["games"][0]["id"]
        assert watcher.post(f"/api/racks/{old_id}", json=bodies[0]).json()["code"] == "watching"
        assert keeper.post(f"/api/racks/{old_id}", json=bodies[0]).json()["added"] == 1


def test_a_remembered_tile_is_added_to_a_turn(server, keeper, phones):
    play(keeper, game_id := new_game(keeper), rack=["2C"])
    phone = phones(server.link, f"/games/{game_id}#turn-1", **SMALL)
    phone.press("Add a tile to the rack")
    pick(phone, ["KD"])
    phone.answer("Save")
    phone.answer("North")
    expect(phone.page.locator("#panel .status .tiles").last.locator(".tile")).to_have_count(2)
    game = stored(game_id)
    assert (str(game.record.turns[0].rack), game.folded.tapped) == ("(2C, KD)", {2})


def test_the_last_rack_that_follows_is_offered_and_stored_only_if_accepted(server, keeper, phones):
    full, game_id = whole_game(), new_game(keeper)
    for verdict in full.audit.verdicts:
        tiles, turn = list(by_name(verdict.new).items()), verdict.turn
        play(keeper, game_id, tiles, kind=turn.action.kind, seat=turn.seat)
    north, south = map(in_order, full.record.ending.left)
    phone = phones(server.link, f"/games/{game_id}#end", **SMALL)
    phone.press("North's last tiles")
    pick(phone, north)
    says(phone, "From the rest of the game", "#panel")
    phone.press("See the result")
    phone.answer("Save the result")
    phone.press("Last racks")
    assert stored(game_id).record.ending.left == (north, None)
    phone.page.get_by_label("What South's last rack is worth").fill("999")
    says(phone, f"That is worth {rack_value(south)}, not 999.", "#panel")
    phone.press("Use this as South's last rack")
    phone.press("See the result")
    phone.answer("Save the result")
    phone.answer("North")
    says(phone, "wins by", "#outcome")
    assert stored(game_id).record.ending.left == (north, south)
