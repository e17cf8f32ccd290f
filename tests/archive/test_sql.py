import os
import signal
import subprocess
import threading

import duckdb
import pytest

from ginnykub.archive.derived.schema import FOLDED
from ginnykub.errors import BadInputError
from tests.helpers import CASES, PROGRAM, ROOT, SLIP
from tests.shared_archives import built_once


@pytest.fixture
def ask(run, log):
    built_once(log, lambda: (run("import", "-", typed=SLIP), run("sql", "SELECT 1")))
    return lambda query: run("sql", query, "--json").json


def test_the_views_follow_amendments_and_rebuild_the_same(run, ask):
    run("import", CASES / "table/*.txt", ROOT / "replays/format-2-marks.jsonl")
    query = "SELECT turn FROM findings JOIN games USING (game_id) WHERE name = 'Friday'"
    assert ask(query) == [{"turn": 3}]
    run("amend", "Friday", "--turn", 3, "--score", 35)
    run("dispute", "open", "Friday", "--turn", 1)
    run("amend", "Friday", "--penalty", "North 5")
    run("play", "--players", "North,South", typed="hint\n")
    assert ask(query) == []
    tables = (f"(SELECT list(t ORDER BY t) FROM derived.{view} AS t) AS {view}" for view in FOLDED)
    everything = f"SELECT {', '.join(tables)}"
    (before,) = ask(everything)
    run("rebuild")
    assert ask(everything) == [before]
    assert all(before.values())


@pytest.mark.parametrize(
    "query",
    [
        "DELETE FROM events",
        "SELECT 1; DROP TABLE events",
        "COPY events TO 'games.duckdb'",
        "ATTACH 'other.duckdb'",
        "SELECT * FROM read_text('games.duckdb')",
        "SELECT nonsense",
        "",
    ],
)
def test_only_one_select_on_the_archive_is_run(run, ask, query):
    assert run("sql", query, status=2).err
    assert ask("SELECT count(*) AS n FROM events") == [{"n": 5}]


def test_any_type_of_value_can_be_printed(run, ask):
    query = (
        "SELECT 1.5 AS a, 2 AS a, [1] AS l, DATE '2026-01-02' AS d, now() AS t, 'nan'::DOUBLE AS n"
    )
    (row,) = ask(query)
    assert [*list(row.values())[:4], row["n"]] == [1.5, 2, [1], "2026-01-02", None]
    assert run("sql", "SELECT '=1+1' AS x, -3 AS y", "--format", "csv").out == "x,y\n'=1+1,-3\n"


def test_the_views_are_exported_as_parquet(run, ask):
    run("export", "--all", "-o", "out")
    assert duckdb.sql("SELECT sum(score) FROM 'out/turns.parquet'").fetchall() == [(185,)]


def test_audit_all_lists_the_games_with_findings(run, ask):
    run("import", CASES / "games/two-a.txt")
    assert [game["name"] for game in run("audit", "--all", "--json", status=1).json["games"]] == [
        "Friday"
    ]


@pytest.mark.parametrize("end", ["", ";", " ; -- é;"])
def test_a_pivot_is_a_query(ask, end):
    query = "PIVOT (SELECT 'é;' AS x, player, score FROM turns) ON player USING sum(score)"
    assert ask(query + end) == [{"x": "é;", "North": 85, "South": 100}]


@pytest.mark.parametrize(
    "query",
    [
        "CREATE TEMP TABLE t AS PIVOT turns ON player",
        "COPY (PIVOT turns ON player) TO 'out.csv'",
        "PIVOT turns ON player; SELECT 1",
        "CREATE TYPE t AS ENUM ('a'); SELECT 1",
    ],
)
def test_a_pivot_lets_nothing_else_in(run, ask, query):
    assert "Give one SELECT" in run("sql", query, status=2).err


def test_nested_values_are_valid_json(ask):
    query = (
        "SELECT histogram(DATE '2026-01-02') AS h, ['inf'::DOUBLE, 1.5] AS l, "
        "{'x': 'nan'::FLOAT, 'y': 2.50} AS s, '-inf'::DOUBLE AS i"
    )
    assert ask(query) == [
        {"h": {"2026-01-02": 1}, "l": [None, 1.5], "s": {"x": None, "y": 2.5}, "i": None}
    ]


def test_a_kept_exception_does_not_keep_the_file(app, ask):
    with pytest.raises(BadInputError) as kept:
        app.archive.sql("SELECT play::INT FROM turns")
    words = [*PROGRAM, "note", "last", "stored"]
    subprocess.run(words, env=os.environ | {"GINNYKUB_WAIT": "0"}, check=True)
    assert "Conversion" in str(kept.value)
    assert ask("SELECT count(*) AS n FROM events") == [{"n": 6}]


@pytest.mark.skipif(os.name != "posix", reason="sends a Unix signal")
def test_ctrl_c_stops_a_query_and_lets_go_of_the_file(app, ask):
    signal.signal(signal.SIGINT, signal.default_int_handler)  # a background job ignores it
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        app.archive.sql("SELECT sum(hash(i)) FROM range(1000000000000) t(i)")
    assert ask("SELECT count(*) AS n FROM games") == [{"n": 1}]


def test_no_hash_gives_away_a_hidden_draw(run, ask):
    run("play", "--players", "North,South", "--seed", 1, typed="quit")
    query = (
        "SELECT count({}) AS n FROM {} JOIN games g USING (game_id) GROUP BY g.kind ORDER BY g.kind"
    )
    assert ask(query.format("hash", "events")) == [{"n": 0}, {"n": 5}]
    assert ask(query.format("catalogue.receipt", "catalogue")) == [{"n": 0}, {"n": 1}]
    run("play", "last", typed="end")
    assert ask("SELECT count(*) AS n FROM events WHERE hash IS NULL") == [{"n": 0}]
