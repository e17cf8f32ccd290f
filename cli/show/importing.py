"""Prints what an import did with each game."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from .output import counted, say

if TYPE_CHECKING:
    from ginnykub.app import ImportOutcome, ImportResult

_MOST_LISTED = 30  # A larger import lists only the games that changed or have a problem.
# The words for each status, in a real import and in a dry run.
_STATUS = {
    "new": ("Stored", "Would store"),
    "known": ("Already stored", "Already stored"),
    "extended": ("Brought up to date", "Would bring up to date"),
    "amended": ("Amended", "Would amend"),
    "merged": ("Merged", "Would merge"),
    "damaged": ("Damaged in this archive", "Damaged in this archive"),
    "conflict": ("In conflict", "In conflict"),
}


def show_import(result: ImportResult, dry_run: bool = False) -> None:
    words = {status: would if dry_run else done for status, (done, would) in _STATUS.items()}
    is_long = len(result.games) > _MOST_LISTED
    if is_long:
        for status, count in Counter(game.status for game in result.games).items():
            say(f"{words[status]}: {counted(count, 'game')}")
    for game in result.games:
        if not is_long or game.changes or game.status in ("conflict", "damaged"):
            named = f"{game.name} " if game.name else ""
            say(f"{words[game.status]}: {game.id}  {named}({', '.join(game.players)})")
            if game.understood:
                say(f"  {game.understood}")
            _show_differences(game)
    for notice in result.notices:
        say(notice)
    if any(game.status == "amended" for game in result.games) and not dry_run:
        say("If the file holds a different game, run 'undo' and import it with --new.", "dim")


def _show_differences(game: ImportOutcome) -> None:
    parts = {
        "Changes": game.changes,
        "Only in the other copy": game.only_there,
        "Only here": game.only_here,
        "Changed in both": game.clashes,
    }
    for title, lines in parts.items():
        if lines:
            say("\n    ".join([f"  {title}:", *lines]))
