"""Shortcuts for sending requests to a server, and for reading what a phone shows."""

import time
from contextlib import contextmanager
from secrets import token_hex

import httpx
from playwright.sync_api import expect

from ginnykub.archive.log.store import Log
from ginnykub.game.redealing import deal_again
from tests.phones import HOST

# The timeout in milliseconds. It is long because a busy machine starves the low-priority searches.
PATIENCE = 120_000
expect.set_options(timeout=PATIENCE)
OPENING = [["H8", "5H"], ["I8", "6H"], ["J8", "7H"]]


@contextmanager
def client_of(server, link=None):
    """Yield an HTTP client that has opened `link`, by default the scorekeeper's.

    An empty `link` gives a client that has not been let in.
    """
    link = server.link if link is None else link
    host = {"Host": f"{HOST}:{server.port}"} if HOST in server.root else {}
    root = f"http://127.0.0.1:{server.port}"
    with httpx.Client(base_url=root, headers=host, trust_env=False, timeout=30) as client:
        if "/join/" in link:
            assert client.get(link.removeprefix(server.root)).status_code == 303
        yield client


def keyed(**body):
    """Return a request body with a new key, by which the server recognises a repeated request."""
    return {"key": token_hex(), **body}


def new_game(client, players=("North", "South"), **more):
    body = keyed(players=players, board="standard") | more
    return client.post("/api/games", json=body).raise_for_status().json()["id"]


def change(client, game_id, receipt=None, by="West", **body):
    receipt = receipt or client.get(f"/api/games/{game_id}").json()["receipt"]
    request = {"receipt": receipt, "by": by, "change": body}
    return client.post(f"/api/games/{game_id}/changes", json=request)


def play(client, game_id, tiles=OPENING, receipt=None, **entry):
    return change(client, game_id, receipt, do="turn", entry={"tiles": tiles} | entry)


def stored(game_id):
    return Log().game(game_id)


def actions(game_id):
    return [str(turn.action) for turn in stored(game_id).record.turns]


def lay(phone, tiles=OPENING):
    for square, tile in tiles:
        phone.lay(square, tile)


def tiles_shown(phone, selector=""):
    """Return the [square, tile] pairs on the board, for squares that match the CSS selector."""
    cells = phone.page.locator(f'#board .square{selector}:not([data-tile=""])')
    return cells.evaluate_all("all => all.map(cell => [cell.dataset.square, cell.dataset.tile])")


def says(phone, text, where="#notice"):
    """Wait until the element that the selector `where` finds contains the text."""
    expect(phone.page.locator(where)).to_contain_text(text)


def sit(client, game_id, seat):
    """Take a free seat with the scorekeeper's client, and return the path of that seat's API."""
    secret = client.get(f"/api/games/{game_id}/seats").json()["seats"][seat]["secret"]
    client.post(f"/api/invitations/{secret}", json=keyed()).raise_for_status()
    return f"/api/seats/{game_id}/{seat}"


def dealer_of(game_id):
    """Return the dealer of a stored game, which knows every rack."""
    log = Log()
    game = log.rows_of(game_id).whole_game()
    return deal_again(game, log.seed_of(game))[0]


def rack_shown(phone):
    return phone.page.locator("#panel .rack .key").evaluate_all(
        "all => all.map(k => k.dataset.tile)"
    )


def finished(client, path):
    """Poll a background task until it has ended, and return the last answer."""
    while "doing" in (answer := client.get(path).json()):
        time.sleep(0.1)
    return answer
