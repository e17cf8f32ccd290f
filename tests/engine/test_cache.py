"""Cached machine code is shared by identical sources, and is compiled again if it is damaged."""

import errno
import os
import runpy
import subprocess
import sys
from pathlib import Path

import pytest

from ginnykub.engine.kernel.checked_cache import _digest_of_folder
from ginnykub.engine.kernel.compiling import entry, on_compiling

SOURCE = "def tripled(number):\n    return 3 * number\n"


@pytest.fixture(autouse=True)
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("GINNYKUB_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


def compiles(folder=".", source=SOURCE, answer=42):
    """Return whether a new process would have to compile the function, and check its answer."""
    Path(folder).mkdir(exist_ok=True)
    Path(folder, "sums.py").write_text(source)
    _digest_of_folder.cache_clear()  # A process reads each folder of sources only once.
    function = entry(runpy.run_path(f"{folder}/sums.py", run_name="__main__")["tripled"])
    notices = []
    with on_compiling(lambda: notices.append("compiling")):
        assert function(14) == answer
    return bool(notices)


def flipped(data):
    """Flip one bit of the machine code, or one in the middle of an index."""
    at = data.index(b"ELF") + 80 if b"ELF" in data else len(data) // 2
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: b"x" * 99, flipped],
    ids=["empty", "cut", "other", "flipped"],
)
def test_a_damaged_cache_is_compiled_again_and_repaired(suffix, damage, cache):
    assert [compiles(), compiles()] == [True, False]
    (file,) = cache.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_cache_that_cannot_be_repaired_costs_only_time(cache):
    compiles()
    (file,) = cache.rglob("*.nbi")
    file.unlink()
    file.mkdir()
    assert compiles()


def test_a_damaged_file_that_cannot_be_deleted_is_never_trusted(cache, monkeypatch):
    def refuse(*_, **__):
        raise PermissionError

    compiles()
    (file,) = cache.rglob("*.nbc")
    file.write_bytes(flipped(file.read_bytes()))
    monkeypatch.setattr(Path, "unlink", refuse)
    assert [compiles(), compiles()] == [True, True]


def test_a_cache_that_cannot_be_created_costs_only_time(cache):
    cache.touch()
    assert [compiles(), compiles()] == [True, True]


def test_a_full_disk_costs_only_time(monkeypatch):
    def fail(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as full:
        full.setattr(os, "replace", fail)
        assert compiles()
    assert [compiles(), compiles()] == [True, False]


def test_only_identical_sources_share_their_machine_code():
    assert [compiles("checkout"), compiles("installed")] == [True, False]
    assert compiles("installed", SOURCE.replace("3", "4"), answer=56)
    assert not compiles("checkout")


def test_several_processes_can_compile_at_once():
    Path("program.py").write_text(
        "import runpy\n"
        "from ginnykub.engine.kernel.compiling import entry\n"
        "print(entry(runpy.run_path('sums.py', run_name='__main__')['tripled'])(14))\n"
    )
    Path("sums.py").write_text(SOURCE)
    words = [sys.executable, "program.py"]
    started = [subprocess.Popen(words, stdout=subprocess.PIPE, text=True) for _ in range(3)]
    assert [process.communicate()[0] for process in started] == ["42\n"] * 3
    compiles()  # a race between them may have cost the cache, but it must not be lost for good
    assert not compiles()
