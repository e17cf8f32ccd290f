"""What all charts share: the style of each series, the layout, and the escaping of labels."""

from collections.abc import Iterable, Mapping, Sequence
from html import escape
from textwrap import wrap
from typing import Any

from plotly.graph_objects import Figure

from ginnykub.reporting.names import isolated, labels_for

# Each colour has one meaning in every chart. `COLOURS` are the players', and begin with four of
# Okabe and Ito's, which colour-blind readers can tell apart. Each line also has its own dashes.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#b8a900")
OTHERS = "#8a8a8a"  # the other players together, or any other yardstick
LOSS, SKILL, LUCK = "#D55E00", "#7B5CD6", "#A9855A"
_DASHES = ("solid", "dash", "dot", "dashdot")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "star")
_FEW_GAMES = 10  # up to this many, Plotly would by default put ticks at half games


def label(text: str) -> str:
    """Escape text for a chart's label, in which Plotly would interpret HTML tags and `%{...}`."""
    return isolated(escape(text, quote=False).replace("%{", "%&#123;"))


def short_labels(names: Iterable[str], most: int = 18) -> dict[str, str]:
    """Return a distinct, escaped label of about `most` letters for each name."""
    return {name: label(text) for name, text in labels_for(names, most).items()}


def line_style(index: int) -> dict[str, Any]:
    """Return the colour, dash and marker for the line with this index in a chart."""
    colour = COLOURS[index % len(COLOURS)]
    return {
        "line": {"color": colour, "dash": _DASHES[index % len(_DASHES)], "width": 2},
        "marker": {"color": colour, "symbol": _SYMBOLS[index % len(_SYMBOLS)], "size": 6},
    }


def bar_style(index: int) -> dict[str, Any]:
    """Return the colour for the bars of the player with this index in a chart."""
    return {"marker": {"color": COLOURS[index % len(COLOURS)]}}


def chart(title: str, x: str, y: str, **layout: Any) -> Figure:
    """Return an empty figure in the common layout, with `x` and `y` as the titles of its axes."""
    axis = {
        "gridcolor": "rgba(128,128,128,.2)",
        "zerolinecolor": "rgba(128,128,128,.6)",
        "automargin": True,
        "fixedrange": True,
    }
    figure = Figure(
        layout={
            "template": "none",
            "title": {"text": title},
            "xaxis": {"title": {"text": x}, **axis},
            "yaxis": {"title": {"text": y, "standoff": 8}, **axis},
            "legend": {"orientation": "h", "x": 0, "y": 1.02, "yanchor": "bottom"},
            "hovermode": "closest",
            "showlegend": True,
        }
    )
    return figure.update_layout(**layout)


def name_rows(figure: Figure, names: list[str]) -> Figure:
    """Label the rows of a horizontal bar chart with these names, from the top down."""
    labels = short_labels(names, 12)
    ticks = {"tickvals": list(range(len(names))), "ticktext": [labels[name] for name in names]}
    return figure.update_yaxes(**ticks, autorange="reversed", showgrid=False, zeroline=False)


def game_ticks(figure: Figure, games: int) -> Figure:
    """Make the horizontal axis count whole games, from 1."""
    return figure.update_xaxes(dtick=1 if games <= _FEW_GAMES else None, range=[0.5, games + 0.5])


def labelled_bars(
    title: str, x: str, rows: Sequence[str], series: Mapping[str, tuple[str, Sequence[float]]]
) -> Figure:
    """Return a chart of horizontal bars, each with its figure beside it.

    `series` has a colour and a value for each row, by name. All the text must be escaped already.
    """
    figure = chart(title, x, "", barmode="group", showlegend=len(series) > 1)
    for name, (colour, values) in series.items():
        figure.add_bar(
            y=list(range(len(rows))), x=values, name=name, orientation="h", marker_color=colour,
            text=[f"{value:g}".replace("-", "−") for value in values], textposition="outside",
            cliponaxis=False, constraintext="none", hoverinfo="name+text",
        )  # fmt: skip
    extremes = [0.0, *(value for _, values in series.values() for value in values)]
    low, high = min(extremes), max(extremes)
    room = (high - low or 1) * 0.2  # for the figures beside the longest bars
    figure.update_xaxes(range=[low - room if low else 0, high + room])
    figure.update_layout(height=max(240, 110 + len(rows) * (10 + 16 * len(series))))
    ticks = {"tickvals": list(range(len(rows))), "ticktext": [_wrapped(row) for row in rows]}
    return figure.update_yaxes(**ticks, autorange="reversed", showgrid=False, zeroline=False)


def _wrapped(text: str) -> str:
    return "<br>".join(wrap(text, 16, break_long_words=False))
