import json
import os
from typing import NamedTuple

import pytest
from ginnykub_cli import main as cli
from ginnykub_cli.show import output
from hypothesis import HealthCheck, Phase, settings

from benchmarks.phones import chromium
from ginnykub.app import App
from ginnykub.archive.log.store import Log

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    phases=[Phase.explicit, Phase.generate],  # a seed has no smaller form to shrink to
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def own_folder(tmp_path, monkeypatch):
    """No test sees the user's games, boards or defaults."""
    monkeypatch.setenv("GINNYKUB_HOME", str(tmp_path / "home"))
    monkeypatch.setenv("GINNYKUB_DB", str(tmp_path / "games.duckdb"))
    for name in ("FORCE_COLOR", "NO_COLOR", "COLUMNS", "GITHUB_ACTIONS"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.chdir(tmp_path)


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
    status: int
    out: str
    err: str

    @property
    def json(self):
        return json.loads(self.out)


@pytest.fixture
def run(capsys, monkeypatch, tmp_path):
    """Runs a command in this process, and checks its exit status unless that is None."""

    def run(*words, status=0, typed=""):
        (tmp_path / ".typed").write_text(typed, encoding="utf-8")
        monkeypatch.setattr("sys.argv", ["ginnykub", *map(str, words)])
        monkeypatch.setenv("GINNYKUB_DB", os.environ["GINNYKUB_DB"])  # a --db must not linger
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
