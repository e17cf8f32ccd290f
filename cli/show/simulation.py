"""Prints the result of a simulation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .output import counted, say, table

if TYPE_CHECKING:
    from ginnykub.app import Simulation


def show_simulation(result: Simulation) -> None:
    say(f"{counted(result.games, 'game')}, seed {result.seed}; {result.stored:,} newly stored.\n")
    rows = []
    for bot in result.bots:
        rate = "{:.1%} to {:.1%}".format(*bot.win_rate_interval) if bot.win_rate_interval else "-"
        margin = "{:+.1f} to {:+.1f}".format(*bot.margin_interval) if bot.margin_interval else "-"
        wins, won = f"{bot.wins:.10g}", f"{bot.win_rate:.1%}"
        rows.append(
            (bot.name, wins, won, rate, f"{bot.mean_score:.1f}", f"{bot.mean_margin:+.1f}", margin)
        )
    table(("Bot", ">Wins", ">Won", ">95% range", ">Score", ">Margin", ">95% range"), rows)
