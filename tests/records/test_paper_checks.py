"""Checking a guessed or remembered reading against everything else that the sheet says."""

import io

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from ginnykub.errors import RecordError, UnclearError
from ginnykub.records.files import read_bytes
from ginnykub.records.source import Answers, ColumnChoice, ReadOptions
from tests.records.test_paper_roles import TWO_GAMES, notices, read, results, sheet

DAY, NEXT = "2026-01-02", "2026-01-09"
REMATCH = [{"North": 412, "South": 388}, {"North": 300, "South": 350}]
RISING = sheet("North,South / 30,20 / 80,53 / 117,114 / 165,129 / 210,180 / 230,261")
SCORES = sheet("North,South / 35,20 / 50,33 / 22,61 / 48,15")


def proposed(rows):
    """Return the results that come of accepting the roles which a question proposes."""
    with pytest.raises(UnclearError) as error:
        read(sheet(rows))
    proposal = error.value.details["table"]["proposal"]
    return results(sheet(rows), ",".join(proposal["columns"]), proposal["rows"])


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        ("Game,Player,Score / 1,North,412 / ,South,388 / 2,East,365 / ,West,501", TWO_GAMES),
        (
            f"Date,Table,Name,Score / {DAY},1,North,412 / ,,South,388 / ,2,East,365 / ,,West,501",
            TWO_GAMES,
        ),
        (
            "Host,Guest,Host score,Guest score / North,South,412,388 / North,South,300,350",
            REMATCH,
        ),
        ("Heim,Heimpunkte,Gast,Gastpunkte / North,412,South,388 / North,300,South,350", REMATCH),
        (
            "Winner,Loser,Losing score,Winning score / North,South,388,412 / West,East,365,501",
            TWO_GAMES,
        ),
        (f"Date,North,South,Winner / {DAY},412,388,N / {NEXT},300,350,S", REMATCH),
        (f"Date,North,South,Result / {DAY},412,388,1-0 / {NEXT},300,350,0-1", REMATCH),
        (
            f"Date,Name,Score,Place / {DAY},North,412,1 / ,South,388,2 / {NEXT},East,365,2 / "
            ",West,501,1",
            TWO_GAMES,
        ),
        (
            ",North,,South, / Round,Tiles,Points,Tiles,Points / 1,3,35,2,20 / 2,4,50,3,33 / "
            "3,2,22,5,61",
            [{"North": 107, "South": 114}],
        ),
    ],
)
def test_an_ordinary_sheet_needs_no_question(rows, expected):
    assert results(sheet(rows)) == expected
    assert "winner" not in notices(sheet(rows))


@pytest.mark.parametrize(
    ("rows", "expected"),
    [
        (
            f"Date,Table,Name,Score / {DAY},A,North,412 / ,,South,388 / ,B,East,365 / ,,West,501",
            TWO_GAMES,
        ),
        (
            f"Date,Name,Score,Table / {DAY},North,412,1 / ,South,388,1 / ,East,365,2 / ,West,501,2",
            TWO_GAMES,
        ),
        (
            f"Date,Table,Name,Score / {DAY},1,North,412 / ,2,East,365 / ,1,South,388 / ,2,West,501",
            TWO_GAMES,
        ),
        (
            "Player 1,Player 2,Score 1,Score 2,Referee,Minutes / North,South,412,388,West,155 / "
            "East,West,365,501,South,170",
            TWO_GAMES,
        ),
        (
            "Game,Player,Score,Opponent,Opp rating / 1,North,412,South,450 / "
            "1,South,388,North,470 / 2,East,365,West,430 / 2,West,501,East,475",
            TWO_GAMES,
        ),
        (
            "Game,North,South,Start / 1,412,388,730 / 2,300,350,800 / 3,401,399,715",
            [*REMATCH, {"North": 401, "South": 399}],
        ),
    ],
)
def test_a_question_proposes_the_right_roles(rows, expected):
    assert proposed(rows) == expected


@pytest.mark.parametrize(
    ("rows", "question"),
    [
        ("winner,loser,winner_elo,loser_elo / North,South,1510,1463", "ratings, not scores"),
        ("White,Rtg,Black,Rtg / North,410,South,450 / East,380,North,420", "ratings, not scores"),
        (f"Date,North,South / {DAY},1510,1490 / {NEXT},1498,1502", "ratings, not scores"),
        (f"Date,North,South,Winner / {DAY},412,388,South / {NEXT},300,350,North", "In 2 of 2"),
        (
            f"Date,Name,Score,W/L / {DAY},North,412,W / ,South,388,L / ,East,350,W / ,West,300,L",
            "more than one winner",
        ),
        (
            f"Date,Name,Score,Place / {DAY},North,412,1 / ,South,388,2 / ,East,350,1 / ,West,300,2",
            "more than one winner",
        ),
        (
            f"Date,North,South / {DAY},412,388 / {NEXT},300,350 / Mean,356,369 / Lowest,300,350 / "
            "Handicap,320,300",
            "What is the row 'Handicap'",
        ),
    ],
)
def test_evidence_against_a_guess_is_a_question(rows, question):
    with pytest.raises(UnclearError, match=question):
        read(sheet(rows))


@pytest.mark.parametrize(
    ("rows", "columns", "notice"),
    [
        ("North,South,Winner / 412,388,S", "player,player,winner", "gives South as"),
        ("North,West,Winner / 412,388,W", "player,player,winner", "gives West as"),
        ("North,South,Winner / 412,388,Draw", "player,player,winner", "gives Draw as"),
        ("North,South,Winner / 412,388,East", "player,player,winner", "gives East as"),
        (f"Date,Name,Score,Won / {DAY},North,412,no / ,South,388,yes", "", "gives South as"),
        ("Home,Score,Away,Score,Result / North,412,South,388,0-1", "", "gives South as"),
        ("North,South / 1510,1490", "player,player", "seems to have ratings"),
        ("Home,Score,Away,Score / North,412,BYE,0", "", "BYE scored 0"),
        (
            "Home,Score,Away,Score / North*,412,South,388 / North (1510),300,South,350",
            "",
            "'North*' and 'North (1510)' count as different players",
        ),
        (
            "Player,Opponent,For,Against / North,South,412,388 / South,North,398,412",
            "",
            "South 398, North 412 may be North 412, South 388 again",
        ),
    ],
)
def test_a_doubtful_cell_gets_a_notice(rows, columns, notice):
    assert notice in notices(sheet(rows), columns, "games")


def test_a_draw_with_equal_scores_needs_no_notice():
    assert not notices(sheet("North,South,Winner / 400,400,Draw"), "player,player,winner", "games")


def test_a_cell_with_several_scores_gives_one_to_each_name():
    rows = "a,b,c,d,e / North,410,South,450,412-388 / East,480,West,420,365-501"
    first, second = read(sheet(rows), "name,skip,name,skip,score")
    assert (first.game.result.decided, second.game.result.decided) == ((412, 388), (365, 501))
    assert first.confirmed[1] == ColumnChoice(("name", "skip", "name", "skip", "score"), "games")


@pytest.mark.parametrize(
    "rows",
    [
        ",North,South,East / North,,412-388,300-350 / South,401-399,,360-370 / "
        "East,333-222,410-400,",
        f"Date,Players,Scores / {DAY},North vs South,412-388 / {NEXT},East vs North,300-350",
    ],
)
def test_a_cell_with_several_scores_is_refused_without_a_name_for_each(rows):
    with pytest.raises(RecordError, match="whose scores share a cell") as error:
        read(sheet(rows), words=["players-in-rows", "by-score"])
    assert "table" not in error.value.details


def test_a_struck_out_row_of_markdown_does_not_start_a_table():
    rows = "Round|North|South / --|--|-- / 1|35|20 / 2|50|33 / ~~3~~|~~22~~|~~61~~ / 3|48|15"
    with pytest.raises(RecordError, match="'~~22~~' is not a score"):
        read(sheet(rows), "round,player,player", "turns")


def test_a_workbook_may_have_a_struck_out_row_and_a_sheet_of_ratings():
    book, data = Workbook(), io.BytesIO()
    ratings = book.create_sheet("Ratings")
    for row in (["Date", "North", "South"], [DAY, 412, 388], [NEXT, 300, 350]):
        book.active.append(row)
        ratings.append([cell + 1100 if isinstance(cell, int) else cell for cell in row])
    book.active["B3"].font = Font(strike=True)
    book.save(data)
    options = ReadOptions(reading=Answers(["not-scores"]))
    games = list(read_bytes(data.getvalue(), "season.xlsx", options))
    assert [each.game.result.decided for each in games] == [(412, 388), (300, 350)]
    said = " ".join(notice for each in games for notice in each.notices)
    assert "struck-out cells, which are read like the others: 3." in said
    assert "it has no scores" in said


def test_an_empty_column_of_bonuses_has_the_same_role_as_the_other_players():
    rows = "Round,North,Bonus,South,Bonus / 1,35,,20, / 2,50,,63,50 / 3,22,,61, / 4,48,,15,"
    (game,) = read(sheet(rows), words=["added"])
    assert game.game.result.decided == (155, 209)
    assert game.confirmed[1].columns == ("round", "player", "bonus", "player", "bonus")


@pytest.mark.parametrize(
    ("text", "kind", "other", "totals"),
    [(RISING, "totals", "turns", (230, 261)), (SCORES, "turns", "totals", (155, 129))],
)
def test_a_remembered_kind_of_row_is_used_only_if_the_numbers_fit_it(text, kind, other, totals):
    right, wrong = (ColumnChoice(("player", "player"), each) for each in (kind, other))
    assert read(text, remembered=right)[0].game.result.decided == totals
    with pytest.raises(UnclearError) as error:
        read(text, remembered=wrong)
    assert error.value.details["table"]["proposal"]["rows"] == kind
    answer = "running" if kind == "totals" else "scores"
    (game,) = read(text, remembered=wrong, ask=lambda question: answer)
    assert (game.game.result.decided, game.confirmed[1]) == (totals, right)
