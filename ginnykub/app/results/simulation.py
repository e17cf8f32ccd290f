"""The result of a simulation. It has a module of its own because importing it loads NumPy."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ginnykub.analysis.simulation_summary import PlayedGames, SimulationSummary, summary_of
from ginnykub.archive.settings import name_of_board
from ginnykub.reporting.blocks import blocks_html, blocks_text
from ginnykub.reporting.simulation_words import simulation_blocks

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@dataclass(frozen=True)
class Simulation(SimulationSummary):
    """The results of a simulation of games between bots. It prints, and displays in a notebook.

    Every interval, here and in the parts, is a 95% confidence interval in which each deal counts as
    one observation. It is None if fewer than two deals were played in full.

    Attributes:
        games: The number of games that were played.
        seed: The seed from which the deals were made. The same seed gives the same games.
        stored: The number of games that were added to the archive. Games that it already had are
            not counted.
        bots: The results of each bot, in the order in which the bots were given.
        deals: The number of different deals. With identical bots, each game has its own.
        board: The name of the board, or its size if it has no name.
        rules: The names of the house rules that were in force.
        first_seat: The results of whichever bot went first.
        turns: The length of a game, counting the turns of all players.
        scores: The final totals of all players.
        swap_share: The share of all turns that were swaps, from 0 to 1.
        swap_share_interval: The lower and upper limits of `swap_share`.
    """

    def rows(self) -> list[dict[str, Any]]:
        """List the games, in a form that `pandas.DataFrame` accepts.

        Returns:
            One dict for each game. `game` and `deal` are numbered from 1. `players` and `totals`
            are in the order of the seats. `first_seat_win` is the first seat's share of the win,
            and `first_seat_margin` is its lead over the best of the others. `turns` and `swaps`
            count those of all players.
        """
        return self._played.rows()

    def figures(self) -> "dict[str, Figure]":
        """Draw the charts of the simulation.

        Returns:
            Plotly figures under the names `wins`, `margins`, `scores` and `turns`.
        """
        from ginnykub.reporting.simulation_figures import simulation_figures  # This loads Plotly.

        return simulation_figures(self, self._played)

    @property
    def _played(self) -> PlayedGames:
        played: PlayedGames = vars(self)["_played"]
        return played

    def __str__(self) -> str:
        return blocks_text(simulation_blocks(self))

    def _repr_html_(self) -> str:
        return blocks_html(simulation_blocks(self))


def simulation_of(played: PlayedGames) -> Simulation:
    simulation = Simulation(**vars(summary_of(played, name_of_board(played.heading.board))))
    # The games are not a field, so that a million of them stay out of the JSON and the repr.
    vars(simulation)["_played"] = played
    return simulation
