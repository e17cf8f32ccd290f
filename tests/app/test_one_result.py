"""A game has one result, which stays right through corrections, wherever it is shown."""

import random
import re
from dataclasses import replace
from pathlib import Path

import duckdb
import pytest
from hypothesis import given, settings

from ginnykub.app import App, Upload
from ginnykub.app.changes import requests
from ginnykub.app.changes.requests import EnterTurn, TurnEntry
from ginnykub.app.storage.archive import LeagueChoice
from ginnykub.errors import BadInputError, GinnykubError
from ginnykub.rules.position import by_name
from ginnykub.web.screens import game_screen, proposal_screen
from tests.helpers import CASES, ROOT, SLIP, case, read, seeds, text_of

SHEET, BOARD = (ROOT / "replays" / name for name in ("paper-sheet.csv", "paper-board.txt"))
TAPPED = [
    (("H8", "5H"), ("I8", "6H"), ("J8", "7H")),
    (("J6", "7S"), ("J7", "7D")),
    (("K8", "8H"), ("L8", "9H")),
    (("L9", "*9C"), ("L10", "9S")),
]


def do(app, change, game="last"):
    """Propose and commit a change, and return the lines that describe its effect."""
    proposal = app.propose(game, change, by="West")
    app.commit(proposal)
    return proposal.changes.lines()


def tap_in(app, turns=TAPPED):
    app.recording.start(["North", "South"])
    for tiles in turns:
        do(app, EnterTurn(TurnEntry(tiles=tiles)))


def scores(app):
    return [turn.score for turn in app.games.view("last").turns]


def league_totals(run):
    return {row["player"]: row["mean_score"] for row in run("stats", "--json").json["standings"]}


@pytest.mark.parametrize("stored", [[], ["--store"]])
def test_a_slip_that_was_found_and_corrected_gives_the_league_the_right_winner(run, stored):
    run("import", SHEET)
    assert (
        "Correcting the sheet changes the winner"
        in run("reconstruct", "last", "--tiles", BOARD, *stored, status=None).out
    )
    corrected = run("amend", "last", "--turn", 9, "--score", 39)
    assert "last rack" not in corrected.out
    assert "--keep-total" in corrected.err
    sheet = run("audit", "last", "--json").json
    assert (sheet["winners"], sheet["rack_values"]["North"]) == (["South"], 20)
    assert league_totals(run) == sheet["totals"] == sheet["written_totals"]
    assert league_totals(run) == {"North": 535, "South": 540}


def test_keeping_the_total_changes_the_last_rack_and_says_so(run):
    run("import", SHEET)
    said = run("amend", "last", "--turn", 9, "--score", 39, "--keep-total").out
    assert "North's last rack is now worth 10, not 20." in said
    assert league_totals(run) == {"North": 545, "South": 540}
    assert "North's last rack is now worth 20, not 10." in run("undo", "last").out


@pytest.mark.parametrize(
    ("change", "north"),
    [
        (["--turn", 9, "--play", "? = 39"], 535),
        (["--turn", 9, "--withdraw"], 496),
        (["--turn", 9, "--insert", "North 7"], 552),
        (["--turn", 9, "--player", "South"], 496),
    ],
)
def test_any_correction_of_written_scores_leaves_the_last_racks_as_they_were(run, change, north):
    run("import", SHEET)
    racks = run("audit", "last", "--json").json["rack_values"]
    run("amend", "last", *change)
    sheet = run("audit", "last", "--json", status=None).json
    assert (sheet["rack_values"], sheet["totals"]["North"]) == (racks, north)


def test_a_total_that_fits_a_rack_only_after_the_correction_stays(run):
    Path("sheet.txt").write_text("North ? = 14\nSouth ? = 30\nFinal: North 35; South 28\n")
    run("import", "sheet.txt")
    assert (
        "North's last rack is now worth 6." in run("amend", "last", "--turn", 1, "--score", 41).out
    )
    assert league_totals(run) == {"North": 35, "South": 28}


def test_an_imported_sheet_is_finished_and_one_that_is_being_recorded_is_not(run):
    Path("sheet.csv").write_text("North,South\n50,35\n70,20\n")
    sheet = run("audit", "sheet.csv", "--json").json
    assert (sheet["finished"], sheet["provisional"], sheet["counted"]) == (True, True, True)
    run("record", "--players", "North,South", typed="North 35")
    for form, file in (("text", "out.txt"), ("csv", "out.csv")):
        run("export", "last", "--format", form, "-o", file)
        for game in ("last", file):
            sheet = run("audit", game, "--json").json
            assert (sheet["finished"], sheet["counted"]) == (False, False)
    assert run("import", "out.txt", "--json").json["games"][0]["status"] == "known"
    run("import", "sheet.csv")
    assert league_totals(run) == {"North": 120, "South": 55}
    run("record", "last", typed="North 12")
    assert league_totals(run) == {}


def test_a_score_put_into_an_imported_record_that_stops_half_way_does_not_finish_it(run):
    run("import", "-", typed=SLIP)
    run("amend", "last", "--turn", 5, "--insert", "North 20")
    assert not run("audit", "last", "--json", status=None).json["counted"]


def test_a_game_that_is_played_to_an_empty_box_counts_and_has_a_winner(app):
    source = case("games/two-a.txt")
    emptied = next(verdict.number for verdict in source.audit.verdicts if verdict.box == 0)
    app.recording.start(source.heading.players)
    for turn in source.record.turns[:emptied]:
        assert not app.games.audit("last").counted
        do(app, requests.RecordTurn(str(turn.action)))
    view = app.games.view("last")
    assert (view.is_over, view.provisional, "wins" in view.outcome) == (True, True, True)
    assert view.to_move is not None
    assert app.archive.league(LeagueChoice()).games == 1
    assert "the league leaves it out" in do(app, requests.InsertTurn(2, "? = 9"))[-1]


def test_the_league_says_how_many_games_it_left_out_and_why(run):
    result = "Players: North, South\nFinal: North 400; South 300\n"
    run("import", "-", typed=f"Game:\n{result}Game:\nDate: 2026-12-18\n{result}")
    run("import", "-", typed=SLIP.replace("Players", "Date: 2026-12-19\nPlayers"))
    assert "Left out: 1 game still under way." in run("stats").out
    league = run("stats", "--since", "2026-12-01", "--json").json
    assert (league["games"], league["left_out"]) == (1, 2)
    said = run("stats", "--since", "2026-12-01").out
    assert "Left out: 1 game with no date; 1 game still under way." in said


def test_tapped_turns_keep_their_scores_and_tiles_while_an_earlier_turn_is_only_a_score(app):
    tap_in(app, [TAPPED[0], *TAPPED[2:]])
    before = scores(app)
    do(app, EnterTurn(TurnEntry("unknown", written_score=35), 2, insert=True, shift=True))
    assert scores(app) == [before[0], 35, *before[1:]]
    assert app.games.audit("last").findings == ()
    # While an earlier turn's tiles are unknown, a phone can enter only a score.
    do(app, EnterTurn(TurnEntry("unknown", written_score=before[1]), 3))
    do(app, EnterTurn(TurnEntry(tiles=TAPPED[1]), 2))
    assert [tuple(turn.laid.items()) for turn in app.games.view("last").turns] == TAPPED


@pytest.mark.parametrize(
    "change", [requests.AmendTurn(1, "? = 50"), requests.InsertTurn(2, "South 0")]
)
@pytest.mark.parametrize("old_tiles", ["(5H 6H 7H) ", "5H 6H 7H "])
def test_typed_turns_keep_their_scores_too_and_a_wrong_one_is_not_taken_up(app, change, old_tiles):
    typed = SLIP.replace("(5H 6H 7H) ", old_tiles).replace("(7H) = 35", "")
    app.imports.import_games([Upload("g", typed.encode())])
    before = scores(app)
    do(app, change)
    assert scores(app)[-3:] == before[-3:] == [35, 35, 65]


def test_a_sheet_stays_finished_once_all_its_tiles_are_filled_in(app):
    app.imports.import_games([Upload("sheet.csv", b"North,South\n50,35\n")])
    assert app.games.view("last").to_move is None
    for number, tiles in enumerate(TAPPED[:2], 1):
        do(app, EnterTurn(TurnEntry(tiles=tiles), number))
        assert app.games.audit("last").counted


def test_an_edited_sheet_whose_total_stays_says_who_would_win_otherwise(run):
    run("import", SHEET)
    Path("edited.csv").write_text(SHEET.read_text().replace("5,49", "5,39"))
    said = " ".join(run("import", "edited.csv").out.split())
    assert "they need correcting too, and then South wins by 5." in said


def test_a_reconstruction_counts_penalties_in_its_totals_and_its_winner_alike(run):
    run("import", SHEET)
    run("amend", "last", "--penalty", "South 20")
    found = run("reconstruct", "last", "--tiles", BOARD, "--json", status=1).json["explanations"][0]
    assert (found["totals"], found["outcome"]) == ({"North": 535, "South": 520}, "North wins by 15")


def test_a_later_play_with_an_unnamed_joker_keeps_its_score_too(app):
    app.imports.import_games([Upload("g", b"North H8 across 5H 6H 7H\nSouth J6 down 7S *7 (7H)")])
    before = scores(app)
    do(app, requests.InsertTurn(2, "South 20", shift=True))
    assert scores(app) == [before[0], 20, before[1]]


def test_correcting_a_tile_does_not_accuse_a_later_tapped_turn_of_naming_the_old_one(app):
    tap_in(app, [(("H8", "5H"), ("I8", "*6H"), ("J8", "7H")), TAPPED[2]])
    do(app, EnterTurn(TurnEntry(tiles=TAPPED[0]), 1))
    assert (app.games.audit("last").findings, scores(app)) == ((), [50, 35])
    assert read(app.files.export("last", "text")).audit.findings == ()


def test_entering_a_turn_again_clears_a_wrong_tile_that_was_typed(app):
    app.imports.import_games([Upload("g", b"North H8 a 5H 6H 7H\nSouth H8 a (5H 4H 7H) 8H")])
    assert [finding.code for finding in app.games.audit("last").findings] == ["wrong-tile"]
    do(app, EnterTurn(TurnEntry(tiles=(("K8", "8H"),)), 2))
    assert app.games.audit("last").findings == ()


def test_a_turn_cannot_be_put_on_a_square_that_a_later_tapped_turn_uses(app):
    tap_in(app, [TAPPED[0], TAPPED[2]])
    with pytest.raises(BadInputError, match="Turn 2 has a tile on K8"):
        do(app, EnterTurn(TurnEntry(tiles=(("K8", "*8H"),)), 2, insert=True))


def test_a_typed_turn_that_a_correction_moves_to_other_squares_is_named(app):
    app.imports.import_games([Upload("g", b"North H8 a 5H 6H 7H\nSouth H8 a (5H 6H 7H) 8H 9H")])
    lines = do(app, requests.InsertTurn(2, "South K8 across 2C", shift=True))
    assert "Turn 3, as it is written, now lays its tiles on L8, M8, not on K8, L8." in lines


def test_a_decision_by_the_rules_follows_the_rules(run):
    run("import", "-", typed=SLIP)
    run("dispute", "open", "last", "--turn", 3)
    run("dispute", "resolve", "last", "--decision", "Half.", "--score", 50)
    run("dispute", "open", "last", "--turn", 3)
    run("dispute", "resolve", "last", "--by-rules")
    run("amend", "last", "--turn", 4, "--withdraw")
    run("amend", "last", "--turn", 3, "--play", "K8 across 8H")
    sheet = run("audit", "last", "--json", status=None).json
    assert (sheet["turns"][2]["awarded"], sheet["decided_totals"]) == (26, sheet["totals"])
    assert "The turn counts 26, by the rules." in run("dispute", "show", "last").out


def test_a_reply_stays_with_its_dispute_and_a_note_is_no_reply(run):
    run("import", "-", typed=SLIP)
    run("dispute", "open", "last", "--turn", 3)
    run("note", "last", "Tea was served.", "--turn", 3)
    run("dispute", "reply", "last", "--text", "It was new.")
    run("dispute", "resolve", "last", "--stands")
    run("dispute", "open", "last", "--turn", 3)
    shown = run("dispute", "show", "last", "--json").json
    replies = [[reply["text"] for reply in each["replies"]] for each in shown["disputes"]]
    assert (replies, shown["turn"]["notes"]) == ([["It was new."], []], ["Tea was served."])


def test_punctuation_from_a_phone_makes_no_second_player_and_old_aliases_still_apply(run, log):
    for score, name in enumerate(("O'North-West", "O’North–West", "D’Nord"), 400):
        run("import", "-", typed=f"Players: {name}, South\nFinal: {name} {score}; South 300\n")
    with duckdb.connect(log.path) as connection:  # Release 1.1.0 stored aliases this way.
        row = ["d’nord", "D’Nord", "o’north–west", "O’North–West"]
        connection.execute("INSERT INTO aliases VALUES (?, ?, ?, ?)", row)
    assert league_totals(run) == {"O'North-West": 401, "South": 300}
    run("alias", "D'Nord", "--remove")
    assert len(league_totals(run)) == 3
    assert read("Players: O'North, South\nO’North swap\nSouth swap").record.turns[0].seat == 0


def test_each_choice_of_a_preview_shows_what_it_stores(app):
    app.imports.import_games([Upload("sheet.csv", SHEET.read_bytes())])
    change = EnterTurn(TurnEntry("unknown", written_score=3), 9, insert=True)
    choices = proposal_screen(app, app.propose("last", change, by="West")).model_dump()["choices"]
    assert len({choice["totals"] for choice in choices}) > 2
    for choice in choices:
        assert do(app, replace(change, **choice["flags"]))[0] == choice["lines"][0]
        assert app.games.view("last").totals_text == choice["totals"]
        do(app, requests.Undo())


def random_correction(chooser, view, pool):
    number, score = chooser.randint(1, len(view.turns) or 1), chooser.randint(0, 90)
    player, keep = chooser.choice(view.players), chooser.random() < 0.3
    tapped = TurnEntry(tiles=tuple(by_name(chooser.choice(pool).new).items()))
    return chooser.choice(
        [
            [requests.AmendTurn(number, written_score=score, keep_total=keep)],
            [requests.AmendTurn(number, written_score=score, keep_total=keep)],
            [requests.AmendTurn(number, player=player)],
            [requests.InsertTurn(number, f"? = {score}", chooser.random() < 0.5, keep)],
            [requests.WithdrawTurn(number, chooser.random() < 0.5, keep)],
            [EnterTurn(tapped, number)],
            [requests.Adjust(chooser.choice(["penalty", "bonus"]), f"{player} {score + 1}")],
            [requests.AmendGame(final=f"{player} {view.totals[player] - score % 20}")],
            [requests.AmendGame(left=f"{player} {score % 30}")],
            [requests.AmendGame(rules="old-line-bonus")],
            [requests.OpenDispute(number, "No."), requests.ResolveDispute("So.", score)],
            [requests.OpenDispute(number, "No."), requests.ResolveDispute("", by_rules=True)],
            [requests.ResolveDispute("", turn=number, stands=True)],
            [requests.Undo()],
        ]
    )


def headline_totals(page):
    line = text_of(re.search(r'(?s)<p class="score-line">.*?</p>', page)[0]).replace("−", "-")
    return {name: int(total) for name, total in re.findall(r"([A-Z]\w+) (-?\d+)", line)}


@settings(max_examples=10)
@given(seeds)
def test_after_any_corrections_the_audit_views_pages_and_league_have_the_same_totals(seed):
    chooser, app = random.Random(seed), App(Path(f"{seed}.duckdb"))
    source = case("games/two-a.txt")
    if chooser.random() < 0.5:
        app.imports.import_games([Upload("sheet.csv", SHEET.read_bytes())])
    else:
        app.imports.import_games([Upload("g", (CASES / "games" / "two-a.txt").read_bytes())])
    for _ in range(6):
        for change in random_correction(chooser, app.games.view("last"), source.audit.verdicts):
            racks = app.games.audit("last").rack_values
            try:
                lines = do(app, change)
            except GinnykubError:
                break
            now = app.games.audit("last").rack_values
            assert not (racks and now) or racks == now or "last rack" in " ".join(lines)
    game = app.games.open("last")
    sheet, screen = app.games.audit(game), game_screen(app, game).model_dump()
    query = "SELECT * FROM results JOIN games USING (game_id)"
    rows = app.archive.sql(query).objects()
    for column, totals in {
        "total": sheet.totals,
        "written": sheet.written_totals,
        "decided": sheet.decided_totals,
        "table_total": sheet.table_totals,
    }.items():
        assert {row["player"]: row[column] for row in rows} == totals
    state = (sheet.finished, sheet.provisional)
    assert (rows[0]["finished"], rows[0]["provisional"]) == state
    assert (screen["finished"], screen["provisional"]) == state
    assert screen["decided_totals"] == sheet.decided_totals
    assert headline_totals(app.reports.game_page(game, None)) == sheet.decided_totals
    assert rows[0]["counted"] == sheet.counted == screen["is_over"]
    for as_written, totals in ((False, sheet.decided_totals), (True, sheet.table_totals)):
        league = app.archive.league(LeagueChoice(as_written=as_written))
        means = {row["player"]: row["mean_score"] for row in league.standings}
        assert (means, league.left_out) == ((totals, 0) if sheet.counted else ({}, 1))
