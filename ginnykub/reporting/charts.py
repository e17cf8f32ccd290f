"""What all charts share: players' marks, the layout, and labels that stay text."""

from html import escape
from typing import Any

from plotly.graph_objects import Figure

# The Okabe-Ito colours, each with a dash, marker and pattern so that colour is never needed.
COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#8a8a8a", "#b8a900")
_DASHES = ("solid", "dash", "dot", "dashdot")
_SYMBOLS = ("circle", "square", "diamond", "triangle-up", "cross", "star", "hexagon", "x")
_PATTERNS = ("", "/", ".", "x", "\\", "+", "-", "|")


def label(text: str) -> str:
    """Plotly reads a few HTML tags in any label, and %{...} in some."""
    return escape(text, quote=False).replace("%{", "%&#123;")


def short(text: str, most: int = 18) -> str:
    return label(text if len(text) <= most else text[: most - 1] + "…")


def line_style(index: int) -> dict[str, Any]:
    colour = COLOURS[index % len(COLOURS)]
    return {
        "line": {"color": colour, "dash": _DASHES[index % len(_DASHES)], "width": 2},
        "marker": {"color": colour, "symbol": _SYMBOLS[index % len(_SYMBOLS)], "size": 6},
    }


def bar_style(index: int) -> dict[str, Any]:
    pattern = {"shape": _PATTERNS[index % len(_PATTERNS)], "fillmode": "overlay", "size": 6}
    return {"marker": {"color": COLOURS[index % len(COLOURS)], "pattern": pattern}}


def chart(title: str, x: str, y: str, **layout: Any) -> Figure:
    axis = {"gridcolor": "rgba(128,128,128,.2)", "zerolinecolor": "rgba(128,128,128,.6)"}
    axis |= {"automargin": True, "fixedrange": True}  # type: ignore[dict-item]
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
    """Label rows 0, 1, ... from the top, so that names which look alike stay apart."""
    ticks = {"tickvals": list(range(len(names))), "ticktext": [short(name, 12) for name in names]}
    return figure.update_yaxes(**ticks, autorange="reversed", showgrid=False, zeroline=False)
