"""The charts of one game.

Each point has its turn as `customdata`, so that a click on it can show that turn on the board.
"""

from plotly.graph_objects import Figure

from ginnykub.analysis.grades import FAULTS
from ginnykub.analysis.results import Review
from ginnykub.audit.detailed_view import DetailedGameView
from ginnykub.audit.game_view import GameView
from ginnykub.reporting.charts import (
    COLOURS,
    LOSS,
    LUCK,
    OTHERS,
    SKILL,
    bar_style,
    chart,
    label,
    labelled_bars,
    line_style,
    short_labels,
)
from ginnykub.reporting.review_words import SIGNS, points_lost

# The labels of the fields of `PointsBySource`, in order.
_SOURCES = (
    "Own tiles",
    "Tiles already laid",
    "Tile bonuses",
    "Line bonuses",
    "As written",
    "Last rack",
)
_DECIDED = "Decisions, penalties and bonuses"


def game_figures(game: DetailedGameView, review: Review | None) -> dict[str, Figure]:
    """Return a game's charts by name, leaving out any for which too little is known."""
    if not game.turns:
        return {}
    figures = {"race": _score_race(game), "turns": _points_per_turn(game, review)}
    if review and any(turn.win_chance is not None for turn in review.turns):
        figures["chances"] = _win_chances(game, review)
    if any(turn.laid for turn in game.turns):
        figures["sources"] = _point_sources(game)
    if review and any(player.luck is not None for player in review.players):
        figures["luck"] = _skill_and_luck(review)
    return figures


def _score_race(game: GameView) -> Figure:
    figure = chart("The score race", "Turn", "Total (points)")
    last = len(game.turns)
    labels = short_labels(game.players)
    for seat, name in enumerate(game.players):
        totals = [0, *(turn.totals[name] for turn in game.turns)]
        texts = [f"{label(name)}: {total} after turn {turn}" for turn, total in enumerate(totals)]
        if game.finished:
            totals.append(game.totals[name])
            texts.append(f"{label(name)}: {totals[-1]} at the end, less the last rack")
        if game.decided_totals != game.totals:
            totals.append(game.decided_totals[name])
            texts.append(f"{label(name)}: {totals[-1]} with {_DECIDED.lower()}")
        turns = list(range(len(totals)))
        figure.add_scatter(
            x=turns, y=totals, customdata=[min(turn, last) for turn in turns], name=labels[name],
            hovertext=texts, hoverinfo="text", mode="lines+markers", **line_style(seat),
        )  # fmt: skip
    return figure


def _points_per_turn(game: GameView, review: Review | None) -> Figure:
    figure = chart("Points per turn", "Turn", "Score (points)", barmode="overlay")
    labels = short_labels(game.players)
    for seat, name in enumerate(game.players):
        own = [turn for turn in game.turns if turn.seat == seat]
        turns = [turn.number for turn in own]
        figure.add_bar(
            x=turns, y=[turn.score for turn in own], customdata=turns, name=labels[name],
            hovertext=[f"{t.number}. {label(name)}: {t.score}<br>{t.action}" for t in own],
            hoverinfo="text", width=0.8, **bar_style(seat),
        )  # fmt: skip
    # The top score of a partly known rack may be far below that of the whole rack.
    tops = [turn for turn in review.turns if turn.top_score and turn.rack_known] if review else []
    if tops:
        turns = [turn.turn for turn in tops]
        figure.add_scatter(
            x=turns, y=[turn.top_score for turn in tops], customdata=turns,
            name="Top score available",
            hovertext=[f"Turn {turn.turn}: up to {turn.top_score}" for turn in tops],
            hoverinfo="text", mode="markers",
            marker={"symbol": "diamond-open", "size": 8, "color": OTHERS, "line": {"width": 2}},
        )  # fmt: skip
    return figure


def _win_chances(game: GameView, review: Review) -> Figure:
    judged = [(t, 100 * t.win_chance) for t in review.turns if t.win_chance is not None]
    basis = "as the player saw it" if all(t.rack_known for t, _ in judged) else "on likely racks"
    figure = chart("Chance of winning", "Turn", f"Chance, {basis} (%)")
    labels = short_labels(game.players)
    for seat, name in enumerate(game.players):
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
            marker={"symbol": "circle-open", "size": 14, "color": LOSS, "line": {"width": 2}},
        )  # fmt: skip
    figure.update_xaxes(range=[-0.5, len(game.turns) + 0.5])
    return figure.update_yaxes(range=[-4, 108], tickvals=[0, 25, 50, 75, 100])


def _point_sources(game: DetailedGameView) -> Figure:
    table = {
        name: [*game.points_by_source[name], game.decided_totals[name] - game.totals[name]]
        for name in game.players
    }
    sources = (*_SOURCES, _DECIDED)
    used = [at for at in range(len(sources)) if any(points[at] for points in table.values())]
    labels = short_labels(game.players)
    series = {
        labels[name]: (COLOURS[seat], [points[at] for at in used])
        for seat, (name, points) in enumerate(table.items())
    }
    rows = [sources[at] for at in used]
    return labelled_bars("Where the points came from", "Points", rows, series)


def _skill_and_luck(review: Review) -> Figure:
    players = review.players
    series: dict[str, tuple[str, list[float]]] = {
        "Skill": (SKILL, [player.skill or 0 for player in players]),
        "Luck": (LUCK, [player.luck or 0 for player in players]),
        "Final margin, their sum": (OTHERS, [player.margin or 0 for player in players]),
    }
    rows = list(short_labels((player.player for player in players), 12).values())
    return labelled_bars("Skill and luck", "Points of the final margin", rows, series)
