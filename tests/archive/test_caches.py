"""The catalogue, the views and the reviews are held to the log."""

import gzip
from pathlib import Path
from unittest.mock import ANY

import duckdb
import pytest

from ginnykub.app.analysis.reviews import SearchSettings
from ginnykub.app.storage.archive import LeagueChoice
from ginnykub.archive.derived.schema import VIEWS
from ginnykub.game import corrections
from ginnykub.game.events import GameVoided
from tests.helpers import ROOT, SLIP, read, stored, without_progress

ANALYZE = ("--effort", "quick", "--jobs", 1, "--json")
UNSEALED = """UPDATE derived.reviews SET review = '{' || substr(review::VARCHAR, 80);"""


@pytest.fixture
def game(log, run):
    """Finished, with a finding, in two appends, and in the views."""
    first = stored(log, read(SLIP + "Ended: agreed\n"))
    log.append(first, first.extended(corrections.note(first, None, "x", corrections.signed("W"))))
    assert run("stats", "--json").json["games"] == 1
    return log.game(first.id)


@pytest.fixture
def execute(log):
    def execute(statement):
        with duckdb.connect(log.path) as connection:
            return connection.execute(statement).fetchall()

    return execute


def contents(app):
    """Every row of every view."""
    parts = (f"SELECT '{view}', each_row::VARCHAR FROM {view} AS each_row" for view in VIEWS)
    return app.archive.sql(f"{' UNION ALL '.join(parts)} ORDER BY ALL").rows


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE events SET payload = replace(payload, '70', '35')",
        "UPDATE events SET game_id = NULL WHERE seq = 2",
        "INSERT INTO events SELECT * REPLACE (NULL AS game_number) FROM events LIMIT 1",
        "DELETE FROM events",
        "DELETE FROM events; DELETE FROM catalogue",
    ],
)
def test_an_edited_or_deleted_game_leaves_every_view_with_a_notice(run, game, execute, statement):
    execute(statement)
    stats, audit = run("stats", "--json"), run("audit", "--all", "--json")
    query, export = run("sql", "FROM turns", "--json"), run("export", "--all", "-o", "out")
    assert (stats.json["games"], audit.json["games"], query.json) == (0, [], [])
    assert duckdb.sql("FROM 'out/games.parquet'").fetchall() == []
    assert all(game.id in ran.err for ran in (stats, audit, query, export))
    run("verify", status=1)


def test_a_game_comes_back_when_the_edit_is_reverted(run, game, execute):
    execute("UPDATE events SET version = 7 WHERE seq = 2")
    run("verify", status=1)
    execute("UPDATE events SET version = 1 WHERE seq = 2")
    run("verify")
    assert run("stats", "--json").json["games"] == 1


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE catalogue SET name = 'Monday'",
        "UPDATE catalogue SET kind = 'simulated', secret = true, players = '3'",
        "UPDATE catalogue SET receipt = repeat('a', 64) WHERE stamp = 2",
        "UPDATE catalogue SET seq = 99, fingerprint = NULL",
        "UPDATE catalogue SET stamp = 1",
        "UPDATE catalogue SET game_number = 5",
        "UPDATE catalogue SET game_id = 'a,b'",
        "DELETE FROM catalogue WHERE stamp = 2",
        "DELETE FROM catalogue",
        "UPDATE derived.results SET decided = 999 WHERE seat = 0",
        "UPDATE derived.games SET counted = false",
        "UPDATE derived.games SET receipt = 'x'",
        "UPDATE derived.folds SET void = true",
        "DELETE FROM derived.findings",
        "INSERT INTO derived.turns (game_id, score) VALUES ('a,b', 1), (NULL, 2)",
        "CREATE OR REPLACE VIEW turns AS FROM derived.turns WHERE turn > 1",
        "DROP VIEW heads",
        "DROP TABLE derived.placements",
    ],
)
def test_verify_finds_an_edited_cache_and_rebuild_mends_it(app, log, run, game, execute, statement):
    before = contents(app), log.games()
    execute(statement)
    run("verify", status=1)
    run("verify", status=1)
    run("rebuild")
    run("verify")
    assert (contents(app), log.games()) == before


@pytest.mark.parametrize("statement", ["DROP TABLE catalogue", "DROP SCHEMA derived CASCADE"])
def test_a_dropped_cache_is_not_called_damage(app, run, game, execute, statement):
    before = contents(app)
    execute(statement)
    assert "damaged" not in run("stats", status=None).err
    run("rebuild")
    assert contents(app) == before


def test_a_game_that_verify_fails_leaves_the_views(run, game, execute):
    execute("UPDATE derived.results SET decided = 999")
    assert "'results'" in run("verify", game.id, status=1).out
    ran = run("stats", "--json")
    assert (ran.json["games"], game.id in ran.err) == (0, True)


@pytest.mark.parametrize(
    "also", ["", "DELETE FROM catalogue WHERE stamp = 2", "TRUNCATE catalogue"]
)
def test_rebuild_does_not_bless_a_log_that_was_cut_short(run, game, execute, also):
    execute(f"DELETE FROM events WHERE seq = {len(game.rows)}; {also}")
    for _ in range(2):
        assert game.id in run("rebuild").err
        run("verify", status=1)
    assert run("stats", "--json").json["games"] == 0


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE derived.reviews SET review = '{}'",
        "UPDATE derived.reviews SET review = NULL",
        """UPDATE derived.reviews SET review = replace(review, '"reason":"', '"reason":"Not. ')""",
        UNSEALED + "UPDATE derived.reviews SET review = replace(review, 'North', 'West')",
        UNSEALED
        + """UPDATE derived.reviews
            SET review = regexp_replace(review, '"grade":"\\w+"', '"grade":"blunder"', 'g')""",
        UNSEALED
        + "UPDATE derived.reviews SET engine = 1, review = replace(review, 'North', 'West')",
        "UPDATE derived.graded_turns SET grade = 'blunder'",
        "UPDATE derived.graded_games SET effort = 'deep'",
    ],
)
def test_an_edited_review_is_found_and_never_shown(app, run, game, execute, statement):
    review, before = run("analyze", game.id, *ANALYZE).json, contents(app)
    execute(statement)
    assert "review" in run("verify", status=1).out
    run("rebuild")
    run("verify")
    assert run("analyze", game.id, *ANALYZE).json == review
    assert contents(app) == before
    execute(statement)
    assert run("analyze", game.id, *ANALYZE).json == review


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_review_cached_by_an_earlier_release_still_counts(
    run, game, execute, monkeypatch, release
):
    review = run("analyze", game.id, *ANALYZE).json
    league = run("stats", "--json").json
    for table in ("graded_turns", "graded_games", "partial_reviews", "left_out"):
        execute(f"DROP TABLE derived.{table}")
    if release == "1.0.0":
        execute(UNSEALED + "UPDATE derived.reviews SET engine = 1; DROP TABLE derived.folds")
        league["basis"] = ANY  # it now says that the grades are an older release's
    monkeypatch.delattr("ginnykub.analysis.turn_review.review_turn")
    run("verify")
    if release == "1.1.0":  # its engine is still the present one
        assert run("analyze", game.id, *ANALYZE).json == review
    assert (run("stats", "--json").json, bool(league["form"])) == (league, True)
    rows = run("sql", "SELECT turn, grade, loss FROM reviews ORDER BY turn", "--json").json
    assert rows == [{key: turn[key] for key in rows[0]} for turn in review["turns"]]


def test_the_caches_of_the_first_release_need_no_mending(log, run, execute):
    log.path.write_bytes(gzip.decompress(Path(ROOT, "replays/format-1.duckdb.gz").read_bytes()))
    catalogue = execute("FROM catalogue ORDER BY stamp")
    run("verify")
    assert without_progress(run("rebuild").err) == []
    run("verify")
    assert execute("FROM catalogue ORDER BY stamp") == catalogue


def test_a_void_game_is_in_the_games_view_alone(app, log, run, game):
    run("dispute", "open", game.id, "--turn", 1)
    before = log.game(game.id)
    log.append(before, before.extended([GameVoided(**corrections.signed("West"))]))
    assert app.analysis.review_all(SearchSettings(effort="quick", jobs=1)) == []
    run("analyze", game.id, *ANALYZE)
    assert app.archive.sql("SELECT kind, void, counted FROM games").rows == [("table", True, False)]
    assert [view for view, _ in contents(app)] == ["games"]
    league = app.archive.league(LeagueChoice())
    assert (league.games, league.left_out, app.archive.disputes()) == (0, 0, [])
    run("audit", "--all")
    run("verify")
