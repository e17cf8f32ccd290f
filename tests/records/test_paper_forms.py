"""One game, or a few, in each form that a sheet is known to take."""

import io
import zipfile
from itertools import accumulate

import pytest
import xlwt
from openpyxl import Workbook

import ginnykub
from ginnykub.errors import RecordError, UnclearError
from ginnykub.records.files import read_bytes
from ginnykub.records.source import Answers, ReadOptions

NORTH = [0, 0, 0, 20, 0, 12, 62, 36, 35, 21, 14, 66, 40, 36, 64]
SOUTH = [0, 0, 34, 0, 0, 36, 47, 12, 54, 100, 23, 60, 49, 0, 0]
SUMS, RESULT = {"North": 406, "South": 415}, {"North": 364, "South": 363}


def rows(form):
    """Return rows made from `form`, with the round r, the scores n and s, and totals N and S."""
    columns = zip(NORTH, SOUTH, accumulate(NORTH), accumulate(SOUTH), strict=True)
    return "".join(
        form.format(r=r, n=n, s=s, N=north, S=south, lead=abs(north - south)) + "\n"
        for r, (n, s, north, south) in enumerate(columns, 1)
    )


def across(scores):
    return ",".join(map(str, scores))


BARE, RUNNING = "North,South\n" + rows("{n},{s}"), "North,South\n" + rows("{N},{S}")
ROUNDS = "Round,North,South\n" + rows("{r},{n},{s}")


def parsed(data, *words):
    data = data.encode() if isinstance(data, str) else data
    return list(read_bytes(data, "sheet", ReadOptions(reading=Answers(words))))


def results(data, *words):
    games = [each.game for each in parsed(data, *words)]
    return [dict(zip(g.heading.players, g.result.decided, strict=True)) for g in games]


@pytest.mark.parametrize(
    "text",
    [
        "North,,South,\nPisteet,Yht,Pisteet,Yht\n" + rows("{n},{N},{s},{S}"),
        "North,,South,\n" + rows("{n},{N},{s},{S}"),
        "North,South\n" + rows("{n}/{N},{s}/{S}"),
        "North,South,Sum N,Sum S\n" + rows("{n},{s},{N},{S}"),
        "North,South,Ero\n" + rows("{N},{S},{lead}"),
        "North,South\n" + rows("{n:.2E},{s} pts"),
        "Time,North,South\n" + rows("20:{r:02},{n},{s}"),
        "Zug,Spieler,Punkte,Stand\n" + rows("{r},North,{n},{N}\n{r},South,{s},{S}"),
        ROUNDS.replace("South\n", "South\nTotal,406,415\n"),
        ROUNDS.replace("\n8,", "\nRound,North,South\n8,"),
    ],
)
def test_a_sheet_with_no_result_gives_the_sums(text):
    assert results(text) == [SUMS]


@pytest.mark.parametrize(
    "text",
    [
        "Friday night\nNorth South\n" + rows("{n}  {s}") + "-----\nTotal 364 363",
        "North South\n" + rows("{r}. {n}  {s}") + "364 363",
        "| # | North | South |\n|---|---|---|\n"
        + rows("| {r} | {n} | {s} |")
        + "| Σ | 364 | 363 |",
        "North,,South,\nScore,Total,Score,Total\n" + rows("{n},{N},{s},{S}") + "-42,364,-52,363",
        BARE.replace("64,0\n", "64,363\n364,\n"),
        BARE + "-42,-52",
        RUNNING + "-42,-52\n364,363",
        "North,South,\n" + rows("{n},{s}") + "42,52,left\n364,363,total",
        ROUNDS + "Left,AC 7C 10C KC,JC 7D AH KH KS\nTotal,364,363",
        ROUNDS + "Total,406,415\nLeft,42,52",
        ROUNDS.replace("\n9,", "\nZwischenstand,130,129\n9,") + "Endstand,364,363",
        f"North,{across(NORTH)},364\nSouth,{across(SOUTH)},363",
        f"Name,Total,{across(range(1, 16))}\nNorth,364,{across(NORTH)}\nSouth,363,{across(SOUTH)}",
        "player,score\n" + rows("North,{n}\nSouth,{s}") + "North total,364\nSouth total,363",
        "Player,Score\nNorth,364\nSouth,363",
        "North,South\n364,363",
    ],
)
def test_a_sheet_with_a_result_gives_it_with_no_finding(text):
    assert results(text) == [RESULT]
    assert parsed(text)[0].game.audit.findings == ()


def test_a_penalty_above_the_total_is_counted_once():
    text = ROUNDS + "Penalty,20,\nLeft,42,52\nTotal,344,363"
    assert results(text) == [{"North": 344, "South": 363}]


@pytest.mark.parametrize(
    "text",
    [
        "North,South,,North,South\n" + rows("{n},{s},,{n},{s}"),
        f"Game 1\n{BARE}\nGame 2\n{BARE}",
        "North,South\nGame 1\n" + rows("{n},{s}") + "Game 2\n" + rows("{n},{s}"),
        "Date,North,South\n" + rows("2026-10-01,{n},{s}") + rows("2026-10-08,{n},{s}"),
        RUNNING + rows("{N},{S}"),
    ],
)
def test_two_games_in_one_sheet_stay_two(text):
    assert results(text) == [SUMS, SUMS]


@pytest.mark.parametrize(
    "text",
    [
        "Date,Player 1,Score 1,Player 2,Score 2\n13.10.2026,North,400,South,380\n"
        "01.11.2026,North,300,East,500",
        "Date,Venue,North,South,East,Winner,Margin\n2026-10-13,Hall,400,380,x,North,20\n"
        "2026-11-01,Lake,300,,500,East,200\nTotal,,700,380,500,,\nWins,,1,0,1,,",
        "Player,13/10/2026,01/11/2026,Total\nNorth,400,300,700\nSouth,380,,380\nEast,,500,500",
        "day,who,points,place\n46308,North,400,1\n46308,South,380,2\n46327,North,300,2\n46327,East,500,1",
    ],
)
def test_a_season_has_its_dates_and_its_absent_players(text):
    assert results(text) == [{"North": 400, "South": 380}, {"North": 300, "East": 500}]
    assert [p.game.heading.header("date") for p in parsed(text)] == ["2026-10-13", "2026-11-01"]


@pytest.mark.parametrize(
    ("text", "answers"),
    [
        ("North,South\n10,20\n30,40\n50,60", {"running": (50, 60), "scores": (90, 120)}),
        (
            ROUNDS + "Kalan,42,52",
            {"racks": (364, 363), "last-turn": (448, 467), "leave-out": (406, 415)},
        ),
        (RUNNING.replace("186,283", "136,283"), {"running": (406, 415), "scores": (2117, 2801)}),
    ],
)
def test_two_readings_are_a_question_that_names_each_result(text, answers):
    with pytest.raises(UnclearError) as error:
        results(text)
    for word, (north, south) in answers.items():
        assert f"North {north}, South {south}" in error.value.details["choices"][word]
        assert results(text, word) == [{"North": north, "South": south}]


def test_import_names_the_flag_and_then_says_what_it_understood(run, tmp_path):
    (tmp_path / "a.csv").write_text("North,South,Spread\n10,20,-10\n30,45,-15\n50,60,-10")
    assert "--read-as running or --read-as scores" in run("import", "a.csv", status=2).err
    said = run("import", "a.csv", "--read-as", "running", "--dry-run").out
    assert "6 turns, scores only. North 50, South 60: South wins by 10." in said
    assert "Left out the column 'Spread': it is a difference." in said
    assert ginnykub.read_record("a.csv", read_as=["scores"]).audit().totals["North"] == 90


@pytest.mark.parametrize(
    ("text", "notice"),
    [
        (ROUNDS + "Total,406,415\nAverage,27,28", "Left out row 18 (Average | 27 | 28)"),
        ("North,N,South,S\n" + rows("{n},{N},{s},{S}").replace("21,186", "21,196"), "is 196"),
        ("player,play,venue\nNorth,swap,Hall\nSouth,swap,Hall", "Left out the column 'venue'"),
        (BARE + "Good game!", "kept as a note"),
    ],
)
def test_nothing_is_left_out_in_silence(text, notice):
    assert notice in " ".join(parsed(text)[0].notices)


def xlsx(table):
    book, data = Workbook(), io.BytesIO()
    for row in table:
        book.active.append(row)
    book.save(data)
    return data.getvalue()


def xls(table):
    book, data = xlwt.Workbook(), io.BytesIO()
    sheet = book.add_sheet("Scores")
    for number, row in enumerate(table):
        for at, value in enumerate(row):
            if value == "#REF!":
                sheet.row(number).set_cell_error(at, value)
            else:
                sheet.write(number, at, xlwt.Formula(value[1:]) if str(value)[0] == "=" else value)
    book.save(data)
    return data.getvalue()


def ods(table):
    def cell(value):
        if isinstance(value, int):
            return f'<t:table-cell o:value-type="float" o:value="{value}"/>'
        if value[0] == "=":
            return f'<t:table-cell t:formula="of:{value}"/>'
        return f'<t:table-cell o:value-type="string"><x:p>{value}</x:p></t:table-cell>'

    spaces = " ".join(
        f'xmlns:{prefix}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for prefix, name in (("o", "office"), ("t", "table"), ("x", "text"))
    )
    empty = '<t:table-cell t:number-columns-repeated="16000"/>'
    body = "".join(f"<t:table-row>{''.join(map(cell, row))}{empty}</t:table-row>" for row in table)
    body += f'<t:table-row t:number-rows-repeated="1000000">{empty}</t:table-row>'
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        package.writestr(
            "content.xml",
            f"<o:document-content {spaces}><t:table>{body}</t:table></o:document-content>",
        )
    return data.getvalue()


@pytest.mark.parametrize("workbook", [xlsx, xls, ods])
def test_a_workbook_is_read_unless_a_score_is_a_formula_with_no_value(workbook):
    table = [["North", "South"], *map(list, zip(NORTH, SOUTH, strict=True))]
    assert results(workbook(table)) == [SUMS]
    for cell, words in (("=60+2", "never calculated"), ("#REF!", "error of a formula")):
        table[7][0] = cell
        with pytest.raises(RecordError, match=words):
            results(workbook(table))


@pytest.mark.parametrize("closing", ["", 'fine"', '"fine"'])
def test_a_quote_that_swallows_later_rows_is_refused(closing):
    text = f'player,play,note\nNorth,swap,"well\nSouth,swap,\nNorth,swap,{closing}\nSouth,swap,'
    with pytest.raises(RecordError, match="sheet:2: a quote opens here"):
        results(text)


@pytest.mark.parametrize(
    "form", ["{who}, [18.12.2026 20:{r:02}]\n{score}", "20:{r:02}\t<{who}>\t{score}"]
)
def test_a_chat_of_bare_scores_is_no_table(form):
    pairs = enumerate(zip(NORTH, SOUTH, strict=True))
    lines = [
        form.format(who=who, r=r, score=score)
        for r, pair in pairs
        for who, score in zip(SUMS, pair, strict=True)
    ]
    assert results("\n".join(lines)) == [SUMS]
