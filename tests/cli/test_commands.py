import os
import subprocess
import sys
from pathlib import Path

import pytest

from ginnykub.rules.board import STANDARD
from tests.helpers import CASES, OPENED, PROGRAM, SLIP, TWO


@pytest.fixture
def friday(run):
    run("import", "-", typed=SLIP)


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("audit nobody", "no game or file 'nobody'"),
        ("audit missing.txt", "no game or file 'missing.txt'"),
        ("audit last --turn 9", "from 1 to 4"),
        ("audit last --turn 0", "from 1 to 4"),
        ("replay last --turn -1", "from 0 to 4"),
        ("replay last --as-of 9", "from 1 to 5"),
        ("moves last", "--rack"),
        ("moves last --turn 2", "--rack"),
        ("analyze last --turn 7", "from 1 to 4"),
        ("amend last --turn 3", "one kind of change"),
        ("amend last --turn 3 --play xyz", "not a play"),
        ("dispute show last", "has no dispute"),
        ("verify last --receipt abc", "not a receipt"),
        ("rules bad-lime", "Did you mean bad-line"),
        ("score swap", "Only a play"),
        ("simulate --bots greedy,expret", "Did you mean expert"),
        ("simulate --bots greedy", "2 to 4"),
        ("play last", "ginnykub record"),
        ("play --players North", "2 to 4"),
        ("record", "No players"),
        ("report", "Give a GAME"),
        ("stats --player Nobody", "no finished game"),
        ("board save ../up standard", "cannot be called"),
        ("games --db .", "is a folder"),
        ("export last -o games.duckdb/x", "cannot be written"),
    ],
)
def test_bad_input_gets_one_clear_sentence(run, friday, words, said):
    ran = run(*words.split(), "--json", status=2)
    assert said in ran.json["error"]
    assert ran.json["error"] in ran.err


def test_one_bad_file_stores_nothing_and_the_others_go_in(run):
    ran = run(
        "import", CASES / "refused/good-game-then-bad.txt", CASES / "games/two-a.txt", status=2
    )
    assert [game["name"] for game in run("games", "--json").json["games"]] == ["two-a"]
    assert "good-game-then-bad.txt:6" in ran.err
    assert "Already stored" in run("import", CASES / "games/two-a.txt").out
    assert "no such file" in run("import", "missing.txt", status=2).err


def test_score_settles_one_play(run):
    ran = run("score", "K8 across 8H 9H = 70", "--on", "H8 across 5H 6H 7H", "--json", status=1)
    assert (ran.json["score"], ran.json["findings"][0]["code"]) == (35, "wrong-score")
    assert "(10 + 1 + 2×2) × 2 = 30" in run("score", "H8 a KH AH 2H", "--rules", "ace-wraps").out


def test_record_takes_a_whole_record_from_a_pipe(run):
    record = CASES / "table/two-slips.txt"
    recorded = run("record", "--json", typed=record.read_text()).json
    read = run("audit", record, "--json", status=1).json
    assert [recorded[key] for key in ("turns", "findings", "totals")] == [
        read[key] for key in ("turns", "findings", "totals")
    ]


def test_record_resumes_undoes_and_takes_racks_afterwards(run):
    lines = "H8 across 9H *9 9S\nnonsense\nK8 across 9X\nswap 2\nundo\nquit\npass"
    assert (
        run("record", "--players", "North,South", typed=lines, status=2).out.count("Not recorded")
        == 2
    )
    run(
        "record",
        "last",
        typed="K8 a 9C = 27\nrack 1 9H 9S *\nnote well played\nend\nleft North 2C; South -",
    )
    assert run("export", "last").out.partition("\n\n")[2].splitlines() == [
        "1. North [9H 9S *] H8 across 9H *9 9S",
        "2. South K8 across 9C = 27",
        "Note: well played",
        "Ended: agreed",
        "Left: North 2C; South -",
    ]
    assert run("audit", "last", "--json").json["provisional"]


def test_amendments_show_their_effect_and_keep_the_past(run, friday):
    assert "no longer" in run("amend", "last", "--turn", 3, "--score", 35, "--dry-run").out
    run("audit", "last", status=1)
    Path("edited.txt").write_text(run("export", "last").out.replace("= 70", "= 35"))
    run("amend", "last", "--from", "edited.txt", "--by", "West", "--why", "recount")
    run("amend", "last", "--turn", 5, "--insert", "swap 3")
    assert len(run("audit", "last", "--json").json["turns"]) == 5
    run("audit", "last", "--as-of", 5, status=1)
    entry = run("log", "last", "--json").json["events"][5]
    assert (entry["by"], entry["why"], entry["turn"]) == ("West", "recount", 3)
    assert entry["text"] == "Turn 3 was amended: written score from 70 to 35."


def test_a_default_board_applies_to_new_records_and_not_to_exports(run, friday):
    exported = run("export", "last").out
    run("board", "new", "Boxed", typed="B . . . B\n. Y x\n.Y.Y.\n..C..\nmirror\n")
    run("board", "default", "boxed", "--rules", "plain starts")
    run("import", "-", typed=TWO + "North B3 across 5H 6H 7H")
    audit = run("audit", "last", "--json").json
    assert (audit["board"], audit["rules"], audit["totals"]["North"]) == (
        "boxed",
        ["plain-starts"],
        18,
    )
    assert "Board: B...B/.Y.Y./..C../.Y.Y./B...B" in run("export", "last").out
    assert "Already stored" in run("import", "-", typed=exported).out


def test_board_check_points_at_a_likely_slip(run):
    Path("mine.txt").write_text(STANDARD.layout.replace("B", "G", 1).replace("/", "\n"))
    assert run("board", "check", "mine.txt", "--json").json["asymmetric"] == ["A1", "O15"]


def test_no_command_shows_a_hidden_rack_or_the_seed(run, log):
    run(
        "play",
        "--players",
        "North,South",
        "--seed",
        2,
        "--rules",
        "free-swap",
        typed="hint\nswap all\n",
    )
    game = log.rows_of("last").whole_game()
    secrets = [
        log.seed_of(game),
        *(e.tiles for e in game.events if len(getattr(e, "tiles", "")) > 9),
    ]
    assert len(secrets) == 5
    commands = ["log last", "replay last", "audit last", "export last", "export last --format csv"]
    commands += [
        "export last --format jsonl",
        "moves last --turn 1",
        "analyze last",
        "fork last --turn 1",
    ]
    commands += ["dispute show last --turn 1", "verify last", "report last -o out.html"]
    said = [run(*words.split(), "--json", status=None).out for words in commands]
    said += [run("sql", f"FROM {view}").out for view in ("events", "turns")]
    said.append(Path("out.html").read_text(encoding="utf-8"))
    assert [secret for secret in secrets if any(secret in text for text in said)] == []
    run("play", "last", typed="end")
    assert all(secret in run("log", "last").out for secret in secrets)
    assert run("verify", "last", "--json").json["games"][0]["draws_proven"]


def test_a_quiz_sets_a_mistake_and_grades_the_answer(run):
    run("import", "-", typed=OPENED + "South [QS QD QC 2C 4D 6S 9C 10D] C1 down QS QD QC")
    best = run("analyze", "last", "--effort", "quick", "--json").json["turns"][1]["best"]
    ran = run("quiz", "--player", "south", "--effort", "quick", "--json", typed=f"pass\n{best}")
    assert "Refused" in ran.err
    assert [answer["grade"] for answer in ran.json["answers"]] == ["best"]


def test_users_text_cannot_steer_the_terminal(run):
    run("import", "-", typed=SLIP.replace("South", "[red]\x1b[2JS") + "Note: \x1b]0;x\x07 [/b]")
    for words in (
        ["audit", "last"],
        ["replay", "last"],
        ["log", "last"],
        ["games"],
        ["sql", "FROM turns"],
    ):
        out = run(*words, status=None).out
        assert ("\x1b" in out, "[red]?[2JS" in out) == (False, True)


@pytest.mark.parametrize("name", ["two-a", "large-board"])
def test_a_board_fits_80_columns_with_no_unicode(name):
    words = [*PROGRAM, "replay", CASES / f"games/{name}.txt"]
    lines = subprocess.check_output(
        words, env=os.environ | {"PYTHONIOENCODING": "ascii"}
    ).splitlines()
    assert max(map(len, lines)) <= 80
    assert b"?" not in b"".join(lines)


@pytest.mark.parametrize(
    ("words", "unwanted"),
    [
        (["--help"], {"duckdb", "plotly", "numba"}),
        (["audit", "last"], {"plotly", "numba", "numpy"}),
    ],
)
def test_a_command_loads_only_what_it_needs(friday, words, unwanted):
    end = subprocess.run(
        [sys.executable, "-X", "importtime", *PROGRAM[1:], *words], capture_output=True, text=True
    )
    loaded = {line.rpartition("|")[2].strip() for line in end.stderr.splitlines()}
    assert ("typer" in loaded, loaded & unwanted) == (True, set())
