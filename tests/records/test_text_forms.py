"""Records as people keep them: in chats and lists, with remarks, typos and other code pages."""

import random
from functools import cache

import pytest

from ginnykub.errors import RecordError, UnclearError
from ginnykub.game.game import GameState
from ginnykub.game.record import UNKNOWN, Heading
from ginnykub.records import limits
from ginnykub.records.files import read_bytes
from ginnykub.records.formats.export import as_record
from ginnykub.records.source import Answers, ReadOptions
from tests.helpers import NAMES, OPENED, SLIP, TWO, read, whole_game

TURNS = [
    ("North", "H8 across 5H 6H 7H = 50"),
    ("South", "J6 down 7S 7D (7H) = 35"),
    ("North", "swap 3"),
    ("South", "K8 across 8H = 26"),
]
PLAIN = "".join(f"{name} {turn}\n" for name, turn in TURNS)
SCORES = "North 50\nSouth 35\nNorth 20\nSouth 26\nNorth 31\nSouth 12\n"
CHATS = [
    "12/18/26, 8:11\u202fPM - {who}: {text}",
    "18.12.26, 20:11 - {who}: {text}",
    "18/12/26, 8:11 p. m. - {who}: {text}",
    "2026/12/18 下午8:11 - {who}: {text}",
    "18.12.2026 klo 20.11 - {who}: {text}",
    "\u200e[18/12/2026, 20:11:05] ~\u202f{who}: {text}",
    "[20:11, 18/12/2026] {who}: {text} <This message was edited>",
    "{who}, [18.12.2026 20:11]\n{text}\n",
    "{who}, [Dec 18, 2026 at 8:11:05 PM]:\n{text}\n",
    "> {who}:\n{text}\n",
    "[2026-12-18 20:11] {who}: {text}",
    "From: {who} (+10000)\nType: incoming\nSent: Fri, 18 Dec 2026 20:11:00 +0100\n\n{text}\n",
    "{who}  8:11 PM\n{text}",
    "{who}\n  8:11 PM\n{text}",
    "{who} — Today at 8:11 PM\n{text}",
    "{who} — 18/12/2026 20:11\n{text}",
    "[18-Dec-26 08:11 PM] {who}\n{text}\n",
    "[8:11 PM]{who}: {text}",
    "[20:11] <@{who}> {text}",
    "Dec 18 20:11:05 <{who}> {text}",
    "2026-12-18 20:11:05\t{who}\t{text}",
    "2026-12-18T20:11:05Z {who}: {text}",
    "<{who}> {text}",
]


def parsed(text, *read_as, encoding=None):
    data = text.encode() if isinstance(text, str) else text
    options = ReadOptions(reading=Answers(read_as, encoding))
    return list(read_bytes(data, "record", options))


def results(text, *read_as):
    games = [each.game for each in parsed(text, *read_as)]
    return [dict(zip(g.heading.players, g.audit.judge.totals, strict=True)) for g in games]


def notices(text):
    return "\n".join(notice for each in parsed(text) for notice in each.notices)


def moves(game):
    players = game.heading.players
    return [(players[turn.seat], str(turn.action), turn.claimed) for turn in game.record.turns]


@pytest.mark.parametrize("form", CHATS)
@pytest.mark.parametrize("players", ["", TWO])
@pytest.mark.parametrize("keeper", ["", "West", "North"])
def test_a_chat_gives_its_turns_whoever_sends_them(form, players, keeper):
    said = [(keeper or name, f"{name} {turn}" if keeper else turn) for name, turn in TURNS]
    said[2:2] = [("South", "ready?"), ("North", "I should swap"), ("East", "see you at 9")]
    text = players + "\n".join(form.format(who=who, text=text) for who, text in said)
    assert moves(read(text)) == moves(read(PLAIN))
    assert "left out as talk" in notices(text)


@pytest.mark.parametrize(
    "mark",
    ["- ", "* ", "• ", "•", "> ", "- [x] ", "({}) ", "{} - ", "Turn {}: ", "- {}. ", "20:11 "],
)
def test_list_marks_are_no_part_of_a_name(mark):
    text = "".join(f"{mark.format(n)}{name}: {turn}\n" for n, (name, turn) in enumerate(TURNS, 1))
    assert read(text).receipt == read(PLAIN).receipt == read(TWO + text).receipt


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("South J6 down 7S 7D (7H) 35", None),
        ("**South** - J6 down 7S 7D (7H) (35)", None),
        ("South plays J6 down 7S 7D (7H) for 35 points", None),
        ("South J6 down 7S 7D (7H) +35 35", None),
        ("South J6 down 7S 7D (7H) = 35 (total 35)", None),
        ("South J6 down 7S 7D (7H)! = 35 # 7C = 40", None),
        ("South J6 down 7S 7D (7H) = 35 nice one", "nice one"),
        ("South J6 down 7S 7D (7H) (at last) = 35", "(at last)"),
        ("South J6 down 7S 7D (7H) 35 - red square", "red square"),
        ("South J6 down 7S 7D (7H) = 35 (K8 across 8H = 26)", "(K8 across 8H = 26)"),
        ("South J6 down 7S 7D (7H) = 35 🎉", "🎉"),
        ("South J6 down 7S\n7D (7H)\n= 35", None),
        ("South J6\ndown 7S 7D (7H) =\n35", None),
        ("South J6 down 7S 7D (7H) = 35\nNote: it was wiser\nto swap", "it was wiser to swap"),
        ("South J6 down 7S 7D (7H) = 35\nNote: time for\nNorth to swap", "time for North to swap"),
        ("South J6 down 7S 7D (7H) = 35\nNote: or\ntry K8 across 8H", "or try K8 across 8H"),
        ("South J6 down 7S 7D (7H) = 35\nwhat a game", "what a game"),
        ("South J6 down 7S 7D (7H) = 35\ntime to swap", "time to swap"),
    ],
)
@pytest.mark.parametrize("players", ["", TWO])
def test_a_turn_keeps_its_play_and_score_among_remarks_and_line_breaks(typed, note, players):
    game = read(players + PLAIN.replace("South J6 down 7S 7D (7H) = 35", typed))
    assert moves(game) == moves(read(PLAIN))
    assert " ".join(game.record.turns[1].notes) == (note or "")


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (OPENED + "South K8 across 8H 9", "'9' is not a tile"),
        (OPENED + "South K8 across 8H 9 = 35", "'9' is not a tile"),
        (OPENED + "South K8 across 8H QX", "'QX' is not a tile"),
        (OPENED + "South K8 across 8H nine of hearts", "not a tile"),
        (OPENED + "South K8 across 8H as it goes", "not a tile"),
        (OPENED + "South K8 across 8H = 26 North L8 across 9H", "not a score"),
        (OPENED + "South K8 8H 9H", "not a play"),
        (OPENED + "J6 down 7S 7D (7H)", "name is missing"),
        (TWO + "North 35, South 20", "record:2"),
        (TWO + "North 35 + 20\nSouth 3", "record:2"),
        (TWO + "North 35\nSouth 3O", "record:3"),
        (TWO + "North: 35\nSouth: 3\nEast: 5", "'East' is not one of the players"),
        (SCORES + "Note: hm\nNorth 3O", "record:8"),
        (PLAIN + "East 40", "record:5"),
        (TWO + "North: 35\nSotuh: 30", "Did you mean South"),
        (SCORES + "Zed 40\n" + SCORES, "'Zed' has too few turns"),
        (PLAIN + "Final: Nroth 50; South 61", "Did you mean North"),
        (TWO + "[20:11] North: 35\n[20:12] North: 20", "sent every turn"),
        (
            "[20:11] North: 35\n[20:12] South: got me 20\n[20:13] North: 9\n[20:14] South: 3",
            "missing",
        ),
        (OPENED + "South K8 across 8H (QH KH", "brackets"),
    ],
)
def test_what_could_be_a_mistyped_turn_is_refused(text, words):
    with pytest.raises(RecordError, match=words):
        parsed(text)


@pytest.mark.parametrize("form", ["{} {}", "{}: {}", "{} +{}", "- {} - {} pts", "{} = {}"])
@pytest.mark.parametrize("top", ["", TWO, "Round 2\nTable: 3\n"])
def test_a_score_alone_is_a_turn_of_unknown_tiles(form, top):
    game = read(top + "\n".join(form.format(*line.split()) for line in SCORES.splitlines()))
    assert (game.heading.players, game.audit.judge.totals) == (("North", "South"), (101, 73))
    assert {turn.action for turn in game.record.turns} == {UNKNOWN}


def test_a_running_total_that_does_not_add_up_gets_one_notice():
    text = "North +50 50\nSouth +35 35\nNorth +20 80\nSouth +26 61\nNorth +10 90"
    assert results(text) == [{"North": 80, "South": 61}]
    assert notices(text).count("the total is") == 1
    assert "Line 3, 'North +20 80': the total is 80, but the scores come to 70" in notices(text)


@pytest.mark.parametrize(
    "text",
    [
        SCORES + "-----\nNorth 101\nSouth 73",
        "Runda 1\nNorth 50\nSouth 73\n\nRunda 2\nNorth 51\nSouth -",
        "North 101\nSouth 73\nFinal: North 101; South 73",
        SCORES + "Final:\nNorth 101\nSouth 73",
        SCORES + "Final: North 101\nSouth 73",
        "North 50 50\nSouth 35 35\nNorth 101 51\nSouth 73 38",
        "North 50\nSouth 35\nNorth 70\nSouth 61\nNorth 101\nSouth 73\nFinal: North 101; South 73",
    ],
)
def test_totals_are_not_added_up_again(text):
    assert results(text) == [{"North": 101, "South": 73}]


@pytest.mark.parametrize(
    ("text", "readings"),
    [
        (
            "North 50\nSouth 35\nNorth 70\nSouth 61\nNorth 101\nSouth 74",
            {"scores": [[221, 170]], "running": [[101, 74]]},
        ),
        (SCORES + "North 95\nSouth 70", {"totals": [[101, 73]], "turns": [[196, 143]]}),
        (
            SCORES + "\nAfter tea\n" + SCORES,
            {"one-game": [[202, 146]], "two-games": [[101, 73], [101, 73]]},
        ),
        (
            "North 50\nSouth 35\nNroth 20",
            {"same-player": [[70, 35]], "other-player": [[50, 35, 20]]},
        ),
        (
            "<North> H8 across 5H 6H 7H\n<South> 50\n<South> swap",
            {"score": [[50, 0]], "turn": [[50, 50]]},
        ),
        (
            PLAIN.replace("North", "Nroth", 1),
            {"first-spelling": [[50, 61]], "second-spelling": [[50, 61]]},
        ),
        (PLAIN + "North 5 minutes", {"turn": [[55, 61]], "talk": [[50, 61]]}),
    ],
)
def test_two_readings_with_different_results_are_a_question(text, readings):
    with pytest.raises(UnclearError) as error:
        parsed(text)
    assert set(error.value.details["choices"]) == set(readings)
    for word, totals in readings.items():
        assert [list(result.values()) for result in results(text, word)] == totals


@pytest.mark.parametrize("slip", ["Nroth", "Nort", "Norht", "Notth", "N"])
@pytest.mark.parametrize("at", [0, 2, 4])
def test_a_misspelt_name_is_put_right_with_a_notice(slip, at):
    lines = SCORES.replace(" ", " ? = ").splitlines()
    lines[at] = lines[at].replace("North", slip)
    assert results("\n".join(lines)) == [{"North": 101, "South": 73}]
    assert f"{slip!r} is read as North" in notices("\n".join(lines))


def test_players_with_like_names_stay_apart():
    assert results("East 9\nNorth 5\nEast E 7\nEast 3\nNorth 2\nEast E 1") == [
        {"East": 12, "North": 7, "East E": 8}
    ]


@pytest.mark.parametrize("play", ["K8 8H", "k8, 8♥ = 26", "K8 8H 26"])
def test_one_tile_needs_no_direction(play):
    assert results(f"North H8 across 5H 6H 7H\nSouth {play}") == [{"North": 50, "South": 26}]


@pytest.mark.parametrize(
    "text",
    [
        TWO + PLAIN + TWO + PLAIN,
        f"Datum: 18.12.2026\n{PLAIN}Datum: 19.12.2026\n{PLAIN}",
        f"{PLAIN}Ended: agreed\n{PLAIN}",
        f"Game 1\n{PLAIN}Game 2\n{PLAIN}",
        f"{PLAIN}\n{PLAIN}",
        f"Friday\n{PLAIN}Saturday\n{PLAIN}",
        "1. North 50\n2. South 61\n" * 2,
        (TWO + "North 50\nSouth 61\n") * 2,
        "North 50\nSouth 61\nFinal: North 50; South 61\n" * 2,
    ],
)
def test_two_games_with_no_game_line_are_two(text):
    assert results(text) == [{"North": 50, "South": 61}] * 2
    assert "a new game starts here" in notices(text)


@pytest.mark.parametrize(
    "top", ["North: 1500\nSouth: 1400", "Swap night", "Court: 3\nHeat: 2", "- Cup -", "<Cup>"]
)
def test_titles_and_headers_with_the_look_of_turns_are_kept_as_they_are(top):
    game = read(f"{top}\nGame: A\n{PLAIN}Left: North 2C; South 3C\nDuration: 45")
    kept = [value if key == "Title" else f"{key}: {value}" for key, value in game.heading.headers]
    assert moves(game) == moves(read(PLAIN))
    assert set(kept) == {*top.split("\n"), "Duration: 45"}


def test_a_list_of_results_is_a_list_of_games():
    text = "Date: 2026-12-18\nFinal: North 5; South 3\nDate: 2026-12-19\nFinal: South 9; North 1"
    assert [each.game.record.ending.final for each in parsed(text)] == [(5, 3), (9, 1)]


@pytest.mark.parametrize(
    "text",
    [
        SLIP.replace("3. ", "Date: 2026-12-19\n3. ").replace(
            "Players", "Date: 2026-12-18\nPlayers"
        ),
        PLAIN + "Left: North 2C; South 3C\nNorth pass\nSouth pass",
        "Final: North 50; South 61\n" + PLAIN,
        PLAIN.replace("\n", "\nComment: good\n\n"),
    ],
)
def test_one_game_is_not_split(text):
    assert len(parsed(text)) == 1


@pytest.mark.parametrize(
    ("between", "venues"),
    [
        ("\nVenue: lake\n", ["", "lake"]),
        ("Venue: lake\n", ["", "lake"]),
        ("Venue: lake\n\n", ["lake", ""]),
    ],
)
def test_a_header_belongs_to_the_game_that_it_stands_by(between, venues):
    games = parsed(f"Game: A\n{PLAIN}{between}Game: B\n{PLAIN}")
    assert [each.game.heading.header("venue") for each in games] == venues


@pytest.mark.parametrize("name", ["Süd", "Øst", "Þórður", "Ouest-Été", "d’Est", "SÜD", "«Süd»"])
def test_windows_1252_is_read_and_shows_what_came_of_it(name):
    (game,) = parsed(f"Players: North, {name}".encode("cp1252"))
    assert game.game.heading.players[1] == name
    assert f"windows-1252, which gives {name}" in game.notices[0]


@pytest.mark.parametrize("game", [PLAIN, "North,South\n50,35\n20,9"])
def test_a_date_that_cannot_be_read_gets_a_notice(game):
    assert "'01/02/2026' cannot be read" in notices("Date: 01/02/2026\n" + game)
    assert "date" not in notices("Date: 2026-02-01\n" + game)


@pytest.mark.parametrize(
    "line", ["{} swap", "{} ? = 5", "{}: 5", "- {} +5", "[20:11] {}: swap 2", "{} swap\nNote: a\nb"]
)
@pytest.mark.parametrize("players", ["", TWO])
def test_a_record_over_the_limit_gets_one_short_error(line, players):
    turns = [line.format(("North", "South")[at % 2]) for at in range(limits.TURNS + 30)]
    with pytest.raises(RecordError, match="at most 2000 turns") as error:
        parsed(players + "\n".join(turns))
    assert len(str(error.value)) < 150


def test_record_takes_the_same_forms(run):
    lines = (
        "North: H8 across 5H 6H 7H +50 50 (easy)\n- South K8 8H 26\n[20:11] North: 20\nSouth: 9\n"
    )
    ran = run("record", "--players", "North,South", "--json", typed=lines)
    assert ran.json["totals"] == {"North": 70, "South": 35}
    assert "Note: (easy)" in run("export", "last").out


AWKWARD = [
    *("- East", "35", "#1", "North 35", "North swap", "20:11", "[20:11] East", "<East>", "I", "to"),
    *("Game 2", "JD", "**East**", "East # two", "Nroth", "Final", "East:", "K8 8H", "?", "1."),
    *("East, [18.12.2026 20:11]", "East plays", "= 35", "North: 35", "H8 across 5H 6H 7H = 50"),
    *("East — Today at 8:11 PM", "(edited)", "North;", "East // West", "Date: 2026-01-01"),
]


@pytest.mark.parametrize("text", AWKWARD)
def test_an_export_reads_back_whatever_its_names_headers_and_notes(text):
    record = read(SLIP + "North ? = 5\nSouth pass\nFinal: North 9; South 3\nBonus: South 5").record
    headers = tuple((key, text) for key in ("North", "Date", "Date", "Type", "From", "Penalty"))
    heading = record.heading._replace(
        players=("North", text), name=text, headers=headers[:5], notes=(text,)
    )
    turns = tuple(turn._replace(notes=(text, text)) for turn in record.turns)
    whole = record._replace(heading=heading, turns=turns)
    unplayed = whole._replace(turns=(), ending=None, adjustments=())
    games = [GameState.from_record(each) for each in (whole, unplayed, whole)]
    read_back = parsed("".join(map(as_record, games)))
    assert [each.game.record for each in read_back] == [game.record for game in games]


@cache
def generated(seed):
    game = whole_game(Heading(NAMES[: 2 + seed % 3]), seed)
    return [(NAMES[v.turn.seat], v.turn.action, v.score) for v in game.audit.judge.verdicts]


def written_down(turns, chooser):
    """Return the turns written in a random mixture of forms."""
    pick, often = chooser.choice, lambda share: chooser.random() < share
    chat, keeper = pick([None, pick(CHATS)]), pick(["", "Keeper"])
    mark, has_plays, has_totals = pick(["", "", "- ", "{}. "]), often(0.6), often(0.3)
    listed = "Players: " + ", ".join(dict.fromkeys(name for name, _, _ in turns))
    lines, totals = [listed] if often(0.4) else [], {}
    for number, (name, action, score) in enumerate(turns, 1):
        total = totals[name] = totals.get(name, 0) + score
        forms = ["+{} {}", "{} ({})", "= {} / {}"] if has_totals else ["= {}", "{}", "+{}"]
        points = pick(forms).format(score, total)
        played = str(action) if has_plays else pick(["", "", "?"])
        if played == "swap" or (played.startswith("swap") and often(0.5)):
            played = f"swap {action.number}"
        if has_plays and len(words := played.split()) > 3 and often(0.15):
            at = chooser.randrange(2, len(words))
            played = " ".join(words[:at]) + "\n" + " ".join(words[at:])
        remark = pick([" # hm", " (at last)", " nice one", "!", " 🎉"]) if often(0.2) else ""
        spelt = name[0] + name[2] + name[1] + name[3:] if often(0.01) else name
        lead = "" if chat and not keeper else mark.format(number) + spelt + pick([" ", ": "])
        said = [f"{lead}{played} {points}{remark}".strip()]
        if often(0.08):
            said.append(pick(["Note: it was wiser\nto swap", "good game so far", "time to pass"]))
        lines += [chat.format(who=keeper or name, text=text) if chat else text for text in said]
    return "\n".join(lines), totals


def test_a_game_in_any_mixture_of_forms_gives_its_result_or_a_refusal():
    refused = 0
    for seed in range(240):
        chooser = random.Random(seed)
        text, totals = written_down(generated(seed % 6)[: chooser.randint(8, 60)], chooser)
        try:
            assert results(text) == [totals], f"seed {seed}"
        except RecordError as error:
            assert str(error).startswith("record:")
            refused += 1
    assert refused < 40
