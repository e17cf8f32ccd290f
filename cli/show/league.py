"""Prints the league and a player's insights, with the commands that lead on from them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .output import say, show_blocks

if TYPE_CHECKING:
    from ginnykub.app import Insights, League

    from ..player_commands import SameGames

# The imports inside these functions keep `--help` from loading the library.


def show_league(league: League) -> None:
    from ginnykub.reporting.league_words import league_blocks
    from ginnykub.reporting.names import shell_word

    show_blocks(league_blocks(league))
    if not league.games:
        say("Import or record a finished game, or widen the filters.")
        say("Simulated games count only with --simulated.")
        return
    say()
    if league.other_winners and not league.as_written:
        say("Add --as-written to use the scores that were written down, even wrong ones.", "dim")
    player = shell_word(league.player) if league.player else "NAME"
    say(f"For a player's progress and habits: ginnykub insights --player {player}", "dim")


def show_insights(insights: Insights, commands: SameGames) -> None:
    from ginnykub.reporting.insight_words import insight_blocks

    show_blocks(insight_blocks(insights))
    if insights.unreviewed:
        say("Add --review to review what is missing first.")
    say()
    for habit in insights.habits[:1]:
        game, turn = habit.turns[0].game_id, habit.turns[0].turn
        say(f"See the worst turn of your costliest habit: ginnykub analyze {game} --turn {turn}")
        say(f"Practise that habit: {commands.practise(insights.player, habit.cause)}")
    say(f"See the charts and positions: {commands.report(insights.player)}")
