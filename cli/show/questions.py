"""Asking which reading of a file is meant."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING

from .output import warn
from .waiting import hide_progress

if TYPE_CHECKING:
    from ginnykub.app import Question


def ask(question: Question) -> str | None:
    """None unless a person at a terminal chooses."""
    if not (question.choices and sys.stdin and sys.stdin.isatty() and sys.stderr.isatty()):
        return None
    hide_progress()
    words = list(question.choices)
    warn(question.text)
    for number, (word, meaning) in enumerate(question.choices.items(), 1):
        warn(f"  {number}. {word}: {meaning}")
    while True:
        print(
            f"Which is meant? [1-{len(words)}, or Enter for none] ",
            end="",
            file=sys.stderr,
            flush=True,
        )
        answer = sys.stdin.readline().strip().casefold()
        for number, word in enumerate(words, 1):
            if answer in (str(number), word):
                return word
        if not answer:
            return None
