"""The squares that a review names follow the game's house rules."""

import pytest

from ginnykub.analysis.reasons import _bonus_squares, _squares_opened
from ginnykub.rules.squares import square_name
from tests.helpers import OPENED, read


@pytest.mark.parametrize(("rules", "squares"), [("none", []), ("old-line-bonus", ["L8"])])
@pytest.mark.parametrize(
    ("find", "play"), [(_bonus_squares, "K8 across 8H 9H"), (_squares_opened, "K8 across 8H")]
)
def test_red_at_the_end_of_an_old_line_matters_only_with_its_house_rule(rules, squares, find, play):
    verdict = read(f"Rules: {rules}\n{OPENED}South {play}").audit.verdict(2)
    assert list(map(square_name, find(verdict.before, verdict.new))) == squares
