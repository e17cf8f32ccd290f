"""Games and positions with known answers, run through the commands."""

import json

import pytest

from tests.helpers import CASES

LISTED = [
    pytest.param(listing.parent, case, id=f"{listing.parent.name} {' '.join(case['run'][:2])}")
    for listing in sorted(CASES.glob("*/expected.jsonl"))
    for case in map(json.loads, listing.read_text(encoding="utf-8").splitlines())
]


def reduced(got, wanted, key=""):
    """`got`, without the keys that the case does not speak of."""
    if isinstance(wanted, dict) and key not in ("tiles", "totals"):
        return {name: reduced(got[name], part, name) for name, part in wanted.items()}
    if isinstance(wanted, list) and len(got) == len(wanted):
        return [reduced(*pair) for pair in zip(got, wanted, strict=True)]
    return got


@pytest.mark.parametrize(("folder", "case"), LISTED)
def test_the_known_answer_is_given(run, folder, case):
    command, file, *options = case["run"]
    ran = run(command, folder / file, *options, "--json", status=case["exit"])
    if "json" in case:
        assert reduced(ran.json, case["json"]) == case["json"]
    else:
        assert [word for word in case["says"] if word.lower() not in ran.err.lower()] == []
        assert run("games", "--json").json == {"games": []}
