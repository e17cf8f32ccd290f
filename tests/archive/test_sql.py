import duckdb
import pytest

from ginnykub.archive.views import VIEWS
from tests.helpers import CASES, SLIP


@pytest.fixture
def ask(run):
    run("import", "-", typed=SLIP)
    return lambda query: run("sql", query, "--json").json


def test_the_views_follow_amendments_and_rebuild_the_same(run, ask):
    run("import", CASES / "table/*.txt")
    query = "SELECT turn FROM findings JOIN games USING (game_id) WHERE name = 'Friday'"
    assert ask(query) == [{"turn": 3}]
    run("amend", "Friday", "--turn", 3, "--score", 35)
    run("dispute", "open", "Friday", "--turn", 1)
    assert ask(query) == []
    before = [ask(f"FROM {view} ORDER BY ALL") for view in VIEWS]
    run("rebuild")
    assert [ask(f"FROM {view} ORDER BY ALL") for view in VIEWS] == before
    assert all(before)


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
