"""Games and positions with known answers, run through the commands."""

import json

import pytest

from tests.helpers import CASES


def listed(kind):
    """The cases that have this key."""
    found = []
    for listing in sorted(CASES.glob("*/expected.jsonl")):
        for case in map(json.loads, listing.read_text(encoding="utf-8").splitlines()):
            if kind in case:
                name = " ".join(case[kind][:2]) if kind == "run" else case[kind]
                found.append(pytest.param(listing.parent, case, id=f"{listing.parent.name} {name}"))
    return pytest.mark.parametrize(("folder", "case"), found)


def reduced(got, wanted, key=""):
    """`got`, without the keys that the case does not speak of."""
    if isinstance(wanted, dict) and key not in ("tiles", "totals"):
        return {name: reduced(got[name], part, name) for name, part in wanted.items()}
    if isinstance(wanted, list) and len(got) == len(wanted):
        return [reduced(*pair) for pair in zip(got, wanted, strict=True)]
    return got


@listed("run")
def test_the_known_answer_is_given(run, folder, case):
    command, file, *options = case["run"]
    ran = run(command, folder / file, *options, "--json", status=case["exit"])
    if "json" in case:
        assert reduced(ran.json, case["json"]) == case["json"]
    else:
        assert [word for word in case["says"] if word.lower() not in ran.err.lower()] == []
        assert run("games", "--json").json == {"games": []}


@listed("sheet")
def test_a_sheet_gives_its_games_or_a_refusal_that_says_why(run, folder, case):
    ran = run("import", folder / case["sheet"], status=None if "or_says" in case else 0)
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
