"""Starting and stopping the server on real computers. Those that run Windows are simulated."""

import io
import os
import signal
import socket

import pyte
import pytest
import segno
from ginnykub_cli.commands import serve as command

from ginnykub.web import access_policy, server as web_server
from ginnykub.web.access_policy import AccessPolicy
from tests.web.helpers import client_of, new_game

# Python runs this as it starts. It spoils the types of files, and every default event loop.
LIKE_WINDOWS = """
import asyncio, mimetypes, uvicorn

class Proactor(asyncio.SelectorEventLoop):
    def _accept_connection(self, factory, listener, *more):
        self._stop_serving(listener)

asyncio.new_event_loop = asyncio.events.new_event_loop = Proactor
uvicorn.Config.get_loop_factory = lambda config: Proactor
for extension in (".js", ".css", ".svg"):
    mimetypes.add_type("text/plain", extension)
"""


def test_windows_defaults_do_not_matter_and_a_second_ctrl_c_is_quiet(own_server, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(LIKE_WINDOWS)
    paths = filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")])
    server = own_server(share=False, env={"PYTHONPATH": os.pathsep.join(paths)})
    with client_of(server) as client:
        for file, kind in (
            ("dom.js", "text/javascript"),
            ("shared/theme.css", "text/css"),
            ("icon.svg", "image/svg+xml"),
        ):
            assert client.get(f"/static/{file}").headers["content-type"].startswith(kind)
        # A request that lacks its body keeps the server from stopping before the second press.
        with socket.create_connection(("127.0.0.1", server.port)) as slow:
            slow.sendall(
                f"POST /api/games HTTP/1.1\r\nHost: localhost:{server.port}\r\n"
                "Content-Type: application/json\r\nContent-Length: 2\r\n\r\n".encode()
            )
            with client.stream("GET", f"/api/games/{new_game(client)}/live") as following:
                server.process.send_signal(signal.SIGINT)
                following.read()
            server.process.send_signal(signal.SIGINT)
    assert server.process.wait(20) == 130
    assert server.process.stderr.read().splitlines()[1:] == []


def test_sharing_names_what_keeps_phones_out_and_the_other_addresses(run, monkeypatch):
    monkeypatch.setattr(access_policy, "_address_towards_the_router", lambda: ["10.8.0.2"])
    interfaces = ["127.0.0.1", "192.168.1.5", "10.8.0.2"]
    monkeypatch.setattr(access_policy, "_addresses_of_interfaces", lambda: interfaces)
    monkeypatch.setattr(web_server, "_listening", lambda *_: socket.socket())

    class OnlyAnnouncing:
        def __init__(self, state, announce):
            self.run = lambda _: announce(state.policy)

    monkeypatch.setattr(web_server, "_Server", OnlyAnnouncing)
    ran = run("serve", "--share", "--no-open")
    assert ran.out.startswith("http://10.8.0.2:")
    for words in ("firewall", "VPN", "Guest Wi-Fi", "addresses: 192.168.1.5.", "--host-name"):
        assert words in ran.err


def test_with_no_router_the_address_of_an_unplugged_adapter_comes_last(monkeypatch):
    monkeypatch.setattr(access_policy, "_address_towards_the_router", list)
    interfaces = ["169.254.7.7", "127.0.0.1", "192.168.137.1"]
    monkeypatch.setattr(access_policy, "_addresses_of_interfaces", lambda: interfaces)
    assert access_policy.own_addresses() == ["192.168.137.1", "169.254.7.7"]


def test_the_system_is_asked_for_its_interfaces():
    assert "127.0.0.1" in access_policy._addresses_of_interfaces()


@pytest.mark.parametrize("has_unicode", [True, False])
def test_the_code_is_black_on_white_whatever_the_terminals_colours(monkeypatch, has_unicode):
    for name, value in {"FORCE_COLOR": "1", "TERM": "xterm", "COLORTERM": "truecolor"}.items():
        monkeypatch.setenv(name, value)
    monkeypatch.setattr(command, "has_unicode", lambda: has_unicode)
    monkeypatch.setattr("sys.stderr", written := io.StringIO())
    command._show_links(policy := AccessPolicy(8747, "table.test", is_shared=True))
    screen = pyte.Screen(120, 70)
    pyte.Stream(screen).feed(written.getvalue().replace("\n", "\r\n"))
    wanted = segno.make(policy.link(), micro=False).matrix_iter(border=2)
    wanted = [["000000" if dark else "ffffff" for dark in row] for row in wanted]
    top = 1 + next(y for y, line in enumerate(screen.display) if "scans this code" in line)

    def colour(x, y):
        if not has_unicode:
            return screen.buffer[top + y][2 * x].bg
        cell = screen.buffer[top + y // 2][x]
        return cell.fg if cell.data in ("█▄" if y % 2 else "█▀") else cell.bg

    side = range(len(wanted))
    assert [[colour(x, y) for x in side] for y in side] == wanted
