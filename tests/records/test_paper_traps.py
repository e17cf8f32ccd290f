"""Sheets and typed lists with something in them that looks like a score but is not one."""

import io

import pytest
from openpyxl import Workbook

from ginnykub.audit.score_sheet import assumptions_of
from ginnykub.errors import RecordError, UnclearError
from tests.records.test_paper_forms import parsed, results

NORTH = [50, 35, 70, 0, 44, 26, 90, 18, 61, 33]
SOUTH = [35, 62, 28, 48, 80, 0, 41, 55, 24, 72]
BOX = [88, 81, 75, 70, 62, 57, 48, 41, 33, 26]


def rows(form, start=0, stop=10):
    """Return rows made from `form`, whose fields are the round r, the scores n and s, and box."""
    each = range(start, stop)
    return "".join(form.format(r=i + 1, n=NORTH[i], s=SOUTH[i], box=BOX[i]) + "\n" for i in each)


def pairs(*totals):
    return [{"North": north, "South": south} for north, south in totals]


def workbook(**sheets):
    book, data = Workbook(), io.BytesIO()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append(line.split(","))
    book.save(data)
    return data.getvalue()


def notices(data, *words):
    return " ".join(notice for each in parsed(data, *words) for notice in each.notices)


SUMS, LESS_RACKS = pairs((427, 445)), pairs((415, 405))
SEASON = pairs((412, 388), (350, 501))
NAMES, NUMBERED, TURNS = ",North,South\n", "{r},{n},{s}", "North {n}\nSouth {s}"
BARE, ROUNDS = "North,South\n" + rows("{n},{s}"), NAMES + rows(NUMBERED)
DATED = "Date,North,South{}\n2026-01-02,412,388{}\n2026-01-09,350,501{}\n"
BY_PLAYER = "Date,Player,{}\n2026-01-02,North,412,30{}\n2026-01-02,South,398,0{}"
STANDINGS = "Player,Played,Won,Points\nSouth,2,1,889\nNorth,2,1,762"
BESIDE = "North,{0},South,{0}\n" + rows("{n},,{s},").replace("70,,", "70,50,")
CARRIED = "c/f,199,253\n{}b/f,199,253\n"
HALVES = [(i + 1, NORTH[i], SOUTH[i], i + 6, NORTH[i + 5], SOUTH[i + 5]) for i in range(5)]

READ = {
    "tiles left": ("North,South,Beutel\n" + rows("{n},{s},{box}"), SUMS, "only falls"),
    "both sides": (
        "Date,Player,Opponent,For,Against\n"
        "2026-01-02,North,South,412,388\n2026-01-02,South,North,388,412",
        SEASON[:1],
        "second listing",
    ),
    "summary tab": (
        workbook(One=BARE + "415,405", All="Game,North,South\n1,415,405\n2,350,501"),
        pairs((415, 405), (350, 501)),
        "second listing",
    ),
    "standings tab": (
        workbook(Results=DATED.format("", "", ""), Table=STANDINGS),
        SEASON,
        "standings",
    ),
    "totals tab": (
        workbook(Results=DATED.format("", "", ""), Table="Nimi,Pisteet\nNorth,762\nSouth,889"),
        SEASON,
        "totals of the other games",
    ),
    "next page": (
        NAMES + rows(NUMBERED, 0, 5) + CARRIED.format(NAMES) + rows(NUMBERED, 5),
        SUMS,
        "next page",
    ),
    "brought forward": (
        NAMES + rows(NUMBERED, 0, 5) + CARRIED.format("") + rows(NUMBERED, 5),
        SUMS,
        "subtotal",
    ),
    "rounds to the right": (
        "Rd,North,South,Rd,North,South\n" + "\n".join(",".join(map(str, h)) for h in HALVES),
        SUMS,
        "to the right",
    ),
    "ratings": ("Name,Luku,Game 1,Game 2\nNorth,1512,412,350\nSouth,1488,388,501", SEASON, "Luku"),
    "last season": (DATED.format("\nCarried forward,812,788", "", ""), SEASON, "Carried"),
    "member": (
        "Name,Member no,1,2,3\nNorth,117,50,35,70\nSouth,23,35,62,28",
        pairs((155, 125)),
        "117",
    ),
    "table": (NAMES + "Table,3,3\n" + rows(NUMBERED), SUMS, "Table"),
    "not in the total": (NAMES + "Pöytä,3,3\n" + rows(NUMBERED) + "Total,427,445", SUMS, "Pöytä"),
    "noted racks": ("North,South,Note\n" + rows("{n},{s},") + "12,40,left on rack", LESS_RACKS, ""),
    "minutes": (DATED.format(",Minutes", ",95", ",110"), SEASON, "'Minutes'"),
    "wins": (DATED.format(",North wins,South wins", ",1,0", ",1,1"), SEASON, "'South wins'"),
    "less the rack": (
        BY_PLAYER.format("Score,Rack,Final", ",382", ",398"),
        pairs((382, 398)),
        "Rack",
    ),
    "in Finnish": (
        BY_PLAYER.format("Pisteet,Käsi,Tulos", ",382", ",398"),
        pairs((382, 398)),
        "Käsi",
    ),
    "penalty column": (
        "Player,Score,Penalty\n" + rows("North,{n},\nSouth,{s},").replace("48,", "48,20"),
        pairs((427, 425)),
        "taken from",
    ),
    "penalty in the total": (BESIDE.format("Penalty") + "377,50,445,", pairs((377, 445)), "taken"),
    "one cell": ("Date,Winner,Loser,Score\n2026-01-02,North,South,412-388", SEASON[:1], ""),
    "thousands": ('Date,North,South\n2026-01-02,"1,012",1.050', pairs((1012, 1050)), ""),
    "lined up": ("North  South\n50     31\n       62\n70     10\n44     80", pairs((164, 183)), ""),
    "results in pairs": (
        "North 412\nSouth 388\n\nNorth 350\nSouth 501",
        SEASON,
        "result of a game",
    ),
    "results run on": ("North 412\nSouth 388\nNorth 350\nSouth 501", SEASON, "result of a game"),
    "a result a line": (
        "2 Jan: North 412, South 388\n9 Jan: North 350, South 501\nTotal: North 762, South 889",
        SEASON,
        "not a game",
    ),
    "results in a chat": (
        "18/12/2026, 20:11 - North: North 412 South 388\n"
        "25/12/2026, 20:12 - South: North 350 South 501",
        SEASON,
        "",
    ),
    "finals": (
        "Final: North 412; South 388\nFinal: East 444; South 420",
        [SEASON[0], {"East": 444, "South": 420}],
        "",
    ),
    "a round a line": (rows("{r}. North {n} South {s}") * 2, SUMS * 2, ""),
    "a player a line": (
        "North: 50, 35, 70\nSouth: 35, 62, 28\nFinal: North 150; South 120",
        pairs((150, 120)),
        "",
    ),
    "any key": (rows(TURNS) + "Yhteensä: North 415, South 405", LESS_RACKS, "read as the result"),
    "two totals": ((rows(TURNS) + "Total: North 427, South 445\n") * 2, SUMS * 2, "new game"),
    "total over Game": (
        f"Game: a\n{rows(TURNS)}Total: North 415, South 405\n" * 2,
        LESS_RACKS * 2,
        "",
    ),
    "half time": (
        rows(TURNS, 0, 5)
        + "Half: North 199, South 253\n"
        + rows(TURNS, 5)
        + "Sum: North 427, South 445",
        SUMS,
        "Half",
    ),
}


@pytest.mark.parametrize("name", READ)
def test_it_is_read_rightly_and_says_how(name):
    data, expected, notice = READ[name]
    assert results(data) == expected
    assert notice in notices(data)


ASKED = {
    "last week": (ROUNDS + "Total,427,445\nVorwoche,410,388", "leave-out", SUMS),
    "second total": (ROUNDS + "Total,427,445\nTulos,415,405", "result", LESS_RACKS),
    "handicap": (NAMES + "Handicap,50,0\n" + rows(NUMBERED), "round", pairs((477, 445))),
    "cup": (DATED.format("", "", "") + "Cup,444,420", "game", [*SEASON, *pairs((444, 420))]),
    "no number": (ROUNDS + ",12,40", "racks", LESS_RACKS),
    "a remark": ("North,South,Huom\n" + rows("{n},{s},") + "12,40,käteen", "racks", LESS_RACKS),
    "few tiles": (
        "North,South,Box\n" + rows("{n},{s},{box}", 0, 5),
        "without-box",
        pairs((199, 253)),
    ),
    "bonus added": (BESIDE.format("Bonus"), "added", pairs((477, 445))),
    "bonus included": (BESIDE.format("Bonus"), "included", SUMS),
    "nearly empty": (BESIDE.format("Sakko"), "penalty", pairs((377, 445))),
    "beside one score": (
        "Pelaaja,Pisteet,Sakko\n" + rows("North,{n},\nSouth,{s},").replace("48,", "48,20"),
        "penalty",
        pairs((427, 425)),
    ),
    "surnames": ("North,South\nEast,West\n" + rows("{n},{s}"), "upper-row", SUMS),
    "cross table": (
        ",North,South,East\nNorth,x,412,390\nSouth,388,x,\nEast,401,,x",
        "by-row",
        [SEASON[0], {"North": 390, "East": 401}],
    ),
    "rack column": (BY_PLAYER.format("Score,Rack", "", ""), "less-racks", pairs((382, 398))),
    "summary less racks": (
        workbook(One=BARE, All="Game,North,South\n1,415,405"),
        "same-game",
        LESS_RACKS,
    ),
    "typed ratings": (
        "Elo: North 1512, South 1488\nCup: North 412, South 388",
        "leave-out",
        SEASON[:1],
    ),
}


@pytest.mark.parametrize("name", ASKED)
def test_it_is_asked_about_and_the_answer_gives_the_result(name):
    data, answer, expected = ASKED[name]
    with pytest.raises(UnclearError):
        results(data)
    assert results(data, answer) == expected


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (STANDINGS, "table of standings"),
        ("Pelaaja,Pelit,Voitot,Pisteet\nNorth,10,6,4120\nSouth,10,4,3880", "table of standings"),
        ("North South\n50 31\n62\n70 10\n44 80", "or a dash"),
        ("North,South,Penalty\n" + rows("{n},{s},").replace("80,", "80,10"), "Whose points"),
        ("North 412\nSouth 388\nEast 350\nNorth 501\nSouth 420", "blank line between games"),
        ("North 412 at last\nSouth 388\nNorth 350\nSouth 501", "any remark"),
        ("North 412\nSouth 388\n" + rows(TURNS), "write it as 'Final:'"),
    ],
)
def test_it_is_refused_with_the_reason(text, words):
    with pytest.raises(RecordError, match=words):
        results(text)


@pytest.mark.parametrize(
    "form",
    [
        "Game: a\nFinal: North 412; South 388\nDate: {}\n",
        "Final: North 412; South 388\nDate: {}\n\n",
        "Date: {}\nFinal: North 412; South 388\n",
        "North 412\nSouth 388\nDate: {}\n",
        "Date: {}\nNorth 412\nSouth 388\n",
        rows(TURNS) + "Final: North 427; South 445\nDate: {}\n",
        rows(TURNS) + "Total: North 427, South 445\nDate: {}\n\n",
    ],
)
def test_each_game_keeps_its_own_date(form):
    dates = ["2026-01-02", "2026-01-09", "2026-01-16"]
    games = parsed("".join(map(form.format, dates)))
    assert [each.game.heading.header("date") for each in games] == dates


@pytest.mark.parametrize(
    ("ending", "totals", "said"),
    [
        (
            "Penalty: North 20\nLeft: North 0; South 0\nFinal: North 40; South 50",
            (40, 50),
            "includes",
        ),
        (
            "Bonus: South 25\nLeft: North 0; South 0\nFinal: North 60; South 75",
            (60, 75),
            "includes",
        ),
        (
            "Penalty: North 20\nLeft: North 0; South 0\nFinal: North 60; South 50",
            (40, 50),
            "not to include",
        ),
        (
            "Penalty: North 20\nFinal: North 38; South 25",
            (18, 25),
            "include them, North wins by 13",
        ),
    ],
)
def test_a_final_counts_its_adjustments_once_and_says_which_way(ending, totals, said):
    text = f"Players: North, South\nNorth 60\nSouth 50\n{ending}"
    game = parsed(text)[0].game
    assert (results(text), game.result.table, game.audit.findings) == (pairs(totals), totals, ())
    assert said in " ".join(assumptions_of(game))
