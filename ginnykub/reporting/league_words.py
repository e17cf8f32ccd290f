"""The league in words and tables, for the terminal and for a notebook."""

from collections.abc import Iterator
from typing import Any

from ginnykub.analysis.causes import CAUSES
from ginnykub.analysis.league import LeagueSummary
from ginnykub.messages import counted
from ginnykub.reporting.blocks import Block, Remark, TextTable, Title, table_of

_HEADINGS = {
    "mean_score": "Average score",
    "mean_by_rules": "By the rules",
    "accuracy_games": "Reviewed",
    "ahead": "Finished ahead",
    "behind": "Finished behind",
    "mean_margin": "Average lead",
}
# What a column means, for those whose headings do not say it all.
_LEGEND = {
    "mean_by_rules": "the average score with no decision, penalty, bonus or wrong sum in it.",
    "accuracy": "the share of turns graded best or good, of those with a choice and a known rack.",
    "accuracy_games": "the number of analysed games that the accuracy comes from.",
    "rating": "starts at 1500, and rises more for beating a stronger player.",
    "racks": "whether the racks were recorded. Without them, a review finds fewer mistakes.",
}
_SHARES = ("win_rate", "accuracy")


def league_blocks(league: LeagueSummary) -> Iterator[Block]:
    yield Title(f"{league.player or 'The league'}: {counted(league.games, 'game')}.")
    yield from filter(None, (league.left_out_text(), league.basis))
    standings = [
        {"rank": row["rank"]} | row | {"wins": _without_point_zero(row["wins"])}
        for row in sorted(league.standings, key=lambda row: (not row["rank"], row["rank"] or 0))
        if league.player in (None, row["player"])
    ]
    if league.player:
        yield Remark(
            "The rank and the rating come from the whole league. The other figures come from this "
            "player's games."
        )
    if any(not row["rank"] for row in standings):
        yield Remark(f"A player is ranked after {counted(league.least_games, 'game')}.")
    if all(row["accuracy"] is None for row in standings):
        standings = [{k: v for k, v in row.items() if "accuracy" not in k} for row in standings]
    if all(row["mean_by_rules"] == row["mean_score"] for row in standings):
        standings = [{k: v for k, v in row.items() if k != "mean_by_rules"} for row in standings]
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
        "The squares that earned the most points": [
            row | {"points": round(row["points"])} for row in squares
        ],
    }
    for title, rows in sections.items():
        if rows:
            yield from ("", Title(title), _table(rows))
            yield from (Remark(f"{_heading(k)}: {_LEGEND[k]}") for k in rows[0] if k in _LEGEND)


def _without_point_zero(wins: float) -> float:
    """Return a whole number of wins as an integer. A tie counts as a part of a win."""
    return int(wins) if wins == int(wins) else wins


def _heading(key: str) -> str:
    return _HEADINGS.get(key, key.replace("_", " ").capitalize())


def _table(rows: list[dict[str, Any]]) -> TextTable:
    headings = [
        ("" if isinstance(value, str) else ">") + _heading(key) for key, value in rows[0].items()
    ]
    cells = (
        [f"{v:.0%}" if key in _SHARES and v is not None else v for key, v in row.items()]
        for row in rows
    )
    return table_of(headings, cells)
