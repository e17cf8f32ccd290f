"""The table's own result: turns that stand, the league as written, and its filters."""

import re
from pathlib import Path

import pytest

import ginnykub
from tests.helpers import SLIP, TWO

# 9H does not follow 7H. By the rules North has 50 and South 0.
BAD_LINE = TWO + "North H8 across 5H 6H 7H = 50\nSouth K8 across 9H = 40\n"
LENGTHENED = BAD_LINE + "North L8 across 10H = 37\nSouth M8 across JH = 60\n"
END = "Ended: agreed\n"
RESULT_ALONE = TWO + "Final: North 300; South 290\nPenalty: North 20 too slow\n"


@pytest.fixture
def archive():
    return ginnykub.open_archive()


@pytest.fixture
def store(archive):
    return lambda text: archive.game(archive.add(ginnykub.parse_record(text))[0])


def decided(game):
    return tuple(game.audit().decided_totals.values())


def table_totals(archive):
    return [row["table_total"] for row in archive.sql("FROM results ORDER BY seat")]


def means(league):
    return [(row["player"], row["mean_score"]) for row in league.standings]


def test_a_line_that_stands_counts_for_the_turns_that_lengthen_it(store):
    game = store(LENGTHENED).dispute(2, "No run.").resolve(stands=True)
    assert (decided(game), game.audit().totals) == ((87, 100), {"North": 50, "South": 0})
    assert "The table awards 60 to South for turn 4." in game.changes
    game = game.resolve("Not that one.", score=0, dispute=1)
    assert decided(game) == (50, 0)
    assert decided(game.undo()) == (87, 100)


def test_a_later_turn_keeps_a_decision_of_its_own(store):
    game = store(LENGTHENED).dispute(3, "Seen.").resolve("Void.", score=0)
    assert decided(game.resolve(turn=2, stands=True)) == (50, 100)


@pytest.mark.parametrize(
    ("text", "score", "notice"),
    [
        (BAD_LINE + "North L8 across 10H", 40, "0 by the rules, as none was written."),
        (BAD_LINE + "North L8 down 10H 2C = 37", 40, "0 by the rules, not the written 37."),
        (BAD_LINE + "North L8 across 10H = 37", 20, "0 by the rules, not the written 37."),
    ],
)
def test_a_lengthening_that_does_not_follow_the_decision_is_told(store, text, score, notice):
    game = store(text).dispute(2, "No run.").resolve("So be it.", score=score)
    assert decided(game) == (50, score)
    assert game.changes[-1].startswith("Turn 3 lengthens the illegal line of turn 2")
    assert game.changes[-1].endswith(notice)
    assert game.changes[-1] in game.report()


def test_a_play_with_no_written_score_cannot_stand_but_can_be_awarded(run, store, archive):
    game = store(LENGTHENED.replace(" = 40", ""))
    refused = run("dispute", "resolve", "last", "--turn", 2, "--stands", status=2)
    assert "no written score" in refused.err
    assert archive.game().receipt == game.receipt
    assert decided(game.record("dispute 2").record("resolve 2 = 30")) == (87, 90)


@pytest.mark.parametrize("options", [[], ["--stands", "--score", 3], ["--stands", "--turn", 9]])
def test_a_decision_that_says_nothing_or_two_things_is_refused(run, store, archive, options):
    game = store(BAD_LINE).dispute(2, "No run.")
    run("dispute", "resolve", "last", *options, status=2)
    assert archive.game().receipt == game.receipt


def test_a_turn_that_does_not_count_what_is_written_says_so(store):
    game = store(SLIP).record("dispute 3").record("resolve 3 Fair enough.")
    assert game.changes[-1] == "Turn 3 still counts 35, not the written 70."
    game = game.record("resolve 3 it stands: we all saw it").record("fix 3 = 72")
    assert game.changes[-1] == "Turn 3 still counts 70, not the written 72."
    assert game.disputes()[0].decision == "It stands. we all saw it"


def test_a_turn_that_stands_survives_a_merge(store, archive):
    game, other = store(BAD_LINE), ginnykub.open_archive("other.duckdb")
    other.add(game)
    Path("copy.jsonl").write_text(other.game().resolve(turn=2, stands=True).export("jsonl"))
    game.record("L8 across 10H = 37")
    archive.add("copy.jsonl", merge=True)
    assert decided(archive.game()) == (87, 40)


def test_record_shows_the_tables_totals_once_they_part_from_ours(run):
    lines = "H8 a 5H 6H 7H = 50\nK8 a 9H = 40\nresolve 2 stands\nL8 a 10H = 37\npenalty North 7\n"
    out = run("record", "--players", "North,South", typed=lines).out
    assert re.findall(r"By the table's own count: North (\d+)   South (\d+)", out)[:3] == [
        ("50", "40"),
        ("87", "40"),
        ("80", "40"),
    ]
    assert "That line stands, so the turn counts the written 37." in out


def test_the_league_counts_either_result_and_says_which(run, store, archive):
    store(LENGTHENED + END)
    assert means(archive.league()) == [("North", 50), ("South", 0)]
    written = archive.league(as_written=True)
    assert (means(written), written.other_winners) == ([("South", 100), ("North", 87)], 1)
    assert written.head_to_head[0]["mean_margin"] == -13
    assert written.ratings["South"][-1][1] > 1500
    for options, words in (([], "the rules give"), (["--as-written"], "were written down")):
        run("report", "--league", "-o", "league.html", *options)
        for shown in (run("stats", *options).out, Path("league.html").read_text(encoding="utf-8")):
            assert f"Results use the scores that {words}" in shown


@pytest.mark.parametrize("final", ["", "North 110", "North 90", "North 85", "North 105"])
def test_an_award_replaces_the_written_score_and_counts_once(store, archive, final):
    ending = f"Left: North 10; South -\n{END}Penalty: North 5\n"
    store(SLIP + ending + (f"Final: {final}\n" if final else "")).record("dispute 3").record(
        "resolve 3 = 50"
    )
    assert table_totals(archive) == [50 + 50 - 10 - 5, 100]


def test_a_total_that_was_added_up_wrongly_is_still_the_tables_own(store, archive):
    store(TWO + "North ? = 50\nSouth ? = 40\nLeft: North -; South 3\nFinal: North 50; South 73\n")
    assert table_totals(archive) == [50, 73]
    assert means(archive.league()) == [("North", 50), ("South", 37)]


@pytest.fixture
def season(run, store, archive):
    for number, headers in enumerate(
        ["Venue: Club\nRound: 1\n", "venue: club\n", "Venue: home\n", ""]
    ):
        store(f"{headers}{TWO}Final: North {100 + number}; South 50\n")
    archive.deal(["North", "South"], seed=1).play("end")
    archive.deal(["North", "greedy"], seed=1).play("end")
    run("simulate", "--games", 2, "--jobs", 1)


def test_the_league_is_filtered_by_kind_bots_and_headers(run, season, archive):
    def games(options):
        league = run("stats", "--json", *options.split()).json
        return league["games"] + league["left_out"]

    wanted = {
        "": 6,
        "--kind table": 4,
        "--kind dealt --no-bots": 1,
        "--kind Simulated,table": 6,
        "--with-bots": 1,
        "--with-bots --simulated": 3,
        "--no-bots --simulated": 5,
        "--header VENUE=club": 2,
        "--header Venue=club --header Venue=home": 3,
        "--header Venue=club --header Round=1": 1,
        "--header Venue= --kind table": 1,
        "--header Venue=club'--": 0,
    }
    assert {options: games(options) for options in wanted} == wanted
    league = archive.league(kinds=["table"], headers={"Venue": "home"})
    assert means(league) == [("North", 102), ("South", 50)]
    assert league.basis.startswith("Of table games, with Venue: home.")
    for bad in ("--kind club", "--header Venue", "--header Vneue=club"):
        run("stats", *bad.split(), status=2)
    run("report", "last", "--as-written", status=2)


def test_sql_has_headers_adjustments_and_names_after_aliases(run, store, archive):
    store("Venue: club\n" + RESULT_ALONE)
    store("Players: Nord, SOUTH\nFinal: Nord 5; SOUTH 6\n")
    assert len(archive.sql("SELECT DISTINCT known_as FROM results")) == 3
    run("alias", "Nord", "North")
    query = "SELECT known_as, sum(table_win) AS wins FROM results GROUP BY 1 ORDER BY 1"
    assert [tuple(row.values()) for row in archive.sql(query)] == [("North", 0), ("South", 2)]
    query = "SELECT * EXCLUDE (game_id) FROM headers JOIN adjustments USING (game_id)"
    assert [tuple(row.values()) for row in archive.sql(query)] == [
        ("Venue", "club", "North", -20, "too slow")
    ]
    run("verify")


def test_a_result_with_no_turns_is_shown_as_one(run, store, archive):
    page = store(RESULT_ALONE).report()
    assert "<h1>South wins by 10" in page
    assert "this game has no turns" in page
    assert "no findings" not in page
    assert means(archive.league()) == [("South", 290), ("North", 280)]
    replay = run("replay", "last").out
    assert "Only the result" in replay
    assert "By the table's own count: North 280   South 290" in replay
    assert run("replay", "last", "--json").json["box"] is None
    assert "no turns" in run("analyze", "last").out
    assert "no mistake" in run("quiz", "last").out
    assert "without any award, penalty or bonus" in run("fork", "last", "--turn", 1).err


def test_the_figures_end_at_the_result_as_decided(store):
    game = store(SLIP + "Final: North 110; South 100\nBonus: North +40\n")
    figures = game.figures()
    assert [line.y[-1] for line in figures["race"].data] == [85 - 10 + 40, 100]
    assert sum(figures["sources"].data[0].x) == 115
    assert "<h1>North wins by 15" in game.report()


def test_the_effect_on_the_result_has_penalties_last_racks_and_later_turns(run, store):
    store(LENGTHENED + f"Left: North 7; South -\n{END}Penalty: South 25\n")
    assert run("dispute", "show", "last", "--turn", 2, "--json").json["effect"] == [
        "By the rules (0): North 43, South -25. North wins by 68.",
        "As written (40): North 80, South 75. North wins by 5. "
        "The written score then also counts for turns 3-4, which added to its line.",
        "Every other turn counts by the rules. The table's penalties and bonuses are included.",
    ]
