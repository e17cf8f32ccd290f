"""Prints the result of a simulation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .output import say, table

if TYPE_CHECKING:
    from ginnykub.app import Simulation


def show_simulation(result: Simulation) -> None:
    from ginnykub.reporting import simulation_words as words  # `--help` avoids loading NumPy.

    say("\n".join(words.introduction(result)) + "\n")
    for headings, rows in words.tables(result):
        table(headings, rows)
        say()
    say("\n".join(words.conclusions(result)))
