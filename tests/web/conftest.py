"""Servers and phones for the tests. A server is slow to start, so most tests share one."""

import shutil

import pytest

from tests.phones import Phone, Server
from tests.web.helpers import PATIENCE, client_of


def start_shared_server(tmp_path_factory):
    """Yield a server with the variables that name its folder and archive, and then stop it."""
    home = tmp_path_factory.mktemp("served")
    env = {"GINNYKUB_HOME": str(home), "GINNYKUB_DB": str(home / "games.duckdb")}
    started = Server(env)
    yield started, env
    assert "Traceback" not in started.kill()


@pytest.fixture(scope="session")
def _usual_server(tmp_path_factory):
    yield from start_shared_server(tmp_path_factory)


@pytest.fixture(scope="session")
def _server_to_empty(tmp_path_factory):
    yield from start_shared_server(tmp_path_factory)


@pytest.fixture
def server(_usual_server, own_folder, monkeypatch):
    """Return a server that holds other tests' games too. Commands and `Log()` use its archive."""
    started, env = _usual_server
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    return started


@pytest.fixture
def empty_server(_server_to_empty, own_folder, monkeypatch):
    """Return a server that has no games, boards or settings. Commands and `Log()` use its archive.

    The next test deletes its folder, so a test must not leave a bot or a review running on it.
    """
    started, env = _server_to_empty
    shutil.rmtree(env["GINNYKUB_HOME"], ignore_errors=True)
    for name, value in env.items():
        monkeypatch.setenv(name, value)
    return started


@pytest.fixture
def own_server(own_folder):
    """Yield a function that starts a server on this test's archive, for tests that stop one."""
    started = []

    def start(**options):
        started.append(Server(**options))
        return started[-1]

    yield start
    assert [text for text in (each.kill() for each in started) if "Traceback" in text] == []


@pytest.fixture
def keeper(server):
    """Yield an HTTP client that has opened the scorekeeper's link of `server`."""
    with client_of(server) as client:
        yield client


@pytest.fixture
def phones(browser):
    """Yield a function that opens a phone.

    The test fails if a page has a script error, calls `alert`, breaks its content security policy
    or sends a request to another site.
    """
    opened, trouble = [], []

    def open_phone(link, path="/", **options):
        phone = Phone(browser, link, fake_clock=True, **options)
        page = phone.page
        page.set_default_timeout(PATIENCE)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("dialog", lambda dialog: (trouble.append("dialog"), dialog.dismiss()))
        page.on("request", lambda r: r.url.startswith(phone.root) or trouble.append(r.url))
        page.on("console", lambda said: "Security Policy" in said.text and trouble.append(said))
        opened.append(phone)
        phone.go(path)
        return phone

    yield open_phone
    for phone in opened:
        phone.page.context.close()
    assert trouble == []
