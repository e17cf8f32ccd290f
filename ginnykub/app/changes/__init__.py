"""Changes to a stored game: the requests, the events that they become, and their previews."""

from ginnykub.app.changes import requests

__all__ = ["requests"]
