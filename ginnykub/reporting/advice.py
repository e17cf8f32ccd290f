"""Advice as a part of a page, in the form that a game's page has it."""

from collections.abc import Sequence

from ginnykub.analysis.results import Advice, Comparison
from ginnykub.reporting.link_styles import ALONE
from ginnykub.reporting.pages import render


def options_html(
    options: Sequence[Advice],
    comparison: Comparison | None,
    certainty: str,
    own: str = "",
) -> str:
    """`own` is the play that the reader chose."""
    values = {"options": options, "comparison": comparison, "certainty": certainty, "own": own}
    return render("advice.html", ALONE, None, **values)
