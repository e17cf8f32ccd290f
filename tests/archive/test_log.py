import duckdb
import pytest

from ginnykub.archive.log.catalogue import prepare_to_store
from ginnykub.archive.verification import verify_all, verify_one
from ginnykub.errors import DamagedError, GinnykubError, MovedOnError
from ginnykub.game import corrections
from ginnykub.game.game import GameState
from ginnykub.records.formats.export import as_events
from tests.helpers import OPENED, SLIP, read, stored


def noted(game, text):
    return game.extended(corrections.note(game, None, text, corrections.signed("West")))


def tamper(log, statement):
    with duckdb.connect(log.path) as connection:
        connection.execute(statement)


def test_a_game_is_found_by_id_prefix_name_or_last(log):
    first, second = stored(log, read(SLIP)), stored(log, read(OPENED))
    for reference in (first.id, first.id[:5].upper(), "fRIDAY"):
        assert log.game(reference).receipt == first.receipt
    assert log.game("last").id == second.id
    stored(log, read(SLIP.replace("70", "35")))
    with pytest.raises(GinnykubError, match="fits 2 games"):
        log.game("Friday")


def test_the_second_of_two_writers_is_told_that_the_game_has_moved_on(log):
    game = stored(log, read(SLIP))
    log.append(game, noted(game, "first"))
    with pytest.raises(MovedOnError):
        log.append(game, noted(game, "second"))
    assert log.game("last").heading.notes == ("first",)


def test_storing_again_stores_once_extends_or_leaves_a_different_history_out(log):
    game = stored(log, read(SLIP))
    later = noted(game, "later")
    again = [game, read(as_events(later)), game, noted(game, "otherwise")]
    statuses = [log.store([prepare_to_store(each)])[0].status for each in again]
    assert statuses == ["known", "extended", "known", "conflict"]
    assert [listed.receipt for listed in log.games()] == [later.receipt]


def test_verify_names_the_first_event_that_was_tampered_with(log):
    edits = [
        ("UPDATE events SET payload = replace(payload, '70', '35') WHERE {}", 4),
        ("UPDATE events SET type = 'turn-passed' WHERE seq = 2 AND {}", 2),
        ("UPDATE events SET payload = NULL, hash = NULL WHERE seq = 3 AND {}", 3),
        ("UPDATE events SET seq = 5 - seq WHERE seq IN (2, 3) AND {}", 2),
        ("UPDATE events SET game_number = 99 WHERE seq = 3 AND {}", 3),
        ("DELETE FROM events WHERE seq = 3 AND {}", 3),
        ("DELETE FROM events WHERE seq = 5 AND {}", 5),
        ("DELETE FROM events WHERE {}", 1),
        ("INSERT INTO events FROM events WHERE seq = 2 AND {}", 2),
        (
            "INSERT INTO events (game_id, seq, type, payload) "
            "SELECT game_id, 6, type, payload FROM events WHERE {} LIMIT 1",
            6,
        ),
    ]
    games = [read(SLIP.replace("Friday", f"Game {number}")) for number in range(len(edits))]
    log.store([prepare_to_store(game) for game in games])
    by_id = {game.id: edit for game, edit in zip(games, edits, strict=True)}
    tamper(log, "; ".join(sql.format(f"game_id = '{id_}'") for id_, (sql, _) in by_id.items()))
    untouched = stored(log, read(OPENED))
    expected = {game_id: (False, seq) for game_id, (_, seq) in by_id.items()}
    assert {r.id: (r.ok, r.seq) for r in verify_all(log)} == expected | {untouched.id: (True, None)}
    for game_id, (statement, seq) in by_id.items():
        assert verify_one(log, game_id).seq == seq, statement


def test_a_receipt_finds_a_rewritten_log_and_accepts_a_grown_one(log):
    game = stored(log, read(SLIP))
    log.append(game, noted(game, "later"))
    assert verify_one(log, game.id, game.receipt[:16]).receipt_seq == 5
    assert [result.ok for result in verify_all(log, game.receipt)] == [True]
    tamper(log, "DELETE FROM events; DELETE FROM catalogue")
    forged = game.as_of(3)
    log.store(
        [
            prepare_to_store(
                GameState.from_rows(forged.extended(read(SLIP.replace("70", "35")).events[3:]).rows)
            )
        ]
    )
    assert (verify_one(log, game.id).ok, verify_one(log, game.id, game.receipt).ok) == (True, False)
    assert [result.ok for result in verify_all(log, game.receipt)] == [False]


def test_one_damaged_game_does_not_hide_the_others(log, run):
    damaged = stored(log, read(SLIP))
    tamper(log, "UPDATE events SET payload = '{}' WHERE seq = 2")
    sound = stored(log, read(OPENED))
    with pytest.raises(DamagedError, match="event 2"):
        log.game(damaged.id)
    ran = run("sql", "SELECT game_id FROM games", "--json")
    assert (ran.json, damaged.id in ran.err) == ([{"game_id": sound.id}], True)
    assert run("backup", "copy.jsonl", "--json", status=2).json["games"] == 1
    assert run("import", "copy.jsonl", "--db", "new", "--json").json["games"][0]["id"] == sound.id
