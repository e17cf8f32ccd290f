"""The league's pages and charts, for all players or for one."""

from typing import Any

from plotly.graph_objects import Figure

from ginnykub.analysis.league import League
from ginnykub.reporting.charts import COLOURS, bar_style, chart, label, line_style, short_labels
from ginnykub.reporting.link_styles import STANDALONE, LinkStyle
from ginnykub.reporting.names import labels_for
from ginnykub.reporting.pages import render
from ginnykub.rules.board import board_from
from ginnykub.rules.squares import column_letter, square_name

_MOST_IN_GRID = 20  # the most players in the head-to-head grid
_FEW_GAMES = 10  # up to this many, Plotly would by default put ticks at half games


def league_report(league: League, links: LinkStyle = STANDALONE) -> str:
    """Return the HTML of the league's page, or of a player's page if `league.player` is set."""
    standings = in_order_of_rank(league)
    names = [row["player"] for row in standings]
    in_grid = [] if league.player else names[:_MOST_IN_GRID]
    return render(
        "player.html" if league.player else "league.html",
        links,
        league_figures(league),
        league=league,
        standings=standings,
        in_grid=in_grid,
        labels=labels_for(in_grid, 12),
        records=_head_to_head(league),
    )


def results_page(league: League, links: LinkStyle) -> str:
    """Return the HTML of a page with all of `league.results`. The main page has only the latest."""
    return render("results.html", links, league=league)


def in_order_of_rank(league: League) -> list[dict[str, Any]]:
    """Return the standings sorted by rank. Unranked players come last, most games first."""
    return sorted(league.standings, key=lambda row: (not row["rank"], row["rank"] or -row["games"]))


def _head_to_head(league: League) -> dict[tuple[str, str], tuple[int, int, int]]:
    """Return how often each player finished ahead of, behind and level with each opponent."""
    records = {}
    for row in league.head_to_head:
        level = row["games"] - row["ahead"] - row["behind"]
        records[row["player"], row["opponent"]] = (row["ahead"], row["behind"], level)
        records[row["opponent"], row["player"]] = (row["behind"], row["ahead"], level)
    return records


def league_figures(league: League) -> dict[str, Figure]:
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
        figures["squares"] = _heat_map(league, league.layout)
    if league.form:
        figures["form"] = _accuracy(league, names)
    if league.mistakes:
        figures["mistakes"] = _mistakes(league)
    if len(drawn) < len(labels) and not league.player:
        for figure in (figures[name] for name in ("ratings", "form") if name in figures):
            figure.layout.title.text += f", for the {len(drawn)} with most games"
    return figures


def _ratings(league: League, names: dict[str, str]) -> Figure:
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
    last = max(line[-1][0] for line in league.ratings.values())
    return figure.update_xaxes(dtick=1 if last <= _FEW_GAMES else None)


def _accuracy(league: League, names: dict[str, str]) -> Figure:
    figure = chart("Accuracy over time", "Month", "Unforced turns best or good (%)")
    for index, name in enumerate(names):
        if rows := [row for row in league.form if row["player"] == name]:
            figure.add_scatter(
                x=[row["month"] for row in rows], y=[100 * row["accuracy"] for row in rows],
                hovertext=[f"{label(name)}: {row['accuracy']:.0%}" for row in rows],
                hoverinfo="text", name=names[name], mode="lines+markers", **line_style(index),
            )  # fmt: skip
    figure.update_yaxes(range=[0, 105])
    return figure.update_xaxes(type="category", categoryorder="category ascending")


def _mistakes(league: League) -> Figure:
    figure = chart("Kinds of mistake over time", "Month", "Turns", barmode="stack")
    for index, cause in enumerate(sorted({row["cause"] for row in league.mistakes})):
        rows = [row for row in league.mistakes if row["cause"] == cause]
        months, turns = [row["month"] for row in rows], [row["turns"] for row in rows]
        figure.add_bar(x=months, y=turns, name=cause, **bar_style(index))
    return figure.update_xaxes(type="category", categoryorder="category ascending")


def _heat_map(league: League, layout: str) -> Figure:
    board = board_from(layout)
    points = {row["square"]: row["points"] for row in league.squares}
    most = max(points.values())
    some = f" on the usual board ({league.games_on_layout} of {league.games} games)"
    where = some if league.games_on_layout < league.games else ""
    figure = chart(
        f"Where points are made{where}, from 0 (dark) to {most:,.0f} (bright)",
        "Column",
        "Row",
        showlegend=False,
    )
    figure.add_heatmap(
        z=[[points.get(square_name(square), 0) for square in row] for row in board.rows()],
        x=[column_letter(column) for column in range(1, board.width + 1)],
        y=list(range(1, board.height + 1)),
        colorscale="Cividis", xgap=1, ygap=1,
        showscale=False,  # a colour bar needs inline styles, which the server forbids
        hovertemplate="%{x}%{y}: %{z} points<extra></extra>",
    )  # fmt: skip
    figure.update_xaxes(showgrid=False, dtick=1, tickangle=0)
    return figure.update_yaxes(autorange="reversed", showgrid=False, zeroline=False, dtick=1)
