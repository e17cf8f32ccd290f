"""What all charts share: the style of each series, the layout, and the escaping of labels."""

from collections.abc import Iterable
from html import escape
from typing import Any

from plotly.graph_objects import Figure

from ginnykub.reporting.names import isolated, labels_for

# The Okabe-Ito colours. A series also has its own dash, marker and pattern, so that a reader never
# has to rely on colour alone.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8a8a8a", "#b8a900")
_DASHES = ("solid", "dash", "dot", "dashdot")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "star", "hexagon", "x")
_PATTERNS = ("", "/", ".", "x", "\\", "+", "-", "|")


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
    """Return the colour and pattern for the series of bars with this index in a chart."""
    pattern = {"shape": _PATTERNS[index % len(_PATTERNS)], "fillmode": "overlay", "size": 6}
    return {"marker": {"color": COLOURS[index % len(COLOURS)], "pattern": pattern}}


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
