"""The engine's advice on one turn, as a fragment of HTML like that on a game's page."""

from collections.abc import Sequence

from ginnykub.analysis.results import Advice, Comparison
from ginnykub.reporting.link_styles import STANDALONE
from ginnykub.reporting.pages import render


def options_html(
    options: Sequence[Advice],
    comparison: Comparison | None,
    certainty: str,
    own: str = "",
) -> str:
    """Return an HTML table of the options for a turn, with `own` tagged as the reader's choice."""
    return render(
        "advice.html",
        STANDALONE,
        options=options,
        comparison=comparison,
        certainty=certainty,
        own=own,
    )
