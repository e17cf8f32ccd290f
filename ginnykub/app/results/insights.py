"""The public `Insights`."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ginnykub.analysis.insights.results import PlayerInsights
from ginnykub.reporting.blocks import blocks_html, blocks_text
from ginnykub.reporting.insight_words import insight_blocks

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@dataclass(frozen=True)
class Insights(PlayerInsights):
    """What a player's finished games say about them. It prints, and displays in a notebook.

    The other players' figures come from all the games that pass the filters, whether or not this
    player took part.

    Attributes:
        player: The player's name.
        games: The number of their games that count.
        findings: At most three sentences, with the most useful first.
        trend: The `trend` of the first of `losses`, or "unclear" if there are none.
        habits: The `habits` of the first of `losses`, if there are any.
        losses: What the reviews show, for games with racks and games without. The sort with more
            games comes first, and a sort with no game is left out.
        scoring: The figures that need no review. One that no game shows is left out.
        luck: Luck beside skill, or None if no game has every rack and a review.
        unreviewed: The ids of the games that could be reviewed, and have not been.
        basis: A few sentences that say which games are included.
    """

    def figures(self) -> "dict[str, Figure]":
        """Draw the charts of the player's insights.

        Returns:
            Plotly figures under the names `progress`, `habits`, `stages` and `luck`. For games
            without racks, the first three names end in `_without_racks`. A chart with nothing to
            show is left out.
        """
        from ginnykub.reporting.player_report import insight_figures  # This loads Plotly.

        return insight_figures(self)

    def __str__(self) -> str:
        return blocks_text(insight_blocks(self))

    def _repr_html_(self) -> str:
        return blocks_html(insight_blocks(self))
