from pathlib import Path

import pytest

from ginnykub.game import corrections
from ginnykub.game.events import NoteAdded
from ginnykub.game.hash_chain import seal
from ginnykub.game.secrecy import unsalted
from tests.helpers import SLIP, TWO, read, stored

FORGOTTEN = "H8 across 5H 6H 7H\nK8 across 8H 9H\nL8 down (9H) *9C 9S\n"


def players_of(run):
    return [turn["player"][0] for turn in run("audit", "last", "--json", status=None).json["turns"]]


@pytest.fixture
def friday(log):
    return stored(log, read(SLIP))


def test_an_award_stays_with_its_play_when_one_edit_inserts_a_turn_and_corrects_the_next(run):
    Path("a.txt").write_text(TWO + "North H8 across 5H 6H 7H\nNorth K8 across 8H 9H = 70")
    run("import", "a.txt")
    run("dispute", "open", "last", "--turn", 2)
    run("dispute", "resolve", "last", "--decision", "Split it.", "--score", 60)
    before = run("export", "last").out
    Path("a.txt").write_text(
        TWO + "North H8 across 5H 6H 7H\nSouth swap\nNorth K8 across 8H 9H = 35"
    )
    said = run("amend", "last", "--from", "a.txt").out
    assert "The award of 60 to North for turn 2 becomes 60 to North for turn 3." in said
    after = run("export", "last").out
    for command, text in (("undo", before), ("redo", after), ("undo", before)):
        run(command, "last")
        assert run("export", "last").out == text
    run("note", "last", "Later.")
    assert "nothing to redo" in run("redo", status=2).err


def test_an_edit_stored_by_the_first_release_is_undone_whole(run, log, friday):
    signed = corrections.signed("West")
    edit = [e for number in (3, 4) for e in corrections.amend_turn(friday, number, None, signed)]
    log.append(friday, friday.extended(edit))
    run("undo")
    assert log.game("last").record == friday.record


def test_two_amendments_in_one_second_are_two_steps(friday):
    signed, game = corrections.signed("West"), friday
    for number in (4, 3):
        game = corrections.apply_events(game, corrections.amend_turn(game, number, None, signed))
    assert len(game.extended(corrections.undo(game, signed)).record.turns) == 3


def test_a_forgotten_turn_is_inserted_and_the_later_ones_shifted(run):
    said = run("record", typed=TWO + FORGOTTEN + "insert 2 swap 3").out
    assert "Turns 3 to 4 are then credited out of turn. Type 'shift 3'" in said
    run("record", "last", typed="shift 3")
    assert players_of(run) == list("NSNS")
    run("amend", "last", "--turn", 2, "--withdraw", "--shift")
    assert players_of(run) == list("NSN")
    run("undo")
    assert players_of(run) == list("NSNS")


def test_shifting_stops_where_the_scorekeeper_named_the_right_player(run):
    run("record", typed=TWO + FORGOTTEN + "North swap 3")
    run("amend", "last", "--turn", 2, "--insert", "swap", "--shift")
    assert players_of(run) == list("NSNSN")


def test_record_fixes_disputes_and_objects_to_a_wrong_number(run):
    typed = (
        "fix 3 = 35\nfix 2 South J6 down 7S 7C (7H)\ndispute 1 Too much.\nresolve 1 Half. = 25\n"
    )
    ran = run("record", "--json", typed=SLIP + typed + "7. North swap 3\n4. swap 3", status=2)
    assert "This would be turn 5, not turn 7." in ran.err
    assert "2 lines could not be recorded." in ran.err
    first, second, third, _ = ran.json["turns"]
    assert (first["awarded"], second["play"], third["claimed"]) == (25, "J6 down 7S 7C (7H)", 35)


def test_a_renamed_game_is_not_found_by_its_old_name(run, friday):
    run("amend", "Friday", "--name", "Saturday", "--date", "2026-12-19", "--header", "Venue=Lake")
    assert run("export", "Saturday").out.startswith(
        "Game: Saturday\nDate: 2026-12-19\nVenue: Lake\n"
    )
    run("export", "Friday", status=2)
    run("amend", "last", "--header", "venue=")
    assert "Lake" not in run("export", "last").out


@pytest.mark.parametrize(
    "words",
    [
        ("--header", "Players=East"),
        ("--header", "1.=x"),
        ("--date", "1/2/2026"),
        ("--join", "North=South"),
    ],
)
def test_a_heading_that_could_not_be_read_again_is_refused(run, log, friday, words):
    run("amend", "last", *words, status=2)
    assert log.game("last").receipt == friday.receipt


def test_a_misspelt_player_is_joined_into_the_right_one(run, log):
    text = SLIP.replace("North, South", "North, Nroth, South").replace("3. North", "3. Nroth")
    stored(log, read(text + "Final: Nroth 120; South 100"))
    assert "Nroth was joined into North." in run("amend", "last", "--join", "nroth=north").out
    assert log.game("last").record == read(SLIP + "Final: North 120; South 100").record


def test_a_void_game_leaves_the_lists_and_takes_no_change_until_it_is_back(run, friday):
    run("void", "Friday", "--why", "a trial")
    assert run("games", "--json").json["games"] == []
    assert run("games", "--all", "--json").json["games"][0]["kind"] == "void"
    assert "This game is void." in run("audit", "Friday", status=1).out
    assert "undo" in run("note", "Friday", "Later.", status=2).err
    run("undo", "Friday")
    assert run("games", "--json").json["games"][0]["kind"] == "table"


def test_whatever_notes_are_accepted_come_back_from_every_export(run, log, friday):
    run("note", "last", "x" * 10_000, status=2)
    run("note", "last", "a\x01b\u200b", "--turn", 2)
    for _ in range(5):
        run("note", "last", "é" * 9_994, "--turn", 1)
    assert "limit" in run("note", "last", "One more.", "--turn", 1, status=2).err
    for name in ("out.txt", "out.csv", "out.jsonl"):
        run("export", "last", "-o", name)
        assert run("export", name).out == run("export", "last").out


def test_no_turn_can_be_inserted_past_the_limit(run, log, monkeypatch, friday):
    monkeypatch.setattr("ginnykub.records.limits.TURNS", 4)
    assert "limit" in run("amend", "last", "--turn", 2, "--insert", "swap", status=2).err


def test_a_backup_with_notes_over_the_limit_is_restored(run, log, friday):
    log.append(friday, friday.extended([NoteAdded(by="West", at="", text="x" * 3 * 2**20)]))
    run("backup", "copy.jsonl")
    run("import", "copy.jsonl", "--db", "new.duckdb")
    run("verify", "last", "--receipt", log.game("last").receipt, "--db", "new.duckdb")


def test_a_receipt_cannot_be_matched_by_guessing_a_hidden_draw(run, log):
    run("play", "--players", "North,South", "--rules", "free-swap", typed="swap all")
    game = log.rows_of("last").whole_game()
    right_guess = seal([unsalted(game.events[-1])], game.rows[-2])
    assert (game.events[-1].type, right_guess[0].hash == game.receipt) == ("tiles-drawn", False)


def test_two_players_can_exchange_names(run, friday):
    assert (
        "joined"
        not in run("amend", "last", "--rename", "North=South", "--rename", "South=North").out
    )
    assert players_of(run) == list("SNSN")


def test_the_only_two_players_cannot_be_joined(run, friday):
    refused = run("amend", "last", "--rename", "North=South", status=2)
    assert "Both players would be called South" in refused.err


def test_an_award_follows_the_nearest_score_when_only_scores_are_known(run, log):
    stored(log, read("North ? = 10\nSouth ? = 20\nNorth ? = 30\nSouth ? = 40"))
    run("dispute", "open", "last", "--turn", 3)
    run("dispute", "resolve", "last", "--decision", "So.", "--score", 99)
    Path("a.txt").write_text(
        "North ? = 10\nSouth ? = 20\nNorth ? = 5\nSouth ? = 6\nNorth ? = 31\nSouth ? = 40"
    )
    assert "becomes 99 to North for turn 5" in run("amend", "last", "--from", "a.txt").out
