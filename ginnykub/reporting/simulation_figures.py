"""The charts of a simulation. Each bot keeps its colour throughout, and so does the first seat."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from plotly.graph_objects import Figure

from ginnykub.analysis.simulation_summary import (
    BotResult,
    FirstSeat,
    PlayedGames,
    SimulationSummary,
    margins_of,
)
from ginnykub.reporting.charts import COLOURS, OTHERS, chart, line_style, name_rows, short_labels

_FIRST_SEAT = COLOURS[5]  # The bots have the first four colours.
_MOST_BINS = 30


def simulation_figures(result: SimulationSummary, played: PlayedGames) -> dict[str, Figure]:
    return {
        "wins": _wins(result),
        "margins": _bars(
            margins_of(played.totals, 0),
            "The first seat's margin",
            "Lead over the best other seat",
            _FIRST_SEAT,
        ),
        "scores": _scores(played),
        "turns": _bars(played.turns, "The length of a game", "Turns", OTHERS),
    }


def _wins(result: SimulationSummary) -> Figure:
    figure = chart("Games won, with 95% ranges", "Share of the games", "", showlegend=False)
    entries: list[tuple[BotResult | FirstSeat, str]] = [*zip(result.bots, COLOURS, strict=False)]
    for row, (entry, colour) in enumerate([*entries, (result.first_seat, _FIRST_SEAT)]):
        rate, error = entry.win_rate, None
        if interval := entry.win_rate_interval:
            error = {"arrayminus": [rate - interval[0]], "array": [interval[1] - rate]}
        figure.add_scatter(
            x=[rate],
            y=[row],
            error_x=error,
            mode="markers+text",
            text=[f"{rate:.1%}"],
            textposition="top center",
            marker={"color": colour, "size": 10},
            cliponaxis=False,
            hoverinfo="skip",
        )
    figure.add_vline(
        1 / len(result.bots),
        line={"color": OTHERS, "dash": "dot", "width": 1},
        layer="below",
        annotation={"text": "Fair share"},
        annotation_position="top",
    )
    figure.update_xaxes(range=[0, 1], tickformat=".0%", zeroline=False)
    name_rows(figure, [*(bot.name for bot in result.bots), "First seat"])
    # This leaves room for the label above the top row.
    return figure.update_yaxes(autorange=False, range=[len(result.bots) + 0.5, -0.8])


def _scores(played: PlayedGames) -> Figure:
    figure = chart("The spread of scores", "Final score", "Games")
    totals, labels = played.totals_by_bot(), short_labels(played.heading.players)
    edges = _edges(totals)
    for bot, name in enumerate(played.heading.players):
        counts = _counts(totals[:, bot], edges)
        figure.add_scatter(**counts, name=labels[name], mode="lines+markers", **line_style(bot))
    return figure.update_yaxes(rangemode="tozero")


def _bars(values: NDArray[Any], title: str, x: str, colour: str) -> Figure:
    figure = chart(title, x, "Games", showlegend=False, bargap=0.05)
    return figure.add_bar(**_counts(values, _edges(values)), marker_color=colour)


def _edges(values: NDArray[Any]) -> NDArray[Any]:
    """Return the edges of equal bins of whole numbers. No bin has values on both sides of 0."""
    lowest, highest = int(values.min()), int(values.max())
    bins = min(_MOST_BINS, 2 * int(len(values) ** 0.5))
    width = (highest - lowest) // bins + 1
    return np.arange(lowest // width, highest // width + 2) * width


def _counts(values: NDArray[Any], edges: NDArray[Any]) -> dict[str, Any]:
    """Return a trace's data. Counting here keeps a figure small, however many games there are."""
    first, last = edges[:-1], edges[1:] - 1
    return {
        "x": ((first + last) / 2).tolist(),
        "y": np.histogram(values, edges)[0].tolist(),
        "hovertext": [
            f"{a}" if a == b else f"{a} to {b}" for a, b in zip(first, last, strict=True)
        ],
        "hovertemplate": "%{hovertext}<br>Games: %{y}<extra></extra>",
    }
