"""Whatever is fed to the readers, they give games or a clear error."""

import json

import pytest
from hypothesis import given, settings, strategies as st

from ginnykub.audit.describe import describe_history
from ginnykub.audit.score_sheet import score_sheet_of
from ginnykub.audit.verification import verify
from ginnykub.errors import RecordError
from ginnykub.game.hash_chain import EventRow, hash_of
from ginnykub.records.files import games_in, read_bytes
from ginnykub.records.formats.event_file import row_line
from ginnykub.records.formats.export import FORMATS, as_events
from tests.helpers import CASES, ROOT, SLIP, read

FULL = SLIP + "Note: so\n5. North swap 3\n6. South ? = 3\nLeft: North 2C; South -\nFinal: North 1"
SAMPLES = [write(read(FULL)).encode() for write in FORMATS.values()] + [
    (CASES / name).read_bytes()
    for name in (
        "typed/sheet.xlsx",
        "typed/paper.csv",
        "typed/utf-16.txt",
        "table/set-up-position.txt",
    )
]
PIECES = [
    *"*()[];,=\"'\n\t:?-0 ",
    "Z99",
    "A0",
    "swap",
    "Game:",
    "Box: 1\n",
    "10H",
    "♥",
    "\u2028",
    "null",
]
edits = st.tuples(
    st.floats(0, 1),
    st.integers(0, 12),
    st.sampled_from(PIECES).map(str.encode) | st.binary(max_size=3),
)


def games_or_error(data):
    try:
        games = games_in(read_bytes(data, "file"))
    except RecordError as error:
        assert str(error).startswith("file")
        return []
    for game in games:
        assert score_sheet_of(game).receipt == verify(game.id, game.rows).receipt
        assert len(describe_history(game)) == len(game.rows)
    return games


@settings(max_examples=1200)
@given(st.sampled_from(SAMPLES), st.lists(edits, min_size=1, max_size=3))
def test_a_damaged_record_gives_a_game_or_a_clear_error(data, edits):
    for where, length, piece in edits:
        at = int(where * len(data))
        data = data[:at] + piece + data[at + length :]
    for game in games_or_error(data):
        for write in FORMATS.values():
            assert read(write(game)).record == game.record


VALUES = [
    None,
    -1,
    0,
    3,
    2,
    10**6,
    "",
    "?",
    "ZZ",
    "swap 0",
    "*",
    "H8 across",
    "H8 across (5H",
    [],
    ["x"],
    {},
]


@settings(max_examples=500)
@given(st.data())
def test_nonsense_with_good_hashes_gives_a_game_or_a_clear_error(data):
    games = games_in(read_bytes((ROOT / "replays/format-1.jsonl").read_bytes(), "sample"))
    rows, previous = list(data.draw(st.sampled_from(games)).rows), ""
    at = data.draw(st.integers(0, len(rows) - 1))
    payload = json.loads(rows[at].payload)
    payload[data.draw(st.sampled_from(sorted(payload)))] = data.draw(st.sampled_from(VALUES))
    rows[at] = rows[at]._replace(payload=json.dumps(payload, separators=(",", ":")))
    for index, row in enumerate(rows):
        rows[index] = EventRow(*row[:5], previous := hash_of(previous, *row[:5]))
    assert len(games_or_error("".join(map(row_line, rows)).encode())) <= 1


def test_an_event_file_may_have_been_through_a_json_tool():
    game = read(SLIP.replace("South", "Süd"))
    lines = [json.dumps(json.loads(line), sort_keys=True) for line in as_events(game).splitlines()]
    assert read("\r\n\r\n".join(lines)).receipt == game.receipt


def test_a_changed_event_file_is_refused():
    with pytest.raises(RecordError, match="event 4 was changed"):
        read(as_events(read(SLIP)).replace('"claimed":70', '"claimed":35'))


def test_a_name_that_looks_like_a_turn_survives_every_export():
    game = read("Game: 1. North H8 across 5H 6H 7H = 50\n" + SLIP.partition("\n")[2])
    for write in FORMATS.values():
        assert read(write(game)).record == game.record
