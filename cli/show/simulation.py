"""Prints the result of a simulation."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .output import show_blocks

if TYPE_CHECKING:
    from ginnykub.app import Simulation


def show_simulation(result: Simulation) -> None:
    # `--help` avoids loading NumPy.
    from ginnykub.reporting.simulation_words import simulation_blocks

    show_blocks(simulation_blocks(result))
