"""Two copies of a game, and a record that comes again after an edit."""

from pathlib import Path

import duckdb
import pytest

import ginnykub
from tests.helpers import SLIP
from tests.shared_archives import built_once

THERE = ("--db", "there.duckdb")
FIXED = SLIP.replace("= 70", "= 35")


@pytest.fixture
def imported(run):
    def imported(text, *words, status=0):
        Path("game.txt").write_text(text)
        return run("import", "game.txt", *words, "--json", status=status).json

    return imported


@pytest.fixture
def in_both(log, imported):
    """Store the same game in this archive and in the other."""
    built_once(log, lambda: imported(SLIP))
    Path(THERE[1]).write_bytes(log.path.read_bytes())


@pytest.fixture
def send(run):
    """A backup of one archive, imported into the other."""

    def send(*words, to_there=False, status=0):
        run("backup", "sent.jsonl", "--replace", *(() if to_there else THERE))
        target = THERE if to_there else ()
        return run("import", "sent.jsonl", *words, *target, "--json", status=status).json["games"][
            0
        ]

    return send


def statuses(result):
    return [game["status"] for game in result["games"]]


def test_a_conflict_shows_what_each_copy_has_and_a_merge_keeps_the_authors(run, in_both, send):
    run("note", "last", "Seen here.", "--by", "North")
    run("amend", "last", "--turn", 3, "--score", 35, "--by", "South", *THERE)
    receipt = run("verify", "last", "--json").json["games"][0]["receipt"]
    refused = send(status=2)
    assert refused["only_here"] == ["Note on the game: Seen here. (North)"]
    assert refused["only_there"][0] == "Turn 3 was amended: written score from 70 to 35. (South)"
    assert send("--merge", "--dry-run")["status"] == send("--merge")["status"] == "merged"
    assert send("--merge", to_there=True)["status"] == "merged"
    assert send()["status"] == send(to_there=True)["status"] == "known"
    assert run("export", "last").out == run("export", "last", *THERE).out
    assert [e["by"] for e in run("log", "last", "--json").json["events"][5:]] == ["North", "South"]
    run("verify", "last", "--receipt", receipt)


def test_where_both_changed_one_turn_both_are_shown_and_the_rest_is_merged(run, in_both, send):
    run("amend", "last", "--turn", 3, "--score", 35, "--by", "North")
    run("amend", "last", "--turn", 3, "--score", 36, "--by", "South", *THERE)
    run("note", "last", "Seen there.", *THERE)
    (clash,) = send("--merge", status=2)["clashes"]
    assert clash.startswith("Turn 3. Here: North H8")
    assert "= 35 (by North). In the other copy:" in clash
    assert clash.endswith("= 36 (by South).")
    text = run("export", "last").out
    assert ("Seen there." in text, "= 36" in text) == (True, False)


def test_two_awards_for_one_turn_clash(run, in_both, send):
    for where, score in (((), 50), (THERE, 60)):
        run("dispute", "open", "last", "--turn", 3, "--claim", f"About {score}.", *where)
        run("dispute", "resolve", "last", "--decision", "So.", "--score", score, *where)
    assert "award 60" in send("--merge", status=2)["clashes"][0]
    assert run("audit", "last", "--json", status=1).json["turns"][2]["awarded"] == 50


def test_an_undone_merge_can_be_made_again_and_takes_nothing_from_the_other(run, in_both, send):
    run("note", "last", "Seen here.")
    run("note", "last", "Seen there.", *THERE)
    send("--merge")
    run("undo", "last")
    assert "Seen there." not in run("export", "last").out
    send("--merge", to_there=True), send("--merge")
    for where in ((), THERE):
        assert run("export", "last", *where).out.count("Note: Seen") == 2


@pytest.mark.parametrize("restored", [False, True])
def test_a_dispute_added_to_a_text_export_comes_back_by_a_merge(run, imported, send, restored):
    run("record", typed=SLIP)
    imported(run("export", "last").out, *THERE)
    run("note", "last", "Seen here.", "--turn", 1)
    if restored:
        run("backup", "all.jsonl")
        Path("games.duckdb").unlink()
        run("import", "all.jsonl")
    run("dispute", "open", "last", "--turn", 3, "--by", "South", *THERE)
    assert send(status=2)["status"] == "conflict"
    assert [send("--merge")["status"] for _ in range(2)] == ["merged", "known"]
    assert [(d["turn"], d["by"]) for d in run("dispute", "list", "--json").json["disputes"]] == [
        (3, "South")
    ]
    assert send("--merge", to_there=True)["status"] == "merged"
    assert "Seen here." in run("export", "last", *THERE).out
    assert [len(run("games", "--json", *where).json["games"]) for where in ((), THERE)] == [1, 1]


def test_a_dealt_game_that_was_played_on_elsewhere_is_merged_with_proven_draws(run, send):
    run("play", "--players", "North,South", "--rules", "free-swap", "--seed", 1, typed="swap all")
    send(to_there=True)
    run("note", "last", "Seen here.")
    run("play", "last", *THERE, typed="swap all\nend")
    assert send("--merge")["status"] == "merged"
    assert run("verify", "--json").json["games"][0]["draws_proven"]


def test_an_edited_record_amends_its_game_and_keeps_its_notes_and_disputes(run, imported):
    first = imported(SLIP)["games"][0]["id"]
    run("note", "last", "Seen here.", "--turn", 3)
    run("dispute", "open", "last", "--turn", 3)
    (game,) = imported(FIXED)["games"]
    assert (game["id"], game["status"]) == (first, "amended")
    assert game["changes"][0] == "Turn 3 was amended: written score from 70 to 35."
    assert statuses(imported(FIXED.replace("= 65", "= 66"))) == ["amended"]
    assert "Seen here." in run("export", "last").out
    earlier = imported(SLIP)
    assert (statuses(earlier), "has been changed" in earlier["notices"][0]) == (["known"], True)


def test_an_edit_that_would_overwrite_a_correction_is_a_conflict(run, imported):
    imported(SLIP)
    run("amend", "last", "--turn", 4, "--score", 66)
    assert statuses(imported(FIXED, status=2)) == ["conflict"]
    assert statuses(imported(FIXED, "--merge")) == ["merged"]
    turns = run("audit", "last", "--json", status=1).json["turns"]
    assert [turn["claimed"] for turn in turns] == [50, 35, 35, 66]


def test_an_old_edited_export_does_not_take_out_turns_recorded_since(run, imported):
    run("record", typed=SLIP)
    text = run("export", "last").out
    run("record", "last", typed="swap 3")
    assert statuses(imported(text.replace("= 70", "= 35"), status=2)) == ["conflict"]


def test_games_that_are_alike_stay_two_in_one_file_or_when_asked(run, imported):
    assert statuses(both := imported(SLIP + SLIP + FIXED)) == ["new"] * 3
    assert "looks like" in both["notices"][0]
    assert statuses(imported(SLIP + SLIP + FIXED)) == ["known"] * 3
    assert statuses(imported(SLIP, "--new")) == ["new"]
    doubtful = imported(SLIP.replace("= 70", "= 71"))
    assert (statuses(doubtful), "looks like" in doubtful["notices"][0]) == (["new"], True)
    assert len(run("games", "--json").json["games"]) == 5


def test_the_same_turns_under_another_date_are_a_second_game_with_a_notice(imported):
    imported(SLIP)
    second = imported(SLIP.replace("Players", "Date: 2026-12-18\nPlayers"))
    assert (statuses(second), "looks like" in second["notices"][0]) == (["new"], True)


def test_a_dry_run_stores_nothing(imported, log):
    assert statuses(imported(SLIP, "--dry-run")) == ["new"]
    assert not log.path.exists()


def test_the_api_raises_a_conflict_and_merges_when_asked():
    here, there = ginnykub.open_archive(), ginnykub.open_archive("there.duckdb")
    for archive, text in ((here, "Seen here."), (there, "Seen there.")):
        archive.game(*archive.add(ginnykub.parse_record(SLIP))).note(text)
    with pytest.raises(ginnykub.ConflictError, match="Seen there"):
        here.add(there.game())
    assert "Seen there." in here.game(*here.add(there.game(), merge=True)).export()


SCORES = "Game: s\n" + "".join(f"{'North' if n % 2 else 'South'} ? = {n}0\n" for n in range(1, 7))


def test_a_backups_near_copy_of_a_stored_game_gets_a_notice(run, imported):
    imported(SLIP), imported(FIXED, *THERE)
    run("backup", "sent.jsonl", *THERE)
    assert "looks like" in run("import", "sent.jsonl").out


def test_being_brought_up_to_date_lists_what_came(run, in_both, send):
    run("void", "last", *THERE)
    assert send()["changes"] == ["The game was made void."]


@pytest.mark.parametrize("table", ["events", "catalogue"])
def test_a_game_that_is_damaged_here_is_neither_stored_twice_nor_called_stored(
    imported, log, table
):
    imported(SLIP)
    with duckdb.connect(log.path) as connection:
        connection.execute(f"DELETE FROM {table}")
    assert statuses(imported(SLIP, status=2)) == ["damaged"]


def test_a_clash_of_awards_ends_when_one_copy_makes_the_others_award(run, in_both, send):
    for where, score in (((), 50), (THERE, 60)):
        run("dispute", "open", "last", "--turn", 3, "--claim", f"About {score}.", *where)
        run("dispute", "resolve", "last", "--decision", "So.", "--score", score, *where)
    assert "Here: the award 50" in send("--merge", status=2)["clashes"][0]
    run("dispute", "resolve", "last", "--decision", "Agreed.", "--score", 60)
    send("--merge"), send("--merge", to_there=True)
    assert send()["status"] == send(to_there=True)["status"] == "known"
    for where in ((), THERE):
        assert run("audit", "last", "--json", *where, status=1).json["turns"][2]["awarded"] == 60


def test_two_shifts_that_together_break_the_order_clash(run, imported, send):
    for where, turn in (((), 2), (THERE, 4)):
        imported(SCORES, *where)
        run("amend", "last", "--turn", turn, "--insert", "pass", "--shift", *where)
    before = run("export", "last").out
    assert send("--merge", status=2)["clashes"]
    assert run("export", "last").out == before


def test_an_edit_is_compared_with_the_record_as_it_was_imported_too(run, imported):
    imported(SCORES)
    run("amend", "last", "--turn", 1, "--score", 11)
    assert statuses(imported(SCORES.replace("30", "31"), status=2)) == ["conflict"]


def test_undo_brings_a_void_game_back_even_after_a_merge(run, in_both, send):
    run("void", "last"), run("note", "last", "Seen there.", *THERE)
    send("--merge")
    run("undo", "last")
    assert len(run("games", "--json").json["games"]) == 1
    assert "Seen there." in run("export", "last").out


def test_no_backup_with_other_games_is_replaced_unasked(run, imported):
    imported(SLIP), imported(SCORES, *THERE)
    for name in ("good.jsonl", "good.jsonl.gz"):
        run("backup", name)
        good = Path(name).read_bytes()
        assert "--replace" in run("backup", name, *THERE, status=2).err
        run("export", "last", "-o", name, status=2)
        assert Path(name).read_bytes() == good
        run("backup", name, "--replace", *THERE)


TOTALLED = "Game: Friday\n" + "".join(
    f"{('North', 'South')[at % 2]} ? = {score}\n"
    for at, score in enumerate((60, 20, 50, 33, 49, 120, 84, 18, 37, 70))
)
TOTALLED += "Final: North 260; South 255\n"
CORRECTION = ("amend", "last", "--turn", 5, "--score", 39)


def test_undoing_a_correction_reaches_a_copy_that_had_it_from_an_export(
    run, imported, send, monkeypatch
):
    # Times are stored to the second, and an undo in the same second as the import would clash.
    times = (f"2026-01-01T12:00:{second:02}+00:00" for second in range(60))
    monkeypatch.setattr("ginnykub.game.corrections.now", lambda: next(times))
    imported(TOTALLED), imported(TOTALLED, *THERE)
    before = run("export", "last").out
    run(*CORRECTION)
    imported(run("export", "last").out, *THERE)
    run("undo", "last")
    send("--merge"), send("--merge", to_there=True)
    assert run("export", "last").out == run("export", "last", *THERE).out == before


def test_a_total_can_be_edited_in_a_file_after_a_correction_that_is_not_about_it(run, imported):
    imported(TOTALLED)
    run("amend", "last", "--turn", 2, "--score", 22, "--keep-total")
    edited = run("export", "last").out.replace("North 260", "North 262")
    assert statuses(imported(edited)) == ["amended"]


def test_one_correction_with_and_without_keeping_the_total_is_a_clash(run, imported, send):
    imported(TOTALLED), imported(TOTALLED, *THERE)
    run(*CORRECTION), run(*CORRECTION, "--keep-total", *THERE)
    for to_there in (False, True):
        (clash,) = send("--merge", to_there=to_there, status=2)["clashes"]
        assert clash.startswith("North's total")
    imported(run("export", "last").out, *THERE, status=2)
    imported(run("export", "last").out, "--merge", *THERE, status=2)
    assert "North 260" in run("export", "last", *THERE).out
