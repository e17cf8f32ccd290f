"""Games and positions with known answers, run through the commands."""

import json

import pytest

from tests.helpers import CASES, found as findings


def listed(kind):
    """Return a decorator that runs a test for each case in tests/cases that has the key `kind`."""
    found = []
    for listing in sorted(CASES.glob("*/expected.jsonl")):
        for case in map(json.loads, listing.read_text(encoding="utf-8").splitlines()):
            if kind in case:
                name = " ".join(case[kind][:2]) if kind == "run" else case.get("sheet", case[kind])
                found.append(pytest.param(listing.parent, case, id=f"{listing.parent.name} {name}"))
    return pytest.mark.parametrize(("folder", "case"), found)


def reduced(got, wanted, key=""):
    """Return `got` without the keys that `wanted` lacks. Tiles and totals are left whole."""
    if isinstance(wanted, dict) and key not in ("tiles", "totals"):
        return {name: reduced(got[name], part, name) for name, part in wanted.items()}
    if isinstance(wanted, list) and len(got) == len(wanted):
        return [reduced(*pair) for pair in zip(got, wanted, strict=True)]
    return got


@listed("run")
def test_the_known_answer_is_given(run, folder, case):
    command, file, *options = case["run"]
    options = [folder / word if (folder / word).is_file() else word for word in options]
    ran = run(command, folder / file, *options, "--json", status=case["exit"])
    if "json" in case:
        assert reduced(ran.json, case["json"]) == case["json"]
    else:
        said = " ".join([ran.err, *(ran.json["notices"] if ran.status == 0 else ())]).lower()
        assert [word for word in case["says"] if word.lower() not in said] == []
        assert run("games", "--json").json == {"games": []}


@listed("sheet")
def test_a_sheet_gives_its_games_or_a_refusal_that_says_why(run, folder, case):
    needs_columns = case.get("only_when_told")
    check_import(run, folder, case, *(options_of(case) if needs_columns else ()))


@listed("columns")
def test_a_sheet_gives_its_games_when_its_columns_are_named(run, folder, case):
    check_import(run, folder, case, *options_of(case))


def options_of(case):
    return "--columns", case["columns"], "--rows", case["rows"]


def check_import(run, folder, case, *options):
    ran = run("import", folder / case["sheet"], *options, status=None if "or_says" in case else 0)
    query = "FROM results JOIN games USING (game_id) ORDER BY seat"
    rows = run("sql", query, "--json").json
    if ran.status:
        said = ran.err.replace(case["sheet"], "").lower()
        assert ([word for word in case["or_says"] if word.lower() not in said], rows) == ([], [])
        return
    games = []
    for stored in run("games", "--json").json["games"]:
        own = [row for row in rows if row["game_id"] == stored["id"]]
        games.append(own[0] | {"totals": {row["player"]: row["decided"] for row in own}})
    assert reduced(games, case["games"]) == case["games"]
    assert all(game["counted"] for game in games) or not case["counted"]


@listed("reconstruct")
def test_a_game_is_rebuilt_from_its_board_and_its_scores(run, folder, case):
    words = (folder / case["reconstruct"], "--tiles", folder / case["tiles"], "--json")
    found = run("reconstruct", *words, status=int(bool(case["wrong"]))).json
    assert set(case["wrong"]) <= set(found["suspects"]) <= set(case["suspects"])
    certain = {turn["turn"]: sorted(turn["tiles"]) for turn in found["turns"] if turn["certain"]}
    laid = {number: squares.split() for number, squares in enumerate(case["laid"], 1)}
    assert set(case["certain"]) <= set(certain)
    assert {n: laid.get(n, []) for n in certain} == certain
    lines = [f"{turn['player']} {turn['play']} = {turn['claimed']}" for turn in found["turns"]]
    assert [code for _, code in findings("\n".join(lines))] == ["wrong-score"] * len(case["wrong"])
