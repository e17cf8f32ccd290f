"""Saying what a sheet's columns are, and having that remembered."""

import json
import shlex
from pathlib import Path

import pytest

import ginnykub

UNCLEAR = "game,who,runs,melds\n1,North,212,200\n1,South,188,205\n"
RUNS = ("--columns", "game,name,score,skip", "--rows", "games")
MELDS = ("--columns", "game,name,skip,score", "--rows", "games")


def sheet(name="week 1.csv", text=UNCLEAR):
    Path(name).write_text(text)
    return name


def command_in(ran):
    (line,) = [line for line in ran.err.splitlines() if line.startswith("    ginnykub ")]
    return shlex.split(line)[1:]


def totals(run, *words):
    return run("audit", *words, "--json").json["totals"]


def test_a_refusal_shows_a_command_that_works_and_keeps_the_other_options(run):
    name, valid = sheet("North's $week.csv"), sheet("valid.txt", "North ? = 3\nSouth ? = 4")
    refused = run("import", valid, name, "--db", "my club.duckdb", status=2)
    assert "--read-as by-runs or --read-as by-melds" in refused.err
    assert command_in(refused) == ["import", name, "--db", "my club.duckdb", *RUNS]
    run(*command_in(refused))
    assert totals(run, "last", "--db", "my club.duckdb") == {"North": 212, "South": 188}


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        (["audit", "a.csv", "--rows=games"], ["audit", "a.csv"]),
        (["audit", "--rows", "games", "a.csv"], ["audit", "a.csv"]),
        (["export", "a.csv"], ["import", "a.csv"]),
        (["import", "-", "--dry-run"], ["import", "-", "--dry-run"]),
    ],
)
def test_each_command_that_reads_a_sheet_shows_how_to_give_its_columns(run, typed, shown):
    sheet("a.csv")
    assert command_in(run(*typed, status=2, typed=UNCLEAR)) == [*shown, *RUNS]


def test_a_confirmed_choice_is_used_for_the_same_headings_until_it_is_replaced(run):
    assert "remembered" in run("import", sheet(), *MELDS).out
    later = sheet("week 2.csv", "Game,Who,Runs,Melds\n1,East,301,150\n1,West,299,170\n")
    said = run("import", later).out
    assert "confirmed before" in said
    assert "import it with --columns and --rows" in said
    assert totals(run, "last") == totals(run, later) == {"East": 150, "West": 170}
    run("import", sheet("week 3.csv", UNCLEAR.replace("North", "Nord")), *RUNS)
    assert totals(run, later) == {"East": 301, "West": 299}


def test_a_choice_is_remembered_only_by_an_import_that_stores_or_finds_its_games(run, tmp_path):
    remembered = tmp_path / "home" / "columns.json"
    run("import", sheet(), *MELDS, "--dry-run")
    run("audit", sheet(), *MELDS)
    run("import", sheet("bad.csv", UNCLEAR + "1,North,300,300\n"), *MELDS, status=2)
    assert not remembered.exists()
    run("import", sheet(), *MELDS)
    remembered.unlink()
    assert "Already stored" in run("import", sheet(), *MELDS).out
    (table,) = json.loads(remembered.read_text())["tables"]
    assert table["columns"] == ["game", "name", "skip", "score"]


@pytest.mark.parametrize(
    "text", ["", "[]", '{"version": 1, "tables": [{"headings": "a", "columns": [], "rows": 3}]}']
)
def test_a_damaged_file_of_choices_is_named_and_left_as_it_is(run, tmp_path, text):
    (tmp_path / "home").mkdir()
    (remembered := tmp_path / "home" / "columns.json").write_text(text)
    assert f"{remembered} is damaged" in run("import", sheet(), status=2).err
    assert "could not be remembered" in run("import", sheet(), *RUNS).out
    assert remembered.read_text() == text


def test_the_library_takes_columns_and_rows_and_shares_what_is_remembered(caplog):
    with pytest.raises(ginnykub.UnclearError) as refused:
        ginnykub.read_record(sheet())
    proposal = refused.value.details["table"]["proposal"]
    assert ginnykub.parse_record(UNCLEAR, **proposal).audit().totals == {"North": 212, "South": 188}
    ginnykub.open_archive().add(sheet(), columns="game, name, skip, score", rows="games")
    assert ginnykub.read_record(sheet()).audit().totals == {"North": 200, "South": 205}
    assert "give columns= and rows=" in caplog.text
    with pytest.raises(ginnykub.BadInputError, match="columns must be"):
        ginnykub.read_record(sheet(), columns=[1, 2])
