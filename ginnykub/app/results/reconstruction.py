"""The parts of a reconstruction's result, which `reconstruction` defines."""

from ginnykub.reconstruction.result import RebuiltTurn

__all__ = ["RebuiltTurn"]
