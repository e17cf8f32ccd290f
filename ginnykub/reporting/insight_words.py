"""A player's insights in words and tables, for the terminal and for a notebook."""

from collections.abc import Iterator

from ginnykub.analysis.insights.results import Losses, PlayerInsights
from ginnykub.messages import counted
from ginnykub.reporting.blocks import Block, Remark, Title, table_of

_LATEST_GAMES = 10  # the most games that the table of progress lists


def insight_blocks(insights: PlayerInsights) -> Iterator[Block]:
    yield Title(f"{insights.player}: {counted(insights.games, 'game')}.")
    if insights.basis:
        yield Remark(insights.basis)
    yield from (f"- {finding}" for finding in insights.findings)
    for losses in insights.losses:
        yield from _progress(losses)
        yield from _habits(losses)
    if insights.scoring:
        yield from ("", Title("Scoring"))
        yield table_of(
            ("", ">You", ">Games", ">Others", ">Games"),
            (
                (m.name, m.text_of(m.value), m.games, m.text_of(m.others), m.others_games)
                for m in insights.scoring
            ),
        )
    else:
        yield "These games have results but no turns, so there is nothing to measure."
    if insights.luck:
        yield from ("", Title("Luck"), insights.luck.verdict)
    if count := len(insights.unreviewed):
        yield ""
        yield f"{counted(count, 'game')} {'has' if count == 1 else 'have'} no review yet."
    elif not insights.losses:
        yield from ("", "Progress and habits need games in which the tiles were recorded.")


def _progress(losses: Losses) -> Iterator[Block]:
    yield from ("", Title(f"Progress in games {losses.with_or_without}"), losses.verdict)
    rows = [
        (
            number,
            game.game_id,
            game.date,
            game.loss,
            game.rolling_mean,
            game.interval and "{} to {}".format(*game.interval),
        )
        for number, game in enumerate(losses.progress, 1)
    ]
    headings = (">", "Game", "Date", ">Lost per decision", ">Rolling mean", "95% range")
    yield table_of(headings, rows[-_LATEST_GAMES:])
    yield Remark(losses.basis)


def _habits(losses: Losses) -> Iterator[Block]:
    if not losses.habits:
        return
    yield from ("", Title(f"Habits in games {losses.with_or_without}, as points lost per game"))
    yield table_of(
        ("Cause", ">You", ">Others", "Meaning"),
        ((h.name, h.points_per_game, h.others, h.meaning) for h in losses.habits),
    )
    yield ""
    yield table_of(
        ("Third of the game", ">You", ">Others"),
        ((s.stage.capitalize(), s.points_per_game, s.others) for s in losses.stages),
    )
