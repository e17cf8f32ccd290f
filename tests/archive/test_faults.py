"""Real processes, and what can go wrong with a file."""

import os
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import duckdb
import pytest

from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.instances import STORAGE_VERSION
from ginnykub.archive.verification import verify_all
from ginnykub.game.hash_chain import EventRow, hash_of
from tests.helpers import CASES, OPENED, PROGRAM, ROOT, SLIP, read, stored

RECORD = CASES / "games/two-a.txt"
unix_only = pytest.mark.skipif(os.name != "posix", reason="sets Unix limits and permissions")


def command(*words, **options):
    return subprocess.run([*PROGRAM, *map(str, words)], capture_output=True, text=True, **options)


def test_kills_at_random_moments_lose_nothing():
    soak = [sys.executable, ROOT / "benchmarks/soak.py", "--kills", "4"]
    assert "Nothing was lost" in subprocess.check_output(soak, text=True)


def test_eight_writers_and_readers_at_once_never_fork_a_game(log):
    game = stored(log, read(SLIP))
    jobs = [("note", game.id, f"note {number}") for number in range(6)]
    jobs += [("sql", "SELECT count(*) FROM turns"), ("verify",), ("replay", game.id)]
    jobs += [("import", path) for path in sorted(CASES.glob("games/two-?.txt"))]
    jobs.sort(key=lambda job: hash(str(job)))
    with ThreadPoolExecutor(8) as pool:
        ends = list(pool.map(lambda job: command(*job), jobs))
    assert all(end.returncode == 0 or "has moved on" in end.stderr for end in ends), ends
    kept = {
        job[2]
        for job, end in zip(jobs, ends, strict=True)
        if job[0] == "note" and not end.returncode
    }
    assert set(log.game(game.id).heading.notes) == kept != set()
    assert [result.ok for result in verify_all(log)] == [True] * 4


def test_a_locked_file_is_waited_for_and_then_its_holder_is_named(log):
    stored(log, read(SLIP))
    with duckdb.connect(log.path):
        waiting = subprocess.Popen([*PROGRAM, "games"], stdout=subprocess.PIPE, text=True)
        end = command("games", env=os.environ | {"GINNYKUB_WAIT": "0.2"})
        with pytest.raises(subprocess.TimeoutExpired):
            waiting.wait(0.5)
    assert (end.returncode, f"PID {os.getpid()}" in end.stderr) == (2, True)
    assert "Friday" in waiting.communicate()[0]


def spoil(path, kind):
    if kind == "text":
        path.write_text("a,b\n1,2\n")
    elif kind == "sqlite":
        path.unlink()
        sqlite3.connect(path).execute("CREATE TABLE t (x)").connection.close()
    elif kind in ("another database", "newer"):
        with duckdb.connect(path) as connection:
            connection.execute(
                "UPDATE ginnykub SET format = 2" if kind == "newer" else "DROP TABLE ginnykub"
            )
    else:
        data = path.read_bytes()
        path.write_bytes(
            data[:13_000] if kind == "cut" else data[:12_288] + b"x" * (len(data) - 12_288)
        )


@pytest.mark.parametrize(
    ("kind", "words"),
    [
        ("text", "not a Ginnykub database"),
        ("sqlite", "not a Ginnykub database"),
        ("another database", "not a Ginnykub database"),
        ("newer", "newer release"),
        ("cut", "damaged"),
        ("overwritten", "damaged"),
    ],
)
def test_a_file_that_cannot_be_used_is_left_untouched(log, run, kind, words):
    stored(log, read(SLIP))
    spoil(log.path, kind)
    before = log.path.read_bytes()
    for words_typed in (["import", RECORD], ["audit", "last"], ["sql", "SELECT 1"]):
        assert words in run(*words_typed, status=2).err
    assert log.path.read_bytes() == before


def test_an_event_from_a_newer_release_is_named(log, run):
    game = read(SLIP)
    fields = (game.id, 6, "clock-stopped", 1, "{}")
    log.store(
        [
            prepare_to_store(game)._replace(
                rows=[*game.rows, EventRow(*fields, hash_of(game.receipt, *fields))]
            )
        ]
    )
    assert "newer release" in run("audit", "last", status=2).err


@unix_only
def test_a_full_disk_loses_nothing(log):
    import resource

    stored(log, read(OPENED))
    end = command(
        "import", RECORD, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (999, 999))
    )
    assert (end.returncode, "disk is full" in end.stderr) == (2, True), end.stderr
    assert [result.ok for result in verify_all(log)] == [True]


@unix_only
def test_a_read_only_folder_can_be_read_and_says_why_it_cannot_be_written(log, tmp_path):
    stored(log, read(SLIP))
    log.path.chmod(0o444)
    tmp_path.chmod(0o555)
    # Root ignores permissions unless it gives up the capability to.
    plain = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    try:
        reading, writing = (
            subprocess.run([*plain, *PROGRAM, *words], capture_output=True, text=True)
            for words in (["replay", "last"], ["import", RECORD])
        )
    finally:
        tmp_path.chmod(0o755)
    assert (reading.returncode, writing.returncode, "not writable" in writing.stderr) == (
        0,
        2,
        True,
    )


def test_the_storage_version_is_pinned(log):
    stored(log, read(SLIP))
    with duckdb.connect(log.path, read_only=True) as connection:
        (tags,) = connection.sql(
            "SELECT tags FROM duckdb_databases() WHERE NOT internal"
        ).fetchall()[0]
    assert tags["storage_version"].startswith(STORAGE_VERSION)


def test_a_backup_restores_receipts_aliases_and_a_game_under_way(run):
    run("import", RECORD)
    run("alias", "Nord", "North")
    before = run("play", "--players", "North,South", "--seed", 1, typed="quit").out
    run("backup", "copy.jsonl.gz")
    run("import", "copy.jsonl.gz", "--db", "new")
    for words in (["verify", "--json"], ["alias", "--json"]):
        assert run(*words, "--db", "new").json == run(*words).json
    assert run("play", "last", "--db", "new", typed="quit").out == before
    Path("cut.gz").write_bytes(Path("copy.jsonl.gz").read_bytes()[:-20])
    assert "cut short" in run("import", "cut.gz", "--db", "third", status=2).err


def test_no_output_overwrites_a_database(log, run):
    stored(log, read(SLIP))
    assert "is a database" in run("export", "last", "-o", log.path, status=2).err
    assert len(log.games()) == 1
