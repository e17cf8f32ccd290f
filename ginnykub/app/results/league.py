"""The league, which is kept apart from the other results because it is slow to import."""

from ginnykub.analysis.league import League

__all__ = ["League"]
