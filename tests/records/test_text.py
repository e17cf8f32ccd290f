from pathlib import Path

import pytest
from hypothesis import given, settings

from ginnykub.errors import RecordError
from ginnykub.game.game import GameState
from ginnykub.records import limits
from ginnykub.records.dates import read_date
from ginnykub.records.files import games_in, read_bytes
from ginnykub.records.formats.export import FORMATS, as_record
from tests.helpers import OPENED, SLIP, TWO, headings, read, seeds, whole_game


@pytest.mark.parametrize(
    "typed",
    [
        "1) north: h8 a 5h,6h,7h =50",
        "1 North H8→5♥6♥7♥ = 50.0",
        "\tNorth\tH8\tacross\t5H\t6H\t7H\t=\t50",
        "North H 8, across, 5 H 6 H 7 H; = +50",
        "1.North\u00a0Ｈ８ across 5H 6H 7H ＝ ５０",
    ],
)
def test_a_turn_reads_the_same_however_it_is_typed(typed):
    assert read(TWO + typed).record == read(TWO + "1. North H8 across 5H 6H 7H = 50").record


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252"])
@pytest.mark.parametrize("newline", ["\r\n", "\r"])
def test_any_usual_encoding_is_read(encoding, newline):
    text = SLIP.replace("South", "Süd")
    (game,) = games_in(read_bytes(text.replace("\n", newline).encode(encoding), "record"))
    assert game.record == read(text).record


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "'t Hart",
        "Note",
        "Left",
        "2 Fast",
        "South, Jr",
        'The "S"',
        "a;b",
        "H8",
        "<b>[x]</b>",
        "North 2",
        "pass",
    ],
)
@pytest.mark.parametrize("kind", FORMATS)
def test_any_name_survives_export_and_import(name, kind):
    game = read(SLIP + "Note: -2 @ once\nEnded: agreed\nLeft: North 2C; South -\nFinal: South -3")
    record = game.record._replace(heading=game.heading._replace(players=("North", name)))
    assert read(FORMATS[kind](GameState.from_record(record))).record == record


@pytest.mark.parametrize("kind", FORMATS)
def test_notes_unknown_headers_and_faults_survive(kind):
    text = "At the lake\nGame: A, B\nVenue: swap shop, 12\nNote: first\nRules: ace wraps\nBox: 9\n"
    game = read(text + TWO + "Setup: H8 a 5H * 7H\nSouth A1 down 2C 9D = 7\nNote: one\nNote: two")
    assert game.heading.headers == (("Venue", "swap shop, 12"), ("Title", "At the lake"))
    assert read(FORMATS[kind](game)).receipt == game.receipt


def test_a_file_may_hold_several_games():
    games = games_in(read_bytes(f"Date: 2026-01-02\n{SLIP}\nRound two\n{SLIP}".encode(), "record"))
    assert [game.heading.headers for game in games] == [
        (("Date", "2026-01-02"),),
        (("Title", "Round two"),),
    ]


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (TWO + "H8 across 5H 6H 7H", "record:2: The player's name is missing"),
        (TWO + "Sotuh: H8 across 5H 6H 7H", "Did you mean South"),
        ("North H8 sideways 5H 6H 7H\nSouth pass", "record:1: 'sideways'"),
        (OPENED + "3. South swap\n2. North swap", "record:4: Turn 2 comes after turn 3"),
        (OPENED + "what a game, 9 of 10", "record:3: This is not a turn"),
        (OPENED + "South K8 across (8H", "brackets"),
        (OPENED + "South [2C K8 across 8H", "closing"),
        (OPENED + "South K8 across 8H = 2 6", "not a score"),
        (OPENED + "South ?", "needs its score"),
        (OPENED + "Left: Nord 2C", "Did you mean North"),
        (OPENED + "Final: North 3; North 4", "twice"),
        ("Players: North, north", "same name"),
        ("North H8 across 5H 6H 7H", "2 to 4 players"),
        (TWO + "Setup: N8 across 5H 6H 7H", "off the board"),
        (TWO + "Board: boxed", "no saved board"),
        (TWO + "Box: 99", "0 to 54"),
        ("Dear diary", "no game"),
        (TWO + "Note: " + "x" * limits.LINE, "limit"),
        (TWO + "North swap\n" * (limits.TURNS + 1), "at most 2000 turns"),
    ],
    ids=lambda value: value[-30:],
)
def test_an_unreadable_record_says_where_and_why(text, words):
    with pytest.raises(RecordError) as error:
        read(text)
    assert words in str(error.value)


def test_a_file_over_the_limit_is_refused_unread():
    with pytest.raises(RecordError, match="over 32 MB"):
        list(read_bytes(b"#" * (limits.FILE_BYTES + 1), "record"))


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("2026-12-18", "2026-12-18"),
        ("18.12.2026", "2026-12-18"),
        ("Dec 8, 2026", "2026-12-08"),
        ("01/02/2026", "None"),
    ],
)
def test_a_date_is_read_only_if_one_day_fits(text, day):
    assert str(read_date(text)) == day


def test_a_gap_in_the_turn_numbers_gets_a_notice_and_the_file_audits_as_its_stored_copy(run):
    Path("gap.txt").write_text(SLIP.replace("4. South", "6. South"))
    assert "Turn 4: It is numbered 6" in run("import", "gap.txt").out
    of_file, stored = (run("audit", game, "--json", status=1) for game in ("gap.txt", "last"))
    assert (of_file.json, "Turn 4: It is numbered 6" in of_file.err) == (stored.json, True)


@settings(max_examples=15)
@given(headings, seeds)
def test_a_game_that_was_just_read_is_the_same_as_when_it_is_stored(heading, seed):
    game = read(as_record(whole_game(heading, seed)))
    assert game.folded == GameState.from_rows(game.rows).folded


def test_an_error_after_an_exported_game_has_its_own_line_number():
    text = as_record(read(SLIP))
    with pytest.raises(RecordError, match=f"record:{text.count(chr(10)) + 2}:"):
        read(text + "Game: Next\n1. North H8 across 5H 6H 77H\n2. South pass")
