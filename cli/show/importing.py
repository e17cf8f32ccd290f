"""What an import did."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from .output import counted, say

if TYPE_CHECKING:
    from ginnykub.app.results import ImportResult

_NAMED = 30  # games reported one by one
_STATUS = {"new": "Stored", "known": "Already stored", "extended": "Brought up to date"}


def show_import(result: ImportResult) -> None:
    if len(result.games) > _NAMED:
        for status, count in Counter(game.status for game in result.games).items():
            say(f"{_STATUS[status]}: {counted(count, 'game')}")
    else:
        for game in result.games:
            named = f"{game.name} " if game.name else ""
            say(f"{_STATUS[game.status]}: {game.id}  {named}({', '.join(game.players)})")
    for notice in result.notices:
        say(notice)
