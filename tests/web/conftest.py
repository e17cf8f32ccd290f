import pytest

from benchmarks.phones import Phone, Server
from tests.web.helpers import PATIENCE, client_of


@pytest.fixture(scope="session")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("served")


@pytest.fixture(scope="session")
def running(home):
    started = Server({"GINNYKUB_HOME": str(home), "GINNYKUB_DB": str(home / "games.duckdb")})
    yield started
    assert "Traceback" not in started.kill()


@pytest.fixture
def server(running, home, own_folder, monkeypatch):
    """One that many tests share. Commands and `log` see its archive."""
    monkeypatch.setenv("GINNYKUB_HOME", str(home))
    monkeypatch.setenv("GINNYKUB_DB", str(home / "games.duckdb"))
    return running


@pytest.fixture
def own_server(own_folder):
    """Starts servers on this test's own archive."""
    started = []

    def start(**options):
        started.append(Server(**options))
        return started[-1]

    yield start
    assert [text for text in (each.kill() for each in started) if "Traceback" in text] == []


@pytest.fixture
def keeper(server):
    with client_of(server) as client:
        yield client


@pytest.fixture
def phones(browser):
    """Opens phones, and fails the test on a script's error, a dialog or a request elsewhere."""
    opened, trouble = [], []

    def open_phone(link, path="/", **options):
        phone = Phone(browser, link, **options)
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
