"""The chart of where on the board the points are made."""

from plotly.graph_objects import Figure

from ginnykub.analysis.league import LeagueSummary
from ginnykub.messages import counted
from ginnykub.reporting.charts import chart
from ginnykub.rules.board import COLOURS, board_from
from ginnykub.rules.squares import column_and_row, column_letter, square_name

# The name in the legend, the outline's colour and its dash, for each colour of bonus square.
_OUTLINES = {
    "yellow": ("Tile ×2", "#E0B400", "3px,1px"),
    "green": ("Tile ×3", "#00A86B", "3px,1px"),
    "red": ("Line ×2", "#E5402A", "solid"),
    "blue": ("Line ×3", "#1E88E5", "solid"),
    "start": ("Start", "#E58F7E", "1px,2px"),
    "centre": ("Start", "#E58F7E", "1px,2px"),
}
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1), (-1, -1))
_HALF_SIDE = 0.42


def heat_map(league: LeagueSummary, layout: str) -> Figure:
    """Draw the points of each square in shades of grey, with the bonus squares outlined."""
    board = board_from(layout)
    points = {row["square"]: row["points"] for row in league.squares}
    games = counted(league.games_on_layout, "game")
    if league.games_on_layout < league.games:
        games = f"the {league.games_on_layout:,} of {league.games:,} games on the usual board"
    most = max(points.values())
    title = f"Where points are made in {games}, from 0 (white) to {most:,.0f} points"
    figure = chart(title, "", "", legend_itemwidth=30)
    names = [[square_name(square) for square in row] for row in board.rows()]
    figure.add_heatmap(
        z=[[points.get(name, 0) for name in row] for row in names], x0=1, y0=1, text=names,
        colorscale=[[0, "#F7F6F2"], [1, "#1B1B1B"]], zmin=0, xgap=1, ygap=1,
        showscale=False,  # a colour bar needs inline styles, which the server forbids
        hovertemplate="%{text}: %{z} points<extra></extra>",
    )  # fmt: skip
    outlines: dict[tuple[str, str, str], list[tuple[float | None, float | None]]] = {}
    for square, letter in board.colours.items():
        if style := _OUTLINES.get(COLOURS[letter]):
            column, row = column_and_row(square)
            corners = [(column + x * _HALF_SIDE, row + y * _HALF_SIDE) for x, y in _CORNERS]
            outlines.setdefault(style, []).extend([*corners, (None, None)])
    for (name, colour, dash), path in sorted(outlines.items()):
        across, down = zip(*path, strict=True)
        line = {"color": colour, "width": 2.5, "dash": dash}
        figure.add_scatter(x=across, y=down, name=name, mode="lines", line=line, hoverinfo="skip")
    columns = list(range(1, board.width + 1))
    plain = {"showgrid": False, "zeroline": False, "constrain": "domain"}
    figure.update_xaxes(
        tickvals=columns, ticktext=[*map(column_letter, columns)], tickangle=0,
        range=[0.5, board.width + 0.5], **plain,
    )  # fmt: skip
    return figure.update_yaxes(range=[board.height + 0.5, 0.5], dtick=1, scaleanchor="x", **plain)
