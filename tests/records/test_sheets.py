import csv
import io
import zipfile

import pytest
from openpyxl import Workbook

from ginnykub.audit.score_sheet import score_sheet_of
from ginnykub.errors import RecordError
from ginnykub.records import limits
from ginnykub.records.files import games_in, read_bytes
from ginnykub.records.formats.export import FORMATS, as_sheet
from tests.helpers import SLIP, case, read

SHEET = "player,play,score\nNorth,H8 across 5H 6H 7H,50\nSouth,swap 2,\n"


def workbook(*sheets):
    book, data = Workbook(), io.BytesIO()
    for text in sheets:
        sheet = book.create_sheet()
        for row in csv.reader(io.StringIO(text)):
            sheet.append([float(cell) if cell.isdigit() else cell or None for cell in row])
    book.save(data)
    return data.getvalue()


@pytest.mark.parametrize(
    "name", ["games/ace-wraps.txt", "table/two-slips.txt", "table/wrong-total.txt"]
)
def test_every_format_gives_the_same_audit(name):
    game = case(name)
    files = [write(game).encode() for write in FORMATS.values()] + [workbook(as_sheet(game))]
    for data in files:
        (again,) = games_in(read_bytes(data, "file"))
        assert score_sheet_of(again) == score_sheet_of(game)


@pytest.mark.parametrize(
    "text",
    [
        SHEET.replace(",", "\t"),
        f"```csv\n{SHEET}Total,,50\n```\n",
        "sep=;\n" + SHEET.replace(",", ";").replace("50", "50,0"),
        ",,\n SCORE ,Play,Player,Venue\n\n50.0,H8 across 5H 6H 7H,North,home\n,,,\n,swap 2,South\n",
        "turn,player,play,score\n2,South,swap 2,\n1,North,H8 across 5H 6H 7H,50\n",
        'player,play\nNorth,"H8 across 5H, 6H, 7H = 50"\nplayer,play\nSouth,swap 2\n',
    ],
)
def test_an_untidy_sheet_is_the_same_game(text):
    assert read(text).record == read(SHEET).record


def test_the_game_column_and_the_sheets_of_a_workbook_each_separate_games():
    two = "game,player,play\na,North,swap\nb,East,swap\nA.,South,swap\nb,West,swap\n"
    games = games_in(read_bytes(workbook("Just a cover page", two, SHEET), "book"))
    assert [game.title for game in games] == ["a", "b", "North v South"]


@pytest.mark.parametrize(
    ("text", "scores", "final"),
    [
        ("North,South\n,40\n-,36\n27,\n", [40, 0, 36, 27], None),
        ("Friday\nRound;North;South\n1;10;20\n2;5;0\nTotal;15;20\n", [10, 20, 5, 0], (15, 20)),
        ("North,South\n1,2\n3,4\n5,6\n9,12\n", [1, 2, 3, 4, 5, 6], (9, 12)),
        ("player,score\nNorth,5\nSouth,7\n", [5, 7], None),
    ],
)
def test_a_paper_sheet_is_a_game_of_scores(text, scores, final):
    game = read(text)
    assert [turn.claimed for turn in game.record.turns] == scores
    assert (game.record.ending and game.record.ending.final, game.audit.findings) == (final, ())


def test_no_exported_cell_is_a_formula():
    game = read(SLIP.replace("South", "=1+1").replace("Friday", "@x") + "Note: +cmd")
    cells = [cell for row in csv.reader(io.StringIO(as_sheet(game))) for cell in row]
    assert {"'=1+1", "'@x", "'+cmd"} <= set(cells)
    assert not any(cell.startswith(("=", "+", "@")) for cell in cells)


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (SHEET.replace("50", "50.5"), "record:2: '50.5' is not a score"),
        (SHEET + "North,K8 across 8H,9H,35\n", "record:4: This row has more cells"),
        (SHEET.replace("South", ""), "record:3: The 'player' cell is empty"),
        (SHEET.replace("score", "play"), "two 'play' columns"),
        ("North,South\nn/a,2\n3,4\n", "record:2: 'n/a' is not a score"),
        ("player,play\n" + "North,swap\nSouth,swap\n" * 4 + "Nroth,swap\n", "Did you mean North"),
        ("North,South\n1,2\n3,x\n", "record:3: 'x' is not a score"),
    ],
)
def test_an_ambiguous_sheet_names_the_cause(text, words):
    with pytest.raises(RecordError) as error:
        read(text)
    assert words in str(error.value)


def test_a_workbook_that_unpacks_too_large_is_refused():
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as package:
        package.writestr("xl/sharedStrings.xml", bytes(limits.WORKBOOK_BYTES + 1))
    with pytest.raises(RecordError, match="unpacks to over"):
        list(read_bytes(data.getvalue(), "book"))


def test_a_name_is_one_player_in_any_unicode_form():
    assert read(SHEET + "Ｎｏｒｔｈ.,swap,\n").heading.players == ("North", "South")
