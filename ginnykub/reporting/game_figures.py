"""The charts of one game. Each point carries its turn, so that a click can move the board."""

from plotly.graph_objects import Figure

from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.results import Review
from ginnykub.game.auditor import Audit
from ginnykub.game.game import GameState
from ginnykub.game.result import Result
from ginnykub.reporting.charts import bar_style, chart, label, line_style, name_rows, short_labels
from ginnykub.reporting.review_words import SIGNS, points_lost
from ginnykub.rules.working import sources_of

SOURCES = (
    "Own tiles",
    "Tiles already laid",
    "Tile bonuses",
    "Line bonuses",
    "As written",
    "Last rack",
)
_DECIDED = "Decisions, penalties and bonuses"


def game_figures(game: GameState, review: Review | None) -> dict[str, Figure]:
    """A game's charts by name, leaving out any for which too little is known."""
    audit, result = game.audit, game.result
    if not audit.verdicts:
        return {}
    figures = {"race": _score_race(audit, result), "turns": _points_per_turn(audit, review)}
    if review and any(turn.win_chance is not None for turn in review.turns):
        figures["chances"] = _win_chances(audit, review)
    if any(verdict.new for verdict in audit.verdicts):
        figures["sources"] = _point_sources(audit, result)
    if review and any(player.luck is not None for player in review.players):
        figures["luck"] = _skill_and_luck(review)
    return figures


def points_by_source(audit: Audit, result: Result, seat: int) -> list[int]:
    """A player's total, split into the points from each of `SOURCES`."""
    own = [verdict for verdict in audit.verdicts if verdict.turn.seat == seat]
    parts = [sources_of(verdict.working, verdict.new) for verdict in own]
    written = sum(verdict.score for verdict in own if not verdict.after)
    rack = result.by_rules[seat] - audit.judge.totals[seat]
    return [
        sum(part.own_tiles for part in parts),
        sum(part.old_tiles for part in parts),
        sum(part.tile_bonuses for part in parts),
        sum(part.line_bonuses for part in parts),
        written,
        rack,
    ]


def _score_race(audit: Audit, result: Result) -> Figure:
    figure = chart("The score race", "Turn", "Total (points)")
    last = len(audit.verdicts)
    labels = short_labels(audit.players)
    for seat, name in enumerate(audit.players):
        totals = [0, *(verdict.totals[seat] for verdict in audit.verdicts)]
        texts = [f"{label(name)}: {total} after turn {turn}" for turn, total in enumerate(totals)]
        if result.finished:
            totals.append(result.by_rules[seat])
            texts.append(f"{label(name)}: {totals[-1]} at the end, less the last rack")
        if result.decided != result.by_rules:
            totals.append(result.decided[seat])
            texts.append(f"{label(name)}: {totals[-1]} with {_DECIDED.lower()}")
        turns = list(range(len(totals)))
        figure.add_scatter(
            x=turns, y=totals, customdata=[min(turn, last) for turn in turns], name=labels[name],
            hovertext=texts, hoverinfo="text", mode="lines+markers", **line_style(seat),
        )  # fmt: skip
    return figure


def _points_per_turn(audit: Audit, review: Review | None) -> Figure:
    figure = chart("Points per turn", "Turn", "Score (points)", barmode="overlay")
    labels = short_labels(audit.players)
    for seat, name in enumerate(audit.players):
        own = [verdict for verdict in audit.verdicts if verdict.turn.seat == seat]
        turns = [verdict.number for verdict in own]
        figure.add_bar(
            x=turns, y=[verdict.score for verdict in own], customdata=turns, name=labels[name],
            hovertext=[f"{v.number}. {label(name)}: {v.score}<br>{v.turn.action}" for v in own],
            hoverinfo="text", width=0.8, **bar_style(seat),
        )  # fmt: skip
    tops = [turn for turn in review.turns if turn.top_score] if review else []
    if tops:
        turns = [turn.turn for turn in tops]
        figure.add_scatter(
            x=turns, y=[turn.top_score for turn in tops], customdata=turns,
            name="Top score available",
            hovertext=[f"Turn {turn.turn}: up to {turn.top_score}" for turn in tops],
            hoverinfo="text", mode="markers",
            marker={"symbol": "diamond-open", "size": 8, "color": "#8a8a8a", "line": {"width": 2}},
        )  # fmt: skip
    return figure


def _win_chances(audit: Audit, review: Review) -> Figure:
    figure = chart("Chance of winning", "Turn", "Chance, as the player saw it (%)")
    judged = [(t, 100 * t.win_chance) for t in review.turns if t.win_chance is not None]
    labels = short_labels(audit.players)
    for seat, name in enumerate(audit.players):
        own = [(turn, chance) for turn, chance in judged if turn.player == name]
        turns = [turn.turn for turn, _ in own]
        figure.add_scatter(
            x=turns, y=[chance for _, chance in own], customdata=turns, name=labels[name],
            hovertext=[f"{t.turn}. {label(name)}: {c:.0f}% ({t.grade})" for t, c in own],
            hoverinfo="text", mode="lines+markers", **line_style(seat),
        )  # fmt: skip
    if faults := [(turn, chance) for turn, chance in judged if turn.grade in FAULTS]:
        turns = [turn.turn for turn, _ in faults]
        figure.add_scatter(
            x=turns, y=[chance for _, chance in faults], customdata=turns,
            name="?! inaccuracy, ? mistake, ?? blunder", mode="markers+text",
            text=[SIGNS[turn.grade] for turn, _ in faults], textposition="top center",
            hovertext=[f"{t.turn}. {t.grade}: {points_lost(t)} points lost" for t, _ in faults],
            hoverinfo="text", cliponaxis=False, showlegend=False,
            marker={"symbol": "circle-open", "size": 14, "color": "#D55E00", "line": {"width": 2}},
        )  # fmt: skip
    figure.update_xaxes(range=[-0.5, len(audit.verdicts) + 0.5])
    return figure.update_yaxes(range=[-4, 108], tickvals=[0, 25, 50, 75, 100])


def _point_sources(audit: Audit, result: Result) -> Figure:
    figure = chart("Where the points came from", "Points", "Player", barmode="relative")
    seats = list(range(len(audit.players)))
    by_table = [result.decided[seat] - result.by_rules[seat] for seat in seats]
    table = [[*points_by_source(audit, result, seat), by_table[seat]] for seat in seats]
    columns = zip((*SOURCES, _DECIDED), zip(*table, strict=True), strict=True)
    for index, (source, points) in enumerate(columns):
        if any(points):
            figure.add_bar(
                y=seats, x=points, name=source, orientation="h", hoverinfo="text",
                hovertext=[f"{source}: {value}" for value in points], **bar_style(index),
            )  # fmt: skip
    return name_rows(figure.update_layout(legend_traceorder="normal"), list(audit.players))


def _skill_and_luck(review: Review) -> Figure:
    figure = chart("Skill and luck", "Points of the final margin", "Player", barmode="relative")
    seats, margins = list(range(len(review.players))), [p.margin for p in review.players]
    parts = {"Skill": [p.skill for p in review.players], "Luck": [p.luck for p in review.players]}
    for index, (name, points) in enumerate(parts.items()):
        figure.add_bar(
            y=seats, x=points, name=name, orientation="h", hoverinfo="text",
            hovertext=[f"{name}: {value:+.0f}" for value in points], **bar_style(4 + index),
        )  # fmt: skip
    figure.add_scatter(
        y=seats, x=margins, name="Final margin, their sum", mode="markers", hoverinfo="text",
        hovertext=[f"Final margin: {margin:+d}" for margin in margins], cliponaxis=False,
        marker={"symbol": "diamond", "size": 14, "color": "white", "line": {"width": 2}},
    )  # fmt: skip
    figure.update_layout(legend_traceorder="normal")
    return name_rows(figure, [player.player for player in review.players])
