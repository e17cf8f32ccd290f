"""Every job that a front end can ask for, and the plain results that it returns.

Start from `App`. Front ends import this package, `reporting` and the errors, and nothing else.
"""

from ginnykub.app.access import GameRef, Snapshot, Upload
from ginnykub.app.application import App
from ginnykub.records.source import Answers, Question

__all__ = ["Answers", "App", "GameRef", "Question", "Snapshot", "Upload"]
