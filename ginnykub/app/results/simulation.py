"""The result of a simulation, which is kept apart because importing it loads the kernel."""

from ginnykub.analysis.simulation import Simulation

__all__ = ["Simulation"]
