import pytest

from ginnykub.engine.kernel import compiling


def tripled(number):
    return 3 * number


def flipped(data):
    """One bit of the machine code, or of the middle of an index."""
    at = data.index(b"ELF") + 80 if b"ELF" in data else len(data) // 2
    return data[:at] + bytes([data[at] ^ 1]) + data[at + 1 :]


def compiles():
    """Whether a new process would have to compile the function. Its answer must be right."""
    function = compiling.entry(tripled)
    assert function(14) == 42
    return not function.stats.cache_hits


@pytest.mark.parametrize("suffix", ["nbi", "nbc"])
@pytest.mark.parametrize(
    "damage",
    [lambda data: b"", lambda data: data[: len(data) // 2], lambda data: b"x" * 99, flipped],
    ids=["empty", "cut", "other", "flipped"],
)
def test_a_damaged_cache_is_compiled_again_and_mended(suffix, damage, tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "_folder", lambda: tmp_path)
    assert [compiles(), compiles()] == [True, False]
    (file,) = tmp_path.rglob(f"*.{suffix}")
    file.write_bytes(damage(file.read_bytes()))
    assert [compiles(), compiles()] == [True, False]


def test_a_cache_that_cannot_be_mended_costs_only_time(tmp_path, monkeypatch):
    monkeypatch.setattr(compiling, "_folder", lambda: tmp_path)
    compiles()
    (file,) = tmp_path.rglob("*.nbi")
    file.unlink()
    file.mkdir()
    assert compiles()
