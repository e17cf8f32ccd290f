"""Backups, outputs, odd names, and sharing the file within one program."""

import os
import subprocess
import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import duckdb
import pytest

from ginnykub.app import App
from ginnykub.archive.log import file_faults
from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.log.store import Log
from ginnykub.errors import BusyError, GinnykubError
from ginnykub.game.hash_chain import EventRow, hash_of
from tests.helpers import OPENED, PROGRAM, SLIP, read, stored

unix_only = pytest.mark.skipif(os.name != "posix", reason="uses Unix links, names and locks")


@pytest.mark.parametrize("db", ["mistyped.duckdb", "empty.duckdb"])
@pytest.mark.parametrize(
    "words", [["backup", "copy.jsonl"], ["verify"], ["rebuild"], ["export", "--all"]]
)
def test_a_missing_or_empty_archive_is_refused(run, db, words):
    Path("empty.duckdb").touch()
    Path("copy.jsonl").write_text("good")
    assert "There is no archive" in run(*words, "--db", db, status=2).err
    assert (Path("copy.jsonl").read_text(), Path("mistyped.duckdb").exists()) == ("good", False)


@pytest.mark.parametrize(
    "statement",
    [
        "DELETE FROM events; DELETE FROM catalogue",
        "DELETE FROM catalogue WHERE stamp = 1",
        "DELETE FROM events WHERE seq = 5",
    ],
)
def test_a_backup_that_lacks_games_does_not_replace_a_good_one(log, run, statement):
    stored(log, read(SLIP))
    stored(log, read(OPENED))
    run("backup", "copy.jsonl")
    good = Path("copy.jsonl").read_bytes()
    with duckdb.connect(log.path) as connection:
        connection.execute(statement)
    assert "last good copy" in run("backup", "copy.jsonl", status=2).err
    assert Path("copy.jsonl").read_bytes() == good


def test_a_game_from_a_newer_release_is_backed_up(log, run):
    game = read(SLIP)
    fields = (game.id, 6, "clock-stopped", 1, "{}")
    last = EventRow(*fields, hash_of(game.receipt, *fields))
    log.store([prepare_to_store(game)._replace(rows=[*game.rows, last])])
    ran = run("backup", "copy.jsonl", "--json")
    assert (ran.json["games"], "newer release" in ran.err) == (1, True)
    assert last.hash in Path("copy.jsonl").read_text()


@unix_only
@pytest.mark.parametrize("output", ["game.txt", "soft", "hard", "sub/../game.txt"])
@pytest.mark.parametrize(
    "words", [["export"], ["report", "--no-analysis"], ["report", "--turn", 1]]
)
def test_no_output_replaces_its_record(run, output, words):
    Path("game.txt").write_text(SLIP)
    Path("soft").symlink_to("game.txt")
    Path("hard").hardlink_to("game.txt")
    assert "left as it is" in run(*words, "game.txt", "-o", output, status=2).err
    assert Path("game.txt").read_text() == SLIP


@unix_only
def test_no_output_replaces_the_archive(log, run):
    stored(log, read(SLIP))
    Path("turns.parquet").symlink_to(log.path)
    for words in (
        ["export", "--all", "-o", "."],
        ["backup", "turns.parquet"],
        ["backup", "games.duckdb.wal"],
        ["report", "--league", "-o", "turns.parquet"],
    ):
        assert "left as it is" in run(*words, status=2).err
    run("verify")


@unix_only
@pytest.mark.parametrize(
    "name",
    [
        *(f"{name}.duckdb" for name in ("private", "derived", "main", "temp", "system", "memory")),
        *("archive.db", "information_schema.db", "games.csv", ":memory:", "md:x", "a?b.duckdb"),
        *("who?/games.duckdb", 'it\'s "{a}" [b]*#%20;é/games.duckdb', "already open/games.duckdb"),
    ],
)
def test_an_archive_may_have_any_name(name):
    app = App(Path(name), use_files=True)
    Log(Path(name)).store([prepare_to_store(read(OPENED))])
    assert app.archive.sql("SELECT count(*) FROM games").rows == [(1,)]
    assert [result.ok for result in app.archive.verify()] == [True]
    assert app.files.back_up(Path(name).with_name("copy.jsonl")).games == 1


def test_a_lock_is_recognised_in_the_language_of_windows(monkeypatch):
    said = {32: "Die Datei wird von einem anderen Prozess verwendet.", 33: "Ein Teil ist gesperrt."}
    monkeypatch.setattr(file_faults, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr("ctypes.FormatError", said.get, raising=False)
    path = Path("games.duckdb")
    locked, denied = (
        duckdb.IOException(f'IO Error: Cannot open file "{path}": {why}\r\n')
        for why in (said[32], "Zugriff verweigert")
    )
    assert file_faults.is_locked(locked, path) and not file_faults.is_locked(denied, path)
    assert isinstance(file_faults.explained(locked, path), BusyError)


def test_the_default_board_is_kept_if_another_default_cannot_be_saved(run, app, monkeypatch):
    run("board", "save", "boxed", "B...B/.Y.Y./..C../.Y.Y./B...B")
    run("board", "default", "boxed")
    monkeypatch.setattr("ginnykub.archive.settings.save_text", Mock(side_effect=OSError))
    with pytest.raises(OSError):
        app.boards.delete("boxed")
    saved = app.boards.saved()
    assert saved.default.board == "boxed" and "boxed" in saved.boards


def test_a_folder_does_not_name_the_fault(run):
    Path("quota, already open").mkdir()
    Path("quota, already open/x.duckdb").write_text("some text")
    ran = run("games", "--db", "quota, already open/x.duckdb", status=2)
    assert "not a Ginnykub database" in ran.err


@unix_only
@pytest.mark.parametrize("spelling", ["games.duckdb", "link"])
def test_a_notebooks_connection_keeps_its_lock(log, monkeypatch, spelling):
    stored(log, read(SLIP))
    Path("link").symlink_to(log.path)
    monkeypatch.setenv("GINNYKUB_WAIT", "0")
    app, other = App(use_files=True), App(Path("other.duckdb"), use_files=True)
    with duckdb.connect(spelling):
        for attempt in (
            app.games.count,
            lambda: other.files.save(log.path, "text"),
            lambda: other.games.open(str(log.path)),
        ):
            with pytest.raises(GinnykubError):
                attempt()
        end = subprocess.run([*PROGRAM, "note", "last", "lost"], capture_output=True, text=True)
    assert f"PID {os.getpid()}" in end.stderr
    assert app.games.count() == 1


def test_one_archive_in_use_does_not_hold_up_another(log, monkeypatch):
    other = Log(Path("other.duckdb"))
    for each in (log, other):
        stored(each, read(SLIP))
    monkeypatch.setenv("GINNYKUB_WAIT", "0.1")
    with ThreadPoolExecutor(1) as pool, log.writing():
        assert pool.submit(other.count).result() == 1
        assert isinstance(pool.submit(log.count).exception(), BusyError)


def test_threads_read_and_write_while_a_command_works_beside_them(log, app):
    game, stop = stored(log, read(SLIP)), threading.Event()

    def work(number):
        made = 0
        while not stop.is_set():
            made += 1
            mine = stored(log, read(f"Game: {number} {made}\n{OPENED}"))
            assert app.archive.sql("SELECT 1 FROM games WHERE game_id = ?", [mine.id]).rows
        return made

    with ThreadPoolExecutor(4) as pool:
        workers = [pool.submit(work, number) for number in range(4)]
        try:
            subprocess.run([*PROGRAM, "note", game.id, "beside"], check=True)
            assert all(result.ok for result in app.archive.verify())
        finally:
            stop.set()
    assert log.count() == 1 + sum(worker.result() for worker in workers)
    assert log.game(game.id).heading.notes == ("beside",)
