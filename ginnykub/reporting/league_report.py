"""The league's page and its charts."""

from typing import Any

from plotly.graph_objects import Figure

from ginnykub.analysis.causes import CAUSES
from ginnykub.analysis.league import LeagueSummary
from ginnykub.messages import counted
from ginnykub.reporting.charts import (
    COLOURS,
    LOSS,
    chart,
    game_ticks,
    label,
    labelled_bars,
    line_style,
    short_labels,
)
from ginnykub.reporting.heat_map import heat_map
from ginnykub.reporting.link_styles import STANDALONE, LinkStyle
from ginnykub.reporting.names import labels_for
from ginnykub.reporting.pages import render

_MOST_IN_GRID = 20  # the most players in the head-to-head grid


def league_report(league: LeagueSummary, links: LinkStyle = STANDALONE) -> str:
    """Return the HTML of the whole league's page."""
    standings = in_order_of_rank(league)
    names = [row["player"] for row in standings]
    in_grid = names[:_MOST_IN_GRID]
    return render(
        "league.html",
        links,
        league_figures(league),
        league=league,
        standings=standings,
        in_grid=in_grid,
        labels=labels_for(in_grid, 12),
        records=head_to_head(league),
    )


def results_page(league: LeagueSummary, links: LinkStyle) -> str:
    """Return the HTML of a page with all of `league.results`. The main page has only the latest."""
    return render("results.html", links, league=league)


def in_order_of_rank(league: LeagueSummary) -> list[dict[str, Any]]:
    """Return the standings sorted by rank. Unranked players come last, most games first."""
    return sorted(league.standings, key=lambda row: (not row["rank"], row["rank"] or -row["games"]))


def head_to_head(league: LeagueSummary) -> dict[tuple[str, str], tuple[int, int, int]]:
    """Return how often each player finished ahead of, behind and level with each opponent."""
    records = {}
    for row in league.head_to_head:
        level = row["games"] - row["ahead"] - row["behind"]
        records[row["player"], row["opponent"]] = (row["ahead"], row["behind"], level)
        records[row["opponent"], row["player"]] = (row["behind"], row["ahead"], level)
    return records


def league_figures(league: LeagueSummary) -> dict[str, Figure]:
    """Return the league's charts by name, leaving out any with nothing to show."""
    # Each line needs its own colour, so only those with most games get one.
    busiest = sorted(league.standings, key=lambda row: -row["games"])[: len(COLOURS)]
    labels = short_labels(row["player"] for row in league.standings)
    drawn = [league.player] if league.player else [row["player"] for row in busiest]
    names = {name: labels[name] for name in drawn}
    figures = {}
    if league.ratings:
        figures["ratings"] = _ratings(league, names)
    if league.squares and league.layout:
        figures["squares"] = heat_map(league, league.layout)
    for name, with_racks in (("costs", True), ("costs_without_racks", False)):
        if rows := [row for row in league.costs if row["with_racks"] == with_racks]:
            figures[name] = _costs(rows, "with racks" if with_racks else "without racks")
    if len(drawn) < len(labels) and not league.player and "ratings" in figures:
        figures["ratings"].layout.title.text += f", for the {len(drawn)} with most games"
    return figures


def _ratings(league: LeagueSummary, names: dict[str, str]) -> Figure:
    figure = chart(
        "Ratings over time", "League games, in order of date", "Rating (all start at 1500)"
    )
    for index, name in enumerate(names):
        line = league.ratings.get(name, [])
        figure.add_scatter(
            x=[game for game, _ in line], y=[rating for _, rating in line], name=names[name],
            hovertext=[f"{label(name)}: {rating:.0f} after game {game}" for game, rating in line],
            hoverinfo="text", mode="lines+markers" if len(line) < 60 else "lines",
            **line_style(index),
        )  # fmt: skip
    return game_ticks(figure, max(line[-1][0] for line in league.ratings.values()))


def _costs(rows: list[dict[str, Any]], sort: str) -> Figure:
    title = f"What mistakes cost a player per game, in {counted(rows[0]['games'], 'game')} {sort}"
    series = {"Points lost": (LOSS, [row["points_per_game"] for row in rows])}
    return labelled_bars(title, "Points per game", [CAUSES[r["cause"]].name for r in rows], series)
