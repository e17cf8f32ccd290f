"""A small file that stands for a huge one is refused before it is expanded."""

import gzip
import tracemalloc

import pytest

from ginnykub.errors import RecordError
from ginnykub.game import events as ev
from ginnykub.game.hash_chain import seal
from ginnykub.records import limits
from ginnykub.records.files import games_in, read_bytes
from ginnykub.records.formats.event_file import backup_lines
from tests.helpers import CASES
from tests.records.workbook_files import ods_cell, ods_package, ods_row, xls

HEADER = b'{"ginnykub_backup": 1}\n'
ROW = b'{"game_id":"0123456789ab","seq":1,"type":"game-started","version":1,"payload":'


def games(data):
    return games_in(read_bytes(data, "file"))


def test_a_sheet_that_is_formatted_to_its_last_column_is_read():
    (game,) = games((CASES / "oversized/formatted-to-the-edge.xlsx").read_bytes())
    scores = [turn.claimed for turn in game.record.turns]
    assert (sum(scores[::2]), sum(scores[1::2])) == (462, 444)


def test_a_csv_file_with_thousands_of_empty_columns_is_read():
    rows = ["North,South", "61,65", "45,77", *[""] * 100]
    (game,) = games("".join(f"{row}{',' * 16_382}\n" for row in rows).encode())
    assert [turn.claimed for turn in game.record.turns] == [61, 65, 45, 77]


OVERSIZED = {
    "row 2,000,000,000 and": lambda: (CASES / "oversized/far-row.xlsx").read_bytes(),
    "row 9,001 and column 2,000": lambda: (CASES / "oversized/repeated-cells.ods").read_bytes(),
    "row 400,001 and column 2,001": lambda: ods_package(
        ods_row(ods_cell(None), 400_000) + ods_row(ods_cell(None, 2_000) + ods_cell(1))
    ),
    "over 32 MB of text": lambda: ods_package(ods_row(ods_cell("x" * 9_000, 100), 900)),
    "row 60,001 and column 256": lambda: xls([*[[]] * 60_000, [*[None] * 255, 1]]),
    "row 3,002 and column 2,000": lambda: b"N,S\n" + b"1,2\n" * 3_000 + b"3," * 1_999 + b"3",
    "nearly all of it is empty": lambda: b"N,S\n" + b"1,2\n" * 400 + b"3," * 1_999 + b"3",
    "repeat their neighbours": lambda: ods_package(ods_row(ods_cell(35, 2), 400_000)),
    "at most 2,100 cells": lambda: b"N,S\n" + b"1,2\n" * 300 + b"3," * 100_000,
    "blank or damaged": lambda: gzip.compress(HEADER + b"\n" * 10**6),
}


@pytest.mark.parametrize("words", OVERSIZED)
def test_an_oversized_file_is_refused_with_the_cause(words):
    with pytest.raises(RecordError, match=words):
        games(OVERSIZED[words]())


@pytest.mark.parametrize("start", [HEADER, HEADER + ROW, ROW])
def test_a_long_line_is_refused_without_being_held_in_memory(start):
    data = gzip.compress(start) + gzip.compress(b"x" * 2**20) * 40
    tracemalloc.start()
    try:
        with pytest.raises(RecordError, match="too long to be an event"):
            games(data)
        assert tracemalloc.get_traced_memory()[1] < 16 * 2**20
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("over", [-1, 0, 1, 40, 100, 2 * limits.EVENT_LINE])
def test_a_backup_with_a_very_long_event_is_restored(over):
    def rows_with(note):
        heading = games(b"Players: North, South")[0].events[0]
        return seal([heading, ev.NoteAdded(by="North", at="", text=note)])

    shortest = len(list(backup_lines([rows_with("")[1:]], []))[1])
    rows = rows_with("é" * (limits.EVENT_LINE - shortest + over))
    (game,) = games(gzip.compress("".join(backup_lines([rows], [])).encode()))
    assert list(game.rows) == rows
