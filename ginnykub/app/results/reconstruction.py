"""The parts of a reconstruction's result, which `reconstruction` defines."""

from ginnykub.reconstruction.results import RebuiltTurn

__all__ = ["RebuiltTurn"]
