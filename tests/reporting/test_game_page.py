"""What a game's page and a dispute sheet say, with no browser."""

from pathlib import Path

import pytest

from ginnykub.app import Snapshot
from ginnykub.app.viewing.detailed_view import detailed_view_of
from ginnykub.reporting.ledger import ledger_of
from tests.helpers import CASES, OPENED, SLIP, case, read, text_of

RECORDS = sorted(
    f"{group}/{path.name}"
    for group in ("table", "faults")
    for path in (CASES / group).glob("*.txt")
)


def test_the_terms_of_each_ledger_add_up_to_the_total_that_counts(app):
    games = [*map(case, RECORDS), read("Final: North 280; South 290\nPenalty: South 20")]
    assert len(games) > 20
    for game in games:
        view = detailed_view_of(app._access, Snapshot(game, stored=False))
        for player, total in zip(view.players, game.result.decided, strict=True):
            terms = [line.points for line in ledger_of(view, player) if line.kind == "term"]
            assert sum(terms) == total


def test_the_page_leads_with_the_result_that_counts_and_shows_how_it_comes_about(app, run):
    ending = (
        "Left: North 2C QD KD 2D 3C 3D 4C; South 19\nEnded: agreed\nPenalty: South 5 for being late"
    )
    run("import", "-", typed=SLIP + ending)
    run("dispute", "resolve", "last", "--turn", 3, "--stands")
    text = text_of(app.reports.game_page("last"))
    assert "North wins by 10 with the table's decisions North 86 South 76" in text
    assert (
        "Turns, by the rules 85 Last rack 2 ♣︎ 3 ♣︎ 4 ♣︎ 2 ♦︎ 3 ♦︎ Q ♦︎ K ♦︎ −34 "
        "Before the table's decisions 51 "
        "Turn 3 counts 70, not 35 +35 Total 86"
    ) in text
    assert (
        "Last rack −19 Before the table's decisions 81 Penalty: for being late −5 Total 76" in text
    )


@pytest.mark.parametrize(
    ("ending", "words"),
    [
        ("Left: North -\nEnded: agreed", "Last rack, not known 0"),
        ("Final: North 85; South 80", "Last rack, worked out from the written total"),
    ],
)
def test_a_last_rack_says_how_well_it_is_known(app, run, ending, words):
    run("import", "-", typed=SLIP + ending)
    assert words in text_of(app.reports.game_page("last"))


def test_the_sheet_says_which_other_turns_count_as_written(app, run):
    later = "South K8 across 9H = 40\nNorth L8 across 10H = 37\nSouth ? = 12\nNorth ? = 9"
    run("import", "-", typed=OPENED.replace("7H", "7H = 51") + later)
    run("dispute", "resolve", "last", "--turn", 2, "--stands")
    text = text_of(app.reports.dispute_sheet("last", 1))
    assert "North's turn is legal and scores 50, not the written 51." in text
    assert "count what the table decided for turn 2." in text
    assert "count the written score for turns 3-5." in text


def test_only_a_note_after_the_claim_is_a_reply(run):
    run("import", "-", typed=SLIP)
    run("dispute", "reply", "last", "--text", "To what?", status=2)
    run("note", "last", "Before.", "--turn", 3)
    run("dispute", "open", "last", "--turn", 3)
    run("note", "last", "Elsewhere.", "--turn", 2)
    run("dispute", "reply", "last", "--text", "It was new.", "--by", "North")
    replies = run("dispute", "show", "last", "--json").json["replies"]
    assert [(reply["by"], reply["text"]) for reply in replies] == [("North", "It was new.")]
    run("undo", "last")
    assert run("dispute", "show", "last", "--json").json["replies"] == []


def test_a_report_is_named_after_its_game_and_is_small_enough_for_a_chat(run):
    written = run("demo", "--json").json
    path = Path(written["path"])
    assert path.name == f"2026-12-18-demo-{written['id']}.html"
    assert path.stat().st_size < 2_200_000


def test_right_to_left_names_are_isolated_one_by_one_in_titles(app, run):
    run("import", "-", typed=OPENED.replace("North", "שרה"))
    for page in (app.reports.game_page("last"), app.reports.dispute_sheet("last", 1)):
        assert "\u2068שרה\u2069 v South · Ginnykub</title>" in page
        assert ">\u2068שרה\u2069 v South</span>" in page


def test_a_game_that_stops_short_is_given_no_written_result(app, run):
    turns = (
        "South N8 across 2C 3C 4C = 99\nNorth C3 across QD KD AD = 70\nFinal: North 120; South 99"
    )
    run("import", "-", typed=OPENED + turns)
    page, sheet = map(
        text_of, (app.reports.game_page("last"), app.reports.dispute_sheet("last", 2))
    )
    assert "As written" not in page + run("audit", "last", status=1).out
    assert "North leads by 50 (provisional). Nothing after turn 1 is counted." in page
    assert "Nothing after turn 2 is counted" in sheet


def test_a_sheet_on_scores_alone_counts_nothing_by_the_rules(app, run):
    run("import", "-", typed="North ? = 9\nSouth ? = 0\nNorth ? = 4")
    text = text_of(app.reports.dispute_sheet("last", 1))
    assert "the written score for turns 2-3." in text and "by the rules" not in text.lower()


def test_a_doubt_that_decides_the_winner_is_at_the_top(app, run):
    run("import", "-", typed="Final: North 400; South 410\nPenalty: South 10")
    top = text_of(app.reports.game_page("last").partition("</header>")[0])
    assert "provisional" in top and "which decides the winner" in top
    assert run("stats", "--json").json["results"][0]["provisional"]
