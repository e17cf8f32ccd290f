"""The `--quick` option of pytest, which skips each test as soon as it does something slow.

No test is labelled as slow. The slow operations themselves are replaced by a skip, so a new test
is sorted correctly without anyone having to remember a label.
"""

import pytest

# What is slow, and the functions that all such work goes through.
SLOW = {
    "starts a process or a browser": (
        "subprocess.Popen.__init__",
        "multiprocessing.process.BaseProcess.start",
        "pexpect.spawn",
        "tests.phones.sync_playwright",
    ),
    # A thread is not slow in itself, but a skip that was raised in one would not stop the test.
    "starts a thread": ("threading.Thread.start",),
    "opens a database": ("duckdb.connect",),
    "uses the compiled kernel": ("numba.core.dispatcher.Dispatcher.compile",),
}


def pytest_addoption(parser):
    parser.addoption("--quick", action="store_true", help=f"skip a test that {' or '.join(SLOW)}")


@pytest.fixture(scope="session", autouse=True)
def skip_slow_work(pytestconfig):
    with pytest.MonkeyPatch.context() as patch:
        if pytestconfig.getoption("quick"):
            for reason, functions in SLOW.items():
                for function in functions:
                    patch.setattr(function, lambda *_, why=reason, **__: pytest.skip(f"it {why}"))
        yield
