"""Reading a table as the user says, and never guessing where the numbers leave a doubt."""

import pytest

from ginnykub.errors import RecordError, UnclearError
from ginnykub.records.files import read_bytes
from ginnykub.records.source import Answers, ColumnChoice, ReadOptions

RISING = "North,South\n0,0\n20,18\n35,40\n50,44\n72,90\n80,96"
TWO_GAMES = [{"North": 412, "South": 388}, {"East": 365, "West": 501}]


def read(text, columns="", rows="", remembered=None, ask=None, words=()):
    answers = Answers(words, None, ask, tuple(filter(None, columns.split(","))), rows)
    options = ReadOptions(reading=answers, remembered=lambda headings: remembered)
    return list(read_bytes(text.encode(), "sheet.csv", options))


def results(*arguments, **options):
    games = [each.game for each in read(*arguments, **options)]
    return [dict(zip(game.heading.players, game.result.decided, strict=True)) for game in games]


@pytest.mark.parametrize(
    ("text", "columns", "rows", "expected"),
    [
        (RISING, "player,player", "turns", [{"North": 257, "South": 288}]),
        (RISING, "player,player", "totals", [{"North": 80, "South": 96}]),
        (
            "North,South\n12,9\n7,30",
            "player,player",
            "games",
            [{"North": 12, "South": 9}, {"North": 7, "South": 30}],
        ),
        ("North,412,South,388\nEast,365,West,501", "name,score,name,score", "games", TWO_GAMES),
        (
            ",a,b,c\n,North,1,412\n,East,2,365\n,South,1,388\n,West,2,501",
            "name,game,score",
            "games",
            TWO_GAMES,
        ),
        (
            "a,b,c\nNorth,412,South\nEast,365,West\nSouth,388,North\nWest,501,East",
            "name,score,opponent",
            "games",
            TWO_GAMES,
        ),
        (
            "Who,Id,Jan,Feb\nNorth,7,50,35\nSouth,9,20,41",
            "name,skip,score,score",
            "players",
            [{"North": 85, "South": 61}],
        ),
        (
            "x,North,South\na,50,35\nb,70,20\nTotal,110,52",
            "skip,player,player",
            "turns",
            [{"North": 110, "South": 52}],
        ),
        ("Score,Total\n50,35\n20,20", "player,player", "turns", [{"Score": 70, "Total": 55}]),
    ],
)
def test_a_table_is_read_as_it_is_told(text, columns, rows, expected):
    assert results(text, columns, rows) == expected


@pytest.mark.parametrize(
    ("columns", "rows", "words"),
    [
        ("player", "turns", "has 2 columns, but 1 roles"),
        ("player,plyer", "turns", "Did you mean player"),
        ("player,player", "gmaes", "Did you mean games"),
        ("name,player", "games", "as many 'name' as 'score'"),
        ("player,player", "players", "one 'name' column"),
        ("player,player", "totals", "often fall"),
    ],
)
def test_roles_that_do_not_fit_are_refused_with_the_reason(columns, rows, words):
    with pytest.raises(RecordError, match=words):
        read("North,South\n50,35\n20,0\n70,48\n0,12\n9,40", columns, rows)


@pytest.mark.parametrize(
    "text",
    [
        "Date,Player 1,Score 1,Rating 1,Player 2,Score 2,Rating 2\n"
        "2026-10-19,North,412,650,South,388,700",
        "Date,Table,Player,Score\n2026-10-19,A,North,412\n2026-10-19,A,South,388\n"
        "2026-10-19,B,East,300\n2026-10-19,B,West,500",
        "id,Player,Score\n5012,North,412\n5012,South,388\n7733,East,300\n7733,West,500",
        "Nimi,Tammi,Helmi\nNorth,412,350\nSouth,388,501",
        "Round,North,South,Minutes\n1,50,35,41\n2,20,66,38\n3,70,12,55",
        "Round,Player,Score,Opponent,Best turn\n1,North,412,South,160\n1,South,388,North,170",
    ],
)
def test_a_doubt_is_a_question_that_comes_with_the_table_and_a_proposal(text):
    with pytest.raises(UnclearError) as error:
        read(text)
    table = error.value.details["table"]
    assert ",".join(table["headings"]) == text.split("\n")[0]
    assert len(table["proposal"]["columns"]) == len(table["headings"])


@pytest.mark.parametrize(
    "text",
    [
        "#,Date,Player,Score\n1,2026-10-19,North,412\n2,2026-10-19,South,388\n"
        "3,2026-10-26,East,365\n4,2026-10-26,West,501",
        "Date,Sija,Pelaaja,Pisteet\n2026-10-19,1,North,412\n2026-10-19,2,South,388\n"
        "2026-10-26,2,East,365\n2026-10-26,1,West,501",
        "game_id,nickname,score,rating\n1,North,412,1500\n1,South,388,1637\n3,East,365,1811\n"
        "3,West,501,2071",
        "winnername,winnerscore,losername,loserscore\nNorth,412,South,388\nWest,501,East,365",
        "Date,North score,South score,East score,West score\n2026-10-19,412,388,,\n"
        "2026-10-26,,,365,501",
        "Winner,Loser,Loser score,Winner score\nNorth,South,388,412\nWest,East,365,501",
        "Home,Away,Result\nNorth,South,412-388\nEast,West,365-501",
        "Score A,Player A,Player B,Score B,Winner\n412,North,South,388,North\n"
        "365,East,West,501,West",
        "| **Player** | Score | Opponent | Opponent score |\n|:-|-:|:-|-:|\n"
        "| [North](n.html) | **412** | _South_ | 388 |\n| East | 365 | **[West](w)** | 501 |",
    ],
)
def test_names_with_scores_beside_them_need_no_question(text):
    assert results(text) == TWO_GAMES


def test_a_winner_with_the_lower_score_gets_a_notice():
    (game,) = read("winner,score,loser,score\nNorth,388,South,412")
    assert "gives North as the winner" in " ".join(game.notices)


def test_roles_can_be_the_answer_to_a_question_and_are_then_worth_remembering():
    choice, asked = ColumnChoice(("skip", "player", "player", "skip"), "turns"), []
    text = "Round,North,South,Minutes\n1,50,35,41\n2,20,66,38\n3,70,12,55"
    (game,) = read(text, ask=lambda question: asked.append(question) or choice)
    assert asked[0].table.proposal == ColumnChoice(("round", "player", "player", "skip"), "turns")
    assert (game.game.result.decided, game.confirmed[1]) == ((140, 113), choice)
    (again,) = read(text, remembered=choice)
    assert (again.confirmed, "confirmed before" in again.notices[0]) == (None, True)


def test_what_is_remembered_is_the_kind_of_row_that_was_found():
    text = "".join(
        f"\n{cells},{20 + row * 7 % 5 * 9}" for row, cells in enumerate(RISING.split("\n")[1:])
    )
    (game,) = read(f"North,South,Minutes{text}", words=["without-minutes"])
    assert game.confirmed[1] == ColumnChoice(("player", "player", "skip"), "totals")


def test_a_remembered_kind_of_row_that_the_numbers_contradict_is_a_question():
    with pytest.raises(UnclearError):
        read("North,South\n412,388\n350,501", remembered=ColumnChoice(("player",) * 2, "turns"))


def test_running_totals_that_go_on_after_another_row_are_not_taken_for_a_second_game():
    rows = [f"{n},{n * 40},{n * 35}" for n in range(1, 11)]
    with pytest.raises(RecordError, match="not a running total, but more follow"):
        read(
            "\n".join(
                [",North,South", *rows[:6], "Penalty,20,", *(r[r.index(",") :] for r in rows[6:])]
            )
        )


def sheet(rows):
    return rows.replace(" / ", "\n")


def notices(*arguments, **options):
    return " ".join(notice for each in read(*arguments, **options) for notice in each.notices)


@pytest.mark.parametrize(
    ("rows", "name"),
    [
        *(
            (f"Date,North,South,{name} / 2026-01-01,400,380,450 / 2026-01-02,300,420,{away}", name)
            for name, away in [("Max", "x / 2026-01-03,310,320,x"), ("Tag", "- / 2026-01-03,9,8,-")]
        ),
        ("East,North,South / 450,400,380 / away,300,420 / away,310,320 / away,333,444", "East"),
        ("East,North,South / 400,380,450 / 401,420,333 / 402,320,290", "East"),
        ("East,North,South / 20,30,10 / 21,45,22 / 22,12,31", "East"),
    ],
)
def test_a_column_with_numbers_like_the_scores_is_not_dropped_without_a_question(rows, name):
    with pytest.raises(UnclearError, match=f"with-{name.lower()}"):
        read(sheet(rows))
    assert name in results(sheet(rows), words=[f"with-{name.lower()}"])[0]


TURNS = "1,30,,20, / 2,40,,45, / 3,42,,43,"


@pytest.mark.parametrize(
    ("rows", "columns", "expected"),
    [
        (f"#,North,,South, / {TURNS} / 4,,15,,0", "round,player,rack,player,rack", [(97, 108)]),
        (
            f"#,North,,South, / {TURNS} / Left,5,20,0,",
            "round,player,penalty,player,skip",
            [(87, 108)],
        ),
        (
            "North,South / 30,20 / 65,45 / 90,82 / 121,105 / 160,140 / 200,190",
            "player,player",
            [(666, 582)],
        ),
    ],
)
def test_every_cell_that_has_a_role_counts(rows, columns, expected):
    assert [tuple(game.values()) for game in results(sheet(rows), columns, "turns")] == expected


@pytest.mark.parametrize(
    ("rows", "columns", "kind", "problem"),
    [
        ("a,b,c,d / North,5,9,50 / South,7,8,", "name,score,score,penalty", "players", "'skip'"),
        (
            f"#,North,,South, / {TURNS} / Total,112,20,108,",
            "round,player,penalty,player,skip",
            "turns",
            "may have this penalty",
        ),
        ("#,North,South / 1,30,20 / 2,40,45 / Left,5,0 / Unplayed,7,0", "", "", "two last racks"),
        ("North,South / 30,20 / 40,45 / 5O, / 12,31", "", "", "'5O' is not a score"),
        ("North,South / 400,380 / 300,420 / 350,400 / 333,444", "", "", "What is the row '350"),
        ("Game,North,South / 1,30,20 / 2,40,45 / 3,12,31", "", "", "results of games, or"),
    ],
)
def test_a_cell_that_could_change_the_result_is_refused_or_asked_about(
    rows, columns, kind, problem
):
    with pytest.raises(RecordError, match=problem):
        read(sheet(rows), columns, kind)


@pytest.mark.parametrize(
    ("rows", "columns", "kind", "notice"),
    [
        ("North,South,Won / 70,60,South / 42,48,", "player,player,winner", "turns", "gives South"),
        (
            "North,South,Fine,Won / 380,400,50,South",
            "player,player,penalty,winner",
            "games",
            "North 380, South 350",
        ),
        ("North,,South / 30,30,20 / 60,9O,45", "player,total,player", "turns", "'9O' in row 3"),
        (
            "North,400,South,380,East,\nNorth,1,South,2,East,3",
            "name,score,name,score,name,score",
            "games",
            "no score for East",
        ),
        (
            "Night,North,South / a,400,380 /  / East,West,Nord / 300,350,420",
            "skip,player,player",
            "games",
            "'East' as skip",
        ),
    ],
)
def test_a_cell_that_does_not_count_gets_a_notice(rows, columns, kind, notice):
    assert notice in notices(sheet(rows), columns, kind)


def test_a_date_or_a_note_is_kept_from_any_row():
    rows = "Round,Date,North,South,Note / 1,,30,20, / 2,2026-01-01,10,45, / Total,,40,65,close"
    (game,) = (each.game for each in read(sheet(rows)))
    assert (game.heading.header("date"), game.record.turns[-1].notes) == ("2026-01-01", ("close",))


def test_markdown_needs_no_outer_bars():
    rows = "[North](north.md) | **South** / --- | --- / 30 | 20 / 12 | 45"
    assert results(sheet(rows)) == [{"North": 42, "South": 65}]


def test_rows_of_players_need_no_roles():
    rows = "Who,Spring,Autumn / North,50,35 / South,20,41"
    assert results(sheet(rows), rows="players") == [{"North": 85, "South": 61}]


def test_scores_that_happen_to_count_up_are_scores_under_that_heading():
    rows = "Winner,Score,Loser,Score / North,400,South,380 / East,401,West,300 / West,402,North,9"
    assert results(sheet(rows))[1] == {"East": 401, "West": 300}


def test_a_choice_is_remembered_though_the_first_game_is_listed_twice():
    rows = "a,b,c,d / North,412,South,388 / South,388,North,412"
    (game,) = read(sheet(rows), "name,score,name,score", "games")
    assert game.confirmed[1] == ColumnChoice(("name", "score", "name", "score"), "games")


def test_the_last_row_of_a_table_is_not_part_of_the_headings_after_a_gap():
    game = "#,North,Total,South,Total / 1,30,30,20,20 / 2,15,45,40,60 / 3,10,55,12,72"
    games = read(sheet(f"{game} / Winner,South,,, /  / {game}"))
    assert [each.game.heading.players for each in games] == [("North", "South")] * 2
