"""A player's page, and the charts of their insights."""

from collections.abc import Mapping, Sequence

from plotly.graph_objects import Figure

from ginnykub.analysis.insights.positions import CostlyPosition
from ginnykub.analysis.insights.results import (
    CostlyTurn,
    Habit,
    Losses,
    Luck,
    PlayerInsights,
    StageLoss,
)
from ginnykub.analysis.league import LeagueSummary
from ginnykub.messages import counted
from ginnykub.reporting.boards import Picture, colours_of
from ginnykub.reporting.charts import (
    COLOURS,
    LUCK,
    OTHERS,
    SKILL,
    chart,
    game_ticks,
    labelled_bars,
    short_labels,
)
from ginnykub.reporting.league_report import head_to_head, league_figures
from ginnykub.reporting.link_styles import LinkStyle
from ginnykub.reporting.pages import render
from ginnykub.reporting.player_commands import PlayerCommands

_OWN = COLOURS[0]


def player_report(
    league: LeagueSummary,
    insights: PlayerInsights,
    positions: Mapping[CostlyTurn, CostlyPosition],
    links: LinkStyle,
    commands: PlayerCommands | None,
) -> str:
    """Return the HTML of a player's page. The `league` must be that player's own."""
    of_league = league_figures(league)
    of_league = {name: of_league[name] for name in ("ratings", "squares") if name in of_league}
    return render(
        "player.html",
        links,
        insight_figures(insights) | of_league,
        league=league,
        insights=insights,
        positions=positions,
        commands=commands,
        records=head_to_head(league),
        chart_name=_chart_name,
        picture_of=_picture_of,
    )


def insight_figures(insights: PlayerInsights) -> dict[str, Figure]:
    """Return the charts of a player's insights by name, leaving out any with nothing to show."""
    name, figures = short_labels([insights.player])[insights.player], {}
    for losses in insights.losses:
        games = f"{counted(losses.games, 'game')} {losses.with_or_without}"
        figures[_chart_name("progress", losses)] = _progress(losses, games)
        if losses.habits:
            rows = [habit.name for habit in losses.habits]
            figures[_chart_name("habits", losses)] = _beside_the_others(
                f"Points lost per game by cause, in {games}", name, rows, losses.habits
            )
            rows = [stage.stage.capitalize() for stage in losses.stages]
            figures[_chart_name("stages", losses)] = _beside_the_others(
                f"Points lost per game by stage, in {games}", name, rows, losses.stages
            )
    if insights.luck:
        figures["luck"] = _luck(insights.luck)
    return figures


def _chart_name(kind: str, losses: Losses) -> str:
    return kind if losses.with_racks else f"{kind}_without_racks"


def _picture_of(position: CostlyPosition) -> Picture:
    diagram = position.diagram
    return {"colours": colours_of(diagram.layout), "tiles": diagram.tiles, "highlights": {}}


def _progress(losses: Losses, games: str) -> Figure:
    title = f"Points lost per decision, in {games}"
    figure = chart(title, "Reviewed games, oldest first", "Points (lower is better)")
    numbered = list(enumerate(losses.progress, 1))
    figure.add_scatter(
        x=[at for at, _ in numbered], y=[game.loss for _, game in numbered], name="One game",
        hovertext=[
            f"{game.date or 'No date'}: {game.loss} in {counted(game.decisions, 'decision')}"
            for _, game in numbered
        ],
        hoverinfo="text", mode="markers", cliponaxis=False,
        marker={"color": _OWN, "size": 8 if len(numbered) < 60 else 4, "opacity": 0.6},
    )  # fmt: skip
    if rolling := [
        (at, game.rolling_mean, *game.interval) for at, game in numbered if game.interval
    ]:
        across, means, lows, highs = zip(*rolling, strict=True)
        figure.add_scatter(
            x=across, y=means, name=f"Mean of the last {losses.window}", hoverinfo="y",
            mode="lines" if len(means) > 1 else "markers",
            line={"color": _OWN, "width": 3}, marker={"symbol": "diamond", "size": 10},
        )  # fmt: skip
        figure.add_scatter(
            x=across + across[::-1], y=highs + lows[::-1], name="Its 95% interval", mode="lines",
            fill="toself", fillcolor=_OWN, opacity=0.16, line={"color": _OWN}, hoverinfo="skip",
        )  # fmt: skip
    figure.update_layout(legend_traceorder="normal")
    return game_ticks(figure, len(numbered)).update_yaxes(rangemode="tozero")


def _beside_the_others(
    title: str, name: str, rows: list[str], costs: Sequence[Habit | StageLoss]
) -> Figure:
    series = {name: (_OWN, [cost.points_per_game for cost in costs])}
    if others := [cost.others for cost in costs if cost.others is not None]:
        series["The other players"] = (OTHERS, others)
    return labelled_bars(title, "Points per game", rows, series)


def _luck(luck: Luck) -> Figure:
    title = f"Skill and luck in {counted(luck.games, 'game')} with every rack known"
    figure = chart(title, "Games, oldest first", "Points of the final margin", barmode="group")
    numbers = list(range(1, luck.games + 1))
    for name, colour, points in (
        ("Skill", SKILL, [game.skill for game in luck.by_game]),
        ("Luck", LUCK, [game.luck for game in luck.by_game]),
    ):
        hover = f"{name}: %{{y:+.0f}}<extra></extra>"
        figure.add_bar(x=numbers, y=points, name=name, marker_color=colour, hovertemplate=hover)
    return game_ticks(figure, luck.games)
