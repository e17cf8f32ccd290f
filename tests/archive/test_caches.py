"""The catalogue, the views and the reviews are checked against the log."""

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
from tests.reviews import replace_search
from tests.shared_archives import built_once

ANALYZE = ("--effort", "quick", "--jobs", 1, "--json")
WITHOUT_CHECKSUM = "'{' || substr(review::VARCHAR, 80)"


def store_in_two_appends(log, name):
    """Store a finished game that has a finding, and return its id."""
    first = stored(log, read(SLIP.replace("Friday", name) + "Ended: agreed\n"))
    log.append(first, first.extended(corrections.note(first, None, "x", corrections.signed("W"))))
    return first.id


@pytest.fixture
def game(log, run):
    """A stored game that is already in the views."""

    def build():
        game_id = store_in_two_appends(log, "Friday")
        assert run("stats", "--json").json["games"] == 1
        return log.game(game_id)

    return built_once(log, build)


@pytest.fixture
def game_for_each(log, run):
    """Return a function that stores a game for each of some edits, and gives the edits by id.

    One run of a command then checks every edit, which is much quicker than a run for each.
    """

    def game_for_each(edits):
        games = {store_in_two_appends(log, f"Game {n}"): edit for n, edit in enumerate(edits)}
        assert run("stats", "--json").json["games"] == len(edits)
        return games

    return game_for_each


def apply(execute, edits):
    """Make each edit to its own game, which `MINE` selects."""
    execute("; ".join(edit.replace("MINE", f"game_id = '{id_}'") for id_, edit in edits.items()))


def problems(run):
    """Return the problem that a failing `verify` gives for each game, by its id."""
    games = run("verify", "--json", status=1).json["games"]
    return {game["id"]: game["problem"] for game in games if not game["ok"]}


@pytest.fixture
def execute(log):
    def execute(statement):
        with duckdb.connect(log.path) as connection:
            return connection.execute(statement).fetchall()

    return execute


def contents(app):
    """Return every row of every view."""
    parts = (f"SELECT '{view}', each_row::VARCHAR FROM {view} AS each_row" for view in VIEWS)
    return app.archive.sql(f"{' UNION ALL '.join(parts)} ORDER BY ALL").rows


def test_an_edited_or_deleted_game_leaves_every_view_with_a_notice(run, game_for_each, execute):
    edits = game_for_each(
        [
            "UPDATE events SET payload = replace(payload, '70', '35') WHERE MINE",
            "UPDATE events SET game_id = NULL WHERE seq = 2 AND MINE",
            "INSERT INTO events SELECT * REPLACE (NULL AS game_number) FROM events "
            "WHERE MINE LIMIT 1",
            "DELETE FROM events WHERE MINE",
            "DELETE FROM events WHERE MINE; DELETE FROM catalogue WHERE MINE",
        ]
    )
    apply(execute, edits)
    stats, audit = run("stats", "--json"), run("audit", "--all", "--json")
    query, export = run("sql", "FROM turns", "--json"), run("export", "--all", "-o", "out")
    assert (stats.json["games"], audit.json["games"], query.json) == (0, [], [])
    assert duckdb.sql("FROM 'out/games.parquet'").fetchall() == []
    for ran in (stats, audit, query, export):
        assert [edit for game_id, edit in edits.items() if game_id not in ran.err] == []
    assert edits.keys() <= problems(run).keys()


def test_a_game_comes_back_when_the_edit_is_reverted(run, game, execute):
    execute("UPDATE events SET version = 7 WHERE seq = 2")
    run("verify", status=1)
    execute("UPDATE events SET version = 1 WHERE seq = 2")
    run("verify")
    assert run("stats", "--json").json["games"] == 1


def test_verify_finds_each_games_edited_rows_and_rebuild_repairs_them(
    app, log, run, game_for_each, execute
):
    edits = game_for_each(
        [
            "UPDATE catalogue SET name = 'Monday' WHERE MINE",
            "UPDATE catalogue SET kind = 'simulated', secret = true, players = '3' WHERE MINE",
            "UPDATE catalogue SET receipt = repeat('a', 64) WHERE stamp > game_number AND MINE",
            "UPDATE catalogue SET seq = 99, fingerprint = NULL WHERE MINE",
            "UPDATE derived.results SET decided = 999 WHERE seat = 0 AND MINE",
            "UPDATE derived.games SET counted = false WHERE MINE",
            "UPDATE derived.games SET receipt = 'x' WHERE MINE",
            "UPDATE derived.folds SET void = true WHERE MINE",
            "DELETE FROM derived.findings WHERE MINE",
            # A row that is written again goes to the end of the list, so this game must be last.
            "DELETE FROM catalogue WHERE stamp > game_number AND MINE",
        ]
    )
    before = contents(app), log.games()
    apply(execute, edits)
    assert problems(run).keys() == problems(run).keys() == edits.keys()
    run("rebuild")
    run("verify")
    assert (contents(app), log.games()) == before


@pytest.mark.parametrize(
    "statement",
    [
        "UPDATE catalogue SET stamp = 1",
        "UPDATE catalogue SET game_number = 5",
        "UPDATE catalogue SET game_id = 'a,b'",
        "DELETE FROM catalogue",
        "INSERT INTO derived.turns (game_id, score) VALUES ('a,b', 1), (NULL, 2)",
        "CREATE OR REPLACE VIEW turns AS FROM derived.turns WHERE turn > 1",
        "DROP VIEW heads",
        "DROP TABLE derived.placements",
    ],
)
def test_verify_finds_an_edited_table_or_view_and_rebuild_repairs_it(
    app, log, run, game, execute, statement
):
    before = built_once(log, lambda: (contents(app), log.games()))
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
def test_rebuild_does_not_accept_a_log_that_was_cut_short(run, game, execute, also):
    execute(f"DELETE FROM events WHERE seq = {len(game.rows)}; {also}")
    for _ in range(2):
        assert game.id in run("rebuild").err
        run("verify", status=1)
    assert run("stats", "--json").json["games"] == 0


def test_an_edited_review_is_found_and_never_shown(app, run, game_for_each, execute, monkeypatch):
    changes = [
        "review = '{}'",
        "review = NULL",
        """review = replace(review, '"reason":"', '"reason":"Not. ')""",
        f"review = replace({WITHOUT_CHECKSUM}, 'North', 'West')",
        f"review = replace({WITHOUT_CHECKSUM}, 'North', 'West'), engine = 1",
        f"""review = replace({WITHOUT_CHECKSUM}, '"grade":"best"', '"grade":"blunder"')""",
    ]
    mine = "receipt IN (SELECT receipt FROM catalogue WHERE MINE)"
    edits = game_for_each(
        [
            *(f"UPDATE derived.reviews SET {change} WHERE {mine}" for change in changes),
            "UPDATE derived.graded_turns SET grade = 'blunder' WHERE MINE",
            "UPDATE derived.graded_games SET effort = 'deep' WHERE MINE",
        ]
    )
    replace_search(monkeypatch)

    def reviews():
        search = SearchSettings(effort="quick", jobs=1)
        return {edit: app.analysis.review(game_id, search) for game_id, edit in edits.items()}

    first, before = reviews(), contents(app)
    apply(execute, edits)
    assert {id_ for id_, problem in problems(run).items() if "review" in problem} == edits.keys()
    run("rebuild")
    run("verify")
    assert reviews() == first
    assert contents(app) == before
    apply(execute, edits)
    assert reviews() == first


@pytest.mark.parametrize("release", ["1.0.0", "1.1.0"])
def test_a_review_cached_by_an_earlier_release_still_counts(
    log, run, game, execute, monkeypatch, release
):
    review, league = built_once(
        log, lambda: (run("analyze", game.id, *ANALYZE).json, run("stats", "--json").json)
    )
    newer = ("graded_turns", "graded_games", "partial_reviews", "left_out")
    execute("; ".join(f"DROP TABLE derived.{table}" for table in newer))
    if release == "1.0.0":
        execute(f"UPDATE derived.reviews SET engine = 1, review = {WITHOUT_CHECKSUM}")
        execute("DROP TABLE derived.folds")
        league = league | {"basis": ANY}  # it now says that the grades are an older release's
    monkeypatch.delattr("ginnykub.analysis.turn_review.review_turn")
    run("verify")
    if release == "1.1.0":  # its engine is still the present one
        assert run("analyze", game.id, *ANALYZE).json == review
    assert (run("stats", "--json").json, bool(league["form"])) == (league, True)
    rows = run("sql", "SELECT turn, grade, loss FROM reviews ORDER BY turn", "--json").json
    assert rows == [{key: turn[key] for key in rows[0]} for turn in review["turns"]]


def test_the_caches_of_the_first_release_need_no_repair(log, run, execute):
    log.path.write_bytes(gzip.decompress(Path(ROOT, "replays/format-1.duckdb.gz").read_bytes()))
    catalogue = execute("FROM catalogue ORDER BY stamp")
    run("verify")
    assert without_progress(run("rebuild").err) == []
    run("verify")
    assert execute("FROM catalogue ORDER BY stamp") == catalogue


def test_a_void_game_is_in_the_games_view_alone(app, log, run, game, monkeypatch):
    replace_search(monkeypatch)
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
