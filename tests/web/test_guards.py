"""Which clients and requests the server accepts, tested with a real process on loopback."""

import base64
import re
import signal
import socket
import time

import pytest

from ginnykub.web.access_policy import AccessPolicy
from ginnykub.web.server import _routes
from ginnykub.web.state import ServerState
from tests.helpers import ROOT
from tests.web.helpers import OPENING, actions, change, client_of, keyed, new_game, play

# A POST to these routes changes no game, so a watcher may send one.
ADD_TO_NO_GAME = ("/api/drafts/", "/api/reviews/")
# A watcher may also add their own racks, within the limits that test_own_racks.py checks.
OPEN_TO_WATCHERS = (*ADD_TO_NO_GAME, "/api/racks/")


def every_route(app, game_id):
    """Yield the method and path of every route, with `game_id` filled in.

    The routes come from the server itself, so that a new one cannot be missed.
    """
    paths = _routes(ServerState(app, AccessPolicy(0)), print).openapi()["paths"]
    assert len(paths) > 20
    paths = {path: methods for path, methods in paths.items() if not path.startswith("/static/")}
    for path, methods in paths.items():
        filled = re.sub(r"{\w+}", "1", path.replace("{game_id}", game_id))
        yield from ((method.upper(), filled) for method in methods)


def test_by_default_it_listens_on_loopback_alone_and_ends_quietly(own_server):
    server = own_server(share=False)
    assert server.link == f"http://127.0.0.1:{server.port}/"
    with pytest.raises(ConnectionRefusedError):
        socket.create_connection(("127.0.0.2", server.port), timeout=5)
    with client_of(server) as client:
        game_id = new_game(client)
        for name, status in (("localhost", 200), ("table.test", 403), ("10.0.0.1", 403)):
            assert client.get("/", headers={"Host": f"{name}:{server.port}"}).status_code == status
        with client.stream("GET", f"/api/games/{game_id}/live") as following:
            lines = following.iter_lines()
            assert next(lines) == "event: game"
            server.process.send_signal(signal.SIGINT)
            assert server.process.wait(20) == 130


def test_a_port_in_use_and_a_name_without_sharing_are_explained(server, run):
    assert "--port" in run("serve", "--port", server.port, "--no-open", status=2).err
    assert "--share" in run("serve", "--host-name", "table.test", status=2).err


def test_a_stranger_gets_nothing_and_a_watcher_changes_nothing(server, keeper, app):
    game_id = new_game(keeper)
    with client_of(server, "") as stranger, client_of(server, server.watch_link) as watcher:
        for method, path in every_route(app, game_id):
            assert stranger.request(method, path, json=keyed()).status_code == 403, path
            if method == "POST" and not path.startswith(OPEN_TO_WATCHERS):
                assert watcher.post(path, json=keyed()).json()["code"] in ("watching", "no-seat"), (
                    path
                )
        assert watcher.get(f"/games/{game_id}").status_code == 200
        assert watcher.get("/share/keeper.svg").status_code == 403
        assert server.link not in watcher.get("/share").text
        assert server.link in keeper.get("/share").text
        assert stranger.get(f"/static/%2e%2e/api/games/{game_id}").status_code == 404


def test_the_secret_leaves_the_address_for_a_cookie_that_scripts_cannot_read(server):
    with client_of(server, "") as client:
        answer = client.get(server.link.removeprefix(server.root))
    assert answer.headers["location"] == "/"
    assert re.search(r"HttpOnly.*SameSite=lax", answer.headers["set-cookie"])
    assert len(server.link.rpartition("/")[2]) >= 22


def test_only_a_browser_with_an_old_secret_is_told_of_a_restart(server):
    with client_of(server, "") as client:
        another_browser = client.get("/").text
        client.cookies[f"ginnykub-{server.port}"] = "old"
        assert "started again" in client.get("/").text
    assert "started again" not in another_browser and "browser of its own" in another_browser


@pytest.mark.parametrize(
    ("header", "value"),
    [
        ("Host", "elsewhere.test:{port}"),
        ("Host", "table.test.elsewhere.test:{port}"),
        ("Host", "table.test:1"),
        ("Origin", "http://elsewhere.test"),
        ("Origin", "http://table.test:1"),
        ("Origin", "null"),
    ],
)
def test_another_host_or_origin_is_refused_on_every_route(server, keeper, app, header, value):
    headers = {header: value.format(port=server.port)}
    for method, path in [*every_route(app, "last"), ("GET", "/static/site.css")]:
        assert keeper.request(method, path, headers=headers, json={}).status_code == 403, path


@pytest.mark.parametrize("path", ["/", "/nowhere", "/api/games/none", "/static/dom.js"])
def test_every_answer_has_a_strict_policy(keeper, path):
    policy = keeper.get(path).headers["content-security-policy"]
    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|\*|http", policy)


def test_a_body_must_be_json_of_a_stated_and_modest_length(keeper):
    as_json = {"Content-Type": "application/json"}
    assert keeper.post("/api/games", content=b" " * 70_000, headers=as_json).status_code == 413
    assert keeper.post("/api/imports", content=b" " * 3 * 2**20, headers=as_json).status_code == 413
    assert keeper.post("/api/games", content=iter([b"{}"]), headers=as_json).status_code == 411
    assert keeper.post("/api/games", data={"players": "North"}).status_code == 415
    for body in (b"{", b"[]", b"\xff", b"[" * 50_000, b'{"key": "\\ud800", "players": 3}'):
        assert keeper.post("/api/games", content=body, headers=as_json).status_code == 400


@pytest.mark.parametrize(
    "entry",
    [
        {"tiles": []},
        {"tiles": [["Z99", "5H"]]},
        {"tiles": [["H8", "11H"]]},
        {"tiles": [["H8", "*"]]},
        {"tiles": OPENING, "seat": 2},
        {"tiles": OPENING, "score": 10**20},
        {"tiles": OPENING, "rack": ["5H"] * 13},
        {"kind": "unknown"},
    ],
)
def test_a_turn_that_makes_no_sense_is_refused_in_words(keeper, entry):
    game_id = new_game(keeper)
    answer = change(keeper, game_id, do="turn", entry=entry)
    assert (answer.status_code, actions(game_id)) == (400, [])
    assert answer.json()["error"].endswith(".")


def test_no_request_names_a_file_or_loads_a_bot(keeper, tmp_path):
    board, flag_file = tmp_path / "board.txt", tmp_path / "loaded"
    board.write_text("....S\n.....\n..C..\n.....\n.....\n")
    (tmp_path / "bot.py").write_text(f"open({str(flag_file)!r}, 'w')")
    record = str(ROOT / "replays" / "friday.txt")
    assert keeper.get("/try", params={"game": record}).status_code == 404
    assert keeper.get("/boards/edit", params={"name": str(board)}).status_code == 400
    named = {"key": "k", "players": ["North", "South"], "board": str(board)}
    assert keeper.post("/api/games", json=named).status_code == 400
    sheet = base64.b64encode(f"Board: {board}\nNorth ? = 3\nSouth ? = 4".encode()).decode()
    assert keeper.post("/api/imports", json={"name": record, "data": sheet}).status_code == 400
    colours = [["plain"] * 5] * 4 + [["centre"] + ["plain"] * 4]
    assert keeper.post("/api/boards", json={"name": "../x", "colours": colours}).status_code == 400
    keeper.post("/api/games", json={"key": "k", "players": ["North", f"{tmp_path}/bot.py:Bot"]})
    keeper.post("/api/deals", json=keyed(players=["North", f"South={tmp_path}/bot.py:Bot"]))
    keeper.post("/api/games/last/forks", json=keyed(number=1, bot=f"{tmp_path}/bot.py:Bot"))
    assert not flag_file.exists()
    assert "No game fits" in keeper.get("/", params={"find": "' OR 1=1; --"}).text


def test_a_game_that_is_being_dealt_shows_no_rack(keeper, run):
    table = ("--players", "North,South", "--rules", "free-swap", "--name", "Dealt")
    run("play", *table, typed="swap all\n")
    game = keeper.get("/api/games/Dealt").json()
    assert game["kind"] == "dealt" and [
        (turn["rack"], turn["action"]) for turn in game["turns"]
    ] == [([], "swap 8")]
    assert keeper.get("/api/games/Dealt/export?format=jsonl").status_code == 400
    assert play(keeper, game["id"]).status_code == 400


def test_only_a_few_searches_may_wait(keeper):
    path = f"/api/games/{new_game(keeper)}/reconstructions"
    answers = [keeper.post(path, json={"tiles": OPENING}) for _ in range(8)]
    assert [answer.status_code for answer in answers[:4]] == [200] * 4
    assert "queue-full" in [answer.json().get("code") for answer in answers]
    last = [answer.json()["id"] for answer in answers if answer.is_success][-1]
    while "doing" in keeper.get(f"/api/searches/{last}").json():
        time.sleep(0.2)
