"""Writes the table of what kept tiles are worth into docs/questions.md.

Run: python -m docs.worth
"""

import re
from pathlib import Path

import ginnykub
from ginnykub.engine.candidates import worth_kept
from ginnykub.rules.listing import TurnOption
from ginnykub.rules.tiles import tiles_from

PAGE = Path(__file__).with_name("questions.md")
KEPT = {
    "A joker": "*",
    "An ace": "AS",
    "A low card": "2C",
    "A low pair": "3C 3D",
    "A high pair": "KC KD",
    "A pair of aces": "AC AS",
    "Two low cards of a run": "2C 3C",
    "Two high cards of a run": "JD QD",
}
PLAYERS = {2: "two", 4: "four"}
RETURNED = "9S"


def table() -> str:
    positions = [
        ginnykub.position("H8 across 5H 6H 7H", board="standard", rules="none", players=players)
        for players in PLAYERS
    ]
    headings = " | ".join(f"With {players} players" for players in PLAYERS.values())
    lines = [f"| Tiles | Example | {headings} |", "|---" * (2 + len(PLAYERS)) + "|"]
    for name, tiles in KEPT.items():
        views = (each._question(f"{tiles} {RETURNED}", None).view for each in positions)
        swap = TurnOption(swapped=tiles_from(RETURNED))
        points = " | ".join(f"{round(worth_kept(view, swap)):+}" for view in views)
        lines.append(f"| {name} | `{tiles}` | {points} |")
    return "\n".join(lines)


if __name__ == "__main__":
    between_marks = r"(?s)(?<=<!-- worth -->\n).*(?=<!-- /worth -->)"
    page = re.sub(between_marks, table() + "\n", PAGE.read_text("utf-8"))
    PAGE.write_text(page, encoding="utf-8")
