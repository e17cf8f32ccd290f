"""Prints a player's insights."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ginnykub.reporting.names import shell_word

from .output import counted, say, table

if TYPE_CHECKING:
    from ginnykub.app import Losses, PlayerInsights

_LATEST_GAMES = 10  # the most games that the table of progress lists


def show_insights(insights: PlayerInsights, simulated: bool) -> None:
    say(f"{insights.player}: {counted(insights.games, 'game')}. {insights.basis}".strip(), "bold")
    for finding in insights.findings:
        say(f"- {finding}")
    for losses in insights.losses:
        _show_progress(losses)
        _show_habits(losses)
    if insights.scoring:
        say("\nScoring", "bold")
        table(
            ("", ">You", ">Games", ">Others", ">Games"),
            (
                (m.name, m.text_of(m.value), m.games, m.text_of(m.others), m.others_games)
                for m in insights.scoring
            ),
        )
    else:
        say("These games have results but no turns, so there is nothing to measure.")
    if insights.luck:
        say("\nLuck", "bold")
        say(insights.luck.verdict)
    _show_next_steps(insights, " --simulated" if simulated else "")


def _show_progress(losses: Losses) -> None:
    say(f"\nProgress in games {losses.sort}", "bold")
    say(losses.verdict)
    rows = [
        (
            number,
            game.game_id,
            game.date,
            game.loss,
            game.rolling_mean,
            "{} to {}".format(*game.interval) if game.interval else None,
        )
        for number, game in enumerate(losses.progress, 1)
    ]
    headings = (">", "Game", "Date", ">Lost per decision", f">Mean of {losses.window}", "95% range")
    table(headings, rows[-_LATEST_GAMES:])
    say(losses.basis, "dim")


def _show_habits(losses: Losses) -> None:
    if not losses.habits:
        return
    say(f"\nHabits in games {losses.sort}, as points lost per game", "bold")
    table(
        ("Cause", ">You", ">Others", "Meaning"),
        ((h.name, h.points_per_game, _or_dash(h.others), h.meaning) for h in losses.habits),
    )
    say()
    table(
        ("Third of the game", ">You", ">Others"),
        ((s.stage.capitalize(), s.points_per_game, _or_dash(s.others)) for s in losses.stages),
    )


def _show_next_steps(insights: PlayerInsights, filters: str) -> None:
    player = f"--player {shell_word(insights.player)}{filters}"
    say()
    if insights.habits:
        habit = insights.habits[0]
        game, turn = habit.turns[0].game_id, habit.turns[0].turn
        say(f"See your costliest turn of the first habit: ginnykub analyze {game} --turn {turn}")
        say(f"Practise that habit: ginnykub quiz {player} --cause {shell_word(habit.cause)}")
    elif not insights.losses and not insights.unreviewed:
        say("Progress and habits need games in which the tiles were recorded.")
    if count := len(insights.unreviewed):
        lacking = "1 game has no review" if count == 1 else f"{count:,} games have no review"
        say(f"{lacking}. Add --review to include {'it' if count == 1 else 'them'}.")
    say(f"See the charts and positions: ginnykub report {player} --open")


def _or_dash(points: float | None) -> float | str:
    return "-" if points is None else points
