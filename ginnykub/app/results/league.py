"""The public `League`. It has a module of its own because it is slow to import."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from ginnykub.analysis.league import LeagueSummary
from ginnykub.reporting.blocks import blocks_html, blocks_text
from ginnykub.reporting.league_words import league_blocks

if TYPE_CHECKING:
    from plotly.graph_objects import Figure


@dataclass(frozen=True)
class League(LeagueSummary):
    """The standings, ratings and statistics of the stored games that count.

    It prints, and displays in a notebook.

    Scores, wins and ratings use the scores by the rules, together with the table's decisions,
    penalties and bonuses. If `as_written` is true, they use the written scores in place of those by
    the rules. In the league of one `player`, ranks and ratings are those of the whole league, and
    everything else covers only that player's games.

    Attributes:
        games: The number of games that count.
        left_out: The number of games that match the filters but do not count, such as games that
            are still under way.
        player: The player whose league this is, or None for the whole league.
        since: The first date that was included, or None if there was no limit.
        until: The last date that was included, or None if there was no limit.
        layout: The layout of the board that was played on most often, or None if there is no game.
        ratings: Each player's rating over time, as pairs of a game's number within the league and
            the rating after it. Everyone starts at 1500.
        standings: A row for each player, most wins first, with `player`, `games`, `wins`,
            `win_rate`, `mean_score`, `mean_by_rules`, `accuracy`, `accuracy_games`, `rating` and
            `rank`. A tie is a shared win. `accuracy` is None until a game with racks has been
            reviewed, and `rank` is None for a player with too few games.
        head_to_head: A row for each pair of players who have met, with `player`, `opponent`,
            `games`, `ahead`, `behind` and `mean_margin`, from the side of `player`.
        form: A row for each player and month of reviewed games, with `player`, `month`, `accuracy`
            and `unforced_turns`.
        mistakes: A row for each month and main cause, with `month`, `cause` and the number of
            `turns` that were inaccuracies, mistakes or blunders.
        best_turns: The ten highest-scoring legal plays made without a hint, with `player`, `score`,
            `play`, `game`, `turn` and `date`.
        squares: A row for each square, with `square` and the `points` that were scored on it. Only
            games on the board in `layout` are included.
        as_written: Whether the results use the written scores.
        other_winners: The number of games that would have another winner if `as_written` were
            reversed.
        basis: A few sentences that say which games are included and how they are counted.
        results: The latest games, newest first, with `game` (the id), `name`, `date`,
            `provisional`, `receipt` and `players`. Each of the players has `player`, `points` and
            `won`.
        least_games: The number of games that a player needs for a rank.
        ranked: The number of players who have a rank.
        games_on_layout: The number of games that were played on the board in `layout`.
        left_out_because: A row for each `reason` for leaving games out, with the number of `games`.
        costs: A row for each main `cause` of lost points, costliest first, with the
            `points_per_game` that it costs a player and the number of reviewed `games`. Games with
            and without racks have separate rows, as `with_racks` says.
    """

    def figures(self) -> "dict[str, Figure]":
        """Draw the charts of the league's page.

        Returns:
            Plotly figures under the names `ratings`, `squares`, `costs` and `costs_without_racks`.
            A chart with nothing to show is left out.
        """
        from ginnykub.reporting.league_report import league_figures  # This loads Plotly.

        return league_figures(self)

    def __str__(self) -> str:
        return blocks_text(league_blocks(self))

    def _repr_html_(self) -> str:
        return blocks_html(league_blocks(self))
