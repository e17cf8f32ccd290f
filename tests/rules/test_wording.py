import pytest

from ginnykub.records.formats.typed_notation import read_rules
from ginnykub.rules.house import HOUSE_RULES
from tests.helpers import CASES, OPENED, case, read


def test_a_finding_is_worded_about_the_player_or_to_them():
    (finding,) = read(OPENED + "North K8 across 8H").audit.findings
    assert (finding.reason, finding.facts) == ("out-of-turn", {"due": "South"})
    assert finding.message == "It was South's turn, not North's."
    assert finding.to_player() == "It is South's turn, not yours."


@pytest.mark.parametrize("path", sorted(CASES.glob("faults/*.txt")), ids=lambda path: path.stem)
def test_no_message_addresses_its_reader(path):
    findings = case(f"faults/{path.name}").audit.findings
    words = {word for finding in findings for word in finding.message.lower().strip(".").split()}
    assert words and words.isdisjoint({"you", "your", "yours"})
    assert all(finding.to_player().endswith(".") for finding in findings)


def test_braces_in_a_name_are_not_filled_in():
    text = OPENED.replace("North", "{due}") + "{due} K8 across 8H"
    assert read(text).audit.findings[0].message == "It was South's turn, not {due}'s."


@pytest.mark.parametrize("name", HOUSE_RULES)
@pytest.mark.parametrize("between", ["-", " ", "_", " – "])
def test_each_house_rule_is_read_however_its_words_are_joined(name, between):
    assert read_rules(name.upper().replace("-", between)).names == (name,)
