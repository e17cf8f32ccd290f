import io

import pytest
from openpyxl import Workbook

from ginnykub.errors import RecordError
from ginnykub.records.boards.final_board import read_tiles
from ginnykub.records.boards.grids import grid_text
from ginnykub.rules.board import STANDARD, board_from
from ginnykub.rules.position import by_name

SMALL = board_from("...../...../..C../...../.....")
TILES = {"B3": "5H", "C3": "6H", "D3": "*", "B4": "5S", "B5": "5D"}
ROWS = [[TILES.get(f"{column}{row}", "") for column in "ABCDE"] for row in range(1, 6)]


def read(text, board=SMALL):
    data = text if isinstance(text, bytes) else text.encode()
    return by_name(read_tiles(data, "tiles", board))


def labelled(rows, letters, numbers):
    rows = [[str(n)] * numbers + row for n, row in enumerate(rows, 1)]
    return [[""] * numbers + list("ABCDE")] * letters + rows


def workbook(*sheets):
    book = Workbook()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append([cell or None for cell in row])
    book.save(data := io.BytesIO())
    return data.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        "B3 across 5H 6H *\nB3 down 5H 5S 5D\n",
        "b3 → 5♥, 6♥, joker; b4 d 5s 5d",
        "Friday's board\r\n\r\n# typed by North\r\nB3 down (5H) 5S 5D\r\nC3 a 6H jk  # late",
        "Setup: B3 across 5H 6H *; B4 5S; B5 5D",
        "C3 6H\nB3 across 5H *\nB4 down 5S 5D",
        "B3 across 5H *\nC3 6H\nB4 down 5S 5D",
        '"B3 across 5H, 6H, *"\nB4,down,5S 5D',
    ],
)
def test_plays_are_read_in_any_spelling_and_order(text):
    assert read(text) == read(text.encode("utf-16")) == TILES


def test_a_joker_takes_the_fullest_name_that_any_play_gives_it():
    assert read("B3 across 5H 6H *7\nD3 down (7H) 7S 7D")["D3"] == "*7H"
    assert read("B3 across 5H 6H *\nD3 down *7 7S 7D")["D3"] == "*7"
    assert read("B3 across 5H 6H 7H\nD3 down *7H 7S 7D")["D3"] == "*7H"


@pytest.mark.parametrize("letters", [0, 1])
@pytest.mark.parametrize("numbers", [0, 1])
def test_a_grid_is_read_with_or_without_labels_in_each_kind_of_file(letters, numbers):
    rows = labelled(ROWS, letters, numbers)
    dotted = labelled([[cell or "." for cell in row] for row in ROWS], letters, numbers)
    for delimiter in ",;\t|":
        assert read("".join(delimiter.join(row) + "\n" for row in rows)) == TILES
    for delimiter in ("  ", "\t", ", "):
        assert read("The end\n\n" + "\n\n".join(map(delimiter.join, dotted)) + "\n\n") == TILES
    assert read(workbook(rows)) == TILES
    assert read(workbook([["North", "South"], [12, 30]], rows)) == TILES
    assert read(workbook([[], *(["", "", *row] for row in dotted)])) == TILES


@pytest.mark.parametrize(
    "text",
    [
        "\n\n,5H,6H,*,\n,5S,,,\n,5D,,,\n",
        "  B C D\n3 5H 6H *\n4 5S . .\n5 5D . .",
        "  A B C D E\n3 . 5H 6H *\n4 . 5S\n5 . 5D",
        "|  |B|C|D|\n|---|---|---|---|\n|3|5H|6H|*|\n|4|5S|||\n|5|5D|||",
        ".....\n.....\n. 5H 6H * .\n. 5S ...\n. 5D …",
    ],
)
def test_empty_rows_and_parts_left_out_shift_nothing(text):
    assert read(text) == TILES


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("", "no tiles here"),
        (". 5H 6H * .\n. 5S . . .\n. 5D . . .", "has 3 rows, but the board has 5"),
        (",,,,\n,5H,6H,*,\n,5S,,,\n,5D,,,\n\n", "has 4 rows"),
        (",,,,\n" * 5 + ",5H,6H,*,", "has 6 rows"),
        ("3 5H 6H *\n4 5S . .", "has 3 columns, but the board has 5"),
        ("3 . 5H 6H * .\n4 5S . . .", "tiles:2: this row has 4 cells, not 5"),
        ("3 . 5H 6H * .\n3 . 5S . . .", "tiles:2: line 1 is row 3 too"),
        ("3 . 5H 6X * .", "tiles:1: at C3, '6X' is not a tile"),
        (workbook([[], [], ["", "", "", "5H", "6H", "7H"]]), "at F3, 7H is off the board"),
        (workbook(ROWS, ROWS), "each have a board"),
        ("B3 across 5H 6H 7H\nB3 sideways 5S", "tiles:2: 'sideways' is not a direction"),
        ("3B across 5H 6H 7H\nB4 down 5S 5D", "tiles:1: '3B across 5H 6H 7H' is not a play"),
        ("D3 across 5H 6H 7H", "tiles:1: 7H would lie at F3, off the board"),
        ("B3 across 5H 6H 7H\nB3 down * 5S 5D", r"tiles:2: this has \* at B3, but line 1 has 5H"),
        ("B3 across 5H 6H 7H\nC2 down 6S 8H 6D", "this has 8H at C3, but line 1 has 6H"),
        ("B3 across 5H * 7H\nC2 down 6S 6H 6D", "the joker at C3 may be listed here"),
    ],
)
def test_what_cannot_be_placed_for_sure_is_refused_with_its_line(text, problem):
    with pytest.raises(RecordError, match=problem):
        read(text)


@pytest.mark.parametrize("as_csv", [False, True])
def test_a_written_grid_reads_back_the_same(as_csv):
    tiles = read_tiles(b"H8 across 9H *10H JH; A1 down AS * *3; O13 down 2C 3C 4C", "", STANDARD)
    assert read_tiles(grid_text(tiles, STANDARD, as_csv).encode(), "", STANDARD) == tiles
