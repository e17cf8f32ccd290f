"""The league's figures. They have a module of their own because they are slow to import."""

from ginnykub.analysis.league import League

__all__ = ["League"]
