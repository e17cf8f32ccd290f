"""The program among other programs: pipes, Ctrl-C, and what Windows does differently."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path
from types import SimpleNamespace

import pytest
import typer.core
from ginnykub_cli.main import arguments

from tests.helpers import OPENED, PROGRAM, SLIP, without_progress

on_unix = pytest.mark.skipif(os.name == "nt", reason="it needs Unix's signals and devices")


def into_closed_pipe(*words, typed="", errors_too=False):
    """Run a command whose output pipe is already closed. Return its status and lines of errors."""
    reader, writer = os.pipe()
    os.close(reader)
    with open(writer, "wb") as pipe:
        errors = pipe if errors_too else subprocess.PIPE
        ran = subprocess.run([*PROGRAM, *words], input=typed.encode(), stdout=pipe, stderr=errors)
    return ran.returncode, without_progress((ran.stderr or b"").decode())


@pytest.mark.parametrize(
    "command", ["verify", "audit last --json", "export last", "--help", "--version"]
)
def test_a_closed_pipe_ends_a_command_quietly(run, command):
    run("import", "-", typed=SLIP)
    assert into_closed_pipe(*command.split()) == (141, [])


@on_unix
def test_a_closed_pipe_that_is_named_as_the_file_is_quiet_too(run):
    run("import", "-", typed=SLIP)
    assert into_closed_pipe("backup", "/dev/stdout") == (141, [])


def test_all_is_stored_though_nobody_reads(log):
    script = "H8 across 5H 6H 7H\nJ6 down 7S 7D (7H)\n"
    assert into_closed_pipe("record", "--players", "North,South", typed=script) == (141, [])
    assert into_closed_pipe("note", "last", "Well played.", errors_too=True) == (141, [])
    game = log.game("last")
    assert (len(game.record.turns), game.heading.notes) == (2, ("Well played.",))


def test_a_closed_pipe_does_not_hide_a_failure():
    status, errors = into_closed_pipe("audit", "last", "--json")
    assert (status, errors[0].startswith("No game is stored")) == (2, True)
    assert into_closed_pipe("audit", "last", errors_too=True)[0] == 2


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="it needs a full device")
def test_output_to_a_full_disk_is_a_failure():
    with open("/dev/full", "wb") as full:
        ran = subprocess.run([*PROGRAM, "--version"], stdout=full, stderr=subprocess.PIPE)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (2, 1)


def interrupted(words, when):
    """Run a command, and send Ctrl-C to it and its workers once the file `when` exists.

    Return its exit status and the lines of its standard error.
    """
    with subprocess.Popen(
        words,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            while not Path(when).exists():
                assert process.poll() is None, process.stderr.read()
                time.sleep(0.01)
            os.killpg(process.pid, signal.SIGINT)
            errors = process.communicate(timeout=120)[1]
        finally:
            process.kill()
    return process.returncode, without_progress(errors)


@on_unix
def test_ctrl_c_stops_workers_in_the_middle_of_their_tasks():
    Path("slow.py").write_text(
        "import pathlib, time\n"
        "class Slow:\n"
        "    def choose(self, view):\n"
        "        pathlib.Path('busy').touch()\n"
        "        time.sleep(1000)\n"
    )
    words = [*PROGRAM, "simulate", "--bots", "slow.py:Slow,greedy", "--jobs", "2"]
    assert interrupted(words, when="busy") == (130, [])


@on_unix
def test_ctrl_c_is_quiet_while_workers_are_starting():
    Path("start.py").write_text(
        "import pathlib, time\n"
        "from ginnykub_cli.main import main\n"
        "if __name__ == '__main__':\n"
        "    main()\n"
        "pathlib.Path('starting').touch()\n"  # A worker runs this before it is set up.
        "time.sleep(1)\n"
    )
    words = [sys.executable, "start.py", "simulate", "--games", "100000", "--jobs", "2"]
    assert interrupted(words, when="starting") == (130, [])


@on_unix
@pytest.mark.parametrize(
    "work",
    [
        "try: wait()\n    except KeyboardInterrupt: raise RuntimeError('Query interrupted')",
        "try: wait()\n    except KeyboardInterrupt: raise DamagedError('It is damaged.')",
        "type('Litter', (), {'__del__': wait})()\n    wait()",
    ],
    ids=["as another error", "as an error of ours", "in a callback"],
)
def test_ctrl_c_is_quiet_however_a_library_passes_it_on(work):
    program = f"""
import pathlib, time
from ginnykub import DamagedError
from ginnykub_cli import dispatch, main
def wait(*_):
    pathlib.Path('waiting').touch()
    for _ in range(10**6): time.sleep(0.01)
def build(only):
    {work}
dispatch.build = build
main.main()
"""
    assert interrupted([sys.executable, "-c", program], when="waiting") == (130, [])


def test_on_windows_a_joker_is_not_a_pattern_but_import_still_takes_one(run, monkeypatch, log):
    monkeypatch.setattr(typer.core, "os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    Path("a.txt").write_text(OPENED)
    Path("b").touch()
    run("import", "*.txt")
    for text in "*?":
        run("note", "last", text)
    assert log.game("last").heading.notes == ("*", "?")


def test_on_windows_the_home_folder_is_still_filled_in():
    words = ["~/club.jsonl", "~", "*", "%PATH%"]
    assert arguments(words, on_windows=True) == [f"{Path.home()}/club.jsonl", *words[1:]]
    assert arguments(words, on_windows=False) == words


def recorded(data):
    env = os.environ | {"PYTHONIOENCODING": "cp1251"}  # A Windows locale would set this.
    return subprocess.run([*PROGRAM, "record"], input=data, env=env, capture_output=True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_a_pipe_is_read_like_a_file_whatever_the_locale(encoding, log):
    tiles = "5H 6H 7H" if encoding == "cp1252" else "5♥ 6♥ 7♥"
    script = f"Game: Café\r\nPlayers: North, South\r\nH8 across {tiles}\r\n"
    ran = recorded(script.encode(encoding))
    assert ran.returncode == 0
    assert (b":1: this line was read as windows-1252" in ran.stderr) == (encoding == "cp1252")
    game = log.game("last")
    assert (game.heading.name, [str(turn.action) for turn in game.record.turns]) == (
        "Café",
        ["H8 across 5H 6H 7H"],
    )


def test_a_piped_line_that_is_not_text_stops_the_script_there(log):
    ran = recorded(OPENED.encode() + "J6 down 7♠ 7♦ ".encode() + b"\xff\npass\n")
    assert (ran.returncode, ran.stderr.startswith(b"standard input:3: ")) == (2, True)
    assert len(log.game("last").record.turns) == 1


def test_a_refused_line_of_a_script_shows_in_the_status_of_play(run, log):
    game = ["--players", "North,South", "--seed", 2, "--rules", "free-swap"]
    ran = run("play", *game, "--json", typed="nonsense\nswap all\nA1 down 2C\n", status=2)
    assert "Refused 2 lines, starting with: nonsense" in ran.err
    assert len(ran.json["turns"]) == len(log.game("last").record.turns) == 1
    run("play", "last", typed="help\nswap all\nend\n")
