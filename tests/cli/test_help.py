"""Tests of the help, and of the other names of commands."""

import re

import pytest
from ginnykub_cli.commands import ALIASES, JOBS

from docs.generate import commands
from tests.helpers import ROOT

COMMANDS = {name: command for _, name, command in commands()}
NOISE = re.compile(r"[<>{}]|\[\[|\.\.\.\]?\.\.\.|%Y|\b(str|int|bool|float|Path|None)\b|list\[")


@pytest.fixture(autouse=True)
def _usual_width(monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")


def panels(page):
    """Return the text of each panel of a page of help, by its title."""
    return dict(re.findall(r"╭─ (.*?) ─+╮\n(.*?)╰", page, re.DOTALL))


@pytest.mark.parametrize("name", ["", "board", "dispute", *ALIASES, *COMMANDS])
def test_help_gives_the_same_page_as_the_flag_with_no_python_in_it(run, name):
    page = run("help", *name.split()).out
    assert page == run(*name.split(), "--help").out
    assert f"Usage: ginnykub {name}" in page
    assert (NOISE.search(page), "…" in page) == (None, False)


@pytest.mark.parametrize("name", COMMANDS)
def test_a_page_has_every_flag_and_the_technical_ones_come_last(run, name):
    shown = panels(run("help", *name.split()).out)
    for parameter in COMMANDS[name].params:
        for flag in (word for word in parameter.opts if word.startswith("--")):
            (title,) = (t for t in shown if re.search(rf"│ (-\S+, )*{flag}[ ,]", shown[t]))
            if flag in ("--db", "--seed", "--jobs", "--cluster"):
                assert title == "Advanced options" == list(shown)[-1]


def test_the_everyday_commands_come_first_and_every_command_is_listed(run):
    shown = panels(run("--help").out)
    assert list(shown) == [*JOBS, "Options", "Advanced options"]
    for job, names in JOBS.items():
        assert re.findall(r"│ (\w+)", shown[job]) == list(names)
    assert all(
        names in shown["Everyday commands"] for names in ("analyze, review", "stats, league")
    )


def test_a_page_says_what_to_type(run):
    assert "import [OPTIONS] FILE... " in run("help", "import").out
    assert "import [OPTIONS] FILE...\n" in run("import", status=2).err
    page = run("help", "report", "last").out
    for words in (
        "[GAME]",
        "--turn N ",
        "--since YYYY-MM-DD",
        "quick|normal|deep",
        "--player NAME",
    ):
        assert words in page
    assert "Required." in run("help", "fork").out


def test_help_for_an_unknown_command_suggests_one(run):
    assert "Did you mean audit?" in run("help", "audti", status=2).err
    assert "'ginnykub dispute --help'" in run("help", "dispute", "zebra", status=2).err


def test_league_and_review_run_stats_and_analyze(run):
    run("import", ROOT / "replays" / "two-players.txt")
    assert run("league", "--json").json == run("stats", "--json").json
    refusals = [run(name, "last", "--turn", 999, status=2).err for name in ("review", "analyze")]
    assert refusals[0] == refusals[1]
    assert "from 1 to" in refusals[0]


def test_a_default_that_is_a_sentence_has_one_full_stop(run):
    assert "contested.." not in run("help", "dispute", "open").out
