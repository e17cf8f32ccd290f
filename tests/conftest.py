"""Settings and fixtures that all the tests share."""

import contextlib
import json
import os
import signal
from typing import NamedTuple
from unittest import mock

import pytest
from ginnykub_cli import main as cli
from ginnykub_cli.show import output
from hypothesis import HealthCheck, Phase, settings

from ginnykub.app import App
from ginnykub.archive.log.store import Log
from tests.phones import chromium

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # Examples are seeds, which shrinking cannot simplify.
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
# A shell starts a background job with Ctrl-C ignored, and every process that a test starts would
# inherit that. Tests send Ctrl-C to their processes, so it must have its usual effect.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture(scope="session", autouse=True)
def outside_the_checkout(tmp_path_factory):
    """Start shared processes in an empty folder.

    In the checkout, `python -m ginnykub` would run the source there and not the installed package.
    """
    with contextlib.chdir(tmp_path_factory.mktemp("session")):
        yield


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """Run each test in an empty folder, away from the user's games, boards and defaults."""
    monkeypatch.setenv("GINNYKUB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GINNYKUB_DB", str(tmp_path / "games.duckdb"))
    for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)
    with mock.patch.dict(os.environ):  # Commands that run in this process may set variables.
        yield


@pytest.fixture
def log():
    return Log()


@pytest.fixture
def app():
    return App()


@pytest.fixture(scope="session")
def browser():
    with chromium() as started:
        yield started


class Ran(NamedTuple):
    """The exit status and the output of a command."""

    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Return a function that runs a ginnykub command in this process.

    That function gives the command `typed` as its standard input, and checks that it exits with
    `status` unless that is None.
    """

    def run(*words, status=0, typed=""):
        (tmp_path / ".typed").write_text(typed, encoding="utf-8")
        monkeypatch.setattr("sys.argv", ["ginnykub", *map(str, words)])
        output.console.cache_clear()
        with (
            (tmp_path / ".typed").open(encoding="utf-8") as stdin,
            pytest.raises(SystemExit) as end,
        ):
            monkeypatch.setattr("sys.stdin", stdin)
            cli.main()
        ran = Ran(end.value.code or 0, *capsys.readouterr())
        assert status in (None, ran.status), ran
        return ran

    return run
