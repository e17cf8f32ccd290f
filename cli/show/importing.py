"""What an import did."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from .output import counted, say

if TYPE_CHECKING:
    from ginnykub.app import ImportOutcome, ImportResult

_NAMED = 30  # games reported one by one
_STATUS = {  # as it was done, and as it would be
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
    is_long = len(result.games) > _NAMED
    for status, count in Counter(game.status for game in result.games).items() if is_long else ():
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
        say("If that was another game, 'undo' it and import the file with --new.", "dim")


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
