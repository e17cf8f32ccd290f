"""Prints the league's tables."""

from __future__ import annotations

from typing import TYPE_CHECKING

import ginnykub.app
from ginnykub.reporting.names import shell_word

from .output import counted, percent, say, table

if TYPE_CHECKING:
    from ginnykub.app import League


def show_league(league: League) -> None:
    say(f"{league.player or 'The league'}: {counted(league.games, 'game')}.", "bold")
    if league.left_out:
        say(league.left_out_text())
    say(league.basis)
    if league.other_winners and not league.as_written:
        say("Add --as-written to count the table's own results.", "dim")
    if not league.games:
        say("Import or record a finished game, or widen the filters.")
        say("Simulated games count only with --simulated.")
    squares = sorted(league.squares, key=lambda row: -row["points"])[:5]
    standings = [
        {"rank": row["rank"]} | row
        for row in sorted(league.standings, key=lambda row: (not row["rank"], row["rank"] or 0))
        if league.player in (None, row["player"])
    ]
    if league.player:
        say(
            "The rank and the rating come from the whole league, and the rest from these games.",
            "dim",
        )
    if any(not row["rank"] for row in standings):
        say(f"A rank needs {counted(league.least_games, 'game')}.", "dim")
    if all(row["accuracy"] is None for row in standings):
        standings = [{k: v for k, v in row.items() if "accuracy" not in k} for row in standings]
    sections = {
        "Standings": standings,
        "Head to head": league.head_to_head,
        "What mistakes cost a player": [
            {
                "cause": ginnykub.app.CAUSES[row["cause"]].name,
                "points_per_game": row["points_per_game"],
                "games": row["games"],
                "racks": "known" if row["with_racks"] else "not known",
            }
            for row in league.costs
        ],
        "Highest scores": [
            {k: v for k, v in row.items() if k != "date"} for row in league.best_turns
        ],
        "Where points are made": [row | {"points": round(row["points"])} for row in squares],
    }
    for title, rows in sections.items():
        if rows:
            say(f"\n{title}", "bold")
            table(
                [_heading(key, value) for key, value in rows[0].items()],
                (
                    [percent(v) if k in ("win_rate", "accuracy") else v for k, v in r.items()]
                    for r in rows
                ),
            )
    if league.games:
        player = shell_word(league.player) if league.player else "NAME"
        say(f"\nFor a player's progress and habits: ginnykub insights --player {player}", "dim")


def _heading(key: str, value: object) -> str:
    """Return the heading of a column, aligned to the right unless `value` is text."""
    words = {"win_rate": "Won", "mean_by_rules": "By rules", "accuracy_games": "In games"}.get(
        key, key.replace("_", " ")
    )
    return words.capitalize() if isinstance(value, str) else f">{words.capitalize()}"
