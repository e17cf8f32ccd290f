"""The result of a simulation. It has a module of its own because importing it loads Numba."""

from ginnykub.analysis.simulation import Simulation

__all__ = ["Simulation"]
