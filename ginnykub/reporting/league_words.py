"""The league in words and tables, for the terminal and for a notebook."""

from collections.abc import Iterator
from typing import Any

from ginnykub.analysis.causes import CAUSES
from ginnykub.analysis.league import LeagueSummary
from ginnykub.messages import counted
from ginnykub.reporting.blocks import Block, Remark, TextTable, Title, table_of

_HEADINGS = {"win_rate": "Won", "mean_by_rules": "By rules", "accuracy_games": "In games"}
_SHARES = ("win_rate", "accuracy")


def league_blocks(league: LeagueSummary) -> Iterator[Block]:
    yield Title(f"{league.player or 'The league'}: {counted(league.games, 'game')}.")
    yield from filter(None, (league.left_out_text(), league.basis))
    standings = [
        {"rank": row["rank"]} | row
        for row in sorted(league.standings, key=lambda row: (not row["rank"], row["rank"] or 0))
        if league.player in (None, row["player"])
    ]
    if league.player:
        yield Remark(
            "The rank and the rating come from the whole league, and the rest from these games."
        )
    if any(not row["rank"] for row in standings):
        yield Remark(f"A rank needs {counted(league.least_games, 'game')}.")
    if all(row["accuracy"] is None for row in standings):
        standings = [{k: v for k, v in row.items() if "accuracy" not in k} for row in standings]
    squares = sorted(league.squares, key=lambda row: -row["points"])[:5]
    sections = {
        "Standings": standings,
        "Head to head": league.head_to_head,
        "What mistakes cost a player": [
            {
                "cause": CAUSES[row["cause"]].name,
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
            yield from ("", Title(title), _table(rows))


def _table(rows: list[dict[str, Any]]) -> TextTable:
    headings = [
        ("" if isinstance(value, str) else ">")
        + _HEADINGS.get(key, key.replace("_", " ")).capitalize()
        for key, value in rows[0].items()
    ]
    cells = (
        [f"{v:.0%}" if key in _SHARES and v is not None else v for key, v in row.items()]
        for row in rows
    )
    return table_of(headings, cells)
